"""Choose the checkpoints that the take-away page replays, within a budget of bytes."""

from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Floats
from iris_gui.exports.by_task import PARTS
from iris_gui.jobs import Job, Progress
from iris_gui.language import tr
from iris_gui.training.snapshot import Snapshot, take_snapshot
from iris_gui.words import verdicts

REPLAY_BYTES, MOST_MOMENTS = 1_500_000, 60
_FEWEST_MOMENTS = 3
_LARGEST_32_BITS = float(np.finfo(np.float32).max)


class Moment(NamedTuple):
    """One checkpoint's weights, with its captions, score and calibration."""

    facts: dict[str, object]
    weights: Floats


def moments_until(snapshot: Snapshot) -> Job[list[Moment]]:
    """Return the frames up to `snapshot`. The last has exact weights; the others float32."""
    places = _earlier_places(snapshot)
    moments: list[Moment] = []
    for index, update in places:
        yield Progress(len(moments) / len(places))
        earlier = take_snapshot(snapshot.run, index, update)
        moments.append(Moment(_facts(earlier), _in_32_bits(earlier.model.weights)))
    weights = snapshot.model.weights
    is_exact = np.array_equal(short := _in_32_bits(weights), weights)
    return [*moments, Moment(_facts(snapshot), short if is_exact else weights)]


def _earlier_places(snapshot: Snapshot) -> list[tuple[int, int]]:
    """Return (checkpoint index, update) pairs, densest early, when most is learned."""
    count = min(MOST_MOMENTS, REPLAY_BYTES // (4 * snapshot.model.weights.size))
    if count < _FEWEST_MOMENTS or not snapshot.moment:
        return []
    within_first = 0 if snapshot.epoch else snapshot.update
    recorded = within_first or len(snapshot.run.first_updates.recording.weights)
    updates = _early_ones(recorded - 1, max(1, count * 2 // 5))
    indices = _early_ones(snapshot.index - 1, count - 1 - len(updates))
    return [(0, 0), *((0, update) for update in updates), *((index, 0) for index in indices)]


def _early_ones(last: int, most: int) -> list[int]:
    """Return at most `max_count` distinct integers from 1 to `last`, ever further apart."""
    if last <= most:
        return list(range(1, last + 1))
    extra = np.geomspace(1, last - most + 1, most) - 1
    return [nth + int(more) for nth, more in enumerate(extra.tolist(), 1)]


def _in_32_bits(weights: Floats) -> Floats:
    return np.clip(weights, -_LARGEST_32_BITS, _LARGEST_32_BITS).astype(np.float32)


def _facts(snapshot: Snapshot) -> dict[str, object]:
    task = snapshot.model.task
    return {
        "when": _when(snapshot),
        "score": verdicts.brief_score(snapshot),
        "figure": float(task.figure(np.asarray(snapshot.score.merit))),
        "calibration": PARTS[task.name].calibration(task),
    }


def _when(snapshot: Snapshot) -> str:
    if not snapshot.is_trained:
        return tr("Before learning: its weights are random")
    if snapshot.update and not snapshot.epoch:
        return tr("Nudges to its weights so far: {count:,}").format(count=snapshot.update)
    return tr("Passes through its examples so far: {count:,}").format(count=snapshot.epoch)
