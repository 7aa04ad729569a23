"""Unsaved work outlives a crash, a power cut and a logout."""

import os
import time
from unittest.mock import Mock

import pytest
from PySide6.QtGui import QSessionManager

from iris_gui.jobs import run_to_end
from iris_gui.project.read import open_project
from tests.driver import until
from tests.ui.test_keeping import full_disk  # noqa: F401  (a fixture)


def unsaved_copy(app):
    app.train(2)
    assert app.workspace.autosave.flush()
    (path,) = app.workspace.autosave.copies.folder.glob("*.irisproj")
    return path, path.with_name(path.name + ".lock")


@pytest.mark.parametrize("content", ["", "4321\niris-gui\nanother-computer\n0123\n4567\n"])
def test_a_lock_that_nobody_holds_hides_no_work(launch, content):
    first = launch()
    path, lock = unsaved_copy(first)
    first.window.close()
    lock.write_text(content)
    os.utime(lock, (time.time() - 1,) * 2)
    second = launch()
    second.workspace.offer_unsaved_work()
    assert "has been kept" in second.text("message")
    assert second.workspace.autosave.copies.available() == [path]


def test_an_open_window_keeps_its_lock_however_old_that_is(app):
    path, lock = unsaved_copy(app)
    os.utime(lock, (0, 0))
    copies = app.workspace.autosave.copies
    copies.discard(path)
    assert path.exists() and lock.exists() and not copies.available()


def log_out(app):
    """Return whether the window lets the logout go on."""
    manager = Mock(spec=QSessionManager)
    app.window.prepare_for_logout(manager)
    return not manager.cancel.called


def test_a_logout_keeps_the_work_and_if_called_off_has_stopped_nothing(app, write, iris_text):
    app.drop(table := write("iris.csv", iris_text))
    app.start_long_run()
    assert log_out(app)
    (copy,) = app.workspace.autosave.copies.folder.glob("*.irisproj")
    assert run_to_end(open_project(copy)).runs
    epoch = app.snapshot.run.epoch
    until(lambda: app.snapshot.run.epoch > epoch, 10)
    app.menu("stop")
    app.settle()
    table.write_text(iris_text.replace("5.1", "5.15"))
    until(lambda: app.workspace.messages.current, 10)
    assert "iris.csv" in app.text("message")


def test_a_logout_is_refused_once_if_the_work_cannot_be_kept(app, full_disk):  # noqa: F811
    app.train(2)
    app.window.start_lesson(1)
    assert not log_out(app)
    assert "log out again to lose it" in app.text("message") and app["message"].isVisible()
    app.train(3)
    assert len(app.document.project.runs) == 2
    assert not log_out(app)
    assert log_out(app)
