"""The manual's plain version of the step must give the real one's numbers."""

import re
from pathlib import Path

import numpy as np
import pytest

from iris_gui.jobs import run_to_end
from iris_gui.training.run import train
from tests.making import sample, untrained

MANUAL = Path(__file__).resolve().parents[2] / "docs/reference/algorithm.md"


@pytest.fixture(scope="module")
def listing():
    (code,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    return code


def test_the_listing_has_at_most_thirty_lines(listing):
    assert len(listing.splitlines()) <= 30


@pytest.mark.parametrize("hidden", [(), (3,), (4, 3)])
@pytest.mark.parametrize("learn_bias", [False, True])
def test_the_listing_learns_the_same_weights(listing, hidden, learn_bias):
    plain = {}
    exec(listing, plain)
    run = untrained(sample("iris"), "article", hidden=hidden, learn_bias=learn_bias, epochs=5)
    rows, settings = run.split.train, run.settings
    inputs = rows.inputs(np.arange(len(rows)))[:, :-1]
    ideals = run.split.task(settings).encode_targets(rows.targets)
    start = run.states[0][0, 0]
    layers = run.network.matrices(weights := start.copy())

    for _ in range(settings.epochs):
        for row, targets in zip(inputs, ideals, strict=True):
            plain["learn"](layers, row, targets, settings.rate, learn_bias)

    assert np.abs(weights - start).max() > 0.01
    assert run_to_end(train(run)).states[-1][0, 0] == pytest.approx(weights, abs=1e-12)
