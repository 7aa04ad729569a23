"""Finds near-identical photographs, such as a burst, by their features' cosine similarity."""

import numpy as np

from iris_gui.arrays import Floats, Indices
from iris_gui.tables.duplicates import Duplicates
from iris_gui.tables.embedding.table import SKETCH, embedded_images
from iris_gui.tables.groups import merge_duplicates
from iris_gui.tables.table import Table

SIMILARITIES = (0.92, 0.96, 0.99)
"""The first that leaves something to test on is used. Two flowers of a kind reach 0.90, and one
photograph, shifted, turned and brightened a little, is mostly above 0.95.
"""

_BLOCK_ROWS = 500


def find_similar_shots(table: Table, rows: Indices, labels: Indices) -> Duplicates:
    """The near-identical among `rows`, whose classes are `labels`.

    If keeping them together would leave a class untested, they are only counted.
    """
    if table.sample == SKETCH:  # simple drawings are alike without being copies
        return Duplicates()
    images = embedded_images(table)
    features = np.array([images[row].features for row in rows.tolist()], np.float32)
    features /= np.linalg.norm(features, axis=1, keepdims=True)
    count = 0
    for similarity in SIMILARITIES:
        firsts = _first_of_component(features, similarity)
        is_copy = firsts != np.arange(len(rows))
        if not is_copy.any():
            break
        found = Duplicates(int(is_copy.sum()), rows[is_copy], rows[firsts[is_copy]])
        count = count or found.count
        if _can_test_each_class(firsts, labels) and (
            merge_duplicates(None, found, rows, len(table)) is not None
        ):
            return found
    return Duplicates(count)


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


def _can_test_each_class(groups: Indices, labels: Indices) -> bool:
    """Whether every class with several rows lies in several groups."""
    by_class = (groups[labels == label] for label in np.unique(labels))
    return all(len(own) == 1 or own.min() < own.max() for own in by_class)
