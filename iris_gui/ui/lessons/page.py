"""One step of a lesson: a few large panels, a sentence or two, and the way on."""

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from iris_gui.language import tr
from iris_gui.lessons.format import localized
from iris_gui.ui.kit.accessibility import Announcer
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.card import BODY, STAYS_VISIBLE, restore_cards
from iris_gui.ui.kit.layouts import clear_layout, container, hbox, vbox
from iris_gui.ui.kit.text import Paragraph, named, set_style_flag, with_role
from iris_gui.ui.lessons.actions import FirstRowsAction, TrainAction
from iris_gui.ui.lessons.maps import LessonMap
from iris_gui.ui.lessons.panels import CONTROLS, PANELS, WidgetFactory
from iris_gui.ui.lessons.player import LessonPlayer, Phase
from iris_gui.ui.lessons.widgets import QuizOptions, Scoreboard
from iris_gui.ui.lessons.withholding import Withholding

LINES_KEPT_FREE = 3
"""For the sentence, so that the panels keep still when it changes."""
_LAYOUT_PASSES = 6
"""Wrapped text and keys find their heights one level of widgets at a time."""


class LessonPage(QWidget):
    """Shows the current step. `timeline` builds the timeline; `go_on` follows the last step."""

    def __init__(self, player: LessonPlayer, timeline: WidgetFactory, go_on: QPushButton) -> None:
        super().__init__()
        self._player, self._build_timeline, self._go_on = player, timeline, go_on
        self._panels, self._timeline = vbox(), vbox()
        self._answers, self._controls = vbox(), hbox()
        self._per_step = (self._panels, self._timeline, self._answers, self._controls)
        self._options: QuizOptions | None = None
        self._shown: list[QWidget] = []
        self._scoreboard = Scoreboard(player.workspace)
        self._title = named(Paragraph("stepTitle"), "lessonStep")
        self._text = named(Paragraph("lesson", LINES_KEPT_FREE), "lessonText")
        self._announcer = Announcer(self._text)
        self.note = named(Paragraph("muted"), "lessonNote")
        self.note.hide()

        self._action_button = with_role(button("lessonAct", "", player.perform), "lesson")
        self._skip_button = button(
            "lessonHurry", tr("Skip ahead"), lambda: player.action.skip_ahead()
        )
        self._back = button("lessonBack", tr("Back"), lambda: player.go_to(player.index - 1))
        self._next = button("lessonNext", tr("Next"), lambda: player.go_to(player.index + 1))
        for each in (self._skip_button, self._back, self._next, self._go_on):
            with_role(each, "lesson")
        footer = hbox(
            self._action_button, self._skip_button, self._controls, None, self._back, self._next
        )
        footer.addWidget(self._go_on)

        texts = vbox(self._title, self._text, self._answers, self.note, footer, spacing=4)
        below = container(vbox(self._timeline, texts, spacing=4))
        below.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for part in (self._scoreboard, below):
            part.setProperty(STAYS_VISIBLE, True)
        layout = vbox(self._scoreboard, (self._panels, 1), below, spacing=6)
        layout.setContentsMargins(14, 6, 14, 8)
        named(self, BODY).setLayout(layout)

        player.leaving_step.connect(self._clear)
        player.entered_step.connect(self._enter)
        player.changed.connect(self._refresh)
        self._fill()
        self._refresh()

    def _clear(self) -> None:
        restore_cards(self)
        self._options, self._shown = None, []
        self.setFocus()  # or it would pass to whichever button comes next, for Return to press
        for layout in self._per_step:
            clear_layout(layout)

    def _enter(self) -> None:
        """Left to the event loop, the new step would shuffle into place over several frames."""
        self._fill()
        self._refresh()
        for layout in self._per_step:
            for index in range(layout.count()):
                if (item := layout.itemAt(index)) and (widget := item.widget()):
                    widget.show()
        for _ in range(_LAYOUT_PASSES):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _fill(self) -> None:
        player, step, workspace = self._player, self._player.step, self._player.workspace
        self._panels.addWidget(self._arranged_panels())
        for name in step.controls:
            if name == "timeline":
                self._timeline.addWidget(self._build_timeline(workspace))
            else:
                self._controls.addWidget(CONTROLS[name](workspace))
        if step.options:
            self._options = QuizOptions(player)
            self._answers.addWidget(self._options)
        wants_score = all(PANELS[name].wants_score for name in step.panels)
        is_one_nudge = isinstance(player.action, FirstRowsAction)  # which may lower the score
        self._scoreboard.setVisible(wants_score and not step.options and not is_one_nudge)
        # The map of any other table has a key of its own.
        is_iris = workspace.scene.split.schema.is_iris
        self._scoreboard.key.setVisible(is_iris and "map" in step.panels)
        self._scoreboard.epoch.setVisible("timeline" not in step.controls)  # which has its own
        self.note.setText(localized(step.note) if step.note else "")
        self._action_button.setObjectName(
            "train" if isinstance(player.action, TrainAction) else "lessonAct"
        )
        self._back.setEnabled(player.index > 0)
        self._next.setEnabled(not player.is_last)
        self._go_on.setVisible(player.is_last)

    def _arranged_panels(self) -> QWidget:
        row, layout = hbox(spacing=10), vbox(spacing=10)
        names = self._player.step.panels
        if any(PANELS[name].width for name in names):
            layout.addLayout(row, 62)
        for name in names:
            build, width, _ = PANELS[name]
            panel = build(self._player.workspace)
            if isinstance(panel, LessonMap):
                panel.configure(self._player.step, self._player.setup)
            self._shown.append(panel)
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            (row if width else layout).addWidget(panel, width or 38)
        if names in (("map",), ("dots",)):  # at full width, a lone map is a flat strip
            row.insertStretch(0, 5)
            row.addStretch(5)
        return container(layout)

    def _refresh(self) -> None:
        player, phase = self._player, self._player.phase
        self._text.setText(player.sentence())
        self._announcer.announce(self._text.text())
        is_training = isinstance(player.action, TrainAction)
        is_explained = phase is Phase.EXPLAINING
        # Options and the recap make no sense without their question, so it stays in view.
        step = player.step
        keeps_question = is_explained and (step.options or player.is_last)
        self._title.setText(player.sentence(step.ask if keeps_question else step.title))
        if self._action_button.text() != (title := player.action.title):
            self._action_button.setText(title)
            self._action_button.setAccessibleName(title)
        offers_skip = player.action.can_skip and phase is Phase.RUNNING
        self._action_button.setVisible(is_training or not (is_explained or offers_skip))
        self._skip_button.setVisible(offers_skip)
        set_style_flag(self._action_button, "loud", not is_explained)
        set_style_flag(self._next, "loud", is_explained and not player.is_last)
        set_style_flag(self._go_on, "loud", is_explained)
        for panel in self._shown:
            if isinstance(panel, Withholding):
                panel.set_revealed(is_explained)
        if self._options:
            self._options.refresh()
