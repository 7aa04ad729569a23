"""Confidence intervals for scores."""

import math

Z = 1.959964
"""The standard normal quantile for a two-sided 95% interval."""


def likely_share(share: float, count: float) -> tuple[float, float]:
    """Return the 95% Wilson interval for a proportion of `count` independent trials."""
    if count <= 0:
        return 0.0, 1.0
    centre = (share * count + Z * Z / 2) / (count + Z * Z)
    half = Z * math.sqrt(count * share * (1 - share) + Z * Z / 4) / (count + Z * Z)
    return max(0.0, centre - half), min(1.0, centre + half)
