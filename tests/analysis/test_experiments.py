import numpy as np
import pytest

from iris_gui.analysis.experiments import cross_validation, run_batch
from iris_gui.analysis.experiments.cross_validation import (
    BASELINE,
    LINEAR_MODEL,
    NETWORK,
    Significance,
    compare_models,
    cross_validate,
)
from iris_gui.analysis.experiments.importance import permutation_importance
from iris_gui.analysis.experiments.rate_sweep import RateVerdict, sweep_rates
from iris_gui.analysis.experiments.seed_sweep import sweep_seeds
from iris_gui.formatting import format_percent
from iris_gui.jobs import run_to_end
from iris_gui.notes import Problem
from iris_gui.tasks.regression.task import Regression
from iris_gui.text.verdicts import linear_comparison_text, validation_summary
from tests.making import (
    dataset_from_array,
    dataset_of,
    linear_predictions,
    noise,
    patients,
    problem_of,
    sample,
    text_of,
    trained,
    untrained,
)


def seed_sweep(run, count):
    return np.array(run_to_end(sweep_seeds(run.split, run.settings, count)).scores)


def validated(dataset, name, count=5, **changes):
    settings = untrained(dataset, name, **changes).settings
    return compare_models(dataset, run_to_end(cross_validate(dataset, settings, count)))


def test_the_repaired_network_never_sticks_and_the_article_s_often_does(iris):
    scores = {name: seed_sweep(untrained(iris, name), 1000) for name in ("article", "repaired")}
    assert (scores["repaired"] == 30).all()
    assert 130 < (scores["article"] <= 22).sum() < 220
    alone = [trained(iris, "article", seed=seed).score.correct for seed in (3, 4)]
    assert scores["article"][3:5].tolist() == alone


def test_starts_are_the_same_in_one_stack_or_many(penguins, monkeypatch):
    run = untrained(penguins, "general", epochs=1, rate=0.001, precision="float64")
    together = seed_sweep(run, 7).tolist()
    monkeypatch.setattr(run_batch, "MAX_RUNS", 3)
    assert seed_sweep(run, 7).tolist() == together
    assert len(set(together)) > 1


def test_workers_change_no_result(penguins, monkeypatch):
    run = untrained(penguins, "general", epochs=20, precision="float64")
    results = []
    for cores in (1, 3):
        monkeypatch.setattr(run_batch, "core_count", lambda cores=cores: cores)
        rates = run_to_end(sweep_rates(run.split, run.settings))
        tested = run_to_end(cross_validate(penguins, run.settings, 4, 2))
        results.append([seed_sweep(run, 12), rates.errors[:, :16], tested.rows, tested.predictions])
    for alone, shared in zip(*results, strict=True):
        assert shared == pytest.approx(alone)


def test_a_large_table_is_copied_for_fewer_workers(penguins, monkeypatch):
    settings = untrained(penguins).settings
    monkeypatch.setattr(run_batch, "core_count", lambda: 8)
    assert run_batch.usable_cores(penguins, settings) == 8
    monkeypatch.setattr(run_batch, "_BYTES_FOR_WORKERS", 100_000_000)
    assert run_batch.usable_cores(penguins, settings) == 3


def test_an_ensemble_among_the_starts_scores_as_it_does_alone(slope):
    changes = {"epochs": 8, "precision": "float64", "rate": 0.1}
    alone = [trained(slope, "strong", seed=seed, **changes).score.rmse for seed in (0, 1)]
    assert seed_sweep(untrained(slope, "strong", **changes), 2) == pytest.approx(alone)


def test_cross_validation_shows_what_a_hidden_layer_adds():
    result = validated(xor := sample("xor"), None, epochs=30)
    assert result.overall[NETWORK] > 0.95 > 0.7 > result.overall[LINEAR_MODEL]
    assert result.by_fold[BASELINE].tolist() == [0.5] * 5
    assert result.score.confusion.sum(axis=1).tolist() == [200, 200]
    assert "It beats a fully trained linear model" in validation_summary(result)
    too_few = problem_of(run_to_end, cross_validate(xor, untrained(xor).settings, 1))
    assert too_few.name is Problem.BAD_SETTING


def test_cross_validation_finds_nothing_in_noise():
    result = validated(noise(200, 40), "general", epochs=30)
    assert result.overall[NETWORK] < 0.62
    assert validation_summary(result).startswith("Not clearly better than guessing")


def test_an_undertrained_network_is_behind_the_linear_model(slope):
    result = validated(slope, "general", epochs=1)
    assert result.against_linear is Significance.BEHIND
    assert result.overall[LINEAR_MODEL] == pytest.approx(2, abs=0.2)
    assert result.overall[BASELINE] == pytest.approx(slope.targets.std(), rel=0.01)


@pytest.mark.parametrize(
    ("error_ratio", "significance", "verdict"),
    [
        (1.2, Significance.AHEAD, "It beats a fully trained linear model"),
        (1.0001, Significance.AHEAD, "A fully trained linear model does about as well"),
        (1, Significance.LEVEL, "It does not clearly beat a fully trained linear model"),
        (0.9999, Significance.BEHIND, "A fully trained linear model does about as well"),
        (0.8, Significance.BEHIND, "A fully trained linear model does better"),
    ],
)
def test_no_model_wins_by_a_margin_too_small_to_show(slope, error_ratio, significance, verdict):
    task, targets = Regression.fit(slope, slope.rows, "softmax"), slope.targets
    errors = np.resize([1.0, -3.0], len(targets))
    network, linear = (task.score(None, targets + k * errors, targets) for k in (1, error_ratio))
    assert network.compare(linear) is significance
    assert linear_comparison_text(task, network, linear).startswith(verdict)


