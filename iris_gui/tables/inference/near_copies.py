"""Finds near-copies: rows that are one specimen measured again, though no column says so.

Such rows lie far closer to each other than to any other row. Among rows that are scattered in d
dimensions, the distance from the kth neighbour to the next grows t times with probability t^(-kd).
The split depends on the result, so no target is read.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from iris_gui.arrays import Indices, Numbers, sample_positions
from iris_gui.jobs import Job, Progress
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.groups import can_be_split, count_groups, union_groups
from iris_gui.tables.profile import column_profile
from iris_gui.tables.table import Column

MIN_ROWS, MIN_COLUMNS, MAX_COLUMNS = 24, 2, 48
MIN_DISTINCT = 12
"""Columns with fewer values put rows on a grid, which has gaps of its own."""
NEIGHBOURS = 32
MIN_GAP = 2
MIN_SURPRISE = 7
"""In nats: chance gives a row such a gap once in about a thousand."""
MIN_SHARED_SURPRISE = 2.2
"""The median over the rows, at one place. By chance it is 0.7."""
MIN_FRACTION = 0.2
"""A table is one of repeated measurements if this fraction of its rows have near-copies."""
MAX_MISMATCH = 0.5
"""Of chance. One specimen's rows mostly agree in their categories and small whole numbers."""
MIN_GROUPS, MIN_GROUPS_PER_CLASS = 10, 3
PROBES, LEAF_ROWS, TREES = 128, 1_500, 3


