"""Write frames as a looping GIF, the one animation format that both slides and browsers play."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from iris_gui.jobs import Job, Progress
from iris_gui.project.atomic import write_bytes

FRAME_MS, FIRST_FRAME_MS, LAST_FRAME_MS = 100, 800, 2_500
_COLOURS = 255
"""One palette entry stays free, to mark pixels unchanged since the previous frame."""
_PALETTE_FRAMES = 4


class GifFrame(NamedTuple):
    """One frame's raw pixels."""

    size: tuple[int, int]
    pixels: bytes
    """RGBX, four bytes a pixel, in row-major order."""

    def to_image(self) -> Image.Image:
        return Image.frombytes("RGB", self.size, self.pixels, "raw", "RGBX")


def save_gif(path: Path, frames: Sequence[GifFrame]) -> Job[None]:
    yield Progress(0.0)
    palette = _shared_palette(frames)
    images: list[Image.Image] = []
    for frame in frames:
        yield Progress(0.1 + 0.6 * len(images) / len(frames))
        # Dithering would make flat colours crawl, and the file several times as large.
        images.append(frame.to_image().quantize(palette=palette, dither=Image.Dither.NONE))
    durations = [FRAME_MS] * len(images)
    durations[0], durations[-1] = FIRST_FRAME_MS, LAST_FRAME_MS
    buffer = BytesIO()
    images[0].save(
        buffer, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0
    )
    yield Progress(0.95)
    write_bytes(path, buffer.getvalue())


def _shared_palette(frames: Sequence[GifFrame]) -> Image.Image:
    """Quantise a few frames to one palette. A palette per frame would flicker."""
    (width, height), last = frames[0].size, _PALETTE_FRAMES - 1
    montage = Image.new("RGB", (width, height * _PALETTE_FRAMES))
    for index in range(_PALETTE_FRAMES):
        montage.paste(frames[index * (len(frames) - 1) // last].to_image(), (0, index * height))
    # Quantising by frequency would lose the small markers, which matter most.
    return montage.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)
