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
from iris_gui.tables.dataset import Dataset, values_of
from iris_gui.tables.guessing.roles import Reason
from iris_gui.tables.table import Column

SIDES = range(8, 33)
ROWS_LOOKED_AT = 400
FAINT = 0.1
"""An intensity below this counts as background."""
LEAST_BACKGROUND, LEAST_BACKGROUND_AT_SIDES = 0.25, 0.6
LEAST_LIKENESS, LEAST_LEAD = 0.25, 0.15
"""Neighbours' mean correlation, and how far it exceeds that of pixels half an image apart."""


@dataclass(frozen=True, eq=False)
class PictureFormat:
    """How a dataset's features map to the pixels of a square image."""

    side: int
    columns: Indices
    """(side * side,) Each pixel's position in the table, row by row from the top left."""
    places: Indices
    """(features,) Which pixel each feature is. One that never changes is no feature."""
    paper: float
    ink: float
    """The value of an empty pixel, and of a full one. Either may be the greater."""

    def pictures(self, values: Numbers) -> Numbers:
        """From (rows, features) to (rows, side, side), from 0 (background) to 1 (foreground)."""
        shares = np.nan_to_num((values - self.paper) / (self.ink - self.paper))
        return self.laid_out(np.clip(shares, 0, 1))

    def laid_out(self, numbers: Floats) -> Numbers:
        """From (rows, features) to (rows, side, side), with 0 where there is no feature."""
        pixels = np.zeros((len(numbers), self.side**2))
        pixels[:, self.places] = numbers
        return pixels.reshape(-1, self.side, self.side)

    def values(self, picture: Numbers) -> Numbers:
        """From (side, side) to (features,)."""
        return self.paper + picture.ravel()[self.places] * (self.ink - self.paper)


_FORMATS: WeakKeyDictionary[Dataset, PictureFormat | None] = WeakKeyDictionary()


def picture_format(dataset: Dataset) -> PictureFormat | None:
    """None unless the task is classification and every feature is a pixel."""
    if dataset not in _FORMATS:
        found = (_format_of(dataset, columns) for columns in _possible_pixels(dataset))
        _FORMATS[dataset] = next(filter(None, found), None)
    return _FORMATS[dataset]


def pictures_of(dataset: Dataset, rows: Indices | Sequence[int]) -> Numbers:
    """(rows, side, side) The images of a dataset that has an image format."""
    form = picture_format(dataset)
    assert form
    return form.pictures(dataset.values(rows))


def _possible_pixels(dataset: Dataset) -> Iterator[list[Column]]:
    """Beside its pixels and its class, a table may have a row number or a writer's."""
    if not dataset.classes or len(dataset.features) > SIDES[-1] ** 2:
        return
    others = [c for c in dataset.table.columns if c.position not in dataset.target_columns]
    numeric = [column for column in others if column.is_numeric]
    if len(numeric) < SIDES[0] ** 2:
        return
    yield numeric
    yield [c for c in numeric if dataset.left_out.get(c.position) in (None, Reason.CONSTANT)]
    commonest = Counter(map(_stem, numeric)).most_common(1)[0][0]
    yield [column for column in numeric if _stem(column) == commonest]


def _stem(column: Column) -> str:
    return "".join(filter(str.isalpha, column.name))


def _format_of(dataset: Dataset, columns: list[Column]) -> PictureFormat | None:
    place_of = {column.position: place for place, column in enumerate(columns)}
    if any(feature.position not in place_of for feature in dataset.features):
        return None
    # A column missing from among them, such as a pixel made the target, would shift the rest.
    is_unbroken = bool(columns) and columns[-1].position - columns[0].position < len(columns)
    if not is_unbroken or not (shades := paper_and_ink(columns)):
        return None
    places = np.array([place_of[feature.position] for feature in dataset.features])
    return PictureFormat(math.isqrt(len(columns)), np.array(list(place_of)), places, *shades)


def paper_and_ink(columns: Sequence[Column]) -> tuple[float, float] | None:
    """The background and foreground values, if these columns are a square's pixels, row by row."""
    side = math.isqrt(len(columns))
    if side not in SIDES or side * side != len(columns):
        return None
    values = values_of(columns, sample_positions(len(columns[0].values), ROWS_LOOKED_AT))
    values = values[~np.isnan(values).any(axis=1)]
    if not len(values) or not 0 < float(values.max()) - float(values.min()) < math.inf:
        return None
    low, high = float(values.min()), float(values.max())
    for paper, ink in ((low, high), (high, low)):
        pictures = ((values - paper) / (ink - paper)).reshape(-1, side, side)
        if _has_background(pictures) and _neighbours_are_alike(pictures):
            return paper, ink
    return None


def _has_background(pictures: Numbers) -> bool:
    is_paper = pictures < FAINT
    at_sides = is_paper[:, :, [0, -1]].mean()
    return bool(is_paper.mean() >= LEAST_BACKGROUND and at_sides >= LEAST_BACKGROUND_AT_SIDES)


def _neighbours_are_alike(pictures: Numbers) -> bool:
    """A spectrum passes across but not down; a measurement repeated each week, the reverse."""
    spread = pictures.std(axis=0)
    varies = spread > FAINT / 2
    scores = (pictures - pictures.mean(axis=0)) / np.where(varies, spread, np.inf)
    side = len(varies)

    def likeness(down: int, across: int) -> float:
        one, other = np.s_[..., : side - down, : side - across], np.s_[..., down:, across:]
        pairs = np.count_nonzero(varies[one] & varies[other])
        return float((scores[one] * scores[other]).mean(axis=0).sum() / max(1, pairs))

    near = min(likeness(0, 1), likeness(1, 0))
    far = max(likeness(0, side // 2), likeness(side // 2, 0))
    return near >= LEAST_LIKENESS and near - far >= LEAST_LEAD
