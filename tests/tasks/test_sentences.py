"""The figures in sentences agree with each other, and are no longer than they need be."""

import re

import numpy as np
import pytest

import iris_gui
from iris_gui.formatting import format_percent_range
from tests.making import days_after


@pytest.mark.parametrize(
    ("interval", "expected"),
    [
        ((0.83, 0.9997), ("83%", "99.9%")),
        ((0.002, 0.3), ("0.2%", "30%")),
        ((0.833, 0.994), ("83%", "99%")),
        ((0.0, 1.0), ("0%", "100%")),
    ],
)
def test_a_range_near_an_extreme_still_holds_its_score(interval, expected):
    assert format_percent_range(*interval) == expected


@pytest.fixture(scope="module")
def model():
    """On computed numbers, with a few rows entered twice."""
    a, b, noise = np.random.default_rng(0).normal(size=(3, 300))
    rows = [*range(300), *range(12)]
    table = {"a": a[rows], "b": b[rows], "y": (20 + a + 1.9 * noise)[rows]}
    return iris_gui.train(table, label="y", epochs=5)


def test_an_error_and_its_interval_have_the_same_decimals(model):
    decimals = re.findall(r"\d\.(\d+)", model.verdict_)
    assert len(decimals) == 4
    assert len({len(decimals[i]) for i in (0, 2, 3)}) == 1


def test_a_few_repeated_rows_are_not_spoken_of_as_subjects(model):
    assert any("Copies stay together" in note for note in model.notes_)
    assert "subjects" not in model.verdict_


def test_the_range_of_a_computed_target_is_rounded(model):
    assert re.search(r"from \d+\.\d{1,5} to \d+\.\d{1,5}\.$", model.notes_[0])


def test_an_auc_is_not_set_beside_the_accuracy_of_repeating_the_last_class():
    days = np.arange(600)
    is_down = days % 50 < 4
    table = {
        "day": days_after("2020-01-01", days).astype(str),
        "load": (is_down + np.random.default_rng(0).normal(size=600)).round(2),
        "state": np.where(is_down, "down", "up"),
    }
    verdict = iris_gui.train(table, label="state", epochs=5).verdict_
    assert "AUC" in verdict
    assert "“The same as last time” is right more often" in verdict
