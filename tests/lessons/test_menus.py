"""In a lesson, every menu item that is enabled does something."""

import gc

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMessageBox

from iris_gui.jobs import run_to_end
from iris_gui.lessons.loading import bundled_lessons
from iris_gui.project.read import open_project
from iris_gui.ui.kit import theme
from iris_gui.ui.lessons.player import Phase
from tests.driver import until
from tests.lessons.playing import begin, play_by_clicker, play_step, settle

CONTROL = Qt.KeyboardModifier.ControlModifier


def trained_step(app):
    player = begin(app, 1, 4)
    play_by_clicker(app)
    assert player.workspace.document.snapshot.is_trained
    gc.collect()  # nothing but the menus need hold what they call
    return player


def test_the_file_menu_saves_what_the_lesson_shows(app, choose_file):
    player = trained_step(app)
    for name, words in (("exportPage", "Try your own"), ("savePlans", "0–6 min")):
        path = choose_file(f"{name}.html")
        app.menu(name)
        settle(player)
        assert words in path.read_text(encoding="utf-8")
    path = choose_file("step.irisproj")
    app.press(Qt.Key.Key_S, CONTROL)
    settle(player)
    assert app.text("message") == "Saved step.irisproj."
    saved, shown = run_to_end(open_project(path)).shown_run.run, player.workspace.document.run
    assert (saved.weights_at(saved.result_index) == shown.weights_at(shown.result_index)).all()
    assert app.workspace.saver.path is None


def test_saving_in_a_lesson_never_replaces_the_user_s_open_project(app, choose_file):
    path = choose_file("mine.irisproj")
    app.menu("save")
    app.settle()
    before, player = path.read_bytes(), begin(app, 2)
    app.press(Qt.Key.Key_S, CONTROL)
    settle(player)
    assert path.read_bytes() == before and player.workspace.messages.current.is_problem


def test_every_other_item_has_an_effect(app, monkeypatch):
    told = []
    monkeypatch.setattr(QMessageBox, "about", lambda *arguments: told.append(arguments))
    player = trained_step(app)
    lesson = app.window.lesson
    effects = {
        "lessonBackward": lambda: player.phase is Phase.ASKING,
        "train": lambda: player.phase is Phase.RUNNING,
        "lessonForward": lambda: player.phase is Phase.EXPLAINING,
        "showNotes": lambda: lesson.shows_notes,
        "about": lambda: told,
        "theme_dark": lambda: theme.current().card == theme.DARK.card,
        "theme_light": lambda: theme.current().card == theme.LIGHT.card,
        "theme_": lambda: not app.workspace.preferences.text("theme"),
        "language_ja": lambda: not app.text("lessonTitle").isascii(),
        "language_en": lambda: app.text("lessonTitle").isascii(),
        "language_": lambda: not app.workspace.preferences.text("language"),
        "present": app.window.isFullScreen,
        "leaveLesson": lambda: app.window.lesson is None,
    }
    names = {action.objectName() for action in app.window.menuBar().findChildren(QAction)}
    others = {name.removesuffix("Action") for name in names} - effects.keys()
    assert others == {"", "save", "saveNotes", "saveWorksheet", "savePlans", "exportPage", "quit"}
    for name, has_happened in effects.items():
        assert not has_happened(), name
        app.menu(name)
        until(has_happened, 3)
    begin(app, 1)
    app.menu("quit")
    assert not app.window.isVisible()


def test_a_move_that_leads_nowhere_is_greyed_out(app):
    def enabled():
        back, forward = (
            app.window.menuBar().findChild(QAction, f"lesson{way}Action")
            for way in ("Backward", "Forward")
        )
        back.parent().popup(app.window.pos())
        states = back.isEnabled(), forward.isEnabled()
        back.parent().hide()
        return states

    player = begin(app, len(bundled_lessons()))
    assert enabled() == (False, True)
    player.go_to(len(player.lesson.steps) - 1)
    settle(player)
    play_step(player, lambda: app.menu("lessonForward"))
    assert enabled() == (True, False)
