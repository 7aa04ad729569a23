"""A run at one kept epoch. Everything on screen is drawn from the same Snapshot."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from iris_gui.learning.activations import Floats
from iris_gui.learning.exercise import Exercise
from iris_gui.learning.model import Model
from iris_gui.learning.run import Run
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.table import Indices


@dataclass(frozen=True, eq=False)
class Snapshot:
    run: Run
    index: int
    """Among the run's kept epochs."""
    model: Model
    test_outputs: Floats = field(repr=False)
    """(test rows, outputs)"""
    predictions: Indices = field(repr=False)
    """(test rows,)"""
    confusion: Indices = field(repr=False)
    """(true class, predicted class): how many test rows."""

    @property
    def exercise(self) -> Exercise:
        return self.run.exercise

    @property
    def dataset(self) -> Dataset:
        return self.run.exercise.dataset

    @property
    def epoch(self) -> int:
        return self.run.epochs[self.index]

    @property
    def is_trained(self) -> bool:
        return self.epoch > 0 or self.run.edited_at == 0

    @property
    def correct(self) -> int:
        return int(self.confusion.trace())

    @property
    def total(self) -> int:
        return len(self.predictions)

    @cached_property
    def always_missed(self) -> list[int]:
        """The classes that have test rows, and none of them right."""
        return missed_classes(self.confusion)

    def rows_in_cell(self, truth: int, predicted: int) -> Indices:
        exercise = self.exercise
        inside = (exercise.test_labels == truth) & (self.predictions == predicted)
        return np.asarray(exercise.test_rows[inside])


def model_at(run: Run, index: int = -1) -> Model:
    return Model(run.exercise, run.network, run.states[index][0].astype(float))


def take_snapshot(run: Run, index: int = -1) -> Snapshot:
    model, exercise = model_at(run, index), run.exercise
    outputs, predictions = model.respond(exercise.test_inputs)
    confusion = confusion_of(exercise, predictions)
    return Snapshot(run, index % len(run.epochs), model, outputs, predictions, confusion)


def confusion_of(exercise: Exercise, predictions: Indices) -> Indices:
    classes = len(exercise.dataset.classes)
    cells = exercise.test_labels * classes + predictions
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def missed_classes(confusion: Indices) -> list[int]:
    return [int(k) for k in np.flatnonzero(confusion.any(axis=1) & (confusion.diagonal() == 0))]


def likely_range(correct: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for the accuracy that this score estimates."""
    z = 1.959964
    centre = (correct + z * z / 2) / (total + z * z)
    half = z * math.sqrt(correct * (total - correct) / total + z * z / 4) / (total + z * z)
    return max(0.0, centre - half), min(1.0, centre + half)
