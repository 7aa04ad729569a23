"""The rows that release 2 kept together: those of one subject, and copies of one row. Frozen."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from iris_gui.arrays import Indices, Numbers
from iris_gui.project.version2.sampling import sample
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.table import Column

Hashes = NDArray[np.uint64]

_NUMBERED_PART = re.compile(r"(.+)[-_./:# ]+(?:[^\W\d_]{0,9}\d{1,4}|[^\W\d_])|(.*\d)[^\W\d_]")
_IRIS_SPECIES = (
    "setosa|セト[ー]?サ|ヒオウギ",
    "versicolo|[バヴ].{1,2}[シジ][カク]|ブルーフラッグ",
    "virginica|[バヴ].{1,2}[ジギ]ニカ",
)
_IRIS_PART, _IRIS_SIDE = "sepal|がく|ガク|萼|petal|花びら|花弁", "len|長|wid|幅"
_PROFILED_ROWS, _CHANCE_ROWS, _BLOCK_ROWS = 4096, 10_000, 32_768


def group_ids(dataset: Dataset) -> Indices | None:
    """(rows of the table,) Each row's group. None if every row stands alone."""
    table, rows, subjects = dataset.table, dataset.rows, None
    if dataset.group:
        subjects = _subjects(table.columns[dataset.group.position], dataset.group.by_stem)
    ignored = {p for p, reason in dataset.excluded_columns.items() if reason != "unticked"}
    compared = [_Profile(column) for column in table.columns if column.position not in ignored]
    if not _may_repeat(compared, rows):
        return subjects
    repeats, found = _find_copies(compared, rows)
    if found is None or (repeats <= 3 and _is_iris(dataset)):  # some real flowers measure the same
        return subjects
    ids = _merge(np.arange(len(table)) if subjects is None else subjects, *found)
    sizes = np.bincount(ids[rows])
    return ids if np.count_nonzero(sizes) >= 5 and sizes.max() <= len(rows) / 2 else subjects


def _subjects(column: Column, by_stem: bool) -> Indices:
    """A row that names no subject is one of its own."""
    missing = np.isnan(column.values)
    known = column.values[~missing]
    if by_stem:
        matches = ((_NUMBERED_PART.fullmatch(text), text) for text in column.categories)
        stems = [(match[1] or match[2]) if match else text for match, text in matches]
        numbers = {stem: number for number, stem in enumerate(dict.fromkeys(stems))}
        known = np.array([numbers[stem] for stem in stems])[known.astype(np.intp)]
    subjects = np.empty(len(missing), np.intp)
    distinct, subjects[~missing] = np.unique(known, return_inverse=True)
    subjects[missing] = len(distinct) + np.arange(np.count_nonzero(missing))
    return subjects


def _merge(ids: Indices, rows: Indices, partners: Indices) -> Indices:
    """Union-find: `ids`, with the group of each of `rows` joined to its partner's."""
    leader = np.arange(ids.max() + 1)
    ones, others = ids[rows], ids[partners]
    while (ones != others).any():
        np.minimum.at(leader, np.maximum(ones, others), np.minimum(ones, others))
        while ((above := leader[leader]) != leader).any():
            leader = above
        ones, others = leader[ones], leader[others]
    return leader[ids]


def _is_iris(dataset: Dataset) -> bool:
    def key(name: str) -> str:
        return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())

    def species(name: str) -> int | None:
        return next((i for i, each in enumerate(_IRIS_SPECIES) if re.search(each, key(name))), None)

    def are_measurements(columns: Sequence[Column]) -> bool:
        if len(columns) != 4 or any(column.content != "numbers" for column in columns):
            return False
        names = [key(column.name) for column in columns]
        are_named = all(re.search(_IRIS_PART, n) and re.search(_IRIS_SIDE, n) for n in names)
        return are_named or set(map(species, dataset.classes)) == {0, 1, 2}

    excluded, features = dataset.excluded_columns, dataset.features
    unticked = [dataset.table.columns[p] for p, reason in excluded.items() if reason == "unticked"]
    return len(dataset.classes) == 3 and (
        are_measurements(features) or are_measurements([*features, *unticked])
    )


