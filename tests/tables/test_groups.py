"""Which rows must stay on one side of a split."""

from dataclasses import replace

import numpy as np
import pytest

from iris_gui.notes import DatasetNote
from iris_gui.tables.dataset import GroupColumn
from tests.making import dataset_of
from tests.outside import PUBLIC_FILES
from tests.tables.columns import (
    KIND,
    MASS,
    ROWS,
    SIZE,
    csv,
    dataset_with,
    feature_names,
    note_values,
    public_table,
)

RANDOM = np.random.default_rng(3)
SUBJECT = np.arange(ROWS) // 3 + 1
ARM = np.array(["drug", "placebo"])[RANDOM.permutation(21)[SUBJECT] % 2]
VARYING = RANDOM.choice(["well", "ill"], ROWS)
AGE = RANDOM.integers(20, 80, 21)[SUBJECT]


def same_groups(one, other):
    return np.array_equal(np.equal.outer(one, one), np.equal.outer(other, other))


@pytest.mark.parametrize("order", [np.arange(ROWS), RANDOM.permutation(ROWS)], ids=["as", "mixed"])
@pytest.mark.parametrize(
    ("name", "cells", "target", "by_stem"),
    [
        ("patient", SUBJECT * 7, VARYING, False),
        ("PatientID", [f"P{n}" for n in SUBJECT], VARYING, False),
        ("unit", SUBJECT, ARM, False),
        ("unit", SUBJECT, VARYING, False),
        ("who", [f"{chr(96 + n)}nna" for n in SUBJECT], ARM, False),
        ("name", [f"rec_S{n}_{i % 3}" for i, n in enumerate(SUBJECT)], VARYING, True),
        ("tube", [f"M{n}{'abc'[i % 3]}" for i, n in enumerate(SUBJECT)], ARM, True),
    ],
    ids=range(7),
)
def test_subjects_are_found_in_any_order(name, cells, target, by_stem, order):
    columns = {"size": SIZE, name: cells, "age": AGE, "outcome": target}
    dataset = dataset_of(csv(**{key: np.array(each)[order] for key, each in columns.items()}))
    assert (dataset.group, dataset.group_count) == (GroupColumn(1, by_stem), 20)
    assert same_groups(dataset.group_ids, SUBJECT[order])
    assert feature_names(dataset) == ["size", "age"]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("island", np.repeat(list("abcdef"), 10)),
        ("region", np.repeat([f"r{n}" for n in range(12)], 5)),
        ("subject", np.tile(["art", "maths", "music", "latin", "drama"], 12)),
        ("school", RANDOM.integers(6, 19, ROWS)),
        ("dose", SUBJECT),
        ("nitrogen", SUBJECT * 10),
    ],
    ids=range(6),
)
def test_categories_and_amounts_are_no_subjects(name, cells):
    dataset = dataset_of(csv(size=SIZE, **{name: cells}, outcome=VARYING))
    assert (dataset.group, feature_names(dataset)) == (None, ["size", name])


@pytest.mark.parametrize(
    ("is_peaked", "is_binned", "group"),
    [(True, True, None), (True, False, GroupColumn(0)), (False, True, GroupColumn(0))],
    ids=["years of school", "schools with a trait", "schools numbered by district"],
)
def test_an_amount_is_no_subject_for_determining_its_own_bands(is_peaked, is_binned, group):
    random = np.random.default_rng(0)
    sizes = np.array([3, 5, 9, 16, 30, 55, 90, 50, 28, 15, 8, 4])
    school = random.permutation(
        np.repeat(np.arange(12), sizes if is_peaked else sizes[np.arange(12) * 5 % 12])
    )
    other = school // 4 if is_binned else school % 3
    size, target = random.normal(size=(2, len(school)))
    assert dataset_with(school=school, other=other, size=size, target=target).group == group


@pytest.mark.parametrize(("name", "age"), [("unit", AGE), ("litter", MASS)])
def test_subjects_of_uneven_size_are_found_by_their_runs(name, age):
    rows = np.flatnonzero(np.arange(ROWS) % 7 < 5)
    columns = {"size": SIZE, name: SUBJECT * 3, "age": age, "target": VARYING == "ill"}
    assert dataset_with(**{key: each[rows] for key, each in columns.items()}).group == GroupColumn(
        1
    )


def test_stems_are_found_in_more_shuffled_rows_than_are_read():
    rows = np.random.default_rng(0).permutation(24_000)
    ids = [f"S{row // 2}_{row % 2}" for row in rows]
    assert dataset_of(csv(name=ids, size=rows / 8, label=rows % 3)).group_count == 12_000


def test_ids_that_start_with_their_class_are_no_subjects():
    kinds = np.repeat(list("abcdef"), 10)
    ids = [f"{kind}_{i}" for i, kind in enumerate(kinds)]
    assert dataset_of(csv(name=ids, size=SIZE, species=kinds)).group is None


def test_rows_without_a_subject_each_stand_alone():
    cells = np.where(SUBJECT == 1, "", SUBJECT.astype(str))
    assert dataset_of(csv(size=SIZE, patient=cells, outcome=ARM)).group_count == 22


