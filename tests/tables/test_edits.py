"""Changing cells and rows."""

import numpy as np
import pytest

from iris_gui.jobs import run_to_end
from iris_gui.notes import DatasetNote, DatasetProblem
from iris_gui.tables.editing import edits
from iris_gui.tables.editing.choices import with_class_name, with_column_used, with_missing_values
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.matching import match_features
from iris_gui.tables.schema import dataset_schema
from tests.making import (
    article_file,
    dataset_of,
    noise,
    problem_of,
    sample,
    slope_text,
    table_of,
    text_of,
)


def garden():
    return dataset_of(
        text_of(
            height=[f"{n + 2}.5 cm" for n in range(12)],
            wet=[f"{7 * n}%" for n in range(12)],
            soil=["clay", "sand", "caly", "sand"] + ["clay", "sand"] * 4,
            bed=[10, 30, 20] * 4,
            remark=[""] * 12,
            kind=["oak"] * 6 + ["elm"] * 5 + ["elmm"],
        ),
        "kind",
    )


def names_of_notes(dataset):
    return {note.name for note in dataset.notes}


@pytest.mark.parametrize(
    ("position", "typed", "kept"),
    [(0, "5,25", "5.25"), (0, " ７ ", "7"), (0, "3,5 cm", "3.5"), (0, "", ""), (0, "NA", ""),
     (1, "27%", "0.27"), (2, "SAND", "sand"), (2, "peat", "peat"), (2, " ", ""), (4, "ok", "ok"),
     (4, "1,5", "1.5")],
)  # fmt: skip
def test_a_cell_takes_what_people_type(position, typed, kept):
    before = garden()
    text = before.table.columns[position].cell_text(0)
    after = edits.with_cell(before, 0, position, typed)
    assert after.table.columns[position].cell_text(0) == kept
    assert before.table.columns[position].cell_text(0) == text
    shared = [a is b for a, b in zip(before.table.columns, after.table.columns, strict=True)]
    assert shared == [each != position for each in range(6)] and after.targets is before.targets


@pytest.mark.parametrize("typed", ["tall", "5 kg", "1e999", "1.2.3"])
def test_what_is_no_number_is_refused(typed):
    assert problem_of(edits.with_cell, garden(), 0, 0, typed).name is DatasetProblem.NUMBER_WANTED


def test_typing_a_cell_back_leaves_the_table_unedited():
    before = garden()
    assert edits.with_cell(before, 0, 0, "2,5") is before
    edited = edits.with_cell(before, 0, 0, "9")
    assert edited.table.edits and not edits.with_cell(edited, 0, 0, "2.5").table.edits


def test_a_corrected_typo_leaves_no_category_or_class_behind():
    edited = edits.with_target_value(edits.with_cell(garden(), 2, 2, "clay"), 11, "elm")
    soil = edited.table.columns[2]
    assert sorted(soil.categories) == ["clay", "sand"]
    assert [soil.cell_text(row) for row in range(12)] == ["clay", "sand"] * 6
    assert dict(zip(edited.classes, edited.class_counts, strict=True)) == {"oak": 6, "elm": 6}


def test_added_rows_keep_the_choices_and_take_a_renamed_or_a_new_class():
    before = garden()
    before = with_class_name(
        with_column_used(before, 1, False), before.classes.index("oak"), "Quercus"
    )
    after = edits.with_rows(before, np.array([[1.0, 1, 10], [2, -1, 20]]), ["quercus", "ash"])
    assert [after.classes[i] for i in after.class_indices[[0, 12, 13]]] == [
        "Quercus", "Quercus", "ash"
    ]  # fmt: skip
    assert [column.cell_text(13) for column in after.table.columns] == [
        "2",
        "",
        "",
        "20",
        "",
        "ash",
    ]
    assert (
        after.table.columns[5].cell_text(12) == "oak"
        and after.excluded_columns == before.excluded_columns
    )
    assert after.table.lines[-3:].tolist() == [13, 14, 15]


def test_a_class_that_several_columns_code_is_written_in_their_code():
    before = dataset_of(article_file())
    after = edits.with_target_value(before, 0, "versicolor")
    assert [column.values[0] for column in after.table.columns[4:]] == [1, 0]
    assert (
        problem_of(edits.with_target_value, before, 0, "rose").name is DatasetProblem.NO_SUCH_CLASS
    )


def test_adding_rows_copies_no_column_and_spoils_no_other_version():
    first = noise(300, 2)
    second = edits.with_rows(first, np.array([[1.0, 2]]), ["True"])
    other = edits.with_rows(first, np.array([[3.0, 4]]), ["True"])
    for old, new in zip(first.table.columns, second.table.columns, strict=True):
        assert np.shares_memory(old.values, new.values)
    assert second.values([300]).tolist() == [[1, 2]] and other.values([300]).tolist() == [[3, 4]]
    many = edits.with_rows(second, np.ones((50, 2)), ["True"] * 50)
    assert np.array_equal(many.values(range(300)), first.values(range(300)))


def test_a_row_stays_left_out_whatever_is_chosen_next_until_it_is_taken_back():
    before = garden()
    after = edits.with_rows_used(before, np.array([11]), False)
    assert "elmm" not in after.classes and 11 not in after.rows
    assert DatasetNote.ROWS_WITHOUT_CLASS not in names_of_notes(after)
    assert 11 not in run_to_end(make_dataset(after.table, (0,))).rows
    again = edits.with_rows_used(after, np.array([11]), True)
    assert again.classes == before.classes and np.array_equal(again.targets, before.targets)


def test_a_slip_that_is_left_out_is_no_longer_warned_of():
    before = dataset_of(slope_text(60) + "0.1,0.2,90000\n0.3,70000,50\n", "target")
    after = edits.with_rows_used(before, np.array([61]), False)
    assert (len(before.suspicious_values), len(after.suspicious_values)) == (2, 1)
    assert len(with_missing_values(after, after.suspicious_values).rows) == 60


def test_too_few_rows_cannot_be_left():
    problem = problem_of(edits.with_rows_used, sample("iris"), np.arange(50, 150), False)
    assert problem.name is DatasetProblem.SINGLE_CLASS


def test_number_codes_become_categories_and_numbers_again():
    before = edits.with_cell(garden(), 3, 3, "")
    words = edits.with_categories(before, 3, True)
    column = words.table.columns[3]
    assert column.categories == ("10", "20", "30") and column in words.features
    assert [column.cell_text(row) for row in range(4)] == ["10", "30", "20", ""]
    again = edits.with_categories(words, 3, False).table
    assert np.array_equal(again.columns[3].values, before.table.columns[3].values, equal_nan=True)
    assert not again.edits.retyped and edits.with_categories(before, 0, True) is before


def test_a_word_is_matched_by_its_exact_spelling_first():
    def arff(rows):
        return f"@relation r\n@attribute w {{bat,bAt}}\n@attribute class {{a,b}}\n@data\n{rows}"

    dataset = dataset_of(arff("bat,a\nbAt,b\nbat,b\n" * 4))
    _, (values,) = match_features(table_of(arff("bAt,a\nbat,a\n")), dataset_schema(dataset))
    assert [dataset.features[0].format_value(value) for value in values] == ["bAt", "bat"]


def test_the_warning_about_unreadable_cells_moves_on_as_they_are_edited():
    dataset = dataset_of(slope_text(30) + "1o,0,50\n2.x,0,50\n", "target")
    for row, line in ((30, [33]), (31, [])):
        dataset = edits.with_cell(dataset, row, 0, "1")
        assert [n.values["line"] for n in dataset.notes if n.name == "bad_cell"] == line
