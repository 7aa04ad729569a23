"""Confidence intervals for scores."""

import math

Z_95 = 1.959964
"""The standard normal quantile for a two-sided 95% interval."""


def wilson_interval(proportion: float, count: float) -> tuple[float, float]:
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
