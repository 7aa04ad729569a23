"""When the target is taken unasked, and whether it is a class or a number."""

import re
import shlex
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from iris_gui.cli.main import main
from iris_gui.jobs import run_to_end
from iris_gui.notes import DatasetNote, DatasetProblem, ProblemError
from iris_gui.tables.dataset import TaskName
from iris_gui.tables.inference.make_dataset import make_dataset, suggest_targets
from iris_gui.tables.inference.target_values import resolve_columns
from iris_gui.tables.table import DeclaredRoles
from iris_gui.text.decisions import decision_lines
from iris_gui.text.names import target_option_name
from tests.making import dataset_of, problem_of, sample_text, table_of
from tests.outside import SHARED
from tests.tables.columns import (
    KIND,
    MASS,
    NUMBER,
    ROWS,
    SIZE,
    csv,
    dataset_with,
    feature_names,
    note_values,
    public_table,
)
from tests.tables.test_reading import FIXTURES

RANDOM = np.random.default_rng(2)
FLAG, *FLAGS = RANDOM.integers(2, size=(6, ROWS))
PLAN = RANDOM.integers(3, size=ROWS)
DUMMIES = {f"plan_{name}": (i == PLAN) * 1 for i, name in enumerate("abc")}
WORDS = RANDOM.choice(["low", "mid", "top"], ROWS)
PRICE = (SIZE * 30 + MASS**2).round(1)


def case(name):
    return (FIXTURES / "cases" / name).read_bytes()


@pytest.mark.parametrize(
    ("text", "likeliest"),
    [
        (csv(size=SIZE, left=FLAG, mass=MASS, pay=WORDS), "left"),
        (csv(size=SIZE, renewed=FLAG, **DUMMIES), "renewed"),
        (csv(size=SIZE, mass=MASS, **DUMMIES), "plan_a"),
        (csv(**DUMMIES, size=SIZE, approved=FLAG), "approved"),
        (csv(ill=FLAG, size=SIZE, **dict(zip("abcde", FLAGS, strict=True)), pay=WORDS), "ill"),
        (csv(size=SIZE, region=WORDS, price=PRICE), "price"),
        (csv(variety=KIND, size=SIZE, **{"yield": PRICE}), "yield"),
        (csv(state=KIND, size=SIZE, mass=MASS), "mass"),
        (csv(survived=FLAG, size=SIZE, **{"class": WORDS}), "survived"),
        (csv(x=SIZE, y=MASS, z=PRICE), "z"),
        (csv(size=SIZE, tree=KIND, mass=MASS), "mass"),
        (csv(size=SIZE, **{"class": WORDS}, score=PRICE), "class"),
        (csv(block=PLAN, size=SIZE, mass=MASS, variety=KIND), "variety"),
        (csv(tillage=KIND, size=SIZE, mass=MASS), "mass"),
        (csv(size=SIZE, **{"class": WORDS}, mass=MASS, renewed=FLAG), "class"),
        (csv(mass=MASS, month=np.arange(ROWS) % 20, origin=KIND), "origin"),
        (csv(size=SIZE, mass=MASS, spread=PLAN * 1.3), "spread"),
        (csv(m=SIZE, y=PRICE, r=MASS), "y"),
        (case("weekday-ja.csv"), "販売数"),
        (case("spectra-number-target.csv"), "protein"),
        (case("get-dummies-last.csv"), "renewed"),
        (case("class-second-words-last.csv"), "quit"),
    ],
    ids=range(22),
)
def test_in_doubt_it_asks_with_the_likeliest_first(text, likeliest):
    note = problem_of(dataset_of, text)
    assert note.name is DatasetProblem.WHICH_CLASS
    assert note.values["options"][0][0][1] == likeliest


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("when", RANDOM.choice(["Mon", "Tue", "Wed", "Thu", "Fri"], ROWS)),
        ("when", RANDOM.choice(list("月火水木金"), ROWS)),
        ("when", RANDOM.choice(["September", "October", "Nov", "December"], ROWS)),
        ("jour", np.resize(["lun", "mar", "mer", "jeu", "ven", "sam", "dim"], ROWS)),
        ("dow", np.arange(ROWS) // 2 % 7),
        ("QC", RANDOM.choice(["pass", "check"], ROWS)),
        ("data_quality", PLAN),
        ("remark", ["suspect"] * 3 + ["good"] * (ROWS - 3)),
        ("sensor_id", RANDOM.choice(["north", "south"], ROWS)),
        ("sample", PLAN),
        ("unit", [f"U{n}" for n in np.arange(ROWS) % 15]),
    ],
)
@pytest.mark.parametrize("place", ["first", "last"])
def test_a_day_a_flag_or_an_id_is_never_taken_unasked(name, values, place):
    columns = {"size": SIZE, "mass": MASS, "girth": SIZE + MASS, "lean": SIZE - MASS}
    text = (
        csv(**{name: values}, **columns) if place == "first" else csv(**columns, **{name: values})
    )
    assert problem_of(dataset_of, text).name is DatasetProblem.WHICH_CLASS


