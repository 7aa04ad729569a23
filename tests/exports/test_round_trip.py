"""Whatever is written reads back the same, and is never a formula to a spreadsheet."""

import csv
import io

import numpy as np
import openpyxl
import pytest

import iris_gui
from iris_gui.analysis.batch_predict import predict_file
from iris_gui.exports.rows import batch_prediction_rows, table_rows
from iris_gui.exports.sheets import rows_to_text, save_sheet
from iris_gui.jobs import run_to_end
from iris_gui.tables.cells import parse_number
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.reading.source import source_from_text
from iris_gui.tables.table import Column, Content, Table
from tests.making import dataset_of, table_of, text_of, trained

KINDS_OF_TEXT = [
    ["+", "-", "++", "+/-", "=1+1", "@home", "-a", "＋", "=A1'", "-5 kg"],
    ["'+", "''-", "'t Hooft", "'NA", "'a'", "5'", "'7", "'"],
    ["# oak", "#5.1", "// x", "% fat", "#", "```", "#N/A"],
    ["NA", "n/a", "null", "None", "-", ".", "unknown", "NaN", "north"],
    ["1", "2", "-1", "007", "1.50", "1,5", "1e3", "10mg", "27%", "<5", "(3)"],
    ["bat", "bAt", "a b", "ab", "ab."],
    ["a,b", "a;b;c", "a|b", 'say "x"', '"x"', "あやめ", "cD#x", "class", "c", "d"],
]
FORMATS = [("a.csv", "."), ("a.csv", ","), ("a.xlsx", "."), ("clipboard", "."), ("clipboard", ",")]


def random_texts(random, count):
    """Mostly of one kind, since a column of nothing but numbers is the hard case."""
    kinds = random.choice(len(KINDS_OF_TEXT), random.choice([1, 1, 2, 7]), replace=False)
    pool = sorted({text for kind in kinds for text in KINDS_OF_TEXT[kind]})
    return tuple(map(str, random.choice(pool, min(count, len(pool)), replace=False)))


def random_dataset(seed):
    random = np.random.default_rng(seed)
    rows, names = 30, random_texts(random, random.integers(3, 6))
    has_names = random.random() < 0.8
    target, measured = random.choice(len(names), 2, replace=False)
    columns = []
    for position, name in enumerate(names):
        if position == measured:
            content, categories = Content.NUMBERS, ()
            values = random.normal(size=rows).round(random.integers(1, 5)) + 0.0  # not -0.0
        else:
            content, categories = Content.CATEGORIES, random_texts(random, random.integers(2, 6))
            values = random.permutation(np.arange(rows) % len(categories)).astype(float)
            if position != target:
                values[random.random(rows) < random.choice([0, 0.2])] = np.nan
        columns.append(Column(position, name * has_names, content, values, categories))
    table = Table("a", tuple(columns), np.arange(2, rows + 2, dtype=np.int32))
    return run_to_end(make_dataset(table, (int(target),)))


def written(rows, folder, name, decimal="."):
    if name == "clipboard":
        return source_from_text(name, rows_to_text(rows, "\t", "\n", decimal)).raw
    run_to_end(save_sheet(folder / name, rows, decimal=decimal))
    return (folder / name).read_bytes()


def contents(column):
    return column.is_numeric, list(map(column.format_value, column.values))


def formulas(raw, name, decimal):
    if name.endswith("xlsx"):
        sheet = openpyxl.load_workbook(io.BytesIO(raw)).active
        return [cell.value for row in sheet for cell in row if cell.data_type == "f"]
    separator = "\t" if name == "clipboard" else ",;"[decimal == ","]
    rows = csv.reader(io.StringIO(raw.decode("utf-8-sig")), delimiter=separator)
    signed = (cell for row in rows for cell in row if cell.startswith(tuple("=+-@＋")))
    return [cell for cell in signed if parse_number(cell) is None]


def check_round_trip(seed, folder):
    dataset = random_dataset(seed)
    name, decimal = FORMATS[seed % len(FORMATS)]
    raw = written(table_rows(dataset), folder, name, decimal)
    before, after = dataset.table.columns, table_of(raw).columns
    assert list(map(contents, after)) == list(map(contents, before)), seed
    if before[0].name:
        assert [column.name for column in after] == [column.name for column in before], seed
    assert not formulas(raw, name, decimal), seed


def test_any_saved_table_reads_back_the_same(tmp_path):
    for seed in range(60):
        check_round_trip(seed, tmp_path)


