"""The contents of the table of rows to check: its order, its cells and each row's two actions."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor

from iris_gui.analysis.label_review import LabelReview
from iris_gui.arrays import Indices, Numbers
from iris_gui.formatting import format_percent
from iris_gui.language import tr
from iris_gui.tables.sample_names import display_names
from iris_gui.tasks.task import Task
from iris_gui.text.tasks import task_text
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.grid import Cell, GridContents
from iris_gui.ui.kit.markers import class_marker
from iris_gui.ui.panels.images.rendering import image_icon
from iris_gui.ui.panels.table_cells import column_cell


class ReviewColumn(IntEnum):
    """The columns of the table of rows to check."""

    LINE, TARGET, PREDICTION, STRENGTH, CORRECT, LEAVE_OUT = range(6)


class Arrangement(NamedTuple):
    """How the user has sorted and filtered the table. By default, it is the review's order."""

    sorted_by: ReviewColumn | None = None
    is_descending: bool = False
    confusion_cell: tuple[int, int] | None = None


def arrange(review: LabelReview, arrangement: Arrangement) -> Indices:
    """Return the positions in `review` that are listed, from the top."""
    positions = np.arange(len(review.rows))
    if cell := arrangement.confusion_cell:
        positions = np.flatnonzero((review.targets == cell[0]) & (review.predictions == cell[1]))
    if arrangement.sorted_by is None:
        return positions
    columns = review.rows, review.targets, review.predictions, _strengths(review)
    keys = columns[arrangement.sorted_by][positions]
    return positions[np.argsort(-keys if arrangement.is_descending else keys, kind="stable")]


def _strengths(review: LabelReview) -> Numbers:
    """The predicted class's probability, or how far a predicted number is off."""
    if review.probabilities is not None:
        return review.probabilities
    return np.abs(review.predictions - review.targets)


@dataclass(frozen=True, eq=False)
class ReviewTable:
    """A review, beside the table as it is now. Rows keep their places while they are edited."""

    review: LabelReview
    positions: Indices
    split: Split
    task: Task
    """Of the table as it is now, for its number formats."""

    def row_at(self, view_row: int) -> int:
        return int(self.review.rows[self.positions[view_row]])

    @property
    def classes(self) -> tuple[str, ...]:
        """The reviewed classes, under their new names if they have only been renamed."""
        reviewed, now = self.review.dataset.classes, self.split.dataset.classes
        return now if len(now) == len(reviewed) else reviewed

    def class_names(self) -> tuple[str, ...]:
        """The same, as they are shown."""
        return display_names(self.classes, bool(self.split.dataset.table.sample))

    def is_left_out(self, view_row: int) -> bool:
        return bool(self.split.dataset.table.is_excluded[self.row_at(view_row)])

    def is_corrected(self, view_row: int) -> bool:
        row, now, then = self.row_at(view_row), self.split.dataset.table, self.review.dataset.table
        positions = self.review.dataset.target_columns
        return any(
            now.columns[p].cell_text(row) != then.columns[p].cell_text(row) for p in positions
        )

    def reviewed_text(self, view_row: int) -> str:
        """The text that sets the row's target back to what was reviewed."""
        dataset, row = self.review.dataset, self.row_at(view_row)
        if dataset.classes:
            return self.classes[int(dataset.class_indices[row])]
        return dataset.table.columns[dataset.target_columns[0]].cell_text(row)

    def predicted_class(self, view_row: int) -> str:
        return self.classes[int(self.review.predictions[self.positions[view_row]])]

    def contents(self) -> GridContents:
        strength = tr("Sure") if self.review.dataset.classes else tr("Off by")
        titles = [tr("Line"), tr("In the table"), tr("Answer"), strength, "", ""]
        return GridContents(len(self.positions), titles, self._cell)

    def _cell(self, view_row: int, section: int) -> Cell:
        is_left_out, is_corrected = self.is_left_out(view_row), self.is_corrected(view_row)
        is_open = bool(self.review.is_mistake[self.positions[view_row]])
        if section == ReviewColumn.CORRECT:
            if is_left_out:
                return Cell(tr("excluded"), dim=True)
            return Cell(tr("Undo") if is_corrected else tr("Correct it") if is_open else "")
        if section == ReviewColumn.LEAVE_OUT:
            if is_corrected and not is_left_out:
                return Cell(tr("corrected"), dim=True)
            return Cell(tr("Undo") if is_left_out else tr("Leave out") if is_open else "")
        cell = self._value_cell(view_row, section)
        if is_left_out or is_corrected:
            return cell._replace(dim=is_left_out or section != ReviewColumn.TARGET)
        is_suspect = self.positions[view_row] < self.review.suspect_count
        if is_suspect and section == ReviewColumn.TARGET:
            shade = QColor(theme.current().notice)
            return cell._replace(background=shade, tooltip=cell.text + "\n" + tr("May be wrong"))
        return cell

    def _value_cell(self, view_row: int, section: int) -> Cell:
        review, dataset, text = self.review, self.split.dataset, task_text(self.task)
        position, row = self.positions[view_row], self.row_at(view_row)
        prediction = float(review.predictions[position])
        if section == ReviewColumn.LINE:
            line = str(dataset.table.lines[row])
            return Cell(line, is_numeric=True, icon=image_icon(self.split, row))
        if not dataset.classes:
            if section == ReviewColumn.TARGET:
                column = dataset.table.columns[dataset.target_columns[0]]
                cell = column_cell(column, row)
                return cell._replace(
                    text=cell.text and f"{cell.text} {column.spec.unit_sign}".strip()
                )
            if section == ReviewColumn.PREDICTION:
                return Cell(text.format_value(prediction), prediction)
            error = abs(prediction - float(review.dataset.targets[row]))
            return Cell(text.format_value(error), error)
        if section == ReviewColumn.STRENGTH:
            if review.probabilities is None:
                return Cell("–", is_numeric=True)
            probability = float(review.probabilities[position])
            return Cell(format_percent(probability, 0), probability)
        index = int(
            prediction if section == ReviewColumn.PREDICTION else review.dataset.targets[row]
        )
        name = self.class_names()[index]
        if section == ReviewColumn.TARGET and self.is_corrected(view_row):
            if (index := int(dataset.class_indices[row])) < 0:
                return Cell("")
            name = text.format_value(index)
        return Cell(name, marker=class_marker(index))
