import csv
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from iris_gui.notes import ProblemError
from iris_gui.text.decisions import decision_lines
from iris_gui.text.notes import note_text
from tests.making import dataset_of, table_of, untrained
from tests.tables.test_reading import FIXTURES, SAME_AS_IRIS

WORDS = ["oak", "red elm", "ash, white", 'a "fine" one', "x;y", "=1+1", "<b>fir</b>"]


@settings(max_examples=250)
@given(
    seed=st.integers(0, 999),
    shape=st.tuples(st.integers(6, 30), st.integers(2, 5)),
    words=st.lists(st.sampled_from(WORDS), min_size=2, max_size=3, unique=True),
    separator=st.sampled_from(",;\t| "),
    decimal=st.sampled_from(".,"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    extras=st.sets(st.sampled_from(["header", "title", "blank", "gap", "class first"])),
)
def test_a_table_in_any_dialect_reads_back(
    seed, shape, words, separator, decimal, quoting, line_end, encoding, extras
):
    values = np.random.default_rng(seed).normal(0, 30, shape).round(2)
    if "gap" in extras:
        values[2, 1] = np.nan
    labels = [words[i % len(words)] for i in range(len(values))]
    rows = [
        [*(f"{value:.2f}".replace(".", decimal) for value in row), label]
        for row, label in zip(values, labels, strict=True)
    ]
    names = [*(f"size {c}" for c in "abcde"[: shape[1]]), "tree"]
    rows = [names] * ("header" in extras) + rows
    rows = [row[-1:] + row[:-1] for row in rows] if "class first" in extras else rows
    if "blank" in extras:
        rows.insert(3, [])
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=line_end)
    writer.writerows([["Survey"], []] * ("title" in extras) + rows)

    columns = list(table_of(text.getvalue().encode(encoding)).columns)
    label = columns.pop(0 if "class first" in extras else -1)
    assert np.array_equal(np.column_stack([c.values for c in columns]), values, equal_nan=True)
    assert [label.cell_text(row) for row in range(len(values))] == labels
    assert [c.name for c in columns] == (names[:-1] if "header" in extras else [""] * shape[1])


def has_a_result_or_a_named_problem(raw):
    try:
        dataset = dataset_of(raw)
        return decision_lines(dataset) and untrained(dataset).epoch == 0
    except ProblemError as problem:
        return note_text(problem.note)


PIECES = [
    *",,,;\t \n\n\n\"'#0011.-ea?{}",
    "1e308",
    "-1e308",
    "1e-320",
    "@data\n",
    "class",
    "\0",
    "é",
    "\r",
]


@settings(max_examples=600)
@given(st.binary(max_size=200) | st.lists(st.sampled_from(PIECES), max_size=120).map("".join))
def test_any_bytes_give_a_result_or_a_named_problem(raw):
    assert has_a_result_or_a_named_problem(raw)


@settings(max_examples=400)
@given(
    st.sampled_from([*SAME_AS_IRIS, "small.ods", "small.xls"]),
    st.lists(
        st.tuples(st.integers(0, 400), st.integers(0, 30), st.sampled_from(PIECES)), max_size=4
    ),
    st.integers(0, 6000),
)
def test_a_damaged_file_gives_a_result_or_a_named_problem(form, edits, length):
    raw = SAME_AS_IRIS.get(form) or (FIXTURES / form).read_bytes()
    raw = bytearray(raw if isinstance(raw, bytes) else raw.encode())
    for start, size, piece in edits:
        raw[start : start + size] = piece.encode()
    assert has_a_result_or_a_named_problem(bytes(raw[:length]))
