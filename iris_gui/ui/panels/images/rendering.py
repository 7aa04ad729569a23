"""Converts a row's pixel values to Qt images, and paints them."""

import math
from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPainterPath, QPen, QPixmap

from iris_gui.arrays import Numbers
from iris_gui.state.pad_state import PadState
from iris_gui.state.scene import Scene
from iris_gui.tables.images import RowImage, detect_image_format, row_images
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit import theme

COARSE_SIDE, FINE_SIDE = 16, 48


def has_images(split: Split) -> bool:
    return split.schema.is_embedded or detect_image_format(split.dataset) is not None


def form_image(scene: Scene, pad: PadState) -> RowImage:
    """The image in the form. It is blank while nothing is drawn or chosen."""
    if scene.split.schema.is_embedded:
        return pad.thumbnail(scene)
    form = detect_image_format(scene.split.dataset)
    assert form
    return np.asarray(form.to_images(scene.values[None])[0] * (not pad.is_pad_empty(scene)))


def to_qimage(image: Numbers, colour: str) -> QImage:
    """Convert intensities of shape (side, side), from 0 to 1, to one colour with alpha."""
    side = len(image)
    pixels = np.empty((side, side, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = theme.rgb(colour), 255 * image
    return QImage(pixels.tobytes(), side, side, 4 * side, QImage.Format.Format_RGBA8888).copy()


def upsample(image: Numbers) -> Numbers:
    """Enlarge a coarse image and sharpen its strokes, so that it reads from a distance."""
    if len(image) > COARSE_SIDE:
        return image
    lanczos = _lanczos_matrix(len(image))
    return np.asarray(np.clip((lanczos @ image @ lanczos.T - 0.2) / 0.5, 0, 1))


def draw_image(
    painter: QPainter, image: RowImage, box: QRectF, colour: str, as_pixels: bool = False
) -> None:
    """Paint the image as a square, centred in `box`."""
    length = min(box.width(), box.height())
    square = QRectF(0, 0, length, length)
    square.moveCenter(box.center())
    if isinstance(image, bytes):
        size = math.ceil(length * painter.deviceTransform().m11())
        draw_rounded(painter, _thumbnail_image(image, colour, size), square)
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not as_pixels)
    painter.drawImage(square, to_qimage(image if as_pixels else upsample(image), colour))
    painter.restore()


def draw_rounded(painter: QPainter, image: QImage, square: QRectF) -> None:
    corners, radius = QPainterPath(), min(8, square.width() / 9)
    corners.addRoundedRect(square, radius, radius)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setClipPath(corners, Qt.ClipOperation.IntersectClip)
    painter.drawImage(square, image)
    painter.restore()


def image_pixmap(image: RowImage, colour: str, size: int) -> QPixmap:
    """The image as an icon. A photograph has no colour of its own to show, so it gets a frame."""
    if not isinstance(image, bytes):
        smooth = Qt.TransformationMode.SmoothTransformation
        return QPixmap.fromImage(to_qimage(upsample(image), colour).scaledToWidth(size, smooth))
    picture = _thumbnail_image(image, colour, size)
    pixmap = QPixmap.fromImage(picture)
    if not picture.hasAlphaChannel():
        with QPainter(pixmap) as painter:
            painter.setPen(QPen(QColor(colour), size / 7))
            painter.drawRect(QRectF(pixmap.rect()))
    return pixmap


@lru_cache(maxsize=512)
def _thumbnail_image(thumbnail: bytes, colour: str, size: int) -> QImage:
    """Decode a thumbnail, at `size` if that is smaller. A sketch's ink takes the colour."""
    from iris_gui.tables.embedding.pixels import shrink_thumbnail  # Pillow is slow to import

    if not thumbnail:
        return to_qimage(np.zeros((1, 1)), colour)
    pixels = shrink_thumbnail(thumbnail, max(1, size))
    side = len(pixels)
    if pixels.ndim == 2:
        return to_qimage(np.minimum(1, 1.5 * (1 - pixels / 255)), colour)
    return QImage(pixels.tobytes(), side, side, 3 * side, QImage.Format.Format_RGB888).copy()


def image_icon(split: Split, row: int) -> QIcon | None:
    """None unless the table's rows are pictures."""
    if not has_images(split):
        return None
    return QIcon(image_pixmap(row_images(split.dataset, [row])[0], theme.current().ink, FINE_SIDE))


@cache
def _lanczos_matrix(side: int) -> Numbers:
    """The Lanczos resampling matrix, of shape (FINE_SIDE, side)."""
    offsets = (np.arange(FINE_SIDE)[:, None] + 0.5) * side / FINE_SIDE - 0.5 - np.arange(side)
    return np.asarray(np.sinc(offsets) * np.sinc(offsets / 2) * (np.abs(offsets) < 2))
