"""Converts a row's pixel values to Qt images, and paints them."""

from functools import cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap

from iris_gui.arrays import Numbers
from iris_gui.state.scene import Scene
from iris_gui.tables.images import detect_image_format, row_images
from iris_gui.training.splitting.split import Split
from iris_gui.ui.kit import theme

COARSE_SIDE, FINE_SIDE = 16, 48


def has_images(split: Split) -> bool:
    return detect_image_format(split.dataset) is not None


def form_image(scene: Scene) -> Numbers:
    """The form's values as an image of shape (side, side)."""
    form = detect_image_format(scene.split.dataset)
    assert form
    return np.asarray(form.to_images(scene.values[None])[0])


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
    painter: QPainter, image: Numbers, box: QRectF, colour: str, as_pixels: bool = False
) -> None:
    """Paint the image as a square, centred in `box`."""
    length = min(box.width(), box.height())
    square = QRectF(0, 0, length, length)
    square.moveCenter(box.center())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not as_pixels)
    painter.drawImage(square, to_qimage(image if as_pixels else upsample(image), colour))
    painter.restore()


def image_icon(split: Split, row: int) -> QIcon | None:
    """None unless the table's rows are pictures."""
    if not has_images(split):
        return None
    image = to_qimage(upsample(row_images(split.dataset, [row])[0]), theme.current().ink)
    return QIcon(QPixmap.fromImage(image))


@cache
def _lanczos_matrix(side: int) -> Numbers:
    """The Lanczos resampling matrix, of shape (FINE_SIDE, side)."""
    offsets = (np.arange(FINE_SIDE)[:, None] + 0.5) * side / FINE_SIDE - 0.5 - np.arange(side)
    return np.asarray(np.sinc(offsets) * np.sinc(offsets / 2) * (np.abs(offsets) < 2))
