"""Measures learning from photographs and sketches: `python -m tests.benchmarks.images`.

Accuracy needs `photos` and `sketches.json` in the folder `shared`. The peer for speed is Pillow
merely decoding the same files.
"""

import json
import multiprocessing
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import iris_gui  # noqa: F401  (first, so that BLAS gets one thread, as in the app)

# isort: split
import numpy as np
from PIL import Image

from iris_gui.jobs import run_to_end
from iris_gui.tables.embedding.sketches import embed_strokes
from iris_gui.tables.embedding.table import (
    CLASS_COLUMN,
    SKETCH,
    embedded_images,
    image_table,
)
from iris_gui.tables.inference.make_dataset import make_dataset
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import load_source
from iris_gui.training.presets import default_settings
from iris_gui.training.run import start_run, train
from iris_gui.training.snapshot import model_at
from iris_gui.training.splitting.split import split_dataset
from tests.embedding.conftest import PHOTOS
from tests.outside import SHARED

DRAWS, LARGE_PHOTOS = 40, 100


def print_accuracy(title, by_class, class_count, given, sample=""):
    """Give the default settings some images of some classes, and try the rest of those classes."""
    random, results = np.random.default_rng(0), []
    for seed in range(DRAWS):
        chosen = random.choice(len(by_class), class_count, replace=False)
        shuffled = [[by_class[k][i] for i in random.permutation(len(by_class[k]))] for k in chosen]
        images = [image for own in shuffled for image in own[:given]]
        labels = [f"class {k}" for k in range(class_count) for _ in range(given)]
        table = replace(image_table(title, labels, labels, images), sample=sample)
        dataset = run_to_end(make_dataset(table))
        settings = default_settings(dataset, seed)
        run = start_run(run_to_end(split_dataset(dataset, settings)), settings)
        others = np.array([image.features for own in shuffled for image in own[given:]])
        found = model_at(run_to_end(train(run))).predict(others)
        truth = np.repeat(range(class_count), len(others) // class_count)
        results.append([np.mean(found.y_pred == truth), found.abstains.mean()])
    (right, unsure), (low, high) = (
        np.mean(results, axis=0),
        np.quantile(np.array(results)[:, 0], [0.1, 0.9]),
    )
    print(f"{title}: {right:.1%} right ({low:.0%} to {high:.0%}), {unsure:.1%} not sure")


def measure_accuracy():
    table = run_to_end(read_table(load_source(SHARED / "photos")))
    labels, images = table.columns[CLASS_COLUMN].values, embedded_images(table)
    flowers = [[images[row] for row in np.flatnonzero(labels == k)] for k in range(5)]
    print_accuracy("5 flowers, 20 each", flowers, 5, 20)
    stored = json.loads((SHARED / "sketches.json").read_bytes())
    sketches = [
        [embed_strokes([np.array(stroke, float) for stroke in each]) for each in drawings]
        for drawings in stored.values()
    ]
    for class_count, given in ((3, 10), (3, 3), (8, 10)):
        print_accuracy(
            f"{class_count} sketches, {given} each", sketches, class_count, given, SKETCH
        )


def write_large_photos(folder):
    """With a sensor's noise, which decides a JPEG's size and so the time to decode it."""
    noise = np.random.default_rng(0).integers(-6, 7, (3000, 4000, 1), np.int16)
    for flower in PHOTOS.iterdir():
        (folder / flower.name).mkdir()
        with Image.open(min(flower.iterdir())) as small:
            pixels = (np.asarray(small.resize((4000, 3000))) + noise).clip(0, 255).astype(np.uint8)
        Image.fromarray(pixels).save(first := folder / flower.name / "0.jpg", quality=92)
        for copy in range(1, LARGE_PHOTOS // 5):
            first.with_stem(str(copy)).hardlink_to(first)


def measure_speed():
    import resource

    with tempfile.TemporaryDirectory() as name:
        writer = multiprocessing.Process(target=write_large_photos, args=[Path(name)])
        writer.start()  # apart, so that its memory does not count
        writer.join()
        paths = list(Path(name).glob("*/*.jpg"))
        began, used = time.perf_counter(), time.process_time()
        run_to_end(make_dataset(run_to_end(read_table(load_source(Path(name))))))
        seconds, ours = time.perf_counter() - began, time.process_time() - used
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
        used = time.process_time()
        for path in paths[::5]:
            with Image.open(path) as image:
                image.load()
        peer = 5 * (time.process_time() - used)
        size = paths[0].stat().st_size / 1e6
    print(f"{len(paths)} JPEGs of 12 megapixels and {size:.1f} MB: {seconds:.1f} s, {megabytes} MB")
    print(f"Processor time: {ours:.1f} s, which is {ours / peer:.2f} of only decoding them whole")


if __name__ == "__main__":
    measure_speed()
    measure_accuracy()
