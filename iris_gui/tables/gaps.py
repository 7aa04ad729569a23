"""Missing values: marking cells as missing, and the notes on how they are handled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import Note, note
from iris_gui.notes.dataset import DatasetNote
from iris_gui.tables.guessing.roles import is_tick_box
from iris_gui.tables.profile import profile_of
from iris_gui.tables.table import Column, Table


def blanked(column: Column, rows: Indices, codes: tuple[float, ...]) -> Column:
    """Set `rows` to NaN, keeping their text, and treat `codes` as missing in future rows too."""
    cells = column.values[rows].tolist()
    texts = {value: column.text_of(value) for value in set(cells)}
    flaws = {row: texts[value] for row, value in zip(rows.tolist(), cells, strict=True)}
    values = column.values.copy()
    values[rows] = np.nan
    gap_codes = tuple(sorted({*column.gap_codes, *codes}))
    return replace(column, values=values, flaws={**flaws, **column.flaws}, gap_codes=gap_codes)


def gap_notes(
    table: Table, features: Sequence[Column], targets: Numbers, has_classes: bool
) -> Iterator[Note]:
    """Notes on rows without a target, imputed cells, checkboxes and missing-value codes."""
    aside = np.flatnonzero(np.isnan(targets))
    if len(without := aside[~table.is_left_out[aside]]):
        name = DatasetNote.ROWS_WITHOUT_CLASS if has_classes else DatasetNote.ROWS_WITHOUT_NUMBER
        yield note(name, count=len(without), lines=table.lines[without[:6]].tolist())
    gaps_in_row, tick_boxes = np.zeros(len(table), np.int16), []
    for column in features:
        if is_tick_box(column):
            tick_boxes.append(column.reference)
        elif profile_of(column).gaps:
            gaps_in_row += np.isnan(column.values)
    gaps_in_row[aside] = 0
    if filled := int(gaps_in_row.sum()):
        yield note(DatasetNote.MISSING_FILLED, count=filled)
    if len(thin := np.flatnonzero(gaps_in_row >= max(2, len(features) / 2))):
        yield note(DatasetNote.MOSTLY_GAPS, count=len(thin), lines=table.lines[thin[:6]].tolist())
    if tick_boxes:
        yield note(DatasetNote.TICK_BOXES, columns=tick_boxes)
    for column in table.columns:
        if column.gap_codes:
            names = [column.text_of(code) for code in column.gap_codes]
            yield note(DatasetNote.CODES_MADE_GAPS, column=column.reference, names=names)
