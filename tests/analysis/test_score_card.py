"""The score card's figures, checked with exact decimal arithmetic, as a person would by hand."""

import math
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iris_gui.analysis.score_card import has_score_card, score_card
from iris_gui.formatting import round_keeping_sum
from tests.making import dataset_of, sample, text_of, trained


def shown(number, decimals):
    return Decimal(f"{number:.{decimals}f}")


@pytest.mark.parametrize("preset", ["scorecard", "repaired", "article"])
@pytest.mark.parametrize("epochs", [1, 60])
def test_every_flower_s_sums_add_up_as_shown_and_give_the_answer(iris, preset, epochs):
    model = trained(iris, preset, epochs=epochs, seed=1).model
    predictions = model.predict(rows := iris.values(iris.rows))
    for values, outputs, answer in zip(rows, predictions.outputs, predictions.y_pred, strict=True):
        card, totals = score_card(model, values), []
        for output, total in enumerate(card.totals):
            weights = map(shown, card.weights[:, output], card.weight_decimals)
            points = [
                (Decimal(str(value)) * weight).quantize(shown(1, card.decimals), ROUND_HALF_UP)
                for value, weight in zip([*values, 1], weights, strict=True)
            ]
            assert points == [shown(each, card.decimals) for each in card.points[:, output]]
            assert sum(points) == shown(total, card.decimals)
            totals.append(float(sum(points)))
        if preset == "scorecard":
            assert totals.index(max(totals)) == answer
            by_hand = [math.exp(total) / sum(map(math.exp, totals)) for total in totals]
        else:
            by_hand = [1 / (1 + math.exp(-total)) for total in totals]
        assert by_hand == pytest.approx(outputs, abs=0.01)


def test_a_tie_as_shown_gets_more_decimals(iris):
    model = trained(iris, "scorecard").model
    versicolor, virginica = iris.values([70])[0] - (0, 0, 1, 0), iris.values([100])[0]
    for _ in range(14):
        middle = (versicolor + virginica) / 2
        is_virginica = model.predict(middle[None]).y_pred[0] == 2
        versicolor, virginica = (versicolor, middle) if is_virginica else (middle, virginica)
    cards = [score_card(model, values) for values in (versicolor, virginica)]
    assert [int(card.totals.argmax()) for card in cards] == [1, 2]
    assert max(card.decimals for card in cards) > 2
    assert score_card(model, iris.values([0])[0]).decimals == 2


def test_large_measurements_get_weights_with_more_decimals():
    random = np.random.default_rng(0)
    grams, cm = random.normal(4000, 500, 90).round(), random.normal(5, 1, 90).round(1)
    table = text_of(grams=grams, cm=cm, kind=np.where(grams > 4000, "big", "small"))
    model = trained(dataset_of(table, "kind"), "scorecard").model
    assert score_card(model, np.array([5000, 5.0])).weight_decimals == (5, 2, 2)


@pytest.mark.parametrize(
    ("table", "preset", "changes"),
    [
        ("iris", "general", {}),
        ("iris", "scorecard", {"members": 2}),
        ("iris", "scorecard", {"keep_best": True}),  # its temperature would change the percentages
        ("iris", "scorecard", {"robust": True}),
        ("penguins", "scorecard", {}),
        ("cars", "scorecard", {}),
    ],
    ids=str,
)
def test_there_is_no_score_card_where_it_would_not_be_the_whole_truth(table, preset, changes):
    assert not has_score_card(trained(sample(table), preset, epochs=2, **changes).model)


@given(st.lists(st.floats(-100, 100), min_size=2, max_size=12), st.integers(0, 2))
def test_rounded_contributions_add_up_to_the_rounded_answer(parts, decimals):
    rounded, step = round_keeping_sum(parts, decimals), 10.0**-decimals
    assert abs(sum(rounded) - sum(parts)) <= step / 2 + 1e-9
    assert abs(rounded[0] - parts[0]) <= step / 2 + 1e-9
    assert np.abs(np.subtract(rounded, parts)).max() <= step + 1e-9
