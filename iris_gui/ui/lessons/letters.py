"""Panels that only the lesson on chatbots has."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from iris_gui.analysis.letters.writer import SHORT_WORDS, WrittenWord, split_writer
from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.state.writing_state import writing_state
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import Paragraph, named
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.letters.written import WordGrid


class TrainingWordsPanel(Panel):
    """The first training words that begin as the word in progress does, by next letter."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._state, self._grid = writing_state(workspace), WordGrid()
        self._card = Card("textCard", tr("What it learns from"), "", self._grid)
        self.setLayout(vbox(self._card))
        self._state.changed.connect(self.redraw)
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        writer, beginning = split_writer(scene.split), self._state.beginning
        words = [word for word in writer.training_words if word.startswith(beginning)]
        shown = [WrittenWord(word, is_copy=False) for word in words[:SHORT_WORDS]]
        if beginning:
            shown.sort()
        self._grid.underlined_place = len(beginning) or None
        self._grid.show_words(shown, writer.has_short_words)
        self._card.set_caption(
            tr("Training words that begin with “{letters}”.").format(letters=beginning)
            if beginning
            else tr("Some of its {count:,} training words.").format(count=len(words))
        )


class ChatbotComparison(Panel):
    """The letter network beside a large language model. The last cell waits for the answer."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        writer, network = split_writer(workspace.scene.split), workspace.scene.network
        rows = [
            ("", tr("Our network"), tr("A chatbot's network")),
            (tr("Learns by"), tr("guess, check, nudge"), tr("the same")),
            (
                tr("Writes by"),
                tr("rolling dice for the next letter"),
                tr("the same, for pieces of words"),
            ),
            (
                tr("Looks back"),
                tr("{count:,} letters").format(count=writer.context_length),
                tr("many thousands of words"),
            ),
            (tr("Weights"), f"{network.weight_count:,}", tr("billions")),
            (
                tr("Has read"),
                tr("{count:,} names").format(count=len(writer.training_words)),
                tr("trillions of words"),
            ),
            (tr("And then"), tr("nothing more"), ""),
        ]
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        for row, texts in enumerate(rows):
            grid.setRowStretch(row, 1)
            for column, text in enumerate(texts):
                cell = Paragraph("lesson" if row and column else "stepTitle")
                cell.setText(text)
                grid.addWidget(cell, row, column, Qt.AlignmentFlag.AlignVCenter)
        for column, stretch in enumerate((2, 5, 6)):
            grid.setColumnStretch(column, stretch)
        self._last_cell = named(cell, "furtherTraining")
        self.setLayout(
            vbox(Card("comparisonCard", tr("What is the same, and what is added?"), "", grid))
        )

    def set_revealed(self, is_revealed: bool) -> None:
        self._last_cell.setText(tr("it practises giving good answers") if is_revealed else "?")
