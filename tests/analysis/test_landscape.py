"""The landscape against the formulas written out."""

import numpy as np
import pytest

from iris_gui.analysis.experiments.rate_sweep import RateVerdict
from iris_gui.analysis.landscape import default_pair, make_landscape, weight_trajectory
from tests.making import sample, trained, untrained


@pytest.fixture(scope="module")
def landscape():
    run = untrained(sample("iris"))
    return make_landscape(run, run.states[0][0, 0], default_pair(run, (2, 3)), 5.0)


def error_by_hand(landscape, first, second):
    weights = landscape.weights.reshape(5, 2).astype(float)
    weights[2:4, 0] = first, second
    outputs = 1 / (1 + np.exp(-landscape.inputs.astype(float) @ weights))
    return 0.5 * np.square(outputs - landscape.encoded_targets).sum(axis=1).mean()


def test_each_height_is_the_training_error_with_those_two_weights(landscape):
    side = len(landscape.error_grid)
    middles = np.linspace(-5 + 5 / side, 5 - 5 / side, side)
    expected = [[error_by_hand(landscape, x, y) for x in middles] for y in middles]
    assert len(landscape.inputs) == 120
    assert landscape.error_grid == pytest.approx(np.array(expected), rel=1e-4)


@pytest.mark.parametrize("start", [(2, -4), (-4, 3), (1, 1)])
def test_the_ball_rolls_down_the_slope_and_the_good_rate_ends_lowest(landscape, start):
    (x, y), rolls = (
        start,
        {roll.verdict: roll for roll in landscape.descent_paths(np.array(start, float))},
    )
    slope = np.array(
        [
            error_by_hand(landscape, x + 1e-5, y) - error_by_hand(landscape, x - 1e-5, y),
            error_by_hand(landscape, x, y + 1e-5) - error_by_hand(landscape, x, y - 1e-5),
        ]
    )
    assert list(rolls) == list(RateVerdict)
    assert [roll.rate for roll in rolls.values()] == sorted(roll.rate for roll in rolls.values())
    for roll in rolls.values():
        assert roll.path[1] - start == pytest.approx(-roll.rate * slope / 2e-5, rel=1e-2)
    assert min(rolls, key=lambda pace: rolls[pace].errors[-4:].mean()) is RateVerdict.GOOD


def test_a_trail_passes_every_first_update_and_stops_at_the_moment():
    run = trained(sample("iris"), epochs=5).run
    path = weight_trajectory(run, 0, (4, 6), 3)
    assert len(path) == 120 + 3
    assert path[[0, -1]].tolist() == [run.states[epoch][0][0, [4, 6]].tolist() for epoch in (0, 3)]