def test_copies_stay_together_whatever_their_row_numbers():
    rows = RANDOM.permutation(np.r_[0:ROWS, 0:25, 0:5])
    dataset = dataset_of(csv(id=range(90), size=SIZE[rows], mass=MASS[rows], tree=KIND[rows]))
    assert same_groups(dataset.group_ids, rows)
    assert note_values(dataset, DatasetNote.DUPLICATES_GROUPED) == [{"count": 30}]
    assert same_groups(replace(dataset).group_ids, rows)


def test_copies_join_their_subjects_in_a_chain():
    rows = np.arange(ROWS)
    rows[[3, 6]] = 0, 4
    dataset = dataset_with(patient=SUBJECT, size=SIZE[rows], mass=MASS[rows], y=SIZE[rows] % 1)
    assert same_groups(dataset.group_ids, np.maximum(SUBJECT, 3))
    assert (dataset.duplicate_count, dataset.group_count) == (2, 20)


def test_rows_that_meet_by_chance_stay_apart_though_columns_depend_on_each_other():
    level = RANDOM.integers(12, size=500)
    counts = {name: level + RANDOM.integers(2, size=500) for name in "abcd"}
    dataset = dataset_with(**counts, target=level > 5)
    assert dataset.group_ids is None
    assert note_values(dataset, DatasetNote.DUPLICATES_BY_CHANCE) == [
        {"count": dataset.duplicate_count}
    ]
    assert dataset.duplicate_count == 500 - len(set(zip(*counts.values(), level > 5, strict=True)))


def test_copies_are_found_among_few_possible_rows():
    cells = np.random.default_rng(0).integers(4, size=(5, 200))[:, np.r_[0:200, 0:80]]
    assert dataset_with(**dict(zip("abcde", cells, strict=True))).group_ids is not None


@pytest.mark.skipif(not PUBLIC_FILES.exists(), reason="the public files are not bundled")
def test_the_titanic_s_like_passengers_are_no_copies():
    dataset = dataset_of((PUBLIC_FILES / "titanic-no-names.csv").read_bytes(), "survived")
    assert (dataset.duplicate_count, dataset.group_ids) == (107, None)


def test_a_usual_reading_is_not_one_huge_group():
    a, b = RANDOM.normal(size=(2, 300)) * (np.arange(300) >= 100)
    assert dataset_with(a=a, b=b, target=a > 0).group_ids is None


def test_too_few_different_rows_are_not_grouped():
    rows = np.tile(np.arange(4), 5)
    columns = {name: RANDOM.random(4)[rows] for name in "abcdefgh"}
    assert dataset_with(**columns, target=rows % 2).group_ids is None


def test_iris_is_split_as_it_always_was(iris):
    assert (iris.duplicate_count, iris.group_ids, iris.notes) == (1, None, ())


@pytest.mark.parametrize(
    ("name", "target", "group", "count"),
    [("chick-weight", "Diet", GroupColumn(2), 50), ("parkinsons", None, GroupColumn(0, True), 32)],
)
def test_public_subjects_are_found(name, target, group, count):
    dataset = public_table(f"pitfalls/{name}.csv", target)
    assert (dataset.group, len(set(dataset.group_ids))) == (group, count)


def test_scattered_numbers_that_each_have_one_class_are_subjects_under_any_name():
    random = np.random.default_rng(0)
    who = random.permutation(np.repeat(random.choice(9000, 20, replace=False), 3))
    dataset = dataset_with(akte=who, size=SIZE, target=who % 2)
    assert (dataset.group, dataset.group_count) == (GroupColumn(0), 20)


def test_a_measurement_of_copied_rows_is_no_subject():
    rows, counts = np.tile(np.arange(ROWS), 3), np.random.default_rng(0).integers(9000, size=ROWS)
    dataset = dataset_with(platelets=counts[rows], size=SIZE[rows], target=rows % 2)
    assert dataset.group is None
    assert same_groups(dataset.group_ids, rows)


@pytest.mark.parametrize(("name", "is_subject"), [("Strip", True), ("Treatment", False)])
def test_lettered_codes_in_uneven_runs_are_subjects_unless_named_as_an_input(name, is_subject):
    random = np.random.default_rng(0)
    codes = [f"S{number:02}" for number in range(21) for _ in range(2 + number % 3)]
    rows = (f"{code},{random.normal():.3f},{random.normal():.3f}" for code in codes)
    dataset = dataset_of(f"{name},conc,length\n" + "\n".join(rows), "length")
    assert dataset.group == (GroupColumn(0) if is_subject else None)


def test_rows_that_are_mostly_gaps_are_named():
    rows = "".join(f"{n}.5,{n % 7}.25,{n % 5}.5,{'ab'[n % 2]}\n" for n in range(12))
    dataset = dataset_of(f"p,q,r,class\n{rows}1.5,,,a\n2.5,,3.5,b\n")
    (thin,) = (note for note in dataset.notes if note.name is DatasetNote.MOSTLY_MISSING)
    assert (thin.values["count"], thin.values["lines"]) == (1, [14])
