"""Rows keep their side of the split while the table is edited."""

import numpy as np
import pytest

from iris_gui.jobs import run_to_end
from iris_gui.tables.editing import edits
from iris_gui.tables.editing.choices import with_group
from iris_gui.tables.editing.edits import parse_cells
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.assignment import assign_all, inherit_assignments, split_key
from iris_gui.training.splitting.split import split_dataset
from tests.making import dataset_of, patients, sample, slope_text

RANDOM = Settings(split="random")


def edited(old, new, settings=RANDOM, **options):
    keys = [split_key(settings)]
    return assign_all(inherit_assignments(new, assign_all(old, keys)), keys, **options)


def in_test(dataset, settings=RANDOM):
    return set(run_to_end(split_dataset(dataset, settings)).test_rows.tolist())


@pytest.mark.parametrize("settings", [RANDOM, Settings(split="last")])
@pytest.mark.parametrize("answer", ["setosa", "50"])
def test_rows_added_one_by_one_move_no_other_and_get_their_share(settings, answer):
    dataset = sample("iris") if answer == "setosa" else dataset_of(slope_text(150), "target")
    for count in range(150, 180):
        before = in_test(dataset, settings)
        row = np.full((1, len(dataset.features)), count / 100)
        dataset = edited(dataset, edits.with_rows(dataset, row, [answer]), settings)
        assert in_test(dataset, settings) - {count} == before
    assert 3 <= len(in_test(dataset, settings) - set(range(150))) <= 9


def test_edited_rows_stay_and_rows_that_are_taken_back_return():
    first = sample("iris")
    before = in_test(first)
    relabelled = edited(first, edits.with_target_value(first, min(before), "virginica"))
    fewer = edited(relabelled, edits.with_rows_used(relabelled, np.arange(30), False))
    assert in_test(relabelled) == before and in_test(fewer) == before - set(range(30))
    assert in_test(edited(fewer, edits.with_rows_used(fewer, np.arange(30), True))) == before


def test_a_row_to_learn_from_is_not_tested_unless_it_copies_a_test_row():
    first = sample("iris")
    before = in_test(first)
    values = np.vstack([first.values([min(before)]), np.arange(80).reshape(20, 4)])
    added = edits.with_rows(first, values, ["virginica"] * 21)
    assert in_test(edited(first, added, tests_new_rows=False)) == before | {150}


def test_a_new_or_reassigned_visit_goes_to_its_patients_side():
    first = patients()
    before, who = in_test(first), first.table.columns[0]
    names = [who.cell_text(row) for row in range(200)]
    cells = {
        0: parse_cells(who, names),
        1: (first.table.columns[1], np.arange(200.0)),
        5: (first.table.columns[5], first.table.columns[5].values),
    }
    twice = edited(first, edits.with_table(first, edits.append_rows(first.table, cells)))
    assert in_test(twice) == before | {200 + row for row in before}
    row = min(set(range(200)) - before)
    moved = edited(first, edits.with_cell(first, row, 0, names[min(before)]))
    assert in_test(moved) == before | {row}


def test_the_rows_are_assigned_afresh_for_other_subjects_or_once_no_test_row_is_left():
    first = patients()
    kept = edited(first, first)
    assert in_test(with_group(kept, None)) == in_test(with_group(first, None)) != in_test(kept)
    bare = edited(first, edits.with_rows_used(first, np.array(list(in_test(first))), False))
    assert len(in_test(bare)) == 30
