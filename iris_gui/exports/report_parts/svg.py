"""SVG primitives and text measurement. Units are CSS pixels."""

import unicodedata

from iris_gui.exports.markup import Content, Markup, tag
from iris_gui.exports.style import INK

FULL_WIDTH, HALF_WIDTH = 680, 330
TEXT_SIZE = 11.0


def image(name: str, width: float, height: float, *content: Content) -> Markup:
    box = f"0 0 {width:.0f} {height:.0f}"
    size: dict[str, str | float] = {"viewBox": box, "width": round(width), "font_size": TEXT_SIZE}
    return tag("svg", *content, role="img", aria_label=name, **size)


def text(
    string: str,
    x: float,
    y: float,
    anchor: str = "middle",
    fill: str = INK,
    **attributes: str | float,
) -> Markup:
    """Return a text element, vertically centred on `y`."""
    return tag("text", string, x=x, y=y, dy=".35em", text_anchor=anchor, fill=fill, **attributes)


def vertical_text(string: str, x: float, y: float, anchor: str = "middle") -> Markup:
    """Return a text element that reads from bottom to top."""
    return text(string, 0, 0, anchor, transform=f"translate({x:.1f} {y:.1f}) rotate(-90)")


def line(x1: float, y1: float, x2: float, y2: float, colour: str) -> Markup:
    return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=colour)


def text_width(string: str) -> float:
    """Estimate the width in pixels, generously, since the reader's font is unknown."""
    return TEXT_SIZE * sum(map(_letter_width, string))


def elide(string: str, max_width: float) -> str:
    """Elide the middle of the text, since long names often differ only at their ends."""
    if text_width(string) <= max_width:
        return string
    kept = min(len(string), int(max_width))
    while True:
        cut = string[: kept - kept // 3] + "…" + string[len(string) - kept // 3 :]
        if not kept or text_width(cut) <= max_width:
            return cut
        kept -= 1


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "…MWmw%@":
        return 1.0
    return 0.72 if letter.isupper() else 0.64 if letter.isdigit() else 0.58
