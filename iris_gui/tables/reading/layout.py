"""Where the table is in its file, and what is known of its columns before they are read."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from iris_gui.tables.reading.blocks import Row
from iris_gui.tables.reading.preview import Preview
from iris_gui.tables.reading.remarks import COMMENT
from iris_gui.tables.table import Content, Declared

COMMON_SHARE = 0.2
"""A length that more than this fraction of the rows have is the table's width."""


@dataclass(frozen=True)
class Attribute:
    """One column as an ARFF or Orange file declares it."""

    content: Content | None
    """None where the file leaves that to the reader."""
    gaps: frozenset[str]
    """The texts that stand for a missing value in this format."""
    words: tuple[str, ...] = ()
    """The categories that the file lists, in its order."""


@dataclass(frozen=True)
class Layout:
    """A table's header, the line where its data starts, and its columns' likely types."""

    names: tuple[str, ...]
    """Empty where there is no header."""
    first_line: int
    """The line of the first data row."""
    preview: Preview
    declared: Declared = field(default_factory=Declared)
    attributes: Mapping[int, Attribute] = field(default_factory=dict)
    """By position. A format that declares them has no annotations among its rows."""
    skipped: tuple[int, ...] = ()
    """Lines above the data that hold something other than the header."""
    sheet_width: int = 0
    """How many cells its rows have, with empty ones. A spreadsheet pads them all to one length."""

    @property
    def width(self) -> int:
        return self.preview.width


def typical_rows(rows: list[Row]) -> list[Row]:
    """Return those of a file's first rows that are most likely to be data."""
    plain = [row for row in rows if not COMMENT.match(row.cells[0])]
    plain = plain if len(plain) > 1 else rows  # every row may have a name like "#12"
    plain = [row for row in plain if row.filled > 1] or plain
    return plain[len(plain) // 2 :]


def usual_width(rows: list[Row]) -> int:
    extents = Counter(row.extent for row in typical_rows(rows))
    most, common = max(extents.values()), COMMON_SHARE * extents.total()
    return max(extent for extent, count in extents.items() if count == most or count > common)


def sheet_width(rows: list[Row]) -> int:
    return min(len(row.cells) for row in typical_rows(rows))
