"""What release 2 fitted to a split's training rows, besides the encoder. Frozen."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.project.version2.groups import group_ids
from iris_gui.project.version2.sampling import sample
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.table import Column
from iris_gui.training.checks import RowLimits
from iris_gui.training.novelty import NoveltyDetector
from iris_gui.training.splitting.split import FoldsKey, Split, StoredFit

_LARGEST, _SOFTNESS = 1e30, 1 / 3


def fit_as_version_2(split: Split, folds_keys: Iterable[FoldsKey]) -> StoredFit:
    """`folds_keys` are those of the runs on this split."""
    dataset, rows = split.dataset, split.train_rows
    targets, ids = dataset.targets[rows], group_ids(dataset)
    groups = None if ids is None else ids[rows]
    strata = targets.astype(np.intp) if dataset.classes else np.zeros(len(rows), np.intp)
    folds = {
        key: _validation_folds(strata, groups, split.seed, key.members)
        if key.members > 1 or key.keep_best or not dataset.classes
        else None
        for key in folds_keys
    }
    columns = [*dataset.features, *(dataset.table.columns[p] for p in dataset.target_columns)]
    return StoredFit(
        checkboxes=frozenset(c.position for c in dataset.features if _is_checkbox(c)),
        in_hundredths=frozenset(c.position for c in columns if _is_in_hundredths(c)),
        limits=_row_limits(split),
        novelty=_novelty_detector(dataset, rows, strata, groups),
        task_parameters=_task_parameters(targets, len(dataset.classes)),
        validation_folds=folds,
        train_group_count=len(rows) if groups is None else len(np.unique(groups)),
    )


def _is_checkbox(column: Column) -> bool:
    """One mark, a word or 1, in at least two cells, and blanks in all others: at least two."""
    if column.content == "numbers" and column.values[0] != 1 and not np.isnan(column.values[0]):
        return False
    marks = column.values[~np.isnan(column.values)]
    if min(len(marks), len(column.values) - len(marks)) < 2 or marks.min() < marks.max():
        return False
    return column.content == "words" or (column.content == "numbers" and marks[0] == 1)


def _is_in_hundredths(column: Column) -> bool:
    if column.unit or column.content != "numbers":
        return column.unit == "%"
    sizes = np.abs(column.values[:200])
    return bool(np.count_nonzero(sizes > 1) > np.count_nonzero(sizes <= 1))


def _row_limits(split: Split) -> RowLimits:
    """The training range and half as much again on each side; more among over 64 numbers."""
    encoder = split.encoder
    is_number = np.array([column.content == "numbers" for column in split.dataset.features])
    low, high = encoder.low[encoder.first_input], encoder.high[encoder.first_input]
    widening = max(1.0, int(is_number.sum()) / 64)
    with np.errstate(over="ignore"):
        margin = np.where(low < high, (high / 2 - low / 2) * widening, widening - 1)
        floor = np.maximum(low - margin, np.where(low >= 0, 0, -_LARGEST))
        ceiling = high + margin
    return RowLimits(
        np.where(is_number, floor, -_LARGEST),
        np.where(is_number, ceiling, _LARGEST),
        max_missing=len(is_number) // 2,
    )


def _task_parameters(targets: Numbers, class_count: int) -> dict[str, Any]:
    if class_count:
        counts = np.bincount(targets.astype(np.intp), minlength=class_count)
        positive = class_count - 1 - int(counts[::-1].argmin())
        return {"counts": counts, "positive": positive, "max_code_distance": 0.4}
    size = float(np.abs(targets).max()) or 1.0
    return {
        "mean": float((targets / size).mean()) * size,
        "std": float((targets / size).std()) * size or 1.0,
        "floor": 0.0 if targets.min() >= 0 else -1e300,
    }


def _validation_folds(
    strata: Indices, groups: Indices | None, seed: int, members: int
) -> Indices | None:
    """Shuffled groups go round the folds, by stratum and then by size. One network has a fifth."""
    ids = np.arange(len(strata))
    if groups is not None:
        _, first, inverse = np.unique(groups, return_index=True, return_inverse=True)
        first, ids = np.unique(first[inverse], return_inverse=True)  # numbered in file order
        strata = strata[first]
    size_rank = -np.log2(np.bincount(ids)).astype(np.int8)
    order = np.random.default_rng([seed, 0, members]).permutation(len(strata))
    order = order[np.lexsort((size_rank[order], strata[order].astype(np.int16)))]
    group_folds = np.empty(len(order), np.intp)
    group_folds[order] = np.arange(len(order)) % (members if members > 1 else 5)
    folds = group_folds[ids]
    return np.where(folds < members, folds, -1) if folds.any() else None


def _novelty_detector(
    dataset: Dataset, rows: Indices, strata: Indices, groups: Indices | None
) -> NoveltyDetector | None:
    """A Gaussian for each class, and a limit from cross-validated Mahalanobis distances."""
    numeric = np.flatnonzero([column.content == "numbers" for column in dataset.features])
    features = numeric[sample(len(numeric), 64)]
    positions = sample(len(rows), 4_000)
    components = strata[positions]
    components = np.where(np.bincount(components)[components] < 8, -1, components)
    if np.count_nonzero(components < 0) < 8:
        positions, components = positions[components >= 0], components[components >= 0]
    if len(features) < 2 or not len(positions):
        return None

    values = np.array([dataset.features[f].values[rows[positions]] for f in features]).T
    shift, scale = np.array([_median_and_iqr(column) for column in values.T]).T
    with np.errstate(over="ignore"):
        points = np.clip((values - shift) / scale, -_LARGEST, _LARGEST)
    points /= np.sqrt(np.square(_SOFTNESS * points) + 1)

    distances, gaussians = np.zeros(len(positions)), []
    for component in np.unique(components):
        members = np.flatnonzero(components == component)
        gaussians.append(_gaussian(points[members]))
        folds = np.arange(len(members)) % 5
        if groups is not None:
            distinct, own = np.unique(groups[positions[members]], return_inverse=True)
            folds = own % 5 if len(distinct) >= 5 else folds
        for fold in range(5):
            centre, precision = _gaussian(points[members[folds != fold]])
            offsets = np.nan_to_num(points[members[folds == fold]] - centre)
            distances[members[folds == fold]] = (offsets * (offsets @ precision)).sum(axis=1)
    centres, precisions = map(np.array, zip(*gaussians, strict=True))
    limit = max(1.0, 1.15 * float(np.sort(distances)[int(0.96 * len(distances))]))
    return NoveltyDetector(features, shift, scale, centres, precisions, limit, _SOFTNESS)


def _median_and_iqr(values: Numbers) -> tuple[float, float]:
    ordered = np.sort(values[~np.isnan(values)])
    if not len(ordered):
        return 0.0, 1.0
    lower, median, upper = (ordered.item(round(q * (len(ordered) - 1))) for q in (0.25, 0.5, 0.75))
    return median, min(upper - lower, 1e308) or ordered.item(-1) / 2 - ordered.item(0) / 2 or 1.0


def _gaussian(points: Numbers) -> tuple[Numbers, Numbers]:
    """The mean, and the inverse of a shrunk covariance."""
    rows, features = points.shape
    centre = np.nansum(points, axis=0) / np.maximum(1, (~np.isnan(points)).sum(axis=0))
    offsets = np.nan_to_num(points - centre)
    covariance, shrinkage = offsets.T @ offsets / rows, features / (features + rows)
    floor = shrinkage * covariance.diagonal().mean() + 0.005
    return centre, np.linalg.inv((1 - shrinkage) * covariance + floor * np.eye(features))
