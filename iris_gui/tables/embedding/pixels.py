"""Decodes an image file to the square of pixels that the backbone takes, and makes thumbnails."""

import io
import sys
import threading
from contextlib import nullcontext
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from iris_gui.tables.embedding.backbone import SIDE, Pixels

MAX_MEGAPIXELS = 120

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "GIF", "BMP", "TIFF")
_LARGE_PIXELS = 16_000_000
_LARGE_IMAGE_LOCK = threading.Lock()
"""Large images are decoded one at a time, so that memory does not grow with the cores."""


class UnreadableImageError(Exception):
    """The file is no image, or a damaged one."""


class OversizedImageError(Exception):
    """Its header states more than MAX_MEGAPIXELS."""


def decode_image(content: Path | bytes) -> Pixels:
    """The middle square of the image, upright, and on white where it is transparent."""
    _register_heif()
    if isinstance(content, Path) and not content.is_file():  # opening a pipe could wait for ever
        raise UnreadableImageError
    try:
        file = io.BytesIO(content) if isinstance(content, bytes) else content
        with Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise OversizedImageError
            image.draft(None, (SIDE, SIDE))  # a JPEG is decoded at as little as an eighth
            is_large = image.width * image.height > _LARGE_PIXELS
            with _LARGE_IMAGE_LOCK if is_large else nullcontext():
                square = _middle_square(image)
                image.close()
        square = ImageOps.exif_transpose(square).convert("RGBA")
    except (OversizedImageError, Image.DecompressionBombError) as error:
        raise OversizedImageError from error
    except MemoryError:
        raise
    except Exception as error:  # the decoders fail in a dozen ways
        raise UnreadableImageError from error
    paper = Image.new("RGBA", square.size, "white")
    return np.asarray(Image.alpha_composite(paper, square).convert("RGB"))


def _middle_square(image: Image.Image) -> Image.Image:
    image.load()
    if image.mode.startswith(("I", "F")):  # more than 8 bits of grey, as microscopes write
        grey = np.asarray(image, np.float32)
        image = Image.fromarray((255 * grey / max(1, grey.max())).clip(0).astype(np.uint8))
    elif image.mode not in ("RGB", "RGBA", "L") or "transparency" in image.info:
        image = image.convert("RGBA")
    side = min(image.size)
    left, top = (image.width - side) // 2, (image.height - side) // 2
    box = (left, top, left + side, top + side)
    return image.resize((SIDE, SIDE), Image.Resampling.BICUBIC, box, reducing_gap=2)


def encode_photo(pixels: Pixels) -> bytes:
    """A JPEG thumbnail. It is made from bare pixels, so it has none of its file's metadata."""
    Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG", quality=75)
    return file.getvalue()


def encode_sketch(pixels: Pixels) -> bytes:
    """A grey PNG thumbnail."""
    Image.fromarray(pixels[..., 0]).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def shrink_thumbnail(thumbnail: bytes, side: int) -> NDArray[np.uint8]:
    """(side, side, 3) for a photograph and (side, side) for a sketch, but never enlarged."""
    image = Image.open(io.BytesIO(thumbnail), formats=("JPEG", "PNG"))
    image.thumbnail((side, side), reducing_gap=1)
    return np.asarray(image)


def open_thumbnail(thumbnail: bytes) -> Image.Image:
    """Its mode is RGB for a photograph, and L for a sketch. Raises if it is no thumbnail."""
    image = Image.open(io.BytesIO(thumbnail), formats=("JPEG", "PNG"))
    if image.size != (SIDE, SIDE) or image.mode not in ("RGB", "L"):
        raise UnreadableImageError
    image.load()
    return image


@cache
def _register_heif() -> None:
    if sys.version_info >= (3, 15):  # as pyproject.toml chooses
        from pillow_heif import register_heif_opener
    else:
        from pi_heif import register_heif_opener

    register_heif_opener(thumbnails=False)
