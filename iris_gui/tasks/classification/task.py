"""Classification: each class has a code of target outputs, and the nearest code is predicted."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers
from iris_gui.network.losses import cross_entropy, squared_error
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.sample_names import display_names
from iris_gui.tasks.classification import calibration
from iris_gui.tasks.classification.codes import (
    class_probabilities,
    make_codes,
    nearest_code,
)
from iris_gui.tasks.classification.score import ClassificationScore
from iris_gui.tasks.intervals import Sampling
from iris_gui.tasks.task import PresetDefaults, Task

RARE_FRACTION = 0.3
"""A class is rare if it has less than this fraction of the mean class size."""
MAX_CLASSES_WITH_RARE = 5
"""Among more, some are always small, so none of them is singled out as rare."""
CONFIDENT_PROBABILITY = 0.9


@dataclass(eq=False)
class Classification(Task):
    """A classification task, with its class counts, calibration and decision threshold."""

    name = TaskName.CLASSIFICATION
    preset_defaults = PresetDefaults(hidden=(64, 64), updates=800, decay=3.0)
    needs_validation_rows = False
    greater_is_better = True

    classes: tuple[str, ...]
    coding: str
    counts: Indices
    """(classes,) The training rows in each class."""
    is_sample: bool
    temperature: float = 1.0
    threshold: float | None = None
    """With two classes, the probability from which `positive` is predicted. None is 0.5."""
    positive: int = -1
    """The class that is looked for. Unless it is given, that with the fewest rows."""
    max_code_distance: float = 0.4
    """A prediction is ambiguous if any output is further than this from its code."""
    biases: tuple[float, ...] = ()
    """(classes,) Added to the logits, after the temperature. Empty for none."""

    def __post_init__(self) -> None:
        self.codes = make_codes(self.coding, len(self.classes))
        self.output_count = self.codes.shape[1]
        self.output_activation = "softmax" if self.coding == "softmax" else "sigmoid"
        if self.positive < 0:
            self.positive = len(self.counts) - 1 - int(self.counts[::-1].argmin())

    @property
    def names(self) -> tuple[str, ...]:
        """The classes as they are shown."""
        return display_names(self.classes, self.is_sample)

    @property
    def rare(self) -> int | None:
        is_small = self.counts[self.positive] < RARE_FRACTION * self.counts.mean()
        return self.positive if is_small and len(self.counts) <= MAX_CLASSES_WITH_RARE else None

    @property
    def is_calibrated(self) -> bool:
        return self.temperature != 1 or bool(self.biases)

    @property
    def supports_threshold(self) -> bool:
        return len(self.classes) == 2

    @classmethod
    def fit(cls, dataset: Dataset, rows: Indices, coding: str) -> Self:
        counts = np.bincount(dataset.class_indices[rows], minlength=len(dataset.classes))
        task = cls(dataset.classes, coding, counts, bool(dataset.table.sample))
        if dataset.table.is_embedded and len(counts) > 2:  # or one photograph in six is "not sure"
            return replace(task, max_code_distance=0.5)
        return task

    @staticmethod
    def strata(targets: Numbers) -> Indices:
        return targets.astype(np.intp)

    def calibrate(
        self, outputs: Floats, targets: Numbers, threshold: float | None, effective_size: int = 0
    ) -> Self:
        task = self
        if len(targets) and self.coding == "softmax":
            temperature = calibration.fit_temperature(outputs, self.encode_targets(targets))
            temperature = calibration.inflate_temperature(
                temperature, effective_size or len(targets)
            )
            counts = np.bincount(self.strata(targets), minlength=len(self.classes))
            biases = calibration.fit_biases(outputs, temperature, counts.astype(float))
            task = replace(self, temperature=temperature, biases=biases)
        if len(self.classes) > 2:
            return task
        if threshold is None and len(targets) and self.rare is not None:
            roc = task.roc(task.apply_calibration(outputs), targets)
            threshold = calibration.threshold_for_rare_class(roc)
        return replace(task, threshold=threshold)

    def adjust_to_ensemble(self, members: Floats, outputs: Floats, targets: Numbers) -> Self:
        """Refit the biases so that the ensemble's class totals match its members'.

        One doubting member lifts the mean far above zero, and a temperature magnifies that.
        """
        if not self.biases:
            return self
        counts = self.apply_calibration(members.astype(float)).mean(axis=0).sum(axis=0)
        # Starting from the biases so far, so that an ensemble that agrees keeps them.
        shifts = calibration.fit_biases(self.apply_calibration(members.mean(axis=0)), 1, counts)
        biases = np.clip(np.add(self.biases, shifts), -calibration.MAX_BIAS, calibration.MAX_BIAS)
        return replace(self, biases=tuple(biases.tolist()))

    def encode_targets(self, targets: Numbers) -> Numbers:
        return self.codes.take(targets.astype(np.intp), axis=0)

    def loss(self, outputs: Floats, encoded_targets: Floats) -> Floats:
        return (cross_entropy if self.coding == "softmax" else squared_error)(
            outputs, encoded_targets
        )

    def apply_calibration(self, outputs: Floats) -> Floats:
        if not self.is_calibrated:
            return outputs
        return calibration.scale_logits(outputs, self.temperature, self.biases)

    def decode(self, outputs: Floats) -> Numbers:
        if self.threshold is None:
            return nearest_code(outputs, self.codes).astype(float)
        reached = self.probabilities(outputs)[..., self.positive] >= self.threshold
        return np.where(reached, float(self.positive), 1.0 - self.positive)

    def probabilities(self, outputs: Floats) -> Floats:
        """Return the class probabilities, (..., classes). They sum to 1."""
        return outputs if self.coding == "softmax" else class_probabilities(outputs, self.codes)

    def roc(self, outputs: Floats, targets: Numbers) -> calibration.RocCurve:
        probabilities = self.probabilities(outputs)[:, self.positive]
        return calibration.roc_curve(probabilities, targets == self.positive)

    def baseline_prediction(self) -> float:
        return float(self.counts.argmax())

    def row_skills(self, predictions: Numbers, targets: Numbers) -> Numbers:
        return np.asarray(predictions == targets, float)

    def metric(self, skill: Numbers) -> Numbers:
        return skill

    def score(
        self,
        outputs: Floats | None,
        predictions: Numbers,
        targets: Numbers,
        sampling: Sampling | None = None,
    ) -> ClassificationScore:
        return ClassificationScore(
            self.classes,
            self.is_sample,
            self.strata(targets),
            self.strata(predictions),
            None if outputs is None else self.probabilities(outputs),
            self.counts / self.counts.sum(),
            self.positive,
            self.rare,
            sampling or Sampling.independent(len(targets)),
        )

    def baseline_score(self, targets: Numbers, sampling: Sampling) -> ClassificationScore:
        score = self.score(
            None, np.full(len(targets), self.baseline_prediction()), targets, sampling
        )
        shares = np.broadcast_to(score.class_shares, (len(targets), len(self.classes)))
        return replace(score, probabilities=shares)

    def is_error(self, predictions: Numbers, targets: Numbers) -> Mask:
        return np.asarray(predictions != targets)

    def row_errors(self, outputs: Floats, targets: Numbers) -> Numbers:
        distances = np.abs(outputs - self.encode_targets(targets))
        return np.asarray(-np.log(1 - distances + 1e-300).sum(axis=1))

    def is_ambiguous(self, outputs: Floats, predictions: Numbers) -> Mask:
        if self.threshold is None:
            distances = np.abs(outputs.T - self.codes.T.take(self.strata(predictions), axis=1))
            return np.asarray(distances.max(axis=0) > self.max_code_distance)
        # The same margin, around the threshold in place of one half.
        share = self.probabilities(outputs)[:, self.positive]
        towards, against = share * (1 - self.threshold), (1 - share) * self.threshold
        return np.asarray(
            np.minimum(towards, against) > self.max_code_distance * (towards + against)
        )

    def is_confident(self, outputs: Floats, predictions: Numbers) -> Mask:
        own = np.take_along_axis(
            self.probabilities(outputs), self.strata(predictions)[:, None], axis=1
        )
        return np.asarray(own[:, 0] >= CONFIDENT_PROBABILITY)

    def is_underfit(self, predictions: Numbers, targets: Numbers, fraction: float) -> bool:
        right, y_true = predictions == targets, self.strata(targets)
        sizes = np.bincount(y_true)
        recall = np.bincount(y_true, right) / np.maximum(sizes, 1)
        ignores_a_class = ((recall < 0.3) & (sizes > 0.6 * sizes.mean())).any()
        baseline = sizes.max() / len(y_true)
        lags = baseline < 0.7 and right.mean() < baseline + fraction * (1 - baseline)
        return bool(ignores_a_class or lags)

    def run_scores(self, skills: Numbers, total: int) -> list[float]:
        return [round(skill * total) for skill in skills.tolist()]
