"""The menu bar, and with it every keyboard shortcut."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Protocol

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QMessageBox

from iris_gui import __version__
from iris_gui.exports import rows
from iris_gui.exports.credits import SOURCES
from iris_gui.language import tr
from iris_gui.state.files.unsaved_copies import copy_title
from iris_gui.state.workspace import Workspace
from iris_gui.text.names import sample_titles
from iris_gui.ui.kit.buttons import add_action, add_toggle
from iris_gui.ui.panels.files.actions import FileActions
from iris_gui.ui.shell.controls import add_lessons
from iris_gui.ui.shell.pages import page_titles
from iris_gui.ui.shell.samples_menu import add_samples
from iris_gui.ui.shell.translation import LANGUAGES

if TYPE_CHECKING:
    from iris_gui.ui.shell.lesson_host import LessonHost

Key = QKeySequence.StandardKey


class MenuHost(Protocol):
    """What the menus ask of the window."""

    def close(self) -> bool: ...
    def paste(self) -> None: ...
    def show_page(self, name: str) -> None: ...
    def start_lesson(self, number: int) -> None: ...
    def leave_lesson(self) -> None: ...
    def toggle_presenting(self) -> None: ...
    def set_preference(self, key: str, value: str) -> None: ...


def build_menus(host: MenuHost, workspace: Workspace, commands: FileActions) -> QMenuBar:
    bar, trainer = QMenuBar(), workspace.trainer

    menu = bar.addMenu(tr("&File"))
    _add(menu, "open", tr("&Open…"), commands.open, Key.Open)
    _add(menu, "openFolder", tr("Open a &folder of pictures…"), commands.open_folder)
    add_samples(menu.addMenu(tr("Sa&mples")), workspace)
    _fill_file_menu(menu.addMenu(tr("&Recent files")), workspace, unsaved=False)
    _fill_file_menu(menu.addMenu(tr("&Unsaved work")), workspace, unsaved=True)
    menu.addSeparator()
    _add(menu, "save", tr("&Save project"), commands.save, Key.Save)
    _add(menu, "saveAs", tr("Save project &as…"), commands.save_as, Key.SaveAs, "Ctrl+Shift+S")
    menu.addSeparator()
    _add(menu, "classify", tr("&Classify a file…"), commands.classify, "Ctrl+L")
    export = menu.addMenu(tr("&Export"))
    _add(export, "exportReport", tr("Report (HTML)…"), commands.export_report)
    _add(export, "exportPage", tr("Take-away page (HTML)…"), commands.export_takeaway)
    for what, text, make_rows in (
        ("weights", tr("Weights…"), rows.weight_rows),
        ("history", tr("Error history…"), rows.history_rows),
        ("outputs", tr("Test outputs…"), rows.prediction_rows),
    ):
        _add(export, f"export{what.title()}", text, partial(commands.export_rows, what, make_rows))
    _add(export, "exportOnnx", tr("Network (ONNX)…"), commands.export_onnx)
    menu.addSeparator()
    _add(menu, "quit", tr("&Quit"), host.close, Key.Quit, "Ctrl+Q")

    menu = bar.addMenu(tr("&Edit"))
    undo = _add(menu, "undo", tr("&Undo"), workspace.history.undo, Key.Undo)
    redo = _add(menu, "redo", tr("&Redo"), workspace.history.redo, Key.Redo)
    menu.aboutToShow.connect(partial(_label_undo_redo, workspace, undo, redo))
    menu.addSeparator()
    _add(menu, "paste", tr("&Paste cells"), host.paste, Key.Paste)

    menu = bar.addMenu(tr("&Run"))
    _add(menu, "train", tr("&Train or pause"), trainer.toggle, "Space", "F5").setAutoRepeat(False)
    _add(menu, "step", tr("Step one epoch"), trainer.step, "F6")
    _add(menu, "stop", tr("Stop this run here"), trainer.stop, "Shift+F5")
    _add(menu, "extend", tr("Train more"), trainer.extend, "F7")
    _add(menu, "reset", tr("Reset to an untrained network"), trainer.reset, "Ctrl+R")
    menu.addSeparator()
    _add(menu, "replay", tr("Replay this run"), workspace.timeline.toggle_replay, "F8")

    menu = bar.addMenu(tr("&View"))
    for number, (name, title) in enumerate(page_titles().items(), 1):
        _add(menu, f"{name}Page", title, partial(host.show_page, name), f"Ctrl+{number}")
    menu.addSeparator()
    _add_appearance(menu, host, workspace)
    add_lessons(_add_help(bar).addMenu(tr("&Lessons")), host.start_lesson)
    return bar


def build_lesson_menus(host: MenuHost, lesson: "LessonHost", commands: FileActions) -> QMenuBar:
    """Nothing here reaches the user's own work."""
    bar, player = QMenuBar(), lesson.player

    menu = bar.addMenu(tr("&File"))
    _add(menu, "save", tr("&Save this step as a project…"), lesson.save_project, Key.Save)
    _add(menu, "saveNotes", tr("Teacher's notes to print (HTML)…"), lesson.save_notes, Key.Print)
    _add(menu, "saveWorksheet", tr("Worksheet to print (HTML)…"), lesson.save_worksheet)
    _add(menu, "savePlans", tr("Lesson plans to print (HTML)…"), lesson.save_plans)
    _add(menu, "exportPage", tr("Take-away page (HTML)…"), commands.export_takeaway)
    menu.addSeparator()
    _add(menu, "quit", tr("&Quit"), host.close, Key.Quit, "Ctrl+Q")

    menu = bar.addMenu(tr("&View"))
    notes = add_toggle(menu, "showNotes", tr("Teacher's &notes"), lesson.show_notes)
    notes.setChecked(lesson.shows_notes)
    _add_appearance(menu, host, lesson.workspace)

    menu = bar.addMenu(tr("&Lessons"))
    go_on = partial(lesson.forward, host.start_lesson)
    forward = _add(menu, "lessonForward", tr("Do what comes next"), go_on, "PgDown")
    backward = _add(menu, "lessonBackward", tr("Go back"), player.backward, "PgUp")
    perform = _add(menu, "train", tr("Try this step, or pause it"), player.perform, "Space")
    for action in (forward, backward, perform):
        action.setAutoRepeat(False)

    def enable_moves(is_open: bool) -> None:
        """Only while the menu is open, since a disabled item's key would go to another widget."""
        backward.setEnabled(not (is_open and lesson.is_at_the_start))
        forward.setEnabled(not (is_open and lesson.is_at_the_very_end))

    menu.aboutToShow.connect(lambda: enable_moves(True))
    menu.aboutToHide.connect(lambda: enable_moves(False))
    _add(menu, "leaveLesson", tr("Leave the lesson"), host.leave_lesson)
    add_lessons(menu, host.start_lesson)
    _add_help(bar)
    return bar


