"""Classes that look like typos or abbreviations of others."""

import numpy as np
import pytest

from iris_gui.tables.editing.choices import with_variants_merged
from iris_gui.tables.inference.class_variants import find_class_variants
from iris_gui.text.decisions import decision_lines
from tests.making import dataset_of
from tests.tables.test_reading import FIXTURES


def variants(counts):
    names = list(counts)
    found = find_class_variants(names, np.array(list(counts.values())))
    return {names[one]: names[meant] for one, meant in found.items()}


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ({"setosa": 50, "setsoa": 2, "setosaa": 1}, {"setsoa": "setosa", "setosaa": "setosa"}),
        ({"Iris virginica": 50, "Iris virginika": 3}, {"Iris virginika": "Iris virginica"}),
        ({"Y": 9, "Yes": 5, "N": 9, "No": 5}, {"Y": "Yes", "N": "No"}),
        ({"pos": 9, "Positive": 30, "Negative": 30}, {"pos": "Positive"}),
        ({"F": 3, "Femle": 2, "Female": 30}, {"F": "Female", "Femle": "Female"}),
        ({"берёза": 30, "берза": 1}, {"берза": "берёза"}),
    ],
)
def test_typos_and_abbreviations(counts, expected):
    assert variants(counts) == expected


@pytest.mark.parametrize(
    "names",
    [
        "typical,atypical", "male,female", "A,AB,B,O", "Type A,Type B", "Stage III,Stage II",
        "class10,class1", "Na,N,Ca,C", "Mild,Moderate,M", "Red wine,Red",
        "陽性反応,陽性反能",
    ],
)  # fmt: skip
def test_different_classes_stay_apart_however_rare(names):
    first, *others = names.split(",")
    assert not variants({first: 100, **dict.fromkeys(others, 2)})


def test_similar_words_that_are_both_common_stay_apart():
    assert not variants({"nitrate": 50, "nitrite": 20, "plane": 40, "planet": 30})


def test_they_are_named_and_merged_only_when_asked():
    dataset = dataset_of((FIXTURES / "cases" / "class-spellings.csv").read_bytes())
    assert "Femle → Female, F → Female, M → Male" in " ".join(decision_lines(dataset))
    assert len(dataset.classes) == 5
    merged = with_variants_merged(dataset)
    assert (merged.classes, merged.class_counts.tolist()) == (("Female", "Male"), [60, 60])
    assert not merged.class_variants
