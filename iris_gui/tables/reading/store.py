"""Collects a table's cells block by block, and transposes them into raw columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.tables.buffer import ColumnBuffer, capacity_for
from iris_gui.tables.cells import clean_text, format_number
from iris_gui.tables.reading.blocks import Block, FlatCells, swap_decimal_marks
from iris_gui.tables.reading.cell_types import CellType
from iris_gui.tables.reading.layout import Layout
from iris_gui.tables.reading.preview import Preview
from iris_gui.tables.table import Column, Content

_WHOLE_FLOAT = re.compile(r"-?\d+\.0")
_SHARDS = 61
_NO_ROWS: Indices = np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class RawColumn:
    """A column before its type is inferred. Each cell is a plain number or one of `texts`."""

    position: int
    name: str
    lines: NDArray[np.int32]
    buffer: ColumnBuffer
    """The memory of `numbers`, with spare capacity for more rows."""
    numbers: Numbers
    """(rows,) NaN where the cell is a text."""
    texts: list[str]
    """Each distinct text once, so that it is interpreted only once."""
    text_rows: Indices
    """The rows that hold a text, in order."""
    text_indices: Indices
    """For each of those rows, its index in `texts`."""

    @cached_property
    def counts(self) -> Indices:
        """(texts,) How often each occurs."""
        return np.bincount(self.text_indices, minlength=len(self.texts))

    @property
    def reference(self) -> list[int | str]:
        return [self.position, self.name]

    @property
    def has_plain_numbers(self) -> bool:
        return len(self.text_rows) < len(self.numbers)

    def rows_with(self, text_mask: Mask) -> Indices:
        """Return the rows whose text is selected by the (texts,) mask."""
        return self.text_rows[text_mask[self.text_indices]]

    def text_at(self, row: int) -> str:
        if not np.isnan(self.numbers[row]):
            return format_number(self.numbers[row])
        return clean_text(self.texts[self.text_indices[self.text_rows.searchsorted(row)]])

    def values(self, text_values: Numbers) -> Numbers:
        """(rows,) The plain numbers, with each text replaced by its entry in `text_values`."""
        values = self.numbers.copy()
        values[self.text_rows] = text_values[self.text_indices]
        return values

    def to_column(
        self, content: Content, values: Numbers, categories: tuple[str, ...] = ()
    ) -> Column:
        is_empty = np.isnan(values[0]) and np.isnan(values).all()
        content = Content.EMPTY if is_empty else content
        return Column(self.position, self.name, content, values, categories, buffer=self.buffer)


def _line_numbers(lines: Sequence[int]) -> NDArray[np.int32]:
    if isinstance(lines, range):
        return np.arange(lines.start, lines.stop, dtype=np.int32)
    return np.array(lines, np.int32)


class _Factorizer:
    """Gives each distinct text an integer code by first appearance, as `pandas.factorize` does."""

    def __init__(self) -> None:
        self.uniques: list[str] = []
        # One dictionary of a million names would stop every thread for 0.1 s each time it grew.
        self._shards: list[dict[str, int]] = [{} for _ in range(_SHARDS)]

    def factorize(self, texts: list[str]) -> list[int]:
        numbers, uniques = dict.fromkeys(texts, 0), self.uniques
        for text in numbers:
            numbers[text] = self._shards[hash(text) % _SHARDS].setdefault(text, len(uniques))
            if numbers[text] == len(uniques):
                uniques.append(text)
        return list(map(numbers.__getitem__, texts))

    def free_lookup(self) -> None:
        while self._shards:
            self._shards.pop()


class CellStore:
    """Accumulates blocks. Each is converted in one call, so a text cell slows only itself."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._texts = _Factorizer()
        self._blocks: list[tuple[Numbers, Mask]] = []
        self._lines: list[NDArray[np.int32]] = []
        self._swapped = False
        self.row_count = 0

    def add(self, block: Block) -> None:
        if not block.lines:
            return
        self._swapped = block.swapped
        is_text = np.tile(self._kept_as_text, len(block.lines))
        values = block.cells.numbers(wanted=~is_text)
        is_text |= ~np.isfinite(values)
        indices = np.flatnonzero(is_text)
        values[indices] = self._texts.factorize(block.cells.take(indices))
        shape = (len(block.lines), self._layout.width)
        self._blocks.append((values.reshape(shape), is_text.reshape(shape)))
        self._lines.append(_line_numbers(block.lines))
        self.row_count += len(block.lines)

    @cached_property
    def lines(self) -> NDArray[np.int32]:
        """(rows,) Each row's line, once all blocks have been added."""
        return np.concatenate(self._lines)

    @cached_property
    def _kept_as_text(self) -> Mask:
        """(columns,) Text columns, where 007 is not 7, and those with the other decimal mark."""
        preview, parsed_mark = self._layout.preview, "," if self._swapped else "."
        as_text = np.array([column_type is CellType.TEXT for column_type in preview.column_types])
        for position, attribute in self._layout.attributes.items():
            if attribute.content:
                as_text[position] = attribute.content is not Content.NUMBERS
        return np.asarray(as_text | (np.array(preview.decimals) != parsed_mark))

    def to_columns(self) -> Job[Iterator[RawColumn]]:
        """Empties the store as it goes, so that a large table is not held twice."""
        self._texts.free_lookup()
        shape, end = (self._layout.width, self.row_count), self.row_count
        values = np.empty((self._layout.width, capacity_for(self.row_count)))
        is_text = np.empty(shape, bool)
        while self._blocks:
            block_values, block_is_text = self._blocks.pop()
            rows = slice(end - len(block_values), end)
            values[:, rows], is_text[:, rows] = block_values.T, block_is_text.T
            end = rows.start
            yield Progress(1 - end / self.row_count)
        return self._columns(values, is_text)

    def _columns(self, values: Numbers, is_text: Mask) -> Iterator[RawColumn]:
        lines = self.lines
        all_texts = [
            swap_decimal_marks(text) if self._swapped else text for text in self._texts.uniques
        ]
        names = self._layout.names or ("",) * self._layout.width
        for position, (name, storage) in enumerate(zip(names, values, strict=True)):
            buffer = ColumnBuffer(storage, self.row_count)
            numbers = buffer.values
            rows = is_text[position].nonzero()[0]
            if not len(rows):
                yield RawColumn(position, name, lines, buffer, numbers, [], _NO_ROWS, _NO_ROWS)
                continue
            used, indices = np.unique(numbers[rows].astype(np.intp), return_inverse=True)
            numbers[rows] = np.nan
            texts = [all_texts[number] for number in used.data]
            yield RawColumn(position, name, lines, buffer, numbers, texts, rows, indices)


def text_columns(
    blocks: Iterable[Block], width: int, wanted: Sequence[tuple[int, str]]
) -> Job[list[RawColumn]]:
    """Collect the `wanted` positions and names with every cell as text, so that 007 is not 7.

    Only 7.0 becomes 7, since pandas writes whole numbers so.
    """
    positions, count = [position for position, _ in wanted], len(wanted)
    store = CellStore(Layout((), 1, Preview((CellType.TEXT,) * count, (".",) * count)))
    for block in blocks:
        indices = np.add.outer(width * np.arange(len(block.lines)), positions).ravel()
        cells = FlatCells(block.cells.take(indices), range(0, len(indices) + 1, count))
        store.add(replace(block, cells=cells))
        yield Progress(block.progress)
    stored = yield from scale_progress(store.to_columns(), 1, 1)
    return [
        replace(raw, position=position, name=name, texts=list(map(_without_point_zero, raw.texts)))
        for raw, (position, name) in zip(stored, wanted, strict=True)
    ]


def _without_point_zero(text: str) -> str:
    return text[:-2] if _WHOLE_FLOAT.fullmatch(text) else text