def test_numbered_groups_that_the_rows_are_sorted_by_are_classes():
    assert dataset_of(csv(weight=(SIZE * 40).round(), diet=NUMBER)).target_columns == (1,)
    assert public_table("pitfalls/chick-weight.csv").target_columns == (3,)


@pytest.mark.parametrize(("name", "first"), [("Alter", 18), ("Jahr", 1951)])
def test_a_row_for_each_age_or_year_is_no_row_number_unless_the_classes_are_sorted(name, first):
    columns = {"size": SIZE, name: range(first, first + ROWS)}
    assert name in feature_names(dataset_of(csv(**columns, target=WORDS)))
    assert name not in feature_names(dataset_of(csv(**columns, target=KIND)))


def test_a_long_number_for_each_district_is_no_measurement():
    codes = np.random.default_rng(0).choice(np.arange(60_000, 80_000), ROWS, replace=False)
    assert feature_names(dataset_of(csv(district=codes, people=codes[::-1], tree=KIND))) == [
        "people"
    ]


def test_a_class_column_with_one_value_is_named_though_a_number_has_two():
    note = problem_of(dataset_of, case("one-class.csv"))
    assert (note.name, note.values["column"]) == (DatasetProblem.SINGLE_CLASS, [2, "kind"])


def test_two_numbers_to_predict_are_refused_as_that():
    note = problem_of(dataset_of, case("two-targets.csv"), "y1,y2")
    assert note.name is DatasetProblem.SEVERAL_TARGETS


def awkward_tables():
    """Every small file at hand, and made-up tables of copies, blanks, totals and subjects."""
    for path in (*FIXTURES.glob("cases/*"), *SHARED.glob("files/*"), *SHARED.glob("tables/*/*")):
        if path.stat().st_size < 20_000:
            with suppress(ProblemError):
                yield table_of(path.read_bytes())
    random, stock = np.random.default_rng(0), {
        "size": SIZE, "size (cm), raw": SIZE * 2, "tree": KIND, "code": NUMBER, "2": FLAG,
        "patient": np.arange(ROWS) // 3, "few": ["a", "b", "c", "d"] + [""] * (ROWS - 4),
        "sum": ["a"] * (ROWS - 1) + ["Total"], "n": range(ROWS), **DUMMIES,
    }  # fmt: skip
    for _ in range(60):
        names = random.choice(list(stock), random.integers(2, 5), replace=False)
        yield table_of(csv(**{f'"{name}"': stock[name] for name in names}))


def test_every_suggestion_is_accepted_under_the_name_that_it_is_given():
    tried = 0
    for table in awkward_tables():
        for positions in run_to_end(suggest_targets(table))[:4]:
            name = target_option_name([table.columns[p].reference for p in positions])
            assert resolve_columns(table, name) == positions
            assert run_to_end(make_dataset(table, positions)).features
            tried += 1
    assert tried > 200


@pytest.mark.parametrize("name", ["-log p", "cost in $US", 'size in ""', "a, b", "two words"])
def test_the_example_in_a_question_can_be_typed_as_it_stands(name, tmp_path, capsys):
    path = tmp_path / "table.csv"
    path.write_text(
        csv(state=KIND, size=SIZE, region=WORDS, **{f'"{name}"': FLAG}, soil=WORDS[::-1])
    )
    assert main(["inspect", str(path)]) == 2
    example = re.search(r"such as (--label .*)\.$", capsys.readouterr().err)[1]
    assert "$" not in example
    assert main(["inspect", str(path), *shlex.split(example)]) == 0
    assert f"The class is “{name.replace(chr(34) * 2, chr(34))}”" in capsys.readouterr().out


def test_a_named_class_beats_a_block_of_dummies():
    dataset = dataset_of(csv(**DUMMIES, size=SIZE, Decision=FLAG))
    assert feature_names(dataset) == [*DUMMIES, "size"]


