"""Runs the Compare page's experiments, and remembers the latest result of each."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from PySide6.QtCore import QObject, Signal

from iris_gui.jobs import Job, portion
from iris_gui.learning import comparisons
from iris_gui.learning.explain import importance, importance_seconds
from iris_gui.learning.settings import Settings
from iris_gui.learning.snapshot import Snapshot
from iris_gui.state.document import Document
from iris_gui.state.watching import untrained
from iris_gui.state.worker import Lane


class Experiment(StrEnum):
    RATES = auto()
    STARTS = auto()
    FOLDS = auto()
    IMPORTANCE = auto()


@dataclass(frozen=True, eq=False)
class Finding:
    value: Any
    settings: Settings
    snapshot: Snapshot
    """What was on screen when the experiment began."""
    is_complete: bool


class Comparer(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self._document = document
        self.lane, self.estimates = Lane(self), Lane(self)
        self._findings: dict[Experiment, Finding] = {}
        self._latest = Experiment.RATES
        document.replacing.connect(self._forget)

    @property
    def running(self) -> Experiment | None:
        return self._latest if self.lane.busy else None

    def finding(self, experiment: Experiment) -> Finding | None:
        """Only if it is about the columns on screen; and for importance, the very weights."""
        found, snapshot = self._findings.get(experiment), self._document.snapshot
        if found is None or found.snapshot.dataset is not snapshot.dataset:
            return None
        if experiment is not Experiment.IMPORTANCE:
            return found
        return found if found.snapshot.model.same_as(snapshot.model) else None

    def is_outdated(self, experiment: Experiment) -> bool:
        found = self.finding(experiment)
        if found is None or experiment is Experiment.IMPORTANCE:
            return False
        ignored = {"seed", "rate"} if experiment is Experiment.RATES else {"seed"}
        return bool(set(found.settings.differences(self._document.settings)) - ignored)

    def start(self, experiment: Experiment, size: int) -> None:
        snapshot, settings = self._document.snapshot, self._document.settings

        def job() -> Job[Any]:
            if experiment is Experiment.IMPORTANCE:
                return (yield from importance(snapshot.model))
            if experiment is Experiment.FOLDS:
                return (yield from comparisons.validate(snapshot.dataset, settings, size))
            blank = yield from portion(untrained(snapshot.dataset, settings, snapshot.run), 0, 0)
            if experiment is Experiment.RATES:
                return (yield from comparisons.try_rates(blank.exercise, settings))
            return (yield from comparisons.try_starts(blank.exercise, settings, size))

        def record(value: object, is_complete: bool = False) -> None:
            self._findings[experiment] = Finding(value, settings, snapshot, is_complete)
            self.changed.emit()

        self._findings.pop(experiment, None)
        self._latest = experiment
        self.lane.start(job(), lambda value: record(value, is_complete=True), record)

    def cost(self, experiment: Experiment, size: int) -> Job[float]:
        """About how many seconds the experiment will take."""
        snapshot, settings = self._document.snapshot, self._document.settings
        if experiment is Experiment.IMPORTANCE:
            return importance_seconds(snapshot.model)
        exercise = (yield from untrained(snapshot.dataset, settings, snapshot.run)).exercise
        if experiment is Experiment.FOLDS:
            variants = comparisons.validated_variants(settings)
            return size * sum(comparisons.expected_seconds(exercise, each, 1) for each in variants)
        if experiment is Experiment.RATES:
            seconds = comparisons.expected_seconds(exercise, settings, comparisons.RATE_COUNT)
            return seconds * (1 - comparisons.HELD_OUT_SHARE)
        return comparisons.expected_seconds(exercise, settings, size)

    def _forget(self) -> None:
        self.lane.cancel()
        self.estimates.cancel()
        self._findings.clear()
