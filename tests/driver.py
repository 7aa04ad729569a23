"""Works the real window as a person would. Tests, benchmarks and screenshots all use it."""

import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from iris_gui.state.job_queue import JobQueue
from iris_gui.state.workspace import Workspace
from iris_gui.ui.shell.window import MainWindow

LEFT = Qt.MouseButton.LeftButton


def pump(milliseconds=1):
    """Run the event loop. Unlike QTest.qWait, this lets the worker have the interpreter."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        pump()


def _is_on_screen(menu):
    return menu.parentWidget() is not None and menu.parentWidget().isVisible()


class Driver:
    def __init__(self, home, size=(1280, 720)):
        self.workspace = Workspace(Path(home))
        self.document = self.workspace.document
        self.window = MainWindow(self.workspace)
        self.window.showNormal()
        self.window.resize(*size)
        self.window.activateWindow()
        pump()

    @property
    def snapshot(self):
        return self.document.snapshot

    def __getitem__(self, name):
        found = self.window.findChildren(QWidget, name)
        assert found, f"no widget is called {name}"
        return next((widget for widget in found if widget.isVisible()), found[0])

    def text(self, name):
        return self[name].text()

    def click(self, name, at=None):
        widget = self[name] if isinstance(name, str) else name
        if not widget.isVisible():
            pump()  # a new widget is shown by the event loop
        assert widget.isVisible(), f"{name} is hidden"
        QTest.mouseClick(widget, LEFT, pos=QPointF(at).toPoint() if at else QPoint())

    def drag(self, widget, *places):
        """Press at the first of these pixels, move through the rest, and let go."""
        first, *others = (QPointF(place).toPoint() for place in places)
        QTest.mousePress(widget, LEFT, pos=first)
        for place in others:
            QTest.mouseMove(widget, place)
        QTest.mouseRelease(widget, LEFT, pos=(others or [first])[-1])

    def drag_in_plot(self, name, *places):
        """The same, in the plot's own coordinates."""
        plot = self[name]
        plot.repaint()
        self.drag(plot, *(QPointF(*plot.axes.to_pixels(np.array(place))) for place in places))

    def type(self, name, text):
        widget = self[name]
        widget.setFocus()
        widget.selectAll()
        QTest.keyClick(widget, Qt.Key.Key_Backspace)
        if text.isascii():
            QTest.keyClicks(widget, text)
        else:
            widget.insert(text)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(QApplication.focusWidget() or self.window, key, modifier)

    def choose(self, name, text):
        index = self[name].findText(text)
        assert index >= 0, f"{name} does not offer {text}"
        self[name].setCurrentIndex(index)

    def menu(self, name):
        actions = self.window.findChildren(QAction, f"{name}Action")
        # A panel's menu may be there twice, on two pages.
        shown = [a for a in actions if any(map(_is_on_screen, a.associatedObjects()))]
        (shown or actions)[0].trigger()

    def page(self, name):
        index = self["pages"].indexOf(self[f"{name}Page"])
        self.click("tabs", self["tabs"].tabRect(index).center())
        pump()

    def decisions(self):
        """All that the Data page lists under Details."""
        self.click("details")
        text = self.text("decisions")
        self["detailsPanel"].close()
        return text

    def drop(self, path, wait=True):
        data, actions = QMimeData(), Qt.DropAction.CopyAction
        data.setUrls([QUrl.fromLocalFile(str(path))])
        for kind, at in ((QDragEnterEvent, QPoint(300, 300)), (QDropEvent, QPointF(300, 300))):
            event = kind(at, actions, data, LEFT, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(self.window, event)
        if wait:
            self.settle()

    def sample(self, title):
        next(a for a in self["tableButton"].menu().actions() if a.text() == title).trigger()
        self.settle()

    def train(self, epochs=None):
        if epochs:
            self.type("epochs", str(epochs))
        self.click("instant")
        self.click("train")
        self.settle()

    def settle(self):
        queues = self.workspace.findChildren(JobQueue)
        until(lambda: not any(queue.busy for queue in queues), 600)
        pump()

    def close(self):
        if not self.window.close():
            self.window.close()
        self.window.deleteLater()
        pump()

    def cells(self, name, role=Qt.ItemDataRole.DisplayRole):
        model = self[name].model()
        columns = range(model.columnCount())
        return [[model.index(r, c).data(role) for c in columns] for r in range(model.rowCount())]

    def weights_shown(self):
        return [
            list(map(float, row)) for row in self.cells("weightTable", Qt.ItemDataRole.EditRole)
        ]

    def fill_form(self, *texts):
        for i, text in enumerate(texts):
            self.type(f"measurement{i}", text)

    def start_long_run(self):
        self.type("epochs", "1000000")
        self.click("instant")
        self.click("train")
        until(lambda: self.snapshot.epoch > 0)
