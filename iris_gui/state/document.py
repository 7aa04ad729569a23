"""What is open: the project, its undo history, and the snapshot that every view draws."""

from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from iris_gui.analysis.experiments.record import Experiment
from iris_gui.project.project import Project
from iris_gui.state.table_ids import TableIds
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.reading.source import Source
from iris_gui.tables.table import ReadOptions
from iris_gui.training.run import Run
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot

MAX_UNDO_STEPS = 100


@dataclass(frozen=True, eq=False)
class TableOrigin:
    """What a table was read from, kept so that it can be read another way."""

    source: Source
    options: ReadOptions
    """Only those that the user overrode. The others are inferred on each reading."""
    target_options: tuple[tuple[int, ...], ...] = ()
    """If the target was a guess, the positions of the possible ones, likeliest first."""


@dataclass(frozen=True, eq=False)
class OpenedProject:
    """A project that has been loaded, with its first snapshot and where it came from."""

    project: Project
    snapshot: Snapshot
    origin: TableOrigin | None = None
    """None for a sample, and for a project's file."""
    file: Path | None = None
    """The table or the project that it came from."""


@dataclass(frozen=True, eq=False)
class UndoStep:
    """One entry of the undo or redo stack: its title, and the state that it restores."""

    title: str
    project: Project
    origin: TableOrigin | None


class Document(QObject):
    """Holds an immutable project, which only commands and training replace.

    `commit` is the one way to make a change that can be undone.
    """

    changed = Signal()
    replacing = Signal()
    """Another table or project is about to take this one's place."""
    replaced = Signal()
    history_moved = Signal()
    """The history has moved, so an offer to undo no longer means what it did."""

    def __init__(self, parent: QObject, first: OpenedProject) -> None:
        super().__init__(parent)
        self._revision = 0
        self._merge_key: object = None
        self._snapshot: Snapshot
        self._origin: TableOrigin | None
        self._load(first)

    @property
    def origin(self) -> TableOrigin | None:
        return self._origin

    @property
    def source(self) -> Source | None:
        return self._origin.source if self._origin else None

    @property
    def file(self) -> Path | None:
        return self._file

    @property
    def source_file(self) -> Path | None:
        """The table's own file, if that is what was opened and it can be read again."""
        return self._file if self._origin and self._file and self._file.is_file() else None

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
    def next_undo(self) -> UndoStep | None:
        return self._undo_stack[-1] if self._undo_stack else None

    @property
    def next_redo(self) -> UndoStep | None:
        return self._redo_stack[-1] if self._redo_stack else None

    def new_run_number(self) -> int:
        """A deleted run's number is not used again."""
        self._last_run_number += 1
        return self._last_run_number

    def open(self, opened: OpenedProject) -> None:
        self.replacing.emit()
        self._load(opened)
        self.replaced.emit()
        self.changed.emit()

    def commit(
        self,
        title: str,
        project: Project,
        snapshot: Snapshot | None = None,
        merge_key: object = None,
        origin: TableOrigin | None = None,
    ) -> None:
        """Replace the project, as one undo step. The snapshot and the origin stay by default.

        Commits in a row with an equal `merge_key`, such as those of one drag, are undone as one.
        """
        if merge_key is None or merge_key != self._merge_key:
            self._undo_stack.append(UndoStep(title, self._project, self._origin))
        self._merge_key, self._origin = merge_key, origin or self._origin
        self._redo_stack.clear()
        self.history_moved.emit()
        self._set(project, snapshot, is_work=True)

    def advance_run(self, number: int, snapshot: Snapshot) -> None:
        """A run has trained further. It stays so, even if a change made meanwhile is undone."""
        before = self._project.saved_run(number)
        for position, step in reversed(list(enumerate(self._undo_stack))):
            saved_run = step.project.saved_run(number)
            if not before or not saved_run or saved_run.run is not before.run:
                break
            further = replace(step.project, runs=step.project.with_run(number, snapshot.run).runs)
            self._undo_stack[position] = replace(step, project=further)
        self._set(self._project.with_run(number, snapshot.run), snapshot, is_work=True)

    def add_experiment(self, experiment: Experiment) -> None:
        """Store a result in every state, past or undone, that has the table it was computed on.

        It arrives at a time that the user did not choose, so it is no undo step, and Redo stays.
        """

        def with_experiment(project: Project) -> Project:
            datasets = [project.dataset, project.latest]
            datasets += [saved_run.run.split.dataset for saved_run in project.runs]
            has_table = any(dataset.table is experiment.dataset.table for dataset in datasets)
            return project.with_experiment(experiment) if has_table else project

        for stack in (self._undo_stack, self._redo_stack):
            for position, step in enumerate(list(stack)):
                stack[position] = replace(step, project=with_experiment(step.project))
        project = with_experiment(self._project)
        self._set(project, None, is_work=project is not self._project)

    def show_snapshot(
        self, snapshot: Snapshot, number: int | None, settings: Settings | None = None
    ) -> None:
        """Show another checkpoint, another saved run or an untrained one. No work changes."""
        settings = settings or self.settings
        shown = replace(
            self._project.with_dataset(snapshot.dataset), settings=settings, shown=number
        )
        if number != self._project.shown:
            self._merge_key = None
        self._set(shown, snapshot, is_work=False)

    def undo(self, snapshot: Snapshot) -> None:
        """`snapshot` is of the project that `next_undo` restores."""
        self._move_in_history(self._undo_stack, self._redo_stack, snapshot)

    def redo(self, snapshot: Snapshot) -> None:
        self._move_in_history(self._redo_stack, self._undo_stack, snapshot)

    def _move_in_history(
        self, ahead: deque[UndoStep], behind: deque[UndoStep], snapshot: Snapshot
    ) -> None:
        step = ahead.pop()
        behind.append(UndoStep(step.title, self._project, self._origin))
        self._merge_key, self._origin = None, step.origin
        self.history_moved.emit()
        self._set(step.project, snapshot, is_work=True)

    def _set(self, project: Project, snapshot: Snapshot | None, is_work: bool) -> None:
        self._project, self._snapshot = project, snapshot or self._snapshot
        self._revision += is_work
        self.changed.emit()

    def _load(self, opened: OpenedProject) -> None:
        self._project, self._snapshot = opened.project, opened.snapshot
        self._origin, self._file = opened.origin, opened.file
        self.table_ids = TableIds()
        self._undo_stack: deque[UndoStep] = deque(maxlen=MAX_UNDO_STEPS)
        self._redo_stack: deque[UndoStep] = deque()
        self._merge_key = None
        self._last_run_number = max(
            (saved_run.number for saved_run in opened.project.runs), default=0
        )
        self._revision += 1
