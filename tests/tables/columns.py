"""A few made-up columns, and tables built of them."""

import numpy as np
import pytest

from iris_gui.jobs import run_to_end
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.table import Column, Content, Table
from tests.making import dataset_of
from tests.outside import SHARED

ROWS = 60
SIZE, MASS = np.random.default_rng(0).normal(5, 1, (2, ROWS)).round(2)
KIND = np.repeat(["oak", "elm", "ash"], ROWS // 3)
NUMBER = np.repeat([1, 2, 3], ROWS // 3)


def csv(header=True, **columns):
    rows = [",".join(map(str, row)) for row in zip(*columns.values(), strict=True)]
    return "\n".join([",".join(columns)] * header + rows)


def dataset_with(**columns):
    """Of numbers, with no file read. The last column is the target."""
    built = tuple(
        Column(position, name, Content.NUMBERS, np.asarray(values, float))
        for position, (name, values) in enumerate(columns.items())
    )
    table = Table("table.csv", built, np.arange(len(built[0].values), dtype=np.int32) + 2)
    return run_to_end(make_dataset(table, (len(built) - 1,)))


def public_table(name, target=None):
    path = SHARED / "tables" / name
    if not path.exists():
        pytest.skip("the public tables are not bundled")
    return dataset_of(path.read_bytes(), target)


def feature_names(dataset):
    return [column.name for column in dataset.features]


def note_values(dataset, name):
    return [note.values for note in dataset.notes if note.name is name]
