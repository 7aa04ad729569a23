"""No work is lost."""

import os
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QTimer

from iris_gui.jobs import run_to_end
from iris_gui.project.read import open_project
from iris_gui.state.files import autosave, unsaved_copies
from iris_gui.tables.samples import sample_text
from tests.driver import until


@pytest.fixture
def full_disk(monkeypatch):
    """Gives a function that frees some room again."""

    def full(*arguments, **options):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(sqlite3, "connect", full)
    return monkeypatch.undo


def save_as(app, choose_file, name):
    path = choose_file(name)
    app.menu("saveAs")
    app.settle()
    return path


def actions(app):
    return dict(app.workspace.messages.current.actions)


def test_a_project_reopens_without_its_csv(launch, write, choose_file):
    first, table = launch(), write("wine.csv", sample_text("wine"))
    first.drop(table)
    first.train(5)
    path = choose_file("wine")
    first.menu("save")
    first.settle()
    table.unlink()
    first.window.close()
    second = launch()
    assert not second.workspace.autosave.copies.available()
    second.drop(path.with_suffix(".irisproj"))
    assert np.array_equal(second.snapshot.model.weights, first.snapshot.model.weights)
    assert second.text("verdict") == first.text("verdict")
    second.drop(write("cut.irisproj", path.with_suffix(".irisproj").read_bytes()[:900]))
    assert "damaged" in second.text("message") and len(second.document.project.runs) == 1


def test_closing_in_mid_run_keeps_the_work_and_offers_it_once(launch):
    first = launch()
    first.start_long_run()
    assert first.window.close()
    second = launch()
    second.workspace.offer_unsaved_work()
    second.click("messageAction")
    second.settle()
    assert (second.weights_shown(), second.text("train")) == (first.weights_shown(), "Resume")
    assert second.workspace.saver.path is None
    second.window.close()
    third = launch()
    third.workspace.offer_unsaved_work()
    assert not third["messageBar"].isVisible()
    assert len(third.workspace.autosave.copies.available()) == 1


def test_two_windows_keep_their_own_work_without_being_asked(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(autosave, "AUTOSAVE_INTERVAL_MS", 20)
    apps = [launch(), launch()]
    for app in apps:
        app.train(3)
    until(lambda: all(app.workspace.autosave.is_work_safe for app in apps))
    assert len(list(tmp_path.glob("home/unsaved/*.irisproj"))) == 2
    assert not apps[0].workspace.autosave.copies.available()  # both are in use
    apps[1].window.close()
    assert len(apps[0].workspace.autosave.copies.available()) == 1


def test_restored_work_that_goes_on_leaves_one_copy(launch):
    first = launch()
    first.train(3)
    first.window.close()
    second = launch()
    second.drop(second.workspace.autosave.copies.available()[0])
    second.train(3)
    second.window.close()
    (copy,) = second.workspace.autosave.copies.available()
    assert len(run_to_end(open_project(copy)).runs) == 2


def test_the_guard_on_closing_works_every_time(app, full_disk):
    for _ in range(2):
        app.train(3)
        assert not app.window.close()
        assert "could not be kept" in app.text("message")
    assert app.window.close()


def test_on_a_full_disk_opening_another_file_discards_nothing_unasked(app, write, full_disk):
    app.train(3)
    app.drop(write("wine.csv", sample_text("wine")))
    assert "could not be kept" in app.text("message") and "disk is full" in app.text("message")
    assert app.document.dataset.is_iris and len(app.document.project.runs) == 1
    actions(app)["Lose it and go on"]()
    assert app.document.dataset.table.name == "wine.csv"


def test_a_second_window_does_not_erase_what_the_first_has_saved(launch, choose_file):
    first, second = launch(), launch()
    first.train(2)
    path = save_as(first, choose_file, "shared.irisproj")
    second.drop(path)
    for app, epochs in ((first, 3), (second, 4)):
        app.train(epochs)
        app.menu("save")
        app.settle()
    assert "has changed this file" in second.text("message")
    assert [kept.run.epoch for kept in run_to_end(open_project(path)).runs] == [2, 3]
    actions(second)["Replace it"]()
    second.settle()
    assert [kept.run.epoch for kept in run_to_end(open_project(path)).runs] == [2, 4]


def test_a_read_only_project_is_not_overwritten(app, choose_file):
    app.train(2)
    path = save_as(app, choose_file, "final.irisproj")
    path.chmod(0o444)
    before = path.read_bytes()
    app.train(3)
    app.menu("save")
    app.settle()
    assert "read-only" in app.text("message") and path.read_bytes() == before
    choose_file("other.irisproj")
    app.click("messageAction")
    app.settle()
    assert len(run_to_end(open_project(path.with_name("other.irisproj"))).runs) == 2


def test_no_export_replaces_a_table_that_is_in_use(app, write, choose_file, iris_text):
    tables = write("mine.csv", iris_text), write("new.csv", iris_text)
    app.drop(tables[0])
    app.train(2)
    app.workspace.file_predictor.predict_file(tables[1])
    app.settle()
    for table in tables:
        choose_file(table.name)
        app.click("saveClassified")
        app.settle()
        assert "would overwrite" in app.text("message")
        assert table.read_text(encoding="utf-8") == iris_text


def test_a_weight_edit_that_overflows_is_refused(app, write):
    rows = "".join(f"{n}e34,{n % 3}.5,{'ab'[n > 9]}\n" for n in range(1, 20))
    app.drop(write("huge.csv", "mass,size,class\n" + rows))
    app.choose("preset", "Hidden layer")
    app.train(2)
    before = app.snapshot
    app.click("showWeights")
    app.menu("rawWeights")
    model = app["weightTable"].model()
    model.setData(model.index(0, 0), "1e9")
    app.settle()
    assert "too large" in app.text("message") and app.snapshot is before


def test_only_copies_of_an_unchanged_sample_expire(app, write, monkeypatch):
    monkeypatch.setattr(unsaved_copies, "KEEP_AT_LEAST", 1)
    app.drop(write("laboratory.csv", sample_text("wine")))
    for title in ("Penguins", "Iris", "Iris", "Iris"):
        app.train(1)
        if app.document.dataset.table.sample == "penguins":
            app.workspace.run_editor.rename_run(1, "mine")
        app.sample(title)
    copies = app.workspace.autosave.copies
    for path in copies.available():
        os.utime(path, (0, time.time() - 400 * 86_400))
        assert os.name != "posix" or path.stat().st_mode & 0o777 == 0o600
    copies.remove_expired()
    names = [path.stem.partition("-")[0] for path in copies.available()]
    assert (sorted(names[:2]), names[2:]) == (["laboratory", "penguins"], ["iris"])


def train_and_be_terminated():
    """In a process of its own."""
    from PySide6.QtWidgets import QApplication

    from iris_gui.app import main

    def act():
        (window,) = (each for each in qt.topLevelWidgets() if each.inherits("QMainWindow"))
        window.workspace.trainer.step()
        window.workspace.commands.flush()
        os.kill(os.getpid(), signal.SIGTERM)

    qt = QApplication([])
    QTimer.singleShot(0, act)
    main([])


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signal")
def test_a_terminated_window_keeps_its_work(tmp_path):
    program = f"import {__name__} as tests; tests.train_and_be_terminated()"
    subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | {"IRIS_GUI_HOME": str(tmp_path)},
        cwd=Path(__file__).parents[2],
        check=True,
        timeout=60,
    )
    (copy,) = tmp_path.glob("unsaved/*.irisproj")
    assert run_to_end(open_project(copy)).runs[0].run.epoch == 1
