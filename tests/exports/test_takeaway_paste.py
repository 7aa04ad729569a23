"""Rows pasted into the take-away page get the answers that the app gives for the same text."""

import csv
import io
from datetime import datetime
from functools import cache

import numpy as np
import pytest

from iris_gui.analysis.batch_predict import predict_file
from iris_gui.exports.rows import batch_prediction_rows
from iris_gui.exports.takeaway import save_takeaway
from iris_gui.jobs import run_to_end
from iris_gui.notes import ProblemError
from iris_gui.tables.reading.escaping import escape_formula
from iris_gui.tables.reading.source import Source
from iris_gui.tables.table import ReadOptions
from tests.column_types import model_of_new_types, text_of_every_type
from tests.exports.awkward import MARKUP, network
from tests.exports.browser import visit
from tests.making import dataset_of, text_of, trained


@cache
def orders():
    """Prices in dollars, masses in grams, and a class that looks like a formula."""
    random = np.random.default_rng(2)
    price, mass = random.integers(-500, 4000, 90), random.integers(2850, 6050, 90)
    text = text_of(
        price=[f"${each}" for each in price],
        mass=[f"{each} g" for each in mass],
        shop=random.choice(["North", "South", "Web"], 90),
        grade=np.where(price + mass > 6000, "=1+1", "low"),
    )
    return trained(dataset_of(text, "grade"), "general", epochs=20)


MODELS = {
    "classes": lambda: network("committee"),
    "number": lambda: network("number by committee"),
    "types": model_of_new_types,
    "orders": orders,
}
LAB = [
    ["pressure", f"<b>{MARKUP}", "site", "stage", "smoker", "humidity"],
    ["101328.5", "0.25", "north", "2", "x", "48.5%"],
    ["101325.125", "-1.5", " NORTH ", "99", "", "61%"],
    ["101331", "", "南", "5", "X", "#N/A"],
    ["101329.75", "n/a", "", "", "", ""],
    ["500000", "0.5", MARKUP, "1", "", "50%"],
    ["101332", "-2", "north", "3", "x", "50%"],
    ["101327", "-0.45", "west", "-", "", "44"],
    ["101330", "oops", "north", "4", "", "52.25%"],
]
EVERY_TYPE = list(csv.reader(text_of_every_type().splitlines()))[:41]
DATE_FORMATS = (
    *("%d/%m/%Y %H:%M", "%m/%d/%Y %I:%M %p", "%d.%m.%y", "%Y/%m/%d", "%Y年%m月%d日", "%Y%m%d"),
    *("%d-%b-%y", "%A, %B %d, %Y", "%b-%y", "%Y-%m-%dT%H:%M:%SZ"),
)
ORDERS = "price\tmass\tshop\n"
AMBIGUOUS = "day\tlength\ttransport\tcolour\tstart\n3/1/1970\t3:07\tCar\tr\t1:15 PM\n"


def block(rows):
    """As Excel puts it on the clipboard."""
    text = io.StringIO()
    csv.writer(text, "excel-tab").writerows(rows)
    return text.getvalue()


def with_commas(rows):
    return [[cell.replace(".", ",") for cell in row] for row in rows]


def with_dates(pattern):
    header, *rows = EVERY_TYPE
    return [header, *([datetime.fromisoformat(r[0]).strftime(pattern), *r[1:]] for r in rows)]


