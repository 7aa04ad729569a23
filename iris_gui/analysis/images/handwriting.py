"""Rasterises and checks pen strokes. resources/takeaway/handwriting.js must match it."""

import math
from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from iris_gui.analysis.images.writing_style import WritingStyle
from iris_gui.arrays import Numbers
from iris_gui.training.model import Model, Predictions

Strokes = Sequence[Numbers]
"""Each is (points, 2): across and down, in any unit."""

FINE_SIDE = 32
"""Strokes are traced on a grid of about this many cells a side, which is then averaged."""
SEGMENTS_ACROSS, MAX_SEGMENTS = 16, 80
LEANS = (-0.15, 0.03, 0.2)
"""Slants to try after deskewing, since a typical 7 and a typical 4 lean differently."""
MAX_SLANT, MAX_WIDENING = 1.0, 1.3
USUAL_LENGTH, MIN_LENGTH = 2.0, 0.7
"""Path lengths, in drawing heights. A short path, such as a 1, gets a thicker pen."""
SCRIBBLE_LENGTH = 3.8
"""A path this many times longer than its drawing is large is a scribble. An 8 takes about 3."""
SPECK_SIZE = 0.04
MAX_DIGIT_STROKES = 4
PEN_LIFT_LENGTH = 0.25
"""In a digit, each stroke after the first counts as this much towards `SCRIBBLE_LENGTH`."""
MAX_DIGIT_CROSSINGS = (2.2, 3.7)
"""The most that horizontal and vertical scan lines meet a digit, on average. An 8 has 2 and 3."""
SCAN_LINES = 24
CROSSING_GAP = 0.06
"""Of the drawing's size. Closer crossings are one line that the pen went over twice."""
_TINY = 1e-9


def rasterise(strokes: Strokes, style: WritingStyle) -> Numbers:
    """Return (features,): the drawing as a row of the table, in the table's writing style.

    Wherever and however large it was drawn, it is deskewed, scaled to the typical height, rendered
    with the typical pen and moved to the typical centre.
    """
    image = np.zeros((style.format.side, style.format.side))
    if strokes:
        image = min(
            render_at_each_lean(strokes, style),
            key=lambda each: ((style.mean_images - each) ** 2).sum(axis=(1, 2)).min(),
        )
    values = style.format.to_values(np.minimum(image, style.max_ink))
    return np.floor(values + 0.5) if style.is_integer else values


def render_at_each_lean(strokes: Strokes, style: WritingStyle) -> list[Numbers]:
    """Return an image (side, side) of ink from 0 to 1 for each of `LEANS`."""
    segments = _deskew(_resample(strokes))
    return [_render(_fit_to_frame(segments, lean, style), style) for lean in LEANS]


def is_scribble(strokes: Strokes) -> bool:
    """Whether the path is too long for its size. At 8 by 8 pixels, a tangle resembles an 8."""
    return bool(strokes) and _lengths(_resample(strokes)).sum() > SCRIBBLE_LENGTH * _size(strokes)


def is_speck(strokes: Strokes) -> bool:
    """Whether the drawing is too small to read, on a pad that runs from 0 to 1."""
    return _size(strokes) < SPECK_SIZE


def is_doodle(strokes: Strokes) -> bool:
    """Whether the drawing has more to it than a digit has. Its few pixels no longer show that."""
    segments, size = _resample(strokes), _size(strokes)
    length = _lengths(segments).sum() / size + PEN_LIFT_LENGTH * (len(strokes) - 1)
    return bool(
        len(strokes) > MAX_DIGIT_STROKES
        or length > SCRIBBLE_LENGTH
        or _mean_crossings(segments, size) > MAX_DIGIT_CROSSINGS[0]
        or _mean_crossings(segments[..., ::-1], size) > MAX_DIGIT_CROSSINGS[1]
    )


def _mean_crossings(segments: Numbers, size: float) -> float:
    """How many separate lines a horizontal scan line meets, on average."""
    (x1, y1), (x2, y2) = segments.transpose(1, 2, 0)
    top, bottom = segments[..., 1].min(), segments[..., 1].max()
    # Lines packed along one straight stroke would count its every wobble.
    span = max(bottom - top, size / 2)
    count = 0
    for line in range(SCAN_LINES):
        y = (top + bottom) / 2 + span * ((line + 0.5) / SCAN_LINES - 0.5)
        met = (y1 < y) != (y2 < y)
        places = np.sort(x1[met] + (x2 - x1)[met] * (y - y1[met]) / (y2 - y1)[met])
        count += int((np.diff(places, prepend=-np.inf) > CROSSING_GAP * size).sum())
    return count / SCAN_LINES


def _size(strokes: Strokes) -> float:
    return float(np.ptp(np.concatenate(strokes), axis=0).max())


def _lengths(segments: Numbers) -> Numbers:
    return np.asarray(np.linalg.norm(segments[:, 1] - segments[:, 0], axis=1))


