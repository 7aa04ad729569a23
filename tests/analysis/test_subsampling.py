import json

import numpy as np
import pytest

from iris_gui.analysis.experiments import cross_validation, subsampling
from iris_gui.analysis.experiments.subsampling import plan_subsample, sample_rows
from iris_gui.cli.main import main
from iris_gui.jobs import run_to_end
from iris_gui.training.presets import strong
from tests.making import dataset_from_array, patients, untrained, write_blobs


def test_a_sample_keeps_the_order_the_shares_and_a_rare_class():
    random = np.random.default_rng(0)
    classes = random.permutation(np.repeat([0, 1, 2], [7000, 2994, 6]))
    dataset = dataset_from_array(random.normal(size=(10_000, 2)), classes)
    rows = dataset.rows[::-1]
    sample = sample_rows(dataset, rows, 500)
    assert len(sample) == 500 and (np.diff(sample) < 0).all()
    assert np.bincount(classes[sample]) == pytest.approx([346, 148, 6], abs=4)
    assert (classes[sample] == 2).sum() == 6
    assert np.array_equal(sample, sample_rows(dataset, rows, 500))


def test_more_work_gets_fewer_rows_and_a_small_table_keeps_all():
    dataset = dataset_from_array(np.random.default_rng(0).normal(size=(200, 20)), [0, 1] * 100)
    settings = strong(dataset).with_changes(epochs=5, members=1, hidden=(128, 128), ramps=0)
    few, many = (plan_subsample(dataset, settings, 800_000, runs) for runs in (10, 100))
    assert 800_000 > few.rows > 5 * many.rows >= 5 * subsampling.MIN_ROWS
    assert plan_subsample(dataset, settings, 20_000, 5) is None
    assert plan_subsample(dataset, settings, 2_000, 100_000) is None


def test_sampled_folds_keep_subjects_apart_and_test_every_row(tiny_budget, monkeypatch):
    dataset, fitted, make_split = patients(), [], cross_validation.make_split
    monkeypatch.setattr(
        cross_validation, "make_split", lambda *given: fitted.append(given) or make_split(*given)
    )
    settings = untrained(dataset, "general", epochs=2).settings
    result = run_to_end(cross_validation.cross_validate(dataset, settings))
    assert result.subsample == (50, 160) and sorted(result.rows) == list(range(200))
    assert [len(train) for _, train, _, _ in fitted] == [50] * 5
    for _, train, test, _ in fitted:
        assert not set(dataset.group_ids[train]) & set(dataset.group_ids[test])


@pytest.mark.parametrize("command", [["starts", "--count", "3"], ["validate"]])
def test_the_command_line_tells_of_a_sample(tiny_budget, tmp_path, capsys, command):
    write_blobs(path := tmp_path / "blobs.csv", 300, 3)
    arguments = [*command, str(path), "--preset", "general", "--epochs", "2", "--json"]
    main(arguments)
    out, err = capsys.readouterr()
    assert json.loads(out)["sample"] == {"rows": 50, "available": 240}
    assert "50 of 240 rows" in err and "--all-rows" in err
    main([*arguments, "--all-rows"])
    out, err = capsys.readouterr()
    assert json.loads(out)["sample"] is None and "sample" not in err
