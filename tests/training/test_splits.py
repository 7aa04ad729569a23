import numpy as np
import pytest

from iris_gui.analysis.experiments import rate_sweep
from iris_gui.analysis.experiments.cross_validation import make_folds
from iris_gui.jobs import run_to_end
from iris_gui.notes import Problem
from iris_gui.tables.row_nouns import RowNoun
from iris_gui.text.tasks import task_text
from iris_gui.training.splitting.groups import RowGroups, assign_folds, hold_out
from iris_gui.training.splitting.split import NO_FOLD, SPLIT_SETTINGS, make_split
from tests.making import dataset_of, patients, problem_of, text_of, trained, untrained


def test_the_article_s_split_is_the_last_ten_of_each_kind(iris):
    assert untrained(iris).split.test_rows.tolist() == [r for r in range(150) if r % 50 >= 40]


@pytest.mark.parametrize("how", ["last", "random"])
@pytest.mark.parametrize("share", [0.1, 0.2, 0.5])
def test_each_class_gives_the_test_share_of_its_rows(penguins, how, share):
    split = untrained(penguins, "general", split=how, test_share=share).split
    tested = np.bincount(penguins.class_indices[split.test_rows])
    assert tested.tolist() == np.rint(share * penguins.class_counts).tolist()
    assert sorted([*split.train_rows, *split.test_rows]) == list(range(344))


def test_the_split_seed_alone_chooses_the_test_rows_and_the_held_out_ones(penguins):
    def rows(**changes):
        return untrained(penguins, "general", **changes).split.test_rows.tolist()

    assert rows() == rows(seed=1) != rows(split_seed=1)
    one, other = (untrained(penguins, "strong", split="last", split_seed=s) for s in (0, 1))
    assert (
        one.split.validation_folds(one.settings) != other.split.validation_folds(other.settings)
    ).any()
    assert {"split", "test_share", "split_seed"} <= SPLIT_SETTINGS


def test_gaps_are_filled_and_scaled_from_the_training_rows(penguins):
    split = untrained(penguins, "general").split
    known = penguins.features[1].values[split.train_rows]
    first = split.encoder.first_input[1]
    assert split.encoder.fill[first] == pytest.approx(np.nanmean(known))
    assert split.encoder.scale[first] == pytest.approx(np.nanstd(known))


def test_folds_are_stratified_and_cover_each_row_once(penguins):
    folds = list(make_folds(penguins, 0, 5, 2))
    assert sorted(np.concatenate([test for _, test in folds[:5]])) == list(range(344))
    assert not np.array_equal(folds[0][1], folds[5][1])
    for train, test in folds:
        assert not set(train) & set(test)
        counts = np.bincount(penguins.class_indices[test])
        assert np.abs(counts - penguins.class_counts / 5).max() < 1


def repeated_rows():
    random = np.random.default_rng(3)
    which = random.permutation(np.repeat(np.arange(50), 3))
    a, b, c = random.normal(size=(3, 50)).round(4)[:, which]
    return dataset_of(text_of(a=a, b=b, c=c, kind=np.array(["x", "y"])[which % 2]), "kind")


@pytest.mark.parametrize("how", ["last", "random"])
@pytest.mark.parametrize("make", [patients, repeated_rows])
def test_rows_that_belong_together_are_never_parted(make, how, monkeypatch):
    dataset = make()
    owners = dataset.table.columns[0].values  # a patient, or a value that only copies share
    run = untrained(dataset, "strong", split=how, epochs=1, members=5)
    train = run.split.train_rows
    sides = [(train, run.split.test_rows), *make_folds(dataset, 0, 5, 2)]
    for settings in (run.settings, run.settings.with_changes(members=1, keep_best=True)):
        validation_folds = run.split.validation_folds(settings)
        sides += [
            (train[validation_folds == m], train[validation_folds != m])
            for m in range(settings.members)
        ]

    def noting_sides(dataset, train, test, settings):
        sides.append((train, test))
        return make_split(dataset, train, test, settings)

    monkeypatch.setattr(rate_sweep, "make_split", noting_sides)
    run_to_end(rate_sweep.sweep_rates(run.split, run.settings))
    assert len(sides) == 18
    for one, other in sides:
        assert len(one) and len(other) and not set(owners[one]) & set(owners[other])


def test_only_a_network_that_needs_them_holds_rows_out(iris, slope):
    plain, number = untrained(iris), untrained(slope, "general")
    assert plain.split.validation_folds(plain.settings) is None
    assert np.mean(number.split.validation_folds(number.settings) != NO_FOLD) == pytest.approx(0.2)


def test_intervals_count_subjects_and_chance_is_not_taken_for_skill():
    snapshot = trained(patients(), "strong", epochs=20)
    score, text = snapshot.score, task_text(snapshot.model.task)
    assert (score.total, score.sampling.effective_size) == (40, 8)
    assert np.ptp(score.accuracy.interval) > 0.45
    assert "8 subjects" in text.uncertainty(score)
    assert "better than guessing. " in text.headline(score, text.brief(score, RowNoun.ROW))[:35]


def test_iris_pasted_in_twice_is_not_tested_on_its_own_copies(iris_text):
    dataset = dataset_of(iris_text + iris_text.partition("\n")[2])
    split = untrained(dataset).split
    train, test = (
        set(map(tuple, dataset.values(rows))) for rows in (split.train_rows, split.test_rows)
    )
    assert dataset.is_iris and not train & test


def hands(sizes, strata):
    return RowGroups(np.repeat(np.arange(len(sizes)), sizes), np.array(sizes), np.array(strata))


def test_a_class_of_one_row_trains_and_a_class_of_two_is_also_tested():
    assert hold_out(hands([1, 1, 1], [0, 1, 1]), 0.2, None).tolist() == [False, False, True]


def test_one_huge_subject_does_not_become_the_whole_test():
    aside = hold_out(hands([*[2] * 30, 40], [0] * 31), 0.2, None)
    assert aside.sum() == 20 and not aside[-1]


def test_large_subjects_are_spread_over_the_folds():
    parts = assign_folds(hands([50] * 5 + [2] * 20, [0] * 25), 5, np.random.default_rng(0))
    assert np.bincount(parts).tolist() == [58] * 5


def test_four_rows_are_too_few_to_compare_rates_on():
    run = untrained(dataset_of("size,kind\n1.5,a\n2.5,a\n3.5,b\n4.5,b\n"))
    problem = problem_of(run_to_end, rate_sweep.sweep_rates(run.split, run.settings))
    assert problem.name is Problem.TOO_FEW_TO_HOLD_OUT
