"""The raw bytes of a table, from a file, a pipe or pasted text."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from iris_gui.notes import ReadingProblem, naming_file, reporting_os_errors
from iris_gui.tables import limits

_READ_BYTES = 1 << 20


@dataclass(frozen=True)
class Source:
    """A table's file name and undecoded content."""

    name: str
    raw: bytes = field(repr=False)
    sample: str = ""
    """Which bundled sample this is, if any."""


def load_source(path: Path) -> Source:
    """Opens `path` once and reads it to its end, since a pipe gives its bytes only once."""
    with (
        naming_file(path.name),
        reporting_os_errors(path, ReadingProblem.CANNOT_READ),
        path.open("rb") as file,
    ):
        stated = os.fstat(file.fileno()).st_size  # 0 for a pipe
        limits.check_bytes(stated)
        parts = [file.read(stated)]
        size = len(parts[0])
        while part := file.read(_READ_BYTES):
            limits.check_bytes(size := size + len(part))
            parts.append(part)
        return Source(path.name, b"".join(parts))


def source_from_text(name: str, text: str, sample: str = "") -> Source:
    # The byte-order mark states the encoding, so that nothing is guessed.
    return Source(name, text.encode("utf-8-sig", errors="replace"), sample)
