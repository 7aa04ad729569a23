"""Heuristics that diagnose a run from its learning curves, when something is clearly wrong."""

import math
from collections.abc import Callable
from enum import StrEnum, auto

import numpy as np

from iris_gui.analysis.time_series import held_out_drift
from iris_gui.arrays import Floats, Mask, sample_positions
from iris_gui.training.evaluator import (
    EVALUATED_ROWS,
    TEST_ERROR,
    TEST_SCORE,
    TRAIN_ERROR,
    TRAIN_SCORE,
)
from iris_gui.training.run import EPOCH
from iris_gui.training.snapshot import Snapshot

NEARLY_PERFECT, GOOD_ENOUGH, DOING_WELL = 0.99, 0.97, 0.93
"""Thresholds on the training score."""
JUMP_OF_RECENT, JUMP_OF_FIRST = 0.05, 0.012
"""The error oscillates if its mean rise exceeds these fractions of its recent and first values."""
LOW_ERROR = 0.25
"""A fraction of the first error."""
WIDE_GAP, GAP_WITH_RISING_ERROR, RISEN = 0.2, 0.07, 1.6
WORTHWHILE_FALL, WORTHWHILE_FALL_WHEN_WELL = 0.04, 0.15
EXPECTED_OF_A_LINE, EXPECTED_OF_A_HIDDEN_LAYER = 0.45, 0.25
"""Fractions of the way from the baseline to perfect. Some tables are hard, hence the leeway."""
USEFUL_WEIGHT = 8
WIDE_LOSS_RATIO = 1.3
POOR_COVERAGE = 0.75
"""Of prediction intervals that aim for 0.9."""


class Symptom(StrEnum):
    """What is wrong with a run. MEMORISING is overfitting."""

    IMPROVING = auto()
    STUCK = auto()
    RATE_TOO_HIGH = auto()
    MEMORISING = auto()
    DRIFT = auto()


class _LearningCurve:
    """A run's learning curve since its weights were last edited."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.run = snapshot, snapshot.run
        curve = self.run.curve_to(snapshot.epoch)
        self.curve = curve = curve[curve[:, EPOCH] >= min(snapshot.epoch, self.run.edited_at or 0)]
        self.errors, self.train_score = curve[:, TRAIN_ERROR], curve[-1, TRAIN_SCORE]
        late_errors = self.errors[curve[:, EPOCH] >= (curve[0, EPOCH] + curve[-1, EPOCH]) / 2]
        self.late_errors = late_errors if len(late_errors) > 1 else self.errors[-2:]
        self.total_rise = np.maximum(np.diff(self.late_errors), 0).sum()
        # Then more training, or a larger network, would not have helped.
        self.stopped_early = snapshot.is_result and snapshot.epoch < self.run.epoch


def _is_oscillating(learning: _LearningCurve) -> bool:
    if len(learning.late_errors) <= 3 or learning.train_score >= NEARLY_PERFECT:
        return False
    is_low = learning.late_errors.max() < LOW_ERROR * learning.errors[0]
    if is_low and learning.stopped_early:  # the best epoch was kept, so jitter costs nothing
        return False
    jump = learning.total_rise / (len(learning.late_errors) - 1)
    return bool(
        jump > max(JUMP_OF_RECENT * learning.late_errors.mean(), JUMP_OF_FIRST * learning.errors[0])
    )


def _has_generalisation_gap(learning: _LearningCurve) -> bool:
    """Whether the test score is clearly below the training score. It only words advice."""
    train, test = np.clip([learning.train_score, learning.curve[-1, TEST_SCORE]], 0, 1).tolist()
    cases = learning.snapshot.tested.group_count
    chance = 2 * math.sqrt(max(train * (1 - train), test * (1 - test)) / cases)
    errors = learning.curve[:, TEST_ERROR]
    has_risen = errors[-(len(errors) // 10 + 1) :].mean() > RISEN * errors.min()
    return bool(train - test > max(chance, GAP_WITH_RISING_ERROR if has_risen else WIDE_GAP))


def _has_drifted(learning: _LearningCurve) -> bool:
    """A series' test rows may go worse because they are unlike the training rows."""
    if not learning.run.split.tests_latest:
        return False
    coverage = held_out_drift(learning.snapshot).coverage
    if coverage is not None and coverage < POOR_COVERAGE:
        return True
    return _has_distribution_shift(learning) and _has_generalisation_gap(learning)


