"""Rasterises pen strokes into a row of pixels. resources/takeaway/handwriting.js must match it."""

import math
from collections.abc import Sequence

import numpy as np

from iris_gui.analysis.pictures.hand import Hand
from iris_gui.arrays import Numbers

Strokes = Sequence[Numbers]
"""Each is (points, 2): across and down, in any unit."""

FINE_SIDE = 32
"""Strokes are traced on a grid of about this many cells a side, which is then averaged."""
PIECES_ACROSS, MOST_PIECES = 16, 80
LEANS = (-0.15, 0.03, 0.2)
"""Upright is not the same for a 7 as for a 4, so these slants are tried after it."""
MOST_SLANT, MOST_WIDENING = 1.0, 1.3
USUAL_LENGTH, LEAST_LENGTH = 2.0, 0.7
"""Of a pen's path, in heights. A short one, as in 1, is traced thicker, as scans' are."""
TANGLED = 3.8
"""A path this many times longer than its drawing is large is a scribble. An 8 takes about 3."""
SPECK = 0.04
_TINY = 1e-9


def written(strokes: Strokes, hand: Hand) -> Numbers:
    """Return (features,): the drawing as a row of the table, in the table's writing style.

    Wherever and however large it was drawn, it is deskewed, scaled to the typical height, rendered
    with the typical pen and moved to the typical centre.
    """
    picture = np.zeros((hand.form.side, hand.form.side))
    if strokes:
        pieces = _upright(_pieces(strokes))
        tries = [_traced(_fitted(pieces, lean, hand), hand) for lean in LEANS]
        picture = min(tries, key=lambda each: ((hand.averages - each) ** 2).sum(axis=(1, 2)).min())
    values = hand.form.values(np.minimum(picture, hand.most_ink))
    return np.floor(values + 0.5) if hand.is_whole else values


def is_scribble(strokes: Strokes) -> bool:
    """Whether the path is too long for its size. At 8 by 8 pixels, a tangle resembles an 8."""
    return bool(strokes) and _lengths(_pieces(strokes)).sum() > TANGLED * _size(strokes)


def is_speck(strokes: Strokes) -> bool:
    """Whether the drawing is too small to read, on a pad that runs from 0 to 1."""
    return _size(strokes) < SPECK


def _size(strokes: Strokes) -> float:
    return float(np.ptp(np.concatenate(strokes), axis=0).max())


def _lengths(pieces: Numbers) -> Numbers:
    return np.asarray(np.linalg.norm(pieces[:, 1] - pieces[:, 0], axis=1))


def _pieces(strokes: Strokes) -> Numbers:
    """Return (segments, 2 ends, 2), of even length so that the pen's speed plays no part."""
    runs = [np.append(0, np.linalg.norm(np.diff(s, axis=0), axis=1).cumsum()) for s in strokes]
    whole = sum(float(run[-1]) for run in runs)
    length = max(_size(strokes) / PIECES_ACROSS, whole / MOST_PIECES, _TINY)
    pieces = []
    for stroke, run in zip(strokes, runs, strict=True):
        # A straight line is a whole number of pieces long, which rounding must not tip over.
        stops = np.linspace(0, run[-1], math.floor(run[-1] / length + 0.001) + 2)
        points = np.column_stack([np.interp(stops, run, along) for along in stroke.T])
        pieces.append(np.stack([points[:-1], points[1:]], axis=1))
    return np.concatenate(pieces)


def _upright(pieces: Numbers) -> Numbers:
    """Remove the slant, and move the ink's centre of mass to 0."""
    weights = _lengths(pieces) + _TINY
    weights /= weights.sum()
    pieces = pieces - weights @ pieces.mean(axis=1)
    x, y = pieces.mean(axis=1).T
    slant = float(weights @ (x * y) / (weights @ (y * y) + _TINY))
    return _sheared(pieces, min(MOST_SLANT, max(-MOST_SLANT, slant)))


def _sheared(pieces: Numbers, slant: float) -> Numbers:
    return np.asarray(pieces @ np.array([[1, 0], [-slant, 1]]))


def _fitted(pieces: Numbers, lean: float, hand: Hand) -> Numbers:
    """Shear, scale and centre the segments in an image that runs from 0 to 1."""
    pieces = _sheared(pieces, lean)
    width, height = np.ptp(pieces, axis=(0, 1)) + _TINY
    down = (hand.height - hand.pen) / max(height, width / 2)  # a dash stays flat
    across = min(down * MOST_WIDENING, (hand.width - hand.pen) / width)
    pieces = pieces * (across, down) + hand.centre
    # Centring the mass must not push any of it over the edge.
    pieces += np.maximum(0, hand.pen / 2 - pieces.min(axis=(0, 1)))
    pieces -= np.maximum(0, pieces.max(axis=(0, 1)) - 1 + hand.pen / 2)
    return np.asarray(pieces)


def _traced(pieces: Numbers, hand: Hand) -> Numbers:
    """(side, side) How much of each pixel the pen covers."""
    side, path = hand.form.side, float(_lengths(pieces).sum()) / hand.height
    pen = hand.pen * math.sqrt(USUAL_LENGTH / max(LEAST_LENGTH, path))
    cells = max(1, FINE_SIDE // side)
    middles = (np.arange(side * cells) + 0.5) / (side * cells)
    left, top = pieces[:, 0].T[..., None, None]
    across, down = (pieces[:, 1] - pieces[:, 0]).T[..., None, None]
    x, y = middles - left, middles[:, None] - top
    squared = across**2 + down**2 + _TINY
    along = np.clip(x * (across / squared) + y * (down / squared), 0, 1)
    distance = np.sqrt(((x - along * across) ** 2 + (y - along * down) ** 2).min(axis=0))
    ink = np.clip((pen / 2 - distance) * side * cells + 0.5, 0, 1)
    return np.asarray(ink.reshape(side, cells, side, cells).mean(axis=(1, 3)))
