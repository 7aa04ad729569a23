"""The confusion matrix: true classes down, and answers across."""

from collections.abc import Iterator, Sequence

import numpy as np

from iris_gui.arrays import Indices
from iris_gui.exports.look import INK, LOUD, MUTED, WASH, WRONG
from iris_gui.exports.markup import Content, Markup, tag
from iris_gui.exports.report_parts import svg
from iris_gui.exports.report_parts.blocks import figure, table
from iris_gui.language import tr
from iris_gui.numerals import percent

MOST_IN_HALF_A_PAGE, MOST_MISTAKES_LISTED = 4, 8
_LARGEST_CELL, _SMALLEST_TEXT, _DIGIT_WIDTH = 68, 6.5, 0.66


def confusion_figure(names: Sequence[str], counts: Indices) -> Markup:
    """Draw the confusion matrix. `counts` has shape (true classes, predicted classes)."""
    width = svg.HALF_WIDTH if len(names) <= MOST_IN_HALF_A_PAGE else svg.FULL_WIDTH
    labels = [svg.fitted(name, min(150, width / 3)) for name in names]
    longest = max(map(svg.width_of, labels))
    left = 26 + longest
    cell = min(_LARGEST_CELL, (width - left - 2) / len(names))
    top = 40 if longest <= cell - 2 else 26 + longest
    texts, explanation = _cell_texts(counts, cell)
    side = cell * len(names)
    picture = svg.picture(
        tr("Confusion matrix"),
        left + side + 2,
        top + side + 2,
        svg.text(tr("Answer"), left + side / 2, 8, font_weight=600),
        tag("g", svg.upright_text(tr("True class"), 8, top + side / 2), font_weight=600),
        tag(
            "g",
            _names(labels, cell, are_upright=longest > cell - 2),
            _cells(counts, texts, cell),
            transform=f"translate({left:.1f} {top:.1f})",
        ),
    )
    caption = tr("Confusion matrix. The diagonal is right, and all that is pink is wrong.")
    return figure(picture, f"{caption} {explanation}")


def commonest_mistakes(names: Sequence[str], counts: Indices) -> Content:
    wrong = counts * (1 - np.eye(len(names), dtype=int))
    order = np.argsort(-wrong, axis=None, kind="stable")[:MOST_MISTAKES_LISTED]
    rows = [
        [names[truth], names[answer], f"{wrong[truth, answer]:,} / {counts[truth].sum():,}"]
        for truth, answer in (divmod(int(place), len(names)) for place in order)
        if wrong[truth, answer]
    ]
    headings = [tr("True class"), tr("Most often mistaken for"), tr("Rows")]
    return table(headings, rows, "words") if rows else ""


def _cell_texts(counts: Indices, cell: float) -> tuple[list[list[str]], str]:
    """Return cell labels (counts if they fit, else percentages, else none) and a caption."""
    room = (cell - 1) / (_SMALLEST_TEXT * _DIGIT_WIDTH)
    if room < 2:
        return [[""] * len(counts)] * len(counts), tr("Darker cells hold more of their true class.")
    if len(str(counts.max())) <= room:
        return counts.astype(str).tolist(), tr("The numbers count rows.")
    shares = (counts / np.maximum(1, counts.sum(axis=1, keepdims=True))).tolist()
    texts = [[percent(share, 0).removesuffix("%") for share in row] for row in shares]
    return texts, tr("The numbers are percentages of each true class; 100 means every row.")


def _names(labels: list[str], cell: float, are_upright: bool) -> Markup:
    parts, every = [], int(np.ceil(8 / cell))
    for nth in range(0, len(labels), every):
        label, middle = labels[nth], (nth + 0.5) * cell
        above = svg.upright_text(label, middle, -5, "start")
        parts += [svg.text(label, -5, middle, "end")]
        parts += [above if are_upright else svg.text(label, middle, -10)]
    return tag("g", parts, font_size=min(svg.TEXT_SIZE, every * cell - 1))


def _cells(counts: Indices, texts: list[list[str]], cell: float) -> Iterator[Markup]:
    side, totals = cell * len(counts), counts.sum(axis=1)
    grid = "".join(
        f"M0 {n * cell:.1f}H{side:.1f}M{n * cell:.1f} 0V{side:.1f}" for n in range(len(counts))
    )
    yield tag("path", d=grid, stroke=WASH, stroke_width=min(1, cell / 12))
    for truth, answer in np.argwhere(counts).tolist():
        # Even one miss in thousands must show.
        strength = 0.14 + 0.8 * float(counts[truth, answer] / totals[truth])
        x, y, colour = answer * cell, truth * cell, LOUD if truth == answer else WRONG
        yield tag("rect", x=x, y=y, width=cell, height=cell, fill=colour, fill_opacity=strength)
        if words := texts[truth][answer]:
            size = min(13, 0.6 * cell, (cell - 1) / (_DIGIT_WIDTH * len(words)))
            ink = "#fff" if strength > 0.55 else INK
            yield svg.text(words, x + cell / 2, y + cell / 2, fill=ink, font_size=size)
    yield tag("rect", width=side, height=side, fill="none", stroke=MUTED, stroke_width=0.5)
