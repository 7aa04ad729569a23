"""How a table's pictures are written: how tall, how wide, how thick and where."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.arrays import Numbers, sample_positions
from iris_gui.tables.pictures import PictureFormat, picture_format
from iris_gui.training.familiarity import FEWEST_ROWS
from iris_gui.training.splitting.split import Split

MEASURED_PIXELS = 400_000
INKED = 0.5
USUAL_SHARE = 0.99
THINNEST_PEN = 0.03
BLUR = 0.375
"""In pixels: how much thicker a picture's strokes measure than they were written."""


@dataclass(frozen=True, eq=False)
class Hand:
    """Lengths are shares of a picture's side. No row can be read back from it."""

    form: PictureFormat
    height: float
    width: float
    pen: float
    centre: tuple[float, float]
    """Of the ink's weight."""
    most_ink: Numbers
    """(side, side) What each pixel seldom exceeds. Standardising would blow up any more."""
    averages: Numbers
    """(pictures, side, side) Of each class that has enough rows, or else of all rows."""
    is_whole: bool


_HANDS: WeakKeyDictionary[Split, Hand] = WeakKeyDictionary()


def hand_of(split: Split) -> Hand:
    """Of the training rows, which must be pictures."""
    if split not in _HANDS:
        _HANDS[split] = _measure(split)
    return _HANDS[split]


def _measure(split: Split) -> Hand:
    form = picture_format(split.dataset)
    assert form
    side = form.side
    positions = sample_positions(len(split.train_rows), MEASURED_PIXELS // side**2)
    pictures = form.pictures(split.dataset.values(split.train_rows[positions]))
    height, width = (np.median((pictures.max(axis=a) > INKED).sum(axis=1)) / side for a in (2, 1))
    mean = pictures.mean(axis=0) + 1e-12
    middles = (np.arange(side) + 0.5) / side
    across, down = (float(mean.sum(axis=axis) @ middles / mean.sum()) for axis in (0, 1))
    pen = max(THINNEST_PEN, (_stroke_width(pictures) - BLUR) / side)
    kinds = split.train.targets[positions]
    classes = [pictures[kinds == kind] for kind in np.unique(kinds)]
    averages = [each.mean(axis=0) for each in classes if len(each) >= FEWEST_ROWS]
    return Hand(
        form,
        max(2 * pen, float(height)),
        max(2 * pen, float(width)),
        pen,
        (across, down),
        np.sort(pictures, axis=0)[int(USUAL_SHARE * len(pictures))],
        np.array(averages or [mean]).round(3),
        all(heading.is_whole for heading in split.outline.features),
    )


def _stroke_width(pictures: Numbers) -> float:
    """In pixels. A stroke's area is its length times its width, and its outline twice as long."""
    framed = np.pad(pictures, ((0, 0), (1, 1), (1, 1)))
    down = np.diff(framed, axis=1)[:, :, 1:]
    across = np.diff(framed, axis=2)[:, 1:]
    return 2 * float(pictures.sum() / (np.sqrt(down**2 + across**2).sum() or 1))
