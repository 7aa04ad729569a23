"""The layout of a table of embedded images: a file name, a class, and the backbone's features."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from iris_gui.arrays import Floats, Numbers
from iris_gui.tables.table import Column, Content, DeclaredRoles, Table

NAME_COLUMN, CLASS_COLUMN, FIRST_FEATURE = 0, 1, 2
PHOTOS, SKETCH = "photos", "sketch"
"""The names of the two samples whose rows are embedded images."""


class EmbeddedImage(NamedTuple):
    """All that is kept of an image."""

    features: Numbers
    thumbnail: bytes


def pool_features(feature_map: Floats) -> Numbers:
    """Average (height, width, features) over the image, and scale it to a mean square of 1.

    They need no standardising after that, which a handful of images could not estimate anyway.
    """
    features = feature_map.mean(axis=(0, 1))
    return np.asarray(features / np.sqrt(np.mean(features**2)), float)


def thumbnail_key(features: Numbers) -> str:
    """An image is known by its features, so its thumbnail follows it through every edit."""
    return hashlib.sha256(features.astype("<f8").tobytes()).hexdigest()[:16]


def image_table(
    name: str, names: Sequence[str], labels: Sequence[str], images: Sequence[EmbeddedImage]
) -> Table:
    """A table with a row for each image. An empty label is a missing class."""
    features = np.array([image.features for image in images]).T.copy()
    columns = (
        text_column(NAME_COLUMN, "file", names),
        text_column(CLASS_COLUMN, "class", labels),
        *(
            Column(FIRST_FEATURE + index, f"feature_{index + 1}", Content.NUMBERS, values)
            for index, values in enumerate(features)
        ),
    )
    return Table(
        name,
        columns,
        np.arange(1, len(images) + 1, dtype=np.int32),
        declared=DeclaredRoles(target=CLASS_COLUMN),
        thumbnails={thumbnail_key(image.features): image.thumbnail for image in images},
    )


def text_column(position: int, name: str, texts: Sequence[str]) -> Column:
    """A categorical column of `texts`, in which an empty one is missing."""
    codes = {text: index for index, text in enumerate(dict.fromkeys(filter(None, texts)))}
    values = np.array([codes.get(text, np.nan) for text in texts], float)
    content = Content.CATEGORIES if codes else Content.EMPTY
    return Column(position, name, content, values, tuple(codes))


_ROW_IMAGES: WeakKeyDictionary[Table, list[EmbeddedImage]] = WeakKeyDictionary()


def embedded_images(table: Table) -> list[EmbeddedImage]:
    """Each row's image. Its thumbnail is empty if the table has none. Cached per table."""
    if table not in _ROW_IMAGES:
        _ROW_IMAGES[table] = [
            EmbeddedImage(features, table.thumbnails.get(thumbnail_key(features), b""))
            for features in np.column_stack([c.values for c in table.columns[FIRST_FEATURE:]])
        ]
    return _ROW_IMAGES[table]


def with_added_thumbnails(table: Table, old: Table) -> Table:
    """`table`, a new reading of `old`, with the thumbnails of the rows that the user had added."""
    if not (table.is_embedded and old.is_embedded):
        return table
    added = embedded_images(old)[len(old) - old.added_count :]
    kept = {thumbnail_key(image.features): image.thumbnail for image in added}
    return replace(table, thumbnails={**table.thumbnails, **kept})


def shown_columns(table: Table) -> tuple[Column, ...]:
    """The columns of any table that mean something to a person: all but an image's features."""
    return table.columns[:FIRST_FEATURE] if table.is_embedded else table.columns


def image_name(table: Table, row: int) -> str:
    return table.columns[NAME_COLUMN].cell_text(row)
