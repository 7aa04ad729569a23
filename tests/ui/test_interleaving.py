"""However commands overlap, they end as they do when each is left to finish before the next."""

import secrets
import sys
from itertools import count

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    precondition,
    rule,
    run_state_machine_as_test,
)

from iris_gui.jobs import run_to_end
from iris_gui.project.read import open_project
from iris_gui.state.job_queue import JobQueue, stop_all
from iris_gui.state.pacing import Speed
from iris_gui.state.workspace import Workspace
from iris_gui.tables.table import ReadOptions
from tests.making import text_of
from tests.stepping import SteppedJobs

TREES = 24
TAG, HEIGHT = 0, 1
"""Columns. A tree's tag is never edited, so the test can find the tree in any version."""
picks = st.integers(0, 99)


def trees(numbers):
    return text_of(
        tag=[n + 0.5 for n in numbers],
        height=[(7 * n) % TREES + 0.25 for n in numbers],
        girth=[(11 * n) % TREES + 0.75 for n in numbers],
        species=[("chêne", "érable")[n % 2] for n in numbers],
    )


def tags(workspace):
    return workspace.document.dataset.table.columns[TAG].values.tolist()


def describe_dataset(dataset):
    table = dataset.table
    cells = [[each.cell_text(row) for row in range(len(table))] for each in table.columns]
    features = [each.name for each in dataset.features]
    return cells, table.is_excluded.tolist(), features, dataset.classes


def describe_project(project):
    runs = [
        (
            (saved.number, saved.name, saved.run.epoch, saved.run.settings),
            saved.run.weights_at(saved.run.result_index).tolist(),
            saved.run.split.test_rows.tolist(),
            describe_dataset(saved.run.split.dataset),
        )
        for saved in project.runs
    ]
    return describe_dataset(project.dataset), project.settings, project.shown, runs


def describe(workspace):
    document, snapshot = workspace.document, workspace.document.snapshot
    return (
        describe_project(document.project),
        (snapshot.epoch, snapshot.run.settings, snapshot.model.weights.tolist()),
        (document.origin.source.raw, document.origin.options),
        [step and step.title for step in (document.next_undo, document.next_redo)],
    )


