from pathlib import Path

import numpy as np

from iris_gui.analysis.pictures.hand import hand_of
from iris_gui.analysis.pictures.handwriting import written
from iris_gui.analysis.pictures.legibility import flaw_of_answer, flaw_of_strokes
from iris_gui.exports.takeaway import save_takeaway
from iris_gui.jobs import finish
from iris_gui.words.picture_words import flaw_text
from tests.exports import browser
from tests.making import dataset_of, trained
from tests.pictures.strokes import KEPT_BACK, digits, scribble
from tests.pictures.tables import large_csv, trained_digits


def test_the_page_reads_a_drawing_as_the_app_does(tmp_path, monkeypatch):
    random = np.random.default_rng(3)
    drawings = [strokes for _, strokes in digits(KEPT_BACK, 2, random)]
    drawings += [*(scribble(kind, random) for kind in range(4)), [np.array([[9.0, 9.0]])]]
    drawings = [[stroke / 200 for stroke in strokes] for strokes in drawings]
    snapshots, pages = [trained_digits(), trained(dataset_of(large_csv(150)), epochs=4)], []
    for snapshot in snapshots:
        finish(save_takeaway(snapshot, tmp_path / "page.html"))
        pages.append((tmp_path / "page.html").read_text(encoding="utf-8"))
    # The browser looks for its visitor beside its own file.
    monkeypatch.setattr(browser, "__file__", str(Path(__file__)))
    order = [[stroke.tolist() for stroke in strokes] for strokes in drawings]

    for snapshot, seen in zip(snapshots, browser.visit(tmp_path, pages, [order] * 2), strict=True):
        model, hand = snapshot.model, hand_of(snapshot.split)
        assert (seen["errors"], seen["overflow"], seen["blank"]) == ([], 0, "?")
        for strokes, shown in zip(drawings, seen["answers"], strict=True):
            answers = model.answer(written(strokes, hand)[None])
            flaw = flaw_of_strokes(strokes) or flaw_of_answer(model, answers)
            name = "Not sure" if flaw else model.task.text_of(answers.predictions[0])
            assert (shown["answer"], shown["reason"]) == (name, flaw_text(flaw) if flaw else "")
            assert np.allclose(shown["shares"], answers.outputs[0], atol=1e-5)
