import numpy as np
import pytest

from iris_gui.api.results import score_facts
from iris_gui.tables.cells import FRACTION
from iris_gui.tables.row_nouns import RowNoun
from iris_gui.tasks.regression.task import Regression
from iris_gui.text.tasks import task_text
from tests.making import dataset_of, slope_text, trained


def task_of(unit="", floor=-1e300, margin=4.0):
    return Regression("size", unit, mean=20.0, std=8.0, floor=floor, conformal_radius=margin)


@pytest.mark.parametrize("name", ["general", "strong"])
def test_it_learns_down_to_the_noise_and_its_range_holds_nine_new_rows_in_ten(name):
    model = trained(dataset_of(slope_text(1500), "target"), name, epochs=25).model
    new = dataset_of(slope_text(3000, seed=1), "target")
    predictions = model.predict(new.values(new.rows)).y_pred
    low, high = model.task.intervals(predictions)
    assert 1.9 < np.sqrt(np.mean((predictions - new.targets) ** 2)) < 2.4
    assert 0.86 < np.mean((low <= new.targets) & (new.targets <= high)) < 0.95


def test_the_range_is_honest_even_when_the_training_rows_are_memorised():
    random = np.random.default_rng(0)
    rows = (",".join(map(str, row)) for row in random.normal(size=(300, 31)).round(3))
    snapshot = trained(dataset_of("\n".join(rows), "30"), "general", epochs=60, weight_decay=0.0)
    misses = snapshot.model.task.is_error(snapshot.predictions.y_pred, snapshot.test_targets)
    assert misses.mean() < 0.25


def test_the_score_is_in_the_target_s_own_unit(slope):
    snapshot = trained(slope, "general", epochs=20)
    truths, score = snapshot.test_targets, snapshot.score
    squares = (snapshot.predictions.y_pred - truths) ** 2
    average = slope.targets[snapshot.split.train_rows].mean()
    assert score.rmse == pytest.approx(np.sqrt(squares.mean()))
    assert score.r2 == pytest.approx(1 - squares.mean() / truths.var())
    assert score.baseline_rmse == pytest.approx(np.sqrt(np.mean((truths - average) ** 2)))
    assert snapshot.model.task.metric(np.array(score.skill)) == pytest.approx(score.rmse)


def test_the_margin_is_the_error_that_nine_in_ten_stay_within():
    targets = 20 + np.arange(1.0, 20) * np.resize([1, -1], 19)
    task = task_of().calibrate(np.zeros((19, 1)), targets, None)
    assert task.conformal_radius == 18
    assert task.is_error(np.array([-19, -17, 17, 19]), np.zeros(4)).tolist() == [1, 0, 0, 1]


def test_the_headline_stands_beside_guessing():
    truths = np.resize([12.0, 28.0], 40)

    def headline(predictions):
        score, text = task_of("cm").score(None, predictions, truths), task_text(task_of("cm"))
        return text.headline(score, text.brief(score, RowNoun.ROW))

    assert headline(truths + 2) == ("Average error 2.0 cm on 40 test rows; guessing gets 8.0 cm")
    assert headline(truths + 9).startswith("No better than guessing. ")
    assert "Not clearly better" in headline(truths + np.resize([0, 15], 40))


def test_an_answer_reads_with_its_range_and_unit():
    assert (
        task_text(task_of()).format_value(23.14),
        task_text(task_of()).format_interval(23.14),
    ) == (
        "23.1",
        "likely 19 to 27",
    )
    assert (
        task_text(Regression("share", FRACTION, 0.3, 0.1, 0.0, 0.05)).format_value(0.271) == "27.1%"
    )


def test_what_was_never_negative_is_never_predicted_to_be(slope):
    task = Regression.fit(slope, slope.rows, "")
    predictions = task.decode(np.array([[-100.0]]))
    assert predictions == task.intervals(predictions)[0] == 0
    assert task_of().decode(np.array([[-100.0]])) == -780


def coverage_by_fifth(task, predictions, truths):
    held = ~task.is_error(predictions, truths)
    return [held[rows].mean() for rows in np.array_split(np.argsort(predictions), 5)]


@pytest.mark.parametrize(
    "spread",
    [lambda x: 0.2 * x, lambda x: 30 / x, lambda x: 1 + abs(x - 20), np.ones_like],
    ids=["growing", "shrinking", "at both ends", "level"],
)
def test_ranges_hold_for_small_and_large_answers_alike(spread):
    random = np.random.default_rng(0)
    answers = random.lognormal(3, 0.8, 22_000)
    truths = answers + spread(answers) * random.laplace(size=len(answers))
    task = task_of().calibrate((answers[:2000, None] - 20) / 8, truths[:2000], None)
    assert coverage_by_fifth(task, answers[2000:], truths[2000:]) == pytest.approx(
        [0.9] * 5, abs=0.04
    )


def test_ranges_cope_with_many_equal_answers_and_with_no_error_at_all():
    answers = np.append(np.zeros(700), np.linspace(1, 50, 300))
    outputs, errors = (answers[:, None] - 20) / 8, np.resize([-0.1, 0.05, 0.02], 1000) * answers
    task = task_of(floor=0.0).calibrate(outputs, answers + errors, None)
    assert np.all(np.diff(task.knots) > 0) and np.all(np.diff(task.radii(np.array([0, 9, 45]))) > 0)
    exact = task_of().calibrate(outputs, task_of().decode(outputs), None)
    assert not exact.radii(answers).any()


def test_ranges_reach_the_zeros_of_a_count_even_after_narrowing():
    random = np.random.default_rng(0)
    rates = random.lognormal(-1.5, 1, 23_000)
    counts, outputs = 1.0 * random.poisson(rates), (rates[:3000, None] - 20) / 8
    members = outputs + random.normal(0, 0.004, (4, 3000, 1))
    task = task_of(floor=0.0).calibrate(outputs, counts[:3000], None)
    task = task.adjust_to_ensemble(members, outputs, counts[:3000])
    rates, counts = rates[3000:], counts[3000:]
    assert task.is_error(rates, counts)[(counts == 0) & (rates < 1.5)].mean() < 0.001
    assert task.is_error(rates, counts).mean() == pytest.approx(0.1, abs=0.02)


def test_an_ensemble_s_ranges_are_narrower_than_its_members_errors():
    random = np.random.default_rng(0)
    truths, own_errors = random.normal(0, 20, 3000), random.normal(0, 0.8, (5, 3000, 1))
    members, values = own_errors + random.normal(0, 1, (3000, 1)) + truths[:, None], 20 + 8 * truths
    task = task_of().calibrate(members[0], values, None)
    adjusted = task.adjust_to_ensemble(members[1:], members[0], values)
    answers = task.decode(members.mean(axis=0))
    assert task.is_error(answers, values).mean() < 0.07
    assert adjusted.is_error(answers, values).mean() == pytest.approx(0.1, abs=0.02)


def test_a_few_huge_errors_neither_pass_for_typical_nor_hide_a_clear_gain():
    truths = np.append(np.linspace(1, 15, 57), [300, 900, 4000])
    predictions = np.append(truths[:57] + 1, [200, 500, 1000])
    task = Regression("cost", "", mean=95.0, std=500.0, floor=0.0, conformal_radius=1.0)
    score, text = task.score(None, predictions, truths), task_text(task)
    assert score_facts(score)["test_mae"] == pytest.approx(3557 / 60)
    assert text.headline(score, text.brief(score, RowNoun.ROW)).startswith("Average error 59 on")
    assert text.uncertainty(score).endswith("Half of its answers were within 1.00.")