class Interleaving(RuleBasedStateMachine):
    """Gives each command to a workspace that finishes it, and to one that is stepped at random.

    The user looks at the stepped one, which lags, and points at its rows and runs.
    """

    def __init__(self, folder):
        super().__init__()
        folder.mkdir()
        self.folder, self.numbers, self.saves = folder, list(range(TREES)), 0
        self.file = folder / "trees.csv"
        self.file.write_text(trees(self.numbers), encoding="utf-8")
        self.serial, self.stepped = self.open("serial"), self.open("stepped")
        self.jobs = SteppedJobs(self.stepped)
        self.is_reloading = False

    def open(self, name):
        workspace = Workspace(self.folder / name)
        workspace.autosave.release()
        workspace.opener.open_path(self.file)
        workspace.trainer.change(epochs=2)
        workspace.trainer.set_speed(Speed.INSTANT)
        workspace.commands.flush()
        # Where a command cuts a run short depends on timing, so here a run takes no time.
        training = workspace.timeline.training
        training.start = lambda request: training.add(request, quick=True)
        return workspace

    def give(self, command):
        command(self.serial)
        self.serial.commands.flush()
        command(self.stepped)

    def give_on_row(self, pick, command):
        tag = (seen := tags(self.stepped))[pick % len(seen)]

        def on_row(workspace):
            if tag in tags(workspace):
                command(workspace, tags(workspace).index(tag))

        self.give(on_row)

    def give_on_run(self, pick, command):
        if runs := self.stepped.document.project.runs:
            self.give(lambda workspace: command(workspace, runs[pick % len(runs)].number))

    @precondition(lambda self: self.jobs.busy)
    @rule(steps=st.integers(1, 3))
    def finish_some_jobs(self, steps):
        for _ in range(steps):
            if self.jobs.busy:
                self.jobs.step()

    @rule(pick=picks, text=st.sampled_from(["40", "41", "", "tall"]))
    def edit_cell(self, pick, text):
        self.give_on_row(pick, lambda w, row: w.table_editor.edit_cell(row, HEIGHT, text))

    @rule(pick=picks, used=st.booleans())
    def use_row(self, pick, used):
        self.give_on_row(pick, lambda w, row: w.table_editor.use_rows(np.array([row]), used))

    @rule(position=st.integers(0, 2), used=st.booleans())
    def use_column(self, position, used):
        self.give(lambda w: w.editor.use_column(position, used))

    @rule(changes=st.sampled_from([{"epochs": 1}, {"epochs": 3}, {"rate": 0.5}, {"split_seed": 5}]))
    def change_setting(self, changes):
        self.give(lambda w: w.trainer.change(**changes))

    @precondition(lambda self: not self.stepped.trainer.is_training)  # or the button says Pause
    @rule(name=st.sampled_from(["toggle", "extend", "stop"]))
    def press_train(self, name):
        self.give(lambda w: getattr(w.trainer, name)())

    @rule(name=st.sampled_from(["step", "reset"]))
    def step_or_reset(self, name):
        self.give(lambda w: getattr(w.trainer, name)())

    @rule(name=st.sampled_from(["undo", "undo", "redo"]))
    def move_in_history(self, name):
        self.give(lambda w: getattr(w.history, name)())

    @rule(pick=picks)
    def delete_run(self, pick):
        self.give_on_run(pick, lambda w, number: w.run_editor.delete_run(number, ""))

    @rule(pick=picks)
    def rename_run(self, pick):
        self.give_on_run(pick, lambda w, number: w.run_editor.rename_run(number, str(pick)))

    @rule(pick=picks)
    def show_run(self, pick):
        def show(workspace, number):
            if self.serial.document.project.saved_run(number):
                workspace.timeline.show_run(number)

        self.give_on_run(pick, show)

    @rule(pick=picks)
    def reload(self, pick):
        # A queued reload reads the file at its turn, so the file must not change under it.
        if not (self.is_reloading and self.stepped.commands.busy) and len(self.numbers) > 16:
            del self.numbers[pick % len(self.numbers)]
            self.file.write_text(trees(self.numbers), encoding="utf-8")
        self.is_reloading = True
        self.give(lambda w: w.opener.reload())

    @rule(encoding=st.sampled_from(["utf_8", "cp1252"]))
    def choose_encoding(self, encoding):
        self.give(lambda w: w.opener.reread(ReadOptions(encoding=encoding)))

    @precondition(lambda self: self.saves < 2)
    @rule()
    def save(self):
        self.saves += 1
        self.give(lambda w: w.saver.save(self.saved_file(w, self.saves)))

    def saved_file(self, workspace, number):
        return self.folder / f"{number}-{workspace is self.serial}.irisproj"

    def teardown(self):
        both = self.serial, self.stepped
        try:
            for workspace in both:
                workspace.commands.flush()
                workspace.saver.queue.drain()
            for number in range(1, self.saves + 1):
                one, other = (run_to_end(open_project(self.saved_file(w, number))) for w in both)
                assert describe_project(other) == describe_project(one)
            assert describe(self.stepped) == describe(self.serial)
            while self.serial.document.next_undo:
                self.give(lambda w: w.history.undo())
                self.stepped.commands.flush()
                assert describe(self.stepped) == describe(self.serial)
        finally:
            for workspace in both:
                workspace.watcher.stop()
                stop_all(workspace.findChildren(JobQueue))
                workspace.deleteLater()


def test_interleaved_commands_end_as_they_do_one_at_a_time(qtbot, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(secrets, "randbelow", lambda _: 7)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    folders = (tmp_path / str(number) for number in count())
    run_state_machine_as_test(
        lambda: Interleaving(next(folders)),
        settings=settings(max_examples=10, stateful_step_count=25),
    )
    assert not caplog.records
