"""Unsaved work outlives a crash, a power cut and a logout."""

import os
import time

import pytest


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
