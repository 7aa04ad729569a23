"""The leading apostrophe that keeps a cell text, in a spreadsheet and when it is read back.

It has two uses, one on top of the other:

- The *formula escape* guards a cell such as `+` or `=1+1`. Writers add it, and reading removes
  it before anything else.
- The *literal mark* guards text that inference would change: the category `NA` or `007`, or a
  header of numbers. It is removed when the header or the column is built.

Any other apostrophe, as in `'t Hooft` or `'quoted'`, belongs to the text.
"""

import re
from collections.abc import Iterable, Sequence

from iris_gui.tables.cells import category_key, clean_text, is_missing, parse_quantity

MARK = "'"
LITERAL_RANGE = "iris_gui_text_"
"""A workbook shows no marks. It has a defined name with this prefix for each literal column."""

_FORMULA = re.compile(r"'*(?:[\s\x00-\x1f]*[=+\-@＝＋－＠]|[\t\r])")
_SIGNED_NUMBER = re.compile(r"'*\s*[+-](\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?\s*")
_DECADE = re.compile(r"\d0s")


def escape_formula(text: str) -> str:
    """Prefix an apostrophe to text that a spreadsheet would run, or that looks escaped already."""
    if not _needs_escape(text):
        return text
    # The space keeps '-5' from looking like -5 in single quotes.
    return f"{MARK}{text} " if text.endswith(MARK) else MARK + text


def unescape_formula(text: str) -> str:
    is_escaped = text.startswith(MARK) and not text.endswith(MARK) and _needs_escape(text)
    return text[1:] if is_escaped else text


def unescape_cells(cells: list[str]) -> list[str]:
    """The same list, if no cell has an apostrophe."""
    return list(map(unescape_formula, cells)) if MARK in "".join(cells) else cells


def unescape_column(texts: list[str]) -> list[str]:
    """A column's distinct texts. Where both + and '+ stand, the apostrophe is no escape."""
    bare = unescape_cells(texts)
    return texts if bare is texts or len(set(bare)) < len(set(texts)) else bare


def _needs_escape(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _SIGNED_NUMBER.fullmatch(text)


def are_all_marked(cells: Iterable[str]) -> bool:
    """Whether every filled cell starts with the mark, and they are not just in single quotes."""
    has_open_mark = False
    for cell in filter(None, map(str.strip, cells)):
        if cell[0] != MARK:
            return False
        has_open_mark |= cell[-1] != MARK or (cell.startswith(MARK * 2) and len(cell) > 2)
    return has_open_mark


def remove_mark(cell: str) -> str:
    return cell.strip().removeprefix(MARK)


def is_literal_column(texts: Sequence[str]) -> bool:
    """Whether a column's distinct texts are all marked, and had reason to be."""
    if not are_all_marked(texts):
        return False
    bare = [remove_mark(text) for text in texts if text.strip()]
    return len(set(map(category_key, bare))) < len(bare) or not all(map(_is_plain, bare))


def _is_plain(text: str) -> bool:
    """Whether it reads as itself without a mark. The apostrophe of '90s is no mark either."""
    is_text = not (parse_quantity(text) or is_missing(text)) or bool(_DECADE.fullmatch(text))
    return is_text and clean_text(text) == text and not text.startswith(MARK)


def is_marked_missing_word(text: str) -> bool:
    """Whether this is a category such as 'NA, which without its mark could mean missing."""
    return len(text) > 1 and text[0] == MARK and text[-1] != MARK and is_missing(text[1:])
