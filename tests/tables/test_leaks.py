"""Columns that give the answer away, near-copies, and people's names."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from iris_gui.jobs import run_to_end
from iris_gui.tables.editing.choices import with_column_used, with_group
from iris_gui.tables.editing.edits import with_rows, with_target_value
from iris_gui.tables.editing.transfer import transfer_choices
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.inference.leaks import LeakKind
from iris_gui.tables.inference.people import are_names
from iris_gui.text.decisions import decision_lines
from iris_gui.training.presets import default_settings
from iris_gui.training.splitting.screening import screen_leaks
from iris_gui.training.splitting.split import split_dataset
from tests.making import dataset_of, days_after, sample, table_of, text_of
from tests.tables.columns import dataset_with, feature_names, public_table

CASES = Path(__file__).parents[1] / "fixtures" / "cases"
ROWS = 200
A, B, C, NOISE, OTHER = np.random.default_rng(0).normal(10, 2, (5, ROWS)).round(2)
PRICE = (3 * A + NOISE).round(2)
KIND = np.digitize(A + NOISE, [19, 21])
WORDS = np.array(["elm", "ash", "oak"])
FORMULA, CONVERSION, RELABELLING, BLANKS, PREDICTIVE = LeakKind


def settings_of(dataset, seed=0):
    return default_settings(dataset, 0).with_changes(split="random", split_seed=seed)


def screened(dataset, seed=0):
    return run_to_end(screen_leaks(dataset, settings_of(dataset, seed)))


def leaks_of(dataset, seed=0):
    dataset = screened(dataset, seed)
    return {dataset.table.columns[p].name: kind for p, kind in dataset.leaks.items()}


def with_slips(values, count=2):
    return np.concatenate([values[-count:], values[count:]])


def with_blanks(values, is_blank):
    return ["" if blank else value for value, blank in zip(values, is_blank, strict=True)]


@pytest.mark.parametrize(
    ("planted", "kind"),
    [
        ({"p": B, "q": PRICE - B}, FORMULA),
        ({"p": B, "q": with_slips(PRICE - B)}, FORMULA),
        ({"p": B, "q": (0.37 * PRICE + B).round(1)}, FORMULA),
        ({"p": B, "q": with_blanks(PRICE - B, OTHER > 11)}, FORMULA),
        ({"p": B, "q": PRICE / B}, FORMULA),
        ({"p": (1.8 * PRICE + 32).round(1)}, CONVERSION),
        ({"p": (235.2 / PRICE).round(3)}, CONVERSION),
        ({"p": with_blanks(np.log(PRICE), OTHER > 11)}, CONVERSION),
        ({"p": PRICE + OTHER / 6}, PREDICTIVE),
        ({"p": WORDS[np.digitize(PRICE, [35, 42])]}, PREDICTIVE),
        ({"p": PRICE + OTHER}, None),
        ({"p": B, "q": PRICE - B + OTHER / 4}, None),
        ({"p": B, "q": B + C}, None),
    ],
)
def test_leaks_of_a_number(planted, kind):
    dataset = screened(dataset_of(text_of(a=A, c=C, **planted, price=PRICE), "price"))
    assert leaks_of(dataset) == (dict.fromkeys(planted, kind) if kind else {})
    assert feature_names(dataset) == ["a", "c", *(planted if kind in (None, PREDICTIVE) else ())]


@pytest.mark.parametrize(
    ("planted", "kind"),
    [
        (np.array([2.5, 0.1, 1.2])[KIND], RELABELLING),
        (with_blanks(B, KIND == 1), BLANKS),
        (with_blanks(WORDS[np.arange(ROWS) % 3], KIND != 0), BLANKS),
        (np.where(KIND == 1, "x", ""), PREDICTIVE),
        (np.array([40, 0, 20])[KIND] + B, PREDICTIVE),
        (np.char.add(WORDS[KIND], np.where(B > 10, "er", "ling")), PREDICTIVE),
        (with_blanks(np.array([40, 0, 20])[KIND] + B, OTHER > 11), PREDICTIVE),
        (5 * KIND + B, None),
        (with_blanks(B, (KIND == 1) & (C > 9)), None),
    ],
)
def test_leaks_of_a_class(planted, kind):
    dataset = screened(dataset_of(text_of(a=A, p=planted, kind=WORDS[KIND]), "kind"))
    assert leaks_of(dataset) == ({"p": kind} if kind else {})
    assert ("p" in feature_names(dataset)) == (kind in (None, PREDICTIVE))


@pytest.mark.parametrize("decimals", [0, 1, 4, 12])
def test_collinear_bystanders_are_no_part_of_a_formula(decimals):
    celsius = 3 * A
    columns = {"celsius": celsius, "fahrenheit": (1.8 * celsius + 32).round(decimals)}
    for seed in range(5):
        dataset = dataset_with(**columns, p=B, q=(PRICE - B).round(1), price=PRICE)
        assert leaks_of(dataset, seed) == {"p": FORMULA, "q": FORMULA}


def test_of_a_product_only_the_ratio_is_left_out():
    dataset = dataset_with(carat=A, c=C, price_per_carat=PRICE / A, price=PRICE)
    assert leaks_of(dataset) == {"price_per_carat": FORMULA}
    assert feature_names(screened(dataset)) == ["carat", "c"]


def test_a_formula_is_kept_and_questioned_if_nothing_useful_would_remain():
    dataset = screened(dataset_with(a=A, b=B, idle=C, y=A + B))
    assert feature_names(dataset) == ["a", "b", "idle"]
    assert dataset.suspected_columns == (0, 1)


def test_nothing_is_certain_unless_rows_far_outnumber_columns():
    filler = {f"n{i}": x for i, x in enumerate(np.random.default_rng(1).normal(size=(90, ROWS)))}
    dataset = screened(dataset_with(a=A, **filler, p=2 * PRICE + 1, price=PRICE))
    assert leaks_of(dataset) == {"p": PREDICTIVE} and "p" in feature_names(dataset)


def test_a_sum_among_many_columns_and_few_rows_is_suspected():
    filler = {f"n{i}": x for i, x in enumerate(np.random.default_rng(1).normal(size=(90, ROWS)))}
    dataset = screened(dataset_with(**filler, p=A, q=B, price=A + B))
    assert leaks_of(dataset) == {"p": PREDICTIVE, "q": PREDICTIVE}


def test_of_thousands_of_columns_none_is_suspected_by_luck():
    values = np.random.default_rng(2).normal(size=(3000, 20))
    values[7] = np.arange(20) % 2 + values[7] / 100
    columns = {f"g{i}": each for i, each in enumerate(values)}
    assert leaks_of(dataset_with(**columns, label=np.arange(20) % 2)) == {}


def test_a_trait_of_each_subject_does_not_decide_the_answer_for_new_subjects():
    subject = np.arange(ROWS) // 10
    random = np.random.default_rng(3)
    trait, label = random.normal(size=20)[subject], random.integers(2, size=20)[subject]
    assert leaks_of(dataset_with(patient=subject, trait=trait, a=A, label=label)) == {}


def test_only_the_training_rows_of_the_split_in_use_decide():
    def dataset(leak):
        return dataset_of(text_of(a=A, p=leak, price=PRICE), "price")

    plain = dataset(B)
    is_test = run_to_end(split_dataset(plain, settings_of(plain))).is_test
    first = screened(dataset(np.where(is_test, B, 2 * PRICE)))
    assert feature_names(first) == ["a"]
    assert leaks_of(dataset(np.where(is_test, 2 * PRICE, B))) == {}
    assert feature_names(run_to_end(split_dataset(first, settings_of(first, 1))).dataset) == [
        "a",
        "p",
    ]


def test_an_exact_copy_is_judged_on_the_training_rows_too():
    plain = dataset_with(a=A, p=B, price=PRICE)
    is_test = run_to_end(split_dataset(plain, settings_of(plain))).is_test
    copied = dataset_with(a=A, p=np.where(is_test, B, PRICE), price=PRICE)
    assert not copied.excluded_columns and leaks_of(copied) == {"p": CONVERSION}


def test_a_telling_name_makes_up_for_few_rows():
    filler = {f"n{i}": x for i, x in enumerate(np.random.default_rng(1).normal(size=(90, ROWS)))}
    dataset = dataset_of(text_of(**filler, is_oak=(KIND == 2) * 1, kind=WORDS[KIND]), "kind")
    assert leaks_of(dataset) == {"is_oak": RELABELLING}
    dataset = dataset_with(**filler, log_price=np.log(PRICE), price=PRICE)
    assert leaks_of(dataset) == {"log_price": CONVERSION}


def test_a_placeholder_for_one_class_is_suspected_with_what_is_worked_out_from_it():
    has_card = A > 8.8
    spent = np.where(has_card & (OTHER > 6.5), np.exp(B / 2), 0).round(2)
    share = ((spent + 1) / C).round(4)
    assert 2 < np.count_nonzero(has_card & (spent == 0)) < 10
    dataset = dataset_with(income=C, spent=spent, share=share, label=has_card * 1)
    assert leaks_of(dataset) == {"spent": PREDICTIVE, "share": PREDICTIVE}
    unrelated = np.where(OTHER > 8.8, np.exp(B / 2), 0).round(2)
    assert leaks_of(dataset_with(income=C, spent=unrelated, label=has_card * 1)) == {}


def test_a_choice_outlasts_new_splits_and_reloads_and_a_finding_outlasts_edits():
    text = text_of(a=A, p=with_blanks(B, KIND == 1), kind=WORDS[KIND])
    dataset = screened(dataset_of(text, "kind"))
    assert "Left out, because being blank or filled tells the class: p." in decision_lines(dataset)

    used = with_column_used(dataset, 1, True)
    for each in (screened(used, 5), screened(run_to_end(transfer_choices(used, table_of(text))))):
        assert feature_names(each) == ["a", "p"] and not each.suspected_columns

    for row in np.flatnonzero(KIND == 1)[:8]:
        dataset = with_target_value(dataset, row, "oak")
    assert feature_names(screened(dataset)) == ["a"]


def test_iris_is_suspected_in_no_split_even_as_a_file(iris_text):
    dataset = dataset_of(iris_text)
    assert dataset.screens_leaks and not any(leaks_of(dataset, seed) for seed in range(60))


@pytest.mark.parametrize("name", ["penguins", "wine", "cars", "digits", "spirals", "curve"])
def test_no_other_sample_would_be_suspected(name):
    assert leaks_of(replace(sample(name), screens_leaks=True)) == {}


def test_the_public_pitfalls():
    rentals = public_table("pitfalls/bike-rentals.csv", "cnt")
    assert leaks_of(rentals) == {"casual": FORMULA, "reg": FORMULA}
    assert leaks_of(public_table("pitfalls/flchain.csv", "death")) == {"chapter": BLANKS}
    assert leaks_of(public_table("pitfalls/economics.csv", "unemploy")) == {}


def specimens(count, repeats, noise, columns=5):
    random = np.random.default_rng(4)
    owner = random.permutation(np.repeat(np.arange(count), repeats))
    values = random.normal(size=(count, columns))[owner]
    values += noise * random.normal(size=values.shape)
    label = random.integers(2, size=count)[owner]
    return owner, dataset_with(**{f"m{i}": v for i, v in enumerate(values.T)}, label=label)


@pytest.mark.parametrize(
    ("count", "repeats", "noise", "columns"),
    [(40, 4, 0.05, 5), (100, 2, 0.01, 3), (30, np.arange(30) % 6 + 1, 0.2, 60), (900, 3, 0.02, 8)],
)
def test_near_copies_are_grouped_by_specimen(count, repeats, noise, columns):
    owner, dataset = specimens(count, repeats, noise, columns)
    assert len(set(zip(owner, dataset.group_ids, strict=True))) <= 1.02 * count
    assert dataset.group_count >= 0.95 * count


def test_near_copies_are_found_without_the_targets():
    owner, dataset = specimens(40, 4, 0.05)
    columns = {column.name: column.values for column in dataset.features}
    scrambled = dataset_with(**columns, label=np.arange(len(owner)) % 2)
    assert np.array_equal(scrambled.group_ids, dataset.group_ids)


def test_scattered_rows_and_tight_classes_are_no_near_copies():
    assert specimens(300, 1, 0, 2)[1].group_ids is None
    label = np.arange(120) % 12
    values = np.random.default_rng(5).normal(size=(2, 4, 120))
    columns = {f"m{i}": v for i, v in enumerate(values[0][:, label] + values[1] / 100)}
    assert dataset_with(**columns, **{"class": label}).near_copies is None


def test_rows_that_share_their_whole_years_are_no_near_copies():
    random = np.random.default_rng(0)
    age, school = random.integers(12, size=(2, 1_200))
    income = random.lognormal(0, 1.5, 1_200).round(4)
    dataset = dataset_with(age=age, school=school, income=income, label=np.arange(1_200) % 2)
    assert dataset.near_copies is None


@pytest.mark.parametrize("agree", [True, False])
def test_near_copies_must_agree_in_their_many_categories(agree):
    owner, measured = specimens(60, 4, 0.02, 3)
    columns = {column.name: column.values for column in measured.features}
    kinds = np.random.default_rng(0).integers(3, size=(4, len(owner)))
    traits = {f"trait{i}": each[owner] if agree else each for i, each in enumerate(kinds)}
    dataset = dataset_with(**columns, **traits, label=measured.targets)
    assert (dataset.near_copies is not None) == agree


def test_near_copies_in_file_order_are_no_series_and_stay_together_until_overruled():
    dataset = dataset_of((CASES / "near-copies.csv").read_bytes(), "class")
    assert dataset.time is None and dataset.group_count == 40
    assert "repeated measurements of 40 specimens" in " ".join(decision_lines(dataset))
    is_test = run_to_end(split_dataset(dataset, default_settings(dataset, 0))).is_test
    assert set(is_test.reshape(40, 4).sum(axis=1)) == {0, 4}
    assert with_rows(dataset, np.zeros((1, 6)), ["A"]).group_count == 41
    assert with_group(dataset, None).group_ids is None


GIVEN = ["Ada", "Bo", "Chiara", "Dev", "Émile", "Farah", "Gus", "Hana", "Ivo", "Jun", "Kai", "Lu"]
FAMILY = [f"{name}sen" for name in reversed(GIVEN)]
PEOPLE = [f"{given} {family}" for given, family in zip(GIVEN, FAMILY, strict=True)]


@pytest.mark.parametrize(
    ("heading", "texts", "expected"),
    [
        ("seen by", PEOPLE, True),
        (
            "",
            [f"van {family}, {family[1].upper()}. {family[0]}{family[1]}" for family in FAMILY],
            True,
        ),
        ("Name", GIVEN, True),
        ("customer", PEOPLE[:3], True),
        ("login", [f"{name}@example.org" for name in GIVEN], True),
        ("氏名", [f"山田{number}郎" for number in "一二三四五六七八九十"], True),
        ("First name", GIVEN[:3], True),
        ("Surgeon", FAMILY, True),
        ("Checked by", PEOPLE[:4], True),
        ("ward", [f"Dr. {name}" for name in FAMILY[:4]], True),
        ("担当者", ["山田", "佐藤"], True),
        ("operator", GIVEN, False),
        ("manager", ["Senior Staff", "Junior Staff"], False),
        ("title", ["Mr", "Mrs", "Dr."], False),
        ("customer", ["new", "returning"], False),
        ("shop", GIVEN, False),
        ("model", PEOPLE, False),
        ("Team name", PEOPLE, False),
        ("hometown", PEOPLE, False),
        ("team captain", PEOPLE, True),
        ("area", [f"{name} County" for name in GIVEN], False),
        ("taxon", [f"{name} vulgaris" for name in GIVEN], False),
    ],
)
def test_people_s_names_are_told_from_categories(heading, texts, expected):
    assert are_names(heading, texts) == expected


def test_people_are_subjects_and_never_features():
    dataset = dataset_of((CASES / "people-as-input.csv").read_bytes(), "class")
    assert dataset.group_count == 30 and feature_names(dataset) == ["x", "y"]
    assert with_group(dataset, None).excluded_columns == {0: ExclusionReason.PERSON}


def test_people_who_only_share_a_first_name_are_no_subjects():
    first = np.resize(GIVEN, 144)
    for last, is_grouped in ((np.repeat(FAMILY, 12), False), (np.resize(FAMILY, 144), True)):
        text = text_of(first_name=first, last_name=last, a=A[:144], kind=KIND[:144])
        assert bool(dataset_of(text, "kind").group) == is_grouped


def test_a_few_staff_are_left_out_but_are_no_subjects():
    dataset = dataset_of(text_of(surgeon=np.resize(PEOPLE[:7], ROWS), a=A, kind=KIND), "kind")
    assert dataset.excluded_columns == {0: ExclusionReason.PERSON} and dataset.group is None


def test_the_class_in_one_hot_columns_is_a_leak_but_one_class_s_trait_is_not():
    flags = {name: (index == KIND) * 1 for index, name in enumerate("pq")}
    assert leaks_of(dataset_with(a=A, **flags, label=KIND)) == dict.fromkeys(flags, RELABELLING)
    assert leaks_of(dataset_with(a=A, p=flags["p"], label=KIND)) == {}


def test_two_dates_give_a_stay_away_but_the_time_of_a_series_is_no_suspect():
    admitted = days_after("2020-01-01", np.random.default_rng(6).integers(900, size=ROWS))
    stay = PRICE.astype(int)
    text = text_of(admitted=admitted, left=admitted + stay.astype("timedelta64[D]"), a=A, stay=stay)
    assert leaks_of(dataset_of(text, "stay")) == {"admitted": FORMULA, "left": FORMULA}
    days = days_after("2020-01-01", np.arange(ROWS))
    assert leaks_of(dataset_of(text_of(day=days, a=A, total=(B**3).cumsum()), "total")) == {}


def test_names_with_the_surname_first_are_people_too():
    names = [f'"{family}, {given}"' for given, family in zip(GIVEN, FAMILY, strict=True)]
    dataset = dataset_of(text_of(seen=np.resize(names, ROWS), a=A, kind=WORDS[KIND]), "kind")
    assert feature_names(dataset) == ["a"] and dataset.group_count == len(names)


@pytest.mark.parametrize("seed", range(4))
def test_a_measurement_that_the_class_is_cut_from_is_suspected(seed):
    obese = np.where(B > 11.5, "yes", "no")
    dataset = dataset_of(text_of(a=A, index=B, c=C, obese=obese), "obese")
    assert leaks_of(dataset, seed) == {"index": PREDICTIVE}
