"""The user's own choices, and keeping them when the file is read again."""

import numpy as np
import pytest

from iris_gui.jobs import run_to_end
from iris_gui.notes import DatasetProblem
from iris_gui.tables.dataset import GroupColumn, TaskName
from iris_gui.tables.editing.choices import (
    with_class_name,
    with_column_used,
    with_group,
    with_missing_values,
)
from iris_gui.tables.editing.transfer import transfer_choices
from iris_gui.tables.inference.make_dataset import make_dataset
from tests.making import dataset_of, problem_of, table_of
from tests.tables.columns import KIND, MASS, NUMBER, ROWS, SIZE, csv, dataset_with, feature_names

ROW = np.arange(ROWS)
COLUMNS = {
    "id": ROW + 1,
    "patient": ROW // 3,
    "site": np.array(list("abcdef"))[ROW % 6],
    "rating": np.where(ROW % 15, ROW * 7 % 5 + 1, 99),
    "size": SIZE,
    "mass": MASS,
    "species": KIND,
}


@pytest.fixture
def study():
    return dataset_of(csv(**COLUMNS))


def test_another_subject_column_or_none_can_be_chosen(study):
    by_site = with_group(study, 2)
    assert (by_site.group_count, feature_names(by_site)) == (6, ["rating", "size", "mass"])
    ungrouped = with_group(by_site, None)
    assert (ungrouped.group_ids, feature_names(ungrouped)) == (None, feature_names(study))


def test_a_chosen_id_groups_by_its_stem():
    dataset = dataset_of(csv(name=[f"S{i // 3}-{i % 3}" for i in ROW], size=SIZE, tree=KIND))
    assert with_group(with_group(dataset, None), 0).group == GroupColumn(0, by_stem=True)


def test_a_column_that_cannot_group_says_why(study):
    assert problem_of(with_group, study, 6).name is DatasetProblem.GROUP_IS_TARGET
    dataset = dataset_with(a=ROW % 4, size=SIZE, target=NUMBER)
    assert problem_of(with_group, dataset, 0).name is DatasetProblem.TOO_FEW_GROUPS


def test_the_subject_column_is_never_a_feature(study):
    assert with_column_used(study, 1, True).group is None
    assert with_column_used(with_column_used(study, 1, False), 1, True).group is None


def test_unticking_a_column_makes_no_copies():
    dataset = dataset_with(size=SIZE[ROW // 2], mass=MASS, target=NUMBER)
    assert with_column_used(dataset, 1, False).duplicate_count == 0


def test_codes_become_gaps_in_a_new_table_that_shares_the_rest(study):
    edited = with_missing_values(study, study.suspicious_values)
    rating = edited.table.columns[3]
    assert np.flatnonzero(np.isnan(rating.values)).tolist() == [0, 15, 30, 45]
    assert (rating.missing_codes, rating.cell_text(15), edited.suspicious_values) == (
        (99,),
        "99",
        (),
    )
    assert study.table.columns[3].values[15] == 99
    assert edited.table.columns[4] is study.table.columns[4]


def test_a_slip_in_the_number_to_predict_sets_its_row_aside():
    dataset = dataset_with(size=SIZE, target=np.where(ROW == 4, 512, MASS))
    edited = with_missing_values(dataset, dataset.suspicious_values[0])
    assert (4 in edited.rows, edited.table.columns[1].missing_codes) == (False, ())


def test_choices_follow_their_columns_to_new_places(study):
    old = with_missing_values(study, study.suspicious_values)
    old = with_group(with_column_used(with_column_used(old, 0, True), 5, False), 2)
    old = with_class_name(old, old.classes.index("oak"), "Quercus")
    old = with_class_name(old, old.classes.index("elm"), "ash")
    moved = {"new": SIZE * MASS} | {name: cells[5:] for name, cells in reversed(COLUMNS.items())}
    new = run_to_end(transfer_choices(old, table_of(csv(**moved | {"new": moved["new"][5:]}))))
    assert feature_names(new) == ["new", "size", "rating", "id"]
    assert new.group == GroupColumn(5)
    assert dict(zip(new.classes, new.class_counts, strict=True)) == {"Quercus": 15, "ash": 40}
    assert (new.table.columns[4].missing_codes, np.nanmax(new.table.columns[4].values)) == (
        (99,),
        5,
    )


def test_having_no_subject_column_is_kept(study):
    assert run_to_end(transfer_choices(with_group(study, None), study.table)).group is None


def test_without_names_the_target_and_task_are_kept_by_place():
    columns = {"a": SIZE, "b": NUMBER, "c": KIND}
    old = run_to_end(make_dataset(table_of(csv(**columns)), (1,), TaskName.REGRESSION))
    new = run_to_end(transfer_choices(old, table_of(csv(False, **columns))))
    assert (new.target_columns, new.task) == ((1,), TaskName.REGRESSION)


def test_a_table_without_the_old_target_is_guessed_afresh(study):
    new = run_to_end(transfer_choices(study, table_of(csv(size=SIZE, target=MASS))))
    assert (new.target_columns, new.task) == ((1,), TaskName.REGRESSION)
