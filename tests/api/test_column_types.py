import io

import numpy as np
import pandas as pd
import pytest

import iris_gui
from iris_gui.exports.rows import table_rows
from tests.column_types import text_of_every_type
from tests.making import dataset_of, text_of
from tests.tables.test_reading import FIXTURES


@pytest.mark.parametrize(
    ("name", "label", "column"),
    [
        ("date-as-input.csv", "sales", "date"),
        ("lap-times.csv", "class", "lap_time"),
        ("forms-tick-all.csv", "Do you own a helmet?", "How do you travel? (tick all)"),
    ],
)
def test_the_column_that_decides_the_answer_is_learned_from(name, label, column):
    frame = pd.read_csv(FIXTURES / "cases" / name)
    is_new = np.arange(len(frame)) % 4 == 0
    used, unused = (
        iris_gui.train(frame[~is_new], label, epochs=40, leave_out=left_out).score(
            frame[is_new], frame[label][is_new]
        )
        for left_out in ([], [column])
    )
    assert used > max(0.8, unused + 0.25)


def test_a_file_a_frame_and_a_reopened_project_answer_alike(write, tmp_path):
    path = write("trips.csv", text_of_every_type())
    model = iris_gui.train(path, "label", epochs=3)
    model.save(tmp_path / "trips.irisproj")
    frame = pd.read_csv(io.StringIO(text_of_every_type()), parse_dates=["day"])
    frame["length"] = pd.to_timedelta(frame["length"])
    expected = model.predict_proba(path)
    np.testing.assert_array_equal(
        iris_gui.load(tmp_path / "trips.irisproj").predict_proba(path), expected
    )
    np.testing.assert_array_equal(
        iris_gui.train(frame, "label", epochs=3).predict_proba(frame), expected
    )
    frame["day"] = frame["day"].dt.tz_convert("UTC")
    np.testing.assert_array_equal(model.predict_proba(frame), expected)
    np.testing.assert_allclose(model.predict_proba(frame[:1]), expected[:1], atol=1e-12)


def swappable():
    days, months = np.random.default_rng(0).integers(1, 13, (2, 40))
    when = [f"{day}/{month}/2024" for day, month in zip(days, months, strict=True)]
    return text_of(when=when, x=np.arange(40) % 7, sales=np.arange(40) % 7 * 1.5 + days / 10)


def test_the_command_line_asks_for_the_order_only_where_it_matters(cli, write):
    inspect = ("inspect", write("shop.csv", swappable()), "--label", "sales", "--json")
    status, _, error = cli(*inspect)
    assert status == 2 and "--day-first or --month-first" in error
    assert list(cli(*inspect, "--leave-out", "when")[1]["features"]) == ["x"]
    assert "when" in cli(*inspect, "--month-first")[1]["features"]


def test_new_dates_are_read_in_the_training_table_s_order(write, tmp_path):
    path = write("shop.csv", swappable())
    with pytest.raises(ValueError, match="day_first=True or month_first=True"):
        iris_gui.train(path, "sales")
    iris_gui.train(path, "sales", month_first=True, epochs=3).save(tmp_path / "shop.irisproj")
    model = iris_gui.load(tmp_path / "shop.irisproj")
    march, april = model.predict({"when": ["2024-03-04", "2024-04-03"], "x": [1, 1]})
    row = {"when": ["3/4/2024"], "x": [1]}
    assert march != pytest.approx(april)
    assert (*model.predict(row), *model.predict(row, day_first=True)) == pytest.approx(
        (march, april)
    )
    with pytest.warns(UserWarning, match="“soon” is not a date"):
        model.predict({"when": ["soon"], "x": [1]})


def test_postal_codes_are_categories_even_as_numbers():
    codes = 95_800 + np.random.default_rng(0).integers(60, size=600)
    dataset = dataset_of(
        text_of(zip_code=codes, size=codes, price=np.arange(600) % 97 * 1.5), "price"
    )
    assert [column.is_categorical for column in dataset.features] == [True, False]
    assert dataset.features[0].spec.parse_cells(["095801"]).tolist() == [1]
    assert list(table_rows(dataset))[1][0] == str(codes[0])  # with no mark to keep it text


def test_a_duration_is_predicted_in_seconds(write, tmp_path):
    km = np.arange(60) % 20 + 1.5
    times = [f"{int(each) // 60}:{int(each) % 60:02}" for each in 250 * km]
    path = write("runs.csv", text_of(km=km, time=times))
    iris_gui.train(path, "time", epochs=5).save(tmp_path / "runs.irisproj")
    assert iris_gui.load(tmp_path / "runs.irisproj").predict([{"km": 10}]) == pytest.approx(
        2500, rel=0.05
    )


@pytest.mark.parametrize("cells", [["5m", "7m"], ["5:00", "420"], ["0:05:00", "7 min"]])
def test_a_few_new_durations_are_read_as_the_training_column_was(write, cells):
    model = iris_gui.train(write("trips.csv", text_of_every_type()), "label", epochs=1)
    others = {
        "day": ["1970-01-01"] * 2,
        "transport": ["Car"] * 2,
        "colour": "rg",
        "start": ["9:00"] * 2,
    }
    path, plain = (
        write(f"{n}.csv", text_of(length=each, **others))
        for n, each in enumerate([cells, [300, 420]])
    )
    np.testing.assert_array_equal(model.predict_proba(path), model.predict_proba(plain))
