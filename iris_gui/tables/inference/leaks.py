"""Finds target leakage: columns that give the answer away, certainly or possibly.

Everything here sees only the rows that it is given, which are a split's training rows.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from statistics import NormalDist

import numpy as np

from iris_gui.arrays import Indices, Mask, Numbers, mean_ranks, sample_positions
from iris_gui.jobs import Job, Progress
from iris_gui.tables.cells import name_key
from iris_gui.tables.inference import name_hints
from iris_gui.tables.inference.exclusion import is_checkbox
from iris_gui.tables.inference.formulas import find_formula, is_conversion
from iris_gui.tables.profile import column_profile, run_starts
from iris_gui.tables.table import Column

MAX_ROWS = 4_000
MIN_ROWS = 16
ROWS_PER_COLUMN = 4
"""With fewer, nothing is certain: some of many columns fit by chance."""
FEW_COLUMNS = 8
"""Among so few, an exact copy of the target is no chance, even in a tiny table."""
FOLDS = 5
CLASS_SKILL, NUMBER_SKILL = 0.95, 0.9
"""The share of the baseline's error that a column must remove by itself, to be suspected."""
SUPPORTED_SKILL = 0.8
"""Enough for a column that has a placeholder for one class, or that follows another suspect."""
MIN_PROXY_CORRELATION = 0.7
MIN_VARIED_LEVELS = 6
"""With fewer values, the commonest is an ordinary category rather than a placeholder."""
MAX_PLACEHOLDER_CLASSES = 3
"""With more, telling one class from the rest is far from deciding the answer."""
MARGIN = 4
"""In mistakes. Without it, the petals of iris would be suspected in some splits."""
MAX_SUSPECTS = 5
"""Where more columns than this each decide the answer, the task is simply easy."""
MIN_EVIDENCE = 8
"""In nats: chance must give a pattern in under one table of e^8, whatever its width."""
SLIP_FRACTION = 0.01
MANY_COLUMNS = 1_000
"""With more, not every column is tried as a copy or a flag."""
MIN_LOOKUP_ROWS = 5
"""Numbers that repeat this often on average may be codes."""
MAX_LOOKUP_NUMBERS = 30
SHORTLIST, MIN_ROUGH_SKILL = 16, 0.25
ROUGH_CELLS, MIN_ROUGH_ROWS = 100_000, 96
USEFUL_LEVEL = 0.01


class LeakKind(StrEnum):
    """How a column gives the answer away. Projects store the values."""

    FORMULA = auto()
    """The target is a weighted sum or a product of it and other columns."""
    CONVERSION = auto()
    RELABELLING = auto()
    BLANKS = auto()
    """It is blank exactly for one class, or for all but one."""
    PREDICTIVE = auto()
    """It all but decides the answer, as a fine measurement may also do."""


@dataclass(frozen=True, eq=False)
class _Sample:
    """The rows on which columns are judged."""

    rows: Indices
    targets: Numbers
    groups: Indices
    """(rows,) Numbered from 0, in random order."""
    has_classes: bool
    column_count: int

    @cached_property
    def labels(self) -> Indices:
        return self.targets.astype(np.intp)

    @cached_property
    def class_sizes(self) -> Indices:
        return np.bincount(self.labels)

    def is_beyond_chance(self, levels: Numbers | Indices | Mask, by_group: bool = True) -> bool:
        """Whether no column is likely to sort the groups, or rows, into these levels by luck."""
        counts = np.unique(levels, return_counts=True)[1]
        orders = math.lgamma(len(levels) + 1) - sum(math.lgamma(n + 1) for n in counts.tolist())
        independent = (self.groups.max() + 1) / len(self.rows) if by_group else 1
        return bool(orders * independent > MIN_EVIDENCE + math.log(self.column_count))


