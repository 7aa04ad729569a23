"""No export that stands for a network holds a row of the user's table."""

import base64
import re

import numpy as np
import onnx
import pytest

from iris_gui.exports import rows
from iris_gui.exports.onnx_export import save_onnx
from iris_gui.exports.report import save_report
from iris_gui.exports.sheets import rows_to_text
from iris_gui.exports.takeaway import save_takeaway
from iris_gui.jobs import run_to_end
from iris_gui.project.project import Project
from tests.making import dataset_of, sample, trained

ROWS, COLUMNS = 120, 6
_WEIGHTS = re.compile(r'(?<=class="weights" type="text/plain">)[^<]*')


def numbers_in(text):
    plain = re.findall(r"\d+\.\d+", _WEIGHTS.sub("", text))
    packed = [np.frombuffer(base64.b64decode(each), "<f4") for each in _WEIGHTS.findall(text)]
    return np.concatenate([np.array(plain, float), *packed])


def page_of(snapshot, path):
    run_to_end(save_takeaway(snapshot, path))
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("target", ["kind", "amount"])
def test_no_row_of_a_user_s_table_is_in_any_export(target, tmp_path):
    cells = np.random.default_rng(0).uniform(100, 900, (ROWS, COLUMNS)).round(4)
    lines = [f"id,a,b,c,d,e,f,{target}"]
    for nth, row in enumerate(cells):
        answer = "xy"[int(row[0] > 500)] if target == "kind" else f"{row[:2].sum():.2f}"
        lines.append(",".join(map(str, [f"Patient{nth:03}", *row, answer])))
    snapshot = trained(dataset_of("\n".join(lines), target), "strong", epochs=3)
    project = Project(snapshot.dataset, snapshot.run.settings)
    run_to_end(save_report(project, snapshot, report := tmp_path / "r.html"))
    save_onnx(snapshot.model, model := tmp_path / "m.onnx")
    texts = [page_of(snapshot, tmp_path / "t.html"), report.read_text(encoding="utf-8")]
    texts += [rows_to_text(each(snapshot)) for each in (rows.weight_rows, rows.history_rows)]
    texts += [rows_to_text(rows.prediction_rows(snapshot))]
    arrays = map(onnx.numpy_helper.to_array, onnx.load(model).graph.initializer)
    in_model = np.concatenate([each.ravel() for each in arrays if each.dtype == float])

    assert "Patient" not in "".join(texts) and b"Patient" not in model.read_bytes()
    for numbers in (*map(numbers_in, texts), in_model):
        # A column's least, greatest and middle values are cells, but each of another row.
        found = np.isin(cells, np.abs(numbers).clip(0, 1e4).round(4))
        assert found.sum(axis=1).max() <= 2
        assert found.sum(axis=0).max() <= 3


def test_the_same_search_finds_a_bundled_sample_s_rows(tmp_path):
    snapshot = trained(dataset := sample("xor"), epochs=1)
    numbers = numbers_in(page_of(snapshot, tmp_path / "t.html"))
    assert np.isin(np.abs(dataset.values(dataset.rows)), numbers).mean() > 0.99
