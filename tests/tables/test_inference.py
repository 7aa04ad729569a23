"""Which column is the class, and which are left out."""

import json
from statistics import NormalDist

import numpy as np
import pytest

from iris_gui.notes import DatasetNote, DatasetProblem
from iris_gui.tables.editing.choices import with_class_name, with_column_used
from iris_gui.tables.inference.exclusion import ExclusionReason
from tests.making import dataset_of, problem_of, sample_text
from tests.outside import PUBLIC_FILES
from tests.tables.columns import KIND, MASS, NUMBER, ROWS, SIZE, csv
from tests.tables.test_reading import FIXTURES

RANDOM = np.random.default_rng(1)


def scale():
    return RANDOM.integers(1, 6, ROWS)


@pytest.mark.parametrize(
    ("text", "position"),
    [
        (csv(tree=KIND, size=SIZE + 4 * NUMBER, mass=MASS), 0),
        (csv(size=SIZE, mass=MASS, kind=KIND, girth=SIZE + MASS, lean=SIZE - MASS), 2),
        (csv(False, a=NUMBER, b=SIZE, c=(MASS * 200).astype(int)), 0),
        (csv(False, a=scale(), b=scale(), c=scale(), d=scale(), e=NUMBER), 4),
        (csv(False, a=KIND, b=scale(), c=scale(), d=scale(), e=scale()), 0),
        (csv(size=SIZE, target=NUMBER, mass=MASS, wet=RANDOM.choice(["y", "n"], ROWS)), 1),
        (csv(size=SIZE, target=NUMBER, target_name=KIND), 2),
        (csv(sex=RANDOM.choice(["f", "m"], ROWS), size=SIZE, bought=(SIZE > 5) * 1), 2),
    ],
    ids=range(8),
)
def test_the_class_column_is_found(text, position):
    assert dataset_of(text).target_columns == (position,)


def test_two_likely_columns_are_a_question_not_a_guess():
    text = csv(tree=KIND, size=SIZE, soil=RANDOM.choice(["clay", "sand"], ROWS))
    note = problem_of(dataset_of, text)
    assert (note.name, note.values["options"]) == (
        DatasetProblem.WHICH_CLASS,
        [[[2, "soil"]], [[0, "tree"]], [[1, "size"]]],
    )
    assert dataset_of(text, "SOIL").classes == dataset_of(text, "2").classes == ("clay", "sand")
    assert dataset_of(text, "column 3").target_columns == (2,)
    typed = csv(blood_type=KIND, size=SIZE, ill=(SIZE > 5) * 1)
    assert problem_of(dataset_of, typed).name is DatasetProblem.WHICH_CLASS


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("n", np.arange(ROWS), ExclusionReason.IDENTIFIER),
        ("n", np.tile(np.arange(20), 3), ExclusionReason.IDENTIFIER),
        ("n", RANDOM.permutation(ROWS), ExclusionReason.IDENTIFIER),
        ("PatientID", RANDOM.integers(1e6, size=ROWS), ExclusionReason.IDENTIFIER),
        ("n", [f"s{i}" for i in range(ROWS)], ExclusionReason.IDENTIFIER),
        ("n", RANDOM.permutation(90)[:ROWS], ExclusionReason.IDENTIFIER),
        ("n", 20240101 + RANDOM.integers(28, size=ROWS), None),
        ("n", [7] * ROWS, ExclusionReason.CONSTANT),
        ("n", [""] * ROWS, ExclusionReason.EMPTY),
        ("n", [f"2024-03-{i % 9 + 1:02}" for i in range(ROWS)], None),
        ("n", [f"{i % 9 + 1} Mar" for i in range(ROWS)], ExclusionReason.DATE),
        ("n", [f"seen near gate {i}" for i in range(ROWS)], ExclusionReason.FREE_TEXT),
        ("n", 1000 + RANDOM.integers(1, 15, ROWS).cumsum(), ExclusionReason.IDENTIFIER),
        ("patient", np.arange(ROWS) % 4, ExclusionReason.IDENTIFIER),
        ("n", np.arange(ROWS) // 3 + 1, ExclusionReason.GROUP),
        ("n", RANDOM.integers(1000, 9000, ROWS), None),
        ("n", np.arange(ROWS) % 7, None),
        ("n", np.arange(ROWS) % 24, None),
        ("orderdate", 1_700_000_000 + np.arange(ROWS) % 7 * 86_400, ExclusionReason.DATE),
        ("consolidated sales", 20_000_000 + np.arange(ROWS) % 7 * 900_000, None),
        ("years of experience", np.arange(ROWS), None),
        ("n", 35 + RANDOM.permutation(66)[:ROWS], None),
        ("n", np.arange(ROWS) % 10 * 25, None),
        ("n", RANDOM.choice(["Cat", ""], ROWS), None),
        ("n", RANDOM.choice(["clay", "sand"], ROWS), None),
    ],
)
def test_columns_that_cannot_teach_are_left_out(name, values, reason):
    dataset = dataset_of(csv(size=SIZE, **{name: values}, species=KIND))
    assert dataset.excluded_columns.get(1) == reason


