"""The main window: it holds the user's own views, or a lesson's."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QIcon,
    QKeyEvent,
    QResizeEvent,
    QSessionManager,
)
from PySide6.QtWidgets import (
    QApplication,
    QMainWindow,
    QMenuBar,
    QWidget,
)

from iris_gui.language import tr
from iris_gui.state.messages import Message
from iris_gui.state.workspace import Workspace
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.card import restore_cards
from iris_gui.ui.kit.inputs import activate
from iris_gui.ui.kit.layouts import clear_layout, container, scroll_area, vbox
from iris_gui.ui.kit.text import DETAIL, named
from iris_gui.ui.panels.files.actions import FileActions, source_from_mime_data
from iris_gui.ui.shell import appearance
from iris_gui.ui.shell.appearance import DESIGN_SIZE
from iris_gui.ui.shell.body import Body
from iris_gui.ui.shell.controls import TopBar
from iris_gui.ui.shell.menus import build_lesson_menus, build_menus
from iris_gui.ui.shell.message_bar import MessageBar

if TYPE_CHECKING:
    from iris_gui.ui.shell.lesson_host import LessonHost


class MainWindow(QMainWindow):
    """Builds the views, and handles keys, drops, closing and the theme."""

    def __init__(self, workspace: Workspace) -> None:
        if QApplication.style().name() != "fusion":
            QApplication.setStyle("Fusion")
        super().__init__()
        self.workspace = workspace
        workspace.setParent(self)
        self._commands = FileActions(self, workspace)
        self._theme: theme.Theme | None = None
        self._presenting = False
        self.lesson: LessonHost | None = None
        self._page_name = "train"
        self._warning: Message | None = None
        self.setWindowIcon(QIcon(str(theme.RESOURCES / "icons" / "app.svg")))
        self.setAcceptDrops(True)
        self.setMinimumSize(*appearance.MIN_WINDOW_SIZE)
        self.resize(*DESIGN_SIZE)
        restored = self.restoreGeometry(workspace.preferences.geometry())
        available = self.screen().availableGeometry()
        if not restored and (
            available.width() < DESIGN_SIZE[0] or available.height() < DESIGN_SIZE[1] + 40
        ):
            self.setWindowState(Qt.WindowState.WindowMaximized)  # room for the title bar
        self._views = vbox(spacing=0)
        content = container(self._views)
        content.setMinimumSize(*appearance.MIN_CONTENT_SIZE)
        scroller = named(scroll_area(content), "windowScroll")
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        scroller.viewport().ungrabGesture(Qt.GestureType.PanGesture)  # a palm beside a drawing
        self.setCentralWidget(scroller)
        appearance.apply_preferences(workspace.preferences)
        self._translate()
        self._restyle()
        self._build()
        workspace.changed.connect(self._update_title)
        workspace.saver.save_as_requested.connect(self._commands.save_as)
        workspace.document.replaced.connect(self._leave_empty_page)
        workspace.file_predictor.started.connect(lambda: self.show_page("classify"))
        workspace.opener.table_opened.connect(lambda: self.show_page("data"))
        workspace.trainer.started.connect(self._show_first_training)
        workspace.opener.unplaced_requested.connect(lambda: self.show_page("data"))

    def show_page(self, name: str) -> None:
        self.leave_lesson()
        restore_cards(self)
        self._pages.show_page(name)

    def start_lesson(self, number: int) -> None:
        """From 1. The user's own work waits, paused, until the lesson is left."""
        from iris_gui.lessons.loading import bundled_lessons
        from iris_gui.ui.shell.lesson_host import LessonHost

        count = len(bundled_lessons())
        if not 1 <= number <= count:
            text = tr("There is no lesson {number}. The lessons run from 1 to {count}.")
            message = Message(text.format(number=number, count=count), is_problem=True)
            self._active_workspace.messages.show(message)
            return
        self.workspace.trainer.pause()
        self.workspace.timeline.stop_replay()
        self._switch_to(LessonHost(self.workspace, number))

    def leave_lesson(self) -> None:
        if self.lesson:
            self._switch_to(None)

    def paste(self) -> None:
        self._commands.paste(to_classify=self._pages.current == "classify")

    def set_preference(self, key: str, value: str) -> None:
        self.workspace.preferences.set(key, value)
        # Views hold no work of their own, so new ones lose nothing. Restyling them all is slow.
        if not self.lesson:
            self._pages.discard_hidden()
        appearance.apply_preferences(self.workspace.preferences)
        if key == "language":
            self._translate()
        QTimer.singleShot(1, self, self._build if key == "language" else self._restyle)

    def toggle_presenting(self) -> None:
        self._presenting = not self._presenting
        self.setWindowState(
            self.windowState() | Qt.WindowState.WindowFullScreen
            if self._presenting
            else self.windowState() & ~Qt.WindowState.WindowFullScreen
        )
        self._show_details()
        self._restyle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            activate(self.focusWidget())  # Space always trains, so Return does its work
        elif event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif restore_cards(self):
            pass
        elif self._bar.bar.isVisible():
            self._bar.dismiss()
        elif self._presenting:
            self.toggle_presenting()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if (
            any(url.isLocalFile() for url in data.urls())
            or data.hasImage()
            or "\n" in data.text().strip()
        ):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.leave_lesson()
        self._commands.accept_source(
            source_from_mime_data(event.mimeData()), self._pages.current == "classify"
        )
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the user's file
        event.accept()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationPaletteChange:
            QTimer.singleShot(0, self, self._restyle)
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.leave_lesson()  # any warning is about the user's own work, and belongs beside it
        was_warned = self._is_warning_shown
        if not self.workspace.stop_work() and not was_warned:
            text = tr(
                "Your work could not be kept. Save it somewhere else, or close again to lose it."
            )
            self._warn_of_loss(text)
            event.ignore()
            return
        self.workspace.autosave.release()
        if not self._presenting:
            self.workspace.preferences.set("geometry", self.saveGeometry())

    def prepare_for_logout(self, manager: QSessionManager) -> None:
        """Keep unsaved work, or cancel the logout once if that fails.

        Nothing is stopped here, since another program may yet cancel the logout.
        """
        was_warned = self._is_warning_shown
        self.workspace.commands.flush()
        if self.workspace.autosave.flush() or was_warned:
            return
        self.leave_lesson()
        self._warn_of_loss(
            tr("Your work could not be kept. Save it somewhere else, or log out again to lose it.")
        )
        manager.allowsErrorInteraction()  # X11 takes a cancellation only after this request
        manager.cancel()

    @property
    def _is_warning_shown(self) -> bool:
        """A warning counts only while it is on screen, and any further work removes it."""
        return self._warning is not None and self.workspace.messages.current is self._warning

    def _warn_of_loss(self, text: str) -> None:
        self._warning = Message(text, True, ((tr("Save as…"), self._commands.save_as),), True)
        self.workspace.messages.show(self._warning)

    @property
    def _active_workspace(self) -> Workspace:
        return self.lesson.workspace if self.lesson else self.workspace

    def _leave_empty_page(self) -> None:
        """A table that has just been opened has no results yet, and no runs to compare."""
        is_empty = not self.lesson and self._pages.current in ("results", "compare")
        if is_empty and not self.workspace.document.project.runs:
            self.show_page("train")

    def _show_first_training(self) -> None:
        """Later runs may be tried out beside the table, while it is being corrected."""
        is_on_data = not self.lesson and self._pages.current == "data"
        if is_on_data and not self.workspace.document.project.runs:
            self.show_page("train")

    def _switch_to(self, lesson: "LessonHost | None") -> None:
        self._clear()
        if self.lesson:
            self.lesson.end()
        self.lesson = lesson
        self._restyle()
        self._build()

    def _translate(self) -> None:
        for workspace in {self.workspace, self._active_workspace}:
            workspace.translate()

    def _clear(self) -> None:
        if self._views.count() and not self.lesson:
            self._page_name = self._pages.current
        clear_layout(self._views)
        for action in self.actions():
            self.removeAction(action)
            action.setShortcuts([])
            action.setObjectName("")

    def _build(self) -> None:
        self._clear()
        self._bar = MessageBar(self._active_workspace)
        if lesson := self.lesson:
            menus = build_lesson_menus(self, lesson, FileActions(self, lesson.workspace))
            self._show(menus, lesson.build(self._bar, self.start_lesson, self.leave_lesson))
            self.setFocus()
        else:
            menus = build_menus(self, self.workspace, self._commands)
            body = Body(self.workspace, self._page_name)
            top = TopBar(
                self.workspace,
                body.pages.tabs,
                self._commands.open,
                self.start_lesson,
                self.toggle_presenting,
            )
            self._pages = body.pages
            self._pages.currentChanged.connect(self._hide_new_details)
            # The bar is at the foot, so that its coming moves nothing from under the pointer.
            # But a question about a new file must not be overlooked under the old one's results.
            layout = vbox(top, (body, 1), self._bar, spacing=0)
            self._bar.asking_changed.connect(
                lambda is_asking: layout.insertWidget(1 if is_asking else 2, self._bar)
            )
            self._show(menus, container(layout))
            body.controls.train.button.setFocus()

    def _show(self, menus: QMenuBar, whole: QWidget) -> None:
        self.setMenuBar(menus)
        # On the window too, or their shortcuts would stop with the menu bar hidden.
        self.addActions([a for a in self.menuBar().findChildren(QAction) if a.objectName()])
        self._views.addWidget(whole)
        whole.show()
        self._show_details()
        self._update_title()

    def _hide_new_details(self) -> None:
        if self._presenting:
            self._show_details()

    def _show_details(self) -> None:
        self.menuBar().setVisible(not self._presenting)
        for widget in self.findChildren(QWidget):
            if widget.property(DETAIL):
                widget.setVisible(not self._presenting)
            elif widget.objectName() == "endPresenting":
                widget.setVisible(self._presenting)

    def _restyle(self) -> None:
        if self._presenting:
            scale = appearance.presenting_scale(self.size(), self.lesson is not None)
        else:
            scale = appearance.usual_scale(self.size())
        is_narrow = self._presenting and appearance.is_narrow(self.size(), scale)
        if is_narrow != theme.current().is_narrow:
            restore_cards(self)  # or it would later bring back what the other layout showed
        style = theme.set_current(appearance.is_dark(self.workspace.preferences), scale, is_narrow)
        if style is not self._theme:
            self._theme = style
            self.setPalette(style.palette())
            self.setStyleSheet("")  # in place of another, a sheet is applied to everything twice
            self.setStyleSheet(style.style_sheet())
            self._active_workspace.publish_scene()

    def _update_title(self) -> None:
        saver = self.workspace.saver
        name = saver.path.name if saver.path else self.workspace.document.dataset.table.name
        title = f"{name}[*] – iris-gui", saver.is_unsaved and saver.path is not None
        if self.lesson:
            title = (
                tr("Lesson {number}").format(number=self.lesson.number) + "[*] – iris-gui",
                False,
            )
        if title != (self.windowTitle(), self.isWindowModified()):  # setting either is slow
            self.setWindowTitle(title[0])
            self.setWindowModified(title[1])
