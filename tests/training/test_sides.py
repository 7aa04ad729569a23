"""Rows keep their side of the split while the table is mended."""

import numpy as np
import pytest

from iris_gui.jobs import finish
from iris_gui.tables.mending import edits
from iris_gui.tables.mending.changes import with_group
from iris_gui.tables.mending.typing_in import read_typed
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.sides import inheriting, key_of, settled
from iris_gui.training.splitting.split import split_dataset
from tests.making import dataset_of, patients, sample, slope_text

RANDOM = Settings(split="random")


def mended(old, new, settings=RANDOM, **options):
    keys = [key_of(settings)]
    return settled(inheriting(new, settled(old, keys)), keys, **options)


def in_test(dataset, settings=RANDOM):
    return set(finish(split_dataset(dataset, settings)).test_rows.tolist())


@pytest.mark.parametrize("settings", [RANDOM, Settings(split="last")])
@pytest.mark.parametrize("answer", ["setosa", "50"])
def test_rows_added_one_by_one_move_no_other_and_get_their_share(settings, answer):
    dataset = sample("iris") if answer == "setosa" else dataset_of(slope_text(150), "target")
    for count in range(150, 180):
        before = in_test(dataset, settings)
        row = np.full((1, len(dataset.features)), count / 100)
        dataset = mended(dataset, edits.with_rows(dataset, row, [answer]), settings)
        assert in_test(dataset, settings) - {count} == before
    assert 3 <= len(in_test(dataset, settings) - set(range(150))) <= 9


def test_edited_rows_stay_and_rows_that_are_taken_back_return():
    first = sample("iris")
    before = in_test(first)
    edited = mended(first, edits.with_answer(first, min(before), "virginica"))
    fewer = mended(edited, edits.with_rows_used(edited, np.arange(30), False))
    assert in_test(edited) == before and in_test(fewer) == before - set(range(30))
    assert in_test(mended(fewer, edits.with_rows_used(fewer, np.arange(30), True))) == before


def test_a_row_to_learn_from_is_not_tested_unless_it_copies_a_test_row():
    first = sample("iris")
    before = in_test(first)
    values = np.vstack([first.values([min(before)]), np.arange(80).reshape(20, 4)])
    added = edits.with_rows(first, values, ["virginica"] * 21)
    assert in_test(mended(first, added, tests_new_rows=False)) == before | {150}


def test_a_new_or_reassigned_visit_goes_to_its_patients_side():
    first = patients()
    before, who = in_test(first), first.table.columns[0]
    names = [who.text_at(row) for row in range(200)]
    cells = {
        0: read_typed(who, names),
        1: (first.table.columns[1], np.arange(200.0)),
        5: (first.table.columns[5], first.table.columns[5].values),
    }
    twice = mended(first, edits.on_table(first, edits.lengthened(first.table, cells)))
    assert in_test(twice) == before | {200 + row for row in before}
    row = min(set(range(200)) - before)
    moved = mended(first, edits.with_cell(first, row, 0, names[min(before)]))
    assert in_test(moved) == before | {row}


def test_the_rows_are_dealt_afresh_for_other_subjects_or_once_no_test_row_is_left():
    first = patients()
    kept = mended(first, first)
    assert in_test(with_group(kept, None)) == in_test(with_group(first, None)) != in_test(kept)
    bare = mended(first, edits.with_rows_used(first, np.array(list(in_test(first))), False))
    assert len(in_test(bare)) == 30
