"""A dataset's schema: all that a trained model needs to know of it, without the rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from iris_gui.notes import ReadingNote
from iris_gui.tables.column_types.spec import ColumnSpec
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.row_nouns import RowNoun, row_noun
from iris_gui.tables.table import Column


@dataclass(frozen=True, eq=False)
class Schema:
    """The feature and target columns of a dataset."""

    sample: str
    """Which bundled sample it is, if any."""
    column_count: int
    features: tuple[ColumnSpec, ...]
    targets: tuple[ColumnSpec, ...]
    iris_measurements: Mapping[int, int]
    has_decimal_commas: bool
    class_spellings: Mapping[str, int]
    """Each class's index by its spelling in the file, whatever it has been renamed to."""
    row_noun: RowNoun
    is_embedded: bool
    """Whether the features are those of a photograph or a sketch."""

    @property
    def is_iris(self) -> bool:
        return bool(self.iris_measurements)

    @property
    def is_complete_iris(self) -> bool:
        """Whether it is iris, with all four measurements in use."""
        return self.is_iris and len(self.features) == 4


def feature_spec(dataset: Dataset, column: Column) -> ColumnSpec:
    is_checkbox = column.position in dataset.checkbox_columns
    return replace(column.spec, is_checkbox=True) if is_checkbox else column.spec


def dataset_schema(dataset: Dataset) -> Schema:
    table = dataset.table
    return Schema(
        table.sample,
        len(table.columns),
        tuple(feature_spec(dataset, column) for column in dataset.features),
        tuple(table.columns[position].spec for position in dataset.target_columns),
        dataset.iris_measurements,
        any(note.name is ReadingNote.DECIMAL_COMMA for note in table.notes),
        _class_spellings(dataset),
        row_noun(dataset),
        table.is_embedded,
    )


def _class_spellings(dataset: Dataset) -> dict[str, int]:
    if not dataset.classes or len(dataset.target_columns) > 1:
        return {}
    column = dataset.table.columns[dataset.target_columns[0]]
    values, first = np.unique(column.values[dataset.rows], return_index=True)
    classes = dataset.class_indices[dataset.rows[first]].tolist()
    return dict(zip(map(column.format_value, values), classes, strict=True))
