import io
import math

import numpy as np
import pytest

from iris_gui.exports.rows import table_rows
from iris_gui.notes import DatasetProblem, Problem
from iris_gui.project.parts import PartReader, PartWriter
from iris_gui.project.stored_model import read_encoder, write_encoder
from iris_gui.tables.column_types.fields import ChoiceField, NumberField
from iris_gui.tables.editing.edits import with_cell
from iris_gui.tables.editing.row_matching import comparable_values
from iris_gui.text.names import input_names
from tests.column_types import model_of_new_types
from tests.making import dataset_of, problem_of, table_of, text_of, trained


@pytest.fixture(scope="module")
def columns():
    return table_of("share,sky\n27.3%,sun\n,Rain\n5%,\n8%,sun\n").columns


def test_every_type_reads_back_what_it_shows(columns):
    for column in (*columns, *model_of_new_types().dataset.features):
        parsed = [column.spec.parse(column.spec.format_value(value)) for value in column.values]
        np.testing.assert_array_equal(parsed, column.values)
        assert column.spec.parse("hail") is None


def test_a_type_describes_its_field(columns):
    share, sky = (column.spec for column in columns)
    assert share.field == NumberField(is_percentage=True)
    assert sky.field == ChoiceField(((0, "Rain"), (1, "sun")), "(not known)")


def encoded(snapshot, **typed):
    """The inputs by name, for a row that has only these cells."""
    model = snapshot.model
    row = [
        spec.parse_cells([typed[spec.name]])[0] if spec.name in typed else math.nan
        for spec in model.schema.features
    ]
    return dict(zip(input_names(model), model.encoder.encode(np.array([row]))[0], strict=False))


def test_a_date_gives_its_weekday_season_and_time_of_day():
    saturday = encoded(model_of_new_types(), day="1969-07-05 06:00")
    monday = encoded(model_of_new_types(), day="4 Jan 1971 6 PM")
    assert [name for name, x in saturday.items() if name.endswith("day") and x == 1] == [
        "day: Saturday"
    ]
    assert (monday["day: Monday"], monday["day: Saturday"]) == (1, 0)
    cosines = saturday["day: season 2"], monday["day: season 2"]
    sines = saturday["day: time of day 1"], monday["day: time of day 1"]
    assert (*cosines, *sines) == pytest.approx((-1, 1, 1, -1), abs=0.01)


def test_ticks_gaps_and_rare_categories_have_inputs():
    snapshot = model_of_new_types()
    full = encoded(snapshot, length="3:07", transport="car, Tram, Skates", colour="g")
    assert [full[f"transport: {name}"] for name in ("Bike", "Car", "Tram")] == [0, 1, 1]
    assert (full["length: was missing"], encoded(snapshot)["length: was missing"]) == (0, 1)
    assert [name for name in full if name.startswith("colour")] == [
        f"colour = {c}" for c in (*"bgr", "(other)")
    ]
    assert full["colour = (other)"] == 0
    assert encoded(snapshot, colour="rare 4") == encoded(snapshot, colour="unheard of")
    assert encoded(snapshot, colour="rare 4")["colour = (other)"] == 1


def test_only_the_training_rows_decide_what_is_rare_or_often_missing():
    kinds = ["a", "b"] * 40 + ["c"] * 20
    sizes = ["" if row >= 76 else row % 7 for row in range(100)]
    dataset = dataset_of(text_of(kind=kinds, size=sizes, y=np.arange(100) * 0.37), "y")
    model = trained(dataset, "strong", split="last", epochs=1, ramps=0).model
    assert input_names(model) == ["kind = a", "kind = b", "size"]


def test_a_very_short_table_keeps_its_categories():
    dataset = dataset_of(
        text_of(sky=["sun", "rain", "fog"] * 4, play=["yes", "no", "no"] * 4), "play"
    )
    assert len(input_names(trained(dataset, "strong", epochs=1).model)) == 3


@pytest.mark.parametrize(("codes", "is_used"), [(300, True), (1_500, False)])
def test_hundreds_of_categories_are_used_if_they_recur(codes, is_used):
    random = np.random.default_rng(0)
    zips = [f"z{code}" for code in 90_000 + random.integers(codes, size=3_000)]
    dataset = dataset_of(text_of(zip=zips, x=random.random(3_000), y=random.random(3_000)), "y")
    assert (0 not in dataset.excluded_columns) == is_used


@pytest.mark.parametrize("separator", [";", "; ", ", ", "|", "、"])
def test_tick_all_answers_are_told_by_their_combinations(separator):
    answers = ["Tram/Bike", "Bike", "", "Car/Tram/bike", "Bike/Car", "Tram", "Car"]
    cells = "".join(f'{n},"{a.replace("/", separator)}"\n' for n, a in enumerate(answers * 2))
    column = table_of("n,how\n" + cells).columns[1]
    assert column.categories == ("Bike", "Car", "Tram")
    np.testing.assert_array_equal(column.values[:4], [0b101, 0b001, np.nan, 0b111])


@pytest.mark.parametrize(
    "answers",
    [
        ["Austin, TX", "Dallas, TX", "Waco, TX", "TX"],
        ["Yes, often", "Yes, once", "Yes, daily", "No"],
    ],
)
def test_a_comma_alone_makes_no_checklist(answers):
    cells = "".join(f'{n},"{answer}"\n' for n, answer in enumerate(answers * 3))
    assert table_of("n,how\n" + cells).columns[1].is_categorical


def test_edited_cells_of_every_type_are_saved_and_read_back():
    dataset = model_of_new_types().dataset
    for position, text in enumerate(["31 May 2024", "3m 7s", "Skates, bike", "r", "1:15 PM"]):
        dataset = with_cell(dataset, 0, position, text.replace(", ", ";"))
    rows = list(table_rows(dataset))
    assert rows[1][:5] == ("2024-05-31", "3:07", "Bike;Skates", "r", "13:15")
    again = table_of("".join(",".join(row) + "\n" for row in rows))
    for column, before in zip(again.columns, dataset.table.columns, strict=True):
        assert column.content is before.content
        np.testing.assert_array_equal(comparable_values(column), comparable_values(before))
    assert problem_of(with_cell, dataset, 0, 0, "soon").name is DatasetProblem.TIME_WANTED


def test_a_project_stores_the_lookup_tables():
    snapshot, writer = model_of_new_types(), PartWriter()
    dataset, encoder = snapshot.dataset, snapshot.model.encoder
    record = write_encoder(encoder, writer)

    def read(name):
        writer.parts[name](file := io.BytesIO())
        return file.getvalue()

    values = dataset.values(dataset.rows)
    stored = read_encoder(record, dataset, PartReader(read))
    np.testing.assert_array_equal(stored.encode(values), encoder.encode(values))
    record.lookups = record.lookups[1:]
    problem = problem_of(read_encoder, record, dataset, PartReader(read))
    assert problem.name is Problem.DAMAGED_PROJECT
