from pathlib import Path

import numpy as np

from iris_gui.analysis.images.handwriting import (
    check_prediction,
    check_shape,
    check_strokes,
    rasterise,
)
from iris_gui.analysis.images.writing_style import writing_style
from iris_gui.exports.takeaway import save_takeaway
from iris_gui.jobs import run_to_end
from iris_gui.text.abstention import illegible_image_text
from iris_gui.text.tasks import task_text
from tests.exports import browser
from tests.making import dataset_of, trained
from tests.pictures.strokes import DASH, DOODLES, KEPT_BACK, digits, scribble
from tests.pictures.tables import large_csv, trained_digits


def test_the_page_reads_a_drawing_as_the_app_does(tmp_path, monkeypatch):
    random = np.random.default_rng(3)
    drawings = [strokes for _, strokes in digits(KEPT_BACK, 2, random)]
    drawings += [*(scribble(kind, random) for kind in range(4)), [np.array([[9.0, 9.0]])]]
    drawings += [DASH, *DOODLES.values()]
    drawings = [[stroke / 200 for stroke in strokes] for strokes in drawings]
    snapshots, pages = [trained_digits(), trained(dataset_of(large_csv(150)), epochs=4)], []
    for snapshot in snapshots:
        run_to_end(save_takeaway(snapshot, tmp_path / "page.html"))
        pages.append((tmp_path / "page.html").read_text(encoding="utf-8"))
    # The browser looks for its visitor beside its own file.
    monkeypatch.setattr(browser, "__file__", str(Path(__file__)))
    order = [[stroke.tolist() for stroke in strokes] for strokes in drawings]

    for snapshot, seen in zip(snapshots, browser.visit(tmp_path, pages, [order] * 2), strict=True):
        model, hand = snapshot.model, writing_style(snapshot.split)
        assert (seen["errors"], seen["overflow"], seen["blank"]) == ([], 0, "?")
        for strokes, shown in zip(drawings, seen["answers"], strict=True):
            answers = model.predict(rasterise(strokes, hand)[None])
            problem = check_strokes(strokes) or check_shape(strokes, hand)
            problem = problem or check_prediction(model, answers)
            name = "Not sure" if problem else task_text(model.task).format_value(answers.y_pred[0])
            assert (shown["answer"], shown["reason"]) == (
                name,
                illegible_image_text(problem) if problem else "",
            )
            assert np.allclose(shown["shares"], answers.outputs[0], atol=1e-5)
