"""Confidence intervals and paired tests, at the 95% level, for rows that may come in groups.

tests/benchmarks/coverage.py measures by simulation how often each of them holds.
"""

import math
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

import numpy as np

from iris_gui.arrays import Indices, Mask, Numbers

Interval = tuple[float, float]
Z_95 = 1.959964
"""The standard normal quantile for a two-sided 95% interval."""
MIN_DIFFERING_GROUPS = 5
"""Fewer would all favour one side by chance too often."""
_NORMAL_VARIATION = {1: math.sqrt(math.pi / 2 - 1), 2: math.sqrt(2)}
"""The coefficient of variation of normal errors' sizes, and of their squares."""
_MAX_STEPS, _MIN_SERIES_SIZE, _STEPS_PER_LAG = 100, 2.0, 4
_KURTOSIS_PER_SKEW = 3.0
_MAX_STRETCH = 1.25
"""So that one wild row cannot make the upper end absurd."""
_WORST_ROW_REPEATS = {1: 0, 2: 2}
_SHORTFALL_POWER = {1: 0.3, 2: 1.0}
"""Rare large errors make most of an RMSE, but little of a mean absolute error."""
_SERIES_FACTORS = (0.2, 10.0)
"""Bounds on a series' interval, in times its error. With two or three test times, Student's t
would give thousands, which no series of tests/benchmarks/series.py comes near."""
_PRIOR_SUBJECTS = 0.5
"""Imagined, with rows that are all alike, since a few subjects may lack the one that goes wrong."""


class Significance(StrEnum):
    """The outcome of a paired test of one model against another."""

    AHEAD = auto()
    LEVEL = auto()
    BEHIND = auto()


