"""The types of column. Each is one subclass of `ColumnSpec`, listed here."""

from iris_gui.tables.column_types.categorical import CategoricalSpec
from iris_gui.tables.column_types.numeric import NumericSpec
from iris_gui.tables.column_types.spec import ColumnSpec

SPEC_TYPES: dict[str, type[ColumnSpec]] = {
    each.type_name: each for each in (NumericSpec, CategoricalSpec)
}
