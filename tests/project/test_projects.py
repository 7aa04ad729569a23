import errno
import io
import json
import os
import subprocess
import sys
from dataclasses import fields, is_dataclass, replace

import numpy as np
import pytest

from iris_gui.analysis.experiments.record import Experiment, ExperimentName, same_data
from iris_gui.api.results import score_facts
from iris_gui.jobs import run_to_end
from iris_gui.notes import Problem, ReadingProblem
from iris_gui.project import schema
from iris_gui.project.project import Project, SavedRun
from iris_gui.project.working_copy import WorkingCopy
from iris_gui.project.write import save_project
from iris_gui.tables.editing.choices import with_column_used, with_group, with_missing_values
from iris_gui.text.decisions import decision_lines
from iris_gui.training.run import train
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import take_snapshot
from tests.making import dataset_of, problem_of, text_of, trained, untrained
from tests.project.examples import (
    FIXTURES,
    VERSION_1,
    experiment_jobs,
    full_project,
    opened,
    read_parts,
    saved,
    summarise,
    zipped,
)


def assert_same(one, other):
    """Field by field, so that a field which the format forgets is noticed."""
    if is_dataclass(one):
        for field in fields(one):
            if field.init and field.compare:
                assert_same(getattr(one, field.name), getattr(other, field.name))
    elif isinstance(one, tuple | list) and any(map(is_dataclass, one)):
        for pair in zip(one, other, strict=True):
            assert_same(*pair)
    elif isinstance(other, np.ndarray):
        np.testing.assert_array_equal(one, other, strict=True)
    else:
        assert one == other


def project_of(run):
    return Project(run.split.dataset, run.settings, (SavedRun(1, run),), 1)


@pytest.mark.parametrize("container", ["zip", "working copy"])
def test_everything_in_a_project_comes_back(tmp_path, container):
    project, path = full_project(), tmp_path / "a.irisproj"
    is_zip = container == "zip"
    run_to_end(save_project(project, path) if is_zip else WorkingCopy(path).update(project, False))
    again = opened(path)
    assert_same(project, again)
    assert again.runs[0].run.split.dataset.table is again.dataset.table
    for before, after in zip(project.runs, again.runs, strict=True):
        assert score_facts(take_snapshot(before.run).score) == score_facts(
            take_snapshot(after.run).score
        )


def test_experiments_and_runs_follow_a_renamed_class_before_and_after_saving(tmp_path):
    for project in (full_project(), opened(saved(full_project(), tmp_path))):
        renamed = opened(saved(project.with_class_names(("x", "y")), tmp_path))
        own = [each for each in renamed.experiments if same_data(each.dataset, renamed.dataset)]
        assert {each.name for each in own} == set(ExperimentName)
        classes = [kept.run.split.dataset.classes for kept in renamed.runs]
        assert classes == [("x", "y"), (), ("x", "y")]


def test_codes_that_were_made_gaps_come_back(tmp_path):
    scores = [99 if n % 15 == 0 else n % 7 + 1 for n in range(120)]
    dataset = dataset_of(text_of(score=scores, kind="ab" * 60), "kind")
    project = Project(with_missing_values(dataset, dataset.suspicious_values), Settings())
    assert project.dataset.features[0].missing_codes == (99,)
    assert_same(project, opened(saved(project, tmp_path)))


@pytest.mark.parametrize("name", ["general", "strong"])
def test_a_reopened_run_trains_on_as_if_never_closed(penguins, tmp_path, name):
    first = untrained(penguins, name, epochs=9)
    again = opened(saved(project_of(run_to_end(train(first, 4))), tmp_path))
    assert decision_lines(again.dataset) == decision_lines(penguins)
    assert_same(run_to_end(train(first)), run_to_end(train(again.shown_run.run)))


def test_a_version_1_file_opens_whole(tmp_path):
    expected = json.loads((FIXTURES / "version1.json").read_bytes())
    for project in (old := opened(VERSION_1), opened(saved(old, tmp_path))):
        assert [kept.name for kept in project.runs] == expected["names"]
        assert [kept.run.edited_at for kept in project.runs] == [None, None, 2]
        assert project.dataset.classes == tuple(expected["classes"])
        assert project.dataset.table.columns[2].bad_cells == {0: "39.1mm", 1: "oops"}
        for kept, outputs in zip(project.runs, expected["test_outputs"], strict=True):
            answers = take_snapshot(kept.run).predictions
            assert answers.outputs == pytest.approx(np.array(outputs), abs=1e-9)


def test_a_version_2_file_opens_whole(tmp_path):
    """Calibration is worked out on opening, so this also holds that to what it was."""
    expected = json.loads((FIXTURES / "version2.json").read_bytes())
    for project in (old := opened(FIXTURES / "version2.irisproj"), opened(saved(old, tmp_path))):
        facts = summarise(project)
        assert {**facts, "runs": None} == {**expected, "runs": None}
        for run, wanted in zip(facts["runs"], expected["runs"], strict=True):
            for key, value in wanted.items():
                assert run[key] == pytest.approx(value, abs=1e-9), key