@dataclass(frozen=True, eq=False)
class Sampling:
    """How the scored rows depend on each other, which decides how far a score can be trusted."""

    groups: Indices
    """(rows,) Rows with the same number belong together."""
    are_subjects: bool = True
    """False for repeats of one row: however many there are, they count as one case."""
    design_effect: float = 1.0
    """What multiplies every variance, for dependence that the groups do not show."""
    steps: Indices | None = None
    """(rows,) In a series: each row's short step in time. The groups are then long stretches."""
    max_size: float = math.inf
    """In a series: the most independent cases that its errors leave room for."""

    @staticmethod
    def independent(rows: int) -> "Sampling":
        return Sampling(np.arange(rows))

    @staticmethod
    def of_series(ranks: Indices, stretches: int, design_effect: float = 1.0) -> "Sampling":
        """Group a series into equal stretches (batch means). `ranks` number its times from 0."""
        times = int(ranks.max(initial=0)) + 1
        groups, steps = (ranks * min(count, times) // times for count in (stretches, _MAX_STEPS))
        return Sampling(groups, design_effect=design_effect, steps=steps)

    @property
    def in_time(self) -> bool:
        return self.steps is not None

    def given_errors(self, errors: Numbers) -> "Sampling":
        """Return it with a series' size limited by how long these (rows,) errors run on."""
        if self.steps is None or not len(errors):
            return self
        means = self.step_means(errors)
        # Their own mean has absorbed one case, so even a random walk would seem to have a few.
        return replace(self, max_size=max(_MIN_SERIES_SIZE, serial_size(means) - 1))

    def step_means(self, values: Numbers) -> Numbers:
        """Return the mean of (rows,) values at each of a series' steps, oldest first."""
        assert self.steps is not None
        counts = np.bincount(self.steps)
        return np.asarray(np.bincount(self.steps, values / counts[self.steps])[counts > 0], float)

    def at_effective_size(self) -> "Sampling":
        """Return it with variances scaled up to a series' size, for values that hide their runs."""
        return replace(self, design_effect=self._effective_groups / self.effective_size)

    def across_subjects(self) -> "Sampling":
        """Return it as cross-sections, if it is a panel with too few times for a test over time.

        The rows of one time then count as cases, and further times add none.
        """
        if not self.in_time or self.group_count >= MIN_DIFFERING_GROUPS:
            return self
        effect = self.design_effect * self.group_count
        return Sampling(np.arange(len(self.groups)), design_effect=effect)

    def subset(self, rows: Mask | slice) -> "Sampling":
        steps = None if self.steps is None else self.steps[rows]
        return replace(self, groups=self.groups[rows], steps=steps)

    @property
    def group_count(self) -> int:
        return len(self._sizes)

    @cached_property
    def effective_size(self) -> float:
        """Kish's: how many independent rows these are worth, if a subject's rows are all alike."""
        return min(self._effective_groups, self.max_size) / self.design_effect

    def effective_size_of(self, values: Numbers, for_wilson: bool = False) -> float:
        """Return the same for these (rows,) values, by how alike they are within subjects.

        Wilson's interval takes its size as known, so for it the size is cut by Student's t (Korn
        and Graubard), and leans towards `effective_size`.
        """
        least, rows = self.effective_size, len(values)
        is_clustered = self.are_subjects and not self.in_time and 1 < self.group_count < rows
        if not is_clustered or not (variance := float(values.var())):
            return least
        of_mean = self.standard_error(values) ** 2
        if for_wilson:
            prior = _PRIOR_SUBJECTS / (self._effective_groups + _PRIOR_SUBJECTS)
            of_mean = (1 - prior) * of_mean * (self._t_95 / Z_95) ** 2 + prior * variance / least
        return max(least, variance / max(of_mean, variance * self.design_effect / rows))

    def proportion_interval(self, successes: Mask | Numbers) -> Interval:
        """Return Wilson's interval for the mean of (rows,) zeros and ones."""
        values = np.asarray(successes, float)
        size = self.effective_size_of(values, for_wilson=True)
        return wilson_interval(float(values.sum()) / max(1, len(values)), size)

    def standard_error(self, values: Numbers) -> float:
        """Return that of the mean of a value for each row, by the delete-a-group jackknife."""
        count = self.group_count
        if count < 2:
            return math.inf
        shifts = self._group_sums(values - values.mean()) / (len(values) - self._sizes)
        return math.sqrt(self.design_effect * (count - 1) / count * float(shifts @ shifts))

    def compare(self, differences: Numbers, decisive: "Sampling | None" = None) -> Significance:
        """Test whether the mean of paired differences is zero, by Student's t.

        If a few rows carry all the spread, give those as `decisive`, for the degrees of freedom.
        """
        mean, decisive = float(differences.mean()), decisive or self
        differing = int(np.count_nonzero(self._group_sums(differences)))
        if min(differing, decisive.group_count) < MIN_DIFFERING_GROUPS:
            return Significance.LEVEL
        margin = decisive._t_95 * self.standard_error(differences)
        if abs(mean) <= max(margin, self._serial_margin(differences)):
            return Significance.LEVEL
        return Significance.AHEAD if mean > 0 else Significance.BEHIND

    def error_interval(self, errors: Numbers, power: int, shortfall: float = 1.0) -> Interval:
        """Return an interval for mean(|errors| ** power) ** (1 / power): the MAE, or the RMSE.

        It is Student's, on the logarithm. Skewed errors make a sample look better than it is, as
        it mostly lacks the rare large ones. So the upper end stretches with the variation beyond
        that of normal errors, and the RMSE's allows for the worst row to come again. It also grows
        with `shortfall`: how many times more the training targets varied than the tested ones.
        """
        values = np.abs(errors) ** power
        if not (mean := float(values.mean())):
            return 0.0, 0.0
        normal = _NORMAL_VARIATION[power]  # a few rows may agree by chance
        # What differs between rows of one time, such as a panel's shops, averages out.
        units = (self.step_means(values) if self.in_time else values) / mean
        variation = max(normal, float(units.std(ddof=len(units) > 1)))
        size = self.effective_size_of(values / mean)
        # Where a subject's rows differ, small subjects tell of the spread as well as large ones.
        cases = min(self.group_count, max(self._effective_groups, size * self.design_effect))
        scale = student_t_95(cases - 1) / math.sqrt(size)
        low = math.exp(-scale * variation)
        tail = variation
        if power == 2:  # skew shows even in a sample that has missed the tail
            tail = max(variation, math.sqrt(2 + _KURTOSIS_PER_SKEW * _skewness(errors) ** 2))
        stretched = min(power * _MAX_STRETCH, scale * tail * math.sqrt(tail / normal))
        high = math.exp(max(scale * variation, stretched))
        high *= 1 + _WORST_ROW_REPEATS[power] * float(values.max() / values.sum())
        error, low, high = (each ** (1 / power) for each in (mean, low, high))
        if not self.in_time:
            return error * low, error * high * shortfall ** _SHORTFALL_POWER[power]
        least, most = _SERIES_FACTORS
        return error * max(least, low), error * min(most, high * self._growth(errors))

    def _growth(self, errors: Numbers) -> float:
        """By what factor a series' errors would grow over as long again, at their rate so far.

        It counts the less, the less they run on: independent errors only seem to grow.
        """
        if self.steps is None or not np.ptp(self.steps):
            return 1.0
        sizes = np.abs(errors)
        slope = np.polyfit(self.steps / np.ptp(self.steps), sizes / sizes.mean(), 1)[0]
        return 1 + max(0.0, float(slope)) * math.sqrt(_MIN_SERIES_SIZE / self.max_size)

    def _serial_margin(self, values: Numbers) -> float:
        """Half the width of the interval for a series' mean, from its autocovariances; else 0.

        They are summed for as long as they stay positive (Geyer). The further that reaches, the
        more the mean has absorbed, and the fewer degrees of freedom are left.
        """
        if self.steps is None or not len(values):
            return 0.0
        sums = np.bincount(self.steps, values - values.mean())[np.bincount(self.steps) > 0]
        products = np.correlate(sums, sums, "full")[len(sums) - 1 :]
        lags = int(np.append(products[1:] <= 0, True).argmax())
        variance = (products[0] + 2 * products[1 : lags + 1].sum()) / len(values) ** 2
        windows = max(_MIN_SERIES_SIZE, len(sums) / (_STEPS_PER_LAG * lags + 1))
        return student_t_95(windows) * math.sqrt(self.design_effect * variance / (1 - 1 / windows))

    def _group_sums(self, values: Numbers) -> Numbers:
        if self._is_ungrouped:
            return values
        return np.asarray(np.bincount(self.groups, values)[self._counts > 0], float)

    @cached_property
    def _is_ungrouped(self) -> bool:
        """A quick check for the commonest case, in which each row is a group of its own."""
        return bool((self.groups[1:] > self.groups[:-1]).all())

    @cached_property
    def _counts(self) -> Indices:
        return np.bincount(self.groups)

    @cached_property
    def _sizes(self) -> Indices:
        if self._is_ungrouped:
            return np.broadcast_to(1, len(self.groups))
        return np.asarray(self._counts[self._counts > 0])

    @cached_property
    def _effective_groups(self) -> float:
        if not self.are_subjects or not len(self.groups):
            return self.group_count
        return len(self.groups) ** 2 / float(np.square(self._sizes, dtype=float).sum())

    @property
    def _t_95(self) -> float:
        return student_t_95(self._effective_groups - 1)


def serial_correlation(values: Numbers) -> float:
    """Return the lag-1 autocorrelation of values that are in order of time, from 0 to 1."""
    scaled = values / (float(np.abs(values).max(initial=0)) or 1)
    if len(values) < 3 or not (variance := scaled.var()):
        return 0.0
    return float(np.clip(1 - np.square(np.diff(scaled)).mean() / (2 * variance), 0, 1))


def serial_size(values: Numbers) -> float:
    """Return the effective sample size of such values, as a first-order autoregression."""
    correlation = serial_correlation(values)
    return len(values) * (1 - correlation) / (1 + correlation)


def _skewness(values: Numbers) -> float:
    scores = (values - values.mean()) / (values.std() or 1)
    return float((scores * scores * scores).mean())


def student_t_95(degrees_of_freedom: float) -> float:
    """Return Student's two-sided 95% quantile, by the Cornish-Fisher expansion.

    It is within 1% from two degrees of freedom on.
    """
    x = 1 / max(1.0, degrees_of_freedom)
    return Z_95 + x * (2.372272 + x * (2.822499 + x * (2.555850 + x * 1.589534)))


def wilson_interval(proportion: float, count: float) -> Interval:
    """Return the 95% Wilson interval for a proportion of `count` independent trials."""
    if count <= 0:
        return 0.0, 1.0
    centre = (proportion * count + Z_95 * Z_95 / 2) / (count + Z_95 * Z_95)
    half = (
        Z_95
        * math.sqrt(count * proportion * (1 - proportion) + Z_95 * Z_95 / 4)
        / (count + Z_95 * Z_95)
    )
    return max(0.0, centre - half), min(1.0, centre + half)
