"""Projects to save, and ways to spoil their files."""

import io
import zipfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from iris_gui.analysis.experiments.cross_validation import cross_validate
from iris_gui.analysis.experiments.importance import permutation_importance
from iris_gui.analysis.experiments.rate_sweep import sweep_rates
from iris_gui.analysis.experiments.record import Experiment, ExperimentName
from iris_gui.analysis.experiments.seed_sweep import sweep_seeds
from iris_gui.jobs import run_to_end
from iris_gui.project.project import Project, SavedRun
from iris_gui.project.read import open_project
from iris_gui.project.write import save_project
from iris_gui.tables.editing.choices import with_column_used
from iris_gui.training.run import with_weights
from iris_gui.training.snapshot import take_snapshot
from tests.making import dataset_of, patients, slope_text, trained

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_1 = FIXTURES / "version1.irisproj"


def summarise(project):
    """What a user would miss, were it lost or changed by a later release."""
    runs = []
    for kept in project.runs:
        snapshot, dataset = take_snapshot(kept.run), kept.run.split.dataset
        runs.append(
            {
                "name": kept.name,
                "epochs": list(kept.run.checkpoint_epochs),
                "marks": [kept.run.edited_at, kept.run.threshold, kept.run.is_warm_started],
                "classes": list(dataset.classes),
                "subjects": dataset.group_count,
                "edits": sorted(dataset.table.edits.originals.values()),
                "rows": [len(dataset.table), len(dataset.rows)],
                "test_rows": snapshot.test_rows.tolist(),
                "outputs": snapshot.predictions.outputs.ravel().tolist(),
                "predictions": snapshot.predictions.y_pred.tolist(),
                "merit": snapshot.score.skill,
            }
        )
    return {"runs": runs, "shown": project.shown, "experiments": len(project.experiments)}


def opened(path):
    return run_to_end(open_project(path))


def saved(project, folder):
    run_to_end(save_project(project, path := folder / "saved.irisproj"))
    return path


def read_parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def experiment_jobs(snapshot):
    split, settings = snapshot.split, snapshot.run.settings
    return {
        ExperimentName.RATES: sweep_rates(split, settings),
        ExperimentName.STARTS: sweep_seeds(split, settings, 2),
        ExperimentName.FOLDS: cross_validate(split.dataset, settings, 2),
        ExperimentName.IMPORTANCE: permutation_importance(snapshot.model, split),
    }


@cache
def full_project():
    """Two tables, both tasks, subjects, an ensemble, a threshold, an edit and every experiment."""
    people, small = patients(12, 3), {"epochs": 3, "hidden": (2,)}
    ensemble = trained(people, "strong", members=3, ramps=2, **small)
    plain = trained(with_column_used(people, 1, False), "general", **small).run
    number = trained(dataset_of(slope_text(30), "target"), "general", **small)
    runs = (
        SavedRun(1, with_weights(plain, 2, plain.states[2][0] / 2), "edited"),
        SavedRun(2, number.run),
        SavedRun(5, replace(ensemble.run, threshold=0.3), "名前"),
    )
    experiments = tuple(
        Experiment(name, snapshot.dataset, snapshot.run.settings, run_to_end(job), 7)
        for snapshot in (ensemble, number)
        for name, job in experiment_jobs(snapshot).items()
    )
    return Project(people, plain.settings.with_changes(rate=0.5), runs, 5, experiments, 0.25)