class _Profile:
    """How often a column's values occur, in a sample of its rows."""

    def __init__(self, column: Column) -> None:
        self.values, self.position = column.values, column.position

    @cached_property
    def value_counts(self) -> tuple[Numbers, Indices]:
        known = self.values[~np.isnan(self.values)]
        pool = known if len(known) <= _PROFILED_ROWS else self.values
        sampled = pool[sample(len(pool), _PROFILED_ROWS)]
        return np.unique(sampled[~np.isnan(sampled)], return_counts=True)

    @cached_property
    def match_chance(self) -> float:
        counts = self.value_counts[1]
        return float(counts @ counts) / int(counts.sum()) ** 2 if len(counts) else 1.0

    def log_counts(self, rows: Indices) -> Numbers:
        distinct, counts = self.value_counts
        missing = np.isnan(self.values).sum() * min(1, _PROFILED_ROWS / len(self.values))
        with_missing = np.append(counts, max(missing, 1))  # NaN sorts after every value
        return np.asarray(np.log(with_missing[np.searchsorted(distinct, self.values[rows])]))

    def hashes(self, rows: Indices | slice) -> Hashes:
        bits: Hashes = (self.values[rows] + 0.0).view(np.uint64)
        bits ^= bits >> np.uint64(32)
        bits += np.uint64((self.position + 1) * 0x9E3779B97F4A7C15 % 2**64)
        bits *= np.uint64(0xBF58476D1CE4E5B9)
        bits ^= bits >> np.uint64(29)
        bits *= np.uint64(0x94D049BB133111EB)
        return bits


def _may_repeat(columns: list[_Profile], rows: Indices) -> bool:
    """A few varied columns are enough to show that no row repeats."""
    matches = float(len(rows)) ** 2
    for count, column in enumerate(columns, 1):
        matches *= column.match_chance
        if matches < 1e-3:
            return _equal_pairs(_row_hashes(columns[:count], rows)) > 0
    return True


def _find_copies(
    columns: list[_Profile], rows: Indices
) -> tuple[int, tuple[Indices, Indices] | None]:
    """How many rows repeat another. Then, unless chance explains them, those and their firsts."""
    hashes = _row_hashes(columns, rows)
    _, sizes = np.unique(hashes, return_counts=True)
    repeats, starts = len(rows) - len(sizes), np.cumsum(sizes) - sizes
    copied = (sizes > 1) & (sizes < max(20, 0.1 * len(rows)))
    pairs = int(sizes[copied] @ (sizes[copied] - 1)) // 2
    if not pairs or pairs <= 1.5 * (by_chance := _pairs_by_chance(columns, rows, hashes)):
        return repeats, None
    by_hash = rows[np.argsort(hashes)]
    repeated, single = by_hash[starts[copied]], by_hash[starts[sizes == 1]]
    if pairs < 10 * by_chance and _are_more_typical(columns, repeated, single):
        return repeats, None
    first = np.repeat(np.minimum.reduceat(by_hash, starts), sizes)
    is_copy = np.repeat(copied, sizes) & (by_hash != first)
    return repeats, (by_hash[is_copy], first[is_copy])


def _pairs_by_chance(columns: list[_Profile], rows: Indices, hashes: Hashes) -> float:
    """The pairs of equal rows to expect if none is a copy, from the pairs that differ in a cell."""
    positions = sample(len(rows), _CHANCE_ROWS)
    hashes = hashes[positions]
    equal = _equal_pairs(hashes)
    expected = len(positions) ** 2 / 2 * math.prod(column.match_chance for column in columns)
    earlier_cells, earlier_misses = np.zeros_like(hashes), 0
    for column in columns:
        cells, chance = column.hashes(rows[positions]), column.match_chance
        misses = _equal_pairs(hashes - cells) - equal
        odds = chance / (1 - chance) if chance < 1 else 0
        if misses and earlier_misses:
            both = _equal_pairs(hashes - cells - earlier_cells) - equal - misses - earlier_misses
            odds = max(odds, earlier_misses / (both + 3))
        expected = max(expected, misses * min(odds, 4))
        earlier_cells, earlier_misses = cells, misses
    return expected * (len(rows) / len(positions)) ** 2


def _are_more_typical(columns: list[_Profile], repeated: Indices, single: Indices) -> bool:
    """Chance repeats the rows whose values are commonest. Copying takes any row."""
    if not len(single):
        return False
    ones, others = (
        np.asarray(sum(column.log_counts(rows[:_CHANCE_ROWS]) for column in columns))
        for rows in (repeated, single)
    )
    return bool(np.searchsorted(np.sort(others), ones).mean() > 0.7 * len(others))


def _equal_pairs(hashes: Hashes) -> int:
    _, sizes = np.unique(hashes, return_counts=True)
    return int(sizes @ (sizes - 1)) // 2


def _row_hashes(columns: list[_Profile], rows: Indices) -> Hashes:
    hashes = np.zeros(len(columns[0].values), np.uint64)
    for start in range(0, len(hashes), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        for column in columns:
            hashes[block] += column.hashes(block)
    return hashes[rows]
