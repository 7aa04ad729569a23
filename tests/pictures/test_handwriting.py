import numpy as np
import pytest

from iris_gui.analysis.images.handwriting import (
    DrawingProblem,
    check_shape,
    is_doodle,
    is_scribble,
    rasterise,
)
from iris_gui.analysis.images.projections import interleave_classes, weight_images
from iris_gui.analysis.images.writing_style import writing_style
from iris_gui.training.checks import AbstentionReason
from tests.making import dataset_of, trained, untrained
from tests.pictures.strokes import DASH, DOODLES, KEPT_BACK, TUNED_ON, digit, digits, scribble
from tests.pictures.tables import csv_of, digit_rows, trained_digits


def test_size_place_and_the_pen_s_speed_make_no_difference():
    hand = writing_style(trained_digits().split)
    strokes = digit(KEPT_BACK[4][0], np.random.default_rng(0))
    slower = [np.repeat(stroke / 3 + 17, 2, axis=0) for stroke in strokes]
    assert np.array_equal(rasterise(strokes, hand), rasterise(slower, hand))


@pytest.mark.parametrize(
    "points", [[(5, 5)], [(5, 5), (5, 5)], [(0, 5), (90, 5)], [(5, 0), (5, 9)], [(0, 0), (1e6, 1)]]
)
def test_a_dot_or_a_dash_gives_pixels_within_range(points):
    values = rasterise([np.array(points, float)], writing_style(trained_digits().split))
    assert 0 <= values.min() < values.max() <= 16


def test_scribbles_are_told_from_digits():
    random = np.random.default_rng(1)
    assert np.mean([is_scribble(strokes) for _, strokes in digits(KEPT_BACK, 8, random)]) < 0.03
    assert np.mean([is_scribble(scribble(kind, random)) for kind in range(60)]) > 0.85


@pytest.mark.parametrize("name", DOODLES)
def test_a_doodle_too_short_for_a_scribble_is_no_digit(name):
    assert not is_scribble(DOODLES[name])
    assert is_doodle(DOODLES[name])


def test_digits_are_no_doodles_even_if_the_pen_overshoots():
    drawn = digits(KEPT_BACK, 12, np.random.default_rng(1))
    assert np.mean([is_doodle(strokes) for _, strokes in drawn]) < 0.03
    angles = np.linspace(0, 2.6 * np.pi, 60)
    assert not is_doodle([np.column_stack([60 * np.sin(angles), 100 * np.cos(angles)])])


def test_a_user_s_own_table_decides_what_shapes_are_usual():
    rows = digit_rows()[:300].copy()
    upright = writing_style(untrained(dataset_of(csv_of(rows), "64")).split)
    assert check_shape(DASH, upright) is DrawingProblem.FLAT
    assert check_shape(DOODLES["zigzag"], upright) is None, "it may hold letters such as W"
    rows[:30] = [*np.repeat([0, 0, 0, 16, 0, 0, 0, 0], 8), 10]
    with_dashes = writing_style(untrained(dataset_of(csv_of(rows), "64")).split)
    assert check_shape(DASH, with_dashes) is None


def test_a_one_with_a_flag_and_a_foot_is_no_two():
    snapshot, random = trained_digits(), np.random.default_rng(4)
    hand = writing_style(snapshot.split)
    values = np.array([rasterise(digit(TUNED_ON[1][2], random), hand) for _ in range(30)])
    assert np.mean(snapshot.model.predict(values).y_pred == 1) >= 0.75


def test_drawings_suit_a_standardised_table_of_dark_ink_on_white():
    rows = digit_rows()[:1500].copy()
    rows[:, :64] = 255 - 15 * rows[:, :64]
    snapshot = trained(dataset_of(csv_of(rows), "64"), "general", epochs=25)
    hand, model = writing_style(snapshot.split), snapshot.model
    truths, drawings = zip(*digits(KEPT_BACK, 6, np.random.default_rng(2)), strict=True)
    values = np.array([rasterise(strokes, hand) for strokes in drawings])
    answers = model.predict(values)
    assert np.abs(model.encoder.encode(values)).max() < 10, "a seldom inked pixel has blown up"
    assert AbstentionReason.OUT_OF_RANGE not in answers.abstentions
    assert np.mean(answers.y_pred == truths) >= 0.8


def test_a_weight_picture_shows_where_ink_counts():
    snapshot = trained(trained_digits().dataset, "general", hidden=(), epochs=10)
    zero, one = weight_images(snapshot.model, 0, writing_style(snapshot.split), 2)
    assert zero[3:5, 3:5].mean() < -0.3, "a 0 is hollow"
    assert one[2:5, 3:5].mean() > 0.1


def test_classes_take_turns():
    kinds = np.array([2, 0, 0, 0, 1, 2])
    assert kinds[interleave_classes(kinds)].tolist() == [0, 1, 2, 0, 2, 0]
