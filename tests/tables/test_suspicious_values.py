"""Which numbers are named as looking wrong."""

import numpy as np
import pytest

from iris_gui.notes import DatasetNote
from iris_gui.tables.editing.choices import with_class_name, with_missing_values
from iris_gui.text.decisions import decision_lines
from tests.tables.columns import dataset_with, public_table

ROWS = 400
RANDOM = np.random.default_rng(4)
CLASS = RANDOM.integers(2, size=ROWS)
LENGTH = RANDOM.normal(45, 4, ROWS).round(1)
RATING = RANDOM.integers(1, 6, ROWS)
HORMONE = (14 + RANDOM.gamma(2, 60, ROWS)).round()


def with_number_at(values, rows, number):
    values = values.astype(float)
    values[rows] = number
    return values


@pytest.mark.parametrize(
    ("values", "rows", "number", "name"),
    [
        (LENGTH, [7], 451, DatasetNote.FAR_OUTLIER),
        (LENGTH, [7], 4.51, DatasetNote.FAR_OUTLIER),
        (LENGTH, [7], -450, DatasetNote.FAR_OUTLIER),
        (HORMONE, [7], 25_100, DatasetNote.FAR_OUTLIER),
        (RATING, [7], 99, DatasetNote.MISSING_CODE),
        (RATING, range(0, 90, 3), 9, DatasetNote.MISSING_CODE),
        (LENGTH, range(100), 999, DatasetNote.MISSING_CODE),
        (LENGTH, [7, 9], -1, DatasetNote.MISSING_CODE),
        (LENGTH, [7, 9, 30], 0, DatasetNote.ZEROS_AS_MISSING),
    ],
    ids=range(9),
)
def test_an_odd_value_is_named_with_its_rows(values, rows, number, name):
    dataset = dataset_with(a=with_number_at(values, list(rows), number), target=CLASS)
    (odd,) = dataset.suspicious_values
    assert (odd.position, odd.rows.tolist(), odd.numbers) == (0, list(rows), (number,))
    assert odd.note.name is name
    assert odd.note in dataset.notes


@pytest.mark.parametrize(
    ("values", "codes", "rows_each"),
    [
        (RATING, (97, 98), 6),
        (RATING, (77, 88, 99), 6),
        (RATING, (-9, -8), 6),
        (RATING, (98,), 2),
        (LENGTH, (99, 999), 6),
        (LENGTH, (999,), 300),
        (LENGTH, (-99,), 300),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("is_target", [False, True])
def test_survey_codes_and_codes_that_fill_most_of_a_column(values, codes, rows_each, is_target):
    values = with_number_at(values, np.arange(len(codes) * rows_each), np.tile(codes, rows_each))
    columns = {"a": HORMONE, "target": values} if is_target else {"a": values, "target": CLASS}
    (odd,) = dataset_with(**columns).suspicious_values
    assert (odd.numbers, odd.note.name) == (codes, DatasetNote.MISSING_CODE)


def test_a_code_among_numbered_classes_can_be_made_missing():
    dataset = dataset_with(a=LENGTH, target=with_number_at(RATING, range(30), 99))
    edited = with_missing_values(with_class_name(dataset, 0, "low"), dataset.suspicious_values)
    assert (edited.classes, len(edited.rows)) == (("low", "2", "3", "4", "5"), ROWS - 30)
    assert np.array_equal(edited.targets[30:], RATING[30:] - 1)


def test_the_top_of_a_real_scale_is_no_code():
    ages = np.append(RANDOM.integers(18, 80, ROWS - 4), [88, 88, 97, 98])
    assert not dataset_with(a=ages, target=CLASS).suspicious_values


def test_the_sentence_gives_column_value_and_line():
    lines = decision_lines(dataset_with(bill=with_number_at(LENGTH, 278, 5130), target=CLASS))
    assert "column 1 (bill): 5130 (line 280)" in lines[-1]


def test_one_slip_is_found_among_more_rows_than_are_sampled():
    values = with_number_at(RANDOM.normal(45, 4, 50_000), 31_007, 451)
    (odd,) = dataset_with(a=values, target=np.arange(50_000) % 2).suspicious_values
    assert odd.rows.tolist() == [31_007]


def test_ordinary_columns_raise_no_alarm():
    random = np.random.default_rng(0)
    draws = (
        lambda: random.lognormal(0, 1.5, ROWS),
        lambda: random.exponential(20, ROWS).round(),
        lambda: random.poisson(2.5, ROWS),
        lambda: random.integers(100, size=ROWS),
        lambda: random.integers(-1, 2, ROWS),
        lambda: random.gamma(3, 40, ROWS) * (random.random(ROWS) < 0.6),
        lambda: random.lognormal(3, 2, ROWS) * (random.random(ROWS) < 0.1),
    )
    columns = {f"m{i}": draws[i % len(draws)]() for i in range(140)}
    assert dataset_with(**columns, target=CLASS).suspicious_values == ()


def test_many_zeros_are_gaps_only_where_they_go_with_plain_ones():
    hormone = with_number_at(HORMONE, slice(180), 0)
    for rows, expected in ((slice(20), [0, 1]), (slice(300, 320), [0])):
        dataset = dataset_with(
            pressure=with_number_at(LENGTH, rows, 0), hormone=hormone, target=CLASS
        )
        assert [odd.position for odd in dataset.suspicious_values] == expected


def test_the_notes_are_few_however_many_columns_are_spoiled():
    columns = {f"m{i}": with_number_at(LENGTH, i, 999) for i in range(30)}
    assert len(dataset_with(**columns, target=CLASS).suspicious_values) == 8


def test_pima_s_zeros_are_gaps_except_for_pregnancies():
    odd_values = public_table("pitfalls/pima.csv").suspicious_values
    assert [odd.position for odd in odd_values] == [1, 2, 3, 4, 5]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "cells", [[-1.7e308, 1, 2, 3] * 14 + [1, 2, 3, 99], [1.7e308, -1.7e308, 1] * 20]
)
def test_the_largest_numbers_raise_no_warning(cells):
    assert dataset_with(v=cells, size=LENGTH[:60], target=CLASS[:60]).features[0].name == "v"
