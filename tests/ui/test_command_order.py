"""Commands that are given back to back take effect in order, and none is lost."""

import pytest
from PySide6.QtCore import Qt

from iris_gui.analysis.experiments.record import ExperimentName
from iris_gui.jobs import run_to_end
from iris_gui.project.read import open_project
from iris_gui.state import workspace
from iris_gui.state.experiment_runner import ExperimentPlan
from iris_gui.state.job_queue import JobQueue
from iris_gui.state.pacing import Speed
from tests.driver import pump, until
from tests.making import text_of
from tests.stepping import SteppedJobs

USE, KIND, HEIGHT, GIRTH = range(4)


def trees(numbers=range(30)):
    return text_of(
        height=[(7 * n) % 30 + 0.5 for n in numbers],
        girth=[(11 * n) % 30 + 0.25 for n in numbers],
        species=[("chêne", "érable")[n % 2] for n in numbers],
    )


@pytest.fixture
def file(app, write):
    app.drop(path := write("trees.csv", trees()))
    app.page("data")
    return path


def finish(app):
    """As `settle`, for a window whose command jobs are stepped."""
    queues = app.workspace.findChildren(JobQueue)

    def is_idle():
        app.workspace.commands.jobs.drain()
        return not any(queue.busy for queue in queues)

    until(is_idle)
    pump()


def type_into(app, row, section, text):
    model = app["dataTable"].model()
    model.setData(model.index(row, section), text)


def leave_out(app, row):
    app["dataTable"].setFocus()
    app["dataTable"].selectRow(row)
    app.press(Qt.Key.Key_Delete)


def column(app, section):
    return [row[section] for row in app.cells("dataTable")]


def first_height(path):
    return run_to_end(open_project(path)).dataset.table.columns[0].values[0]


def read_as(app, **choices):
    app.click("reading")
    for name, text in choices.items():
        app.choose(name, text)
    app["readingPanel"].close()


def test_a_command_on_an_empty_queue_takes_effect_at_once(app, file):
    type_into(app, 0, HEIGHT, "77")
    assert column(app, HEIGHT)[0] == "77"
    app.menu("undo")
    assert column(app, HEIGHT)[0] == "0.5"


def test_closing_keeps_a_pending_edit(app, file):
    SteppedJobs(app.workspace)
    type_into(app, 0, HEIGHT, "77")
    assert column(app, HEIGHT)[0] == "0.5"
    assert app.window.close()
    (copy,) = app.workspace.autosave.copies.available()
    assert first_height(copy) == 77


def test_save_and_export_have_the_edit_before_them_and_not_the_one_after(app, file, choose_file):
    SteppedJobs(app.workspace)
    type_into(app, 0, HEIGHT, "77")
    project = choose_file("trees.irisproj")
    app.menu("saveAs")
    table = choose_file("edited.csv")
    app.menu("saveTable")
    type_into(app, 0, HEIGHT, "88")
    finish(app)
    assert first_height(project) == 77
    assert table.read_text(encoding="utf-8-sig").splitlines()[1].startswith("77,")
    assert column(app, HEIGHT)[0] == "88" and app.window.isWindowModified()


def test_train_waits_for_an_edit_and_trains_on_it(app, file):
    app.type("epochs", "3")
    app.workspace.trainer.set_speed(Speed.INSTANT)
    SteppedJobs(app.workspace)
    type_into(app, 0, HEIGHT, "77")
    app.click("train")
    assert app.text("train") == "Pause"
    finish(app)
    assert (app.document.run.epoch, app.snapshot.dataset.values([0])[0, 0]) == (3, 77)


def test_a_queued_train_can_be_paused(app, file):
    SteppedJobs(app.workspace)
    type_into(app, 0, HEIGHT, "77")
    app.click("train")
    app.click("train")
    finish(app)
    assert (column(app, HEIGHT)[0], app.document.project.runs) == ("77", ())


def test_a_typed_setting_never_reverts(app, file):
    jobs = SteppedJobs(app.workspace)
    type_into(app, 0, HEIGHT, "77")
    type_into(app, 1, HEIGHT, "78")
    app.type("epochs", "123")
    while jobs.busy:
        assert app.text("epochs") == "123"
        jobs.step()
    assert app.text("epochs") == "123"
    assert app.document.settings.epochs == app.document.run.settings.epochs == 123


def test_a_row_that_is_left_out_during_a_reload_is_the_one_that_was_meant(app, file):
    SteppedJobs(app.workspace)
    meant, edited = column(app, HEIGHT)[5:7]
    file.write_text(trees(range(2, 30)), encoding="utf-8")
    app.menu("reload")
    leave_out(app, 5)
    type_into(app, 6, GIRTH, "99")
    finish(app)
    rows = app.cells("dataTable")
    assert len(rows) == 28
    assert [row[HEIGHT] for row in rows if row[USE] == "left out"] == [meant]
    assert [row[HEIGHT] for row in rows if row[GIRTH] == "99"] == [edited]


def test_an_edit_of_a_row_that_a_reload_drops_is_refused_and_says_so(app, file):
    SteppedJobs(app.workspace)
    file.write_text(trees(range(2, 30)), encoding="utf-8")
    app.menu("reload")
    type_into(app, 0, GIRTH, "98")
    type_into(app, 2, GIRTH, "99")
    finish(app)
    assert "98" not in column(app, GIRTH) and column(app, GIRTH)[0] == "99"
    assert "make it again" in app.text("message")


