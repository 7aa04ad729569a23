import numpy as np
import pytest

from iris_gui.training.checks import AbstentionReason
from tests.making import dataset_of, text_of, trained, untrained


def abstentions(dataset, rows):
    return untrained(dataset).split.checker.check(np.array(rows, float)).abstentions


@pytest.mark.parametrize("is_number", [False, True])
@pytest.mark.parametrize("levels", [[1], [1, 2, 3]], ids=["0 or 1", "a rare count"])
def test_a_rare_value_does_not_make_a_row_unsure_but_an_odd_mix_still_does(is_number, levels):
    random = np.random.default_rng(0)
    size, error = random.normal(size=(2, 600)).round(3)
    flag = np.where(random.random(600) < 0.025, random.choice(levels, 600), 0)
    target = (size + flag + error).round(3) if is_number else np.where(size > error, "a", "b")
    mass = (size + random.normal(0, 0.2, 600)).round(3)
    dataset = dataset_of(text_of(size=size, mass=mass, flag=flag, target=target), "target")
    assert np.mean(abstentions(dataset, dataset.values(np.flatnonzero(flag))) != 0) < 0.15
    assert abstentions(dataset, [[1.5, -1.5, 0]]) == AbstentionReason.NOVEL


@pytest.mark.parametrize(
    "curve", [lambda x: 2 * x, np.square, np.sin], ids=["line", "bend", "wave"]
)
def test_beyond_the_training_range_a_number_is_right_or_not_sure(curve):
    random = np.random.default_rng(0)
    x = random.uniform(0, 10, 80).round(2)
    y = (curve(x) + random.normal(0, 0.2, 80)).round(2)
    model = trained(dataset_of(text_of(x=x, y=y), "y"), epochs=30).model
    assert model.predict(np.array([[11.0], [12], [14], [-1]])).abstains.all()
    assert not model.predict(np.linspace(0.1, 9.9, 50)[:, None]).abstains.any()


@pytest.mark.parametrize(("rows", "features"), [(40, 8), (200, 3), (300, 20), (2000, 10)])
def test_ordinary_new_rows_are_seldom_outside_the_range(rows, features):
    values = np.random.default_rng(0).lognormal(0, 0.6, (rows + 3000, features + 1)).round(3)
    columns = {f"x{n}": column for n, column in enumerate(values[:rows].T)}
    dataset = dataset_of(text_of(**columns), "x0")
    is_outside = abstentions(dataset, values[rows:, 1:]) == AbstentionReason.OUT_OF_RANGE
    assert is_outside.mean() < (0.15 if rows < 100 else 0.04)
