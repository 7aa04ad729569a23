"""Round numbers for axes and scales."""

import math


def round_up(value: float) -> float:
    """Round up to 1, 2 or 5 times a power of ten, so that axis ranges change in rare jumps."""
    if not 1e-240 < value < 1e307:
        return 1.0
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * step for step in (1, 2, 5, 10) if value <= power * step * (1 + 1e-9))


def round_ticks(low: float, high: float, most: float, step: float = 0) -> list[float]:
    step = step or round_up((high - low) / max(2, most))
    first = math.ceil(low / step - 1e-9)
    last = math.floor(high / step + 1e-9)
    return [i * step for i in range(first, min(last, first + 50) + 1)]


def tick_text(value: float) -> str:
    return f"{value:,.0f}" if 10_000 <= abs(value) < 1e7 and value % 1 == 0 else f"{value:.7g}"
