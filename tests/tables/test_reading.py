"""A file as people save it reads the same as a clean one."""

import io
import re
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from iris_gui.notes import ReadingNote, ReadingProblem
from iris_gui.tables import limits
from iris_gui.tables.cells import parse_number, parse_typed_number
from iris_gui.tables.reading import delimited
from iris_gui.text.notes import note_text
from tests.making import article_file, dataset_of, problem_of, sample_text, table_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
IRIS = sample_text("iris")
HEADER, _, BODY = IRIS.partition("\n")
NUMBERED = re.sub("setosa", "0", BODY).replace("versicolor", "1").replace("virginica", "2")
DESCRIPTIONS = "Length of sepal,Width of sepal,Length of petal,Width of petal,Which iris?"
ARFF = "% iris\n@RELATION iris\n" + "".join(f"@ATTRIBUTE '{c} cm'\tREAL\n" for c in "abcd")
ARFF += "@attribute class {setosa, versicolor, virginica}\n\n@DATA\n"

SAME_AS_IRIS = {
    "no header": BODY,
    "the article's codes": article_file(),
    "Windows line ends": IRIS.replace("\n", "\r\n"),
    "old Mac line ends": IRIS.replace("\n", "\r"),
    "tabs": IRIS.replace(",", "\t"),
    "runs of tabs": BODY.replace(",", "\t").replace("\t1.4\t", "\t\t1.4\t"),
    "lined up with spaces": IRIS.replace(",", "   "),
    "bars": IRIS.replace(",", " | "),
    "decimal commas": IRIS.replace(",", ";").replace(".", ","),
    "decimal commas, no header": BODY.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": BODY.replace(",", " ").replace(".", ","),
    "quoted decimal commas": re.sub(r"(\d)\.(\d)", r'"\1,\2"', IRIS),
    "everything quoted": re.sub(r"[^,\n]+", r'"\g<0>"', IRIS),
    "a title and an empty row": "Iris measurements,,,,\n,,,,\n" + IRIS,
    "a title and no header": "Iris measurements\n\n" + BODY,
    "export details": "Exported,2024-01-31\nRows,150\n" + IRIS,
    "comments": "# by Fisher, 1936\n" + IRIS.replace("\n7.0", "\n# next kind\n7.0") + "# end\n",
    "a commented header": "# " + IRIS.replace(",", " "),
    "a footnote": IRIS + "\nSource: Fisher 1936, table 1\n",
    "a footnote at the right": IRIS + ",,,,Measured by Edgar Anderson\n",
    "a totals row": IRIS + "876.5,458.6,563.7,179.9,\n",
    "a named totals row": IRIS + "876.5,458.6,563.7,179.9,Grand total\n",
    "a units row": f"{HEADER}\ncm,cm,cm,cm,\n{BODY}",
    "no units below the header": f"{HEADER}\n-,-,-,-,\n{BODY}",
    "group names": "Sepal,,Petal,,species\nlength,width,length,width,\n" + BODY,
    "a repeated header": IRIS.replace("\n7.0", f"\n{HEADER}\n7.0"),
    "a numbered row above the header": "1,2,3,4,5\n" + IRIS,
    "placeholders above the header": "V1,V2,V3,V4,V5\n" + IRIS,
    "descriptions below the header": f"{HEADER}\n{DESCRIPTIONS}\ncm,cm,cm,cm,\n{BODY}",
    "files joined end to end": IRIS.replace("\n7.0", f"\n\ufeff{HEADER}\n7.0"),
    "a ruled line": IRIS.replace("\n7.0", "\n---,---,---,---,---\n7.0"),
    "a row commented out": IRIS.replace("\n7.0", "\n#9.9,9.9,9.9,9.9,setosa\n7.0"),
    "each line in quotes": re.sub(r".+", r'"\g<0>"', IRIS),
    "each row in quotes": re.sub(r"(.+),(.+)", r'"\1,""\2"""', IRIS),
    "the class written once": HEADER + "\n" + re.sub(r"(?<=,)([a-z]+)\n((.+\1\n?)+)",
        lambda group: f"{group[1]}\n{group[2].replace(group[1], '')}", BODY),
    "numbered columns": "0,1,2,3,4\n" + BODY,
    "a sep line": "sep=;\n" + IRIS.replace(",", ";"),
    "trailing separators": IRIS.replace("\n", ",\n") + ",,,,,\n",
    "bare separators below": IRIS.replace(",", ";").replace(".", ",") + ";;;;\n",
    "R's row names": HEADER + "\n" + "".join(f"{i},{r}\n" for i, r in enumerate(BODY.split(), 1)),
    "a count line": "150,4,setosa,versicolor,virginica\n" + NUMBERED,
    "one unit": IRIS.replace("\n4.6,3.4", "\n4.6cm,3.4"),
    "units everywhere": re.sub(r"(\d\.\d)", r"\1 cm", IRIS),
    "full-width digits": IRIS.replace("5.1,", "５．１,"),
    "spellings": IRIS.replace("setosa", " Setosa ", 1).replace("virginica", "VIRGINICA.", 1),
    "one-hot": HEADER.replace("species", "is_setosa,is_versicolor,is_virginica\n")
    + BODY.replace("setosa", "1,0,0").replace("versicolor", "0,1,0").replace("virginica", "0,0,1"),
    "ARFF": ARFF + BODY + "%\n",
    "Orange": "a\tb\tc\td\tiris\nc\tc\tc\tc\td\n\t\t\t\tclass\n" + BODY.replace(",", "\t"),
    "UTF-16": IRIS.replace(",", "\t").encode("utf-16"),
    "a byte-order mark": BODY.encode("utf-8-sig"),
}  # fmt: skip


