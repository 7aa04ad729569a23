from dataclasses import replace

import numpy as np
import pytest

from iris_gui.analysis.experiments.cross_validation import (
    NETWORK,
    CrossValidation,
    compare_models,
    cross_validate,
)
from iris_gui.analysis.label_changes import holdout_inflation, label_changes
from iris_gui.analysis.label_review import has_same_rows, review_labels
from iris_gui.jobs import run_to_end
from iris_gui.tables.editing.choices import with_class_name
from iris_gui.tables.editing.edits import with_cell, with_rows_used, with_target_value
from iris_gui.text.label_review import review_summary
from iris_gui.training.splitting.assignment import assign_all, inherit_assignments, split_key
from tests.making import (
    article_file,
    dataset_of,
    noise,
    patients,
    slope_text,
    text_of,
    trained,
    untrained,
)
from tests.outside import SHARED

QUICK = {"name": "general", "epochs": 30, "hidden": (8,), "rate": 0.02}


def validate(dataset, repeats=1, **changes):
    settings = untrained(dataset, **changes).settings
    return run_to_end(cross_validate(dataset, settings, 5, repeats))


def review(dataset, repeats=1, **changes):
    return review_labels(dataset, validate(dataset, repeats, **changes))


def flipped(dataset):
    """With 5% of the labels wrong, and those rows."""
    random, count = np.random.default_rng(0), len(dataset.classes)
    rows = random.choice(dataset.rows, len(dataset.rows) // 20, replace=False)
    targets = dataset.targets.copy()
    targets[rows] = (targets[rows] + random.integers(1, count, len(rows))) % count
    return replace(dataset, targets=targets), set(rows.tolist())


def edited(dataset, settings, edit):
    """As the window does it: every row stays on its side of the split."""
    before = assign_all(dataset, [split_key(settings)])
    return inherit_assignments(edit(before), before)


@pytest.mark.parametrize("repeats", [1, 2])
def test_most_flipped_labels_are_found_and_each_row_is_listed_once(penguins, repeats):
    dataset, wrong = flipped(penguins)
    result = review(dataset, repeats, **QUICK)
    suspects = set(result.rows[: result.suspect_count].tolist())
    assert len(suspects & wrong) >= max(0.8 * len(wrong), 0.7 * len(suspects))
    assert sorted(result.rows) == dataset.rows.tolist()
    assert (np.diff(result.is_mistake.astype(int)) <= 0).all()
    assert "Check your records" in review_summary(result)


def test_the_changed_lines_of_the_leaves_are_named():
    path = SHARED / "tables" / "pitfalls" / "leaves-wrong-labels.csv"
    if not path.exists():
        pytest.skip("needs the shared tables")
    wrong = set(map(int, path.with_suffix(".lines.txt").read_text().split()))
    suspects = set(review(dataset_of(path.read_bytes(), "species"), epochs=25).suspect_lines)
    assert len(suspects & wrong) >= max(0.8 * len(wrong), 0.7 * len(suspects))


def test_a_rare_class_is_not_suspect_merely_for_being_rare():
    dataset = dataset_of(text_of(x=range(100), kind=["ill"] * 4 + ["well"] * 96), "kind")
    well = float(dataset.classes.index("well"))
    of_label = np.array([0.2, 0.1, 0.01, 0.03] + [0.97] * 96)
    probabilities = np.array([np.maximum(of_label, 1 - of_label), of_label])
    validation = CrossValidation(
        np.array([100]), dataset.rows, np.full((3, 100), well), probabilities
    )
    assert review_labels(dataset, validation).suspect_lines == [4]
    assert "often wrong" in review_summary(review_labels(dataset, validation))
    without = review_labels(dataset, replace(validation, probabilities=None))
    assert (without.suspect_lines, without.is_mistake.sum()) == ([], 4)
    assert "again" in review_summary(without)


def test_suspects_of_a_table_that_is_hard_to_learn_come_with_a_warning():
    assert "often wrong" in review_summary(review(noise(300, 2, signal=1.2), **QUICK))


def test_mistyped_numbers_are_suspect_and_ordinary_errors_are_not():
    dataset = dataset_of(slope_text(300), "target")
    assert review(dataset, **QUICK).suspect_lines == []
    dataset = with_target_value(with_target_value(dataset, 7, "5.2"), 90, "150")
    assert review(dataset, **QUICK).suspect_lines == [92, 9]


def test_original_labels_are_found_through_renames_merges_and_codes(iris):
    dataset = with_target_value(with_rows_used(iris, np.array([60]), False), 3, "virginica")
    dataset = with_cell(with_class_name(dataset, 0, "blue"), 9, 0, "5")
    assert [each.tolist() for each in label_changes(dataset)] == [[3, 60], [0, 1]]
    assert label_changes(with_class_name(dataset, 2, "blue")).rows.tolist() == [60]
    assert not len(label_changes(with_target_value(iris, 3, "setosa")).rows)
    coded = dataset_of(article_file())
    coded = with_target_value(coded, 140, coded.classes[0])
    assert [each.tolist() for each in label_changes(coded)] == [[140], [2]]


@pytest.mark.parametrize("is_relabelled", [False, True])
def test_a_test_score_that_rose_through_edits_is_given_without_them(is_relabelled):
    first = trained(noise(200, 2, signal=3), **QUICK)
    assert holdout_inflation(first) is None
    missed = first.test_rows[first.predictions.y_pred != first.test_targets]

    def edit(dataset):
        for row in missed if is_relabelled else ():
            dataset = with_target_value(
                dataset, row, dataset.classes[1 - int(dataset.targets[row])]
            )
        return dataset if is_relabelled else with_rows_used(dataset, missed, False)

    second = trained(edited(first.dataset, first.run.settings, edit), **QUICK)
    y_pred = second.model.predict(first.dataset.values(first.test_rows)).y_pred
    expected = np.mean(y_pred == first.test_targets)
    assert second.score.skill > expected
    assert holdout_inflation(second) == (len(missed), pytest.approx(expected))
    # Another split of the cleaned table is no fairer.
    assert holdout_inflation(trained(second.dataset, **QUICK, split_seed=5))


def test_removing_training_rows_or_easy_test_rows_raises_no_score():
    first = trained(noise(200, 2, signal=3), **QUICK)
    easy = first.test_rows[np.argsort(-first.predictions.outputs.max(axis=1))[:3]]
    for rows in (first.split.train_rows[:20], easy):
        dataset = edited(
            first.dataset, first.run.settings, lambda d, rows=rows: with_rows_used(d, rows, False)
        )
        assert holdout_inflation(trained(dataset, **QUICK)) is None


def test_cross_validation_predicts_the_removed_rows_too():
    dataset = dataset_of(
        text_of(x=[*range(40), 2.5, 36.5], kind=["low"] * 20 + ["high"] * 21 + ["low"]), "kind"
    )
    dataset = with_target_value(with_rows_used(dataset, np.array([40]), False), 41, "high")
    validation = validate(dataset, **QUICK)
    right = np.count_nonzero(validation.predictions[NETWORK] == dataset.targets[validation.rows])
    assert compare_models(dataset, validation).inflation == (2, pytest.approx((right - 1) / 42))


def test_a_removed_row_is_predicted_by_the_fold_that_never_saw_its_subject():
    dataset = with_rows_used(patients(), np.arange(12), False)
    validation = validate(dataset, **QUICK)
    assert sorted(validation.removed_rows) == list(range(12))
    fold_of_row = np.repeat(np.arange(5), validation.fold_sizes)
    fold_of_subject = dict(zip(dataset.group_ids[validation.rows], fold_of_row, strict=True))
    folds = [fold_of_subject[subject] for subject in dataset.group_ids[validation.removed_rows]]
    assert folds == sorted(folds)


def test_rows_that_moved_in_the_file_are_not_taken_for_the_same():
    header, *lines = slope_text(30).splitlines()
    dataset = dataset_of("\n".join([header, *lines]), "target")
    assert has_same_rows(dataset, with_cell(with_target_value(dataset, 1, "3"), 2, 0, "1"))
    assert not has_same_rows(dataset, dataset_of("\n".join([header, *lines[::-1]]), "target"))
    assert not has_same_rows(dataset, dataset_of("\n".join([header, *lines]), "x"))
