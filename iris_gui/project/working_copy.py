"""A copy of unsaved work: a project's parts in an SQLite database.

Unlike a zip, it can take a few new parts in one safe step, so the table is written only once.
"""

import io
import secrets
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from iris_gui.jobs import Job, Progress
from iris_gui.notes import Problem, ProblemError, reporting_os_errors
from iris_gui.project import schema
from iris_gui.project.parts import PartWriter, WritePart, as_json, damaged_on, require
from iris_gui.project.project import Project
from iris_gui.project.write import build_manifest

if TYPE_CHECKING:
    import sqlite3

_SIGNATURE = b"SQLite format 3\0"
_MAY_EXPIRE_AT = slice(60, 64)
"""Where SQLite's header has the number that is left to its user."""


class WorkingCopy:
    """The autosave database of one open project."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # The file may hold an earlier copy, whose parts must not be taken for this one's.
        self._writer = PartWriter(f"{secrets.token_hex(4)}-")

    def update(self, project: Project, may_expire: bool) -> Job[int]:
        """Returns the number of bytes written. If it fails or is stopped, the copy is as it was."""
        import sqlite3

        manifest, written = as_json(build_manifest(project, self._writer)), 0
        parts = self._writer.parts
        with reporting_os_errors(self.path, Problem.CANNOT_WRITE), _private_file(self.path):
            try:
                with _connect(self.path) as database, database:
                    database.execute("BEGIN IMMEDIATE")
                    database.execute("CREATE TABLE IF NOT EXISTS parts (name PRIMARY KEY, content)")
                    stored = {name for (name,) in database.execute("SELECT name FROM parts")}
                    outdated = [(name,) for name in stored - parts.keys()]
                    database.executemany("DELETE FROM parts WHERE name = ?", outdated)
                    database.execute("INSERT INTO parts VALUES (?, ?)", (schema.MANIFEST, manifest))
                    for name in parts.keys() - stored:
                        written += _store(database, name, parts[name])
                        yield Progress(written / max(written, self._writer.size))
                    database.execute(f"PRAGMA user_version = {int(may_expire)}")
            except sqlite3.Error as error:
                raise ProblemError(
                    Problem.CANNOT_WRITE, file=str(self.path), reason=str(error)
                ) from error
        return written + len(manifest)


def _store(database: "sqlite3.Connection", name: str, write: WritePart) -> int:
    """Gives its size. Handed over as a parameter, a large part would hold up every other thread."""
    write(content := io.BytesIO())
    added = database.execute("INSERT INTO parts VALUES (?, zeroblob(?))", (name, content.tell()))
    with database.blobopen("parts", "content", added.lastrowid or 0) as blob:
        blob.write(content.getbuffer())
    return content.tell()


def is_working_copy(path: Path) -> bool:
    return _header(path).startswith(_SIGNATURE)


def may_expire(path: Path) -> bool:
    return is_working_copy(path) and any(_header(path)[_MAY_EXPIRE_AT])


@contextmanager
def open_working_copy(path: Path) -> Iterator[Callable[[str], bytes]]:
    import sqlite3

    def read(name: str) -> bytes:
        with damaged_on(sqlite3.Error, UnicodeError):
            found = database.execute("SELECT content FROM parts WHERE name = ?", (name,)).fetchone()
        require(bool(found) and isinstance(found[0], bytes))
        return bytes(found[0])

    with _connect(path) as database:
        yield read


@contextmanager
def _private_file(path: Path) -> Iterator[None]:
    """For its owner alone. If nothing comes to be stored in it, it is not left to look damaged."""
    path.touch(0o600)
    path.chmod(0o600)
    try:
        yield
    finally:
        with suppress(OSError):
            if not path.stat().st_size:
                path.unlink()


def _connect(path: Path) -> "closing[sqlite3.Connection]":
    import sqlite3

    # A job may be closed by another thread than the one that ran it.
    return closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False))


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MAY_EXPIRE_AT.stop)
