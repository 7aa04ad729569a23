"""SPSS and Stata files. The fixtures are made up, and were written by pyreadstat and pandas."""

import subprocess
import sys

import pytest

from iris_gui.notes import ReadingProblem
from iris_gui.tables import limits
from iris_gui.text.notes import note_text
from tests.making import dataset_of, problem_of, table_of
from tests.tables.test_reading import FIXTURES

SURVEYS = ["survey.sav", "survey.zsav", "survey.dta"]


def raw(name):
    return (FIXTURES / name).read_bytes()


def texts(column):
    return list(map(column.format_value, column.values))


@pytest.mark.parametrize("name", SURVEYS)
def test_labels_name_categories_and_missing_codes_are_missing(name):
    table = table_of(raw(name))
    age, sex, worry, town, seen, outcome = table.columns
    assert texts(age)[3:8] == ["32", "", "58", "47", ""]
    assert (sex.categories, texts(sex)[:4]) == (("male", "female"), ["male", "female", "male", ""])
    assert worry.is_numeric  # only the ends of its scale have labels
    assert texts(worry)[3:9] == ["4", "5", "", "2", "3", ""]
    assert texts(town)[:3] == ["Köln", "NA", "Zürich"]
    assert texts(seen)[0] == "2020-01-01"
    assert (outcome.name, outcome.categories) == ("outcome", ("well", "ill"))
    assert note_text(*table.notes).endswith("age, sex, worry.")
    assert table.lines.tolist() == list(range(1, 13))


def test_an_old_stata_file_with_32_bit_numbers():
    bmi, arm, count = table_of(raw("stata-10.dta")).columns
    assert texts(bmi) == ["24.6", "29.1", "", "23"]
    assert (texts(arm)[:2], texts(count)[:2]) == (["é", "drug"], ["1", "2"])


def test_the_target_is_found_as_in_any_table():
    dataset = dataset_of(raw("cases/spss.sav"))
    assert (dataset.classes, len(dataset.rows)) == (("well", "ill"), 40)


@pytest.mark.parametrize(("name", "program"), [("survey.sav", "SPSS"), ("survey.dta", "Stata")])
def test_a_file_that_is_cut_short_is_refused_by_name(name, program):
    assert program in note_text(problem_of(table_of, raw(name)[:300]))


def test_damage_that_crashes_the_library_is_refused_and_the_next_file_opens():
    damaged = bytearray(raw("survey.zsav"))
    damaged[220] = 255
    assert problem_of(table_of, bytes(damaged)).name is ReadingProblem.DAMAGED_DATA_FILE
    assert len(table_of(raw("survey.zsav"))) == len(table_of(raw("survey.sav")))


def test_the_limits_hold(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SHEET_CELLS", 71)
    assert problem_of(table_of, raw("survey.sav")).name is ReadingProblem.TOO_MANY_CELLS


def test_no_data_frame_library_is_needed():
    code = (
        "import sys; sys.modules.update(pandas=None, polars=None); import tests.making as m;"
        "m.table_of(open(sys.argv[1], 'rb').read())"
    )
    subprocess.run([sys.executable, "-c", code, FIXTURES / "survey.dta"], check=True)
