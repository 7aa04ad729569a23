"""The user's own choices, and keeping them when the file is read again."""

import numpy as np
import pytest

from iris_gui.jobs import finish
from iris_gui.notes.dataset import DatasetProblem
from iris_gui.tables.dataset import Group, TaskName
from iris_gui.tables.guessing.choose import make_dataset
from iris_gui.tables.mending.changes import (
    carried_over,
    with_class_name,
    with_column,
    with_gaps,
    with_group,
)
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
    assert (by_site.subject_count, feature_names(by_site)) == (6, ["rating", "size", "mass"])
    ungrouped = with_group(by_site, None)
    assert (ungrouped.group_numbers, feature_names(ungrouped)) == (None, feature_names(study))


def test_a_chosen_id_groups_by_its_stem():
    dataset = dataset_of(csv(name=[f"S{i // 3}-{i % 3}" for i in ROW], size=SIZE, tree=KIND))
    assert with_group(with_group(dataset, None), 0).group == Group(0, by_stem=True)


def test_a_column_that_cannot_group_says_why(study):
    assert problem_of(with_group, study, 6).name is DatasetProblem.GROUP_IS_TARGET
    dataset = dataset_with(a=ROW % 4, size=SIZE, target=NUMBER)
    assert problem_of(with_group, dataset, 0).name is DatasetProblem.TOO_FEW_GROUPS


def test_the_subject_column_is_never_a_feature(study):
    assert with_column(study, 1, True).group is None
    assert with_column(with_column(study, 1, False), 1, True).group is None


def test_unticking_a_column_makes_no_copies():
    dataset = dataset_with(size=SIZE[ROW // 2], mass=MASS, target=NUMBER)
    assert with_column(dataset, 1, False).repeats == 0


def test_codes_become_gaps_in_a_new_table_that_shares_the_rest(study):
    mended = with_gaps(study, study.odd_values)
    rating = mended.table.columns[3]
    assert np.flatnonzero(np.isnan(rating.values)).tolist() == [0, 15, 30, 45]
    assert (rating.gap_codes, rating.text_at(15), mended.odd_values) == ((99,), "99", ())
    assert study.table.columns[3].values[15] == 99
    assert mended.table.columns[4] is study.table.columns[4]


def test_a_slip_in_the_number_to_predict_sets_its_row_aside():
    dataset = dataset_with(size=SIZE, target=np.where(ROW == 4, 512, MASS))
    mended = with_gaps(dataset, dataset.odd_values[0])
    assert (4 in mended.rows, mended.table.columns[1].gap_codes) == (False, ())


def test_choices_follow_their_columns_to_new_places(study):
    old = with_gaps(study, study.odd_values)
    old = with_group(with_column(with_column(old, 0, True), 5, False), 2)
    old = with_class_name(old, old.classes.index("oak"), "Quercus")
    old = with_class_name(old, old.classes.index("elm"), "ash")
    moved = {"new": SIZE * MASS} | {name: cells[5:] for name, cells in reversed(COLUMNS.items())}
    new = finish(carried_over(old, table_of(csv(**moved | {"new": moved["new"][5:]}))))
    assert feature_names(new) == ["new", "size", "rating", "id"]
    assert new.group == Group(5)
    assert dict(zip(new.classes, new.class_counts, strict=True)) == {"Quercus": 15, "ash": 40}
    assert (new.table.columns[4].gap_codes, np.nanmax(new.table.columns[4].values)) == ((99,), 5)


def test_having_no_subject_column_is_kept(study):
    assert finish(carried_over(with_group(study, None), study.table)).group is None


def test_without_names_the_target_and_task_are_kept_by_place():
    columns = {"a": SIZE, "b": NUMBER, "c": KIND}
    old = finish(make_dataset(table_of(csv(**columns)), (1,), TaskName.NUMBER))
    new = finish(carried_over(old, table_of(csv(False, **columns))))
    assert (new.target_columns, new.task) == ((1,), TaskName.NUMBER)


def test_a_table_without_the_old_target_is_guessed_afresh(study):
    new = finish(carried_over(study, table_of(csv(size=SIZE, target=MASS))))
    assert (new.target_columns, new.task) == ((1,), TaskName.NUMBER)
