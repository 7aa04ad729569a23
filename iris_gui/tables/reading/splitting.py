"""Cuts text with `str.split`, a row for each line, wherever that gives just what `csv` would.

Each function returns None for text that needs `csv` itself.
"""

import numpy as np

from iris_gui.tables.reading.blocks import Cells

_BORDER = "\x1f"


def split_cells(text: str, separator: str) -> Cells | None:
    """Tokenize with `str.split`, a row for each line. Return None if only `csv` would be right."""
    if '"' not in text:
        return None if _is_padded(text, separator) else _split(text, separator)
    return _split_all_quoted(text, separator) or _split_some_quoted(text, separator)


def split_at_spaces(text: str) -> Cells | None:
    if '"' in text or not text.isascii():
        return None
    return Cells.of_rows([line.split() or [""] for line in text.split("\n")])


def _split(text: str, border: str, line_end: str = "\n") -> Cells:
    # Each line end becomes a cell of its own. If those come evenly, all rows have one length.
    marked = text.replace(line_end, f"{border}\n{border}")
    rows = (len(marked) - len(text)) // (2 * len(border) + 1 - len(line_end)) + 1
    flat = marked.split(border)
    step, rest = divmod(len(flat) + 1, rows)
    if rest or flat[step - 1 :: step].count("\n") != rows - 1:
        return Cells.of_rows([line.split(border) for line in text.split(line_end)])
    del flat[step - 1 :: step]
    return Cells(flat, range(0, len(flat) + 1, step - 1))


def _split_all_quoted(text: str, separator: str) -> Cells | None:
    """For text whose every cell is in quotes, and holds neither a quote nor a line break."""
    border = f'"{separator}"'
    first_line = text.partition("\n")[0]
    if not text[0] == text[-1] == '"' or first_line.count(border) != first_line.count(separator):
        return None
    cells = _split(text[1:-1], border, '"\n"')
    characters = np.frombuffer(text.encode(errors="replace"), np.uint8)  # quicker than str.count
    quotes, breaks = (np.count_nonzero(characters == ord(mark)) for mark in '"\n')
    return cells if quotes == 2 * len(cells.flat) and breaks == len(cells.bounds) - 2 else None


def _split_some_quoted(text: str, separator: str) -> Cells | None:
    """For text whose quotes each open at the start of a cell, and close on the same line."""
    pieces = text.split('"')
    outside, inside = pieces[::2], "".join(pieces[1::2])
    before_quotes = {piece[-1:] for piece in ["\n" + outside[0], *outside[1:-1]]}
    if len(pieces) % 2 == 0 or "\n" in inside or not before_quotes <= {separator, "\n"}:
        return None
    if separator not in inside:
        plain = "".join(pieces)
        return None if _is_padded(plain, separator) else _split(plain, separator)

    # Separators in quotes end no cell, so those outside are exchanged for another border.
    bordered = '"'.join(outside).replace(separator, _BORDER)
    if _BORDER in text or _is_padded(bordered, _BORDER):
        return None
    pieces[::2] = bordered.split('"')
    return _split("".join(pieces), _BORDER)


def _is_padded(text: str, border: str) -> bool:
    """Whether a cell starts with a space, which `csv` would skip."""
    return " " in text and (text[0] == " " or border + " " in text or "\n " in text)
