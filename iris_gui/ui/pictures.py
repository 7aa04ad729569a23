"""Any widget as a PNG, an SVG, or a picture on the clipboard."""

import re
from contextlib import ExitStack

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QPoint
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPaintDevice, QPainter, QRegion
from PySide6.QtWidgets import QWidget

from iris_gui.jobs import single
from iris_gui.state.workspace import Workspace
from iris_gui.storage.atomic import write_bytes
from iris_gui.ui import theme
from iris_gui.ui.dialogs import ask_to_save
from iris_gui.ui.plots.graph import Graph

SHARPNESS = 2


def image_of(widget: QWidget) -> QImage:
    image = QImage(widget.size() * SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(SHARPNESS)
    _render(widget, image)
    return image


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs want bytes; Qt does not
    return bytes(buffer.data().data())


def svg_of(widget: QWidget) -> bytes:
    from PySide6.QtSvg import QSvgGenerator

    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(widget.logicalDpiX())  # or the axes stop matching the data
    generator.setSize(widget.size())
    generator.setViewBox(widget.rect())
    generator.setTitle(widget.accessibleName())
    generator.setDescription("iris-gui")
    _render(widget, generator)
    # Elsewhere the font may be missing.
    return re.sub(rb'(<[^<>]*font-family="[^"]*)', rb"\1, sans-serif", bytes(buffer.data().data()))


def copy(widget: QWidget) -> None:
    QGuiApplication.clipboard().setImage(image_of(widget))


def save(workspace: Workspace, widget: QWidget, suffix: str) -> None:
    # Drawn first: training may go on while the dialog is open.
    picture = image_of(widget) if suffix == ".png" else svg_of(widget)
    if path := ask_to_save(widget, workspace, suffix, widget.objectName()):
        job = single(
            lambda: write_bytes(path, picture if isinstance(picture, bytes) else png_of(picture))
        )
        workspace.keeper.export(path, job)


def _render(widget: QWidget, device: QPaintDevice) -> None:
    QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # if it was just made
    with QPainter(device) as painter, ExitStack() as graphs:
        for graph in widget.findChildren(Graph):
            graphs.enter_context(graph.uncached())
        painter.fillRect(widget.rect(), QColor(theme.current().card))
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