@pytest.mark.parametrize("form", SAME_AS_IRIS)
def test_a_form_reads_as_the_clean_file(form, iris):
    dataset = dataset_of(SAME_AS_IRIS[form])
    assert dataset.classes == ("setosa", "versicolor", "virginica")
    assert np.array_equal(dataset.values(dataset.rows), iris.values(iris.rows))
    assert np.array_equal(dataset.class_indices[dataset.rows], iris.class_indices)
    assert dataset.is_iris


@pytest.mark.parametrize("form", [name for name in SAME_AS_IRIS if "the header" in name])
def test_of_several_header_rows_the_one_with_names_is_taken(form):
    table = table_of(SAME_AS_IRIS[form])
    assert ([column.name for column in table.columns], len(table)) == (HEADER.split(","), 150)


def test_a_survey_of_words_has_three_header_rows():
    head = 'Q1,Q2\nYour pet,Do you cycle?\n"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n'
    table = table_of(head + "cat,Yes\ndog,No\n" * 4)
    assert ([column.name for column in table.columns], table.lines[0]) == (["Q1", "Q2"], 4)


@pytest.mark.parametrize("first", ["S0,oops,oak", "S0,<0.05,yew"])
def test_a_first_row_without_a_plain_number_is_not_part_of_the_header(first):
    table = table_of(
        f"site,size,tree\n{first}\n" + "".join(f"S{i},{i}.5,oak\n" for i in range(1, 9))
    )
    assert (table.columns[0].name, len(table)) == ("site", 9)


def test_a_name_may_start_with_a_percent_sign():
    assert table_of("% fat,kind\n12,a\n25,b\n31,a\n").columns[0].name == "% fat"


def test_a_lone_column_of_quoted_decimal_commas_is_not_split():
    assert table_of('"1,5"\n"2,25"\n"3,5"\n').columns[0].values.tolist() == [1.5, 2.25, 3.5]


@pytest.mark.parametrize(
    ("text", "value"),
    [("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1 234,5", 1234.5), ("1'234", 1234), ("−.5", -0.5),
     ("1,234", 1234), ("0,125", 0.125), ("1e-3", 0.001), ("1_000", None), ("inf", None),
     ("1.2.3", None), ("1e999", None)],
)  # fmt: skip
def test_numbers_in_every_spelling(text, value):
    assert parse_number(text) == value


def test_a_typed_comma_is_a_decimal_mark():
    assert [parse_typed_number(text) for text in ("5,125", "5.125", "1,234.5")] == [
        5.125,
        5.125,
        1234.5,
    ]


