"""Reads image files into a table of their embeddings."""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from iris_gui.jobs import Job, Progress
from iris_gui.notes import DatasetProblem, ProblemError, ReadingNote, ReadingProblem, note
from iris_gui.parallel.threads import core_count, map_threads
from iris_gui.tables.embedding.backbone import feature_map
from iris_gui.tables.embedding.files import ImageFile, find_image_files
from iris_gui.tables.embedding.pixels import (
    MAX_MEGAPIXELS,
    OversizedImageError,
    UnreadableImageError,
    decode_image,
    encode_photo,
)
from iris_gui.tables.embedding.table import EmbeddedImage, image_table, pool_features
from iris_gui.tables.table import Table

_FILES_PER_CORE = 4
"""Between two reports of progress, at which the job can be cancelled."""


def read_images(name: str, given: Sequence[Path] | bytes, needs_classes: bool) -> Job[Table]:
    """Embed each file. Those that cannot be read are skipped, and named in the table's notes."""
    files = [ImageFile(name, "", given)] if isinstance(given, bytes) else find_image_files(given)
    if needs_classes and len({file.label for file in files} - {""}) < 2:
        raise ProblemError(DatasetProblem.NEEDS_SUBFOLDERS)
    kept: list[ImageFile] = []
    images: list[EmbeddedImage] = []
    skipped = defaultdict[ReadingNote, list[str]](list)
    step = _FILES_PER_CORE * core_count()
    for start in range(0, len(files), step):
        yield Progress(start / len(files))
        batch = files[start : start + step]
        with warnings.catch_warnings(action="ignore"):  # Pillow's, on large files and odd EXIF
            results = map_threads(_embed_file, batch)
        for file, result in zip(batch, results, strict=True):
            if isinstance(result, ReadingNote):
                skipped[result].append(file.name)
            else:
                kept.append(file)
                images.append(result)
    if not images and ReadingNote.IMAGES_TOO_LARGE in skipped:
        raise ProblemError(ReadingProblem.IMAGE_TOO_LARGE, limit=MAX_MEGAPIXELS)
    if not images:
        raise ProblemError(ReadingProblem.NO_IMAGES)
    notes = [note(why, names=names, limit=MAX_MEGAPIXELS) for why, names in skipped.items()]
    table = image_table(name, [file.name for file in kept], [file.label for file in kept], images)
    return replace(table, notes=tuple(notes))


def _embed_file(file: ImageFile) -> EmbeddedImage | ReadingNote:
    """The image, or else why it is skipped."""
    try:
        pixels = decode_image(file.content)
    except OversizedImageError:
        return ReadingNote.IMAGES_TOO_LARGE
    except UnreadableImageError:
        return ReadingNote.FILES_SKIPPED
    return EmbeddedImage(pool_features(feature_map(pixels)), encode_photo(pixels))
