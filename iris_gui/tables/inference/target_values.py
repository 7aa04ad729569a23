"""Reads classes from the target columns, and tells classes from numbers."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from iris_gui.arrays import Indices, sample_positions
from iris_gui.notes import DatasetProblem, ProblemError
from iris_gui.tables.cells import name_key
from iris_gui.tables.inference import iris, name_hints
from iris_gui.tables.limits import MAX_CLASSES
from iris_gui.tables.profile import column_profile
from iris_gui.tables.table import Column, Table

MIN_INDICATOR_FRACTION = 0.9
MIN_ONE_HOT_FRACTION = 0.97
"""Both leave room for a few slips of the hand."""

FEW_CLASSES = 10
FEW_FRACTIONS = 3
MAX_FRACTIONS = 20
MAX_CODES = 50
EVEN_RATIO = 5
"""Class numbers are about equally common. A count has rare values at its ends."""
_TOTAL = re.compile(r"\b(totals?|sum|mean|average|median)\W*$|[合小総集]計|平均", re.IGNORECASE)


def find_indicator_block(columns: Sequence[Column]) -> tuple[Column, ...]:
    """One-hot columns at either end of `columns`, or a thermometer code at their end."""
    for at_end, inwards in ((True, columns[::-1]), (False, columns)):
        indicators = list(takewhile(_is_indicator, inwards[:MAX_CLASSES]))
        if len(indicators) < 2:
            continue
        bits = _bits(indicators, sample_positions(len(indicators[0].values), 2000))
        bits = bits[:, ~np.isnan(bits).any(axis=0)]
        if not bits.size:
            continue
        one_hot_fraction = (bits.cumsum(axis=0) == 1).mean(axis=1)
        is_thermometer = at_end and _is_thermometer_code(bits[::-1]).all()
        for size in range(min(len(indicators), len(columns) - 1), 1, -1):
            if one_hot_fraction[size - 1] > MIN_ONE_HOT_FRACTION or (
                is_thermometer and size == len(indicators)
            ):
                return tuple(sorted(indicators[:size], key=lambda column: column.position))
    return ()


def common_prefix(columns: Sequence[Column]) -> str:
    """`species_` of species_setosa and species_virginica: up to the last mark that all share."""
    names = [column.key for column in columns]
    starts = [names[0][: mark.end()] for mark in re.finditer(r"[_=:]", names[0])]
    shared = [start for start in starts if all(name.startswith(start) for name in names)]
    return shared[-1] if shared else ""


def decode_indicator_classes(table: Table, columns: Sequence[Column]) -> tuple[list[str], Indices]:
    """The class names, and (rows,) each row's index among them: -1 for an invalid code."""
    bits = _bits(columns, slice(None))
    one_hot, thermometer = bits.sum(axis=0) == 1, _is_thermometer_code(bits)
    if one_hot.mean() >= thermometer.mean():
        start = common_prefix(columns)
        names = [column.key.removeprefix(start) or column.key for column in columns]
        indices = np.where(one_hot, bits.argmax(axis=0), -1)
    else:
        size = len(columns)
        names = [str((1,) * (size - k) + (0,) * k) for k in range(size + 1)]
        if size == 2 and len(table.columns) == 6:
            names = list(iris.SPECIES)
        indices = np.where(thermometer, size - np.nan_to_num(bits.sum(axis=0)), -1).astype(np.intp)
    present = np.unique(indices[indices >= 0])
    indices = np.where(indices < 0, -1, np.searchsorted(present, indices))
    return [names[i] for i in present], indices


def _is_indicator(column: Column) -> bool:
    if column.is_categorical:
        return [word.lower() for word in column.categories] == ["false", "true"]
    return bool(
        np.isin(column_profile(column).sorted_values, (0, 1)).mean() > MIN_INDICATOR_FRACTION
    )


def _bits(columns: Sequence[Column], rows: Indices | slice) -> np.ndarray:
    """(columns, rows) as 0 and 1, where False and True count as those. NaN is anything else."""
    values = np.array([column.values[rows] for column in columns])
    return np.where((values == 0) | (values == 1), values, np.nan)


def _is_thermometer_code(bits: np.ndarray) -> np.ndarray:
    """(rows,) Whether the bits are ones and then zeros, as the article's codes are."""
    return np.asarray((np.diff(bits, axis=0) <= 0).all(axis=0))


def resolve_columns(table: Table, wanted: str) -> tuple[int, ...]:
    """The column that `--label` means: a name, "column 1", or a position from 0; or several."""
    for same in (str, name_key):
        key = same(wanted)
        for column in table.columns:
            if column.name and same(column.name) == key:
                return (column.position,)
    count = len(table.columns)
    if re.fullmatch(r"-?\d{1,6}", wanted) and -count <= int(wanted) < count:
        return (int(wanted) % count,)
    shown = re.fullmatch(r"(?:column|列) ?([1-9]\d{0,5})", wanted.strip().lower())
    if shown and int(shown[1]) <= count:
        return (int(shown[1]) - 1,)
    # Messages join the columns of one class with a plus sign. A name may then hold a comma.
    if separator := next((each for each in (" + ", ",") if each in wanted), None):
        return tuple(resolve_columns(table, part.strip())[0] for part in wanted.split(separator))
    columns = [column.reference for column in table.columns]
    raise ProblemError(DatasetProblem.NO_SUCH_COLUMN, file=table.name, text=wanted, columns=columns)


