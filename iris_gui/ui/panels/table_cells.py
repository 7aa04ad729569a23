"""Formats a column's values as cells of a table view."""

import math

from PySide6.QtGui import QColor

from iris_gui.formatting import trim_to_seven_digits
from iris_gui.language import tr
from iris_gui.tables.table import Column, Content
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.grid import Cell


def column_cell(column: Column, row: int, unused: bool = False) -> Cell:
    """The cell for one row, shaded if its value is missing or was a bad cell."""
    text, value = column.cell_text(row), float(column.values[row])
    is_missing = math.isnan(value)
    if column.is_percentage and not is_missing:
        text = column.spec.format_value(value)
    elif column.is_numeric and row not in column.bad_cells:
        text = trim_to_seven_digits(text)
    marked = not unused and (is_missing or row in column.bad_cells)
    marked = marked and column.content is not Content.CHECKLISTS  # a blank is an answer
    tip = column.cell_text(row)
    if marked:
        tip = (
            tr("Counts as missing.") if is_missing else tr("Read as {value:g}.").format(value=value)
        )
    is_continuous = column.spec.is_continuous
    number = value if is_continuous and not is_missing else None
    shade = QColor(theme.current().notice) if marked else None
    return Cell(text, number, shade, None, tip, unused, is_continuous)