def _resample(strokes: Strokes) -> Numbers:
    """Return (segments, 2 ends, 2), of even length so that the pen's speed plays no part."""
    arc_lengths = [
        np.append(0, np.linalg.norm(np.diff(s, axis=0), axis=1).cumsum()) for s in strokes
    ]
    whole = sum(float(arc_length[-1]) for arc_length in arc_lengths)
    length = max(_size(strokes) / SEGMENTS_ACROSS, whole / MAX_SEGMENTS, _TINY)
    segments = []
    for stroke, arc_length in zip(strokes, arc_lengths, strict=True):
        # A straight line is a whole number of pieces long, which rounding must not tip over.
        stops = np.linspace(0, arc_length[-1], math.floor(arc_length[-1] / length + 0.001) + 2)
        points = np.column_stack([np.interp(stops, arc_length, along) for along in stroke.T])
        segments.append(np.stack([points[:-1], points[1:]], axis=1))
    return np.concatenate(segments)


def _deskew(segments: Numbers) -> Numbers:
    """Remove the slant, and move the ink's centre of mass to 0."""
    weights = _lengths(segments) + _TINY
    weights /= weights.sum()
    segments = segments - weights @ segments.mean(axis=1)
    x, y = segments.mean(axis=1).T
    slant = float(weights @ (x * y) / (weights @ (y * y) + _TINY))
    return _shear(segments, min(MAX_SLANT, max(-MAX_SLANT, slant)))


def _shear(segments: Numbers, slant: float) -> Numbers:
    return np.asarray(segments @ np.array([[1, 0], [-slant, 1]]))


def _fit_to_frame(segments: Numbers, lean: float, style: WritingStyle) -> Numbers:
    """Shear, scale and centre the segments in an image that runs from 0 to 1."""
    segments = _shear(segments, lean)
    width, height = np.ptp(segments, axis=(0, 1)) + _TINY
    down = (style.height - style.pen_width) / max(height, width / 2)  # a dash stays flat
    across = min(down * MAX_WIDENING, (style.width - style.pen_width) / width)
    segments = segments * (across, down) + style.centre
    # Centring the mass must not push any of it over the edge.
    segments += np.maximum(0, style.pen_width / 2 - segments.min(axis=(0, 1)))
    segments -= np.maximum(0, segments.max(axis=(0, 1)) - 1 + style.pen_width / 2)
    return np.asarray(segments)


def _render(segments: Numbers, style: WritingStyle) -> Numbers:
    """(side, side) How much of each pixel the pen covers."""
    side, path = style.format.side, float(_lengths(segments).sum()) / style.height
    pen = style.pen_width * math.sqrt(USUAL_LENGTH / max(MIN_LENGTH, path))
    cells = max(1, FINE_SIDE // side)
    middles = (np.arange(side * cells) + 0.5) / (side * cells)
    left, top = segments[:, 0].T[..., None, None]
    across, down = (segments[:, 1] - segments[:, 0]).T[..., None, None]
    x, y = middles - left, middles[:, None] - top
    squared = across**2 + down**2 + _TINY
    along = np.clip(x * (across / squared) + y * (down / squared), 0, 1)
    distance = np.sqrt(((x - along * across) ** 2 + (y - along * down) ** 2).min(axis=0))
    ink = np.clip((pen / 2 - distance) * side * cells + 0.5, 0, 1)
    return np.asarray(ink.reshape(side, cells, side, cells).mean(axis=(1, 3)))


class DrawingProblem(Enum):
    """Why the prediction for a drawing cannot be trusted.

    The novelty checks on a table's rows do not serve here. A drawing is kept within each pixel's
    range, and an ordinary 7 made with a mouse lies further from scanned digits than a scribble
    does.
    """

    BLANK = auto()
    SPECK = auto()
    SCRIBBLE = auto()
    FLAT = auto()
    DOODLE = auto()
    UNDECIDED = auto()


def check_strokes(strokes: Strokes) -> DrawingProblem | None:
    """Return what is wrong with strokes drawn on a pad from 0 to 1, or None."""
    if not strokes:
        return DrawingProblem.BLANK
    if is_speck(strokes):
        return DrawingProblem.SPECK
    return DrawingProblem.SCRIBBLE if is_scribble(strokes) else None


def check_shape(strokes: Strokes, style: WritingStyle) -> DrawingProblem | None:
    """Return how strokes that passed `check_strokes` are unlike the table's images, or None."""
    width, height = np.ptp(np.concatenate(strokes), axis=0)
    one_pixel = width / style.format.side  # no image is flatter than that
    if width > style.max_aspect_ratio * max(height, one_pixel):
        return DrawingProblem.FLAT
    return DrawingProblem.DOODLE if style.is_digits and is_doodle(strokes) else None


def check_prediction(model: Model, predictions: Predictions) -> DrawingProblem | None:
    """Return UNDECIDED if no class stands out, or None."""
    return (
        DrawingProblem.UNDECIDED
        if model.task.is_ambiguous(predictions.outputs, predictions.y_pred)[0]
        else None
    )
