"""The writing style of a table's images: their typical height, width, pen width and centre."""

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
"""In pixels: how much thicker an image's strokes measure than they were written."""


@dataclass(frozen=True, eq=False)
class Hand:
    """Aggregate statistics, from which no row can be recovered. Lengths are fractions of a side."""

    form: PictureFormat
    height: float
    width: float
    pen: float
    centre: tuple[float, float]
    """The ink's centre of mass."""
    most_ink: Numbers
    """(side, side) A high quantile of each pixel. Standardising would blow up larger values."""
    averages: Numbers
    """(images, side, side) The mean of each class that has enough rows, or else of all rows."""
    is_whole: bool


_HANDS: WeakKeyDictionary[Split, Hand] = WeakKeyDictionary()


def hand_of(split: Split) -> Hand:
    """Measure the style of the training rows, which must be images. Cached per split."""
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