def find_leaks(
    columns: Sequence[Column],
    target_name: str,
    targets: Numbers,
    classes: Sequence[str],
    rows: Indices,
    group_ids: Indices | None,
) -> Job[dict[int, LeakKind]]:
    """Return the leaking columns by position. `targets` and `group_ids` cover the whole table."""
    if not len(rows) or not columns or targets[rows].min() == targets[rows].max():
        return {}
    can_be_certain = len(rows) >= ROWS_PER_COLUMN * len(columns)
    random = np.random.default_rng(0)
    rows = random.permutation(rows[sample_positions(len(rows), MAX_ROWS)])
    groups = np.unique(rows if group_ids is None else group_ids[rows], return_inverse=True)[1]
    groups = random.permutation(groups.max() + 1)[groups]
    sample = _Sample(rows, targets[rows], groups, bool(classes), len(columns))

    shortlist, leaks = list(columns), {}
    if len(rows) >= MIN_ROWS:
        shortlist = yield from _shortlist(columns, sample)
        leaks = yield from _statistical_leaks(columns, shortlist, sample, can_be_certain)
    copy = LeakKind.RELABELLING if classes else LeakKind.CONVERSION
    needs_name = not can_be_certain and len(columns) > FEW_COLUMNS
    for column in columns if len(columns) <= MANY_COLUMNS else shortlist:
        if _is_copy(column, sample, target_name, classes, needs_name):
            leaks[column.position] = copy
    return dict(sorted(leaks.items()))


def _statistical_leaks(
    columns: Sequence[Column], shortlist: Sequence[Column], sample: _Sample, can_be_certain: bool
) -> Job[dict[int, LeakKind]]:
    """Return the columns that predict the target out of fold, alone or by a formula."""
    leaks = _class_leaks(columns, sample) if sample.has_classes else {}
    for column in shortlist:
        if column.position not in leaks and (kind := _single_column_leak(column, sample)):
            leaks[column.position] = kind
        yield Progress(0.8)
    if not can_be_certain:
        leaks = dict.fromkeys(leaks, LeakKind.PREDICTIVE)
    certain: dict[int, LeakKind] = {
        p: kind for p, kind in leaks.items() if kind is not LeakKind.PREDICTIVE
    }
    if len(leaks) - len(certain) > MAX_SUSPECTS:
        leaks = dict(certain)
    if can_be_certain and sample.has_classes and len(sample.class_sizes) <= MAX_PLACEHOLDER_CLASSES:
        for column in shortlist:
            if _has_placeholder_for_class(column, sample):
                leaks.setdefault(column.position, LeakKind.PREDICTIVE)
    suspects = [c for c in shortlist if leaks.get(c.position) is LeakKind.PREDICTIVE]
    for column in shortlist:
        if column.position not in leaks and any(_is_proxy(column, s, sample) for s in suspects):
            leaks[column.position] = LeakKind.PREDICTIVE
    if not sample.has_classes:
        rest = [column for column in columns if column.position not in certain]
        while terms := find_formula(rest, sample.rows, sample.targets):
            certain |= dict.fromkeys(terms, LeakKind.FORMULA)
            rest = [column for column in rest if column.position not in terms]
            yield Progress(0.9)
        # As in a teacher's y = a + b, the formula may be the very thing to learn.
        is_rest_useful = (_is_associated(c.values[sample.rows], sample) for c in rest)
        if certain and not (can_be_certain and any(is_rest_useful)):
            certain = dict.fromkeys(certain, LeakKind.PREDICTIVE)
    return leaks | certain


def _is_copy(
    column: Column, sample: _Sample, target_name: str, classes: Sequence[str], needs_name: bool
) -> bool:
    """Whether the column restates the target exactly. A telling name makes up for few rows."""
    profile = column_profile(column)
    can_be_code = profile.is_integer and len(profile.distinct) <= len(classes)
    if not (can_be_code if classes else column.is_numeric):
        return False
    rows = np.flatnonzero(~np.isnan(column.values[sample.rows]))
    values, targets = column.values[sample.rows[rows]], sample.targets[rows]
    is_named_alike = _are_named_alike(column.name, target_name)
    if not classes:
        if len(rows) < min(MIN_ROWS, len(sample.rows)):
            return False
        # A smooth curve is in one order too, and is just what someone may want to learn.
        is_rescaled = is_named_alike and len(rows) >= MIN_ROWS and _is_monotonic(values, targets)
        return is_rescaled or np.array_equal(values, targets)
    codes = np.full(len(classes), np.nan)
    codes[sample.labels[rows]] = values
    if not np.array_equal(codes[sample.labels[rows]], values):
        return False
    count = len(np.unique(values))
    if count == 2 and any(name_key(column.name).endswith(name_key(name)) for name in classes):
        return True  # one class's own flag
    return count == np.count_nonzero(sample.class_sizes) and (is_named_alike or not needs_name)


def _are_named_alike(one: str, other: str) -> bool:
    """As wage and lwage are, or price_eur and price_usd."""
    shorter, longer = sorted((name_key(one), name_key(other)), key=len)
    starts_alike = name_hints.split_words(one)[:1] == name_hints.split_words(other)[:1]
    return len(shorter) > 2 and (shorter in longer or starts_alike)