def test_an_edit_follows_its_column_through_a_reload(app, file):
    SteppedJobs(app.workspace)
    lines = (line.split(",") for line in trees().splitlines())
    file.write_text("".join(f"{b},{a},{c}\n" for a, b, c in lines), encoding="utf-8")
    app.menu("reload")
    type_into(app, 0, HEIGHT, "77")
    finish(app)
    first_row = {each.name: each.values[0] for each in app.document.dataset.features}
    assert first_row == {"girth": 0.25, "height": 77}


def test_commands_for_one_project_never_reach_the_next(app, file, write, choose_file):
    app.train(1)
    project = choose_file("trees.irisproj")
    app.menu("saveAs")
    app.settle()
    other = write("other.irisproj", saved := project.read_bytes())
    SteppedJobs(app.workspace)
    app.drop(other, wait=False)
    type_into(app, 0, HEIGHT, "77")
    app.workspace.run_editor.delete_run(1, "")
    app.menu("save")
    finish(app)
    assert app.workspace.saver.path == other and app.document.next_undo is None
    assert project.read_bytes() == other.read_bytes() == saved


def test_two_runs_are_deleted_back_to_back(app):
    for epochs in (1, 2, 3):
        app.train(epochs)
    app.page("compare")
    SteppedJobs(app.workspace)
    app.click("deleteRun")
    app["runs"].setCurrentRow(2)
    app.click("deleteRun")
    finish(app)
    assert [saved.run.epoch for saved in app.document.project.runs] == [2]


def test_an_experiment_holds_up_no_command_and_its_result_keeps_redo(app, file):
    app.type("epochs", "2")
    type_into(app, 0, HEIGHT, "77")
    app.menu("undo")
    app.workspace.experiment_runner.set_plan(ExperimentPlan(ExperimentName.FOLDS, 3))
    app.workspace.experiment_runner.toggle()
    app.menu("redo")
    assert column(app, HEIGHT)[0] == "77" and app.workspace.experiment_runner.running
    app.menu("undo")
    app.settle()
    (result,) = app.document.project.experiments
    app.menu("redo")
    assert column(app, HEIGHT)[0] == "77"
    app.menu("undo")
    app.menu("undo")
    assert app.document.project.experiments == (result,)


def test_a_long_run_holds_up_no_command(app, choose_file):
    app.start_long_run()
    path = choose_file("iris.irisproj")
    app.menu("saveAs")
    until(lambda: app.workspace.saver.path == path)
    assert app.text("train") == "Pause" and run_to_end(open_project(path)).runs[0].run.epoch


def test_cancel_ends_only_the_command_that_is_running(app, file, monkeypatch):
    monkeypatch.setattr(workspace, "SLOW_SECONDS", -1)
    SteppedJobs(app.workspace)
    type_into(app, 0, HEIGHT, "77")
    type_into(app, 1, HEIGHT, "78")
    app.click("cancel")
    finish(app)
    assert column(app, HEIGHT)[:2] == ["0.5", "78"]


def test_two_read_options_chosen_back_to_back_both_count(app, file):
    SteppedJobs(app.workspace)
    read_as(app, encoding="Windows-1252", decimal="1.5")
    finish(app)
    options = app.document.dataset.table.read_options
    assert (options.encoding, options.decimal) == ("cp1252", ".")


def test_two_words_kept_back_to_back_both_count(app, write):
    text = text_of(
        sex=["MALE", "FEMALE"] * 20 + ["NA"] * 2,
        soil=["null"] * 2 + ["clay", "clay", "sand", "sand"] * 10,
        species=["oak", "elm", "ash"] * 14,
    )
    app.drop(write("trees.csv", text))
    SteppedJobs(app.workspace)
    first, second = filter(None, map(app.workspace.opener.remedy, app.document.dataset.notes))
    for _, keep_word in (first, second):
        keep_word()
    finish(app)
    assert [len(each.categories) for each in app.document.dataset.table.columns[:2]] == [3, 3]


def test_an_undone_encoding_does_not_return_with_a_reload(app, file):
    read_as(app, encoding="Windows-1252")
    app.settle()
    assert column(app, KIND)[0] == "chÃªne"
    app.menu("undo")
    app.menu("reload")
    app.settle()
    assert column(app, KIND)[0] == "chêne"


def test_an_undone_reload_does_not_return_with_another_encoding(app, file):
    file.write_text(trees(range(20)), encoding="utf-8")
    app.menu("reload")
    app.settle()
    assert len(column(app, KIND)) == 20
    app.menu("undo")
    read_as(app, encoding="Windows-1252")
    app.settle()
    assert (len(column(app, KIND)), column(app, KIND)[0]) == (30, "chÃªne")


@pytest.mark.parametrize("leave", ["close", "open"])
def test_unsaved_work_reopens_on_the_run_that_was_on_screen(app, file, leave):
    app.train(1)
    app.train(2)
    app.workspace.autosave.flush()  # as its timer may, just before the user turns to another run
    app.workspace.timeline.show_run(1)
    if leave == "close":
        app.window.close()
    else:
        app.sample("Penguins")
    (copy,) = app.workspace.autosave.copies.available()
    assert run_to_end(open_project(copy)).shown == 1