SHUFFLED = [[f'a "note"\non {nth}', *row[::-1]] for nth, row in enumerate(LAB)]
BLOCKS = {
    "header": ("classes", block(LAB)),
    "no header": ("classes", block(LAB[1:])),
    "one row": ("classes", block(LAB[1:2])),
    "another order, with a note": ("classes", block(SHUFFLED)),
    "names in capitals": ("classes", block([[name.upper() for name in LAB[0]], *LAB[1:]])),
    "decimal commas": ("classes", block(with_commas(LAB))),
    "a number": ("number", block(LAB)),
    "a number, with commas": ("number", block(with_commas(LAB[1:]))),
    "every type": ("types", block(EVERY_TYPE)),
    "every type, no header": ("types", block(EVERY_TYPE[1:])),
    **{pattern: ("types", block(with_dates(pattern))) for pattern in DATE_FORMATS},
    "thousands": ("orders", ORDERS + "1,200\t3,750\tWeb\n2,900\t5,100\tnorth\n"),
    "thousands beside commas": ("orders", ORDERS + "1.200,50\t3.750\tWeb\n2,125\t5.100\tWeb\n"),
    "units": ("orders", ORDERS + "$1,200.50\t3750 g\tWeb\n($300.00)\t>5000\tEast\n-$20\t-999\tWeb"),
    "row numbers": (
        "orders",
        "".join(f"{n}\t{n * n * 9}\t{4000 - n * n}\tWeb\n" for n in range(20)),
    ),
}
REFUSED = {
    "a column is missing": ("orders", "price\tshop\n100\tWeb\n200\tWeb\n", "missing here: mass."),
    "other names": ("orders", "cost\tkilos\tat\n100\t3000\tWeb\n200\t3100\tWeb\n", "missing here"),
    "too few columns": ("orders", "100\t3000\n200\t3100\n", "in order: price, mass, shop."),
    "another unit": (
        "orders",
        ORDERS + "5\t3.7 kg\tWeb\n6\t4 kg\tWeb\n",
        "in g, but here it is in kg",
    ),
    "day or month": ("types", AMBIGUOUS, "does “3/1/1970” begin with the day"),
}
OTHERS = {
    "day first": ("types", {"block": AMBIGUOUS, "dayFirst": True}),
    "month first": ("types", {"block": AMBIGUOUS, "dayFirst": False}),
    "gaps": ("orders", {"block": "May\t\t\n" + ORDERS + "5\t3000\tWeb\n\t\t\n3900\t6000\tWeb\n"}),
}


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder, pages = tmp_path_factory.mktemp("pages"), []
    pastes = {model: {} for model in MODELS}
    for name, (model, text, *_) in (BLOCKS | REFUSED).items():
        pastes[model][name] = {"block": text}
    for name, (model, paste) in OTHERS.items():
        pastes[model][name] = paste
    for make in MODELS.values():
        run_to_end(save_takeaway(make(), folder / "page.html"))
        pages.append((folder / "page.html").read_text(encoding="utf-8"))

    orders = [{"rows": [], "typed": [], "pastes": [*each.values()]} for each in pastes.values()]
    found = {}
    for names, page in zip(pastes.values(), visit(folder, pages, orders), strict=True):
        assert page["errors"] == []
        assert page["strays"] == page["overflow"] == 0
        found |= zip(names, page["pasted"], strict=True)
    return found


def app_s_answers(model, text, **options):
    """The columns that the app adds to a classified file, under their headings."""
    snapshot, source = MODELS[model](), Source("pasted.tsv", text.encode())
    result = run_to_end(
        predict_file(snapshot.model, snapshot.split, source, ReadOptions(**options))
    )
    rows = [row[len(result.table.columns) :] for row in batch_prediction_rows(result)]
    return rows if any(column.name for column in result.table.columns) else rows[1:]


def copied_rows(page):
    return list(csv.reader(io.StringIO(page["copied"]), "excel-tab"))


def check_equal(page, expected, decimal="."):
    for copied, row in zip(copied_rows(page), expected, strict=True):
        for text, cell in zip(copied, row, strict=True):
            if isinstance(cell, float):
                assert {".": ",", ",": "."}[decimal] not in text
                assert float(text.replace(",", ".")) == pytest.approx(cell, rel=2e-5, abs=2e-5)
            else:
                assert text == escape_formula(getattr(cell, "text", cell))


@pytest.mark.parametrize("name", BLOCKS)
def test_the_copied_answers_are_the_app_s(seen, name):
    check_equal(seen[name], app_s_answers(*BLOCKS[name]), "," if "commas" in name else ".")


@pytest.mark.parametrize("name", REFUSED)
def test_what_the_app_refuses_is_refused_with_the_cause(seen, name):
    model, text, cause = REFUSED[name]
    with pytest.raises(ProblemError):
        app_s_answers(model, text)
    assert cause in seen[name]["status"]
    assert seen[name]["copied"] == ""
    assert seen[name]["asksOrder"] == (name == "day or month")


def test_the_order_of_day_and_month_can_be_chosen(seen):
    check_equal(seen["day first"], app_s_answers("types", AMBIGUOUS, day_first=True))
    check_equal(seen["month first"], app_s_answers("types", AMBIGUOUS, day_first=False))
    assert seen["day first"]["copied"] != seen["month first"]["copied"]


def test_the_answers_line_up_with_a_title_and_an_empty_row_and_stay_text(seen):
    assert [row[0] for row in copied_rows(seen["gaps"])] == ["", "Answer", "low", "", "'=1+1"]


def test_it_says_what_it_could_not_read_and_what_it_assumed(seen):
    assert "Row 9: “oops” cannot be read" in seen["header"]["status"]
    assert "Row 8: it does not know “west” for site" in seen["header"]["status"]
    assert "taken to be: pressure, " in seen["no header"]["status"]
