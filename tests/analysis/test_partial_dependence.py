import re
from dataclasses import replace

import numpy as np
import pytest

from iris_gui.analysis.partial_dependence import response_curve
from iris_gui.jobs import run_to_end
from iris_gui.text.response_curves import category_labels, curve_sentence
from tests.column_types import model_of_new_types
from tests.making import dataset_of, text_of, trained


def curve_of(snapshot, feature):
    return run_to_end(response_curve(snapshot.model, snapshot.split, feature))


@pytest.fixture(scope="module")
def yields():
    random = np.random.default_rng(0)
    height, dose, idle = random.uniform([5, 0, 0], [38, 10, 1], (350, 3)).round(2).T
    soil = random.choice(["clay", "sand", "loam"], 350).astype(object)
    soil[:2] = "Smith"
    crop = 20 + 0.3 * height - 0.2 * (dose - 6) ** 2 + 4 * (soil == "loam") - (soil == "sand")
    height = [f"{each} cm" for each in height]
    dataset = dataset_of(text_of(height=height, dose=dose, idle=idle, soil=soil, crop=crop), "crop")
    return trained(dataset, "general", epochs=150, hidden=(24,), rate=0.01, weight_decay=0.001)


def test_a_date_s_curve_is_its_weekday_where_that_matters_most():
    snapshot = model_of_new_types()
    day, transport = curve_of(snapshot, 0), curve_of(snapshot, 2)
    highest = np.argsort(day.responses[0] * (1 if day.classes == (1,) else -1))[-2:]
    assert {category_labels(day)[each] for each in highest} == {"Saturday", "Sunday"}
    assert category_labels(transport) == ["(nothing ticked)", "Bike", "Car", "Tram"]
    assert "“Bike”" in curve_sentence(snapshot.model, transport)
    assert all(curve_sentence(snapshot.model, curve_of(snapshot, each)) for each in (1, 4))


def test_a_curve_is_the_mean_prediction_with_one_column_replaced(yields, penguins):
    birds = trained(penguins, "strong", epochs=5, hidden=(16,))
    for snapshot in (yields, birds):
        values = snapshot.dataset.values(snapshot.split.train_rows)
        for feature in range(values.shape[1]):
            curve = curve_of(snapshot, feature)
            for point in (0, -1):
                changed = values.copy()
                changed[:, feature] = curve.grid[point]
                result = snapshot.model.predict(changed)
                by_row = result.outputs[:, curve.classes] if curve.classes else result.y_pred
                assert curve.responses[:, point] == pytest.approx(by_row.mean(axis=0), abs=1e-4)


def test_the_sentences_give_the_true_directions_and_sizes(yields):
    height, dose, idle, soil = (curve_sentence(yields.model, curve_of(yields, i)) for i in range(4))
    assert float(re.fullmatch(r"10 cm more gives about (\S+) more\.", height)[1]) == pytest.approx(
        3, abs=0.2
    )
    peak = re.match(r"The answer is highest near (\S+): about \S+ more than at [01]", dose)
    assert float(peak[1]) == pytest.approx(6, abs=1)
    assert "hardly" in idle
    gain = re.fullmatch(r"“loam” gives about (\S+) more than “sand”\.", soil)
    assert float(gain[1]) == pytest.approx(5, abs=0.3)


def test_a_falling_curve_is_said_to_fall(yields):
    curve = curve_of(yields, 0)
    falling = replace(curve, responses=curve.responses[:, ::-1])
    assert curve_sentence(yields.model, falling).endswith(" less.")
    cliff = replace(curve, responses=10.0 * (curve.grid[None] < 12))
    assert "falls by about 10.0, but not evenly" in curve_sentence(yields.model, cliff)


def test_a_class_is_described_by_its_chance(iris):
    snapshot = trained(iris, "general", epochs=60)
    text = r"From \S+ cm to \S+ cm, the chance of “(setosa” falls|virginica” rises) from \d+% to"
    assert re.match(text, curve_sentence(snapshot.model, curve_of(snapshot, 3)))


def test_a_curve_holds_no_rare_category_and_no_row_s_own_value(yields):
    assert set(category_labels(curve_of(yields, 3))) == {
        "clay",
        "loam",
        "sand",
    }
    assert (curve_of(yields, 0).grid % 2 == 0).all()


def test_a_blank_that_the_network_learns_from_has_its_own_point():
    random = np.random.default_rng(0)
    sex = random.choice(["F", "M", ""], 150)
    weight = 10 + 5 * (sex == "") + random.normal(0, 2, 150)
    table = text_of(sex=sex, wing=random.random(150).round(2), weight=weight.round(1))
    snapshot = trained(dataset_of(table, "weight"), "strong", epochs=20, hidden=(8,))
    assert curve_sentence(snapshot.model, curve_of(snapshot, 0)).startswith("“(not known)” gives")
