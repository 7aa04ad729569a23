"""Builds a step's project from scratch, so that any step can be the first to be shown."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import msgspec
import numpy as np

from iris_gui.analysis.images.handwriting import Strokes
from iris_gui.arrays import Indices, Numbers
from iris_gui.jobs import run_to_end
from iris_gui.lessons.format import Lesson, LessonStep, SceneSetup
from iris_gui.project.project import Project, SavedRun
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.editing.choices import with_column_used
from iris_gui.tables.embedding.sketches import embed_strokes, with_sketch, without_sketches
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.samples import GeneratorOptions, sample_table
from iris_gui.tables.table import Table
from iris_gui.training.presets import PRESETS
from iris_gui.training.run import Run, start_run, train
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot, take_snapshot
from iris_gui.training.splitting.assignment import assign_all, split_key
from iris_gui.training.splitting.split import Split, make_split, split_dataset


def override_settings(settings: Settings, changes: dict[str, Any]) -> Settings:
    """Apply a lesson file's overrides to `settings`, and validate their types."""
    return msgspec.convert(vars(settings.with_changes(**changes)), Settings)


def drawing_strokes(lesson: Lesson, name: str) -> Strokes:
    return [np.array(stroke) for stroke in lesson.drawings[name]]


def circle_points(radius: float) -> Numbers:
    """(points, 2) A closed line around the origin: a scene's true decision boundary."""
    angles = np.linspace(0, 2 * np.pi, 91)
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])


def selected_rows(step: LessonStep, run: Run) -> Indices:
    """Return the table's rows that the step's `select` names."""
    split = run.split
    match step.select:
        case None:
            return split.train_rows[:0]
        case "first":
            return run.first_updates.recording.rows[:1]
        case "kind":
            is_kind = split.train.targets == split.dataset.classes.index(step.kind)
            return np.asarray(split.train_rows[is_kind])
        case index:
            return split.train_rows[[index]]


class StepBuilder:
    """Builds the steps of one lesson. They share a seed, so each continues from the last."""

    def __init__(self, lesson: Lesson, seed: int) -> None:
        self._lesson, self._seed = lesson, seed
        self._splits: dict[str, Split] = {}
        self._finished: dict[tuple[Split, Settings], Run] = {}

    def build(self, step: LessonStep) -> tuple[Project, Snapshot]:
        """Return the step's project and snapshot. A `trained` step is untrained unless cached."""
        setup = self._lesson.scenes[step.scene]
        if step.scene not in self._splits:
            self._splits[step.scene] = self._make_split(setup)
        split = self._splits[step.scene]
        settings = override_settings(self._make_settings(setup, split.dataset), step.settings)
        reference_runs = (
            self._reference_run(split, override_settings(settings, each)) for each in step.rivals
        )
        saved_runs = tuple(SavedRun(number, run) for number, run in enumerate(reference_runs, 1))
        project = Project(split.dataset, settings, saved_runs, noise=setup.noise)
        if step.trained and (run := self._finished.get((split, settings))):
            return project.with_run(len(saved_runs) + 1, run), take_snapshot(run)
        weights = np.array([step.weights]) if step.weights else None
        return project, take_snapshot(start_run(split, settings, weights))

    def cache_run(self, run: Run) -> None:
        """Cache a finished run, so that a later step need not train it again."""
        if run.epoch == run.settings.epochs and run.edited_at is None:
            self._finished.setdefault((run.split, run.settings), run)

    def _reference_run(self, split: Split, settings: Settings) -> Run:
        if (split, settings) not in self._finished:
            self._finished[split, settings] = run_to_end(train(start_run(split, settings)))
        return self._finished[split, settings]

    def _make_settings(self, setup: SceneSetup, dataset: Dataset) -> Settings:
        return override_settings(
            PRESETS[setup.preset](dataset).with_changes(seed=self._seed), setup.settings
        )

    def _make_split(self, setup: SceneSetup) -> Split:
        dataset = self._make_sketchbook(setup) if setup.blank else _load_dataset(setup)
        settings = self._make_settings(setup, dataset)
        if setup.examples:  # as when they are added on screen, so the same ones are the test
            dataset = assign_all(dataset, [split_key(settings)])
        split = run_to_end(split_dataset(dataset, settings))
        if not setup.train_on:
            return split
        rows = split.train_rows
        for name, count in setup.train_on.items():
            class_rows = rows[dataset.targets[rows] == dataset.classes.index(name)]
            rows = np.setdiff1d(rows, class_rows[count:])
        return run_to_end(make_split(dataset, rows, split.test_rows, settings))

    def _make_sketchbook(self, setup: SceneSetup) -> Dataset:
        sample = _load_dataset(setup)
        dataset = without_sketches(sample, range(len(sample.table)))
        for class_name, drawings in setup.examples.items():
            for name in drawings:
                image = embed_strokes(drawing_strokes(self._lesson, name))
                dataset = with_sketch(dataset, dataset.classes.index(class_name), image)
        return dataset


@lru_cache(maxsize=2)
def _load_table(sample: str, options: GeneratorOptions) -> Table:
    """Cached, since a lesson's scenes share a sample, and sketches are slow to embed."""
    return run_to_end(sample_table(sample, options))


def _load_dataset(setup: SceneSetup) -> Dataset:
    table = _load_table(setup.sample, GeneratorOptions(setup.points, setup.noise))
    if setup.target:
        target = [column.name for column in table.columns].index(setup.target)
        table = replace(table, declared=replace(table.declared, target=target))
    dataset = run_to_end(make_dataset(table))
    for column in dataset.features if setup.features else ():
        dataset = with_column_used(dataset, column.position, column.name in setup.features)
    return dataset
