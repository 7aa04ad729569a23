"""Missing values: marking cells as missing, and the notes on how they are handled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from iris_gui.arrays import Indices, Numbers
from iris_gui.notes import DatasetNote, Note, note
from iris_gui.tables.inference.exclusion import is_checkbox
from iris_gui.tables.profile import column_profile
from iris_gui.tables.table import Column, Table


def mark_missing(column: Column, rows: Indices, codes: tuple[float, ...]) -> Column:
    """Set `rows` to NaN, keeping their text, and treat `codes` as missing in future rows too."""
    cells = column.values[rows].tolist()
    texts = {value: column.format_value(value) for value in set(cells)}
    bad_cells = {row: texts[value] for row, value in zip(rows.tolist(), cells, strict=True)}
    values = column.values.copy()
    values[rows] = np.nan
    missing_codes = tuple(sorted({*column.missing_codes, *codes}))
    return replace(
        column,
        values=values,
        bad_cells={**bad_cells, **column.bad_cells},
        missing_codes=missing_codes,
    )


def missing_value_notes(
    table: Table, features: Sequence[Column], targets: Numbers, has_classes: bool
) -> Iterator[Note]:
    """Notes on rows without a target, imputed cells, checkboxes and missing-value codes."""
    no_target = np.flatnonzero(np.isnan(targets))
    if len(unlabelled := no_target[~table.is_excluded[no_target]]):
        name = DatasetNote.ROWS_WITHOUT_CLASS if has_classes else DatasetNote.ROWS_WITHOUT_NUMBER
        yield note(name, count=len(unlabelled), lines=table.lines[unlabelled[:6]].tolist())
    missing_per_row, checkboxes = np.zeros(len(table), np.int16), []
    for column in features:
        if is_checkbox(column):
            checkboxes.append(column.reference)
        elif column_profile(column).missing_count:
            missing_per_row += np.isnan(column.values)
    missing_per_row[no_target] = 0
    if filled := int(missing_per_row.sum()):
        yield note(DatasetNote.MISSING_FILLED, count=filled)
    if len(sparse := np.flatnonzero(missing_per_row >= max(2, len(features) / 2))):
        yield note(
            DatasetNote.MOSTLY_MISSING, count=len(sparse), lines=table.lines[sparse[:6]].tolist()
        )
    if checkboxes:
        yield note(DatasetNote.CHECKBOXES, columns=checkboxes)
    for column in table.columns:
        if column.missing_codes:
            names = [column.format_value(code) for code in column.missing_codes]
            yield note(DatasetNote.CODES_MADE_MISSING, column=column.reference, names=names)