def test_points_are_thousands_beside_decimal_commas():
    table = table_of("mass;size\n1.234;0,5\n2.500;1,25\n980;2,5\n")
    assert table.columns[0].values.tolist() == [1234, 2500, 980]


def test_an_ambiguous_number_is_named_and_can_be_overruled():
    text = "mass\tkind\n1,234\ta\n2,500\tb\n3,750\ta\n"
    (note,) = table_of(text).notes
    assert note.name is ReadingNote.AMBIGUOUS_NUMBER
    assert table_of(text, decimal=",").columns[0].values.tolist() == [1.234, 2.5, 3.75]


@pytest.mark.parametrize("cell", ["oops", "about 4.7", "4..7", "inf", "4_7", "-999"])
def test_a_bad_cell_is_named_and_does_not_retype_its_column(cell):
    dataset = dataset_of(IRIS.replace("\n4.7,3.2,1.3", f"\n{cell},3.2,1.3"))
    assert dataset.features[0].is_numeric
    assert np.flatnonzero(np.isnan(dataset.features[0].values)).tolist() == [2]
    assert f"line 4, column 1 (sepal_length), “{cell}”" in note_text(dataset.notes[0])


def test_another_unit_is_not_read_as_the_column_s_own():
    table = table_of("length (cm),b\n4.6,1\n46mm,2\n4.7cm,3\n5,4\n")
    assert np.array_equal(table.columns[0].values, [4.6, np.nan, 4.7, 5], equal_nan=True)


def test_marks_for_a_gap_are_gaps_but_may_be_words_among_words():
    gaps = ["", "NA", "n/a", "?", "-", "NaN", "#DIV/0!", "None"]
    rows = [f"{gap},{'+-'[i % 2]}" for i, gap in enumerate([*gaps, "1.5", "2.5", "3.5"])]
    numbers, signs = table_of("\n".join(["a,b", *rows])).columns
    assert np.isnan(numbers.values).sum() == len(gaps)
    assert not numbers.bad_cells
    assert signs.categories == ("+", "-")


def test_numbers_among_recurring_words_are_categories():
    assert table_of("seats,b\n" + "2,1\n4,2\nmore,3\n" * 5).columns[0].categories == (
        "2",
        "4",
        "more",
    )


def test_a_table_of_words_keeps_its_first_row_unless_it_is_a_header():
    body = "red,round,yes\ngreen,long,no\nred,long,yes\ngreen,round,no\n" * 3
    assert len(table_of(body)) == len(table_of("colour,shape,ripe\n" + body)) == 12


def test_lines_stay_true_across_blocks_and_quoted_line_breaks(monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 400)
    table = table_of("n,note\n" + "".join(f'{i}.5,"first\nsecond"\n' for i in range(200)))
    assert table.lines.tolist() == list(range(2, 402, 2))
    assert table.columns[1].categories == ("first second",)


