"""What is open: the project, its undo history, and the snapshot that every view draws."""

from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from iris_gui.project.project import Project
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.reading.source import Source
from iris_gui.tables.table import ReadOptions
from iris_gui.training.run import Run
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot

MOST_STEPS = 100


@dataclass(frozen=True, eq=False)
class Opened:
    """A project that has been loaded, with its first snapshot and where it came from."""

    project: Project
    snapshot: Snapshot
    source: Source | None = None
    """The bytes that were read, to read them another way. A project has none."""
    file: Path | None = None
    """The table or the project that it came from."""
    read_options: ReadOptions = ReadOptions()  # noqa: RUF009  (it is frozen)
    """The read options that the user overrode."""


@dataclass(frozen=True, eq=False)
class Step:
    """One entry of the undo or redo stack: its title, and the project that it restores."""

    title: str
    project: Project


class Document(QObject):
    """Its project is immutable. `change` is the one way to give it another that can be undone."""

    changed = Signal()
    replacing = Signal()
    """Another table or project is about to take this one's place."""
    replaced = Signal()
    stepped = Signal()
    """The history has moved, so an offer to undo no longer means what it did."""

    def __init__(self, parent: QObject, first: Opened) -> None:
        super().__init__(parent)
        self._revision = 0
        self._merging: object = None
        self._snapshot: Snapshot
        self._source: Source | None
        self._take(first)

    @property
    def source(self) -> Source | None:
        return self._source

    @property
    def file(self) -> Path | None:
        return self._file

    @property
    def source_file(self) -> Path | None:
        """The table's own file, if that is what was opened and it can be read again."""
        return self._file if self._source and self._file and self._file.is_file() else None

    @property
    def read_options(self) -> ReadOptions:
        return self._read_options

    def take_source(self, source: Source, read_options: ReadOptions) -> None:
        """The file has been read again."""
        self._source, self._read_options = source, read_options

    @property
    def project(self) -> Project:
        return self._project

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshot

    @property
    def dataset(self) -> Dataset:
        return self._project.dataset

    @property
    def settings(self) -> Settings:
        return self._project.settings

    @property
    def run(self) -> Run:
        return self._snapshot.run

    @property
    def revision(self) -> int:
        """Counts the changes that are worth keeping."""
        return self._revision

    @property
    def to_undo(self) -> Step | None:
        return self._undone_by[-1] if self._undone_by else None

    @property
    def to_redo(self) -> Step | None:
        return self._redone_by[-1] if self._redone_by else None

    def new_run_number(self) -> int:
        """A deleted run's number is not used again."""
        self._last_number += 1
        return self._last_number

    def open(self, opened: Opened) -> None:
        self.replacing.emit()
        self._take(opened)
        self.replaced.emit()
        self.changed.emit()

    def change(
        self, title: str, project: Project, snapshot: Snapshot | None = None, merge: object = None
    ) -> None:
        """Changes in a row with an equal `merge`, such as those of one drag, are undone as one."""
        if merge is None or merge != self._merging:
            self._undone_by.append(Step(title, self._project))
        self._merging = merge
        self._redone_by.clear()
        self.stepped.emit()
        self._set(project, snapshot, is_work=True)

    def advance(self, number: int, snapshot: Snapshot) -> None:
        """A run has trained further. It stays so, even if a change made meanwhile is undone."""
        before = self._project.kept(number)
        for position, step in reversed(list(enumerate(self._undone_by))):
            kept = step.project.kept(number)
            if not before or not kept or kept.run is not before.run:
                break
            further = replace(step.project, runs=step.project.with_run(number, snapshot.run).runs)
            self._undone_by[position] = Step(step.title, further)
        self._set(self._project.with_run(number, snapshot.run), snapshot, is_work=True)

    def look_at(
        self, snapshot: Snapshot, number: int | None, settings: Settings | None = None
    ) -> None:
        """Show another moment, another kept run or an untrained one. No work changes."""
        settings = settings or self.settings
        shown = replace(self._project.showing(snapshot.dataset), settings=settings, shown=number)
        if number != self._project.shown:
            self._merging = None
        self._set(shown, snapshot, is_work=False)

    def undo(self, snapshot: Snapshot) -> None:
        """`snapshot` is of the project that `to_undo` leads to."""
        self._travel(self._undone_by, self._redone_by, snapshot)

    def redo(self, snapshot: Snapshot) -> None:
        self._travel(self._redone_by, self._undone_by, snapshot)

    def _travel(self, ahead: deque[Step], behind: deque[Step], snapshot: Snapshot) -> None:
        step = ahead.pop()
        behind.append(Step(step.title, self._project))
        self._merging = None
        self.stepped.emit()
        self._set(step.project, snapshot, is_work=True)

    def _set(self, project: Project, snapshot: Snapshot | None, is_work: bool) -> None:
        self._project, self._snapshot = project, snapshot or self._snapshot
        self._revision += is_work
        self.changed.emit()

    def _take(self, opened: Opened) -> None:
        self._project, self._snapshot = opened.project, opened.snapshot
        self._source, self._file = opened.source, opened.file
        self._read_options = opened.read_options
        self._undone_by: deque[Step] = deque(maxlen=MOST_STEPS)
        self._redone_by: deque[Step] = deque()
        self._merging = None
        self._last_number = max((kept.number for kept in opened.project.runs), default=0)
        self._revision += 1
