"""Sentences about photographs and sketches, and about the pretrained network that embeds them."""

from collections.abc import Iterator
from enum import StrEnum

from iris_gui import __version__
from iris_gui.language import tr
from iris_gui.notes import DatasetNote, DatasetProblem, Problem, ReadingNote, ReadingProblem
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.embedding.backbone import FEATURE_COUNT
from iris_gui.tables.embedding.sketches import needs_sketches
from iris_gui.tables.embedding.table import SKETCH
from iris_gui.text.names import class_list
from iris_gui.training.splitting.split import Split


def image_templates() -> dict[StrEnum, str]:
    return {
        ReadingNote.FILES_SKIPPED: tr("Skipped as damaged, or not a picture: {names}."),
        ReadingNote.IMAGES_TOO_LARGE: tr("Skipped as larger than {limit} megapixels: {names}."),
        ReadingProblem.IMAGE_TOO_LARGE: tr("A picture may have at most {limit} megapixels."),
        ReadingProblem.TOO_MANY_IMAGES: tr(
            "A folder of pictures may hold {limit:,} files at most."
        ),
        ReadingProblem.NO_IMAGES: tr(
            "No picture could be read. JPEG, PNG, WebP, HEIC, GIF, BMP and TIFF files can be."
        ),
        DatasetNote.IMAGES_WITHOUT_CLASS: tr(
            "Not used, because they are in no subfolder: {names}."
        ),
        DatasetNote.SIMILAR_SHOTS: tr(
            "Near-identical shots stay together, all in training or all in the test "
            "(repeats: {count:,})."
        ),
        DatasetNote.SHOTS_TOO_ALIKE: tr(
            "So many shots are nearly identical that the test has near copies of training "
            "pictures, and the score will be too good. Add pictures from other angles and places."
        ),
        DatasetProblem.NEEDS_SUBFOLDERS: tr(
            "To learn from pictures, open a folder that has a subfolder for each kind: at least "
            "two kinds, with a few pictures each."
        ),
        DatasetProblem.IMAGES_HAVE_NO_COLUMNS: tr(
            "Pictures have no columns to choose or to explain by. Their subfolders name the kinds."
        ),
        Problem.IMAGES_WANTED: tr("This network takes pictures: give it one, or a folder of them."),
        Problem.TABLE_WANTED: tr("This network learned from a table, so it cannot take pictures."),
        Problem.CANNOT_EXPORT_IMAGES: tr(
            "This export cannot carry the pretrained first stage, without which the network "
            "cannot see a picture. Save a project instead, which the window, the command line and "
            "Python all open."
        ),
    }


def image_question(dataset: Dataset) -> str:
    if dataset.table.sample == SKETCH:
        return tr("Can it learn to name what you draw?")
    text = tr("Can it learn to tell {count:,} kinds of photograph apart?")
    return text.format(count=len(dataset.classes))


def pretrained_text() -> str:
    return tr(
        "The first stage was trained by others, on other pictures, and stays fixed. What you "
        "watch is the last part learning."
    )


def image_decisions(dataset: Dataset) -> Iterator[str]:
    yield tr("The kinds of picture are: {classes}.").format(classes=class_list(dataset))
    yield tr(
        "A fixed first stage, trained by others on other pictures, turns the middle square of "
        "each picture into {count} numbers. The network learns from those."
    ).format(count=FEATURE_COUNT)


def image_split_text(split: Split) -> str:
    if needs_sketches(split.dataset):
        return sketches_wanted_text()
    text = tr("It learns from {train:,}. The {test:,} marked “test” are kept back to test it.")
    grouping = (note for note in split.dataset.notes if note.name is DatasetNote.SIMILAR_SHOTS)
    sentences = [image_templates()[note.name].format(**note.values) for note in grouping]
    return " ".join(
        [text.format(train=len(split.train_rows), test=len(split.test_rows)), *sentences]
    )


def sketches_wanted_text() -> str:
    return tr("It starts to learn once two kinds have two drawings each.")


def image_methods_text(dataset: Dataset) -> str:
    """The opening of the report's methods paragraph."""
    opening = tr(
        "A feed-forward neural network was trained with iris-gui {version} to classify {rows:,} "
        "images from {features:,} inputs each."
    ).format(version=__version__, rows=len(dataset.rows), features=FEATURE_COUNT)
    inputs = tr(
        "Those were the pooled features of a frozen MobileNetV3-Small that was pretrained on "
        "ImageNet-1k (timm/mobilenetv3_small_100.lamb_in1k), from a 224 × 224 centre crop of each "
        "image, scaled to a mean square of 1."
    )
    return f"{opening} {inputs}"
