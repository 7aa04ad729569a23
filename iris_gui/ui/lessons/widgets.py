"""The widgets around a lesson's panels: its top bar, its quiz options and its scoreboard."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from iris_gui.language import tr
from iris_gui.lessons.format import localized
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text import verdicts
from iris_gui.text.progress import epoch_text
from iris_gui.text.verdicts import manual_vs_trained_text
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.legend import Legend
from iris_gui.ui.kit.text import Paragraph, label, named, set_style_flag, with_role
from iris_gui.ui.lessons.player import LessonPlayer, Phase
from iris_gui.ui.panel import Panel
from iris_gui.ui.task_views import task_view


class LessonBar(QWidget):
    """Which lesson this is, a button for each of its steps, and the way out."""

    def __init__(self, player: LessonPlayer, number: int, *buttons: QWidget) -> None:
        super().__init__()
        named(self, "controls").setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._player = player
        title = label(f"{number}  {localized(player.lesson.title)}", "heading", wrap=True)
        self._steps = [self._step_button(index) for index in range(len(player.lesson.steps))]
        layout = hbox((named(title, "lessonTitle"), 1), hbox(*self._steps, spacing=0), *buttons)
        layout.setContentsMargins(14, 4, 14, 4)
        self.setLayout(layout)
        player.entered_step.connect(self._mark_step)
        self._mark_step()

    def _step_button(self, index: int) -> QPushButton:
        title = localized(self._player.lesson.steps[index].title)
        step = button(f"lessonStep{index + 1}", str(index + 1), partial(self._player.go_to, index))
        step.setCheckable(True)
        return named(with_role(step, "choice"), step.objectName(), title, title)

    def _mark_step(self) -> None:
        for index, step in enumerate(self._steps):
            step.setChecked(index == self._player.index)


class QuizOptions(QWidget):
    """The answers to choose from, on a step that checks understanding."""

    def __init__(self, player: LessonPlayer) -> None:
        super().__init__()
        self._player, self._options = player, player.step.options
        self._lines = []
        layout = vbox(spacing=6)
        for index, option in enumerate(self._options):
            choose = partial(player.choose, index)
            letter = with_role(button(f"lessonOption{index}", "", choose), "option")
            text = Paragraph("option")
            text.setText(localized(option.say))
            named(letter, letter.objectName(), text.text())
            line = hbox(letter, (text, 1), spacing=12)
            line.setAlignment(text, Qt.AlignmentFlag.AlignVCenter)
            layout.addLayout(line)
            self._lines.append((letter, text))
        self.setLayout(layout)

    def refresh(self) -> None:
        is_revealed = self._player.phase is Phase.EXPLAINING
        for index, (letter, text) in enumerate(self._lines):
            is_right, mark = self._options[index].right, ascii_uppercase[index]
            if is_revealed and is_right:
                mark = "✓"
            elif is_revealed and index == self._player.chosen:
                mark = "✗"
            letter.setText(mark)
            set_style_flag(letter, "right", is_revealed and is_right)
            set_style_flag(text, "passedOver", is_revealed and not is_right)


class Scoreboard(Panel):
    """Above a lesson's panels: the score, the colour key and the epoch."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._verdict = named(Paragraph("large"), "verdict")
        self.epoch = label(role="muted")
        self.key = named(Legend(1), "lessonKey")
        self.key.is_on_card = False
        self.setLayout(hbox((self._verdict, 3), (self.key, 2), self.epoch))
        self.set_renderers(self._show_key, self._show_score)

    def _show_key(self, scene: Scene) -> None:
        self.key.show_entries(task_view(scene.split.task(scene.run_settings)).legend_entries())

    def _show_score(self, scene: Scene) -> None:
        snapshot = scene.snapshot
        if snapshot.is_hand_edited and not snapshot.epoch:
            self._verdict.setText(manual_vs_trained_text(snapshot, scene.reference)[0])
        elif snapshot.is_trained:
            self._verdict.setText(verdicts.brief_score(snapshot))
        else:
            self._verdict.setText(tr("Not trained yet"))
        widest = epoch_text(scene.target_epochs, scene.target_epochs)
        self.epoch.setMinimumWidth(self.epoch.fontMetrics().horizontalAdvance(widest) + 4)
        self.epoch.setText(
            epoch_text(snapshot.epoch, scene.target_epochs) if snapshot.epoch else ""
        )
