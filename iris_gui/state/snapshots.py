"""Jobs that prepare a snapshot for the screen, and estimates of which need no thread."""

from iris_gui.analysis.split_summary import summarise_split
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.project.project import Project
from iris_gui.tables.dataset import Dataset
from iris_gui.training.presets import input_count
from iris_gui.training.run import Run, start_run
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot, locate, take_snapshot
from iris_gui.training.splitting.split import PREVIEW_TEST_ROWS, SPLIT_SETTINGS, split_dataset

_QUICK_WORK = 40_000_000
"""Multiplications that fit in a frame or two."""


def untrained_snapshot(
    dataset: Dataset, settings: Settings, like: Run | None = None
) -> Job[Snapshot]:
    """A new run, which shares the split of `like` if that is the same.

    A reopened split is not shared, since it may have been fitted by an earlier release's rules.
    """
    is_alike = like and SPLIT_SETTINGS.isdisjoint(settings.differences(like.settings))
    if like and is_alike and like.split.dataset is dataset and not like.split.stored:
        split = like.split
    else:
        split = yield from scale_progress(split_dataset(dataset, settings), 0, 1)
    summarise_split(split)  # worked out here, off the window's thread
    return take_snapshot(start_run(split, settings))


def snapshot_at(run: Run, moment: float | None = None) -> Job[Snapshot]:
    """The snapshot at a (fractional) epoch; by default, the run's result."""
    yield Progress(0.0)
    summarise_split(run.split)  # these are worked out here, off the window's thread
    if run.epoch:
        _ = run.first_updates.recording
    return take_snapshot(run) if moment is None else take_snapshot(run, *locate(run, moment))


def project_snapshot(project: Project, like: Run | None = None) -> Job[Snapshot]:
    """The snapshot of the project's shown run, or else of an untrained one."""
    if saved_run := project.shown_run:
        return snapshot_at(saved_run.run)
    return untrained_snapshot(project.dataset, project.settings, like)


def is_quick_to_start(dataset: Dataset, settings: Settings) -> bool:
    """Whether starting such a run is too quick to be worth a thread."""
    inputs = input_count(dataset, settings.ramps)
    width = settings.members * (sum(settings.hidden) + len(dataset.classes))
    return len(dataset.table) * (inputs + width) < 100_000 and len(dataset.features) <= 64


def is_quick_to_snapshot(run: Run, moment: float | None) -> bool:
    is_result = moment is None or run.index_at(moment) == run.result_index
    rows = (
        len(run.split.test_rows) if is_result else min(len(run.split.test_rows), PREVIEW_TEST_ROWS)
    )
    each = run.settings.members * (run.network.weight_count + 20 * sum(run.network.sizes[1:]))
    return rows * each <= _QUICK_WORK
