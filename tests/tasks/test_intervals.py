import numpy as np
import pytest

from iris_gui.tasks.intervals import Sampling, Significance, student_t_95
from iris_gui.tasks.task import Metric
from tests.simulations import NUMBER, SIMULATIONS, class_score, rate

HARDEST = "RMSE, rarely huge errors"


def test_the_rmse_s_interval_mostly_holds_even_where_a_test_may_meet_no_huge_error():
    assert rate(HARDEST, 300) >= 0.89


@pytest.mark.parametrize("name", [name for name in SIMULATIONS if name != HARDEST])
def test_it_holds_95_times_in_100(name):
    assert rate(name, 300) >= 0.925  # two standard errors below


def test_student_s_quantile_matches_the_tables():
    quantiles = [student_t_95(degrees) for degrees in (2, 4, 10, 1e9)]
    assert quantiles == pytest.approx([4.303, 2.776, 2.228, 1.960], rel=0.01)


def test_unequal_subjects_count_for_less_but_repeats_of_a_row_count_once():
    groups = np.repeat([3, 7, 9], [8, 1, 1])
    assert Sampling(groups).effective_size == pytest.approx(100 / 66)
    assert Sampling(groups, are_subjects=False).effective_size == 3


def test_with_independent_rows_the_standard_error_is_the_textbook_one():
    values = np.random.default_rng(0).normal(size=30)
    expected = values.std(ddof=1) / np.sqrt(30)
    assert Sampling.independent(30).standard_error(values) == pytest.approx(expected)


def test_intervals_are_no_wider_than_ordinary_data_needs():
    random = np.random.default_rng(0)
    targets = np.resize([-1.0, 1.0], 200)
    score = NUMBER.score(None, targets + random.normal(size=200), targets)
    low, high = score.interval(Metric.RMSE)
    assert 1.2 < high / low < 1.3  # chi-squared gives 1.22
    y = np.arange(400) < 100
    low, high = class_score(1.5 * y + random.normal(size=400), y).interval(Metric.AUC)
    assert 0.07 < high - low < 0.11  # Hanley and McNeil give 0.098


def test_subjects_widen_an_interval_only_as_far_as_their_rows_are_alike():
    random, who = np.random.default_rng(0), np.arange(800) // 20
    widths = []
    for is_right in (random.random(800) < 0.8, (random.random(40) < 0.8)[who]):
        widths.append(np.ptp(Sampling(who).proportion_interval(is_right)))
    assert widths[0] < 0.08 and widths[1] > 0.2  # 800 rows give 0.055, and 40 give 0.24


def test_a_test_that_lacks_the_extreme_targets_allows_for_larger_errors():
    targets, errors = np.random.default_rng(0).normal(size=(2, 100))
    usual, tame = (NUMBER.score(None, k * targets + errors, k * targets) for k in (1.2, 0.6))
    (low, high), (same_low, higher) = (each.interval(Metric.RMSE) for each in (usual, tame))
    assert same_low == pytest.approx(low) and higher > 1.5 * high
    assert usual.subset(np.abs(targets) < 0.5).shortfall == 1


def test_a_real_difference_is_found():
    random = np.random.default_rng(0)
    small, large = (NUMBER.score(None, random.normal(0, s, 60), np.zeros(60)) for s in (1, 2))
    assert (small.compare(large), large.compare(small)) == (Significance.AHEAD, Significance.BEHIND)
    y = np.arange(400) < 30
    good, poor = (class_score(gap * y + random.normal(size=400) - 9, y) for gap in (2.5, 0.5))
    assert good.skill == poor.skill and good.compare(poor) is Significance.AHEAD


def test_ungrouped_rows_give_the_same_results_in_any_order():
    random = np.random.default_rng(0)
    values, order = random.normal(0.3, size=50), random.permutation(50)
    ordered, shuffled = Sampling(3 * np.arange(50)), Sampling(3 * order)
    assert ordered.effective_size == shuffled.effective_size == 50
    assert ordered.standard_error(values) == pytest.approx(shuffled.standard_error(values[order]))
    assert ordered.compare(values) is shuffled.compare(values[order]) is Significance.AHEAD
