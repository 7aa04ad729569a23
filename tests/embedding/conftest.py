import json
import shutil
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

import iris_gui

PHOTOS = Path(str(files("iris_gui.data"))) / "photos"


def photos_of(flower):
    return sorted((PHOTOS / flower).iterdir())


def other_peoples_sketches():
    stored = json.loads(Path(__file__).with_name("other_sketches.json").read_bytes())
    return {
        name: [[np.array(stroke, float) for stroke in strokes] for strokes in drawings]
        for name, drawings in stored.items()
    }


def copy_photos(folder, count=5, flowers=("daisy", "tulip")):
    for flower in flowers:
        (folder / flower).mkdir(parents=True)
        for path in photos_of(flower)[:count]:
            shutil.copy(path, folder / flower)
    return folder


@pytest.fixture
def folder(tmp_path):
    return copy_photos(tmp_path / "flowers")


@pytest.fixture(scope="session")
def flower_model():
    return iris_gui.train(sample="photos")
