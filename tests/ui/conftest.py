import random
import secrets
import sys

import pytest
from PySide6.QtWidgets import QFileDialog

from iris_gui.state.job_queue import JobQueue
from tests.driver import Driver


@pytest.fixture
def launch(qtbot, tmp_path, caplog, monkeypatch):
    """Opens windows that share one home. A leaked thread or a logged fault fails the test."""
    monkeypatch.setattr(secrets, "randbelow", random.Random(0).randrange)  # the runs' seeds
    for dialog in ("getOpenFileName", "getSaveFileName"):  # a real one would wait for ever
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: ("", ""))
    apps, interval = [], sys.getswitchinterval()

    def launch():
        apps.append(Driver(tmp_path / "home"))
        return apps[-1]

    yield launch
    for app in apps:
        app.window.close()
        app.window.close()
        assert not any(queue.has_thread for queue in app.workspace.findChildren(JobQueue))
        app.close()
    sys.setswitchinterval(interval)
    assert not caplog.get_records("call")


@pytest.fixture
def app(launch):
    return launch()


@pytest.fixture
def choose_file(launch, monkeypatch, tmp_path):
    """Stands in for the system's file dialog."""

    def choose_file(name):
        for dialog in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(tmp_path / name), ""))
        return tmp_path / name

    return choose_file
