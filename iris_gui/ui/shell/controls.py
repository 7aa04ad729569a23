"""The bar along the top: the table, the everyday settings, and the Train button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMenu, QPushButton

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.names import sample_titles, table_name, table_title
from iris_gui.text.setting_names import preset_names, preset_tips
from iris_gui.training.presets import nearest_preset
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button, popover_button
from iris_gui.ui.kit.canvas import Canvas, Painter
from iris_gui.ui.kit.icons import icon
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import captioned, mark_as_detail, plain_tooltip, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.actions import FileActions
from iris_gui.ui.panels.setting_fields import SettingField, more_settings

_MAX_TITLE_WIDTH = 150


def add_samples(menu: QMenu, workspace: Workspace) -> None:
    for name, title in sample_titles().items():
        menu.addAction(title, partial(workspace.opener.open_sample, name))


def add_lessons(menu: QMenu, start: Callable[[int], None]) -> None:
    """They are read only when the menu is opened, which keeps the launch short."""

    def fill() -> None:
        from iris_gui.lessons.format import localized
        from iris_gui.lessons.loading import bundled_lessons

        menu.aboutToShow.disconnect(fill)
        first = next(iter(menu.actions()), None)
        for number, lesson in enumerate(bundled_lessons(), 1):
            title = f"&{number}  {localized(lesson.title)}"
            action = menu.addAction(title, partial(start, number))
            action.setToolTip(plain_tooltip(localized(lesson.aim)))
            if first:
                menu.insertAction(first, action)

    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(fill)


def lessons_button(start: Callable[[int], None]) -> QPushButton:
    def show() -> None:
        menu.popup(opener.mapToGlobal(opener.rect().bottomLeft()))

    tip = tr("Short lessons to follow or to teach. Your own work is kept.")
    opener = with_role(button("lessons", tr("Lessons"), show, tip), "quiet")
    menu = QMenu(opener)
    add_lessons(menu, start)
    return opener


class ProgressStrip(Canvas):
    """Not a QProgressBar: that repaints at once, when the other views have yet to catch up."""

    def __init__(self) -> None:
        super().__init__("progress", tr("Progress"))
        self.fraction = 0.0

    def set_fraction(self, fraction: float) -> None:
        self.fraction = fraction
        self.set_fixed_size(3)
        self.update()

    def draw(self, painter: Painter) -> None:
        painter.fillRect(self.rect(), QColor(painter.look.line))
        painter.fillRect(
            QRectF(0, 0, self.fraction * self.width(), self.height()), QColor(painter.look.loud)
        )


class ProgressPanel(Panel):
    """Shows the progress of slow work."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        strip = ProgressStrip()
        self.setLayout(vbox(strip))
        self.set_renderers(lambda scene: strip.set_fraction(scene.progress))


class TrainButton(Panel):
    """Trains, pauses or resumes."""

    def __init__(self, workspace: Workspace, name: str = "train") -> None:
        super().__init__(workspace)
        self.button = button(
            name, tr("Train"), workspace.trainer.toggle, tr("Train or pause (Space).")
        )
        self.button.setProperty("role", "loud")
        self.setLayout(vbox(self.button))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        text = (
            tr("Pause") if scene.is_training else tr("Resume") if scene.is_paused else tr("Train")
        )
        self.button.setText(text)
        self.button.setAccessibleName(text)
        self.button.setIcon(icon("pause" if scene.is_training else "play", theme.current().card))


class ControlBar(Panel):
    """The bar along the top of the window."""

    def __init__(
        self, workspace: Workspace, commands: FileActions, end_presenting: Callable[[], None]
    ) -> None:
        super().__init__(workspace)
        self.setObjectName("controls")
        self._table = button("tableButton", tr("Samples"), str, tr("Choose a sample table."))
        self._table.setMenu(QMenu(self._table))
        add_samples(self._table.menu(), workspace)
        opener = mark_as_detail(
            button("open", tr("Open…"), commands.open, tr("Open a table or a project."))
        )
        self._preset = ComboBox("preset", tr("Network"))
        self._preset.set_options(
            preset_names().items(), [preset_tips()[name] for name in preset_names()]
        )
        self._preset.setPlaceholderText(tr("Your own"))
        self._preset.picked.connect(workspace.trainer.use_preset)
        self._fields = (
            SettingField(workspace, "epochs", tr("Epochs (rounds)")),
            SettingField(workspace, "rate", tr("Learning rate (step)")),
        )
        tip = tr("Every other setting.")
        self._more = mark_as_detail(
            popover_button("more", tr("More…"), lambda: more_settings(workspace), tip)
        )
        leave_button = button("endPresenting", tr("Leave (Esc)"), end_presenting)
        self.train = TrainButton(workspace)
        settings = (captioned(tr("Network"), self._preset), *self._fields, self._more)
        self.line = hbox(
            self._table, opener, leave_button, None, *settings, None, self.train, spacing=6
        )
        self.line.setContentsMargins(14, 2, 14, 6)
        for widget in (self._table, opener, leave_button, self._more, self.train):
            self.line.setAlignment(widget, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(vbox(self.line, ProgressPanel(workspace), spacing=0))
        self.set_renderers(self._show_settings)

    def _show_settings(self, scene: Scene) -> None:
        look, title = theme.current(), table_title(scene.dataset)
        metrics, max_width = self._table.fontMetrics(), look.px(_MAX_TITLE_WIDTH)
        self._table.setToolTip(plain_tooltip(title))
        if metrics.horizontalAdvance(title) > max_width:
            title = metrics.elidedText(
                table_name(scene.dataset), Qt.TextElideMode.ElideRight, max_width
            )
        self._table.setText(title.replace("&", "&&"))
        name, departures = nearest_preset(scene.settings, scene.dataset)
        self._preset.set_value(None if "hidden" in departures else name)
        self._preset.setToolTip(preset_tips()[name])
        changed = len(set(departures) - {"epochs", "rate", "seed"})
        self._more.setText(tr("More…") + (f" ({changed})" if changed else ""))
        for field in self._fields:
            field.editor.setFixedWidth(look.px(96))
