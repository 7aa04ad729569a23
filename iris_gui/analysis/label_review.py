"""Ranks the rows by how likely their targets are to be wrong, from out-of-fold predictions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iris_gui.analysis.experiments.cross_validation import NETWORK, CrossValidation
from iris_gui.analysis.time_series import naive_forecast
from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.tables.dataset import Dataset
from iris_gui.training.splitting.forward import dataset_times

SUSPECT_MARGIN = 0.5
"""A label is suspect if the predicted class's probability exceeds its own by this much."""
SUSPECT_ODDS = (1 + SUSPECT_MARGIN) / (1 - SUSPECT_MARGIN)
"""The same margin, as a ratio of the two probabilities."""
LARGE_RESIDUAL, SUSPECT_RESIDUAL = 2.0, 5.0
"""In robust standard deviations of the residuals of rows with similar predictions."""
RELIABLE_ACCURACY, RELIABLE_RECALL = 0.85, 0.5
"""Below either, most suspect labels are merely hard rows."""
_ROWS_PER_BIN, _MAX_BINS = 80, 5
_MAD_TO_STD = 1.4826


@dataclass(frozen=True, eq=False)
class LabelReview:
    """Each cross-validated row once: the suspects, then the other mistakes, then the rest."""

    dataset: Dataset
    rows: Indices
    predictions: Numbers
    probabilities: Numbers | None
    """Of each predicted class. None for a regression, or if the project did not store them."""
    is_mistake: Mask
    suspect_count: int

    @property
    def targets(self) -> Numbers:
        return np.asarray(self.dataset.targets[self.rows])

    @cached_property
    def confusion(self) -> Indices:
        """For classes: the counts of rows, by (label, predicted class)."""
        size = len(self.dataset.classes)
        cells = (self.targets * size + self.predictions).astype(np.intp)
        return np.bincount(cells, minlength=size * size).reshape(size, size)

    @property
    def is_reliable(self) -> bool:
        """Whether a classifier is right often enough for its disagreement to mean much.

        Each suspect counts with the recall of its own label, since guessing the commonest class
        can be accurate without ever finding a rare one.
        """
        if not self.dataset.classes:
            return True
        labels = self.targets[: self.suspect_count].astype(np.intp)
        recalls = self.confusion.diagonal()[labels] / self.confusion.sum(axis=1)[labels]
        is_accurate = 1 - self.is_mistake.mean() >= RELIABLE_ACCURACY
        return bool(is_accurate and recalls.sum() >= RELIABLE_RECALL * len(labels))

    @property
    def suspect_lines(self) -> list[int]:
        """The file's lines whose target may be wrong, the likeliest first."""
        return list(self.dataset.table.lines[self.rows[: self.suspect_count]].tolist())


def review_labels(dataset: Dataset, validation: CrossValidation) -> LabelReview:
    """Rank the rows. One that was predicted in several repeats is judged by its median repeat."""
    rows, predictions = validation.rows, validation.predictions[NETWORK]
    targets, probabilities = dataset.targets[rows], validation.probabilities
    if dataset.classes:
        is_mistake = predictions != targets
        suspicion, is_suspect = _judge_labels(dataset, validation)
    else:
        suspicion = _standardised_residuals(predictions, targets)
        is_mistake, is_suspect = suspicion > LARGE_RESIDUAL, suspicion > SUSPECT_RESIDUAL
    if dataset.time:
        is_suspect &= _departs_from_last_time(dataset, rows)
    ranked = np.lexsort((rows, -suspicion, ~is_mistake, ~is_suspect))
    by_row = np.argsort(rows[ranked], kind="stable")
    _, first, repeats = np.unique(rows[ranked][by_row], return_index=True, return_counts=True)
    order = ranked[np.sort(by_row[first + repeats // 2])]
    return LabelReview(
        dataset,
        rows[order],
        predictions[order],
        None if probabilities is None else probabilities[0, order],
        is_mistake[order],
        int(np.count_nonzero(is_suspect[order])),
    )


def has_same_rows(earlier: Dataset, later: Dataset) -> bool:
    """Whether `later` is `earlier` after some edits, with every row still in its place."""
    old, new = earlier.table, later.table
    if (earlier.target_columns, earlier.task) != (later.target_columns, later.task):
        return False
    if len(old.columns) != len(new.columns) or not np.array_equal(old.lines, new.lines[: len(old)]):
        return False
    # A reload can move rows and keep the line numbers. Then no column is as it was.
    return any(
        before.values is after.values
        or np.array_equal(before.values, after.values[: len(old)], equal_nan=True)
        for before in earlier.features
        for after in [new.columns[before.position]]
    )


def _departs_from_last_time(dataset: Dataset, rows: Indices) -> Mask:
    """In a series, a row that carries on from the one before is a bad forecast, not a slip."""
    last, targets = naive_forecast(dataset, dataset_times(dataset))[rows], dataset.targets[rows]
    if dataset.classes:
        return np.asarray(last != targets)
    return _standardised_residuals(last, targets) > LARGE_RESIDUAL


def _judge_labels(dataset: Dataset, validation: CrossValidation) -> tuple[Numbers, Mask]:
    """Return each row's suspicion, and whether it is suspect.

    A mistake is ranked by the predicted class's margin over the label, a right row by its doubt.
    """
    if validation.probabilities is None or dataset.predicts_letters:  # a rare spelling is no error
        return np.zeros(len(validation.rows)), np.zeros(len(validation.rows), bool)
    of_prediction, of_label = validation.probabilities
    predicted_size = dataset.class_counts[validation.predictions[NETWORK].astype(np.intp)]
    label_size = dataset.class_counts[dataset.class_indices[validation.rows]]
    # A rare class is improbable for most of its own rows. So there the prediction must win as
    # clearly with the class sizes divided out, or the advice would be to remove the cases sought.
    odds = np.where(predicted_size > SUSPECT_ODDS * label_size, SUSPECT_ODDS, 1)
    wins_without_priors = of_prediction * label_size > odds * of_label * predicted_size
    margins = of_prediction - of_label
    is_right = validation.predictions[NETWORK] == dataset.targets[validation.rows]
    return np.where(is_right, -of_label, margins), (margins > SUSPECT_MARGIN) & wins_without_priors


def _standardised_residuals(predictions: Numbers, targets: Numbers) -> Numbers:
    """Divide by the scale among similar predictions, since errors often grow with the value."""
    residuals = np.abs(predictions / 2 - targets / 2)  # halved, so that huge values stay finite
    bins = int(np.clip(len(targets) // _ROWS_PER_BIN, 1, _MAX_BINS))
    deviation = float(np.median(np.abs(targets / 2 - np.median(targets) / 2)))
    # A near-perfect fit must not make suspects of rows that are off by next to nothing.
    floor = max(float(np.median(residuals)), deviation / 100) or residuals.mean() or 1.0
    scales = np.empty(len(targets))
    for members in np.array_split(np.argsort(predictions), bins):
        scales[members] = _MAD_TO_STD * max(floor, float(np.median(residuals[members])))
    with np.errstate(over="ignore"):
        return np.asarray(residuals / scales)
