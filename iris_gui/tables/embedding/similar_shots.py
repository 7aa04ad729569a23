"""Finds near-identical photographs, such as a burst, by their features' cosine similarity."""

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask
from iris_gui.tables.duplicates import Duplicates
from iris_gui.tables.embedding.table import SKETCH, embedded_images
from iris_gui.tables.table import Table

SIMILARITIES = (0.92, 0.96, 0.99)
"""Two flowers of a kind reach 0.90, and one photograph, shifted, turned and brightened a little,
is mostly above 0.95. The later limits part a group that would leave nothing to test on.
"""

_BLOCK_ROWS = 500


def find_similar_shots(table: Table, rows: Indices, labels: Indices) -> Duplicates:
    """The near-identical among `rows`, whose classes are `labels`.

    All are counted, but `copies` lacks those that cannot be kept together.
    """
    if table.sample == SKETCH:  # simple drawings are alike without being copies
        return Duplicates()
    images = embedded_images(table)
    features = np.array([images[row].features for row in rows.tolist()], np.float32)
    features /= np.linalg.norm(features, axis=1, keepdims=True)
    own = np.arange(len(rows))
    firsts = _first_of_component(features, SIMILARITIES[0])
    count = int(np.count_nonzero(firsts != own))
    for similarity in SIMILARITIES[1:]:
        parted = np.flatnonzero(_is_untestable(firsts, labels))
        firsts[parted] = parted[_first_of_component(features[parted], similarity)]
    is_copy = (firsts != own) & ~_is_untestable(firsts, labels)
    if not is_copy.any():
        return Duplicates(count)
    return Duplicates(count, rows[is_copy], rows[firsts[is_copy]])


def _first_of_component(features: Floats, similarity: float) -> Indices:
    """(rows,) The first row of each row's connected component: single-linkage clustering."""
    firsts = np.arange(len(features))
    for start in range(0, len(features), _BLOCK_ROWS):
        end = start + _BLOCK_ROWS
        is_near = features[start:end] @ features[:end].T >= similarity
        for neighbours in is_near[is_near.sum(axis=1) > 1]:
            joined = np.unique(firsts[:end][neighbours])
            if len(joined) > 1:
                firsts[np.isin(firsts, joined)] = joined[0]
    return firsts


def _is_untestable(groups: Indices, labels: Indices) -> Mask:
    """(rows,) Those whose group holds a whole class, or most of the rows."""
    by_class = (groups[labels == label] for label in np.unique(labels))
    whole = [own[0] for own in by_class if len(own) > 1 and own.min() == own.max()]
    return np.asarray(np.isin(groups, whole) | (np.bincount(groups)[groups] > len(groups) / 2))
