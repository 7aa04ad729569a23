import io
import math
from datetime import date

import numpy as np
import pytest

from iris_gui.exports.rows import table_rows
from iris_gui.notes import Problem
from iris_gui.project.parts import PartReader, PartWriter
from iris_gui.project.stored_model import read_encoder, write_encoder
from iris_gui.tables.column_types.fields import ChoiceField, NumberField
from iris_gui.text.names import input_names
from tests.column_types import EPOCH, model_of_new_types
from tests.making import problem_of, table_of


@pytest.fixture(scope="module")
def columns():
    return table_of("share,sky\n27.3%,sun\n,Rain\n5%,\n8%,sun\n").columns


def test_every_type_reads_back_what_it_shows(columns):
    for column in columns:
        parsed = [column.spec.parse(column.spec.format_value(value)) for value in column.values]
        np.testing.assert_array_equal(parsed, column.values)
        assert column.spec.parse("hail") is None


def test_a_type_describes_its_field(columns):
    share, sky = (column.spec for column in columns)
    assert share.field == NumberField(is_percentage=True)
    assert sky.field == ChoiceField(((0, "Rain"), (1, "sun")), "(not known)")


def test_new_types_expand_into_plain_inputs():
    model = model_of_new_types().model
    encoder, colours = model.encoder, model.schema.features[3].categories
    saturday, monday = ((day - EPOCH).days for day in (date(1969, 7, 5), date(1971, 1, 4)))
    rows = [
        [saturday, math.nan, 0b101, colours.index("rare 4")],
        [monday, 187, 0b010, colours.index("g")],
        [math.nan, 187, 0, -1],
    ]
    encoded = encoder.encode(np.array(rows))
    inputs = {each.name: encoded[:, index].tolist() for index, each in encoder.lookups.items()}
    assert inputs["weekend"] == [1, 0, 2 / 7]
    assert inputs["season"] == pytest.approx([-1, 1, 0], abs=0.01)
    assert inputs["was missing"] == [1, 0, 0]
    assert [inputs[name] for name in ("Bike", "Tram", "Car")] == [[1, 0, 0], [0, 1, 0], [1, 0, 0]]
    assert inputs["other"] == [1, 0, 1]
    assert 0 == inputs["frequency"][2] < inputs["frequency"][0] < 0.05 < inputs["frequency"][1]
    assert encoder.unknown(np.array(rows))[:, 3].tolist() == [False, False, True]
    assert {"colour = g", "colour: other"} < set(input_names(model))


def test_a_saved_table_has_a_new_type_s_own_text():
    dataset = model_of_new_types().dataset
    _, first, second, *_ = table_rows(dataset)
    assert (date.fromisoformat(first[0]) - EPOCH).days == dataset.features[0].values[0]
    assert first[1] == "" and second[1].count(":") == 2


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
