import os
import sqlite3
import subprocess
import sys
from dataclasses import replace

import pytest

from iris_gui.jobs import run_to_end
from iris_gui.notes import Problem
from iris_gui.project.project import Project
from iris_gui.project.working_copy import WorkingCopy, may_expire
from iris_gui.training.run import train
from iris_gui.training.settings import Settings
from tests.making import noise, problem_of, untrained
from tests.project.examples import FIXTURES, full_project, opened


@pytest.fixture
def copy(tmp_path):
    return WorkingCopy(tmp_path / "copy.irisproj")


def test_the_table_is_written_once_while_a_run_trains(copy):
    run = untrained(noise(2000, 20), "general", epochs=6, hidden=(2,))
    project = Project(run.split.dataset, run.settings).with_run(1, run)
    first = run_to_end(copy.update(project, False))
    for partial in filter(None, (progress.partial for progress in train(run))):
        assert run_to_end(copy.update(project.with_run(1, partial), False)) < first / 20
        assert opened(copy.path).shown_run.run.checkpoint_epochs == partial.checkpoint_epochs
    assert copy.path.stat().st_size < 1.5 * first


def test_a_new_copy_takes_nothing_from_an_earlier_one_in_the_same_file(copy, iris, penguins):
    for dataset in (iris, penguins):
        run_to_end(WorkingCopy(copy.path).update(Project(dataset, Settings()), False))
        assert opened(copy.path).dataset.classes == dataset.classes


def test_it_says_whether_it_may_expire(copy, iris):
    for wanted in (True, False):
        run_to_end(copy.update(Project(iris, Settings()), wanted))
        assert may_expire(copy.path) is wanted


@pytest.mark.skipif(os.name != "posix", reason="it needs POSIX permissions")
def test_only_its_owner_can_read_it_or_its_journal(copy, iris):
    run_to_end(copy.update(Project(iris, Settings()), False))
    next(job := copy.update(full_project(), False))
    assert [path.stat().st_mode & 0o777 for path in copy.path.parent.iterdir()] == [0o600] * 2
    job.close()


def test_a_stopped_update_changes_nothing(copy, iris):
    next(job := copy.update(full_project(), False))
    job.close()
    assert not copy.path.exists()
    run_to_end(copy.update(Project(iris, Settings()), False))
    next(job := copy.update(full_project(), False))
    job.close()
    assert opened(copy.path).dataset.is_iris
    run_to_end(copy.update(full_project(), False))
    assert len(opened(copy.path).runs) == 3


def test_a_full_disk_leaves_it_as_it_was_and_it_catches_up_later(copy, iris, monkeypatch):
    run_to_end(copy.update(project := Project(iris, Settings()), False))
    larger, connect = replace(project, runs=full_project().runs), sqlite3.connect

    def without_room(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")  # SQLite raises this to the present size
        return database

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", without_room)
        assert problem_of(run_to_end, copy.update(larger, False)).name is Problem.CANNOT_WRITE
    assert not opened(copy.path).runs
    run_to_end(copy.update(larger, False))
    assert len(opened(copy.path).runs) == 3


def test_a_kill_leaves_it_as_it_was(copy):
    # The new table is larger than SQLite's cache, so that part of it has reached the file.
    program = """
import os, sys, numpy
from tests.project.examples import *
from iris_gui.project.working_copy import WorkingCopy
table = (project := opened(VERSION_1)).dataset.table
large = replace(project.dataset, table=replace(table, lines=numpy.zeros(2_000_000, "i4")))
for _ in WorkingCopy(Path(sys.argv[1])).update(Project(large, project.settings), False):
    if os.path.getsize(sys.argv[1]) > 2_000_000:
        os._exit(9)
"""
    run_to_end(copy.update(full_project(), False))
    done = subprocess.run([sys.executable, "-c", program, copy.path], cwd=FIXTURES.parents[1])
    assert done.returncode == 9
    assert len(opened(copy.path).runs) == 3
