"""`train`, `load`, and the model that they return. docs/reference/python.md is their manual."""

import math
import warnings
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from iris_gui.analysis import batch_predict
from iris_gui.analysis.drift import measure_drift
from iris_gui.analysis.experiments.ablation import Ablation, ablate_leaks
from iris_gui.analysis.shapley import Explainer, background_rows
from iris_gui.analysis.true_targets import find_targets
from iris_gui.api import jobs
from iris_gui.api.errors import WrongTaskError, standard_errors
from iris_gui.api.frames import Frame, length_error, to_frame, to_targets, with_targets
from iris_gui.api.options import Options, read_options, refuse_file_options
from iris_gui.api.results import (
    ablation_facts,
    class_labels,
    drift_facts,
    feature_keys,
    leak_keys,
    score_facts,
)
from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.jobs import run_to_end
from iris_gui.language import tr
from iris_gui.notes import Problem, naming_file, note
from iris_gui.project.atomic import refuse_overwriting
from iris_gui.project.project import Project
from iris_gui.project.write import save_project
from iris_gui.tables.cells import category_key, is_missing
from iris_gui.tables.matching import match_features
from iris_gui.tables.reading.in_memory import read_new_rows
from iris_gui.tables.reading.source import load_source
from iris_gui.tables.table import Table
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.score import RegressionScore
from iris_gui.tasks.regression.task import Regression
from iris_gui.tasks.task import Score
from iris_gui.text import abstention, leaks
from iris_gui.text.decisions import decision_lines
from iris_gui.text.names import target_name
from iris_gui.text.notes import note_text
from iris_gui.text.series import series_question
from iris_gui.training.model import Model
from iris_gui.training.snapshot import Snapshot, model_at, take_snapshot


def train(table: Any = None, label: Any = None, **options: Any) -> "TrainedModel":
    """Train a network on a table, holding out some rows to test it on.

    `table` is a path, a data frame or a list of dicts. `label` is the name or position of its
    column to predict, which is otherwise inferred; or the targets themselves, as scikit-learn's
    `y`. `options` are those of `iris-cli train`, such as `epochs=200` or `leave_out=["id"]`.

    Raises ValueError for a table or a value that cannot be used, and OSError for a file that
    cannot be read.
    """
    with standard_errors():
        if (table is None) == (options.get("sample") is None):
            raise ValueError(tr("Give either a table or a sample."))
        path = _as_path(table)
        given = None if table is None else path or to_frame(table)
        if isinstance(given, Frame) and _is_y(label, given):
            given, label = with_targets(given, label)
        chosen = Options.from_keywords({"label": label, **options})
        if isinstance(given, Frame):
            refuse_file_options(chosen.reading, but=("decimal", "day_first", "keep_words"))
        dataset = run_to_end(jobs.load_dataset(given, chosen))
        untrained = run_to_end(jobs.prepare_run(dataset, chosen))
        if chosen.threshold is not None and untrained.threshold is None:
            raise ValueError(tr("A threshold needs exactly two classes."))
        project = run_to_end(jobs.train_project(untrained))
    if (run := jobs.main_run(project)).diverged:
        warnings.warn(note_text(note(Problem.DIVERGED, epoch=run.epoch)), stacklevel=2)
    return TrainedModel(project, path and path.absolute())


def load(project: str | PathLike[str]) -> "TrainedModel":
    """Return the model of a project that the window, the command line or `save` has saved."""
    with standard_errors():
        return TrainedModel(run_to_end(jobs.open_trained_project(Path(project).expanduser())))


@dataclass(frozen=True, eq=False)
class Explanation:
    """Shapley values. A row's baseline and contributions add up to what was predicted for it."""

    contributions: Numbers
    """(rows, features)"""
    baselines: Numbers
    """(rows,) The mean number, or probability of the row's predicted class, for typical rows."""
    feature_names: NDArray[np.object_]


