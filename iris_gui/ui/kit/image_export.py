"""Render any widget as a PNG, an SVG or an animation frame, laid out for the size wanted."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter, QRegion
from PySide6.QtWidgets import QWidget

from iris_gui.ui.kit import theme
from iris_gui.ui.kit.canvas import Canvas
from iris_gui.ui.kit.plot_view import PlotView

PRINT_DPI, SCREEN_DPI = 300, 96
CM_PER_INCH = 2.54
FRAME_SIZE = QSize(1000, 720)
"""The size that animation frames are scaled to fit: sharp on a slide, small in a file."""
_MAX_ZOOM = 2.0


def size_from_cm(width_cm: float, height_cm: float) -> QSize:
    """Convert centimetres to logical pixels, so that text keeps its size on paper."""
    per_cm = SCREEN_DPI / CM_PER_INCH * theme.current().scale
    return QSize(round(width_cm * per_cm), round(height_cm * per_cm))


def render_image(widget: QWidget, size: QSize | None = None, dpi: int = PRINT_DPI) -> QImage:
    pixel_ratio = dpi / SCREEN_DPI / theme.current().scale
    with _resized(widget, size):
        image = QImage(widget.size() * pixel_ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(pixel_ratio)
        image.fill(QColor(theme.current().card))
        _render(widget, image)
    image.setDotsPerMeterX(round(dpi / CM_PER_INCH * 100))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def render_frame(widget: QWidget, size: QSize, caption: tuple[str, str]) -> QImage:
    """Render an RGBX animation frame, with the caption's two parts below, left and right."""
    style = theme.current()
    fitting = min(FRAME_SIZE.width() / size.width(), FRAME_SIZE.height() / size.height())
    pixel_ratio = min(fitting, _MAX_ZOOM / style.scale)
    image = render_image(widget, size, int(pixel_ratio * SCREEN_DPI * style.scale))
    image.setDevicePixelRatio(1)
    margin, line = 10, 24
    strip = QRect(margin, image.height() + margin, image.width(), line)
    frame = QImage(strip.right() + margin, strip.bottom() + margin, QImage.Format.Format_RGBX8888)
    frame.fill(QColor(style.card))
    with QPainter(frame) as painter:
        painter.drawImage(margin, margin, image)
        font = widget.font()
        font.setPixelSize(min(17, image.width() // 32))
        painter.setFont(font)
        painter.setPen(QColor(style.ink))
        sides = (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
        for text, side in zip(caption, sides, strict=True):
            painter.drawText(strip, side | Qt.AlignmentFlag.AlignBottom, text)
    return frame


def encode_png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs want bytes; Qt does not
    return bytes(buffer.data().data())


def render_svg(widget: QWidget, size: QSize | None = None) -> bytes:
    from PySide6.QtSvg import QSvgGenerator

    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(widget.logicalDpiX())  # or the axes stop matching the data
    generator.setTitle(widget.accessibleName())
    generator.setDescription("iris-gui")
    with _resized(widget, size):
        generator.setSize(
            widget.size() * (widget.logicalDpiX() / SCREEN_DPI / theme.current().scale)
        )
        generator.setViewBox(widget.rect())
        _render(widget, generator)
    # Elsewhere the font may be missing.
    return re.sub(rb'(<[^<>]*font-family="[^"]*)', rb"\1, sans-serif", bytes(buffer.data().data()))


@contextmanager
def _resized(widget: QWidget, size: QSize | None) -> Iterator[None]:
    """Resize the widget temporarily. Nothing is painted on screen meanwhile."""

    def fit(size: QSize) -> None:
        widget.resize(size)
        for each in (widget, *widget.findChildren(QWidget)):
            QCoreApplication.sendPostedEvents(each, QEvent.Type.LayoutRequest)
        for plot in widget.findChildren(PlotView):
            plot.getPlotItem().layout.activate()

    before = widget.size()
    parent_layout = (widget.parentWidget() or widget).layout()
    assert parent_layout
    parent_layout.setEnabled(False)  # or it would put the widget back at once
    fit(size or before)
    try:
        yield
    finally:
        fit(before)
        parent_layout.setEnabled(True)


def _render(widget: QWidget, device: QPaintDevice) -> None:
    canvases = [each for each in (widget, *widget.findChildren(Canvas)) if isinstance(each, Canvas)]
    with QPainter(device) as painter, ExitStack() as restoring:
        for plot in widget.findChildren(PlotView):
            restoring.enter_context(plot.uncached())
        for canvas in canvases:
            canvas.is_exporting = True
            restoring.callback(setattr, canvas, "is_exporting", False)
        painter.fillRect(widget.rect(), QColor(theme.current().card))
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)