def test_a_version_1_curve_goes_on_in_the_same_columns():
    run = opened(VERSION_1).runs[1].run
    measured = run.loop_at(-1).evaluate()[:, 0]
    assert run.curve[-1] == pytest.approx([*measured, run.epoch], rel=1e-4, nan_ok=True)


def test_a_version_1_file_whose_edit_overflowed_opens(write):
    parts = read_parts(VERSION_1)
    states = np.load(io.BytesIO(parts["runs/2/states.npy"]))
    states[-1, 0, 0] = np.inf
    np.save(file := io.BytesIO(), states)
    project = opened(write("a.irisproj", zipped(parts | {"runs/2/states.npy": file.getvalue()})))
    snapshot = take_snapshot(project.runs[2].run)
    assert (
        np.isfinite(snapshot.model.weights).all()
        and np.isfinite(snapshot.predictions.outputs).all()
    )


def test_whatever_moment_of_the_work_is_saved_can_be_opened(iris, tmp_path):
    snapshot = trained(iris, "strong", epochs=3, hidden=(2,))
    run = snapshot.run
    runs = [
        untrained(iris),
        *filter(None, (progress.partial for progress in train(replace(run, target_epochs=5)))),
        run_to_end(train(run, 5)),
        trained(iris, "general", optimiser="descent", rate=1e9).run,
        *(replace(run, threshold=value) for value in (0, 1, np.float32(0.25))),
        replace(run, settings=run.settings.with_changes(rate=np.float64(0.5), seed=np.int64(3))),
    ]
    projects = list(map(project_of, runs))
    for name, job in experiment_jobs(snapshot).items():
        outcome = next(progress.partial for progress in job if progress.partial)
        experiment = Experiment(name, iris, run.settings, outcome)
        projects.append(project_of(run).with_experiment(experiment))
    for project in projects:
        assert (
            opened(saved(project, tmp_path)).runs[0].run.checkpoint_epochs
            == project.runs[0].run.checkpoint_epochs
        )


def test_a_project_too_large_to_open_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "MAX_MEGABYTES", 0)
    assert problem_of(saved, full_project(), tmp_path).name is ReadingProblem.TOO_LARGE
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_the_earlier_file_whole(write, monkeypatch):
    path, project = write("a.irisproj", b"earlier"), opened(VERSION_1)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert problem_of(run_to_end, save_project(project, path)).name is Problem.CANNOT_WRITE
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"earlier", [path])


def test_a_kill_leaves_the_earlier_file_whole(write):
    program = (
        "import os, sys; from tests.project.examples import *\n"
        "job = save_project(opened(VERSION_1), Path(sys.argv[1]))\n"
        "next(job); next(job); os._exit(9)"
    )
    path = write("a.irisproj", b"earlier")
    done = subprocess.run([sys.executable, "-c", program, path], cwd=FIXTURES.parents[1])
    assert (done.returncode, path.read_bytes()) == (9, b"earlier")


@pytest.mark.skipif(os.name != "posix", reason="it needs POSIX permissions")
def test_saving_keeps_a_file_s_permissions_and_respects_them(tmp_path):
    path = saved(full_project(), tmp_path)
    path.chmod(0o640)
    assert saved(full_project(), tmp_path).stat().st_mode & 0o777 == 0o640
    path.chmod(0o440)
    assert problem_of(saved, full_project(), tmp_path).name is Problem.READ_ONLY


@pytest.mark.skipif(os.name != "posix", reason="it needs symbolic links")
@pytest.mark.parametrize("exists", [True, False])
def test_saving_through_a_symbolic_link_writes_its_target_and_keeps_the_link(tmp_path, exists):
    (tmp_path / "elsewhere").mkdir()
    target, link = tmp_path / "elsewhere" / "real.irisproj", tmp_path / "link.irisproj"
    if exists:
        target.write_bytes(b"earlier")
    link.symlink_to("elsewhere/real.irisproj")
    run_to_end(save_project(full_project(), link))
    assert link.is_symlink() and len(opened(target).runs) == 3
    assert set(tmp_path.rglob("*")) == {link, target, target.parent}


def test_a_run_that_diverged_still_says_so(iris, tmp_path):
    run = trained(iris, "general", optimiser="descent", rate=1e9).run
    assert opened(saved(project_of(run), tmp_path)).shown_run.run.diverged


def test_an_experiment_holds_only_for_its_own_columns_and_subjects():
    project = full_project()
    for dataset in (with_group(project.dataset, None), with_column_used(project.dataset, 2, False)):
        assert not any(same_data(each.dataset, dataset) for each in project.experiments)


def test_deleting_the_run_on_screen_leaves_none_there():
    assert [full_project().without_run(number).shown for number in (1, 5)] == [5, None]
