"""Shows questions about the table, each as a sentence with a button for each answer."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from iris_gui.state.questions import Answer, Question, table_questions
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.layouts import clear_layout, container, hbox, scroll_area, vbox
from iris_gui.ui.kit.text import label, named, plain_tooltip, set_style_flag, with_role
from iris_gui.ui.panel import Panel

MAX_HEIGHT_FRACTION = 0.18
"""Of the window. More questions than fit in that scroll, so that the table stays in view."""


class AnswerButtons(QWidget):
    """A question's answers. The chosen one is checked."""

    def __init__(self, max_text_width: int = 240) -> None:
        super().__init__()
        self._max_text_width, self._layout = max_text_width, hbox(spacing=4)
        self._answers: Sequence[Answer] = ()
        self._buttons: list[QPushButton] = []
        self.setLayout(self._layout)

    def show_question(self, question: Question) -> None:
        """The buttons are reused, so that the one with the keyboard's focus keeps it."""
        self._answers = question.answers
        if len(self._buttons) != len(question.answers):
            clear_layout(self._layout)
            self._buttons = [self._add_button(i) for i in range(len(question.answers))]
        width = theme.current().px(self._max_text_width)
        for index, (widget, answer) in enumerate(zip(self._buttons, self._answers, strict=True)):
            text = self.fontMetrics().elidedText(answer.text, Qt.TextElideMode.ElideRight, width)
            named(widget, f"{question.name}{index}", answer.text)
            widget.setText(text.replace("&", "&&"))
            widget.setToolTip(plain_tooltip(answer.text) if text != answer.text else "")
            widget.setChecked(answer.is_chosen)

    def _add_button(self, index: int) -> QPushButton:
        widget = with_role(button("", "", partial(self._choose, index)), "answer")
        widget.setCheckable(True)
        self._layout.addWidget(widget)
        return widget

    def _choose(self, index: int) -> None:
        answer = self._answers[index]
        self._buttons[index].setChecked(answer.is_chosen)  # until the command has had its effect
        if not answer.is_chosen:
            answer.command()


class _QuestionRow(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._text, self._answers = named(label(wrap=True), "questionText"), AnswerButtons()
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = hbox((self._text, 1), self._answers)
        layout.setContentsMargins(10, 4, 6, 4)
        with_role(self, "card").setLayout(layout)

    def show_question(self, question: Question, is_open: bool) -> None:
        self._text.setText(question.text)
        self._answers.show_question(question)
        set_style_flag(self, "asking", is_open)


class QuestionsPanel(Panel):
    """The list of questions. It has no height while there are none."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._rows: list[_QuestionRow] = []
        self._layout = vbox(spacing=4)
        self._content = container(self._layout)
        self._content.installEventFilter(self)
        self._area = named(scroll_area(self._content), "questions")
        self.setLayout(vbox(self._area))
        self.set_renderers(self._show)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit()  # the sentences have wrapped anew
        return False

    def _show(self, scene: Scene) -> None:
        questions = table_questions(self.workspace, scene)
        if len(questions) != len(self._rows):
            clear_layout(self._layout)
            self._rows = [_QuestionRow() for _ in questions]
            for row in self._rows:
                self._layout.addWidget(row)
                row.show()
        for row, question in zip(self._rows, questions, strict=True):
            row.show_question(question, question.is_open(scene))
        self._fit()

    def _fit(self) -> None:
        """As tall as the whole rows that fit, and at least as the first."""
        gap, limit = self._layout.spacing(), MAX_HEIGHT_FRACTION * self.window().height()
        ends = [
            end - gap for end in accumulate(row.sizeHint().height() + gap for row in self._rows)
        ]
        height = max([0, *ends[:1], *(end for end in ends if end <= limit)])
        self._area.setFixedHeight(height)
        self.setContentsMargins(0, 0, 0, 8 if height else 0)
