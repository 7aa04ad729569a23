"""Builds a step's project from scratch, so that any step can be the first to be shown."""

from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from iris_gui.jobs import finish
from iris_gui.lessons.format import Lesson, Setup, Step
from iris_gui.project.project import KeptRun, Project
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.guessing.choose import make_dataset
from iris_gui.tables.mending.changes import with_column
from iris_gui.tables.samples import Scatter, sample_table
from iris_gui.training.presets import PRESETS
from iris_gui.training.run import Run, start_run, train
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot, take_snapshot
from iris_gui.training.splitting.split import Split, split_dataset, split_on


def changed(settings: Settings, changes: dict[str, Any]) -> Settings:
    """Apply a lesson file's overrides to `settings`, and validate their types."""
    return msgspec.convert(vars(settings.but(**changes)), Settings)


class Stagehand:
    """Builds the steps of one lesson. They share a seed, so each continues from the last."""

    def __init__(self, lesson: Lesson, seed: int) -> None:
        self._lesson, self._seed = lesson, seed
        self._splits: dict[str, Split] = {}
        self._finished: dict[tuple[Split, Settings], Run] = {}

    def set_up(self, step: Step) -> tuple[Project, Snapshot]:
        """Return the step's project and snapshot. A `trained` step is untrained unless cached."""
        setup = self._lesson.scenes[step.scene]
        if step.scene not in self._splits:
            self._splits[step.scene] = self._split_for(setup)
        split = self._splits[step.scene]
        settings = changed(self._settings_for(setup, split.dataset), step.settings)
        rivals = (self._rival(split, changed(settings, each)) for each in step.rivals)
        kept = tuple(KeptRun(number, run) for number, run in enumerate(rivals, 1))
        project = Project(split.dataset, settings, kept, noise=setup.noise)
        if step.trained and (run := self._finished.get((split, settings))):
            return project.with_run(len(kept) + 1, run), take_snapshot(run)
        return project, take_snapshot(start_run(split, settings))

    def remember(self, run: Run) -> None:
        """Cache a finished run, so that a later step need not train it again."""
        if run.epoch == run.settings.epochs and run.edited_at is None:
            self._finished.setdefault((run.split, run.settings), run)

    def _rival(self, split: Split, settings: Settings) -> Run:
        if (split, settings) not in self._finished:
            self._finished[split, settings] = finish(train(start_run(split, settings)))
        return self._finished[split, settings]

    def _settings_for(self, setup: Setup, dataset: Dataset) -> Settings:
        return changed(PRESETS[setup.preset](dataset).but(seed=self._seed), setup.settings)

    def _split_for(self, setup: Setup) -> Split:
        dataset = _dataset_for(setup)
        settings = self._settings_for(setup, dataset)
        split = finish(split_dataset(dataset, settings))
        if not setup.train_on:
            return split
        rows = split.train_rows
        for name, count in setup.train_on.items():
            own = rows[dataset.targets[rows] == dataset.classes.index(name)]
            rows = np.setdiff1d(rows, own[count:])
        return finish(split_on(dataset, rows, split.test_rows, settings))


def _dataset_for(setup: Setup) -> Dataset:
    table = finish(sample_table(setup.sample, Scatter(setup.points, setup.noise)))
    if setup.target:
        target = [column.name for column in table.columns].index(setup.target)
        table = replace(table, declared=replace(table.declared, target=target))
    dataset = finish(make_dataset(table))
    for column in dataset.features if setup.features else ():
        dataset = with_column(dataset, column.position, column.name in setup.features)
    return dataset
