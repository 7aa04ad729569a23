"""The folder of unsaved work. Each open window holds a lock on its own copy."""

import re
import time
import uuid
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile

from iris_gui.project.schema import SUFFIX
from iris_gui.project.working_copy import may_expire

KEEP_DAYS, KEEP_AT_LEAST = 30, 20
"""For copies of an unchanged sample. No other is ever deleted unasked."""


class UnsavedCopies:
    """Lists, names and deletes the autosaved copies in one folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def new_path(self, name: str) -> Path:
        with suppress(OSError):  # writing the copy will say what is wrong
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
        stem = re.sub(r"[^\w -]", "", Path(name).stem)[:40]
        return self.folder / f"{stem}-{uuid.uuid4().hex[:8]}{SUFFIX}"

    def available(self) -> list[Path]:
        """Those that no open window is using: the user's own tables first, newest first."""
        found = []
        for path in self.folder.glob(f"*{SUFFIX}"):
            with suppress(OSError):
                if path.stat().st_size and not is_in_use(path):
                    found.append((not may_expire(path), path.stat().st_mtime, path))
        return [path for *_, path in sorted(found, reverse=True)]

    def discard(self, path: Path) -> None:
        if not is_in_use(path):
            with suppress(OSError):
                path.unlink()

    def remove_expired(self) -> None:
        with suppress(OSError):
            self.folder.chmod(0o700)
            samples = [path for path in self.available() if may_expire(path)]
            for path in samples[KEEP_AT_LEAST:]:
                if path.stat().st_mtime < time.time() - KEEP_DAYS * 86_400:
                    self.discard(path)


def acquire_lock(path: Path) -> QLockFile:
    """It is released when it is dropped. On a full disk, or if another has it, it is not held."""
    lock = QLockFile(f"{path}.lock")
    # Qt cannot tell whether the owner of an empty lock file, or of another computer's, is alive.
    # With 0 it would wait for ever. However old a lock is, Qt removes none that a process holds.
    lock.setStaleLockTime(1)
    lock.tryLock(0)
    return lock


def is_in_use(path: Path) -> bool:
    return acquire_lock(path).error() == QLockFile.LockError.LockFailedError


def copy_title(path: Path) -> str:
    when = datetime.fromtimestamp(path.stat().st_mtime)
    return f"{path.stem.rpartition('-')[0]}, {when:%Y-%m-%d %H:%M}"
