"""The letter network beside a large language model: what they share, and what that adds."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from iris_gui.analysis.letters.writer import split_writer
from iris_gui.language import tr
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import Paragraph, named
from iris_gui.ui.panel import Panel


class ChatbotComparison(Panel):
    """A table whose last cell is kept back until the step's question has been answered."""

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