def _is_monotonic(values: Numbers, targets: Numbers) -> bool:
    """Whether the values rise with the targets, and not only in a few broad steps."""
    in_order = values[np.lexsort((values, targets))]
    is_fine = len(np.unique(values)) >= len(np.unique(targets)) / 2
    return is_fine and bool((in_order[1:] >= in_order[:-1]).all())


def _shortlist(columns: Sequence[Column], sample: _Sample) -> Job[list[Column]]:
    """Return the columns worth a close look: sorted by them, neighbours have like targets."""
    count = max(MIN_ROUGH_ROWS, ROUGH_CELLS // len(columns))
    if sample.has_classes:  # as many of each class, so that a rare one counts
        classes = np.unique(sample.labels)
        each = max(6, count // len(classes))
        picked = np.sort(
            np.concatenate([np.flatnonzero(sample.labels == k)[:each] for k in classes])
        )
        targets = sample.labels[picked]
        chance = 1 - np.sum(np.square(np.bincount(targets) / len(targets)))
    else:
        picked = np.arange(min(count, len(sample.rows)))
        targets, chance = sample.targets[picked].argsort().argsort(), len(picked) / 3
    rows, errors = sample.rows[picked], []
    step = max(1, ROUGH_CELLS // len(rows))
    for start in range(0, len(columns), step):
        values = np.array([column.values[rows] for column in columns[start : start + step]])
        steps = np.diff(targets[values.argsort(axis=1)], axis=1)
        errors.append((steps != 0 if sample.has_classes else np.abs(steps)).mean(axis=1))
        yield Progress(0.7 * start / len(columns))
    error = np.concatenate(errors)
    best = np.argsort(error, kind="stable")[:SHORTLIST]
    return [columns[i] for i in best if error[i] < (1 - MIN_ROUGH_SKILL) * chance]


def _class_leaks(columns: Sequence[Column], sample: _Sample) -> dict[int, LeakKind]:
    """Return the columns that are blank by class, and those that spell the class one-hot."""
    leaks, flags = {}, {}
    for column in columns:
        profile = column_profile(column)
        if profile.missing_count:
            is_blank = np.isnan(column.values[sample.rows])
            # Even among few subjects, blanks seldom follow the class by accident.
            if _marked_class(is_blank, sample, by_group=False) is not None:
                # A checkbox's blank is an answer, so it may be a true trait of the class.
                is_answer = is_checkbox(column)
                leaks[column.position] = LeakKind.PREDICTIVE if is_answer else LeakKind.BLANKS
        elif len(profile.distinct) == 2 and len(columns) <= MANY_COLUMNS:
            flags[column.position] = _marked_class(
                column.values[sample.rows] == profile.high, sample
            )
    # One flag among several classes may be a true trait, as feathers are of birds.
    if len(set(flags.values()) - {None}) >= len(np.unique(sample.labels)) - 1:
        leaks |= {p: LeakKind.RELABELLING for p, label in flags.items() if label is not None}
    return leaks


def _marked_class(
    is_marked: Mask, sample: _Sample, tolerance: float = SLIP_FRACTION, by_group: bool = True
) -> int | None:
    """Return the class whose rows are the marked ones, or the others, but for a few."""
    sizes = sample.class_sizes
    marked = np.bincount(sample.labels, is_marked, len(sizes))
    for inside in (marked, sizes - marked):
        total = inside.sum()
        slips = sizes - inside + total - inside
        if slips.min() <= tolerance * min(total, len(is_marked) - total):
            return int(slips.argmin()) if sample.is_beyond_chance(is_marked, by_group) else None
    return None


def _single_column_leak(column: Column, sample: _Sample) -> LeakKind | None:
    values = column.values[sample.rows]
    is_filled = ~np.isnan(values)
    levels = np.unique(values, return_inverse=True)[1]  # all blanks share the last level
    level_count = len(np.unique(values[is_filled]))
    if not sample.is_beyond_chance(sample.targets):
        return None
    is_continuous = column.spec_type.is_continuous
    if is_continuous and not sample.has_classes and is_conversion(values, sample.targets):
        return LeakKind.CONVERSION
    methods = [_predict_by_rank] if is_continuous else []
    if not methods or level_count <= min(MAX_LOOKUP_NUMBERS, len(values) / MIN_LOOKUP_ROWS):
        methods.append(_predict_by_lookup)
    needed = CLASS_SKILL if sample.has_classes else NUMBER_SKILL
    for method in methods:
        errors, baseline = _out_of_fold_errors(method, values, sample)
        # A copy with gaps still gives the answer away wherever it is filled.
        for part in (slice(None), is_filled)[: 1 + (0.5 <= is_filled.mean() < 1)]:
            wrong, baseline_error = errors[part].sum(), baseline[part].sum()
            if wrong >= (1 - needed) * baseline_error or not sample.is_beyond_chance(
                sample.targets[part]
            ):
                continue
            is_copy = sample.has_classes and level_count == len(np.unique(sample.labels[is_filled]))
            if is_copy and level_count > 1 and wrong <= SLIP_FRACTION * baseline_error:
                return LeakKind.RELABELLING
            if not sample.has_classes or _is_decisive(wrong, baseline_error, level_count, sample):
                return LeakKind.PREDICTIVE
    if sample.has_classes:
        is_banded = is_continuous and is_filled.all() and _is_cut_from(levels, sample)
    else:
        is_banded = _is_banded(levels, sample)
    return LeakKind.PREDICTIVE if is_banded else None


def _has_placeholder_for_class(column: Column, sample: _Sample) -> bool:
    """Whether a varied column is blank, or has its commonest value, in nearly exactly one class.

    That is how "does not apply" is written, as in the spending of those who were refused a card.
    """
    values = column.values[sample.rows]
    distinct, levels, counts = np.unique(values, return_inverse=True, return_counts=True)
    if len(distinct) < MIN_VARIED_LEVELS:
        return False
    return any(
        _marked_class(is_marked, sample, 1 - SUPPORTED_SKILL) is not None
        for is_marked in (np.isnan(values), levels == counts.argmax())
    )


def _is_proxy(column: Column, suspect: Column, sample: _Sample) -> bool:
    """Whether a column would stand in for a suspect, as a ratio that is worked out from it does.

    It nearly decides the answer too, and goes with the suspect by more than the target explains
    (partial rank correlation).
    """
    if not (column.spec_type.is_continuous and suspect.spec_type.is_continuous):
        return False
    pair = np.array([column.values[sample.rows], suspect.values[sample.rows]])
    errors, baseline = _out_of_fold_errors(_predict_by_rank, pair[0], sample)
    is_filled = ~np.isnan(pair).any(axis=0)
    if errors.sum() > (1 - SUPPORTED_SKILL) * baseline.sum() or is_filled.sum() < MIN_ROWS:
        return False
    ranks, targets = (
        np.array(list(map(mean_ranks, pair[:, is_filled]))).T,
        sample.targets[is_filled],
    )
    if sample.has_classes:
        known = np.equal.outer(targets, np.unique(targets)).astype(float)
    else:
        known = np.column_stack([mean_ranks(targets), np.ones(len(targets))])
    one, other = (ranks - known @ np.linalg.lstsq(known, ranks)[0]).T
    return bool(abs(one @ other) > MIN_PROXY_CORRELATION * math.sqrt((one @ one) * (other @ other)))


def _is_decisive(wrong: float, baseline_error: float, level_count: int, sample: _Sample) -> bool:
    """A measurement's few mistakes are a noisy count, so they get a margin."""
    is_measurement = level_count > 2 * len(np.unique(sample.labels))
    return wrong + (MARGIN if wrong and is_measurement else 0) < (1 - CLASS_SKILL) * baseline_error


def _is_cut_from(levels: Indices, sample: _Sample) -> bool:
    """Whether each class is one stretch of a measurement, as "obese" is of the body mass index.

    Out of fold, the rows beside a cut go wrong, and in a small table they exceed the margin.
    """
    order = levels.argsort()
    starts = run_starts(sample.labels[order])
    if len(starts) != np.count_nonzero(sample.class_sizes):
        return False
    return bool(np.isin(starts, run_starts(levels[order])).all())


def _is_banded(levels: Indices, sample: _Sample) -> bool:
    """Whether each level is one stretch of a numeric target, as "cheap" and "dear" are of price."""
    order = np.argsort(sample.targets, kind="stable")
    is_banded = len(run_starts(levels[order])) == levels.max() + 1 <= MAX_LOOKUP_NUMBERS
    has_even_bands = np.bincount(levels).max() <= 0.9 * len(levels)
    return bool(is_banded and has_even_bands) and sample.is_beyond_chance(levels)


_Method = Callable[[Numbers, Numbers, Numbers, bool], Numbers]
"""From known values and targets to predictions for new values, or NaN for none."""


def _out_of_fold_errors(
    method: _Method, values: Numbers, sample: _Sample
) -> tuple[Numbers, Numbers]:
    """Return (rows,) each row's error by `method`, and by a constant. No group is in two folds."""
    targets, has_classes, is_blank = sample.targets, sample.has_classes, np.isnan(values)
    predictions = np.full(len(values), np.nan)
    for fold in range(FOLDS):
        is_held = sample.groups % FOLDS == fold
        known, new = ~is_held & ~is_blank, is_held & ~is_blank
        if known.any():
            predictions[new] = method(values[known], targets[known], values[new], has_classes)
        if (known_blanks := ~is_held & is_blank).any():
            predictions[is_held & is_blank] = _typical(targets[known_blanks], has_classes)
    constant = _typical(targets, has_classes)
    predictions[np.isnan(predictions)] = constant
    if has_classes:
        return (predictions != targets).astype(float), (targets != constant).astype(float)
    size = np.abs(targets).max()  # so that sums cannot overflow
    return np.abs(predictions / size - targets / size), np.abs(constant / size - targets / size)


def _typical(targets: Numbers, has_classes: bool) -> float:
    """Return the commonest class, or a median."""
    if has_classes:
        return float(np.bincount(targets.astype(np.intp)).argmax())
    return float(np.sort(targets)[len(targets) // 2])


def _predict_by_lookup(
    values: Numbers, targets: Numbers, new: Numbers, has_classes: bool
) -> Numbers:
    """Predict the typical target of the rows that have the same value."""
    distinct, levels, counts = np.unique(values, return_inverse=True, return_counts=True)
    if has_classes:
        width = int(targets.max()) + 1
        cells = np.bincount(levels * width + targets.astype(np.intp), None, len(distinct) * width)
        typical = cells.reshape(-1, width).argmax(axis=1).astype(float)
    else:
        typical = targets[np.lexsort((targets, levels))][np.cumsum(counts) - (counts + 1) // 2]
    places = np.minimum(np.searchsorted(distinct, new), len(distinct) - 1)
    return np.where(distinct[places] == new, typical[places], np.nan)


def _predict_by_rank(values: Numbers, targets: Numbers, new: Numbers, has_classes: bool) -> Numbers:
    """Predict the target of the same rank (quantile mapping), rising or falling.

    Unlike the nearest value, this is not fooled by a column that only follows the passing of time.
    """
    order = values.argsort()
    values, targets, ranks = values[order], targets[order], np.arange(len(values))
    if has_classes:
        labels = targets.astype(np.intp)
        class_ranks = np.bincount(labels, ranks) / np.maximum(np.bincount(labels), 1)
        ordered = targets[np.argsort(class_ranks[labels], kind="stable")]
    else:
        by_target = targets.argsort()
        is_rising = (by_target - ranks.mean()) @ ranks >= 0
        ordered = targets[by_target if is_rising else by_target[::-1]]
    starts = run_starts(values)
    middles = (starts + np.append(starts[1:], len(values)) - 1) / 2
    places = np.nan_to_num(np.interp(new, values[starts], middles)).clip(0, len(values) - 1)
    if has_classes:
        return np.asarray(ordered[np.rint(places).astype(np.intp)])
    return np.asarray(np.interp(places, ranks, ordered))


def _is_associated(values: Numbers, sample: _Sample) -> bool:
    """Whether a column says anything of a numeric target, by Kruskal-Wallis and Bonferroni."""
    count = len(values)
    distinct, bins = np.unique(values, return_inverse=True)
    if len(distinct) > min(MAX_LOOKUP_NUMBERS, count / MIN_LOOKUP_ROWS):
        bins = np.searchsorted(np.sort(bins), bins) * 5 // count
    ranks = sample.targets.argsort().argsort() - (count - 1) / 2
    sizes = np.bincount(bins)
    if not (freedom := np.count_nonzero(sizes) - 1):
        return False
    statistic = np.sum(np.bincount(bins, ranks) ** 2 / np.maximum(sizes, 1)) / ranks.var()
    # Wilson and Hilferty's approximation of the chi-squared quantile
    z, variance = NormalDist().inv_cdf(1 - USEFUL_LEVEL / sample.column_count), 2 / (9 * freedom)
    return bool(statistic > freedom * (1 - variance + z * math.sqrt(variance)) ** 3)
