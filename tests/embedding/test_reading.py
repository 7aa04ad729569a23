"""Image files and folders, as people have them."""

import io
import os
import shutil
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageEnhance

from iris_gui.jobs import run_to_end
from iris_gui.notes import DatasetNote, DatasetProblem, ProblemError, ReadingProblem
from iris_gui.tables.embedding import files
from iris_gui.tables.embedding.pixels import decode_image
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import load_source
from iris_gui.text.notes import note_text
from iris_gui.training.presets import default_settings
from iris_gui.training.splitting.split import split_dataset
from tests.embedding.conftest import copy_photos, photos_of

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def open_folder(path):
    return run_to_end(make_dataset(run_to_end(read_table(load_source(path)))))


def encoded(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def red_over_blue():
    image = Image.new("RGB", (96, 64), BLUE)
    image.paste(RED, (0, 0, 96, 32))
    return image


def assert_halves(content, top, bottom):
    pixels = decode_image(content).astype(int)
    assert pixels.shape == (224, 224, 3)
    assert np.abs(pixels[:80] - top).max() < 20 and np.abs(pixels[-80:] - bottom).max() < 20


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_photograph_is_turned_as_its_exif_says(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    stored = red_over_blue().transpose(Image.Transpose.ROTATE_90)
    assert_halves(encoded(stored, kind, exif=exif), RED, BLUE)


def test_a_phones_heic_file_is_turned_once():
    assert_halves(Path(__file__).with_name("turned.heic"), RED, BLUE)


def test_every_colour_mode_gives_the_colours_that_a_viewer_shows():
    image = red_over_blue()
    assert_halves(encoded(image.convert("CMYK"), "JPEG"), RED, BLUE)
    assert_halves(encoded(image.convert("L"), "JPEG"), 76, 29)
    palette = image.quantize(2)
    assert_halves(encoded(palette, "PNG", transparency=palette.getpixel((0, 63))), RED, WHITE)
    clear = image.convert("RGBA")
    clear.paste((0, 0, 0, 0), (0, 32, 96, 64))
    assert_halves(encoded(clear, "PNG"), RED, WHITE)
    deep = np.repeat(np.array([4000, 1000], np.uint16), 32 * 96).reshape(64, 96)
    assert_halves(encoded(Image.fromarray(deep), "PNG"), 255, 64)


def png_claiming(side):
    content = bytearray(encoded(Image.new("L", (1, 1)), "PNG"))
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return content


def test_stray_damaged_and_oversized_files_are_named_and_skipped(folder):
    (folder / "daisy" / "notes.txt").write_text("no picture")
    (folder / "daisy" / "cut.jpg").write_bytes(photos_of("rose")[0].read_bytes()[:2000])
    (folder / "daisy" / ".DS_Store").write_text("the system's own")
    (folder / "tulip" / "large.png").write_bytes(png_claiming(12_000))
    (folder / "tulip" / "vast.png").write_bytes(png_claiming(60_000))
    shutil.copy(photos_of("rose")[0], folder / "loose.jpg")
    dataset = open_folder(folder)
    assert dataset.classes == ("daisy", "tulip") and dataset.class_counts.tolist() == [5, 5]
    assert list(map(note_text, dataset.notes)) == [
        "Skipped as damaged, or not a picture: daisy/cut.jpg, daisy/notes.txt.",
        "Skipped as larger than 120 megapixels: tulip/large.png, tulip/vast.png.",
        "Not used, because they are in no subfolder: loose.jpg.",
    ]


@pytest.mark.parametrize(
    ("paths", "labels"),
    [
        (["cat/1.jpg", "cat/2024/2.jpg", "dog/3.jpg"], ["cat", "cat", "dog"]),
        (["pets/cat/1.jpg", "pets/dog/2.jpg", "readme.txt"], ["cat", "dog", ""]),
        (["test/cat/1.jpg", "train/cat/2.jpg", "train/dog/3.jpg"], ["cat", "cat", "dog"]),
        (["bus/1.jpg", "train/2.jpg"], ["bus", "train"]),
        (["cafe\u0301/1.jpg", "猫/2.jpg"], ["caf\u00e9", "猫"]),
    ],
)
def test_the_subfolders_name_the_classes(tmp_path, paths, labels):
    for path in paths:
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).touch()
    assert [file.label for file in files.find_image_files([tmp_path])] == labels


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_a_link_in_a_circle_and_a_pipe_do_not_hold_it_up(folder):
    (folder / "daisy" / "up").symlink_to(folder)
    os.mkfifo(folder / "daisy" / "pipe.jpg")
    assert len(open_folder(folder).table) == 10


def test_unsorted_or_too_many_files_are_refused_before_any_is_decoded(folder, monkeypatch):
    monkeypatch.setattr("iris_gui.tables.embedding.reading.decode_image", None)
    with pytest.raises(ProblemError) as unsorted:
        open_folder(folder / "daisy")
    assert unsorted.value.note.name is DatasetProblem.NEEDS_SUBFOLDERS
    monkeypatch.setattr(files, "MAX_FILES", 9)
    with pytest.raises(ProblemError) as too_many:
        open_folder(folder)
    assert too_many.value.note.name is ReadingProblem.TOO_MANY_IMAGES


def save_retake(path, target, shift):
    with Image.open(path) as image:
        moved = image.crop((shift, shift // 2, 224, 224 - shift))
        ImageEnhance.Brightness(moved).enhance(1 + shift / 100).save(target)


def test_near_identical_shots_stay_on_one_side_of_every_split(folder):
    for path in list(folder.glob("*/*.jpg")):
        save_retake(path, path.with_stem(path.stem + "b"), 6)
    dataset = open_folder(folder)
    assert [note.values["count"] for note in dataset.notes] == [10]
    for seed in range(5):
        settings = default_settings(dataset, 0).with_changes(split_seed=seed)
        is_test = run_to_end(split_dataset(dataset, settings)).is_test
        assert is_test.any() and (is_test[::2] == is_test[1::2]).all()


def test_it_warns_when_each_class_is_one_burst(tmp_path):
    for path in list(copy_photos(tmp_path / "bursts", count=1).glob("*/*.jpg")):
        for shift in (1, 2, 3):
            save_retake(path, path.with_stem(f"retake{shift}"), shift)
    notes = open_folder(tmp_path / "bursts").notes
    assert [note.name for note in notes] == [DatasetNote.SHOTS_TOO_ALIKE]
