import pickle

import numpy as np

from iris_gui.tables.buffer import ColumnBuffer
from iris_gui.tables.table import Column, Content


def column_of(rows):
    buffer = ColumnBuffer.copy_of(np.arange(rows, dtype=float))
    return Column(0, "x", Content.NUMBERS, buffer.values, buffer=buffer)


def test_no_version_changes_whichever_is_extended():
    random = np.random.default_rng(0)
    versions = [(column_of(640), list(range(640)))]
    for step in range(200):
        column, expected = versions[-1 if random.random() < 0.7 else random.integers(len(versions))]
        more = [-step] * random.integers(0, 4)
        versions.append((column.with_appended(np.array(more, float)), expected + more))
    assert all(column.values.tolist() == expected for column, expected in versions)


def test_rows_are_added_in_place_until_the_capacity_is_used_up():
    first = column = column_of(640)
    in_place = []
    for _ in range(11):
        column = column.with_appended(np.ones(1))
        in_place.append(np.shares_memory(first.values, column.values))
    assert in_place == [True] * 10 + [False]


def test_a_pickled_column_holds_its_values_once():
    column = column_of(10_000)
    pickled = pickle.dumps(column)
    assert len(pickled) < 1.1 * column.values.nbytes
    assert pickle.loads(pickled).with_appended(np.ones(1)).values[-2:].tolist() == [9_999, 1]
