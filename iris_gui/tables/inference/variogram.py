"""Statistics of how values in a sequence depend on their neighbours.

Persistence is one minus the ratio of the variogram at lag 1 to that some rows further on. It is
near 1 for a random walk, and near 0 for independent rows. Unlike the autocorrelation, it stays so
when they are sorted by a measurement, since a row is then no more like the next than the tenth.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from iris_gui.arrays import Indices, Numbers, mean_ranks
from iris_gui.tables.profile import run_starts

MIN_ROWS, MIN_CHANGES, MAX_LAG = 20, 8, 20
SIGNIFICANT, MAX_CHANCE_LEVEL = 3.5, 0.5
"""The first, divided by the root of the number of steps, is a level that chance seldom reaches."""
UNEVEN, EVEN = 0.67, 0.7
"""Levels of evenness: the steps' mean size over their root mean square."""
TOGETHER, JUMPING, APART = 0.5, 0.2, 0.05
"""Levels of the correlation between the sizes of two columns' steps, and of its excess."""


class Variogram:
    """How values that are in order depend on their neighbours. A level that may be chance is 0.

    Numbers go by their ranks, so that no outlier decides. Given `ids`, only rows with the same
    one are compared.
    """

    def __init__(
        self, values: Numbers, are_classes: bool, ids: Numbers | Indices | None = None
    ) -> None:
        is_known = ~np.isnan(values)
        values, self._ids = values[is_known], None if ids is None else ids[is_known]
        _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
        self._are_classes = are_classes
        self._values = codes if are_classes else mean_ranks(values)
        changes = len(run_starts(codes)) - 1
        self.recurs = changes >= 2 * len(counts) + 2 if are_classes else changes >= MIN_CHANGES
        """False if the rows are merely sorted by class."""
        self.persistence = self.autocorrelation = 0.0
        if len(values) < MIN_ROWS or len(counts) < 2:
            return
        length = len(values) / (1 if self._ids is None else len(run_starts(self._ids)))
        longest = int(np.clip(length // (6 if ids is None else 2), 3, MAX_LAG))
        lags = np.unique(np.linspace(longest / 2 + 0.5, longest, 4).round().astype(int))
        near, far = self._at(1), float(np.mean([self._at(lag) for lag in lags]))
        if are_classes:
            overall = 1 - float(np.square(counts / len(values)).sum())
        else:
            overall = 2 * float(self._values.var())
        # Rows of a rare class are what carry the evidence, however many others there are.
        steps = min(len(values), 4 * (len(values) - int(counts.max())))
        chance = min(MAX_CHANCE_LEVEL, SIGNIFICANT / np.sqrt(steps))
        self.persistence, self.autocorrelation = (
            1 - near / scale if near < (1 - chance) * scale else 0.0 for scale in (far, overall)
        )

    @property
    def steps(self) -> Numbers:
        steps = np.diff(self._values)
        return np.asarray(steps - steps.mean())

    @property
    def evenness(self) -> float:
        """The steps' mean size over their root mean square. Normal steps have 0.8."""
        steps = self.steps
        return float(np.abs(steps).mean() / (steps.std() or np.inf))

    @property
    def growth(self) -> float:
        """The ratio of the variogram at lag 2 to that at lag 1."""
        return self._at(2) / (self._at(1) or np.inf)

    def _at(self, lag: int) -> float:
        """How much values differ at this lag, apart from a steady rise or fall."""
        later, earlier = self._values[lag:], self._values[:-lag]
        if self._ids is not None:
            is_same = self._ids[lag:] == self._ids[:-lag]
            later, earlier = later[is_same], earlier[is_same]
        if not len(later):
            return np.nan
        if self._are_classes:
            return float(np.mean(later != earlier))
        steps = later - earlier
        return float(steps.var() if self._ids is None else np.square(steps).mean())


class JointSteps(NamedTuple):
    """Medians that describe the row-to-row steps of several columns."""

    size_correlation: float
    """Between the sizes of two columns' steps."""
    excess: float
    """The part of that which normal steps with the same correlation would not have."""
    evenness: float
    """The steps' mean size over their root mean square. Normal steps have 0.8."""

    @classmethod
    def of(cls, variograms: Sequence[Variogram]) -> Self | None:
        """None unless two or more of them have equally many steps that vary."""
        varying = [each.steps for each in variograms if np.abs(each.steps).std()]
        length = max(map(len, varying), default=0)
        steps = np.array([each for each in varying if len(each) == length])
        if len(steps) < 2:
            return None
        sizes, pairs = np.abs(steps), np.triu_indices(len(steps), 1)
        together = np.corrcoef(sizes)[pairs]
        excess = together - np.square(np.corrcoef(steps)[pairs])
        evenness = sizes.mean(axis=1) / steps.std(axis=1)
        return cls(*(float(np.median(each)) for each in (together, excess, evenness)))

    @property
    def jump_together(self) -> bool:
        """Whether the columns mostly creep, and then leap at the same rows, as batches do."""
        is_shared = self.size_correlation > TOGETHER or self.excess > JUMPING
        return is_shared and self.evenness < UNEVEN

    @property
    def are_independent_noise(self) -> bool:
        """Whether each column steps evenly and by itself, as noisy sensors do."""
        return self.evenness > EVEN and max(self.excess, self.size_correlation / 4) < APART
