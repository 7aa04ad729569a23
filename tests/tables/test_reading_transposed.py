"""Tables whose samples are columns."""

import numpy as np
import pytest

from iris_gui.analysis.batch_predict import read_with_schema
from iris_gui.jobs import run_to_end
from iris_gui.notes import ReadingNote, ReadingProblem
from iris_gui.tables.reading.reader import original_columns
from iris_gui.tables.reading.source import source_from_text
from iris_gui.tables.schema import dataset_schema
from tests.making import dataset_of, problem_of, table_of
from tests.tables.test_reading import FIXTURES
from tests.tables.test_reading_layout import as_sheet, as_text

RANDOM = np.random.default_rng(0)
NAMES = ["Sample", *(f"S{number}" for number in range(8))]
CLASSES = ["Tissue", *["liver", "lung"] * 4]
GENES = [[f"g{i}", *map(str, RANDOM.normal(10 * i, 3, 8).round(2))] for i in range(1, 11)]


def contents(table):
    return [(c.name, c.is_numeric, list(map(c.format_value, c.values))) for c in table.columns]


def flipped(rows):
    return list(map(list, zip(*rows, strict=True)))


@pytest.mark.parametrize("saved", [as_text, as_sheet])
@pytest.mark.parametrize(
    "rows",
    [
        [NAMES, CLASSES, *GENES],
        [NAMES, *GENES, CLASSES],
        [["Class", *CLASSES[1:]], *GENES],
        [NAMES, ["Group", *"01010101"], *GENES],
        [
            NAMES,
            ["Label", *CLASSES[1:]],
            *([str(900 + 2 * i), *g[1:]] for i, g in enumerate(GENES)),
        ],
    ],
    ids=["second", "last", "no names", "numbered", "wavelengths"],
)
def test_it_reads_as_the_same_table_with_samples_in_rows(saved, rows):
    table = table_of(saved(rows))
    assert contents(table) == contents(table_of(saved(flipped(rows))))
    assert (len(table), table.notes[0].name) == (8, ReadingNote.TRANSPOSED)


def test_titles_comments_and_decimal_commas():
    rows = [["Liver study"], NAMES, CLASSES, *GENES, ["# measured twice"]]
    table = table_of(as_text(rows).translate(str.maketrans(",.", ";,")))
    assert contents(table) == contents(table_of(as_text(flipped(rows[1:-1]))))


def test_the_case_has_its_classes():
    dataset = dataset_of((FIXTURES / "cases" / "samples-in-columns.csv").read_bytes(), "Label")
    assert (dataset.classes, len(dataset.rows), len(dataset.features)) == (
        ("control", "treated"),
        24,
        60,
    )


@pytest.mark.parametrize(
    "top",
    [
        [NAMES, ["unit", *["cm", "kg"] * 4]],
        [NAMES, ["id", *["mg/L", "µg/L"] * 4]],
        [NAMES, ["", *CLASSES[1:]]],
        [["Part", *["sepal"] * 4, *["petal"] * 4], NAMES],
    ],
    ids=range(4),
)
def test_units_and_group_names_are_no_classes(top):
    assert len(table_of(as_text([*top, *GENES]))) == len(GENES)


def test_columns_on_different_scales_are_variables():
    rows = [[f"P{i}", *map(str, RANDOM.normal(10 * np.arange(8), 3).round(2))] for i in range(20)]
    assert len(table_of(as_text([NAMES, CLASSES, *rows]))) == 20


@pytest.mark.parametrize(
    "first", [["treatment", "control"] * 10, ["treatment", *"abcdefghijklmnopqrs"]]
)
def test_a_row_of_ratings_is_no_row_of_classes(first):
    rows = [[name, *map(str, RANDOM.integers(2, size=8))] for name in first]
    assert len(table_of(as_text([NAMES, *rows]))) == 20


def test_a_column_of_descriptions_is_no_sample():
    rows = [NAMES, ["Group", *CLASSES[1:]], *GENES]
    described = [[row[0], "" if row[0] == "Group" else f"about {row[0]}", *row[1:]] for row in rows]
    table = table_of(as_text(described))
    assert (contents(table), table.lines[0]) == (contents(table_of(as_text(rows))), 3)


def test_the_option_overrules_either_way():
    assert len(table_of(as_text([NAMES, CLASSES, *GENES]), transposed=False)) == len(GENES)
    text = as_text([NAMES, *GENES])
    assert len(table_of(text)) == len(GENES)
    table = table_of(text, transposed=True)
    (columns,) = original_columns(source_from_text("a", text), table)
    assert (flipped(columns), table.lines[0]) == (flipped([NAMES, *GENES])[1:], 2)


def test_a_row_that_is_too_long_is_named():
    text = as_text([NAMES, CLASSES]) + "g,1,2,3,4,5,6,7,8,9\n" + as_text(GENES)
    problem = problem_of(table_of, text)
    assert (problem.name, problem.values["line"]) == (ReadingProblem.LONG_ROW, 3)


def test_new_samples_in_columns_need_no_row_of_classes():
    schema = dataset_schema(dataset_of(as_text([NAMES, CLASSES, *GENES]), "Tissue"))
    source = source_from_text("new.csv", as_text([row[:3] for row in (NAMES, *GENES)]))
    table = run_to_end(read_with_schema(schema, source))
    assert (table.columns[1].name, table.columns[1].cell_text(1)) == ("g1", GENES[0][2])
