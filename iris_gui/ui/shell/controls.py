"""The bar along the top, and the everyday settings with the Train button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QBoxLayout, QMenu, QPushButton, QSizePolicy, QWidget

from iris_gui.formatting import format_percent
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.names import table_name, table_title
from iris_gui.text.setting_names import preset_names, preset_tips
from iris_gui.training.presets import nearest_preset
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button, popover_button
from iris_gui.ui.kit.canvas import Canvas, Painter
from iris_gui.ui.kit.icons import icon
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import container, hbox, vbox
from iris_gui.ui.kit.text import captioned, mark_as_detail, plain_tooltip
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.setting_fields import SettingField, more_settings
from iris_gui.ui.shell.samples_menu import add_samples

_MAX_TITLE_WIDTH, _EPOCHS_WIDTH, _RATE_WIDTH = 150, 88, 74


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


def _lessons_button(start: Callable[[int], None]) -> QPushButton:
    def show() -> None:
        menu.popup(opener.mapToGlobal(opener.rect().bottomLeft()))

    tip = tr("Short lessons to follow or to teach. Your own work is kept.")
    opener = button("lessons", tr("Lessons"), show, tip)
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

    def summary(self) -> str:
        return format_percent(self.fraction, 0)

    def draw(self, painter: Painter) -> None:
        painter.fillRect(self.rect(), QColor(painter.style.line))
        painter.fillRect(
            QRectF(0, 0, self.fraction * self.width(), self.height()), QColor(painter.style.loud)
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

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.button = button(
            "train", tr("Train"), workspace.trainer.toggle, tr("Train or pause (Space).")
        )
        self.button.setProperty("role", "loud")
        self.setLayout(vbox(self.button))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        text = (
            tr("Pause") if scene.is_training else tr("Resume") if scene.is_paused else tr("Train")
        )
        self.button.setEnabled(scene.is_training or scene.open_attempt is None)
        self.button.setText(text)
        self.button.setAccessibleName(text)
        self.button.setIcon(icon("pause" if scene.is_training else "play", theme.current().card))


class TopBar(Panel):
    """The table, the pages' tabs, and the way to the lessons."""

    def __init__(
        self,
        workspace: Workspace,
        tabs: QWidget,
        open_file: Callable[[], None],
        start_lesson: Callable[[int], None],
        end_presenting: Callable[[], None],
    ) -> None:
        super().__init__(workspace)
        self.setObjectName("controls")
        self._table = button("tableButton", tr("Samples"), tip=tr("Choose a sample table."))
        self._table.setMenu(QMenu(self._table))
        add_samples(self._table.menu(), workspace)
        opener = button("open", tr("Open…"), open_file, tr("Open a table or a project."))
        leave = button("endPresenting", tr("Leave (Esc)"), end_presenting)
        left = hbox(self._table, mark_as_detail(opener), leave, None, spacing=6)
        line = hbox((left, 1), tabs, (hbox(None, _lessons_button(start_lesson)), 1))
        line.setContentsMargins(14, 0, 14, 0)
        self.setLayout(vbox(line, ProgressPanel(workspace), spacing=0))
        self.set_renderers(self._show_table)

    def _show_table(self, scene: Scene) -> None:
        style, title = theme.current(), table_title(scene.dataset)
        metrics, max_width = self._table.fontMetrics(), style.px(_MAX_TITLE_WIDTH)
        self._table.setToolTip(plain_tooltip(title))
        if metrics.horizontalAdvance(title) > max_width:
            title = metrics.elidedText(
                table_name(scene.dataset), Qt.TextElideMode.ElideRight, max_width
            )
        self._table.setText(title.replace("&", "&&"))


class _EverydaySettings(Panel):
    """The preset, the epochs and the learning rate, whose long caption also spans `beside`."""

    def __init__(self, workspace: Workspace, *beside: QWidget) -> None:
        super().__init__(workspace)
        self._preset = ComboBox("preset", tr("Network"))
        self._preset.set_options(
            preset_names().items(), [preset_tips()[name] for name in preset_names()]
        )
        self._preset.setPlaceholderText(tr("Your own"))
        self._preset.picked.connect(workspace.trainer.use_preset)
        self._epochs = SettingField(workspace, "epochs")
        self._rate = SettingField(workspace, "rate", is_captioned=False)
        row = container(hbox(self._rate, *beside, None, spacing=6))
        rate = captioned(tr("Learning rate (nudge size)"), row)
        self.setLayout(_along_bottom(captioned(tr("Network"), self._preset), self._epochs, rate))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        name, departures = nearest_preset(scene.settings, scene.dataset)
        self._preset.set_value(None if "hidden" in departures else name)
        self._preset.setToolTip(preset_tips()[name])
        self._epochs.editor.setFixedWidth(theme.current().px(_EPOCHS_WIDTH))
        self._rate.editor.setFixedWidth(theme.current().px(_RATE_WIDTH))


class TrainingControls(Panel):
    """The settings and Train. In a narrow window the everyday settings fold into a button."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._folded = popover_button(
            "settings", tr("Settings…"), lambda: _EverydaySettings(workspace)
        )
        tip = tr("Every other setting.")
        self._more = popover_button("more", tr("More…"), lambda: more_settings(workspace), tip)
        self._settings = _EverydaySettings(workspace, mark_as_detail(self._more))
        self.train = TrainButton(workspace)
        self.setLayout(_along_bottom(self._settings, self._folded, self.train))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        departures = nearest_preset(scene.settings, scene.dataset)[1]
        changed = len(set(departures) - {"epochs", "rate", "seed"})
        self._more.setText(tr("More…") + (f" ({changed})" if changed else ""))
        self._settings.setVisible(not theme.current().is_narrow)
        self._folded.setVisible(theme.current().is_narrow)


def _along_bottom(*widgets: QWidget) -> QBoxLayout:
    line = hbox(*widgets, spacing=6)
    for widget in widgets:
        line.setAlignment(widget, Qt.AlignmentFlag.AlignBottom)
    return line