def _add_appearance(menu: QMenu, host: MenuHost, workspace: Workspace) -> None:
    _add(menu, "present", tr("&Present"), host.toggle_presenting, Key.FullScreen, "F11")
    themes = {"": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
    languages = {"": tr("As the system"), **LANGUAGES}
    for key, title, options in (
        ("theme", tr("T&heme"), themes),
        ("language", tr("&Language"), languages),
    ):
        group = QActionGroup(submenu := menu.addMenu(title))
        for value, text in options.items():
            action = _add(submenu, f"{key}_{value}", text, partial(host.set_preference, key, value))
            action.setCheckable(True)
            action.setChecked(workspace.preferences.text(key) == value)
            group.addAction(action)


def _add_help(bar: QMenuBar) -> QMenu:
    menu = bar.addMenu(tr("&Help"))
    _add(menu, "about", tr("&About"), lambda: _about(bar))
    return menu


def _add(
    menu: QMenu, name: str, text: str, action: Callable[[], object], *keys: Key | str
) -> QAction:
    item = add_action(menu, name, text, action)
    standard = [
        each for key in keys if isinstance(key, Key) for each in QKeySequence.keyBindings(key)
    ]
    # Where the system has a standard key, that comes first; one given as text is the fallback.
    item.setShortcuts(
        list(dict.fromkeys([*standard, *(QKeySequence(k) for k in keys if isinstance(k, str))]))
    )
    return item


def _label_undo_redo(workspace: Workspace, undo: QAction, redo: QAction) -> None:
    document = workspace.document
    for action, verb, step in (
        (undo, tr("&Undo"), document.next_undo),
        (redo, tr("&Redo"), document.next_redo),
    ):
        action.setText(f"{verb}: {step.title}" if step else verb)


def _fill_file_menu(menu: QMenu, workspace: Workspace, unsaved: bool) -> None:
    def fill() -> None:
        menu.clear()
        paths = (
            workspace.autosave.copies.available()
            if unsaved
            else workspace.preferences.recent_files()
        )
        for path in paths:
            text = copy_title(path) if unsaved else str(path)
            menu.addAction(text.replace("&", "&&"), partial(workspace.opener.open_path, path))
        if not paths:
            menu.addAction(tr("none")).setEnabled(False)

    menu.setObjectName("unsavedMenu" if unsaved else "recentMenu")
    menu.aboutToShow.connect(fill)


def _about(bar: QMenuBar) -> None:
    lines = [
        f"iris-gui {__version__}",
        tr("Watch a small neural network learn, then use it. MIT licence."),
        *(f"{sample_titles()[name]}: {source}" for name, source in SOURCES.items()),
    ]
    QMessageBox.about(bar.window(), "iris-gui", "\n\n".join(lines))
