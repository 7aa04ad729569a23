"""Says what is wrong with a run, when something clearly is."""

from enum import StrEnum, auto

import numpy as np
from numpy.typing import NDArray

from iris_gui.learning.activations import Floats
from iris_gui.learning.exercise import evenly
from iris_gui.learning.network import Network
from iris_gui.learning.run import EPOCH, TEST_ACCURACY, TEST_ERROR, TRAIN_ACCURACY, TRAIN_ERROR
from iris_gui.learning.snapshot import Snapshot
from iris_gui.learning.stack import MEASURED_ROWS
from iris_gui.tables.table import Numbers


class Symptom(StrEnum):
    IMPROVING = auto()
    STUCK = auto()
    RATE_TOO_HIGH = auto()
    MEMORISING = auto()


def diagnose(snapshot: Snapshot) -> Symptom | None:
    """Only memorising, which nothing else can reveal, looks at the test rows."""
    run = snapshot.run
    if run.diverged and snapshot.epoch == run.epoch:
        return Symptom.RATE_TOO_HIGH
    curve = run.curve_to(snapshot.epoch)
    curve = curve[curve[:, EPOCH] >= (run.edited_at or 0)]
    if len(curve) < 2:
        return None
    errors, accuracy = curve[:, TRAIN_ERROR], curve[-1, TRAIN_ACCURACY]
    late = errors[curve[:, EPOCH] >= (curve[0, EPOCH] + curve[-1, EPOCH]) / 2]
    late = late if len(late) > 1 else errors[-2:]
    half = len(late) // 2
    fall = late[:half].mean() - late[half:].mean()
    rises = np.maximum(np.diff(late), 0).sum()
    bounce = rises / max(1, len(late) - 1)

    if (
        len(late) > 3
        and accuracy < 0.99
        and bounce > 0.05 * late.mean()
        and bounce > 0.012 * errors[0]
    ):
        return Symptom.RATE_TOO_HIGH
    if _is_memorising(snapshot, curve):
        return Symptom.MEMORISING
    # Falling to the very end: one drop between two plateaus is not progress.
    recent = late[len(late) * 3 // 4 - 1] - late[-1]
    steady = rises < fall and recent > fall / 8
    # With raw inputs, an error that barely moves means saturation rather than a small rate.
    barely_moved = run.settings.standardise and errors[0] - errors[-1] < 12 * fall
    # The better it already does, the faster the error must be falling to be worth more epochs.
    worthwhile = fall > 0.04 * late.mean() if accuracy < 0.93 else recent > 0.15 * late.mean()
    if steady and accuracy < 0.97 and (worthwhile or barely_moved):
        return Symptom.IMPROVING
    if _has_not_learned(snapshot):
        flung = was_flung(run.network, run.states[0][0], run.states[1][0])[0]
        return Symptom.RATE_TOO_HIGH if flung and run.edited_at is None else Symptom.STUCK
    return None


def _is_memorising(snapshot: Snapshot, curve: Numbers) -> bool:
    """Far better on the training rows than chance explains, and worse on the others than before."""
    train, test = curve[-1, TRAIN_ACCURACY], curve[-1, TEST_ACCURACY]
    chance = 2 * np.sqrt(max(train * (1 - train), test * (1 - test)) / snapshot.total)
    errors = curve[:, TEST_ERROR]
    worse = errors[-(len(errors) // 10 + 1) :].mean() > 1.6 * errors.min()
    return bool(worse and train - test > max(0.07, chance))


def _has_not_learned(snapshot: Snapshot) -> bool:
    """Whether it does little better than guessing on its own training rows, or ignores a class."""
    exercise, model = snapshot.exercise, snapshot.model
    most = max(100, min(MEASURED_ROWS, 200_000_000 // model.network.weight_count))
    rows = evenly(len(exercise.train_rows), most)
    labels = exercise.train_labels[rows]
    right = model.respond(exercise.train_inputs[rows])[1] == labels
    sizes = np.bincount(labels)
    recall = np.bincount(labels, right) / np.maximum(sizes, 1)
    ignored = (recall < 0.3) & (sizes > 0.6 * sizes.mean())
    guessing = sizes.max() / len(labels)
    # Some tables are just hard, so a network that already has a hidden layer gets more leeway.
    expected = guessing + (0.25 if snapshot.run.settings.hidden else 0.45) * (1 - guessing)
    return bool(ignored.any() or (guessing < 0.7 and right.mean() < expected))


def was_flung(network: Network, start: Floats, after_one_epoch: Floats) -> NDArray[np.bool_]:
    """(runs,) Whether the first epoch threw any weight far beyond a useful size."""
    with np.errstate(all="ignore"):
        moves = network.layers(np.abs(after_one_epoch.astype(float) - start))
    return np.asarray(np.max([layer.max(axis=(1, 2)) for layer in moves], axis=0) > 8)
