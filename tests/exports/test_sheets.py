import csv
import io

import openpyxl
import openpyxl.utils.escape
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iris_gui.analysis.batch_predict import predict_file
from iris_gui.exports import rows as exported
from iris_gui.exports import sheets
from iris_gui.exports.sheets import escape_formula, rows_to_text, save_sheet
from iris_gui.jobs import run_to_end
from iris_gui.notes import Problem, ProblemError
from iris_gui.tables.reading.source import source_from_text
from iris_gui.text.notes import note_text
from tests.making import dataset_of, problem_of, sample_text, trained

NAMES = "sepal_length,sepal_width,petal_length,petal_width"


@pytest.fixture(scope="module")
def classified():
    snapshot = trained(dataset_of(sample_text("iris").replace("setosa", "=セトサ")), epochs=20)
    return lambda text: run_to_end(
        predict_file(snapshot.model, snapshot.split, source_from_text("new.csv", text))
    )


def saved(path, rows, **options):
    run_to_end(save_sheet(path, rows, **options))
    if path.suffix.lower() == ".xlsx":
        return [list(row) for row in openpyxl.load_workbook(path).active.values]
    separator = ";" if options.get("decimal") == "," else ","
    return list(csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=separator))


def test_a_classified_file_keeps_its_cells_and_holds_no_formula(classified, tmp_path):
    notes = ["007", "=1+1", "+SUM(A1)", "@x", "-2+3", "\t=1", "-1.5", "あやめ"]
    result = classified(f"=id,{NAMES}\n" + "".join(f"{n},5.10,3.5cm,1.4,0.2\n" for n in notes))
    header, *rows = saved(path := tmp_path / "out.csv", exported.batch_prediction_rows(result))
    assert path.read_bytes().startswith(b"\xef\xbb\xbf'=id,")
    assert [row[0] for row in rows] == ["007", *("'" + n for n in notes[1:6]), *notes[6:]]
    assert rows[0][1:6] == ["5.10", "3.5cm", "1.4", "0.2", "'=セトサ"]
    assert list(map(float, rows[0][6:8])) == result.predictions.outputs[0].tolist()
    assert header[-1] == "Flag"


@pytest.mark.parametrize("marks", [{}, {",": ";", ".": ","}], ids=["points", "commas"])
def test_numbers_arrive_as_numbers_whichever_mark_the_source_used(classified, marks, tmp_path):
    text = f"id,count,{NAMES}\n007,3,5.1,3.5,1.4,<0.05\n12345678901234567,-4,NA,3.25,1.5,0.2\n"
    result = classified((text + "12,5,5.5,3.5,1.5,0.25\n").translate(str.maketrans(marks)))
    bound = "<0,05" if marks else "<0.05"
    _, *rows = saved(tmp_path / "out.csv", exported.batch_prediction_rows(result), decimal=",")
    assert [row[:6] for row in rows[:2]] == [
        ["007", "3", "5,1", "3,5", "1,4", bound],
        ["12345678901234567", "-4", "NA", "3,25", "1,5", "0,2"],
    ]
    assert float(rows[0][7].replace(",", ".")) == result.predictions.outputs[0, 0]
    assert "\t5,1\t3,5\t" in rows_to_text(exported.batch_prediction_rows(result), "\t", "\n", ",")

    _, *rows = saved(tmp_path / "out.XLSX", exported.batch_prediction_rows(result))
    assert rows[0][:7] == ["007", 3, 5.1, 3.5, 1.4, bound, "=セトサ"]
    assert [row[0] for row in rows[1:]] == ["12345678901234567", 12]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["5.10", "-2", "", "1500.25"], ["5,10", "-2", "", "1500,25"]),
        (["5,10", "-2", "", "1500,25"], ["5,10", "-2", "", "1500,25"]),
        (["5.1", "2.25", "1,234"], ["5,1", "2,25", "1234,0"]),
        (["5,1", "2,25", "1.234"], ["5,1", "2,25", "1234,0"]),
        (["5.1", "2.25", "1,234.5"], ["5,1", "2,25", "1234,5"]),
        (["5.1", "2.25", "."], ["5,1", "2,25", "."]),
    ],
)
def test_decimal_commas_replace_only_decimal_marks(classified, written, expected, tmp_path):
    lines = "".join(f"{text};3;1;2\n" for text in written)
    result = classified(NAMES.replace(",", ";") + "\n" + lines)
    _, *rows = saved(tmp_path / "out.csv", exported.batch_prediction_rows(result), decimal=",")
    assert [row[0] for row in rows] == expected


