"""Opens a project file of any version."""

import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from iris_gui.jobs import Job
from iris_gui.notes import Problem, ProblemError, ReadingProblem, naming_file, reporting_os_errors
from iris_gui.project import schema, version1
from iris_gui.project.parts import PartReader, check_size, damaged_on, require
from iris_gui.project.project import Project
from iris_gui.project.rebuild import rebuild
from iris_gui.project.working_copy import is_working_copy, open_working_copy

_FIRST_NAME_IN_A_ZIP = 30


def is_project(path: Path) -> bool:
    if path.suffix.lower() == schema.SUFFIX:
        return True
    with reporting_os_errors(path, ReadingProblem.CANNOT_READ):
        if not path.is_file():  # a pipe can be read only once
            return False
        with path.open("rb", buffering=0) as file:
            start = file.read(_FIRST_NAME_IN_A_ZIP + len(schema.MANIFEST))
            file.seek(-len(start), os.SEEK_CUR)  # on macOS, /dev/stdin keeps its place
        return start[_FIRST_NAME_IN_A_ZIP:] == schema.MANIFEST.encode()


def open_project(path: Path) -> Job[Project]:
    with naming_file(path.name), reporting_os_errors(path, ReadingProblem.CANNOT_READ):
        container = open_working_copy if is_working_copy(path) else _open_zip
        with container(path) as read:
            parts = PartReader(read)
            return (yield from rebuild(_latest_manifest(parts), parts))


def _latest_manifest(parts: PartReader) -> schema.Manifest:
    header = parts.record(schema.MANIFEST, schema.Header)
    require(header.format == schema.FORMAT and header.version >= 1)
    if header.version > schema.VERSION:
        raise ProblemError(Problem.NEWER_PROJECT, version=header.version)
    if header.version >= 2:
        return parts.record(schema.MANIFEST, schema.Manifest)
    manifest, added = version1.to_version_2(parts.record(schema.MANIFEST, version1.Manifest), parts)
    parts.add(added)
    return manifest


@contextmanager
def _open_zip(path: Path) -> Iterator[Callable[[str], bytes]]:
    def read(name: str) -> bytes:
        with damaged_on(Exception):  # zipfile and its decompressors fail in a dozen ways
            return archive.read(name)

    with path.open("rb") as file:
        with damaged_on(Exception):
            archive = zipfile.ZipFile(file)
        check_size(sum(part.file_size for part in archive.infolist()), schema.MAX_MEGABYTES)
        yield read