@pytest.mark.parametrize(
    ("text", "label", "kind"),
    [
        (csv(size=SIZE, mass=MASS), None, DatasetProblem.WHICH_CLASS),
        (csv(id=range(ROWS), n=[7] * ROWS), None, DatasetProblem.NO_CLASS),
        (csv(size=SIZE, mass=MASS), "height", DatasetProblem.NO_SUCH_COLUMN),
        (csv(size=SIZE, tree=["oak"] * ROWS), None, DatasetProblem.SINGLE_CLASS),
        (csv(size=SIZE[:3], tree=["a", "b", "a"]), None, DatasetProblem.TOO_FEW_ROWS),
        (csv(id=range(ROWS), tree=KIND), None, DatasetProblem.NO_FEATURES),
        (
            csv(a=np.arange(804) / 7, b=[f"k{i % 201}x" for i in range(804)]),
            "b",
            DatasetProblem.TOO_MANY_CLASSES,
        ),
    ],
    ids=range(7),
)
def test_a_table_that_cannot_be_learned_says_why(text, label, kind):
    assert problem_of(dataset_of, text, label).name is kind


def test_a_class_with_one_row_is_named_and_can_be_merged():
    dataset = dataset_of(sample_text("iris").replace("setosa", "setsoa", 1))
    offer, note = dataset.notes[:2]
    assert (offer.name, offer.values) == (
        DatasetNote.CLASS_VARIANTS,
        {"names": ["setsoa → setosa"]},
    )
    assert (note.name, note.values) == (DatasetNote.LONE_CLASS, {"text": "setsoa", "line": 2})
    merged = with_class_name(dataset, dataset.classes.index("setsoa"), "Setosa")
    assert (merged.class_counts.tolist(), merged.is_iris) == ([50, 50, 50], True)


def test_a_left_out_column_can_be_brought_back():
    dataset = with_column_used(dataset_of(csv(id=range(ROWS), size=SIZE, tree=KIND)), 0, True)
    assert [column.name for column in dataset.features] == ["id", "size"]


def test_iris_keeps_the_article_s_class_order_in_any_row_order(iris_text):
    header, *rows = iris_text.splitlines()
    dataset = dataset_of("\n".join([header, *rows[::-1]]))
    assert dataset.classes == ("setosa", "versicolor", "virginica")
    assert dataset.class_indices[0] == 2


