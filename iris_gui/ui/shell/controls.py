"""The bar along the top: the table, the everyday settings, and the Train button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMenu, QPushButton

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.training.presets import nearest_preset
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button, popover_button
from iris_gui.ui.kit.canvas import Brush, Canvas
from iris_gui.ui.kit.icons import icon
from iris_gui.ui.kit.inputs import Combo
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import captioned, detail, plain_tip, with_role
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.commands import Commands
from iris_gui.ui.panels.setting_fields import SettingField, more_settings
from iris_gui.words.names import sample_titles, table_name, table_title
from iris_gui.words.setting_names import preset_names, preset_tips

_WIDEST_TITLE = 150


def add_samples(menu: QMenu, workspace: Workspace) -> None:
    for name, title in sample_titles().items():
        menu.addAction(title, partial(workspace.opener.open_sample, name))


def add_lessons(menu: QMenu, start: Callable[[int], None]) -> None:
    """They are read only when the menu is opened, which keeps the launch short."""

    def fill() -> None:
        from iris_gui.lessons.format import in_language
        from iris_gui.lessons.library import bundled_lessons

        menu.aboutToShow.disconnect(fill)
        first = next(iter(menu.actions()), None)
        for number, lesson in enumerate(bundled_lessons(), 1):
            title = f"&{number}  {in_language(lesson.title)}"
            action = menu.addAction(title, partial(start, number))
            action.setToolTip(plain_tip(in_language(lesson.aim)))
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
        self.share = 0.0

    def show_share(self, share: float) -> None:
        self.share = share
        self.fix_size(3)
        self.update()

    def draw(self, brush: Brush) -> None:
        brush.fillRect(self.rect(), QColor(brush.look.line))
        brush.fillRect(
            QRectF(0, 0, self.share * self.width(), self.height()), QColor(brush.look.loud)
        )


class Progress(Panel):
    """Shows the progress of slow work."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        strip = ProgressStrip()
        self.setLayout(vbox(strip))
        self.follow(lambda scene: strip.show_share(scene.progress))


class TrainButton(Panel):
    """Trains, pauses or resumes."""

    def __init__(self, workspace: Workspace, name: str = "train") -> None:
        super().__init__(workspace)
        self.button = button(
            name, tr("Train"), workspace.trainer.toggle, tr("Train or pause (Space).")
        )
        self.button.setProperty("role", "loud")
        self.setLayout(vbox(self.button))
        self.follow(self._show)

    def _show(self, scene: Scene) -> None:
        text = (
            tr("Pause") if scene.is_training else tr("Resume") if scene.is_paused else tr("Train")
        )
        self.button.setText(text)
        self.button.setAccessibleName(text)
        self.button.setIcon(icon("pause" if scene.is_training else "play", theme.current().card))


class Controls(Panel):
    """The bar along the top of the window."""

    def __init__(
        self, workspace: Workspace, commands: Commands, end_presenting: Callable[[], None]
    ) -> None:
        super().__init__(workspace)
        self.setObjectName("controls")
        self._table = button("tableButton", tr("Samples"), str, tr("Choose a sample table."))
        self._table.setMenu(QMenu(self._table))
        add_samples(self._table.menu(), workspace)
        opener = detail(
            button("open", tr("Open…"), commands.open, tr("Open a table or a project."))
        )
        self._preset = Combo("preset", tr("Network"))
        self._preset.fill(preset_names().items(), [preset_tips()[name] for name in preset_names()])
        self._preset.setPlaceholderText(tr("Your own"))
        self._preset.picked.connect(workspace.trainer.use_preset)
        self._fields = (
            SettingField(workspace, "epochs", tr("Epochs (rounds)")),
            SettingField(workspace, "rate", tr("Learning rate (step)")),
        )
        tip = tr("Every other setting.")
        self._more = detail(
            popover_button("more", tr("More…"), lambda: more_settings(workspace), tip)
        )
        way_out = button("endPresenting", tr("Leave (Esc)"), end_presenting)
        self.train = TrainButton(workspace)
        settings = (captioned(tr("Network"), self._preset), *self._fields, self._more)
        self.line = hbox(self._table, opener, way_out, None, *settings, None, self.train, spacing=6)
        self.line.setContentsMargins(14, 2, 14, 6)
        for widget in (self._table, opener, way_out, self._more, self.train):
            self.line.setAlignment(widget, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(vbox(self.line, Progress(workspace), spacing=0))
        self.follow(self._show_settings)

    def _show_settings(self, scene: Scene) -> None:
        look, title = theme.current(), table_title(scene.dataset)
        metrics, room = self._table.fontMetrics(), look.px(_WIDEST_TITLE)
        self._table.setToolTip(plain_tip(title))
        if metrics.horizontalAdvance(title) > room:
            title = metrics.elidedText(table_name(scene.dataset), Qt.TextElideMode.ElideRight, room)
        self._table.setText(title.replace("&", "&&"))
        name, departures = nearest_preset(scene.settings, scene.dataset)
        self._preset.show_value(None if "hidden" in departures else name)
        self._preset.setToolTip(preset_tips()[name])
        changed = len(set(departures) - {"epochs", "rate", "seed"})
        self._more.setText(tr("More…") + (f" ({changed})" if changed else ""))
        for field in self._fields:
            field.editor.setFixedWidth(look.px(96))
