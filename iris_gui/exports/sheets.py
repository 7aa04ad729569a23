"""Rows of cells as files, or clipboard text, that a spreadsheet opens safely."""

from collections.abc import Generator, Iterable
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from iris_gui.exports.cells import Cells, in_blocks, with_real_numbers
from iris_gui.exports.delimited import delimited
from iris_gui.exports.workbook import check_size, write_workbook
from iris_gui.jobs import Job, Progress
from iris_gui.notes import concerning
from iris_gui.project.atomic import replacing


def as_text(
    rows: Iterable[Cells], separator: str = ",", line_end: str = "\r\n", decimal: str = "."
) -> str:
    rows = rows if decimal == "." else with_real_numbers(rows)
    return "".join(delimited(block, separator, line_end, decimal) for block in in_blocks(rows))


def save_sheet(path: Path, rows: Iterable[Cells], count: int = 0, decimal: str = ".") -> Job[None]:
    """Write xlsx if the suffix says so, else CSV. `count` is the number of data rows, or 0."""
    with concerning(str(path)), replacing(path) as file:
        if path.suffix.lower() == ".xlsx":
            check_size(count + 1, 1)
            writing = write_workbook(file, with_real_numbers(rows))
        else:
            writing = _write_csv(file, rows, decimal)
        with closing(writing):
            for written in writing:
                yield Progress(min(1.0, written / count) if count else 0.0)


def _write_csv(file: BinaryIO, rows: Iterable[Cells], decimal: str) -> Generator[int]:
    """Write CSV with a byte-order mark, which is how Excel recognises UTF-8."""
    separator, written = "," if decimal == "." else ";", 0
    file.write("\ufeff".encode())
    for block in in_blocks(rows if decimal == "." else with_real_numbers(rows)):
        file.write(delimited(block, separator, "\r\n", decimal).encode(errors="replace"))
        yield (written := written + len(block))