def _has_distribution_shift(learning: _LearningCurve) -> bool:
    """Whether a series' test rows differ in a feature, or their answers are biased."""
    if not learning.run.split.tests_latest:
        return False
    drift = held_out_drift(learning.snapshot)
    return bool(drift.features or (drift.bias and drift.bias.is_clear))


def _is_overfitting(learning: _LearningCurve) -> bool:
    return _has_generalisation_gap(learning) and not _has_distribution_shift(learning)


def _is_still_falling(learning: _LearningCurve) -> bool:
    if learning.train_score >= GOOD_ENOUGH or learning.stopped_early:
        return False
    late, half = learning.late_errors, len(learning.late_errors) // 2
    fall = late[:half].mean() - late[half:].mean()
    recent = late[len(late) * 3 // 4 - 1] - late[-1]
    # One drop between two plateaus is no progress.
    if learning.total_rise >= fall or recent <= fall / 8:
        return False
    # With raw inputs, an error that barely moves means saturation rather than a small rate.
    if learning.run.settings.standardise and learning.errors[0] - learning.errors[-1] < 12 * fall:
        return True
    if learning.train_score < DOING_WELL:
        return bool(fall > WORTHWHILE_FALL * late.mean())
    return bool(recent > WORTHWHILE_FALL_WHEN_WELL * late.mean())


def _is_underfit(learning: _LearningCurve) -> bool:
    split, model, hidden = learning.run.split, learning.snapshot.model, learning.run.settings.hidden
    max_rows = max(100, min(EVALUATED_ROWS, 200_000_000 // model.weights.size))
    rows = sample_positions(len(split.train_rows), max_rows)
    _, predictions = model.forward(split.train.inputs(rows))
    expected = EXPECTED_OF_A_HIDDEN_LAYER if hidden else EXPECTED_OF_A_LINE
    return model.task.is_underfit(predictions, split.train.targets[rows], expected)


def _overshot_and_failed(learning: _LearningCurve) -> bool:
    run = learning.run
    overshot = run.edited_at is None and first_epoch_overshot(
        run.weights_at(0)[None], run.weights_at(1)[None]
    )
    return bool(overshot) and _is_underfit(learning)


def _is_stuck(learning: _LearningCurve) -> bool:
    settings = learning.run.settings
    return not (settings.keep_best and settings.hidden) and _is_underfit(learning)


def _has_ordered_outputs(learning: _LearningCurve) -> bool:
    return learning.run.settings.output == "codes"


def _has_wide_loss_gap(learning: _LearningCurve) -> bool:
    return bool(learning.curve[-1, TEST_ERROR] > WIDE_LOSS_RATIO * learning.errors[-1])


_RULES: list[tuple[Callable[[_LearningCurve], bool], Symptom]] = [
    (_is_oscillating, Symptom.RATE_TOO_HIGH),
    (_has_drifted, Symptom.DRIFT),
    (_is_overfitting, Symptom.MEMORISING),
    (_is_still_falling, Symptom.IMPROVING),
    (_overshot_and_failed, Symptom.RATE_TOO_HIGH),
    (_is_stuck, Symptom.STUCK),
]
"""The first that applies decides."""
_LETTER_RULES: list[tuple[Callable[[_LearningCurve], bool], Symptom]] = [
    (_has_ordered_outputs, Symptom.STUCK),
    (_is_oscillating, Symptom.RATE_TOO_HIGH),
    (_has_wide_loss_gap, Symptom.MEMORISING),
    (_is_still_falling, Symptom.IMPROVING),
]
"""Many letters can follow the same few, so a low accuracy is no symptom."""


def diagnose(snapshot: Snapshot) -> Symptom | None:
    """Return the symptom of the first rule that applies, or None."""
    if snapshot.run.diverged and snapshot.is_result:
        return Symptom.RATE_TOO_HIGH
    learning = _LearningCurve(snapshot)
    if len(learning.curve) < 2:
        return None
    rules = _LETTER_RULES if snapshot.dataset.predicts_letters else _RULES
    return next((symptom for applies, symptom in rules if applies(learning)), None)


def first_epoch_overshot(start: Floats, after: Floats) -> Mask:
    """Return (runs,): whether any weight moved far past a useful size in the first epoch.

    `start` and `after` are (runs, members, weights).
    """
    with np.errstate(all="ignore"):
        return np.asarray(np.abs(after.astype(float) - start).max(axis=(1, 2)) > USEFUL_WEIGHT)
