"""Training on images, and all that is done with the model, from Python and the command line."""

import io
import shutil
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageDraw

import iris_gui
from iris_gui.analysis.experiments.cross_validation import cross_validate
from iris_gui.analysis.images.saliency import class_activation_map
from iris_gui.exports.report import save_report
from iris_gui.exports.takeaway import save_takeaway
from iris_gui.jobs import run_to_end
from iris_gui.notes import ProblemError
from iris_gui.tables.embedding.pixels import encode_photo
from iris_gui.tables.embedding.sketches import embed_strokes
from tests.embedding.conftest import PHOTOS, other_peoples_sketches, photos_of


def test_twenty_photographs_of_each_flower_give_80_percent(flower_model):
    run = flower_model._run
    dataset = run.split.dataset
    result = run_to_end(cross_validate(dataset, run.settings, 5, 1))
    assert (result.predictions[0] == dataset.targets[result.rows]).mean() >= 0.8


def test_ten_sketches_of_each_kind_get_85_percent_of_other_peoples_right():
    model = iris_gui.train(sample="sketch")._model
    is_right = [
        model.task.classes[int(model.predict(embed_strokes(strokes).features[None]).y_pred[0])]
        == name
        for name, drawings in other_peoples_sketches().items()
        for strokes in drawings
    ]
    assert len(is_right) == 45 and np.mean(is_right) >= 0.85


def test_it_is_seldom_unsure_of_a_flower_and_is_unsure_of_something_else(flower_model, tmp_path):
    assert flower_model._snapshot.predictions.abstains.mean() <= 0.15
    page = Image.new("RGB", (224, 224), "white")
    ImageDraw.Draw(page).text((8, 8), "Minutes of the last meeting, page 1\n" * 14, "black")
    page.save(tmp_path / "page.png")
    Image.linear_gradient("L").save(tmp_path / "wall.png")
    assert flower_model.flags(tmp_path) == 2 * [
        "Not sure. It is unlike the pictures that it learned from."
    ]


@pytest.mark.parametrize("corner", [(0, 0), (112, 0), (0, 112)])
def test_the_heat_map_is_hottest_where_the_flower_is(flower_model, corner):
    picture = Image.new("RGB", (224, 224), "grey")
    with Image.open(PHOTOS / "sunflower" / "05.jpg") as flower:
        picture.paste(flower.resize((112, 112)), corner)
    model = flower_model._model
    thumbnail = encode_photo(np.asarray(picture))
    heat = class_activation_map(model, thumbnail, model.task.classes.index("sunflower"))
    row, column = np.unravel_index(heat.argmax(), heat.shape)
    assert abs(32 * column + 16 - corner[0] - 56) < 60 and abs(32 * row + 16 - corner[1] - 56) < 60


def test_a_project_keeps_small_thumbnails_and_nothing_else_of_a_file(folder, tmp_path):
    exif = Image.Exif()
    exif[0x010F] = "CANARY camera"
    with Image.open(photos_of("daisy")[9]) as image:
        image.resize((1200, 900)).save(folder / "daisy" / "big.jpg", exif=exif, comment="CANARY")
    model = iris_gui.train(folder)
    model.save(path := tmp_path / "flowers.irisproj")
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    thumbnails = [content for name, content in parts.items() if name.endswith(".image")]
    assert [Image.open(io.BytesIO(each)).size for each in thumbnails] == 11 * [(224, 224)]
    assert not any(b"CANARY" in each or str(tmp_path).encode() in each for each in parts.values())

    shutil.rmtree(folder)
    reopened, new = iris_gui.load(path), photos_of("tulip")[12]
    assert np.array_equal(reopened.predict_proba(new), model.predict_proba(new))
    assert reopened._run.split.dataset.table.thumbnails == model._run.split.dataset.table.thumbnails
    ours, theirs = reopened._model.checker.image_novelty, model._model.checker.image_novelty
    assert ours.limit == theirs.limit and np.array_equal(ours.centroids, theirs.centroids)

    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content[:300] if name.endswith(".image") else content)
    with pytest.raises(ValueError, match="damaged"):
        iris_gui.load(path)


def test_the_command_line_takes_folders_and_names_no_feature(cli, folder, tmp_path):
    project, report = tmp_path / "flowers.irisproj", tmp_path / "report.html"
    (folder / "daisy" / "CANARY.txt").touch()
    results = [
        cli("inspect", folder),
        cli("train", folder, "--save", project),
        cli("classify", project, folder),
        cli("classify", project, PHOTOS / "sunflower"),
        cli("report", project, "--save", report),
    ]
    assert [status for status, _, _ in results] == [0] * 5
    assert "trained by others" in results[0][2] and "CANARY.txt" in results[0][2]
    header, first, *_ = results[2][1].splitlines()
    assert header.startswith("file,class,Answer") and first.startswith("daisy/01.jpg,daisy,daisy,")
    page = report.read_text(encoding="utf-8")
    assert not any("feature_" in text for text in (page, *(out + err for _, out, err in results)))
    assert "MobileNetV3" in page and not any(x in page for x in ("data:image", ".jpg", "CANARY"))


def test_the_report_on_enough_images_for_subgroups_names_no_feature(flower_model, tmp_path):
    path = tmp_path / "report.html"
    run_to_end(save_report(flower_model._project, flower_model._snapshot, path))
    assert "feature_" not in path.read_text(encoding="utf-8")


def test_what_cannot_be_done_with_images_says_why(cli, flower_model, folder, tmp_path, write):
    flower_model.save(project := tmp_path / "flowers.irisproj")
    cli("train", "--sample", "iris", "--epochs", 1, "--save", iris := tmp_path / "iris.irisproj")
    for arguments, reason in (
        (("classify", project, write("rows.csv", "a,b\n1,2\n")), "takes pictures"),
        (("classify", iris, folder), "cannot take pictures"),
        (("classify", project, photos_of("rose")[0], "--explain"), "no columns"),
        (("train", folder, "--leave-out", "feature_1"), "no columns"),
        (("train", folder, "--onnx", tmp_path / "model.onnx"), "pretrained first stage"),
    ):
        status, _, err = cli(*arguments)
        assert status != 0 and reason in err
    with pytest.raises(ProblemError, match="cannot_export_images"):
        run_to_end(save_takeaway(flower_model._snapshot, tmp_path / "page.html"))
    assert not list(tmp_path.glob("*.onnx")) and not list(tmp_path.glob("*.html"))
