"""Projects that hold several versions of a table."""

from dataclasses import replace

import numpy as np

from iris_gui.exports.report_parts.command import table_options
from iris_gui.jobs import run_to_end
from iris_gui.project.project import Project
from iris_gui.project.working_copy import WorkingCopy
from iris_gui.tables.editing import edits
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.assignment import inherit_assignments
from tests.making import noise, trained, untrained
from tests.project.examples import opened, saved

CHANGES = (
    lambda old: edits.with_cell(old, 5, 3, "7"),
    lambda old: edits.with_rows(old, np.ones((2, 30)), ["True", "maybe"]),
    lambda old: edits.with_rows_used(old, np.array([1, 2]), False),
    lambda old: edits.with_cell(old, 6, 4, ""),
)


def with_a_run(project, dataset):
    run = trained(dataset, "general", epochs=1, hidden=()).run
    return replace(project, dataset=dataset).with_run(len(project.runs) + 1, run)


def projects():
    """After each of the changes, and a run on it."""
    dataset = noise(1000, 30)
    yield (project := with_a_run(Project(dataset, untrained(dataset, "general").settings), dataset))
    for change in CHANGES:
        before = project.dataset_with_assignments()
        yield (project := with_a_run(project, inherit_assignments(change(before), before)))


def test_each_run_gets_its_own_table_back_though_it_is_stored_once(tmp_path):
    first, *_, last = projects()
    size = saved(first, tmp_path).stat().st_size
    path = saved(last, tmp_path)
    assert path.stat().st_size < 1.6 * size
    for before, after in zip(last.runs, opened(path).runs, strict=True):
        ours, theirs = before.run.split.dataset, after.run.split.dataset
        everything = range(len(ours.table))
        np.testing.assert_array_equal(ours.values(everything), theirs.values(everything))
        np.testing.assert_array_equal(ours.targets, theirs.targets)
        np.testing.assert_array_equal(ours.table.lines, theirs.table.lines)
        np.testing.assert_equal(vars(ours.table.edits), vars(theirs.table.edits))
        np.testing.assert_equal(ours.assignments, theirs.assignments)


def test_the_unsaved_copy_writes_only_what_changed_and_outlives_its_first_run(tmp_path):
    copy, all_of_them = WorkingCopy(path := tmp_path / "copy.irisproj"), list(projects())
    first, *later = (run_to_end(copy.update(project, False)) for project in all_of_them)
    assert max(later) < first / 5
    last = all_of_them[-1].without_run(1).without_run(2)
    run_to_end(copy.update(last, False))
    np.testing.assert_array_equal(opened(path).dataset.values([5, 6]), last.dataset.values([5, 6]))


def test_the_reports_command_starts_from_the_file_only_while_nothing_is_edited():
    dataset = noise(50, 30)
    assert run_to_end(table_options(dataset, Settings()))
    assert all(run_to_end(table_options(change(dataset), Settings())) is None for change in CHANGES)


def test_a_reopened_table_takes_a_row_without_being_copied(tmp_path):
    first, _, with_added_rows, *_ = projects()
    for project in (first, with_added_rows):
        before = opened(saved(project, tmp_path)).dataset
        after = edits.with_rows(before, np.ones((1, 30)), ["True"])
        for old, new in zip(before.table.columns, after.table.columns, strict=True):
            assert np.shares_memory(old.values, new.values)