@pytest.mark.skipif(not PUBLIC_FILES.exists(), reason="the public files are not bundled")
def test_public_files_read_as_expected():
    for name, facts in json.loads((PUBLIC_FILES / "expected.json").read_bytes()).items():
        raw = (PUBLIC_FILES / name).read_bytes()
        if facts["ambiguous"]:
            assert problem_of(dataset_of, raw).name in (
                DatasetProblem.WHICH_CLASS,
                DatasetProblem.NO_CLASS,
            ), name
            if facts["label"] is None:
                continue
        dataset = dataset_of(raw, facts["label"] if facts["ambiguous"] else None)
        keys = [dataset.table.columns[position].key for position in dataset.target_columns]
        assert keys == np.atleast_1d(facts["label"]).astype(str).tolist(), name
        # A count line's names take the place of the numbers.
        names = range(3) if dataset.table.declared.class_names else dataset.classes
        counts = dict(zip(map(str, names), dataset.class_counts, strict=True))
        assert counts == facts["classes"], name
        means = {
            column.name or column.key: dataset.column_mean(column) for column in dataset.features
        }
        for column, mean in facts["feature_means"].items():
            assert means[column] == pytest.approx(mean, abs=1e-5), (name, column)
        for mean in facts["identifier_means"].values():
            assert pytest.approx(mean) not in means.values(), name


SERIALS = np.concatenate([start + np.arange(20) ** 2 * 97 for start in (70_001, 10_002, 40_003)])


@pytest.mark.parametrize("front", [{}, {"": range(ROWS)}])
def test_leading_numbers_that_rise_within_each_class_are_identifiers(front):
    dataset = dataset_of(csv(**front, accession=SERIALS, size=SIZE, species=KIND))
    assert [column.name for column in dataset.features] == ["size"]


SORTED = np.sort(np.random.default_rng(3).choice(np.arange(1000, 3000), ROWS, replace=False))
BELL = np.array([round(NormalDist(3000, 600).inv_cdf((i + 0.5) / ROWS)) for i in range(ROWS)])


@pytest.mark.parametrize(
    ("name", "values", "is_kept"),
    [
        ("tag", SORTED, False),
        ("tag", np.random.default_rng(0).integers(2e7, 9e7, ROWS), False),
        ("ticket number", np.random.default_rng(0).permutation(SORTED), False),
        ("platelets", BELL, True),
        ("platelets", SORTED // 10 * 10 + np.arange(ROWS) * 10, True),
        ("glucose", 60 + np.arange(ROWS) * 3 + np.arange(ROWS) % 2, True),
        ("NO", np.random.default_rng(0).integers(50, size=ROWS), True),
        ("births", 1_500_001 + np.random.default_rng(0).integers(-9999, 9999, ROWS).cumsum(), True),
    ],
    ids=range(8),
)
def test_serial_numbers_go_and_measurements_stay_in_an_unsorted_table(name, values, is_kept):
    kinds = np.random.default_rng(0).permutation(KIND)
    dataset = dataset_of(csv(size=SIZE, **{name: values}, species=kinds))
    assert (1 not in dataset.excluded_columns) is is_kept


def test_several_rankings_are_no_identifiers():
    first, second = (np.random.default_rng(seed).permutation(ROWS) + 1 for seed in (0, 1))
    assert not dataset_of(csv(size=SIZE, wealth=first, crime=second, species=KIND)).excluded_columns


@pytest.mark.parametrize(
    ("name", "target", "features"),
    [
        ("ring-number-second", "species", ["length", "mass"]),
        ("specimen-number-gaps", "tree", ["length", "width"]),
        ("subject-number-repeated", "group", ["reading", "noise"]),
        ("sorted-by-measurement", "outcome", ["cholesterol", "bmi"]),
        ("marks-all-different", "tree", ["maths", "length", "width"]),
        ("weekday-cycle", "class", ["temperature", "weekday"]),
        ("dummies-first", "Decision", ["is_town", "is_rural", "income", "debt"]),
        ("no-header-flag-first", "8", ["0", "2", "3", "4", "5", "6", "7"]),
    ],
)
def test_the_columns_of_awkward_files(name, target, features):
    dataset = dataset_of((FIXTURES / "cases" / f"{name}.csv").read_bytes())
    assert [dataset.table.columns[p].key for p in dataset.target_columns] == [target]
    assert [column.key for column in dataset.features] == features


def test_a_count_of_noes_is_no_serial_number():
    yes, no = np.random.default_rng(0).integers(900, size=(2, ROWS))
    dataset = dataset_of(csv(votes_yes=yes, votes_no=no, batch_no=no[::-1], species=KIND))
    assert [column.name for column in dataset.features] == ["votes_yes", "votes_no"]