def test_only_the_cells_that_need_it_get_an_apostrophe(tmp_path):
    text = text_of(sign="+-+-", area=["NA", "north"] * 2, year=[1, 2, 3, 5], kind="aabb")
    dataset = dataset_of(text, "kind", keep_words=("NA",))
    lines = written(table_rows(dataset), tmp_path, "a.csv").decode("utf-8-sig").split()
    assert lines[:3] == ["sign,area,year,kind", "'+,'NA,1,a", "'-,north,2,a"]
    sheet = openpyxl.load_workbook(io.BytesIO(written(table_rows(dataset), tmp_path, "a.xlsx")))
    assert list(sheet.active.values)[1] == ("+", "NA", 1, "a")


@pytest.mark.parametrize("cells", [["oak", "NA", "elm", "NA"], [1, "NA", 2, "NA"]])
def test_missing_values_are_not_filled_from_above_on_reading_back(cells, tmp_path):
    dataset = dataset_of(text_of(a=cells, b=[1.5, 2, 3, 1], kind="xyxy"), "kind")
    again = table_of(written(table_rows(dataset), tmp_path, "a.csv"))
    assert contents(again.columns[0]) == contents(dataset.table.columns[0])


@pytest.mark.parametrize(("name", "decimal"), FORMATS)
def test_a_classified_sheet_reads_back_and_gets_the_same_answers(name, decimal, tmp_path):
    columns = {"=sign": "+-" * 15, "area": ["NA", "north", "south"] * 10, "kind": ["NA", "-"] * 15}
    text = text_of(x=np.arange(30) % 7 - 2.5, **columns)
    snapshot = trained(dataset_of(text, "kind", keep_words=("NA",)), epochs=20)

    def classify(source):
        return run_to_end(predict_file(snapshot.model, snapshot.split, source))

    first = classify(source := source_from_text("new.csv", text))
    raw = written(batch_prediction_rows(first), tmp_path, name, decimal)
    again = table_of(raw).columns
    assert list(map(contents, again[:4])) == list(map(contents, first.table.columns))
    assert (again[1].name, set(again[4].categories)) == ("=sign", {"NA", "-"})
    second = classify(type(source)(name, raw))
    assert np.array_equal(second.predictions.outputs, first.predictions.outputs)


@pytest.mark.parametrize(
    ("cells", "categories"),
    [
        (["'80s", "'90s"], ("'80s", "'90s")),
        (["'t Hooft", "'s Gravesande"], ("'s Gravesande", "'t Hooft")),
        (["'+'", "'-'"], ("+", "-")),
        (["'007", "'010"], ("007", "010")),
        (["'(3)", "'oak"], ("(3)", "oak")),
    ],
)
def test_apostrophes_from_other_programs(cells, categories):
    assert table_of(text_of(x=[1, 2, 3, 5], y=cells * 2)).columns[1].categories == categories


def test_a_model_that_release_2_trained_on_escaped_signs_still_knows_them(tmp_path):
    def write(name, mark):
        signs = [mark + sign for sign in ["+", "++"] * 15]
        (path := tmp_path / name).write_text(
            text_of(sign=signs, x=np.arange(30) % 7, kind=signs[::-1])
        )
        return path

    # Two apostrophes read as one, which is what that release stored for its own CSV files.
    model = iris_gui.train(write("old.csv", "''"), "kind", use=["sign"], preset="general", rate=0.1)
    assert model.classes_.tolist() == ["'+", "'++"]
    assert model.score(write("new.csv", "'")) == 1


@pytest.mark.parametrize("name", ["saved.csv", "saved.xlsx"])
def test_a_sign_stays_apart_from_the_same_sign_with_an_apostrophe(name, tmp_path):
    signs = ["+", "'+"] * 15
    snapshot = trained(dataset_of(text_of(sign=signs, kind=[*"aab"] * 10), "kind"), "general")
    assert snapshot.model.schema.features[0].categories == ("'+", "+")

    def classify(source):
        return run_to_end(predict_file(snapshot.model, snapshot.split, source))

    # The training table settles what a lone '+ is, as it did in release 2.
    for cells, codes in ((["'+"], [0]), (["+"], [1]), (["+", "'+"], [1, 0])):
        first = classify(source := source_from_text("new.csv", text_of(sign=cells, n=codes)))
        assert first.features[0].tolist() == codes
    raw = written(batch_prediction_rows(first), tmp_path, name, ".")
    assert classify(type(source)(name, raw)).features[0].tolist() == [1, 0]
