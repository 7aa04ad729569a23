"""Choose the checkpoints that the take-away page replays, within a budget of bytes."""

from typing import NamedTuple

import numpy as np

from iris_gui.arrays import Floats
from iris_gui.exports.by_task import TASK_EXPORTS
from iris_gui.exports.takeaway_parts.card import raw_weights
from iris_gui.jobs import Job, Progress
from iris_gui.language import tr
from iris_gui.text import verdicts
from iris_gui.training.snapshot import Snapshot, take_snapshot

REPLAY_BYTES, MAX_FRAMES = 1_500_000, 60
_MIN_FRAMES = 3
_FLOAT32_MAX = float(np.finfo(np.float32).max)


class ReplayFrame(NamedTuple):
    """One checkpoint's weights, with its captions, score and calibration."""

    metadata: dict[str, object]
    weights: Floats


def replay_frames(snapshot: Snapshot) -> Job[list[ReplayFrame]]:
    """Return the frames up to `snapshot`. The last has exact weights; the others float32."""
    positions = _earlier_positions(snapshot)
    frames: list[ReplayFrame] = []
    for index, update in positions:
        yield Progress(len(frames) / len(positions))
        earlier = take_snapshot(snapshot.run, index, update)
        frames.append(ReplayFrame(_frame_metadata(earlier), _to_float32(earlier.model.weights)))
    weights = snapshot.model.weights
    is_exact = np.array_equal(as_float32 := _to_float32(weights), weights)
    return [*frames, ReplayFrame(_frame_metadata(snapshot), as_float32 if is_exact else weights)]


def _earlier_positions(snapshot: Snapshot) -> list[tuple[int, int]]:
    """Return (checkpoint index, update) pairs, densest early, when most is learned."""
    count = min(MAX_FRAMES, REPLAY_BYTES // (4 * snapshot.model.weights.size))
    if count < _MIN_FRAMES or not snapshot.fractional_epoch:
        return []
    within_first = 0 if snapshot.epoch else snapshot.update
    recorded = within_first or len(snapshot.run.first_updates.recording.weights)
    updates = _log_spaced(recorded - 1, max(1, count * 2 // 5))
    indices = _log_spaced(snapshot.index - 1, count - 1 - len(updates))
    return [(0, 0), *((0, update) for update in updates), *((index, 0) for index in indices)]


def _log_spaced(last: int, max_count: int) -> list[int]:
    """Return at most `max_count` distinct integers from 1 to `last`, ever further apart."""
    if last <= max_count:
        return list(range(1, last + 1))
    extra = np.geomspace(1, last - max_count + 1, max_count) - 1
    return [nth + int(more) for nth, more in enumerate(extra.tolist(), 1)]


def _to_float32(weights: Floats) -> Floats:
    return np.clip(weights, -_FLOAT32_MAX, _FLOAT32_MAX).astype(np.float32)


def _frame_metadata(snapshot: Snapshot) -> dict[str, object]:
    task = snapshot.model.task
    return {
        "when": _progress_text(snapshot),
        "score": verdicts.brief_score(snapshot),
        "metric": float(task.metric(np.asarray(snapshot.score.skill))),
        "calibration": TASK_EXPORTS[task.name].calibration(task),
        "rawWeights": raw_weights(snapshot.model),
    }


def _progress_text(snapshot: Snapshot) -> str:
    if not snapshot.is_trained:
        return tr("Before learning: its weights are random")
    if snapshot.update and not snapshot.epoch:
        return tr("Nudges to its weights so far: {count:,}").format(count=snapshot.update)
    return tr("Passes through its examples so far: {count:,}").format(count=snapshot.epoch)
