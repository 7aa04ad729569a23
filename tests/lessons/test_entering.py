"""Going into a lesson and out again loses nothing."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from iris_gui.state.job_queue import JobQueue
from iris_gui.training.presets import PRESETS
from iris_gui.ui.lessons.player import LessonWorkspace
from tests.driver import pump, until
from tests.lessons.playing import begin, play_by_clicker


def test_one_button_on_the_first_screen_offers_all_eight(app):
    app.click("lessons")
    menu = app["lessons"].findChild(QMenu)
    assert len(menu.actions()) == 8
    menu.close()
    menu.actions()[2].trigger()
    assert app.text("lessonTitle") == "3  When one line is not enough"
    app.click("lessonStep7")
    app.click("nextLesson")
    assert app.text("lessonTitle") == "4  Learning by heart"


def test_a_number_that_is_no_lesson_gets_a_message(app):
    for number in (0, -1, 9):
        app.window.start_lesson(number)
        pump()
        assert app.text("message") == f"There is no lesson {number}. The lessons run from 1 to 8."
    assert app.window.lesson is None


def test_leaving_brings_back_the_work_its_page_and_its_undo_history(app):
    app.train(5)
    app.page("results")
    project, snapshot = app.document.project, app.snapshot
    begin(app, 3)
    play_by_clicker(app)
    app.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    app.click("leaveLesson")
    until(lambda: not app.workspace.findChildren(LessonWorkspace))
    assert app.document.project is project and app.snapshot is snapshot
    assert app["resultsPage"].isVisible()
    app.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    app.settle()
    assert app.document.project.runs == ()


def test_a_run_under_way_waits_to_be_resumed(app):
    app.start_long_run()
    begin(app, 1)
    app.click("leaveLesson")
    assert app.text("train") == "Resume"


def test_closing_in_the_middle_keeps_the_users_work_and_not_the_lessons(launch):
    app = launch()
    app.workspace.trainer.use_preset("general")
    app.train(5)
    begin(app, 3)
    play_by_clicker(app)
    app.click("train")
    assert app.window.close()
    assert not any(queue.has_thread for queue in app.workspace.findChildren(JobQueue))

    again = launch()
    (copy,) = again.workspace.autosave.copies.available()
    again.drop(copy)
    assert again.snapshot.dataset.is_iris and again.snapshot.epoch == 5
    assert again.document.settings.hidden == PRESETS["general"](again.snapshot.dataset).hidden


def test_a_dropped_file_leaves_the_lesson_and_opens(app, write, iris_text):
    begin(app, 4)
    app.drop(write("mine.csv", iris_text))
    assert app.window.lesson is None and app.document.dataset.table.name == "mine.csv"


def test_changing_language_keeps_the_place_in_the_lesson(app, request):
    player = begin(app, 3, 2)
    play_by_clicker(app)
    request.getfixturevalue("in_japanese")
    assert app.text("lessonText").startswith("十字がよさそう")
    app.press(Qt.Key.Key_PageDown)
    pump()
    assert player.index == 2


def test_the_teachers_notes_can_be_shown(app):
    begin(app, 6)
    assert not app["lessonNote"].isVisible()
    app.menu("showNotes")
    assert app["lessonNote"].isVisible() and "orange squares" in app.text("lessonNote")


def test_the_last_lesson_leads_back_to_the_users_own_work(app):
    begin(app, 8, 10)
    app.click("finishLessons")
    assert app.window.lesson is None


def test_the_clicker_goes_on_to_the_next_lesson(app):
    steps = len(begin(app, 1).lesson.steps)
    begin(app, 1, steps)
    play_by_clicker(app)
    assert app.window.lesson.number == 1
    app.press(Qt.Key.Key_PageDown)
    assert app.window.lesson.number == 2
