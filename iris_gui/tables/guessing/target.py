"""Reads classes from the target columns, and tells classes from numbers."""

import re
from collections.abc import Sequence

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.notes import ProblemError
from iris_gui.notes.dataset import DatasetProblem
from iris_gui.tables.cells import name_key
from iris_gui.tables.guessing import headings, iris
from iris_gui.tables.guessing.coded import coded_classes
from iris_gui.tables.limits import MAX_CLASSES
from iris_gui.tables.profile import profile_of
from iris_gui.tables.table import Column, Table

FEW_CLASSES = 10
FEW_FRACTIONS = 3
MOST_FRACTIONS = 20
MOST_CODES = 50
EVEN_RATIO = 5
"""Class numbers are about equally common. A count has rare values at its ends."""
_TOTAL = re.compile(r"\b(totals?|sum|mean|average|median)\W*$|[合小総集]計|平均", re.IGNORECASE)


def named_columns(table: Table, wanted: str) -> tuple[int, ...]:
    """The column that `--label` means: a name, "column 1", or a position from 0; or several."""
    for same in (str, name_key):
        key = same(wanted)
        for column in table.columns:
            if column.name and same(column.name) == key:
                return (column.position,)
    count = len(table.columns)
    if re.fullmatch(r"-?\d{1,6}", wanted) and -count <= int(wanted) < count:
        return (int(wanted) % count,)
    shown = re.fullmatch(r"column ?([1-9]\d{0,5})", wanted.strip().lower())
    if shown and int(shown[1]) <= count:
        return (int(shown[1]) - 1,)
    if "," in wanted:
        return tuple(named_columns(table, part.strip())[0] for part in wanted.split(","))
    columns = [column.reference for column in table.columns]
    raise ProblemError(DatasetProblem.NO_SUCH_COLUMN, file=table.name, text=wanted, columns=columns)


def why_no_classes(column: Column) -> ProblemError | None:
    """The problem, if any, that prevents reading the column's values as classes."""
    distinct, counts = column.tally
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
    filled = len(column.values) - profile_of(column).gaps
    is_sparse = 2 <= filled == len(column.words) <= len(column.values) / 2
    return is_sparse and not np.isnan(column.values[0])


def can_hold_classes(column: Column) -> bool:
    """Whether `class_problem` finds none. A plain measurement is told without sorting it."""
    return len(profile_of(column).distinct) <= MAX_CLASSES and why_no_classes(column) is None


def looks_like_classes(column: Column) -> bool:
    """Whether it holds a few values that repeat, as opposed to a count or a measurement."""
    profile = profile_of(column)
    distinct, counts = len(profile.distinct), profile.counts
    if not 2 <= distinct <= min(MAX_CLASSES, max(len(profile.ordered) / 2, 3)):
        return False
    if not column.is_numeric:
        return True
    if not profile.is_whole:
        return distinct <= FEW_FRACTIONS and len(profile.ordered) >= 2 * distinct
    if distinct <= FEW_CLASSES or headings.says_class(column.name):
        return True
    is_numbered = profile.low >= 0 and profile.high < min(MOST_CODES, 1.5 * distinct)
    is_even = counts.min() >= max(EVEN_RATIO, counts.max() / EVEN_RATIO)
    return bool(is_numbered and is_even) and not headings.suggests_measure(column.name)


def looks_like_number(column: Column, table: Table) -> bool:
    """Whether, as a target, it is a number to predict unless the user says otherwise."""
    if not column.is_numeric or len(profile_of(column).distinct) <= 2:
        return False
    return column.position in table.declared.numeric or not looks_like_classes(column)


def read_classes(table: Table, columns: Sequence[Column]) -> tuple[tuple[str, ...], Indices]:
    """The class names, and each row's index among them: -1 where it has no class."""
    if len(columns) == 1 and (problem := why_no_classes(columns[0])):
        raise problem
    classes, indices = classes_in(table, columns)
    if order := iris.species_order(classes):
        classes = [classes[i] for i in order]
        indices = np.append(np.argsort(order), -1)[indices]
    return tuple(classes), indices


def classes_in(table: Table, columns: Sequence[Column]) -> tuple[list[str], Indices]:
    return coded_classes(table, columns) if len(columns) > 1 else _plain_classes(table, *columns)


def _is_continuous(column: Column, distinct: int, filled: int) -> bool:
    if not column.is_numeric:
        return False
    most = MAX_CLASSES if profile_of(column).is_whole else MOST_FRACTIONS
    return distinct > min(most, max(filled / 2, 4))


def _plain_classes(table: Table, column: Column) -> tuple[list[str], Indices]:
    distinct, counts = column.tally
    names: list[str] = []
    index_of = np.full(len(distinct) + 1, -1)  # NaN sorts after every value
    for place, (value, count) in enumerate(zip(distinct, counts, strict=True)):
        name = column.text_of(value)
        if count > 1 or not _TOTAL.search(name):
            index_of[place] = len(names)
            names.append(name)
    if column.position == table.declared.target:
        given = {str(i): name for i, name in enumerate(table.declared.class_names)}
        names = [given.get(name, name) for name in names]
    return names, index_of[np.searchsorted(distinct, column.values)]
