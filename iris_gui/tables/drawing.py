"""A table of dots that the user draws. Each keeps its line for as long as it is there."""

from dataclasses import replace

import numpy as np

from iris_gui.arrays import Mask, Numbers
from iris_gui.tables.dataset import Dataset, check_dataset
from iris_gui.tables.editing.edits import append_rows, parse_targets
from iris_gui.tables.table import TableEdits

DRAWING = "draw"
STARTING_DOTS = """x,y,class
-0.62,0.51,A
-0.48,0.62,A
-0.51,0.42,A
-0.38,0.52,A
-0.50,0.52,A
0.62,-0.51,B
0.48,-0.62,B
0.51,-0.42,B
0.38,-0.52,B
0.50,-0.52,B
"""
"""A table needs a few rows of two classes, so a drawing never has none."""
BRUSHES = ("A", "B", "C", "D")
MAX_DOTS = 1_000
ERASER_RADIUS = 0.1


def is_drawing(dataset: Dataset) -> bool:
    """Whether it is still two numbers and a class, as the brushes need."""
    features = dataset.features
    is_plain = len(features) == 2 and all(column.is_numeric for column in features)
    return dataset.table.sample == DRAWING and dataset.target_columns == (2,) and is_plain


def add_dots(dataset: Dataset, points: Numbers, brush: int) -> Dataset:
    """Append `points` (dots, 2), from -1 to 1, as the class with index `brush`, which may be new.

    The classes before it are made too, even without a dot, so that each keeps its colour.
    """
    unused = [name for name in BRUSHES if name not in dataset.classes]
    classes = (*dataset.classes, *unused[: max(0, brush + 1 - len(dataset.classes))])
    cells = dict(parse_targets(dataset, [classes[brush]] * len(points)))
    for column, values in zip(dataset.features, points.round(3).T, strict=True):
        cells[column.position] = column, values
    targets = np.append(dataset.targets, np.full(len(points), brush))
    table = append_rows(dataset.table, cells)
    return check_dataset(
        replace(dataset, table=table, targets=targets, classes=classes, assignments={})
    )


def dots_near(dataset: Dataset, points: Numbers) -> Mask:
    """(rows,) A mask of the dots that an eraser at these points would touch."""
    dots = np.column_stack([column.values for column in dataset.features])
    return np.asarray((np.linalg.norm(dots[:, None] - points, axis=2) < ERASER_RADIUS).any(axis=1))


def remove_dots(dataset: Dataset, rows: Mask) -> Dataset:
    """Remove the dots in the mask `rows`, and the excluded ones, which are not drawn."""
    table, kept = dataset.table, ~(rows | dataset.table.is_excluded)
    columns = (
        replace(column, values=column.values[kept], bad_cells={}) for column in table.columns
    )
    table = replace(table, columns=tuple(columns), lines=table.lines[kept], edits=TableEdits())
    return check_dataset(
        replace(dataset, table=table, targets=dataset.targets[kept], assignments={})
    )
