"""Formats numbers for display, and chooses round numbers for axis ticks."""

import math
import re
from collections.abc import Sequence

_LONGEST = 1e9


def format_percent(fraction: float, decimals: int = 1) -> str:
    """Format a fraction as a percentage. Only exactly 1 reads as 100%, and only 0 as 0%."""
    step = 10.0 ** -(decimals + 2)
    if 0 < fraction < 1:
        fraction = min(max(fraction, step), 1 - step)
    return f"{fraction:z.{decimals}%}".replace(".0%", "%")


def format_percent_range(low: float, high: float) -> tuple[str, str]:
    """Format an interval's ends. One that is nearly 0 or 1 gets a decimal, to stay outermost."""
    is_narrow = high - low < 0.05
    return (
        format_percent(round(low, 9), 1 if is_narrow or low < 0.005 else 0),
        format_percent(round(high, 9), 1 if is_narrow or high >= 0.995 else 0),
    )


def decimals_for_size(size: float) -> int:
    """Return the decimals that show a number of this size to two or three significant digits."""
    return max(0, 1 - math.floor(math.log10(size / 1.5))) if 0 < size < math.inf else 0


def format_rounded(value: float, decimals: int) -> str:
    is_plain = abs(value) < _LONGEST and decimals < 7
    return f"{round(value, decimals) + 0.0:,.{decimals}f}" if is_plain else f"{value:.3g}"


def format_fixed(value: float, decimals: int = 3) -> str:
    """Format with fixed decimals while that is readable, so that changing numbers keep still."""
    return f"{value:z.{decimals}f}" if abs(value) < 1e5 else f"{value:.2e}"


def format_small(value: float, decimals: int) -> str:
    """Like `format_fixed`, but a tiny number gets an exponent instead of rounding to zero."""
    return f"{value:.1e}" if 0 < abs(value) < 10.0**-decimals else format_fixed(value, decimals)


def round_keeping_sum(parts: Sequence[float], decimals: int) -> list[float]:
    """Round parts so that they add up to their rounded sum, by the largest remainder method.

    The first part is rounded as it would be alone.
    """
    first, *exact = (part * 10.0**decimals for part in parts)
    units = [math.floor(each) for each in exact]
    lacking = round(first + sum(exact)) - round(first) - sum(units)
    by_remainder = sorted(range(len(exact)), key=lambda i: units[i] - exact[i])
    everyone, extra = divmod(lacking, len(exact))
    for place, index in enumerate(by_remainder):
        units[index] += everyone + (place < extra)
    return [each / 10.0**decimals for each in (round(first), *units)]


def format_signed(value: float, decimals: int) -> str:
    """Like `format_fixed`, with a true minus sign: as wide as a digit, and hard to overlook."""
    text = format_fixed(value, decimals)
    return "−" + text[1:] if text.startswith("-") else text


def format_change(value: float, decimals: int) -> str:
    """Format with a plus or a true minus sign, or with neither for zero."""
    size = format_rounded(abs(value), decimals)
    return size if not round(value, decimals) else ("+" if value > 0 else "−") + size


def trim_to_seven_digits(text: str) -> str:
    """Round a number's text to seven significant digits if it has seven or more decimals."""
    is_long = re.fullmatch(r"-?\d{1,6}\.\d{7,}", text)
    return f"{float(text):.7g}" if is_long else text


def format_auc(auc: float, decimals: int = 3) -> str:
    """Format an area under a ROC curve. Only a perfect one is rounded to 1."""
    decimals = max(decimals, 3) if 0.99 < auc < 1 else decimals
    return f"{min(auc, 0.999) if auc < 1 else 1:.{decimals}f}"


def format_loss(loss: float) -> str:
    """Format a log loss or a Brier score. A small one gets a fourth decimal."""
    return format_fixed(loss, 3 if abs(loss) >= 0.01 else 4)


def nice_ceiling(value: float) -> float:
    """Round up to 1, 2 or 5 times a power of ten, so that axis ranges change in rare jumps."""
    if not 1e-240 < value < 1e307:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * step for step in (1, 2, 5, 10) if value <= power * step * (1 + 1e-9))


def nice_ticks(low: float, high: float, max_ticks: float, step: float = 0) -> list[float]:
    step = step or nice_ceiling((high - low) / max(2, max_ticks))
    first = math.ceil(low / step - 1e-9)
    last = math.floor(high / step + 1e-9)
    return [i * step for i in range(first, min(last, first + 50) + 1)]


def format_tick(value: float) -> str:
    return f"{value:,.0f}" if 10_000 <= abs(value) < 1e7 and value % 1 == 0 else f"{value:.7g}"
