"""Training as the window sees it: a stream of snapshots, at a pace that can be followed.

The pace never touches the numbers.
"""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.jobs import Job, Progress
from iris_gui.state.job_queue import FRAME_MS
from iris_gui.training.run import Run, train
from iris_gui.training.snapshot import Snapshot, take_snapshot

WATCH_SECONDS, SLOW_SECONDS = 7.0, 14.0
MAX_STEP_SECONDS = 0.4
"""In Watch, so that a run with few steps to show does not seem to hang."""
FIRST_ROW_SECONDS, LAST_ROW_SECONDS, ROW_SPEEDUP = 2.0, 0.1, 0.85
"""In Slow, each row takes ROW_SPEEDUP times as long as the one before, down to a least time."""
_MAX_STRETCH = 20
_SHORT_RUN_SECONDS = 0.4


class Speed(StrEnum):
    """How fast training is played: row by row, over a few seconds, or as fast as possible."""

    SLOW = auto()
    WATCH = auto()
    INSTANT = auto()


class EpochScale(NamedTuple):
    """A logarithmic scale from epochs to 0...1, which gives the first epochs the most room."""

    target_epochs: int
    stretch: float = 1.0

    def fraction_at(self, epochs: Numbers | float) -> Numbers:
        return np.asarray(np.log1p(np.multiply(epochs, self.stretch)) / self._span)

    def epoch_at(self, fraction: float) -> float:
        return math.expm1(fraction * self._span) / self.stretch

    @property
    def _span(self) -> float:
        return math.log1p(max(1, self.target_epochs) * self.stretch)


def epoch_scale(run: Run) -> EpochScale:
    """The scale for a run. With few enough updates to show, the first epoch is stretched."""
    updates = run.updates_per_epoch
    return EpochScale(run.target_epochs, min(_MAX_STRETCH, updates) if updates <= 150 else 1)


@dataclass(frozen=True, eq=False)
class TrainingExample:
    """The row that is being learned from, while the first epoch is played slowly."""

    row: int
    prediction: float
    weight_deltas: Numbers | None
    """(members, weight_count) The update's change to the weights; None before the update."""


class TrainingFrame(NamedTuple):
    """A snapshot to show, and in Slow the row that is being learned from."""

    snapshot: Snapshot
    example: TrainingExample | None = None


def train_paced(start: Snapshot, until: int, speed: Callable[[], Speed]) -> Job[TrainingFrame]:
    """Train on from `start`, with frames as partial results."""
    run, clock = start.run, _Clock(speed)
    # More epochs on a finished run start the pace anew.
    first = 0 if run.epoch < run.settings.epochs else run.epoch
    scale = EpochScale(until - first) if first else epoch_scale(run)
    is_step = until == run.epoch + 1
    moment = start.fractional_epoch if start.epoch == run.epoch else run.epoch

    def seconds_until(epoch: float) -> float:
        whole = 0 if is_step else SLOW_SECONDS if speed() is Speed.SLOW else WATCH_SECONDS
        return whole * float(scale.fraction_at(epoch - first) - scale.fraction_at(moment - first))

    recording = run.first_updates.recording
    before = start
    for update in range(start.update + 1, 0 if run.epoch or is_step else len(recording.epochs)):
        if speed() is Speed.INSTANT:
            break
        after = take_snapshot(run, 0, update)
        epoch = float(recording.epochs[update])
        if speed() is Speed.SLOW:
            yield from _play_one_row(before, after, clock)
        else:
            yield from clock.wait(seconds_until(epoch), 0.0)
            yield Progress(0.0, TrainingFrame(after))
        before, moment = after, epoch

    job, next_frame_time = train(run, until), 0.0
    while True:
        try:
            done, latest = next(job)
        except StopIteration as end:
            return TrainingFrame(take_snapshot(end.value))
        frame = None
        if isinstance(latest, Run):
            for update in _updates_to_show(run, latest, moment, seconds_until(latest.epoch)):
                if speed() is Speed.INSTANT:
                    break
                between = take_snapshot(run, -1, update)
                yield from clock.wait(seconds_until(between.fractional_epoch), done)
                yield Progress(done, TrainingFrame(between))
                moment = between.fractional_epoch
            yield from clock.wait(seconds_until(latest.epoch), done)
            run = latest
            moment, now = latest.epoch, time.perf_counter()
            # Drawing a run that is over in a blink would only double its time.
            is_short_run = (
                speed() is Speed.INSTANT and now - clock.began < _SHORT_RUN_SECONDS * done + 0.03
            )
            if now >= next_frame_time and not is_short_run and latest.epoch < until:
                began = time.thread_time()  # the clock would also count the window's drawing
                frame = TrainingFrame(take_snapshot(latest))
                # However large the test set, looking hardly delays training.
                least = 0.03 if speed() is Speed.INSTANT else 0.008
                cost = time.thread_time() - began
                next_frame_time = now + max(least, cost if clock.is_ahead else 10 * cost)
        yield Progress(done, frame)


def _updates_to_show(run: Run, latest: Run, moment: float, seconds: float) -> list[int]:
    """While an epoch lasts several frames, moments inside it keep the picture moving.

    Each is replayed from the epoch's start, so only where an epoch is small enough to be recorded.
    """
    count = run.updates_per_epoch
    is_small = len(run.first_updates.recording.epochs) == count
    if not run.epoch or latest.epoch != run.epoch + 1 or not is_small:
        return []
    first = round((moment - run.epoch) * count)
    frames = math.ceil(1000 * seconds / FRAME_MS)
    return sorted(set(np.linspace(first, count, frames + 1).astype(int).tolist()) - {first, count})


def _play_one_row(before: Snapshot, after: Snapshot, clock: "_Clock") -> Iterator[Progress]:
    """Two frames: the prediction for a row, and then the weight update."""
    row = int(before.run.first_updates.recording.rows[before.update])
    prediction = float(before.model.predict(before.dataset.values([row])).y_pred[0])
    seconds = max(LAST_ROW_SECONDS, FIRST_ROW_SECONDS * ROW_SPEEDUP**before.update)
    for snapshot, weight_deltas in (
        (before, None),
        (after, after.model.weights - before.model.weights),
    ):
        yield Progress(
            0.0, TrainingFrame(snapshot, TrainingExample(row, prediction, weight_deltas))
        )
        yield from clock.wait(seconds / 2, 0.0)


class _Clock:
    def __init__(self, speed: Callable[[], Speed]) -> None:
        self.began = self._due = time.perf_counter()
        self._speed = speed
        self.is_ahead = False
        """Whether the last wait had any time to fill."""

    def wait(self, seconds: float, done: float) -> Iterator[Progress]:
        """Until `seconds` after the last wait was due to end, or until the speed is changed."""
        speed, self.is_ahead = self._speed(), False
        if speed is Speed.INSTANT:
            return
        if speed is Speed.WATCH:
            seconds = min(seconds, MAX_STEP_SECONDS)
        self._due = max(self._due, time.perf_counter() - 0.5) + seconds
        while (left := self._due - time.perf_counter()) > 0:
            if self._speed() is not speed:
                self._due = time.perf_counter()
                return
            self.is_ahead = True
            time.sleep(min(left, 0.01))
            yield Progress(done)
