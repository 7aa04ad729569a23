"""Finds the rows that the user has removed or relabelled, and the score without those changes.

Removing the rows that a model gets wrong, or giving them its own predictions as labels, raises its
score whether or not the labels were wrong. The changes are read from the table's edits, so they are
found wherever they were made, and in a reopened project.
"""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.duplicates import hash_rows
from iris_gui.tables.editing.edits import parse_cells
from iris_gui.tasks.task import Task
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.assignment import TEST, UNASSIGNED, split_key

NO_SUCH_CLASS = -1.0
"""The target of a row whose class no used row has any more. No prediction matches it."""
_MIN_PREDICTED_ROWS, _MAX_PREDICTED_WORK = 50, 100_000_000


class LabelChanges(NamedTuple):
    """The rows whose target was changed or that were excluded, in the table's order."""

    rows: Indices
    original_targets: Numbers


class ScoreInflation(NamedTuple):
    """How many scored rows were removed or relabelled, and the lower skill with them restored."""

    row_count: int
    original_skill: float

    def original_metric(self, task: Task) -> float:
        """Return the lower score as accuracy, or as RMSE."""
        return float(task.metric(np.asarray(self.original_skill)))


_CHANGES: WeakKeyDictionary[Dataset, LabelChanges] = WeakKeyDictionary()
_INFLATIONS: WeakKeyDictionary[Snapshot, ScoreInflation | None] = WeakKeyDictionary()


def label_changes(dataset: Dataset) -> LabelChanges:
    """Return the rows that had a target, and now have another or none. Cached per dataset."""
    if dataset not in _CHANGES:
        _CHANGES[dataset] = _find_changes(dataset)
    return _CHANGES[dataset]


def removed_rows(dataset: Dataset) -> Indices:
    """Return the rows that had a target and now have none, so that no model learns from them."""
    rows = label_changes(dataset).rows
    return np.asarray(rows[np.isnan(dataset.targets[rows])])


def original_targets(dataset: Dataset, rows: Indices) -> Numbers:
    """Return the targets that these rows had before any was removed or relabelled."""
    changes, targets = label_changes(dataset), dataset.targets.copy()
    targets[changes.rows] = changes.original_targets
    return np.asarray(targets[rows])


def holdout_inflation(snapshot: Snapshot) -> ScoreInflation | None:
    """Return the test score with its changed rows restored, or None if that is no lower."""
    if snapshot not in _INFLATIONS:
        _INFLATIONS[snapshot] = _measure_holdout(snapshot)
    return _INFLATIONS[snapshot]


def _measure_holdout(snapshot: Snapshot) -> ScoreInflation | None:
    dataset, model, task = snapshot.dataset, snapshot.model, snapshot.model.task
    if not len(label_changes(dataset).rows):
        return None
    targets = original_targets(dataset, snapshot.test_rows)
    relabelled = np.count_nonzero(targets != snapshot.test_targets)
    skill_sum = task.row_skills(snapshot.predictions.y_pred, targets).sum()
    if len(removed := _removed_test_rows(snapshot)):
        # The window waits for this, so very many rows are estimated from a sample.
        limit = max(_MIN_PREDICTED_ROWS, _MAX_PREDICTED_WORK // model.weights.size // 10)
        sample = removed[sample_positions(len(removed), limit)]
        _, y_pred = model.forward(model.encoder.encode(dataset.values(sample)))
        skills = task.row_skills(y_pred, original_targets(dataset, sample))
        skill_sum += skills.mean() * len(removed)
    skill = float(skill_sum) / (len(targets) + len(removed))
    return score_inflation(int(relabelled) + len(removed), skill, snapshot.score.skill)


def score_inflation(row_count: int, original_skill: float, skill: float) -> ScoreInflation | None:
    """Return the inflation if the changes have raised the skill, by enough to show on screen."""
    has_risen = row_count > 0 and skill > original_skill + 0.001
    return ScoreInflation(row_count, original_skill) if has_risen else None


def _removed_test_rows(snapshot: Snapshot) -> Indices:
    """Return the removed test rows, and a test share of those removed before the split."""
    dataset, key = snapshot.dataset, split_key(snapshot.run.settings)
    removed = removed_rows(dataset)
    assignment = dataset.assignments.get(key)
    sides = np.full(len(removed), UNASSIGNED) if assignment is None else assignment[removed]
    unassigned = removed[sides == UNASSIGNED]
    count = int(np.ceil(snapshot.run.settings.test_share * len(unassigned)))
    return np.append(removed[sides == TEST], unassigned[sample_positions(len(unassigned), count)])


def _find_changes(dataset: Dataset) -> LabelChanges:
    table = dataset.table
    edited_lines = [
        line for line, position in table.edits.originals if position in dataset.target_columns
    ]
    lines = np.union1d(table.edits.excluded_lines, np.array(edited_lines, np.int32))
    rows = table.rows_at_lines(lines)
    if not len(rows := rows[rows >= 0]):
        return LabelChanges(rows, np.zeros(0))
    cells = [_original_cells(dataset, position, rows) for position in dataset.target_columns]
    targets = _class_indices(dataset, cells) if dataset.classes else cells[0]
    is_changed = ~np.isnan(cells).any(axis=0) & (targets != dataset.targets[rows])
    return LabelChanges(rows[is_changed], targets[is_changed])


def _original_cells(dataset: Dataset, position: int, rows: Indices) -> Numbers:
    """Return what one column held in these sorted rows before it was edited."""
    table, column = dataset.table, dataset.table.columns[position]
    texts = {line: text for (line, at), text in table.edits.originals.items() if at == position}
    edited = table.rows_at_lines(np.array(list(texts), np.int32))
    _, originals = parse_cells(column, list(texts.values()))
    values = column.values[rows]
    values[np.searchsorted(rows, edited[edited >= 0])] = originals[edited >= 0]
    return np.asarray(values)


def _class_indices(dataset: Dataset, cells: Sequence[Numbers]) -> Numbers:
    """Look up the class of the used rows that have the same cells. It may be renamed or merged."""
    used = [dataset.table.columns[at].values[dataset.rows] for at in dataset.target_columns]
    keys, first = np.unique(hash_rows(used), return_index=True)
    wanted = hash_rows(cells)
    found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    classes = dataset.targets[dataset.rows[first[found]]]
    return np.where(keys[found] == wanted, classes, NO_SUCH_CLASS)
