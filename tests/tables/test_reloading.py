"""Rows from other tables, and the user's changes on a new reading of the file."""

import numpy as np
import pytest

from iris_gui.jobs import run_to_end
from iris_gui.notes import Problem
from iris_gui.tables import sorting
from iris_gui.tables.editing import edits
from iris_gui.tables.editing.appending import append_table, has_same_header
from iris_gui.tables.editing.choices import with_missing_values
from iris_gui.tables.editing.reloading import reload_dataset
from iris_gui.tables.editing.row_matching import NO_ROW
from tests.making import dataset_of, problem_of, sample, slope_text, table_of

HEADER = "id,height,bed,soil,class"
LINES = [f"T{n},{n}.5,{n % 3 + 1}0,{('clay', 'sand')[n // 6]},{'ab'[n % 2]}" for n in range(12)]


def text(lines):
    return "\n".join([HEADER, *lines])


def lines_of(dataset):
    table = dataset.table
    return [",".join(c.cell_text(row) for c in table.columns) for row in range(len(table))]


def edited():
    dataset = edits.with_cell(dataset_of(text(LINES)), 2, 1, "99")
    dataset = edits.with_target_value(edits.with_cell(dataset, 4, 3, "peat"), 5, "a")
    dataset = edits.with_rows(dataset, np.array([[50, 10, 0], [60, 20, 1]]), ["a", "b"])
    return edits.with_categories(edits.with_rows_used(dataset, np.array([7, 13]), False), 2, True)


def test_every_change_finds_its_row_in_a_file_that_was_sorted_and_extended():
    old = edited()
    again = run_to_end(reload_dataset(old, table_of(text(["T20,1.25,40,loam,b", *LINES[::-1]]))))
    assert again.origins.tolist() == [NO_ROW, *range(11, -1, -1), 12, 13]
    assert not again.dataset.table.edits.unplaced
    assert lines_of(again.dataset)[1:] == [lines_of(old)[row] for row in again.origins[1:]]
    assert again.origins[again.dataset.table.is_excluded].tolist() == [7, 13]
    assert again.dataset.table.columns[2].categories == ("10", "20", "30", "40")


def test_an_edit_is_unplaced_only_where_the_file_changed_or_dropped_its_cell():
    lines = [*LINES[:2], "T2,3.25,30,clay,a", LINES[3], "T4,4.75,20,clay,a", *LINES[6:]]
    again = run_to_end(reload_dataset(edited(), table_of(text(lines))))
    assert lines_of(again.dataset)[2:5] == ["T2,3.25,30,clay,a", LINES[3], "T4,4.75,20,peat,a"]
    assert again.dataset.table.edits.unplaced_count == 2
    assert again.origins[:6].tolist() == [0, 1, 2, 3, 4, 6]


def test_another_row_in_the_place_of_one_that_was_left_out_is_used():
    again = run_to_end(
        reload_dataset(edited(), table_of(text([*LINES[:7], "X,8.25,30,clay,a", *LINES[8:]])))
    )
    assert again.origins[7] == NO_ROW and 7 in again.dataset.rows


def test_changes_that_the_file_has_taken_over_are_not_made_twice():
    old = edited()
    again = run_to_end(reload_dataset(old, table_of(text(lines_of(old)))))
    assert lines_of(again.dataset) == lines_of(old) and not again.dataset.table.edits.unplaced
    assert not again.dataset.table.edits.originals and not again.dataset.table.added_count


def test_copies_of_a_row_are_found_one_by_one():
    old = dataset_of(text([LINES[0]] * 2 + LINES))
    again = run_to_end(reload_dataset(old, table_of(text(LINES + [LINES[0]] * 3))))
    assert again.origins.tolist() == [0, *range(3, 14), 1, 2, NO_ROW]


def test_a_slip_that_was_made_a_gap_stays_one():
    content = slope_text(60) + "0.3,70000,50\n"
    old = dataset_of(content, "target")
    again = run_to_end(
        reload_dataset(with_missing_values(old, old.suspicious_values), table_of(content))
    )
    assert np.isnan(again.dataset.values([60])[0, 1])


def test_added_rows_bring_their_other_columns_and_new_words():
    other = table_of("CLASS,Soil,bed,height,id,extra\nb,loam,10,1.5,T30,x\n,SAND,20,2.5,T31,y\n")
    after = append_table(dataset_of(text(LINES)), other)
    assert lines_of(after)[12:] == ["T30,1.5,10,loam,b", "T31,2.5,20,sand,"]
    lacking = table_of("class,bed,soil\na,10,clay\nb,20,clay\n")
    assert problem_of(append_table, after, lacking).name is Problem.MISSING_COLUMNS


def test_iris_takes_rows_as_other_copies_of_it_write_them():
    after = append_table(
        sample("iris"), table_of("5,3,1,0.2,Iris-setosa\n6,3,5,2,Iris-virginica\n")
    )
    assert after.class_counts.tolist() == [51, 50, 51]


@pytest.mark.parametrize(
    ("header", "is_same"),
    [("Class,soil,bed,height", True), ("class,soil,bed,id", False), (HEADER + ",age", False)],
)
def test_a_header_is_the_same_if_it_has_every_used_column_and_no_other(header, is_same):
    other = table_of(header + "\n" + ",".join("1" * (header.count(",") + 1)), header=True)
    assert has_same_header(dataset_of(text(LINES)), other) == is_same


def test_words_sort_by_the_alphabet_and_codes_by_size_with_gaps_last(monkeypatch):
    monkeypatch.setattr(sorting, "_SORT_BLOCK_SIZE", 2)
    keys = sorting.alphabetical_ranks(("b", "10", "C", "9", "a"), np.array([0, np.nan, 1, 2, 3, 4]))
    assert sorting.sort_order(keys, False).tolist() == [4, 2, 5, 0, 3, 1]
    assert sorting.sort_order(keys, True).tolist() == [3, 0, 5, 2, 4, 1]
