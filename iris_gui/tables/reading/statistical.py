"""SPSS and Stata data files, read by pyreadstat, with their value labels and missing codes."""

import io
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from iris_gui.language import tr
from iris_gui.notes import Note, ProblemError, ReadingNote, ReadingProblem, note
from iris_gui.parallel.processes import WorkerCrashError, call_isolated
from iris_gui.tables import limits
from iris_gui.tables.cells import format_number
from iris_gui.tables.reading.blocks import BLOCK_CELLS, Block, FlatCells
from iris_gui.tables.reading.cell_types import CellType
from iris_gui.tables.reading.layout import Attribute, Layout
from iris_gui.tables.reading.preview import Preview
from iris_gui.tables.table import Content

_SPSS = re.compile(rb"\$FL[23]@\(#\)")
_STATA = re.compile(rb"<stata_dta>|[h-s][\x01\x02]\x01")  # before version 13: release, byte order
_BLANK = frozenset({""})


@dataclass(frozen=True)
class _Variable:
    values: Sequence[Any]
    """As the library gives them: numbers, strings or dates, and None."""
    texts: Mapping[Any, str]
    """The cell for each value that has a label, or is a missing code."""
    missing_codes: Sequence[Any]
    attribute: Attribute
    is_float32: bool

    def cells(self, part: slice) -> list[str]:
        texts = self.texts
        return [texts[v] if v in texts else _format(v, self.is_float32) for v in self.values[part]]


@dataclass(frozen=True)
class StatisticalFile:
    """The cases of a data file. A row's line is its case number, as SPSS and Stata show it."""

    variables: Sequence[_Variable]

    def blocks(self, swapped: bool = False) -> Iterator[Block]:
        count, step = len(self.variables[0].values), BLOCK_CELLS // len(self.variables) + 1
        for start in range(0, count, step):
            columns = [variable.cells(slice(start, start + step)) for variable in self.variables]
            rows = list(map(list, zip(*columns, strict=True)))
            lines = range(start + 1, start + 1 + len(rows))
            yield Block(lines, FlatCells.from_rows(rows), lines[-1] / count)


def is_statistical(raw: bytes) -> bool:
    return bool(_SPSS.match(raw) or _STATA.match(raw))


def open_statistical(
    raw: bytes, encoding: str | None
) -> tuple[StatisticalFile, Layout, list[Note]]:
    """`encoding` overrules the one that the file states, which old files lack."""
    columns, metadata = _parse(raw, encoding)
    variables = [_variable(name, values, metadata) for name, values in columns.items()]
    types = tuple(CellType.TEXT if v.attribute.content else CellType.NUMBER for v in variables)
    attributes = dict(enumerate(variable.attribute for variable in variables))
    layout = Layout(tuple(columns), 1, Preview(types, (".",) * len(types)), attributes=attributes)
    coded = [[at, name] for at, name in enumerate(columns) if variables[at].missing_codes]
    notes = [note(ReadingNote.DECLARED_MISSING, columns=coded)] if coded else []
    return StatisticalFile(variables), layout, notes


def _parse(raw: bytes, encoding: str | None) -> tuple[dict[str, list[Any]], Any]:
    stated = _read(raw, encoding=encoding, metadataonly=True)[1]
    _check_shape(stated.number_rows or 0, stated.number_columns)
    # A file need not state its rows, so no more are read than it takes to exceed a limit.
    max_rows = min(limits.MAX_ROWS, limits.MAX_SHEET_CELLS // max(1, stated.number_columns))
    columns, metadata = _read(raw, encoding=encoding, row_limit=max_rows + 1)
    if not any(columns.values()):
        raise ProblemError(ReadingProblem.NO_ROWS)
    _check_shape(len(next(iter(columns.values()))), len(columns))
    return columns, metadata


def _read(raw: bytes, **options: Any) -> tuple[dict[str, list[Any]], Any]:
    """Call pyreadstat in a worker process, since a damaged file can crash its C code."""
    import pyreadstat  # late, since the launch does not need it

    is_spss = bool(_SPSS.match(raw))
    read: Callable[..., tuple[Any, Any]] = pyreadstat.read_sav if is_spss else pyreadstat.read_dta
    program = "SPSS" if is_spss else "Stata"
    try:
        return call_isolated(
            partial(read, io.BytesIO(raw), output_format="dict", user_missing=True, **options)
        )
    except WorkerCrashError as error:
        problem, reason = ReadingProblem.DAMAGED_DATA_FILE, tr("it is damaged")
        raise ProblemError(problem, program=program, reason=reason) from error
    except (
        pyreadstat.ReadstatError,
        pyreadstat.PyreadstatError,
        TypeError,
        ValueError,
        OverflowError,
    ) as error:
        problem = ReadingProblem.DAMAGED_DATA_FILE
        raise ProblemError(problem, program=program, reason=str(error)) from error


def _check_shape(rows: int, columns: int) -> None:
    limits.check_shape(rows, columns)
    limits.check_sheet_cells(rows * columns)


def _variable(name: str, values: list[Any], metadata: Any) -> _Variable:
    labels: dict[Any, str] = metadata.variable_value_labels.get(name, {})
    ranges = metadata.missing_ranges.get(name, [])  # SPSS's
    letters = metadata.missing_user_values.get(name, [])  # Stata's .a to .z
    stored_as = metadata.readstat_variable_types[name]
    distinct = set(filter(_format, set(values))) if labels or ranges or letters else set()
    codes = {v for v in distinct if v in letters or any(_is_within(v, each) for each in ranges)}
    present = distinct - codes
    # Labels on the ends of a scale alone, such as 1 "never" and 7 "always", leave it numeric.
    is_nominal = metadata.variable_measure.get(name) == "nominal" or stored_as == "string"
    labelled = present & labels.keys()
    if labelled and (labelled == present or (is_nominal and len(labelled) > len(present) / 2)):
        texts = {value: labels.get(value) or _format(value) for value in sorted(present)}
        attribute = Attribute(Content.CATEGORIES, _BLANK, tuple(texts.values()))
    else:
        texts, attribute = {}, Attribute(None, _BLANK)
    texts |= dict.fromkeys(codes, "")
    return _Variable(values, texts, list(codes), attribute, stored_as == "float")


def _is_within(value: Any, limit: Mapping[str, Any]) -> bool:
    return (
        isinstance(value, str) == isinstance(limit["lo"], str)
        and limit["lo"] <= value <= limit["hi"]
    )


def _format(value: Any, is_float32: bool = False) -> str:
    """A 32-bit 24.6 is written so, and not as 24.600000381469727."""
    if not isinstance(value, float):
        return "" if value is None else str(value)
    if math.isnan(value):
        return ""
    return str(np.float32(value)) if is_float32 else format_number(value)
