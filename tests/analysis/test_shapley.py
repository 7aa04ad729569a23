"""Shapley contributions, against the definition applied to `Model.predict`."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from iris_gui.analysis import shapley
from iris_gui.analysis.shapley import Explainer, background_rows
from iris_gui.jobs import run_to_end
from tests.making import dataset_of, noise, sample, text_of, trained


def payoffs(model, values, row):
    predicted = model.predict(values)
    if model.task.name == "number":
        return predicted.y_pred
    answer = int(model.predict(row[None]).y_pred[0])
    return model.task.probabilities(predicted.outputs)[:, answer]


def by_definition(model, background, row):
    count, result = len(row), np.zeros(len(row))
    worth = {}
    for size in range(count + 1):
        for coalition in combinations(range(count), size):
            mixed = background.copy()
            mixed[:, coalition] = row[list(coalition)]
            worth[frozenset(coalition)] = payoffs(model, mixed, row).mean()
    for coalition, without in worth.items():
        for feature in set(range(count)) - coalition:
            weight = math.factorial(len(coalition)) * math.factorial(count - len(coalition) - 1)
            gain = worth[coalition | {feature}] - without
            result[feature] += weight / math.factorial(count) * gain
    return worth[frozenset()], result


def a_test_row(snapshot, index=0):
    return snapshot.dataset.values(snapshot.test_rows[[index]])[0]


@pytest.fixture(scope="module")
def nine():
    """An ensemble on more features than can be enumerated."""
    return trained(noise(200, 9, signal=2), "strong", epochs=15)


@pytest.mark.parametrize(
    ("name", "preset"),
    [("iris", "article"), ("iris", "strong"), ("penguins", "general"), ("curve", "strong")],
)
def test_with_few_features_they_are_exact(name, preset):
    snapshot = trained(sample(name), preset, epochs=8)
    background, row = background_rows(snapshot.split)[:12], a_test_row(snapshot)
    row[-1] = np.nan
    explainer = Explainer(snapshot.model, background)
    baseline, contributions = by_definition(snapshot.model, background, row)
    assert explainer.is_exact and np.abs(contributions).max() > 1e-4
    assert explainer.explain(row).baseline == pytest.approx(baseline, abs=1e-10)
    assert explainer.explain(row).contributions == pytest.approx(contributions, abs=1e-10)


def test_sampled_ones_are_close_to_exact_and_add_up(nine):
    background, row = background_rows(nine.split), a_test_row(nine)
    explainer = Explainer(nine.model, background)
    baseline, contributions = explainer.explain(row)
    exact = by_definition(nine.model, background, row)[1]
    assert not explainer.is_exact
    assert np.linalg.norm(contributions - exact) < 0.015 * np.linalg.norm(exact)
    assert baseline + contributions.sum() == pytest.approx(
        payoffs(nine.model, row[None], row)[0], abs=1e-12
    )


def test_sampling_converges_where_the_features_interact(nine):
    weights = np.random.default_rng(0).normal(0, 0.4, nine.model.weights.shape)
    model, row = replace(nine.model, weights=weights), a_test_row(nine)
    background = background_rows(nine.split)[:1]
    exact = by_definition(model, background, row)[1]
    many = Explainer(model, background.repeat(64, axis=0), coalitions=30_000)
    assert not many.is_exact
    assert np.linalg.norm(many.explain(row).contributions - exact) < 0.05 * np.linalg.norm(exact)


def test_a_linear_model_s_are_its_weights_times_the_distance_from_typical():
    values = np.random.default_rng(0).normal(size=(12, 300)).round(3)
    columns = {f"x{i}": column for i, column in enumerate(values)}
    dataset = dataset_of(text_of(**columns, y=values[:3].sum(axis=0).round(3)), "y")
    snapshot = trained(dataset, "repaired", epochs=3, rate=0.01)
    model, background, row = snapshot.model, background_rows(snapshot.split), a_test_row(snapshot)
    slopes = model.matrix(0, 0, is_raw=True)[:-1, 0] * model.task.std
    assert Explainer(model, background).explain(row).contributions == pytest.approx(
        slopes * (row - background.mean(axis=0)), abs=1e-5
    )


def test_a_row_gets_the_same_figures_alone_in_a_file_and_in_small_blocks(nine, monkeypatch):
    background, rows = background_rows(nine.split), nine.dataset.values(nine.test_rows[:20])
    together = run_to_end(Explainer(nine.model, background).explain_all(list(rows.T)))
    alone = Explainer(nine.model, background_rows(nine.split)).explain(rows[19])
    assert together.baselines[19] == alone.baseline
    assert together.contributions[19] == pytest.approx(alone.contributions, abs=1e-12)
    monkeypatch.setattr(shapley, "_BLOCK_VALUES", 1)
    stepwise = Explainer(nine.model, background).explain(rows[19])
    assert stepwise.contributions == pytest.approx(alone.contributions, abs=1e-6)


def test_a_blank_in_a_mostly_blank_column_counts_for_next_to_nothing():
    x = np.random.default_rng(0).normal(size=300).round(3)
    dose = np.where(np.arange(300) % 25, np.nan, np.arange(300) / 100)
    dataset = dataset_of(text_of(x=x, dose=dose, y=(x + np.nan_to_num(dose)).round(3)), "y")
    snapshot = trained(dataset, "strong", epochs=60)
    explainer = Explainer(snapshot.model, background_rows(snapshot.split))
    blank, given = (explainer.explain(np.array([1, d])).contributions for d in (np.nan, 2.75))
    assert abs(blank[1]) < 0.1 and given[1] > 1


def test_the_background_is_training_rows_and_more_typical_than_a_random_draw(nine):
    background = background_rows(nine.split)
    training = nine.dataset.values(nine.split.train_rows)
    assert len({tuple(row) for row in background} & {tuple(row) for row in training}) == 64

    def distance(rows):
        return np.linalg.norm(rows.mean(axis=0) - training.mean(axis=0))

    random = np.random.default_rng(0)
    assert all(
        distance(background) < distance(random.permutation(training)[:64]) for _ in range(20)
    )


def test_huge_values_and_weights_give_finite_figures(nine):
    model = replace(nine.model, weights=nine.model.weights * 1e25)
    baseline, contributions = Explainer(model, background_rows(nine.split)).explain(
        np.full(9, 1e300)
    )
    assert np.isfinite([baseline, *contributions]).all()


def test_only_a_narrow_table_is_quick(nine):
    wide = trained(noise(30, 400), "strong", epochs=1)
    assert Explainer(nine.model, background_rows(nine.split)).is_quick
    assert not Explainer(wide.model, background_rows(wide.split)).is_quick