class TrainedModel:
    """A trained network with its preprocessing, used like a fitted scikit-learn estimator.

    Each `table` is a path, a data frame, a list of dicts, a list of rows or a 2-D array. Columns
    are matched by name, or by the order of `feature_names_in_` where they have none. A path
    can come with `reading` options, such as `sheet="New"`.
    """

    def __init__(self, project: Project, table_path: Path | None = None) -> None:
        self._project, self._run, self._table_path = project, jobs.main_run(project), table_path

    def __repr__(self) -> str:
        return f"<TrainedModel for {target_name(self._model.schema)!r}: {self.verdict_}>"

    # Predicting

    def predict(self, table: Any, **reading: Any) -> NDArray[Any]:
        """Return each row's class label or number, (rows,)."""
        predictions = self._model.task.decode(self._outputs(table, reading))
        if isinstance(self._model.task, Classification):
            return self._labels[predictions.astype(np.intp)]
        return predictions

    def predict_proba(self, table: Any, **reading: Any) -> Numbers:
        """Return each class's probability, (rows, classes), in the order of `classes_`."""
        task = self._classification("predict_proba")
        return np.asarray(task.probabilities(self._outputs(table, reading))[:, self._order])

    def predict_interval(self, table: Any, **reading: Any) -> Numbers:
        """Return the ends of each row's 90% split conformal prediction interval, (rows, 2)."""
        if not isinstance(task := self._model.task, Regression):
            text = tr("This model names a class, so it has no {name}.")
            raise WrongTaskError(text.format(name="predict_interval"))
        return np.column_stack(task.intervals(task.decode(self._outputs(table, reading))))

    def flags(self, table: Any, **reading: Any) -> list[str]:
        """Return for each row why it is not sure and what had to be filled in, or ""."""
        job = batch_predict.predict_columns(self._model, self._read(table, reading)[2])
        return abstention.row_warnings(self._model, run_to_end(job))

    def explain(self, table: Any, **reading: Any) -> Explanation:
        """Return each feature's contribution to each row's number, or to its class's chance."""
        found = run_to_end(self._explainer.explain_all(self._read(table, reading)[2]))
        return Explanation(found.contributions, found.baselines, self.feature_names_in_)

    def score(self, table: Any, y: Any = None, **reading: Any) -> float:
        """Return the accuracy, or R², against `y` or else the table's own label column.

        Rows without a target do not count.
        """
        (read, positions, columns), task = self._read(table, reading), self._model.task
        if y is None:
            targets = find_targets(read, self._model.schema, task, positions)
        elif len(targets := self._targets(y)) != len(read):
            raise length_error(len(targets), len(read))
        if targets is None or not (known := ~np.isnan(targets)).any():
            text = tr("To be scored, rows need their true “{name}”: as a column, or as y.")
            raise ValueError(text.format(name=target_name(self._model.schema)))
        predictions = task.decode(batch_predict.predict_outputs(self._model, columns))
        return _figure(task.score(None, predictions[known], targets[known]))

    def drift(self, table: Any, **reading: Any) -> dict[str, Any]:
        """Return which columns have drifted and, if it has targets, how the answers hold up."""
        (read, positions, columns), task = self._read(table, reading), self._model.task
        targets = find_targets(read, self._model.schema, task, positions)
        predictions = task.decode(batch_predict.predict_outputs(self._model, columns))
        split = self._run.split
        return drift_facts(split.dataset, measure_drift(split, task, columns, predictions, targets))

    def save(self, path: str | PathLike[str]) -> None:
        """Save a project, which `load`, the command line and the window open. It has the table."""
        with standard_errors():
            target = Path(path).expanduser()
            refuse_overwriting(target, [self._table_path, self._project.latest.table])
            run_to_end(save_project(self._project, target))

    # What was fitted

    @property
    def classes_(self) -> NDArray[Any]:
        """The class labels, sorted."""
        self._classification("classes_")
        return self._labels[self._order]

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        """The columns that the network takes. Those without a name go by their position."""
        return np.array(feature_keys(self._run.split.dataset), object)

    @property
    def n_features_in_(self) -> int:
        return len(self._model.schema.features)

    @property
    def task_(self) -> str:
        """Either "classes" or "number"."""
        return self._model.task.name.value

    @property
    def settings_(self) -> dict[str, Any]:
        """The settings that it was trained with, which `train` takes as options."""
        return asdict(self._run.settings)

    @property
    def notes_(self) -> list[str]:
        """What was decided about the table, and what looked wrong in it."""
        dataset = self._run.split.dataset
        return [*decision_lines(dataset), *filter(None, [series_question(dataset)])]

    @property
    def leaks_(self) -> list[str]:
        """The columns that give the answer away, or may. `notes_` says what became of each."""
        return leak_keys(self._run.split.dataset)

    @property
    def test_score_(self) -> float:
        """What `score` gives on the held-out test rows."""
        return _figure(self._snapshot.score)

    @property
    def test_results_(self) -> dict[str, Any]:
        """The test rows' metrics, by the keys of `iris-cli train --json`."""
        return score_facts(self._snapshot.score) | {"without_leaks": ablation_facts(self._ablation)}

    @property
    def verdict_(self) -> str:
        """The test score beside the baseline's, and its confidence interval, in words."""
        uncertainty = leaks.uncertainty(self._snapshot, self._ablation)
        return leaks.verdict(self._snapshot, self._ablation).removesuffix(".") + ". " + uncertainty

    @cached_property
    def _model(self) -> Model:
        return model_at(self._run)

    @cached_property
    def _snapshot(self) -> Snapshot:
        return take_snapshot(self._run)

    @cached_property
    def _ablation(self) -> Ablation | None:
        return run_to_end(ablate_leaks(self._snapshot))

    @cached_property
    def _explainer(self) -> Explainer:
        return Explainer(self._model, background_rows(self._run.split))

    @cached_property
    def _labels(self) -> NDArray[Any]:
        """The labels in the order of the network's outputs."""
        return class_labels(self._run.split.dataset)

    @cached_property
    def _order(self) -> Indices:
        """scikit-learn's metrics take the columns of probabilities to follow the sorted labels."""
        return np.argsort(self._labels, kind="stable")

    def _classification(self, name: str) -> Classification:
        if not isinstance(task := self._model.task, Classification):
            text = tr("This model predicts a number, so it has no {name}.")
            raise WrongTaskError(text.format(name=name))
        return task

    def _read(
        self, given: Any, reading: dict[str, Any], stacklevel: int = 3
    ) -> tuple[Table, list[int], list[Numbers]]:
        """Return the table, and each feature's position and values. Warns of doubtful cells."""
        schema = self._model.schema
        with standard_errors():
            options = read_options(reading)
            if path := _as_path(given):
                table = run_to_end(
                    batch_predict.read_with_schema(schema, load_source(path), options)
                )
            else:
                refuse_file_options(options, but=("day_first",))
                frame = to_frame(given)
                table = read_new_rows(
                    frame.names, frame.columns, schema, jobs.FRAME_NAME, options.day_first
                )
            with naming_file(table.name):
                positions, columns = match_features(table, schema)
        for each in batch_predict.relevant_notes(table, schema, positions, columns):
            warnings.warn(note_text(each, table.name), stacklevel=stacklevel)
        return table, positions, columns

    def _outputs(self, table: Any, reading: dict[str, Any]) -> Floats:
        return batch_predict.predict_outputs(
            self._model, self._read(table, reading, stacklevel=4)[2]
        )

    def _targets(self, y: Any) -> Numbers:
        """Return `y` as numbers or class indices. An unknown label gets an index past the last."""
        _, cells = to_targets(y)
        if isinstance(self._model.task, Regression):
            return np.array(
                [cell or math.nan for cell in cells] if type(cells) is list else cells, float
            )
        indices: dict[object, float] = {}
        for index, label in enumerate(self._labels.tolist()):
            indices |= {label: index, category_key(str(label)): index}
        unknown = len(self._labels)

        @cache
        def index_of(cell: str | float) -> float:
            if not isinstance(cell, str):
                return math.nan if math.isnan(cell) else indices.get(cell, unknown)
            otherwise = math.nan if is_missing(cell, among_numbers=False) else unknown
            return indices.get(cell, indices.get(category_key(cell), otherwise))

        targets = np.array([index_of(cell) for cell in cells])
        if len(targets) and not (targets < unknown).any():
            raise ValueError(tr("None of the values of y is one of classes_."))
        return targets


def _is_y(label: object, frame: Frame) -> bool:
    """Whether `label` holds the targets themselves, rather than naming one-hot columns."""
    if isinstance(label, list | tuple):
        return len(label) == frame.row_count or len(label) > len(frame.columns)
    return bool(getattr(label, "ndim", 0)) or hasattr(label, "to_numpy")


def _as_path(table: object) -> Path | None:
    return Path(table).expanduser() if isinstance(table, str | PathLike) else None


def _figure(score: Score) -> float:
    """Return what scikit-learn's `score` does. R² is undefined for constant targets."""
    if isinstance(score, RegressionScore):
        return math.nan if score.r2 is None else score.r2
    return score.skill
