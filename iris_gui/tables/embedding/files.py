"""Finds the image files in a folder, and the class that each one's subfolder names."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from iris_gui.notes import ProblemError, ReadingProblem, reporting_os_errors

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".gif", ".bmp", ".tif", ".tiff")
MAX_FILES = 10_000

_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "icon\r"}
_PARTS_OF_A_SPLIT = {"train", "training", "val", "valid", "validation", "test", "testing"}


@dataclass(frozen=True)
class ImageFile:
    """A file that may hold an image. It has not been opened yet."""

    name: str
    """Its path below the folder that was given."""
    label: str
    """Its class, or an empty string."""
    content: Path | bytes = field(repr=False)


def holds_images(path: Path) -> bool:
    """Whether `path` is to be read as images rather than as a table."""
    return path.is_dir() or path.suffix.lower() in SUFFIXES


def has_subfolders(paths: Sequence[Path]) -> bool:
    """Whether there is any subfolder that could name a class."""
    with suppress(OSError):
        entries = paths[0].iterdir() if len(paths) == 1 else paths
        return any(each.is_dir() and not each.name.startswith(".") for each in entries)
    return False


def find_image_files(paths: Sequence[Path]) -> list[ImageFile]:
    """The files at and below `paths`. One folder stands for its contents."""
    is_one_folder = len(paths) == 1 and paths[0].is_dir()
    seen: set[Path] = set()
    walks = (_walk(path, () if is_one_folder else (path.name,), seen) for path in paths)
    with reporting_os_errors(paths[0], ReadingProblem.CANNOT_READ):
        paths[0].stat()  # raises if it is not there
        found = list(islice((each for walk in walks for each in walk), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise ProblemError(ReadingProblem.TOO_MANY_IMAGES, limit=MAX_FILES)
    depth = _class_depth([parts[:-1] for parts, path in found if path.suffix.lower() in SUFFIXES])
    return [
        ImageFile(
            _as_text("/".join(parts)),
            _as_text(parts[depth] if len(parts) > depth + 1 else ""),
            path,
        )
        for parts, path in found
    ]


def _walk(
    path: Path, parts: tuple[str, ...], seen: set[Path]
) -> Iterator[tuple[tuple[str, ...], Path]]:
    """Yield each file in order of name, with its relative path. Links are followed once."""
    if not path.is_dir() or (parts and not os.access(path, os.R_OK | os.X_OK)):
        yield parts, path  # a locked folder is then named among what could not be read
    elif path.resolve() not in seen:
        seen.add(path.resolve())
        for child in sorted(path.iterdir()):
            if not child.name.startswith(".") and child.name.lower() not in _SYSTEM_FILES:
                yield from _walk(child, (*parts, child.name), seen)


def _class_depth(folders: list[tuple[str, ...]]) -> int:
    """The level of folders that names the classes.

    It lies below a folder that only wraps the others, and below any named `train` and `test`.
    """
    depth = 0
    while folders and all(len(parts) > depth + 1 for parts in folders):
        names = {parts[depth].lower() for parts in folders}
        if len(names) > 1 and not names <= _PARTS_OF_A_SPLIT:
            break
        depth += 1
    return depth


def _as_text(name: str) -> str:
    """Normalise a file name: macOS decomposes accents, and Linux allows invalid Unicode."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))