def workbook(merged=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for (row, column), value in cells.items():
            sheet.cell(row, column, value)
        for cell_range in merged:
            sheet.merge_cells(cell_range)
    book.save(file)
    return file.getvalue()


def test_the_largest_sheet_is_read_unless_another_is_chosen():
    rows = [["size", "kind"], *([i + 0.5, "ab"[i % 2]] for i in range(8))]
    data = {(r + 3, c + 2): value for r, row in enumerate(rows) for c, value in enumerate(row)}
    raw = workbook(Notes={(1, 1): "x", (2, 1): 7}, Data=data)
    dataset = dataset_of(raw)
    assert dataset.table.sheets == ("Notes", "Data")
    assert dataset.table.lines.tolist() == list(range(4, 12))
    assert dataset.classes == ("a", "b")
    assert table_of(raw, sheet="Notes").columns[0].values.tolist() == [7]


def test_a_hidden_sheet_is_read_only_when_chosen():
    raw = (FIXTURES / "cases" / "hidden-sheet.xlsx").read_bytes()
    assert table_of(raw).read_options.sheet == "Data"
    assert len(table_of(raw, sheet="Old")) > len(table_of(raw))


def test_text_pasted_into_one_column_of_a_sheet_is_split():
    table = table_of(workbook(S={(row, 1): line for row, line in enumerate(IRIS.split(), 2)}))
    assert (len(table.columns), table.lines[0], table.columns[0].values[0]) == (5, 3, 5.1)
    assert table.notes[0].name is ReadingNote.ROWS_IN_ONE_CELL


def test_a_class_merged_down_its_rows_counts_in_each():
    cells = {(1, 2): "kind", (1, 3): "size", (2, 2): "a", (5, 2): "b"}
    raw = workbook(["B2:B4", "B5:B7"], Data=cells | {(row, 3): row / 4 for row in range(2, 8)})
    assert dataset_of(raw).class_indices.tolist() == [0, 0, 0, 1, 1, 1]


def test_a_far_cell_that_is_only_formatted_is_no_obstacle():
    book = openpyxl.load_workbook(io.BytesIO(workbook(S={(r, 1): r / 2 for r in range(1, 6)})))
    book["S"].cell(1_000_000, 16_000).number_format = "0.00"
    book.save(file := io.BytesIO())
    assert len(table_of(file.getvalue())) == 5


def test_genotypes_and_sodium_are_not_slips():
    assert table_of("a,b\n" + "1,AA\n2,Aa\n3,aa\n" * 3).columns[1].categories == ("AA", "Aa", "aa")
    assert table_of("a,b\n" + "1,Na\n2,K\n3,NA\n" * 3).columns[1].categories == ("K", "Na")


@pytest.mark.parametrize("name", ["small.xls", "small.ods"])
def test_older_and_open_workbooks(name):
    dataset = dataset_of((FIXTURES / name).read_bytes())
    assert dataset.values([0, 5]).tolist() == [[1.5, 0], [6.5, 11.25]]


@pytest.mark.parametrize(
    ("content", "kind", "line"),
    [
        (b"", ReadingProblem.EMPTY_FILE, None),
        (" \n\n", ReadingProblem.EMPTY_FILE, None),
        (HEADER, ReadingProblem.NO_ROWS, None),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, ReadingProblem.BINARY_FILE, None),
        (b"PK\x03\x04 and then nothing", ReadingProblem.DAMAGED_WORKBOOK, None),
        (IRIS.replace("\n4.9,3.0", "\n4,9,3.0"), ReadingProblem.LONG_ROW, 3),
        (IRIS.replace("0.2,setosa", '0.2,"setosa', 1), ReadingProblem.OPEN_QUOTE, 2),
    ],
    ids=lambda value: value if isinstance(value, ReadingProblem) else "",
)
def test_bad_input_names_the_file_and_the_line(content, kind, line):
    note = problem_of(table_of, content)
    assert (note.name, note.values["file"], note.values.get("line")) == (kind, "table.csv", line)


def test_the_widest_table_is_read():
    names = ",".join(f"g{i}" for i in range(limits.MAX_COLUMNS))
    table = table_of(names + "\n" + ("0.5," * (limits.MAX_COLUMNS - 1) + "7\n") * 3)
    assert (len(table.columns), table.columns[-1].values.tolist()) == (30_000, [7, 7, 7])


def test_input_past_a_limit_is_refused(monkeypatch):
    wide = ",".join(["1"] * (limits.MAX_COLUMNS + 1)) + "\n"
    assert problem_of(table_of, wide * 5).name is ReadingProblem.TOO_MANY_COLUMNS
    assert problem_of(table_of, "1," * 3_000_000).name is ReadingProblem.TOO_MANY_COLUMNS
    far = workbook(Sheet={(1, 1): "a", (1_000_000, 16_000): "b"})
    assert problem_of(table_of, far).name is ReadingProblem.TOO_MANY_CELLS
    monkeypatch.setattr(limits, "MAX_ROWS", 149)
    assert problem_of(table_of, IRIS).name is ReadingProblem.TOO_MANY_ROWS
    monkeypatch.setattr(limits, "MAX_MEGABYTES", 1)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2 << 20))
    assert problem_of(table_of, packed.getvalue()).name is ReadingProblem.TOO_LARGE
    assert problem_of(table_of, bytes(2 << 20)).name is ReadingProblem.TOO_LARGE
