"""Finds exact formulas for a numeric target: sums, products and changes of unit.

A formula is exact if least squares leaves, by leave-one-out, no more than rounding explains.
"""

from collections.abc import Sequence

import numpy as np

from iris_gui.arrays import Indices, Mask, Numbers
from iris_gui.tables.inference import name_hints
from iris_gui.tables.table import Column

EXACT = 1e-6
"""An exact formula leaves less than this fraction of the target's variance unexplained."""
MAX_ROUNDING = 1e-3
"""Up to this much may be left, if the rounding of the cells explains it."""
SLIP_FRACTION = 0.02
"""So many rows may break the formula, as mistyped totals do."""
MIN_ROWS, MIN_DISTINCT = 16, 5
ROWS_PER_TERM = 3
MAX_COLUMNS, FITTED_ROWS = 250, 500
_RIDGE = 1e-11
_LARGEST = 1e100


def is_conversion(values: Numbers, targets: Numbers) -> bool:
    """Whether `values` are `targets` in another unit, or their logarithm, power or exponential."""
    is_filled = ~np.isnan(values)
    values, targets = values[is_filled][:FITTED_ROWS, None], targets[is_filled][:FITTED_ROWS]
    return any(
        _exact_terms(values, targets, log_values, log_targets).any()
        for log_values in (False, True)
        for log_targets in (False, True)
    )


def find_formula(columns: Sequence[Column], rows: Indices, targets: Numbers) -> list[int]:
    """Return the positions of columns whose weighted sum or product is `targets`, if there are any.

    `rows` must be in random order, and `targets` are theirs. Of a product only the ratios count,
    if the names show any: a price per carat is worked out from the price, but the carats are not.
    """
    numeric = [column for column in columns if column.spec_type.is_continuous]
    if len(numeric) > MAX_COLUMNS:  # a total usually stands near its parts, and at one end
        numeric = numeric[: MAX_COLUMNS // 2] + numeric[-MAX_COLUMNS // 2 :]
    if len(numeric) < 2:
        return []
    count = max(FITTED_ROWS, 2 * ROWS_PER_TERM * len(numeric))
    values = np.array([column.values[rows[:count]] for column in numeric]).T
    is_blank = np.isnan(values)
    # Columns are taken from the fullest down, while enough rows have all of them.
    # Where the rows allow only some, those that follow the target go first.
    order = np.lexsort((-_correlations(values, targets[:count]), is_blank.sum(axis=0)))
    complete = ~np.logical_or.accumulate(is_blank[:, order], axis=1)
    needed = np.maximum(len(values) / 4, ROWS_PER_TERM * np.arange(1, len(order) + 1))
    if (width := np.count_nonzero(complete.sum(axis=0) >= needed)) < 2:
        return []
    kept, is_complete = order[:width], complete[:, width - 1]
    for as_logs in (False, True):
        terms = _exact_terms(
            values[is_complete][:, kept], targets[:count][is_complete], as_logs, as_logs
        )
        if found := [numeric[index] for index in kept[terms]]:
            ratios = [c for c in found if as_logs and name_hints.suggests_ratio(c.name)]
            return [column.position for column in ratios or found]
    return []


def _correlations(values: Numbers, targets: Numbers) -> Numbers:
    """Return (columns,) the size of each one's rank correlation with `targets`, up to a factor."""
    ranks = values.argsort(axis=0).argsort(axis=0)
    return np.asarray(np.abs((targets.argsort().argsort() - (len(targets) - 1) / 2) @ ranks))


def _exact_terms(values: Numbers, targets: Numbers, log_values: bool, log_targets: bool) -> Mask:
    """Return (columns,) which of the (rows, columns) `values` an exact linear formula needs."""
    terms = np.zeros(values.shape[1], bool)
    if len(targets) < MIN_ROWS or len(np.unique(targets)) < MIN_DISTINCT:
        return terms
    usable = _is_usable(values, log_values)
    if not usable.any() or not _is_usable(targets[:, None], log_targets)[0]:
        return terms
    x = _standardise(values[:, usable], log_values)
    y = _standardise(targets[:, None], log_targets)[:, 0]
    weights, left = _fit(x, y)
    needed = np.abs(weights) > max(1e-5, 2 * np.sqrt(left))
    if left > MAX_ROUNDING or not needed.any():
        return terms
    needed[needed] = _is_essential(x[:, needed], weights[needed], left)
    weights, left = _fit(x[:, needed], y)
    places = np.flatnonzero(usable)[needed]
    rounding = _rounding_variance(targets, log_targets) + sum(
        weight**2 * _rounding_variance(values[:, place], log_values)
        for weight, place in zip(weights, places, strict=True)
    )
    terms[places] = left <= max(EXACT, min(MAX_ROUNDING, 1.5 * rounding))
    return terms


def _is_essential(x: Numbers, weights: Numbers, left: float) -> Mask:
    """Backward elimination. Collinear columns, such as °C and °F, get weights that only cancel."""
    gram = x.T @ x / len(x) + _RIDGE * np.eye(len(weights))
    covariances, kept = gram @ weights, np.arange(len(weights))
    while len(kept) > 1:
        inverse = np.linalg.inv(gram[np.ix_(kept, kept)])
        losses = np.square(inverse @ covariances[kept]) / np.diag(inverse)
        if losses.min() > max(1e-9, left):
            break
        kept = np.delete(kept, losses.argmin())
    return np.isin(np.arange(len(weights)), kept)


def _is_usable(values: Numbers, as_logs: bool) -> Mask:
    low, high = values.min(axis=0), values.max(axis=0)
    is_moderate = (low > (1 / _LARGEST if as_logs else -_LARGEST)) & (high < _LARGEST)
    return np.asarray(is_moderate & (high / 2 - low / 2 > 1 / _LARGEST + 1e-12 * np.abs(high)))


def _standardise(values: Numbers, as_logs: bool) -> Numbers:
    values = np.log(values) if as_logs else values
    return np.asarray((values - values.mean(axis=0)) / values.std(axis=0))


def _fit(x: Numbers, y: Numbers) -> tuple[Numbers, float]:
    """Return trimmed least squares' weights, and the share of the variance left out of fold."""
    x = np.column_stack([x, np.ones(len(x))])
    slips = max(1, int(SLIP_FRACTION * len(y)))
    for is_last in (False, False, True):
        inverse = np.linalg.inv(x.T @ x + _RIDGE * len(y) * np.eye(x.shape[1]))
        weights = inverse @ (x.T @ y)
        weights += inverse @ (x.T @ (y - x @ weights))  # refined, as columns may be collinear
        leverages = np.einsum("ij,ij->i", x @ inverse, x)
        errors = np.square((y - x @ weights) / np.maximum(1 - leverages, 1e-3))
        if is_last or np.median(errors) > 0.05:
            break
        kept = np.argsort(errors)[: len(y) - slips]
        x, y = x[kept], y[kept]
    # Against the rows that are left, or a nearly constant target would fit any column.
    variance = y.var()
    return weights[:-1], float(errors.mean() / variance) if variance > 1e-12 else 1.0


def _rounding_variance(values: Numbers, as_logs: bool) -> float:
    """Return the variance that rounding to their last decimal adds, as a share of their own."""
    steps = (10.0**-decimals for decimals in range(7))
    step = next((s for s in steps if np.abs(values / s - np.rint(values / s)).max() < 1e-4), 0.0)
    if as_logs:
        return float(np.mean(np.square(step / values)) / 12 / np.log(values).var())
    return float(step**2 / 12 / values.var())
