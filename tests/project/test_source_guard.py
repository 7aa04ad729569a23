"""A reopened project recognises its table's file, though it stores no path."""

import shutil
import zipfile
from pathlib import Path

import pytest

import iris_gui
from iris_gui.cli.main import main
from iris_gui.jobs import run_to_end
from iris_gui.project.read import open_project
from iris_gui.tables.editing.appending import append_table
from iris_gui.tables.reading.reader import read_table
from iris_gui.tables.reading.source import is_source_of, load_source
from tests.making import dataset_of, slope_text


@pytest.fixture
def saved(tmp_path):
    (folder := tmp_path / "private-folder").mkdir()
    (source := folder / "study.csv").write_text(slope_text(30))
    iris_gui.train(source, "target", epochs=1).save(project := tmp_path / "study.irisproj")
    return source, project


def corrected(source):
    source.write_text(slope_text(31))
    return source


def renamed(source):
    return source.rename(source.with_name("final.csv"))


def moved_and_corrected(source):
    return corrected(Path(shutil.move(source, source.parents[1])))


@pytest.mark.parametrize("since", [corrected, renamed, moved_and_corrected])
def test_no_command_and_no_model_replaces_the_source(saved, since, tmp_path, capsys):
    source, project = since(saved[0]), saved[1]
    (new := tmp_path / "new.csv").write_text(slope_text(5, seed=1))
    content = source.read_bytes()
    for command in (["classify", project, new], ["report", project], ["train", project]):
        assert main([*map(str, command), "--save", str(source)]) != 0
        assert "overwrite" in capsys.readouterr().err
    with pytest.raises((OSError, ValueError), match="overwrite"):
        iris_gui.load(project).save(source)
    assert source.read_bytes() == content


def test_other_files_are_replaced_and_the_project_names_no_folder(saved):
    source, project = saved
    (other := source.with_name("answers.csv")).write_text("earlier answers")
    assert main(["classify", str(project), str(source), "--save", str(other)]) == 0
    assert other.read_text() != "earlier answers"
    with zipfile.ZipFile(project) as archive:
        assert not any(b"private-folder" in archive.read(name) for name in archive.namelist())


def test_a_file_that_rows_were_added_from_is_a_source_too(tmp_path):
    (more := tmp_path / "more.csv").write_text(slope_text(5, seed=1))
    dataset = dataset_of(slope_text(30), "target")
    longer = append_table(dataset, run_to_end(read_table(load_source(more))))
    assert is_source_of(corrected(more), longer.table) and not is_source_of(more, dataset.table)


def test_a_project_of_an_earlier_release_knows_its_source_by_name(tmp_path):
    project = run_to_end(open_project(Path(__file__).parents[1] / "fixtures/version1.irisproj"))
    table = project.latest.table
    assert not table.sources
    for name, is_source in ((table.name, True), ("other.csv", False)):
        (tmp_path / name).write_text("anything")
        assert is_source_of(tmp_path / name, table) == is_source
