from dataclasses import replace

import numpy as np
import pytest

from iris_gui.api.results import score_facts
from iris_gui.formatting import format_percent
from iris_gui.tables.row_nouns import RowNoun
from iris_gui.tasks.classification.codes import CODINGS
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.intervals import Sampling, wilson_interval
from iris_gui.text.tasks import task_text
from iris_gui.training.snapshot import take_snapshot
from tests.making import noise, trained


def task_of(*counts, coding="softmax", **more):
    return Classification(tuple("abc"[: len(counts)]), coding, np.array(counts), False, **more)


def score_of(confusion, sampling=None):
    """From counts by true class and answer. The training rows had the same mix of classes."""
    counts = np.array(confusion)
    truths, answers = np.repeat(np.indices(counts.shape).reshape(2, -1), counts.ravel(), axis=1)
    task = task_of(*counts.sum(axis=1))
    return task.score(None, answers * 1.0, truths * 1.0, sampling)


def headline_of(confusion):
    score, text = score_of(confusion), task_text(task_of(*np.sum(confusion, axis=1)))
    return text.headline(score, text.brief(score, RowNoun.ROW))


def test_wilson_s_interval_matches_published_values():
    assert wilson_interval(1, 30) == pytest.approx((0.8865, 1), abs=1e-4)
    assert wilson_interval(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_recall_is_of_a_class_s_rows_and_precision_of_its_answers():
    confusion = [[8, 2, 0], [4, 16, 0], [0, 5, 0]]
    score = score_of(confusion)
    assert score.confusion.tolist() == confusion
    assert score_facts(score)["per_class"] == {
        "a": {"recall": 8 / 10, "precision": 8 / 12},
        "b": {"recall": 16 / 20, "precision": 16 / 23},
        "c": {"recall": 0, "precision": None},
    }
    assert score.recall(0).interval == pytest.approx(wilson_interval(0.8, 10))
    assert (score.skill, score_facts(score)["guessing"]) == (24 / 35, 20 / 35)


def test_intervals_rest_on_the_independent_cases():
    score = score_of([[40, 10], [10, 40]], sampling=Sampling(np.arange(100) // 5))
    assert score.accuracy.interval == pytest.approx(wilson_interval(0.8, 20))
    assert score.recall(0).interval == pytest.approx(wilson_interval(0.8, 10))


@pytest.mark.parametrize("classes", [2, 3])
def test_auc_is_how_often_a_row_of_the_class_outranks_another(classes):
    random = np.random.default_rng(0)
    truths = random.integers(classes, size=90)
    shares = (random.random((90, classes)) + 0.3 * np.eye(classes)[truths]).round(1)  # with ties
    areas = []
    for k in range(classes) if classes > 2 else [1]:
        leads = shares[truths == k, k][:, None] - shares[truths != k, k]
        areas.append(np.mean((np.sign(leads) + 1) / 2))
    task = task_of(*[30] * classes)
    score = task.score(shares, task.decode(shares), truths * 1.0)
    assert score.auc == pytest.approx(np.mean(areas))


@pytest.mark.parametrize(
    ("confusion", "headline"),
    [
        ([[45, 5], [5, 45]], "90 of 100 test rows right; guessing gets 50"),
        ([[40, 5], [13, 3]], "No better than guessing. 43 of 61 test rows right; guessing gets 45"),
        ([[40, 5], [11, 5]], "No better than guessing. 45 of 61"),
        ([[42, 3], [11, 5]], "Not clearly better than guessing. 47 of 61"),
        ([[2170, 15], [22, 30]], "Found 30 of the 52 in class “b”. In all, 2,200 of 2,237"),
        ([[2185, 0], [52, 0]], "No better than guessing. Found 0 of the 52 in class “b”."),
        ([[2, 0, 0], [0, 2, 0], [0, 0, 2]], "6 of 6 test rows right; guessing gets 2"),
        ([[2, 0], [0, 2]], "Not clearly better than guessing. 4 of 4"),
    ],
    ids=range(8),
)
def test_the_headline_leads_with_what_the_bare_score_would_hide(confusion, headline):
    assert headline_of(confusion).startswith(headline)


def test_a_class_that_is_always_missed_is_named():
    assert headline_of([[30, 0, 0], [0, 30, 0], [20, 0, 0]]).endswith("misses c")


def test_a_share_is_never_rounded_to_all_or_nothing():
    shares = (1, 0.99999, 0.00001, 0, -0.00001)
    assert list(map(format_percent, shares)) == ["100%", "99.9%", "0.1%", "0%", "0%"]


@pytest.mark.parametrize("coding", CODINGS)
@pytest.mark.parametrize("counts", [(90, 10), (10, 90)])
def test_the_rarer_class_is_the_answer_from_the_threshold_up(coding, counts):
    task, rare = task_of(*counts, coding=coding, threshold=0.2), int(np.argmin(counts))
    shares = np.array([[0.02], [0.19], [0.21], [0.45]])
    outputs = shares * task.codes[rare] + (1 - shares) * task.codes[1 - rare]
    predictions = task.decode(outputs)
    assert (predictions == rare).tolist() == [False, False, True, True]
    assert task.is_ambiguous(outputs, predictions).tolist() == [False, True, True, False]


def test_a_rare_class_gets_a_threshold_from_held_out_rows_unless_the_user_gives_one():
    shares = np.array([0.01] * 180 + [0.3] * 10 + [0.99] * 10)
    outputs, targets = np.column_stack([1 - shares, shares]), np.repeat([0.0, 1.0], [180, 20])
    task = task_of(900, 100).calibrate(outputs, targets, None)
    assert np.array_equal(task.decode(task.apply_calibration(outputs)), targets)
    assert task_of(900, 100).calibrate(outputs, targets, 0.7).threshold == 0.7


def test_a_run_s_threshold_changes_its_answers_but_not_its_outputs():
    usual = trained(noise(200, 2, 1), "repaired", epochs=3)
    eager = take_snapshot(replace(usual.run, threshold=0.1))
    positive = usual.model.task.positive
    assert np.array_equal(usual.predictions.outputs, eager.predictions.outputs)
    assert eager.score.recall(positive).successes > usual.score.recall(positive).successes


def test_outputs_that_are_too_bold_are_evened_out():
    outputs = np.tile([0.999, 0.001], (100, 1))
    task = task_of(50, 50).calibrate(outputs, np.repeat([0.0, 1.0], [70, 30]), None)
    assert (
        0.64 < task.apply_calibration(outputs)[0, 0] < 0.7
    )  # right 7 times in 10, and a little cautious


def overconfident(rows, seed, classes):
    """The last class is rare. The outputs are the true chances, made far too bold."""
    random = np.random.default_rng(seed)
    logits = random.normal(size=(rows, classes)) - 3.0 * (np.arange(classes) == classes - 1)
    truths = (logits + random.gumbel(size=logits.shape)).argmax(axis=1)
    bold = np.exp(3 * (logits + random.normal(size=logits.shape)))
    return bold / bold.sum(axis=1, keepdims=True), truths * 1.0


@pytest.mark.parametrize("classes", [2, 3])
def test_the_mean_risk_of_a_rare_class_is_its_rate_and_sure_still_means_right(classes):
    task = task_of(*[900] * (classes - 1), 100).calibrate(
        *overconfident(20_000, 0, classes), None, 150
    )
    outputs, truths = overconfident(20_000, 1, classes)
    risks = task.apply_calibration(outputs)
    assert risks[:, -1].mean() == pytest.approx(np.mean(truths == classes - 1), rel=0.1)
    is_sure = risks.max(axis=1) >= 0.9
    assert np.mean(risks.argmax(axis=1)[is_sure] == truths[is_sure]) > 0.9


def test_members_that_disagree_do_not_raise_the_mean_risk():
    members = np.array([overconfident(2000, seed, 2)[0] for seed in range(4)])
    task = task_of(900, 100).calibrate(*overconfident(2000, 9, 2), None)
    adjusted = task.adjust_to_ensemble(members, *overconfident(2000, 9, 2))
    wanted = task.apply_calibration(members)[..., 1].mean()
    before, after = (
        t.apply_calibration(members.mean(axis=0))[:, 1].mean() for t in (task, adjusted)
    )
    assert before > 1.3 * wanted and after == pytest.approx(wanted, rel=0.01)


def risk_headline(risks, events, threshold=None):
    """The first `events` rows are of class b, as is that share of the training rows."""
    task = task_of(len(risks) - events, events, threshold=threshold)
    outputs, text = np.column_stack([1 - risks, risks]), task_text(task)
    score = task.score(outputs, task.decode(outputs), 1.0 * (np.arange(len(risks)) < events))
    return text.headline(score, text.brief(score, RowNoun.ROW))


def test_a_model_that_ranks_a_small_class_well_says_so_whatever_its_accuracy():
    falling = np.linspace(0.4, 0.01, 200)
    assert risk_headline(falling, 7) == "Ranks “b” well (AUC 1.00). Found 0 of 7"
    assert risk_headline(falling, 15, 0.3).endswith("Found 15 of 15; false alarms: 37")
    assert risk_headline(falling, 50).startswith("Ranks “b” well")
    assert risk_headline(falling[::-1], 7).startswith("No better than guessing. AUC 0.00 for “b”")
    by_chance = np.random.default_rng(3).permutation(falling)
    assert "better than guessing. AUC" in risk_headline(by_chance, 7)
    assert risk_headline(falling + 0.2, 100).startswith("152 of 200 test rows right")


@pytest.mark.parametrize("classes", [2, 3])
def test_the_brier_score_is_the_squared_error_of_the_probabilities(classes):
    outputs, truths = overconfident(50, 0, classes)
    task = task_of(*[30] * classes)
    squares = (outputs - np.eye(classes)[truths.astype(int)]) ** 2
    expected = squares[:, 1].mean() if classes == 2 else squares.sum(axis=1).mean()
    facts = score_facts(task.score(outputs, task.decode(outputs), truths))
    assert facts["brier"] == pytest.approx(expected)
    assert facts["auc_interval"][0] < facts["auc"] < facts["auc_interval"][1]
