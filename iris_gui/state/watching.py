"""Training as the window sees it: a stream of snapshots, at a pace that can be followed."""

import math
import time
from collections.abc import Callable

from iris_gui.jobs import Job, Progress, portion
from iris_gui.learning.exercise import SHAPED_BY, Exercise, prepare
from iris_gui.learning.run import Run, start_run, train
from iris_gui.learning.settings import Settings
from iris_gui.learning.snapshot import Snapshot, take_snapshot
from iris_gui.tables.dataset import Dataset

WATCH_SECONDS = 6.0
_LINGER, _BLINK = 100, 0.4


def seconds_at(share: float) -> float:
    """When a watched run reaches this share of its epochs. It lingers on the first ones."""
    return WATCH_SECONDS * math.log1p(_LINGER * share) / math.log1p(_LINGER)


def share_at(seconds: float) -> float:
    return math.expm1(seconds / WATCH_SECONDS * math.log1p(_LINGER)) / _LINGER


def untrained(dataset: Dataset, settings: Settings, like: Run | None = None) -> Job[Snapshot]:
    """A new run, which shares the prepared rows of `like` if they are the same."""
    exercise: Exercise
    if (
        like
        and like.exercise.dataset is dataset
        and SHAPED_BY.isdisjoint(settings.differences(like.settings))
    ):
        exercise = like.exercise
    else:
        exercise = yield from portion(prepare(dataset, settings), 0, 1)
        _ = exercise.train_squares  # worked out here, off the window's thread
    return take_snapshot(start_run(exercise, settings))


def watched(run: Run, until: int, is_instant: Callable[[], bool]) -> Job[Snapshot]:
    """Train `run`, with snapshots as partial results. The pace never touches the numbers."""
    job, began = train(run, until), time.perf_counter()
    # A resumed run picks up the pace where it was; more epochs on a finished one start it anew.
    first = 0 if run.epoch < run.settings.epochs else run.goal - run.settings.epochs
    is_step, next_snapshot = until == run.epoch + 1, 0.0

    def due(epoch: int) -> float:
        return seconds_at(max(0, epoch - first) / max(1, until - first))

    while True:
        try:
            done, latest = next(job)
        except StopIteration as end:
            return take_snapshot(end.value)
        snapshot = None
        if isinstance(latest, Run):
            moment = began + due(latest.epoch) - due(run.epoch)
            while not is_step and not is_instant() and (wait := moment - time.perf_counter()) > 0:
                time.sleep(min(wait, 0.01))
                yield Progress(done)
            now = time.perf_counter()
            # Drawing a run that is over in a blink would only double its time.
            if now >= next_snapshot and not (is_instant() and now - began < _BLINK * done + 0.03):
                snapshot = take_snapshot(latest)
                # However large the test set, looking takes a small part of the time.
                next_snapshot = now + max(0.008, 8 * (time.perf_counter() - now))
        yield Progress(done, snapshot)


def is_light(dataset: Dataset, settings: Settings) -> bool:
    """Whether starting such a run is too quick to be worth a thread."""
    inputs = sum(len(column.levels) or 1 for column in dataset.features)
    width = max((*settings.hidden, len(dataset.classes)))
    return len(dataset.table) * (inputs + width) < 400_000 and width <= 128
