"""Writes a file so that a kill or a full disk leaves the earlier one whole."""

import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from iris_gui.notes import Problem, ProblemError, reporting_os_errors
from iris_gui.tables.reading.source import is_source_of
from iris_gui.tables.table import Table

_ANY_WRITER = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is complete."""
    with (
        reporting_os_errors(path, Problem.CANNOT_WRITE),
        _temporary_sibling(path) as (file, partial),
    ):
        yield file
        file.flush()
        os.fsync(file.fileno())
        file.close()
        try:
            partial.replace(path.resolve())
        except PermissionError as error:  # Windows refuses while another program has it open
            raise ProblemError(Problem.IN_USE, file=str(path)) from error


def write_bytes(path: Path, content: bytes) -> None:
    with atomic_write(path) as file:
        file.write(content)


def check_writable(path: Path) -> None:
    """Find out before long work that its result could not be saved."""
    with reporting_os_errors(path, Problem.CANNOT_WRITE), _temporary_sibling(path):
        pass


def refuse_overwriting(path: Path, inputs: Iterable[Path | Table | None]) -> None:
    """Raise if `path` is one of `inputs`, under any name.

    A table stands for the files that it was read from, where their paths are no longer known.
    """
    for each in inputs:
        if each is not None and _is_input(path, each):
            raise ProblemError(Problem.WOULD_OVERWRITE, file=str(path))


def _is_input(path: Path, given: Path | Table) -> bool:
    if isinstance(given, Table):
        return is_source_of(path, given)
    with suppress(OSError):
        return path.resolve() == given.resolve() or path.samefile(given)
    return False


@contextmanager
def _temporary_sibling(path: Path) -> Iterator[tuple[BinaryIO, Path]]:
    """A new file next to `path`, with its permissions. It is removed unless it has been moved."""
    target = path.resolve()
    if target.exists():
        if not target.is_file():
            raise OSError(
                errno.EISDIR, os.strerror(errno.EISDIR if target.is_dir() else errno.EINVAL)
            )
        # Renaming needs only the folder's permission, and an administrator needs none.
        if not (os.access(target, os.W_OK) and target.stat().st_mode & _ANY_WRITER):
            raise ProblemError(Problem.READ_ONLY, file=str(path))
    partial = target.with_name(f".{target.name[:60]}.{secrets.token_hex(4)}.part")
    try:
        with partial.open("xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, partial)
            yield file, partial
    finally:
        partial.unlink(missing_ok=True)
