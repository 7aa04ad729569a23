"""What stands beside, below and within a table, and is not its data."""

import numpy as np
import pytest

from iris_gui.notes import ReadingNote, ReadingProblem
from tests.making import dataset_of, problem_of, table_of
from tests.tables.columns import KIND, MASS, ROWS, SIZE, csv, note_values
from tests.tables.test_reading import workbook

TREES = csv(size=SIZE, mass=MASS, kind=KIND).split("\n")


def as_text(rows):
    width = max(map(len, rows))
    return "".join(",".join(row + [""] * (width - len(row))) + "\n" for row in rows)


def as_sheet(rows):
    cells = {(r, c): cell for r, row in enumerate(rows, 1) for c, cell in enumerate(row, 1)}
    return workbook(S=cells)


@pytest.mark.parametrize("saved", [as_text, as_sheet])
@pytest.mark.parametrize(
    "beside",
    [
        {3: ["weighed twice"]},
        {2: ["", "kind", "mean"], 3: ["", "oak", "5.1"]},
        {1: ["", "kind", "mean"], 2: ["", "oak", "5.1"]},
    ],
)
def test_cells_beside_a_sheet_s_table_are_named_and_not_read(saved, beside):
    rows = [row.split(",") + beside.get(line, []) for line, row in enumerate(TREES, 1)]
    dataset = dataset_of(saved(rows))
    assert [column.name for column in dataset.table.columns] == ["size", "mass", "kind"]
    assert np.array_equal(dataset.values(dataset.rows), np.c_[SIZE, MASS])
    (told,) = note_values(dataset, ReadingNote.CELLS_BESIDE)
    assert told["lines"] == [line for line in beside if line > 1]


def test_a_stray_separator_among_padded_rows_still_stops_the_reading():
    rows = [row + "," for row in TREES]
    rows[4] = "4,9,5.1,oak,"
    assert problem_of(table_of, "\n".join(rows)).name is ReadingProblem.LONG_ROW


def test_a_stray_separator_in_every_row_is_warned_of():
    table = table_of(csv(size=SIZE, owner=["Lee, K"] * ROWS, kind=KIND))
    assert [note.name for note in table.notes] == [ReadingNote.LAST_UNNAMED]


@pytest.mark.parametrize("name", ["Total", "Gesamt", ""])
def test_a_row_of_totals_is_not_learned(name):
    rows = csv(site=[f"s{i}" for i in range(ROWS)], size=SIZE, price=MASS)
    dataset = dataset_of(f"{rows}\n{name},{SIZE.sum():.1f},{MASS.sum():.1f}\n")
    assert np.array_equal(dataset.targets[dataset.rows], MASS)
    assert note_values(dataset, ReadingNote.TOTALS_ROW) == [{"line": ROWS + 2}]


def test_one_sum_may_be_chance():
    table = table_of(csv(count=[1, 1, 2, 4, 8], size=[1.5, 2, 3, 4, 5]))
    assert (table.columns[0].values[-1], table.notes) == (8, ())


def test_a_row_s_name_may_start_with_a_percent_sign():
    table = table_of("what,a,b\n% fat,1,2\nsalt,3,4\n% checked, twice, today\n% sugar,5,6\n")
    assert table.lines.tolist() == [2, 3, 5]


@pytest.mark.parametrize("separator", ",;\t")
def test_cells_of_several_lines_do_not_hide_the_separator(separator):
    rows = [("size", "comment", "kind")]
    rows += [(str(size), '"dry, tall\nsee map; page 2\nask ""Al"" first"', "oak") for size in SIZE]
    table = table_of("\n".join(map(separator.join, rows)))
    assert (table.read_options.separator, table.columns[0].values.tolist()) == (
        separator,
        list(SIZE),
    )


def test_columns_lined_up_with_spaces_may_hold_single_spaces():
    schooling = ["< 12 years", "12-15 years", "none"] * 20
    rows = zip(["size", *SIZE], ["years at school", *schooling], ["kind", *KIND], strict=True)
    table = table_of("".join(f"{a:>6}{b:>18}{c:>7}\n" for a, b, c in rows))
    assert [column.name for column in table.columns] == ["size", "years at school", "kind"]
    assert [table.columns[1].cell_text(row) for row in range(ROWS)] == schooling
    assert table.columns[0].values.tolist() == list(SIZE)


@pytest.mark.parametrize(
    ("separator", "footnote"),
    [(" ", "No readings were made in 1824."), (",", "Sources: Lee, Kim, Ito, Roy, and others")],
)
def test_a_footnote_is_skipped_though_separators_cut_it_up(separator, footnote):
    rows = csv(a=SIZE, b=MASS, c=SIZE, d=MASS).replace(",", separator)
    table = table_of(f"{rows}\n{footnote}\n")
    assert (len(table), table.notes[0].values["lines"]) == (ROWS, [ROWS + 2])


def test_a_row_that_is_pushed_along_is_no_footnote():
    rows = csv(who=KIND, a=SIZE, x=KIND, b=MASS, y=KIND, c=SIZE) + "\nLee, K,1,oak,2,elm,3"
    assert problem_of(table_of, rows).name is ReadingProblem.LONG_ROW


def test_one_space_ends_a_cell_where_quotes_hold_the_others():
    table = table_of("size mass  name\n" + '1.5   2.5  "red oak"\n3.5   4.5  "elm"\n' * 30)
    assert [column.name for column in table.columns] == ["size", "mass", "name"]


@pytest.mark.parametrize("mark", ["// x", "# oak", "% a b", "#5.1", "#"])
def test_a_quoted_first_cell_is_no_comment(mark):
    lines = [f'"{mark}",{line}' for line in TREES[1:] if line]
    text = "\n".join([f"tag,{TREES[0]}", *lines, '"# a footnote",,,', "// old,2,3,oak"])
    table = table_of(text)
    assert (len(table), table.columns[0].categories) == (ROWS, (mark,))
    sheet = as_sheet([[mark, *line.split(",")] for line in TREES[1:] if line])
    assert len(table_of(sheet)) == ROWS


def measurements(width, rows=20):
    values = np.random.default_rng(0).uniform(1, 60, (rows, width)).round(2)
    return [list(map(str, row)) for row in values]


@pytest.mark.parametrize("saved", [as_text, as_sheet])
@pytest.mark.parametrize(
    "header",
    [
        "2019 2020",
        "mass 2020",
        "age mass 2019 2020",
        "1990 2000 2005 2020",
        "fat 850 852 854",
        "dose 0 5 10 30 60",
        "4000.5 3996.6 3992.8 3988.9",
        "7157 1956 672 5290 y",
        "5.5 10.5 15.5 20.5 25.5 30.5 35.5 40.5",
    ],
)
def test_a_header_of_numbers(saved, header):
    names = header.split()
    table = table_of(saved([names, *measurements(len(names))]))
    assert ([column.name for column in table.columns], len(table)) == (names, 20)


@pytest.mark.parametrize(
    "first", ["10.5 20.5 30.5 40.5", "-999 -999 -999 -999", "oops 3.5 41.2 7.7", "5 31 2 17"]
)
def test_an_odd_first_row_is_still_data(first):
    table = table_of(as_text([first.split(), *measurements(4)]))
    assert (len(table), table.columns[0].name) == (21, "")


def test_a_repeated_name_gets_a_number_that_no_other_column_has():
    table = table_of("x,x,x (2),x\n" + "1.5,2.5,3.5,4.5\n" * 5)
    assert [column.name for column in table.columns] == ["x", "x (3)", "x (2)", "x (4)"]
