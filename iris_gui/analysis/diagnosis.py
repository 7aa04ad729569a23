"""Heuristics that diagnose a run from its learning curves, when something is clearly wrong."""

import math
from collections.abc import Callable
from enum import StrEnum, auto

import numpy as np

from iris_gui.arrays import Floats, Marks, sample_positions
from iris_gui.training.gauge import MEASURED_ROWS, TEST_ERROR, TEST_MERIT, TRAIN_ERROR, TRAIN_MERIT
from iris_gui.training.run import EPOCH
from iris_gui.training.snapshot import Snapshot

NEARLY_PERFECT, GOOD_ENOUGH, DOING_WELL = 0.99, 0.97, 0.93
"""Thresholds on the training score."""
JUMP_OF_RECENT, JUMP_OF_FIRST = 0.05, 0.012
"""The error oscillates if its mean rise exceeds these fractions of its recent and first values."""
WIDE_GAP, GAP_WITH_RISING_ERROR, RISEN = 0.2, 0.07, 1.6
WORTHWHILE_FALL, WORTHWHILE_FALL_WHEN_WELL = 0.04, 0.15
EXPECTED_OF_A_LINE, EXPECTED_OF_A_HIDDEN_LAYER = 0.45, 0.25
"""Fractions of the way from the baseline to perfect. Some tables are hard, hence the leeway."""
USEFUL_WEIGHT = 8


class Symptom(StrEnum):
    """What is wrong with a run. MEMORISING is overfitting."""

    IMPROVING = auto()
    STUCK = auto()
    RATE_TOO_HIGH = auto()
    MEMORISING = auto()


class _Course:
    """A run's learning curve since its weights were last edited."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.run = snapshot, snapshot.run
        curve = self.run.curve_to(snapshot.epoch)
        self.curve = curve = curve[curve[:, EPOCH] >= min(snapshot.epoch, self.run.edited_at or 0)]
        self.errors, self.merit = curve[:, TRAIN_ERROR], curve[-1, TRAIN_MERIT]
        late = self.errors[curve[:, EPOCH] >= (curve[0, EPOCH] + curve[-1, EPOCH]) / 2]
        self.late = late if len(late) > 1 else self.errors[-2:]
        self.rises = np.maximum(np.diff(self.late), 0).sum()
        # Then more training, or a larger network, would not have helped.
        self.stopped_early = snapshot.is_result and snapshot.epoch < self.run.epoch


def _keeps_jumping(course: _Course) -> bool:
    if len(course.late) <= 3 or course.merit >= NEARLY_PERFECT:
        return False
    jump = course.rises / (len(course.late) - 1)
    return bool(jump > max(JUMP_OF_RECENT * course.late.mean(), JUMP_OF_FIRST * course.errors[0]))


def _is_far_better_on_training_rows(course: _Course) -> bool:
    """The one rule that reads the test rows, since nothing else reveals overfitting."""
    train, test = np.clip([course.merit, course.curve[-1, TEST_MERIT]], 0, 1).tolist()
    cases = course.snapshot.tested.independent
    chance = 2 * math.sqrt(max(train * (1 - train), test * (1 - test)) / cases)
    errors = course.curve[:, TEST_ERROR]
    has_risen = errors[-(len(errors) // 10 + 1) :].mean() > RISEN * errors.min()
    return bool(train - test > max(chance, GAP_WITH_RISING_ERROR if has_risen else WIDE_GAP))


def _is_still_falling(course: _Course) -> bool:
    if course.merit >= GOOD_ENOUGH or course.stopped_early:
        return False
    late, half = course.late, len(course.late) // 2
    fall = late[:half].mean() - late[half:].mean()
    recent = late[len(late) * 3 // 4 - 1] - late[-1]
    if course.rises >= fall or recent <= fall / 8:  # one drop between two plateaus is no progress
        return False
    # With raw inputs, an error that barely moves means saturation rather than a small rate.
    if course.run.settings.standardise and course.errors[0] - course.errors[-1] < 12 * fall:
        return True
    if course.merit < DOING_WELL:
        return bool(fall > WORTHWHILE_FALL * late.mean())
    return bool(recent > WORTHWHILE_FALL_WHEN_WELL * late.mean())


def _has_not_learned(course: _Course) -> bool:
    split, model, hidden = course.run.split, course.snapshot.model, course.run.settings.hidden
    most = max(100, min(MEASURED_ROWS, 200_000_000 // model.weights.size))
    rows = sample_positions(len(split.train_rows), most)
    _, predictions = model.respond(split.train.inputs(rows))
    expected = EXPECTED_OF_A_HIDDEN_LAYER if hidden else EXPECTED_OF_A_LINE
    return model.task.has_not_learned(predictions, split.train.targets[rows], expected)


def _overshot_and_failed(course: _Course) -> bool:
    run = course.run
    overshot = run.edited_at is None and first_epoch_overshot(run.states[0][:1], run.states[1][:1])
    return bool(overshot) and _has_not_learned(course)


def _is_stuck(course: _Course) -> bool:
    settings = course.run.settings
    return not (settings.keep_best and settings.hidden) and _has_not_learned(course)


_RULES: list[tuple[Callable[[_Course], bool], Symptom]] = [
    (_keeps_jumping, Symptom.RATE_TOO_HIGH),
    (_is_far_better_on_training_rows, Symptom.MEMORISING),
    (_is_still_falling, Symptom.IMPROVING),
    (_overshot_and_failed, Symptom.RATE_TOO_HIGH),
    (_is_stuck, Symptom.STUCK),
]
"""The first that applies decides."""


def diagnose(snapshot: Snapshot) -> Symptom | None:
    """Return the symptom of the first rule that applies, or None."""
    if snapshot.run.diverged and snapshot.is_result:
        return Symptom.RATE_TOO_HIGH
    course = _Course(snapshot)
    if len(course.curve) < 2:
        return None
    return next((symptom for applies, symptom in _RULES if applies(course)), None)


def first_epoch_overshot(start: Floats, after: Floats) -> Marks:
    """Return (runs,): whether any weight moved far past a useful size in the first epoch.

    `start` and `after` are (runs, members, weights).
    """
    with np.errstate(all="ignore"):
        return np.asarray(np.abs(after.astype(float) - start).max(axis=(1, 2)) > USEFUL_WEIGHT)