def find_near_copies(dataset: Dataset) -> Job[Indices | None]:
    """Return (2, pairs) rows of the table that are near-copies of each other, or None."""
    rows, features = dataset.rows, dataset.features
    spread = sample_positions(len(features), 4 * MAX_COLUMNS)
    columns = [features[index] for index in spread if _is_measurement(features[index])]
    columns = [columns[index] for index in sample_positions(len(columns), MAX_COLUMNS)]
    if len(rows) < MIN_ROWS or len(columns) < MIN_COLUMNS or dataset.table.sample:
        return None
    resolution = sorted(map(_grid_step, columns))[MIN_COLUMNS - 1]  # finer ones fill the gaps
    radius = _copy_radius(columns, next(_leaves(columns, rows, 0)), resolution)
    if radius is None:
        return None
    found, trees = [], TREES if len(rows) > LEAF_ROWS else 1
    for tree in range(trees):  # a pair that one tree parts is together in another
        for leaf in _leaves(columns, rows, tree * len(columns) // trees, 0.5 + 0.07 * tree):
            neighbours, distances = _nearest(_standardise(columns, leaf), np.arange(len(leaf)))
            is_copy = np.arange(distances.shape[1]) < _copy_counts(distances, resolution)[:, None]
            is_copy = (is_copy & (distances <= 2 * radius)) | (distances <= radius)
            found.append(leaf[np.array([is_copy.nonzero()[0], neighbours[is_copy]])])
            yield Progress(tree / trees)
    ones, others = np.concatenate(found, axis=1)
    discrete = [features[index] for index in spread if _is_discrete(features[index])]
    if len(discrete) > len(columns) and _relative_mismatch(discrete, ones, others) > MAX_MISMATCH:
        return None  # different things that share a few values, such as one month's figures
    groups = union_groups(np.arange(len(dataset.table)), ones, others)
    needed = max(MIN_GROUPS, MIN_GROUPS_PER_CLASS * len(dataset.classes))
    if count_groups(groups[rows]) < needed or not can_be_split(groups[rows]):
        return None  # they are the classes themselves, each a tight cluster
    first = np.unique(groups, return_index=True)[1][groups]
    copies = np.flatnonzero(first != np.arange(len(first)))
    return np.array([copies, first[copies]])


def _is_measurement(column: Column) -> bool:
    profile = column_profile(column)
    is_varied = len(profile.distinct) >= MIN_DISTINCT and profile.match_probability < 0.2
    is_filled = profile.missing_count < 0.2 * len(column.values)
    is_moderate = 1e-100 < max(-profile.low, profile.high) < 1e100
    return column.is_numeric and is_varied and is_filled and is_moderate


def _is_discrete(column: Column) -> bool:
    return column.is_categorical or 1 < len(column_profile(column).distinct) < MIN_DISTINCT


def _relative_mismatch(columns: Sequence[Column], ones: Indices, others: Indices) -> float:
    """Return how often the pairs differ, as a fraction of chance: the median over the columns."""
    ratios = []
    for column in columns:
        differs = np.abs(column.values[ones] - column.values[others]) > 0  # a blank does not
        by_chance = 1 - column_profile(column).match_probability
        ratios.append(differs.mean() / max(by_chance, 1e-9))
    return float(np.median(ratios))


def _copy_radius(columns: Sequence[Column], rows: Indices, resolution: float) -> float | None:
    """Judge from a few rows whether there are near-copies, and return how far apart they lie."""
    probes = sample_positions(len(rows), PROBES)
    _, distances = _nearest(_standardise(columns, rows), probes)
    counts = _copy_counts(distances, resolution)
    has_copies = counts > 0
    radii = distances[has_copies, counts[has_copies] - 1]
    radii = radii[radii > 0]  # exact copies have a rule of their own
    if len(radii) < max(MIN_GROUPS, MIN_FRACTION * len(probes)):
        return None
    return 1.25 * float(np.median(radii))


def _copy_counts(distances: Numbers, resolution: float) -> Indices:
    """Return (rows,) how many neighbours come before a gap that chance does not explain, or 0.

    Rows within `resolution` may only have been rounded together, as to whole years of age.
    """
    logs = np.log(np.maximum(distances, 1e-9))
    count = logs.shape[1]
    # Levina and Bickel's estimate of the dimension, from the further neighbours
    growth = np.median(logs[:, -1] - logs[:, count // 2 - 1])
    dimension = np.log(count / (count // 2)) / max(float(growth), 0.02)
    gaps = np.diff(np.log(np.maximum(distances[:, : count * 3 // 4], resolution)), axis=1)
    surprise = gaps * np.arange(1, gaps.shape[1] + 1) * dimension
    is_gap = (gaps >= np.log(MIN_GAP)) & (surprise >= MIN_SURPRISE)
    # Where every specimen was measured equally often, most rows have a gap at the same place.
    if (typical := np.median(surprise, axis=0)).max() >= MIN_SHARED_SURPRISE:
        is_gap[:, typical.argmax()] |= surprise[:, typical.argmax()] >= 1
    gaps = np.where(is_gap, gaps, 0)
    return np.where(gaps.any(axis=1), gaps.argmax(axis=1) + 1, 0)


def _nearest(points: Numbers, probes: Indices) -> tuple[Indices, Numbers]:
    """Return (probes, neighbours) the nearest other points in order, and their distances."""
    count = min(NEIGHBOURS, len(points) // 3)
    norms = np.einsum("ij,ij->i", points, points)
    squares = norms - 2 * points[probes] @ points.T
    squares[np.arange(len(probes)), probes] = np.inf
    nearest = np.argpartition(squares, count, axis=1)[:, :count]
    squares = np.take_along_axis(squares, nearest, axis=1) + norms[probes, None]
    order = squares.argsort(axis=1)
    squares = np.take_along_axis(squares, order, axis=1)
    return np.take_along_axis(nearest, order, axis=1), np.sqrt(squares * (squares > 1e-12) + 0.0)


def _standardise(columns: Sequence[Column], rows: Indices) -> Numbers:
    """Return (rows, columns), scaled by the width of each column's bulk. A blank is the median."""
    scaled = []
    for column in columns:
        middle, width = _bulk(column)
        scaled.append((column.values[rows] - middle) / width)
    return np.asarray(np.nan_to_num(np.array(scaled).T).clip(-100, 100))


def _bulk(column: Column) -> tuple[float, float]:
    """Return the median, and the width of the middle 90% of the values."""
    ordered = column_profile(column).sorted_values
    low, middle, high = ordered[len(ordered) * np.array([1, 10, 19]) // 20]
    return float(middle), max(float(high - low), 1e-100)


def _grid_step(column: Column) -> float:
    """Return the least step between two of its values, on the scale of `_standardise`."""
    return max(1e-9, float(np.diff(column_profile(column).distinct).min()) / _bulk(column)[1])


def _leaves(
    columns: Sequence[Column], rows: Indices, depth: int, fraction: float = 0.5
) -> Iterator[Indices]:
    """Yield the leaves of a k-d tree, so that the search grows little faster than the table."""
    if len(rows) <= LEAF_ROWS:
        yield rows
        return
    cut = int(fraction * len(rows))
    order = np.argpartition(columns[depth % len(columns)].values[rows], cut)
    for part in (order[:cut], order[cut:]):
        yield from _leaves(columns, rows[part], depth + 1, fraction)
