"""Writes data/pen_digits.csv: python -m tests.pictures.make_pen_digits"""

from pathlib import Path

import numpy as np

from iris_gui.analysis.images.handwriting import render_at_each_lean
from iris_gui.analysis.images.writing_style import WritingStyle
from iris_gui.tables.images import detect_image_format
from tests.making import dataset_of
from tests.pictures.real_strokes import footed_ones, mnist_digits

DATA = Path(__file__).parents[2] / "data"


def main():
    scans = (DATA / "digits.csv").read_text(encoding="utf-8")
    # Round figures and no mean images, so that no row carries anything of another.
    style = WritingStyle(
        detect_image_format(dataset_of(scans, "digit")),
        height=1.0,
        width=0.75,
        pen_width=0.155,
        centre=(0.5, 0.5),
        max_ink=np.ones((8, 8)),
        mean_images=np.zeros((0, 8, 8)),
        is_integer=True,
        max_aspect_ratio=np.inf,
        is_digits=True,
    )
    random, rows = np.random.default_rng(0), []
    for digit, strokes in mnist_digits(held_out=False) + footed_ones(held_out=False):
        image = random.choice(render_at_each_lean(strokes, style))
        rows.append([*np.floor(16 * image.ravel() + 0.5), digit])
    header = scans.partition("\n")[0]
    path = DATA / "pen_digits.csv"
    np.savetxt(path, random.permutation(rows), "%d", ",", header=header, comments="")


if __name__ == "__main__":
    main()
