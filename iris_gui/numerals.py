"""Numbers as a person would say them."""

import math
import re

_LONGEST = 1e9


def percent(share: float, decimals: int = 1) -> str:
    """Format a fraction as a percentage. Only exactly 1 reads as 100%, and only 0 as 0%."""
    step = 10.0 ** -(decimals + 2)
    if 0 < share < 1:
        share = min(max(share, step), 1 - step)
    return f"{share:z.{decimals}%}".replace(".0%", "%")


def share_range(low: float, high: float) -> tuple[str, str]:
    decimals = 1 if high - low < 0.05 else 0
    return percent(low, decimals), percent(round(high, 9), decimals)


def rounded_like(size: float) -> int:
    """Return the decimals that show a number of this size to two or three significant digits."""
    return max(0, 1 - math.floor(math.log10(size / 1.5))) if 0 < size < math.inf else 0


def rounded_text(value: float, decimals: int) -> str:
    is_plain = abs(value) < _LONGEST and decimals < 7
    return f"{round(value, decimals) + 0.0:,.{decimals}f}" if is_plain else f"{value:.3g}"


def steady(value: float, decimals: int = 3) -> str:
    """Format with fixed decimals while that is readable, so that changing numbers keep still."""
    return f"{value:z.{decimals}f}" if abs(value) < 1e5 else f"{value:.2e}"


def fine(value: float, decimals: int) -> str:
    """Like `format_fixed`, but a tiny number gets an exponent instead of rounding to zero."""
    return f"{value:.1e}" if 0 < abs(value) < 10.0**-decimals else steady(value, decimals)


def to_seven_digits(text: str) -> str:
    """Round a number's text to seven significant digits if it has seven or more decimals."""
    is_long = re.fullmatch(r"-?\d{1,6}\.\d{7,}", text)
    return f"{float(text):.7g}" if is_long else text


def area_text(area: float) -> str:
    """Format an area under a ROC curve. Only a perfect one is rounded to 1."""
    return f"{min(area, 0.999) if area < 1 else 1:.3f}"