@pytest.mark.parametrize("header", [True, False])
def test_sorted_class_numbers_are_no_subject_numbers(header):
    dataset = dataset_of(csv(header, size=SIZE, mass=MASS, digit=np.arange(ROWS) // 6))
    assert len(dataset.classes) == 10


@pytest.mark.parametrize(
    "text",
    [
        csv(tree=KIND, size=SIZE, target=PRICE),
        csv(x=range(ROWS), y=PRICE),
        csv(size=SIZE, mass=MASS, price=PRICE),
        csv(x1=SIZE, x2=MASS, wear=PRICE),
        csv(False, a=SIZE, b=MASS, c=PRICE),
    ],
    ids=range(5),
)
def test_an_evident_number_is_predicted(text):
    dataset = dataset_of(text)
    assert (dataset.task, dataset.classes) == (TaskName.REGRESSION, ())
    assert dataset.targets.tolist() == PRICE.tolist()
    assert dataset.possible_tasks == (TaskName.REGRESSION,)
    assert len(dataset.features) == len(dataset.table.columns) - 1


@pytest.mark.parametrize("first_line", [0, 1])
def test_flowers_without_their_species_are_a_question(first_line):
    lines = [line.rpartition(",")[0] for line in sample_text("iris").splitlines()[first_line:]]
    assert problem_of(dataset_of, "\n".join(lines)).name is DatasetProblem.WHICH_CLASS


@pytest.mark.parametrize(
    ("values", "task"),
    [
        (RANDOM.integers(3, 9, 600), TaskName.CLASSIFICATION),
        (RANDOM.integers(26, size=600), TaskName.CLASSIFICATION),
        (RANDOM.poisson(10, 600), TaskName.REGRESSION),
    ],
    ids=["grades", "letters", "counts"],
)
def test_whole_numbers_are_classes_if_few_or_even(values, task):
    dataset = dataset_with(size=np.arange(600) / 7, target=values)
    assert (dataset.task, dataset.possible_tasks) == (task, tuple(TaskName))


def test_a_declared_number_is_a_number_however_few_its_values():
    table = replace(table_of(csv(plan=PLAN, size=SIZE)), declared=DeclaredRoles(0, numeric=(0, 1)))
    assert run_to_end(make_dataset(table)).task is TaskName.REGRESSION


def test_a_task_switches_the_same_column_or_says_why_not():
    def made(task, **columns):
        return run_to_end(make_dataset(table_of(csv(size=SIZE, **columns)), task=task))

    assert made(TaskName.REGRESSION, target=PLAN).targets.tolist() == PLAN.tolist()
    assert problem_of(made, TaskName.REGRESSION, tree=KIND).name is DatasetProblem.NOT_A_NUMBER
    assert (
        problem_of(made, TaskName.CLASSIFICATION, y=PRICE).name is DatasetProblem.CONTINUOUS_CLASS
    )
    assert (
        problem_of(made, TaskName.REGRESSION, target=[2] * ROWS).name
        is DatasetProblem.SINGLE_NUMBER
    )
    assert made(TaskName.REGRESSION, pay=WORDS, tree=KIND, price=PRICE).target_columns == (3,)


def test_a_number_s_range_and_its_missing_rows_are_told():
    dataset = dataset_of(csv(size=SIZE[:6], target=[1.5, 2.5, "", 9, 4, 3]))
    assert decision_lines(dataset)[0] == "The number to predict is “target”, from 1.5 to 9."
    assert note_values(dataset, DatasetNote.ROWS_WITHOUT_NUMBER) == [{"count": 1, "lines": [4]}]


def test_a_class_written_once_for_each_group_is_named_as_that():
    once = np.where(np.arange(ROWS) % 20, "", KIND)
    table = table_of(csv(size=SIZE, price=PRICE, tree=KIND))
    values = np.where(once == "", np.nan, table.columns[2].values)
    columns = (*table.columns[:2], replace(table.columns[2], values=values))
    note = problem_of(run_to_end, make_dataset(replace(table, columns=columns)))
    assert note.name is DatasetProblem.CLASS_WRITTEN_ONCE


def test_a_blank_tick_box_is_no_gap():
    dataset = dataset_of(csv(size=SIZE, cat=np.where(FLAG, "Cat", ""), tree=KIND))
    assert dataset.checkbox_columns == {1}
    assert not note_values(dataset, DatasetNote.MISSING_FILLED)


def test_a_table_of_very_many_words_opens():
    words = {f"w{i}": [f"k{k}x" for k in RANDOM.integers(25, size=ROWS)] for i in range(300)}
    assert len(dataset_of(csv(**words, species=KIND)).features) == 300


def test_without_a_header_a_last_count_beats_words_in_front():
    random = np.random.default_rng(0)
    sex, size, rings = random.choice(list("MFI"), 400), random.random(400), random.poisson(10, 400)
    dataset = dataset_of(csv(False, sex=sex, size=size, rings=rings))
    assert (dataset.target_columns, dataset.task) == ((2,), TaskName.REGRESSION)


def test_a_table_of_one_column_is_named_as_that():
    assert problem_of(dataset_of, csv(size=SIZE)).name is DatasetProblem.ONE_COLUMN


def test_abalone_s_rings_are_a_number():
    dataset = public_table("pitfalls/abalone.csv")
    assert (dataset.target_columns, dataset.task) == ((8,), TaskName.REGRESSION)


def test_the_column_named_like_the_file_is_offered_first():
    a, b, c = np.random.default_rng(0).choice(["no", "yes"], (3, ROWS))
    table = replace(table_of(csv(smoker=a, size=SIZE, gout=b, urban=c)), name="Gout.csv")
    assert problem_of(run_to_end, make_dataset(table)).values["options"][0] == [[2, "gout"]]
