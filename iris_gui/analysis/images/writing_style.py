"""The writing style of a table's images: their typical height, width, pen width and centre."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.arrays import Numbers, sample_positions
from iris_gui.tables.images import ImageFormat, detect_image_format
from iris_gui.training.novelty import MIN_ROWS
from iris_gui.training.splitting.split import Split

MEASURED_PIXELS = 400_000
INK_THRESHOLD = 0.5
INK_QUANTILE = 0.99
ASPECT_QUANTILE, ASPECT_MARGIN = 0.99, 2.5
THINNEST_PEN = 0.03
BLUR = 0.375
"""In pixels: how much thicker an image's strokes measure than they were written."""


@dataclass(frozen=True, eq=False)
class WritingStyle:
    """Aggregate statistics, from which no row can be recovered. Lengths are fractions of a side."""

    format: ImageFormat
    height: float
    width: float
    pen_width: float
    centre: tuple[float, float]
    """The ink's centre of mass."""
    max_ink: Numbers
    """(side, side) A high quantile of each pixel. Standardising would blow up larger values."""
    mean_images: Numbers
    """(images, side, side) The mean of each class that has enough rows, or else of all rows."""
    is_integer: bool
    max_aspect_ratio: float
    """Width over height, well beyond that of the flattest images."""
    is_digits: bool
    """Known only of the bundled sample. Other tables may hold letters, or anything."""


_STYLES: WeakKeyDictionary[Split, WritingStyle] = WeakKeyDictionary()


def writing_style(split: Split) -> WritingStyle:
    """Measure the style of the training rows, which must be images. Cached per split."""
    if split not in _STYLES:
        _STYLES[split] = _measure(split)
    return _STYLES[split]


def _measure(split: Split) -> WritingStyle:
    form = detect_image_format(split.dataset)
    assert form
    side = form.side
    positions = sample_positions(len(split.train_rows), MEASURED_PIXELS // side**2)
    images = form.to_images(split.dataset.values(split.train_rows[positions]))
    heights, widths = ((images.max(axis=a) > INK_THRESHOLD).sum(axis=1) for a in (2, 1))
    is_digits = split.schema.sample == "digits"
    # That sample mixes narrow scans with wider pen strokes, which are what a drawing resembles.
    width = np.quantile(widths, 0.75 if is_digits else 0.5) / side
    height = np.median(heights) / side
    flattest = np.quantile(widths / np.maximum(1, heights), ASPECT_QUANTILE)
    mean = images.mean(axis=0) + 1e-12
    middles = (np.arange(side) + 0.5) / side
    across, down = (float(mean.sum(axis=axis) @ middles / mean.sum()) for axis in (0, 1))
    pen = max(THINNEST_PEN, (_stroke_width(images) - BLUR) / side)
    labels = split.train.targets[positions]
    classes = [images[labels == label] for label in np.unique(labels)]
    mean_images = [each.mean(axis=0) for each in classes if len(each) >= MIN_ROWS]
    return WritingStyle(
        form,
        max(2 * pen, float(height)),
        max(2 * pen, float(width)),
        pen,
        (across, down),
        np.sort(images, axis=0)[int(INK_QUANTILE * len(images))],
        np.array(mean_images or [mean]).round(3),
        all(spec.is_integer for spec in split.schema.features),
        ASPECT_MARGIN * float(flattest),
        is_digits,
    )


def _stroke_width(images: Numbers) -> float:
    """In pixels. A stroke's area is its length times its width, and its outline twice as long."""
    framed = np.pad(images, ((0, 0), (1, 1), (1, 1)))
    down = np.diff(framed, axis=1)[:, :, 1:]
    across = np.diff(framed, axis=2)[:, 1:]
    return 2 * float(images.sum() / (np.sqrt(down**2 + across**2).sum() or 1))