def class_problem(column: Column) -> ProblemError | None:
    """The problem, if any, that prevents reading the column's values as classes."""
    distinct, counts = column.value_counts
    about = {"column": column.reference, "count": len(distinct)}
    if is_written_once(column):
        return ProblemError(DatasetProblem.CLASS_WRITTEN_ONCE, **about)
    if _is_continuous(column, len(distinct), int(counts.sum())):
        return ProblemError(DatasetProblem.CONTINUOUS_CLASS, **about)
    if len(distinct) > MAX_CLASSES:
        return ProblemError(DatasetProblem.TOO_MANY_CLASSES, limit=MAX_CLASSES, **about)
    if len(distinct) > 4 and counts.max() == 1:
        return ProblemError(DatasetProblem.UNIQUE_CLASS, **about)
    return None


def is_written_once(column: Column) -> bool:
    """Whether each category stands once, above a run of blanks, as merged cells leave it."""
    filled = len(column.values) - column_profile(column).missing_count
    is_sparse = 2 <= filled == len(column.categories) <= len(column.values) / 2
    return is_sparse and not np.isnan(column.values[0])


def can_hold_classes(column: Column) -> bool:
    """Whether `class_problem` finds none. A plain measurement is told without sorting it."""
    return len(column_profile(column).distinct) <= MAX_CLASSES and class_problem(column) is None


def looks_like_classes(column: Column) -> bool:
    """Whether it holds a few values that repeat, as opposed to a count or a measurement."""
    profile = column_profile(column)
    distinct, counts = len(profile.distinct), profile.counts
    if not 2 <= distinct <= min(MAX_CLASSES, max(len(profile.sorted_values) / 2, 3)):
        return False
    if column.is_categorical:
        return True
    if not profile.is_integer:
        return distinct <= FEW_FRACTIONS and len(profile.sorted_values) >= 2 * distinct
    if distinct <= FEW_CLASSES or name_hints.says_class(column.name):
        return True
    is_numbered = profile.low >= 0 and profile.high < min(MAX_CODES, 1.5 * distinct)
    is_even = counts.min() >= max(EVEN_RATIO, counts.max() / EVEN_RATIO)
    return bool(is_numbered and is_even) and not name_hints.suggests_measure(column.name)


def looks_like_number(column: Column, table: Table) -> bool:
    """Whether, as a target, it is a number to predict unless the user says otherwise."""
    if not column.is_quantity or len(column_profile(column).distinct) <= 2:
        return False
    return column.position in table.declared.numeric or not looks_like_classes(column)


def read_classes(table: Table, columns: Sequence[Column]) -> tuple[tuple[str, ...], Indices]:
    """The class names, and each row's index among them: -1 where it has no class."""
    if len(columns) == 1 and (problem := class_problem(columns[0])):
        raise problem
    if len(columns) > 1 and not all(map(_is_indicator, columns)):
        raise ProblemError(DatasetProblem.SEVERAL_TARGETS, columns=[c.reference for c in columns])
    classes, indices = decode_classes(table, columns)
    if order := iris.species_order(classes):
        classes = [classes[i] for i in order]
        indices = np.append(np.argsort(order), -1)[indices]
    return tuple(classes), indices


def decode_classes(table: Table, columns: Sequence[Column]) -> tuple[list[str], Indices]:
    return (
        decode_indicator_classes(table, columns)
        if len(columns) > 1
        else _single_column_classes(table, *columns)
    )


def _is_continuous(column: Column, distinct: int, filled: int) -> bool:
    if not column.is_quantity:
        return False
    max_distinct = MAX_CLASSES if column_profile(column).is_integer else MAX_FRACTIONS
    return distinct > min(max_distinct, max(filled / 2, 4))


def _single_column_classes(table: Table, column: Column) -> tuple[list[str], Indices]:
    distinct, counts = column.value_counts
    names: list[str] = []
    index_of = np.full(len(distinct) + 1, -1)  # NaN sorts after every value
    for place, (value, count) in enumerate(zip(distinct, counts, strict=True)):
        name = column.format_value(value)
        if count > 1 or not _TOTAL.search(name):
            index_of[place] = len(names)
            names.append(name)
    if column.position == table.declared.target:
        given = {str(i): name for i, name in enumerate(table.declared.class_names)}
        names = [given.get(name, name) for name in names]
    return names, index_of[np.searchsorted(distinct, column.values)]