def test_a_workbook_s_text_stays_text(tmp_path):
    texts = ["=1+1", "{=A1}", "http://example.org", "<r><t>x</t></r>", "007", " a\nb "]
    path = tmp_path / "a.xlsx"
    assert saved(path, [texts, [float("nan"), 1.5]])[0] == texts
    sheet = openpyxl.load_workbook(path).active
    assert {(cell.data_type, cell.hyperlink) for cell in sheet[1]} == {("s", None)}
    assert [cell.value for cell in sheet[2][:2]] == [None, 1.5]


def test_a_workbook_holds_odd_characters_and_ragged_rows_exactly(tmp_path):
    texts = ["a\x01b", "_x0041_", "_x0041\x02", "a\r\nb", "<&>'\"", "\uffff", "😀"]
    numbers = [[0.1 + 0.2, 1e-300, -3], [1e22, float("inf"), 2**40], [5.0]]
    run_to_end(save_sheet(path := tmp_path / "a.xlsx", [texts, *numbers]))
    sheet = openpyxl.load_workbook(path).active
    header, *rows = sheet.values
    assert list(map(openpyxl.utils.escape.unescape, header)) == texts
    expected = [(0.1 + 0.2, 1e-300, -3), (1e22, None, 2**40), (5, None, None)]
    assert [row[:3] for row in rows] == expected
    assert sheet.freeze_panes == "A2"
    assert openpyxl.load_workbook(path, read_only=True).active.calculate_dimension() == "A1:G4"


@pytest.mark.parametrize("count", [0, 5])
def test_too_many_rows_for_excel_leave_the_earlier_file(count, write, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_ROWS", 5)
    path = write("a.xlsx", "earlier")
    problem = problem_of(run_to_end, save_sheet(path, [[1]] * 6, count))
    assert problem.name is Problem.CANNOT_WRITE
    assert "at most 5 rows" in note_text(problem)
    assert [each.read_text() for each in path.parent.iterdir()] == ["earlier"]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_cancelled_sheet_leaves_nothing(name, tmp_path):
    job = save_sheet(tmp_path / name, [[1.5] * 100] * 1000, 1000)
    assert 0 < next(job).done < 1
    job.close()
    assert not list(tmp_path.iterdir())


CELLS = [st.text('-.1e+=,"\n a', max_size=4), st.text("-.12", max_size=3), st.floats()]


@given(st.one_of(*(st.lists(st.lists(c, max_size=2)) for c in [*CELLS, st.one_of(CELLS)])))
def test_the_text_is_what_python_s_own_writer_gives(rows):
    expected = io.StringIO()
    csv.writer(expected).writerows(
        [escape_formula(c) if type(c) is str else c for c in r] for r in rows
    )
    assert rows_to_text(rows) == expected.getvalue()


def test_weights_history_and_outputs_as_rows(iris):
    snapshot = trained(iris, epochs=7)
    weights, history, outputs = (
        list(rows(snapshot))[1:]
        for rows in (exported.weight_rows, exported.history_rows, exported.prediction_rows)
    )
    assert [row[3] for row in weights] == snapshot.model.weights[0].tolist()
    assert weights[-1][1:3] == ["Bias", "setosa"]
    assert [row[0] for row in history] == list(range(8))
    assert [list(row[3:5]) for row in outputs] == snapshot.predictions.outputs.tolist()


def test_a_cell_that_excel_would_cut_is_refused_and_the_old_file_stays(tmp_path):
    path = tmp_path / "notes.xlsx"
    run_to_end(save_sheet(path, [["note"], ["x" * 32_767]]))
    with pytest.raises(ProblemError) as refusal:
        run_to_end(save_sheet(path, [["note"], ["y" * 32_768]]))
    assert "row 2 has a cell of over 32,767" in note_text(refusal.value.note)
    assert openpyxl.load_workbook(path).active["A2"].value == "x" * 32_767