def test_a_rare_class_among_three_is_cross_validated_by_its_ranking():
    x, z = np.random.default_rng(0).normal(size=(2, 400))
    kinds = np.where(x + 1.5 * z > 2.7, 2, np.arange(400) % 5 == 0)
    result = validated(dataset_from_array(x[:, None], kinds), "general", epochs=20)
    assert result.score.rare == 2 and result.score.correct <= result.score.baseline_correct + 2
    assert result.score.beats_baseline and result.scores[BASELINE].auc == 0.5


def test_two_classes_get_their_sensitivity_and_specificity():
    dataset = patients()
    answers = np.where(np.arange(len(dataset.rows)) % 4 == 0, 1.0, dataset.targets)
    tested = cross_validation.CrossValidation(
        np.array([100, 100]), dataset.rows, np.array([answers] * 3)
    )
    result = compare_models(dataset, tested)
    is_positive = dataset.targets == result.task.positive
    found, cleared = (
        (answers == dataset.targets)[rows].mean() for rows in (is_positive, ~is_positive)
    )
    assert found != cleared
    said = f"sensitivity is {format_percent(found)} and the specificity {format_percent(cleared)}."
    assert said in validation_summary(result)


def test_a_lead_on_a_few_subjects_is_no_proof():
    dataset = patients()
    lucky = dataset.table.columns[0].values < 3
    guesses = np.where(lucky, 1 - dataset.targets, dataset.targets)
    predictions = np.array([dataset.targets, guesses, guesses])
    result = compare_models(
        dataset, cross_validation.CrossValidation(np.array([100, 100]), dataset.rows, predictions)
    )
    assert (result.against_linear, result.score.sampling.group_count) == (Significance.LEVEL, 40)


def test_each_fold_has_its_own_start(iris, monkeypatch):
    seeds = []

    def noting_seeds(split, settings, own, *others):
        seeds.extend(own)
        return run_batch.RunBatch(split, settings, own, *others)

    monkeypatch.setattr(run_batch, "core_count", lambda: 1)
    monkeypatch.setattr(cross_validation, "RunBatch", noting_seeds)
    run_to_end(cross_validate(iris, untrained(iris, epochs=1, seed=4).settings, 3, 2))
    assert seeds == [4, 5, 6, 7, 8, 9]


def test_the_linear_model_for_a_number_is_ridge_regression_with_a_fitting_penalty():
    """Ridge at the usual penalty of 1 errs by more than 0.7 on the first, and 1.5 on the second."""
    random = np.random.default_rng(0)
    shared, small = random.normal(size=(2, 400))
    only_the_difference = np.column_stack([shared, shared + 0.01 * small, small])
    for values, limit in ((only_the_difference, 0.01), (random.normal(size=(400, 51)), 1.1)):
        dataset = dataset_from_array(values)
        train, test = dataset.rows[:60], dataset.rows[60:]
        errors = linear_predictions(dataset, train, test) - dataset.targets[test]
        assert np.sqrt(np.mean(errors**2)) < limit


def test_the_advised_rate_lies_between_too_slow_and_too_high(iris):
    run = untrained(iris)
    result = run_to_end(sweep_rates(run.split, run.settings))
    assert [result.verdicts[i] for i in (0, result.best, -1)] == list(RateVerdict)
    highest = result.rates[result.verdicts.index(RateVerdict.TOO_HIGH) - 1]
    for rate in (result.rates[result.best], highest):
        assert trained(iris, rate=rate).score.correct == 30


def test_importance_finds_the_one_column_that_matters():
    snapshot = trained(noise(600, 4, signal=5), "general", epochs=20)
    losses = run_to_end(permutation_importance(snapshot.model, snapshot.split)).losses
    assert losses[0].mean() > 0.3 > 0.05 > losses[1:].mean(axis=1).max()
    assert losses.min() < 0


def test_importance_for_a_number_is_in_its_unit(slope):
    snapshot = trained(slope, "strong", epochs=20)
    x, other = run_to_end(permutation_importance(snapshot.model, snapshot.split)).losses.mean(
        axis=1
    )
    assert 9 < x < 16 and abs(other) < 0.5


def test_the_split_seed_chooses_the_folds(iris):
    settings = untrained(iris, epochs=1).settings
    one, other = (
        run_to_end(cross_validate(iris, settings.with_changes(split_seed=s), 2)).rows
        for s in (0, 1)
    )
    assert not np.array_equal(one, other)


def test_repeating_the_folds_adds_no_cases(iris):
    result = compare_models(
        iris, run_to_end(cross_validate(iris, untrained(iris, epochs=1).settings, 2, 3))
    )
    assert (result.score.total, result.score.sampling.group_count) == (450, 150)


def test_columns_are_ranked_by_log_loss_even_where_no_answer_would_change():
    random = np.random.default_rng(0)
    weak, strong, idle = random.normal(size=(3, 3000)).round(3)
    is_ill = 0.4 * weak + 0.8 * strong + random.logistic(size=3000) > 3.5
    text = text_of(weak=weak, strong=strong, idle=idle, state=np.where(is_ill, "ill", "well"))
    snapshot = trained(dataset_of(text, "state"), "general", epochs=15)
    assert snapshot.score.recall(snapshot.model.task.positive).successes == 0
    importance = run_to_end(permutation_importance(snapshot.model, snapshot.split))
    weak, strong, idle = importance.losses.mean(axis=1)
    assert importance.metric == "log_loss" and strong > weak > 0 and abs(idle) < weak
