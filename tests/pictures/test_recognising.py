import numpy as np
import pytest

from iris_gui.tables.editing.choices import with_column_used
from iris_gui.tables.images import detect_image_format, row_images
from iris_gui.tables.inference.candidates import TargetCandidates
from iris_gui.tables.inference.exclusion import exclusion_reason
from iris_gui.tables.inference.target_rules import _beside_pixels
from tests.making import dataset_of, table_of
from tests.pictures.tables import csv_of, digit_rows, large_csv

ROWS = 200
NAMES = [*(f"p{i}" for i in range(64)), "label"]


def labelled(pixels):
    return dataset_of(csv_of(np.column_stack([pixels, digit_rows()[:ROWS, 64]]), NAMES), "label")


@pytest.mark.parametrize(("paper", "ink"), [(0, 16), (255, 0), (0, 1), (-1, 1)])
def test_pictures_look_the_same_however_their_ink_is_counted(paper, ink):
    shares = digit_rows()[:ROWS, :64] / 16
    dataset = labelled(paper + shares * (ink - paper))
    assert len(dataset.features) < 64, "the corners never change"
    assert np.allclose(
        np.array(row_images(dataset, range(ROWS))).reshape(ROWS, 64), shares, atol=1e-4
    )


def test_no_header_is_needed():
    assert detect_image_format(dataset_of(csv_of(digit_rows()[:ROWS]), "64")).side == 8


def test_a_row_number_may_stand_beside_the_pixels():
    rows = np.column_stack([np.arange(1, ROWS + 1), digit_rows()[:ROWS]])
    assert detect_image_format(dataset_of(csv_of(rows, ["id", *NAMES]), "label")).columns[0] == 1


def test_larger_pictures_are_recognised():
    assert detect_image_format(dataset_of(large_csv(100))).side == 28


def test_an_unticked_pixel_is_shown_as_paper():
    dataset = with_column_used(labelled(digit_rows()[:ROWS, :64]), 28, used=False)
    assert not np.array(row_images(dataset, range(ROWS)))[:, 3, 4].any()


def test_with_a_pixel_as_the_target_they_are_no_pictures():
    assert detect_image_format(dataset_of(csv_of(digit_rows()[:ROWS], NAMES), "p9")) is None


def _weekly(random):
    return np.tile(random.normal(size=(ROWS, 8)), 8) + random.normal(0, 0.3, (ROWS, 64))


def _peaks(random):
    return np.exp(-(((np.arange(64) - random.uniform(0, 64, (ROWS, 1))) / 3) ** 2))


ORDINARY = {
    "measurements": lambda random: random.normal(size=(ROWS, 64)),
    "counts": lambda random: random.poisson(0.4, (ROWS, 64)),
    "counts that rise together": lambda random: random.poisson(
        random.random((ROWS, 1)) ** 4 * 9, (ROWS, 64)
    ),
    "curves": lambda random: random.normal(size=(ROWS, 64)).cumsum(axis=1),
    "spectra": _peaks,
    "eight weeks of eight measurements": lambda random: np.maximum(0, _weekly(random) - 0.5),
    "a grid of sensors": lambda random: random.normal(size=(ROWS, 8, 8)).cumsum(1).cumsum(2),
    "shuffled pixels": lambda random: digit_rows()[:ROWS, random.permutation(64)],
}


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_table_of_64_columns_is_no_pictures(name):
    values = ORDINARY[name](np.random.default_rng(0)).reshape(ROWS, 64)
    assert detect_image_format(labelled(values)) is None


@pytest.mark.parametrize(("shift", "position"), [(0, 64), (1, 0)])
def test_the_class_is_found_at_either_end_of_the_pixels(shift, position):
    table = table_of(csv_of(np.roll(digit_rows()[:ROWS], shift, axis=1)))
    reasons = [exclusion_reason(column, table) for column in table.columns]
    found = TargetCandidates(table, reasons, task=None)
    assert _beside_pixels(found) == (table.columns[position],)
