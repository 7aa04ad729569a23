"""From text to a table of letters, and what is and is not inferred about it."""

import json

import numpy as np
import pytest

from iris_gui.cli.main import main
from iris_gui.jobs import run_to_end
from iris_gui.notes import DatasetNote, DatasetProblem
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.letters import MAX_CHARACTERS, RARE, letter_table, names_table, split_words
from iris_gui.text.series import series_question
from tests.letters.conftest import HAIKU
from tests.making import dataset_of, problem_of, untrained


def rows_of(table):
    return [[column.cell_text(row) for column in table.columns] for row in range(len(table))]


def test_each_letter_and_each_end_is_a_row_with_the_three_letters_before_it():
    rows = rows_of(letter_table("t", "Emma, al; EMMA bo cy di"))

    assert rows[:6] == [
        ["emma", "(start)", "(start)", "(start)", "e"],
        ["emma", "(start)", "(start)", "e", "m"],
        ["emma", "(start)", "e", "m", "m"],
        ["emma", "e", "m", "m", "a"],
        ["emma", "m", "m", "a", "(end)"],
        ["al", "(start)", "(start)", "(start)", "a"],
    ]
    assert len(rows) == 5 + 4 * 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1. Anne-Marie\r\n2. O’Neil -- 'so'--well", ["anne-marie", "o'neil", "so", "well"]),
        ("「ｺｰﾋｰ」を、飲む。ＡＢ", ["コーヒー", "を", "飲む", "ab"]),
        ("Zoe\u0308 नमस्ते", ["zoë", "नमस्ते"]),
        ("あ" * 35, ["あ" * 30, "あ" * 5]),
    ],
)
def test_words_are_found_in_any_script(text, words):
    assert split_words(text) == words


def test_among_hundreds_of_kanji_the_rarest_share_a_class():
    text = "。".join("の" + chr(0x4E00 + i) for i in range(400))
    dataset = run_to_end(make_dataset(letter_table("t", text)))

    assert len(dataset.classes) == 200 and {"の", RARE} <= set(dataset.classes)


def test_too_little_and_too_much_text_are_refused():
    assert problem_of(letter_table, "t", "a b a 12").name is DatasetProblem.TOO_FEW_WORDS
    long = "x" * (MAX_CHARACTERS + 1)
    assert problem_of(letter_table, "t", long).name is DatasetProblem.TEXT_TOO_LONG


SORTED_NAMES = " ".join(names_table().columns[0].categories[::8])


@pytest.mark.parametrize("text", [HAIKU, SORTED_NAMES], ids=["haiku", "sorted names"])
def test_words_stay_whole_and_no_check_for_tables_misfires(text):
    split = untrained(run_to_end(make_dataset(letter_table("t", text)))).split
    dataset, words = split.dataset, split.dataset.table.columns[0].values

    assert not set(words[split.train_rows]) & set(words[split.test_rows])
    assert len(np.unique(dataset.group_ids)) == len(set(split_words(text)))
    assert [note.name for note in dataset.notes] == [DatasetNote.GROUPED]
    assert not (dataset.leaks or dataset.time or series_question(dataset))


def test_saved_as_a_sheet_it_is_still_a_table_of_letters():
    table = letter_table("t", SORTED_NAMES)
    rows = [[column.name for column in table.columns], *rows_of(table)]
    dataset = dataset_of("\n".join(map(",".join, rows)))

    assert dataset.predicts_letters and dataset.group_count == 250


def test_the_command_line_takes_the_sample(capsys):
    assert main(["train", "--sample", "letters", "--epochs", "2", "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)

    assert facts["verdict"].startswith("Error 2.") and facts["symptom"] != "stuck"
