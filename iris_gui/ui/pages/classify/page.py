"""The Classify page: every row of another table, with the network's answer."""

import math
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame

from iris_gui.analysis.classification import Classified
from iris_gui.language import listed, tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.tables.cells import name_key
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.guessing.roles import Reason
from iris_gui.tables.table import Column, Table
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import button
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.grid import Cell, Contents
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.pages.classify.new_row import NewRow
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.files.commands import Commands
from iris_gui.ui.panels.files.exporting import copyable_grid
from iris_gui.ui.panels.table_cells import column_cell
from iris_gui.ui.task_views import view_of
from iris_gui.words import doubts, verdicts
from iris_gui.words.names import column_name, feature_names
from iris_gui.words.sentences import sentence

FLAG_WIDTH = 380
_FIRST_COLUMNS = 100


class ClassifyPage(Panel):
    """Takes a file or pasted rows, and shows them with their predictions and flags."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        commands = Commands(self, workspace)
        choose = with_role(
            button("classifyFile", tr("Classify a file…"), commands.classify), "action"
        )
        paste = button("classifyPasted", tr("Paste rows"), lambda: commands.paste(to_classify=True))
        self._save = button("saveClassified", tr("Save answers…"), commands.export_classified)
        self._outdated = label(tr("Made with another network"), "notice")
        self._again = button(
            "classifyAgain", tr("Classify again"), workspace.classifier.classify_again
        )
        self._summary = named(label(wrap=True), "classifySummary")
        self._grid = copyable_grid(workspace, "classified", tr("Classified rows"))
        self._invitation = named(label(role="muted", wrap=True), "classifyInvitation")
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._drop_zone = with_role(QFrame(), "dropZone")
        self._drop_zone.setLayout(vbox(None, self._invitation, None, margin=40))
        content = vbox(
            hbox(choose, paste, self._save, None, self._again),
            (self._drop_zone, 1),
            self._summary,
            (self._grid, 1),
            NewRow(workspace),
        )
        self.setLayout(
            vbox(Card("classifyCard", tr("What are these new rows?"), "", content, self._outdated))
        )
        self.follow(self._show_result, self._show_state)

    def _show_result(self, scene: Scene) -> None:
        result = scene.classified
        self._drop_zone.setVisible(result is None)
        for each in (self._save, self._summary, self._grid):
            each.setVisible(result is not None)
        if result is None:
            text = tr(
                "Drop a file here, or paste rows from a spreadsheet. They need these columns, "
                "by name in any order, or in this order if they have no names: {columns}."
            )
            self._invitation.setText(
                text.format(columns=listed(feature_names(scene.split.outline), 20))
            )
            self._grid.show_contents(Contents(0, (), lambda row, position: Cell("")))
        else:
            summary = f"{result.table.name}: {verdicts.classified(result)}"
            self._summary.setText(" ".join([summary, *map(sentence, result.notes[:3])]))
            first = _naming_columns(result.table, scene.split.dataset)
            self._grid.show_contents(_contents(result, first))
            if result.answers.unsure.any():
                self._grid.setColumnWidth(len(first) + 1, theme.current().px(FLAG_WIDTH))

    def _show_state(self, scene: Scene) -> None:
        for each in (self._outdated, self._again):
            each.setVisible(scene.is_classified_outdated)


def _naming_columns(table: Table, learned: Dataset) -> list[Column]:
    """Return the column named like the training table's identifier or group, if any."""
    naming = (p for p, why in learned.left_out.items() if why in (Reason.IDENTIFIER, Reason.GROUP))
    names = {name_key(learned.table.columns[position].name) for position in naming} - {""}
    return [each for each in table.columns[:_FIRST_COLUMNS] if name_key(each.name) in names][:1]


def _contents(result: Classified, first: list[Column]) -> Contents:
    """The predictions come straight after the `first` columns, to be seen without scrolling."""
    table = result.table
    answers = result.answers
    task = result.model.task
    look = theme.current()
    view = view_of(task)
    last = [each for each in table.columns if each not in first]

    @lru_cache(maxsize=64)
    def added(row: int) -> dict[str, list[float]]:
        return task.answer_columns(answers.outputs[[row]], answers.predictions[[row]])

    answer, *details = added(0)

    def cell(row: int, section: int) -> Cell:
        if (position := section - len(first)) < 0:
            return column_cell(first[section], row)
        if position == 0:
            prediction, truth = answers.predictions[[row]], result.targets
            is_wrong = (
                truth is not None
                and not math.isnan(truth[row])
                and task.misses(prediction, truth[[row]])[0]
            )
            shade = theme.faded(look.ink, 0.1) if is_wrong else None
            text, mark = task.text_of(prediction[0]), view.mark_of(prediction[0])
            return Cell(text, None, shade, mark, dim=bool(answers.doubts[row]))
        if position == 1:
            text = doubts.flag(result.model, answers, row)
            return Cell(text, None, QColor(look.notice) if text else None)
        if (place := position - 2 - len(details)) >= 0:
            return column_cell(last[place], row)
        (value,) = added(row)[details[position - 2]]
        return Cell(f"{value:.6g}" if abs(value) > 1 else f"{value:.3f}", value)

    before, after = ([column_name(c.position, c.name) for c in each] for each in (first, last))
    titles = [*before, answer, tr("Flag"), *details, *after]
    return Contents(len(table), titles, cell, lambda row: str(table.lines[row]))
