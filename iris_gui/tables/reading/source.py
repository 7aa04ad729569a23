"""The raw bytes of a table, from a file, a pipe or pasted text."""

import hashlib
import os
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from iris_gui.notes import ReadingProblem, naming_file, reporting_os_errors
from iris_gui.tables import limits
from iris_gui.tables.embedding.files import holds_images
from iris_gui.tables.table import SourceDigest, Table

_READ_BYTES = 1 << 20


@dataclass(frozen=True)
class Source:
    """A table's file name and undecoded content."""

    name: str
    raw: bytes = field(repr=False)
    sample: str = ""
    """Which bundled sample this is, if any."""
    target_name: str = ""
    """The name of the file itself, which differs from `name` if that is a symbolic link's."""
    images: tuple[Path, ...] | bytes = field(default=(), repr=False)
    """In place of `raw`: image files and folders of them, or the content of one such file."""

    def digest(self) -> SourceDigest:
        return _digest(self.target_name or self.name, len(self.raw), self.raw[:_READ_BYTES])


def load_source(path: Path) -> Source:
    """Opens `path` once and reads it to its end, since a pipe gives its bytes only once."""
    if holds_images(path):
        return image_source([path])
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
        return Source(path.name, b"".join(parts), target_name=path.resolve().name)


def image_source(paths: Sequence[Path]) -> Source:
    """The images at and below `paths`. Nothing is listed or opened yet."""
    first = Path(os.path.normpath(paths[0].absolute()))
    name = (first if len(paths) == 1 else first.parent).name or str(first)
    return Source(name, b"", images=tuple(paths))


def source_from_text(name: str, text: str, sample: str = "") -> Source:
    # The byte-order mark states the encoding, so that nothing is guessed.
    return Source(name, text.encode("utf-8-sig", errors="replace"), sample)


def is_source_of(path: Path, table: Table) -> bool:
    """Whether the file at `path` may be one that the rows of `table` were read from.

    A project keeps no paths. A source is known by its name, wherever it is and however it has
    changed, or by its content, whatever it is called.
    """
    if table.sample:
        return False
    with suppress(OSError):  # saving will say what is wrong with the file
        if not path.is_file():
            return False
        name = path.resolve().name
        if _hash_name(table.name) == _hash_name(name):  # all that releases 1 and 2 stored
            return True
        with path.open("rb") as file:
            found = _digest(name, path.stat().st_size, file.read(_READ_BYTES))
        return any(found.name == s.name or found.content == s.content for s in table.sources)
    return False


def _digest(name: str, size: int, start: bytes) -> SourceDigest:
    return SourceDigest(_hash_name(name), hashlib.sha256(b"%d:" % size + start).hexdigest())


def _hash_name(name: str) -> str:
    # Windows and macOS take names that differ in case or in composed accents for the same file.
    key = unicodedata.normalize("NFC", name).casefold()
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
