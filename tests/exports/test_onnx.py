import json
import sys

import numpy as np
import onnx
import pytest

from iris_gui.exports.onnx_export import save_onnx
from iris_gui.notes import Problem
from iris_gui.tables.column_types.categorical import CategoricalSpec
from iris_gui.text.tasks import task_text
from tests.column_types import model_of_new_types
from tests.exports.awkward import NETWORKS, network, trial_values
from tests.making import dataset_of, problem_of, spectra, trained

onnxruntime = pytest.importorskip("onnxruntime", reason="not yet built for this Python")


def check_against_the_app(model, values, path):
    save_onnx(model, path)
    onnx.checker.check_model(path, full_check=True)
    session, is_number = onnxruntime.InferenceSession(path), ~model.encoder.is_categorical
    headings = [spec for spec in model.schema.features if isinstance(spec, CategoricalSpec)]
    words = [
        [h.format_value(v) if v != -1 else "unheard of" for h, v in zip(headings, row, strict=True)]
        for row in values[:, ~is_number]
    ]
    inputs = {"numbers": values[:, is_number], "words": np.array(words, object)}
    first, second = session.run(None, {key: each for key, each in inputs.items() if each.size})
    answers = model.predict(values)
    if session.get_outputs()[0].name == "class":
        assert first.tolist() == [task_text(model.task).format_value(k) for k in answers.y_pred]
        assert second == pytest.approx(answers.outputs, abs=1e-6)
    else:
        assert first == pytest.approx(answers.y_pred, abs=1e-5)
        assert pytest.approx(np.array(model.task.intervals(answers.y_pred)), abs=1e-5) == second.T
    return session


@pytest.mark.parametrize("name", NETWORKS)
def test_onnx_gives_the_app_s_answers(name, tmp_path):
    snapshot = network(name)
    values = trial_values(snapshot.dataset)
    values[0, 2] = values[1, 4] = -1
    session = check_against_the_app(snapshot.model, values, tmp_path / "m.onnx")
    assert json.loads(session.get_modelmeta().custom_metadata_map["words"]) == ["site", "smoker"]


def test_new_types_of_column_need_no_code_in_the_export(tmp_path):
    snapshot = model_of_new_types()
    values = snapshot.dataset.values(snapshot.dataset.rows)
    values[0], values[1, 3] = np.nan, -1
    session = check_against_the_app(snapshot.model, values, tmp_path / "m.onnx")
    options = json.loads(session.get_modelmeta().custom_metadata_map["options"])
    assert options == {"transport": {"Bike": 1, "Car": 2, "Tram": 4}}


def test_whitened_components_and_a_linear_start_are_exported(tmp_path):
    snapshot = trained(spectra(), epochs=3)
    values = snapshot.dataset.values(snapshot.dataset.rows)
    values[0, 7], values[1, 8] = np.nan, 1e3
    assert snapshot.model.encoder.projection
    check_against_the_app(snapshot.model, values, tmp_path / "m.onnx")


def test_a_table_of_only_numbers_or_only_words_has_one_input(iris, tmp_path):
    words = dataset_of("sky,wind,class\n" + "sun,low,a\nrain,high,b\nsun,high,a\nrain,low,a\n" * 9)
    for dataset in (iris, words):
        model, values = trained(dataset, epochs=3).model, dataset.values(dataset.rows)
        assert len(check_against_the_app(model, values, tmp_path / "m.onnx").get_inputs()) == 1


def test_without_the_extra_it_says_what_to_install(iris, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    problem = problem_of(save_onnx, trained(iris, epochs=1).model, tmp_path / "m")
    assert problem.name is Problem.NEEDS_ONNX
