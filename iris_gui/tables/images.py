"""Detects a table whose rows are small square images, and converts between rows and images.

Headers vary too much to go by, so the values decide: images have a plain background, and a pixel
correlates more with those beside and below it than with one further off.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers, sample_positions
from iris_gui.tables.dataset import Dataset, stack_values
from iris_gui.tables.embedding.table import embedded_images
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.table import Column

RowImage = Numbers | bytes
"""(side, side) intensities from 0 to 1, or an embedded image's thumbnail, not yet decoded."""

SIDE_LENGTHS = range(8, 33)
SAMPLE_ROWS = 400
BACKGROUND_THRESHOLD = 0.1
"""An intensity below this counts as background."""
MIN_BACKGROUND, MIN_BACKGROUND_AT_EDGES = 0.25, 0.6
MIN_CORRELATION, MIN_CORRELATION_LEAD = 0.25, 0.15
"""Neighbours' mean correlation, and how far it exceeds that of pixels half an image apart."""


@dataclass(frozen=True, eq=False)
class ImageFormat:
    """How a dataset's features map to the pixels of a square image."""

    side: int
    columns: Indices
    """(side * side,) Each pixel's position in the table, row by row from the top left."""
    pixel_indices: Indices
    """(features,) Which pixel each feature is. One that never changes is no feature."""
    background: float
    foreground: float
    """The value of an empty pixel, and of a full one. Either may be the greater."""

    def to_images(self, values: Numbers) -> Numbers:
        """From (rows, features) to (rows, side, side), from 0 (background) to 1 (foreground)."""
        intensities = np.nan_to_num(
            (values - self.background) / (self.foreground - self.background)
        )
        return self.to_grid(np.clip(intensities, 0, 1))

    def to_grid(self, numbers: Floats) -> Numbers:
        """From (rows, features) to (rows, side, side), with 0 where there is no feature."""
        pixels = np.zeros((len(numbers), self.side**2))
        pixels[:, self.pixel_indices] = numbers
        return pixels.reshape(-1, self.side, self.side)

    def to_values(self, image: Numbers) -> Numbers:
        """From (side, side) to (features,)."""
        return self.background + image.ravel()[self.pixel_indices] * (
            self.foreground - self.background
        )


_FORMATS: WeakKeyDictionary[Dataset, ImageFormat | None] = WeakKeyDictionary()


def detect_image_format(dataset: Dataset) -> ImageFormat | None:
    """None unless the task is classification and every feature is a pixel."""
    if dataset not in _FORMATS:
        found = (_infer_format(dataset, columns) for columns in _pixel_candidates(dataset))
        _FORMATS[dataset] = next(filter(None, found), None)
    return _FORMATS[dataset]


def row_images(dataset: Dataset, rows: Indices | Sequence[int]) -> list[RowImage]:
    """The images of a dataset that has an image format, or whose images are embedded."""
    if dataset.table.is_embedded:
        images = embedded_images(dataset.table)
        return [images[row].thumbnail for row in rows]
    image_format = detect_image_format(dataset)
    assert image_format
    return list(image_format.to_images(dataset.values(rows)))


def _pixel_candidates(dataset: Dataset) -> Iterator[list[Column]]:
    """Beside its pixels and its class, a table may have a row number or a writer's."""
    if (
        dataset.table.is_embedded
        or not dataset.classes
        or len(dataset.features) > SIDE_LENGTHS[-1] ** 2
    ):
        return
    others = [c for c in dataset.table.columns if c.position not in dataset.target_columns]
    numeric = [column for column in others if column.is_numeric]
    if len(numeric) < SIDE_LENGTHS[0] ** 2:
        return
    yield numeric
    yield [
        c
        for c in numeric
        if dataset.excluded_columns.get(c.position) in (None, ExclusionReason.CONSTANT)
    ]
    commonest = Counter(map(_stem, numeric)).most_common(1)[0][0]
    yield [column for column in numeric if _stem(column) == commonest]


def _stem(column: Column) -> str:
    return "".join(filter(str.isalpha, column.name))


def _infer_format(dataset: Dataset, columns: list[Column]) -> ImageFormat | None:
    pixel_index = {column.position: place for place, column in enumerate(columns)}
    if any(feature.position not in pixel_index for feature in dataset.features):
        return None
    # A column missing from among them, such as a pixel made the target, would shift the rest.
    is_unbroken = bool(columns) and columns[-1].position - columns[0].position < len(columns)
    if not is_unbroken or not (pixel_range := detect_pixel_range(columns)):
        return None
    pixel_indices = np.array([pixel_index[feature.position] for feature in dataset.features])
    return ImageFormat(
        math.isqrt(len(columns)), np.array(list(pixel_index)), pixel_indices, *pixel_range
    )


def detect_pixel_range(columns: Sequence[Column]) -> tuple[float, float] | None:
    """The background and foreground values, if these columns are a square's pixels, row by row."""
    side = math.isqrt(len(columns))
    if side not in SIDE_LENGTHS or side * side != len(columns):
        return None
    values = stack_values(columns, sample_positions(len(columns[0].values), SAMPLE_ROWS))
    values = values[~np.isnan(values).any(axis=1)]
    if not len(values) or not 0 < float(values.max()) - float(values.min()) < math.inf:
        return None
    low, high = float(values.min()), float(values.max())
    for background, foreground in ((low, high), (high, low)):
        images = ((values - background) / (foreground - background)).reshape(-1, side, side)
        if _has_background(images) and _neighbours_correlate(images):
            return background, foreground
    return None


def _has_background(images: Numbers) -> bool:
    is_background = images < BACKGROUND_THRESHOLD
    at_edges = is_background[:, :, [0, -1]].mean()
    return bool(is_background.mean() >= MIN_BACKGROUND and at_edges >= MIN_BACKGROUND_AT_EDGES)


def _neighbours_correlate(images: Numbers) -> bool:
    """A spectrum passes across but not down; a measurement repeated each week, the reverse."""
    spread = images.std(axis=0)
    varies = spread > BACKGROUND_THRESHOLD / 2
    scores = (images - images.mean(axis=0)) / np.where(varies, spread, np.inf)
    side = len(varies)

    def correlation(down: int, across: int) -> float:
        one, other = np.s_[..., : side - down, : side - across], np.s_[..., down:, across:]
        pairs = np.count_nonzero(varies[one] & varies[other])
        return float((scores[one] * scores[other]).mean(axis=0).sum() / max(1, pairs))

    near = min(correlation(0, 1), correlation(1, 0))
    far = max(correlation(0, side // 2), correlation(side // 2, 0))
    return near >= MIN_CORRELATION and near - far >= MIN_CORRELATION_LEAD
