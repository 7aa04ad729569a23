"""Annotations: comments, ruled lines and footnotes that stand among the data rows."""

import re

from iris_gui.tables.cells import is_missing
from iris_gui.tables.reading.blocks import Row
from iris_gui.tables.reading.cell_types import CellType, infer_cell_type

COMMENT = re.compile(r"\s*(#|%|//|```)")
COMMENT_CHARACTERS, RULE_CHARACTERS = "#%/`", "-=:+ "
SENTENCE_WORDS = 3

_RULE = re.compile(r"[-=:+ ]{3,}")
# "#12", "# 12" and "#2-A" may be names, unlike a bare mark, "# oak" or "#5.1".
_COMMENTED_OUT = re.compile(r"\s*[#%/`]+(\s*|\s+(?!\d+\s*$).*|-?\d*[.,]\d+\s*)", re.DOTALL)
_PERCENT_OF = re.compile(r"\s*%\s+[^\W\d]")
"""Such as "% fat", which names a row unless the whole line is prose."""


def is_annotation(row: Row, width: int) -> bool:
    cells = row.cells
    if width < 2 or infer_cell_type(cells[0]) is CellType.NUMBER:
        return False
    filled = [cell for cell in cells if cell.strip()]
    return bool(filled) and (
        _is_comment(row, filled, width) or _is_ruled(filled) or _is_footnote(cells, filled, width)
    )


def _is_comment(row: Row, filled: list[str], width: int) -> bool:
    cells = row.cells
    if not COMMENT.match(cells[0]) or (is_missing(cells[0]) and len(filled) > 1):
        return False
    fits_table = len(cells) >= width and 1 < len(filled) <= width
    if not fits_table:
        return True
    if row.is_quoted and len(filled) == width:
        return False
    if row.is_quoted or _PERCENT_OF.match(cells[0]):
        return all(infer_cell_type(cell) is CellType.TEXT for cell in filled)
    return _COMMENTED_OUT.fullmatch(cells[0]) is not None


def _is_ruled(filled: list[str]) -> bool:
    return all(map(_RULE.fullmatch, filled))


def _is_footnote(cells: list[str], filled: list[str], width: int) -> bool:
    """Words alone on their line, or a sentence alone in its row."""
    if len(filled) > 1 or infer_cell_type(filled[0]) is not CellType.TEXT:
        return False
    return len(cells) == 1 or (width > 2 and len(filled[0].split()) >= SENTENCE_WORDS)
