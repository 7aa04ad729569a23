"""Correcting, sorting, extending and reloading a table in the window."""

from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListWidget

from iris_gui.state import sorter
from iris_gui.tables.samples import sample_text
from iris_gui.tables.table import ReadOptions
from tests.driver import pump, until
from tests.making import dataset_of, text_of

USE, KIND, HEIGHT, BED = range(4)


def trees(count=30):
    return text_of(
        height=[(7 * n) % 30 + 0.5 for n in range(count)],
        bed=[(10, 30, 20)[n % 3] for n in range(count)],
        species=[("oak", "elm")[n % 2] for n in range(count)],
    )


@pytest.fixture
def file(app, tmp_path):
    (path := tmp_path / "trees.csv").write_text(trees())
    app.drop(path)
    app.page("data")
    return path


def click_cell(app, view_row, section):
    grid = app["dataTable"]
    grid.scrollTo(index := grid.model().index(view_row, section))
    app.click(grid.viewport(), at := grid.visualRect(index).center())
    return at


def type_into(app, view_row, section, text):
    at = click_cell(app, view_row, section)
    QTest.mouseDClick(app["dataTable"].viewport(), Qt.MouseButton.LeftButton, pos=at)
    app.type("cellEditor", text)
    QTest.keyClick(app["cellEditor"], Qt.Key.Key_Return)
    pump()
    app.settle()


def from_menu(app, name):
    menu = app["rowsMenu"].menu()
    menu.popup(app["rowsMenu"].mapToGlobal(QPoint()))
    action = next(each for each in menu.actions() if each.objectName() == f"{name}Action")
    assert action.isVisible() and action.isEnabled()
    app.click(menu, menu.actionGeometry(action).center())
    app.settle()


def sort_by(app, section):
    header = app["dataTable"].horizontalHeader()
    app.click(header.viewport(), QPoint(header.sectionViewportPosition(section) + 20, 8))
    app.settle()


def column(app, section):
    return [row[section] for row in app.cells("dataTable")]


def paste(app, text):
    QApplication.clipboard().setText(text)
    app.menu("paste")
    app.settle()


def message(app):
    return app.workspace.messages.current.text


def test_cells_are_corrected_and_it_can_be_undone(app, file):
    before = app.cells("dataTable")
    type_into(app, 1, HEIGHT, "12,25")
    assert app.workspace.focus.values[0] == 12.25
    type_into(app, 2, KIND, "ELM")
    type_into(app, 3, HEIGHT, "tall")
    assert "“tall” is not a number" in message(app)
    assert column(app, HEIGHT)[:4] == ["0.5", "12.25", "14.5", "21.5"]
    assert column(app, KIND)[:4] == ["oak", "elm", "elm", "elm"]
    assert column(app, USE) == [row[USE] for row in before]
    assert "Rows that you edited: 2 (line 3, 4)" in app.decisions()
    app.menu("undo")
    app.menu("undo")
    assert app.cells("dataTable") == before and file.read_text() == trees()


@pytest.mark.parametrize("quick_rows", [0, 100])
def test_sorting_moves_only_the_view_and_edits_reach_the_right_row(
    app, file, monkeypatch, quick_rows
):
    monkeypatch.setattr(sorter, "_QUICK_ROWS", quick_rows)
    before, dataset = column(app, HEIGHT), app.document.dataset
    sort_by(app, HEIGHT)
    assert column(app, HEIGHT) == sorted(before, key=float) and app.document.dataset is dataset
    sort_by(app, HEIGHT)
    assert app["dataTable"].model().headerData(HEIGHT, Qt.Orientation.Horizontal) == "↓ height"
    type_into(app, 0, HEIGHT, "1")
    assert column(app, HEIGHT)[:2] == ["1", "28.5"]
    click_cell(app, 1, KIND)
    from_menu(app, "leaveOut")
    sort_by(app, HEIGHT)
    assert column(app, HEIGHT) == ["1" if text == "29.5" else text for text in before]
    assert column(app, USE).index("left out") == before.index("28.5")
    sort_by(app, KIND)
    assert column(app, KIND)[:29] == sorted(column(app, KIND)[:29])


def test_a_row_that_is_left_out_is_not_used_until_taken_back(app, file):
    before = column(app, USE)
    click_cell(app, row := before.index("test"), HEIGHT)
    app.press(Qt.Key.Key_Delete)
    app.settle()
    assert column(app, USE) == [*before[:row], "left out", *before[row + 1 :]]
    assert row not in (*app.snapshot.split.train_rows, *app.snapshot.split.test_rows)
    from_menu(app, "takeBack")
    assert column(app, USE) == before


def test_number_codes_become_categories_and_numbers_again(app, file):
    click_cell(app, 0, BED)
    from_menu(app, "retypeColumn")
    app.page("train")
    assert [app["measurement1"].itemText(i) for i in range(3)] == ["10", "20", "30"]
    app.page("data")
    from_menu(app, "retypeColumn")
    assert app.document.dataset.features[1].is_numeric


def test_no_row_is_added_while_the_columns_are_changing(app, monkeypatch):
    app.page("classify")
    app["rightAnswer"].setCurrentIndex(1)
    monkeypatch.setattr("iris_gui.state.editing.dataset_editor.is_quick_to_start", lambda *_: False)
    app.workspace.editor.use_column(0, False)
    assert not app["addRow"].isEnabled()
    app.settle()
    assert app["addRow"].isEnabled()


def test_the_form_adds_a_row_with_its_right_answer(app):
    app.page("classify")
    app.fill_form("5,5", "2", "3", "x")
    app["rightAnswer"].setCurrentIndex(1)
    assert not app["addRow"].isEnabled()
    app.type("measurement3", "1")
    app.click("addRow")
    app.settle()
    app.page("data")
    assert app.cells("dataTable")[150][1:] == ["versicolor", "5.5", "2", "3", "1"]
    assert message(app) == "Added a row as line 152." and not app["addRow"].isEnabled()


def test_a_paste_under_the_same_header_adds_rows_unless_told_otherwise(app, file):
    before = app.cells("dataTable")
    rows = "".join(f"{('ash', 'OAK')[n % 2]}\t{n},25\t{10 + n // 4 * 10}\n" for n in range(10))
    paste(app, "Species\tHeight\tBed\n" + rows)
    assert app.cells("dataTable")[:30] == before and "New classes: ash" in message(app)
    assert [row[1:] for row in app.cells("dataTable")[38:]] == [
        ["ash", "8.25", "30"],
        ["oak", "9.25", "30"],
    ]
    app.click("messageAction")
    app.settle()
    assert len(app.document.dataset.table) == 10
    paste(app, sample_text("wine"))
    assert len(app.document.dataset.table) == 178


def test_rows_come_from_a_file_and_the_edited_table_goes_to_another(app, file, choose_file):
    choose_file("bare.csv").write_text("bed,height\n10,1.5\n")
    from_menu(app, "addFromFile")
    assert "need their right answers" in message(app)
    choose_file("more.csv").write_text(more := "species,note,bed,height\nelm,new,20,99.5\n")
    from_menu(app, "addFromFile")
    type_into(app, 1, HEIGHT, "")
    click_cell(app, 0, KIND)
    from_menu(app, "leaveOut")
    for name, content in (("trees.csv", trees()), ("more.csv", more)):
        path = choose_file(name)
        from_menu(app, "saveTable")
        assert "overwrite" in message(app) and path.read_text() == content
    for name in ("mended.csv", "mended.xlsx"):
        path = choose_file(name)
        from_menu(app, "saveTable")
        ours, again = app.document.dataset, dataset_of(path.read_bytes(), "species")
        assert np.array_equal(again.values(again.rows), ours.values(ours.rows), equal_nan=True)
        assert [again.table.columns[2].cell_text(row) for row in (0, 1, 29)] == [
            "elm",
            "oak",
            "elm",
        ]


def test_an_earlier_run_keeps_its_table_without_losing_the_latest(app, file, launch, choose_file):
    app.train(3)
    app.page("data")
    type_into(app, 0, HEIGHT, "77")
    paste(app, trees(40).replace(".5", ".75"))
    latest = app.cells("dataTable")
    app.page("compare")
    assert "Earlier table: 30 rows" in app["runs"].item(0).text()
    app["runs"].setCurrentRow(0)
    app.settle()
    app.page("data")
    assert column(app, HEIGHT)[0] == "0.5"
    click_cell(app, 0, KIND)
    from_menu(app, "leaveOut")
    assert "table of an earlier run" in message(app)
    app.workspace.autosave.flush()
    (copy,) = app.workspace.autosave.copies.folder.glob("*.irisproj")
    kept = copy.read_bytes()
    project = choose_file("trees.irisproj")
    app.menu("saveAs")
    app.settle()
    (restored := project.with_name("restored.irisproj")).write_bytes(kept)
    for path in (project, restored):
        app.drop(path)
        assert len(column(app, HEIGHT)) == 30
        app.click("latestTable")
        app.settle()
        assert app.cells("dataTable") == latest


@pytest.mark.parametrize("by_renaming", [False, True])
def test_a_changed_file_is_offered_and_reloaded_with_the_work_kept(app, file, by_renaming):
    app.workspace.watcher._timer.setInterval(10)
    app.workspace.editor.use_column(1, False)
    app.train(3)
    app.page("data")
    type_into(app, 0, HEIGHT, "77")
    before = app.cells("dataTable")
    for count, top in enumerate(("50.5,10,elm\n", "51.5,20,oak\n50.5,10,elm\n"), 1):
        if by_renaming and count == 2:  # some programs move the old one away first
            file.rename(file.with_name("backup"))
            pump(50)
        written = file.with_name("temporary") if by_renaming else file
        written.write_text(trees().replace("species\n", "species\n" + top))
        written.replace(file)
        until(lambda: app.workspace.messages.current and "changed on disk" in message(app), 5)
        assert "Your edits stay" in message(app)
        app.click("messageAction")
        app.settle()
        assert app.cells("dataTable")[count:] == before
    project = app.document.project
    assert (len(project.runs), project.settings.epochs, len(project.dataset.features)) == (1, 3, 1)
    app.menu("undo")
    app.menu("undo")
    assert app.cells("dataTable") == before


def test_a_drawing_is_edited_and_drawn_on_in_turn(app):
    app.sample("Draw your own")
    app.workspace.table_editor.edit_cell(0, 0, "0,9")
    app.workspace.dot_editor.add(np.array([[0.1, 0.2]]), 3, "stroke")
    app.workspace.trainer.pause()
    assert app.document.project.latest is app.document.dataset
    tested = app.snapshot.split.test_rows.tolist()
    app.workspace.table_editor.edit_target(1, "C")
    app.settle()
    app.page("data")
    assert column(app, KIND)[:3] == ["A", "C", "A"] and column(app, 2)[0] == "0.9"
    assert app.snapshot.split.test_rows.tolist() == tested


def test_a_class_is_not_renamed_once_its_place_may_mean_another(app, monkeypatch):
    monkeypatch.setattr("iris_gui.state.editing.dataset_editor.is_quick_to_start", lambda *_: False)
    app.workspace.editor.choose_target((0,))
    app.workspace.editor.rename_class(2, "mine")
    app.settle()
    assert app.document.dataset.target_columns == (0,)
    assert "make it again" in app.workspace.messages.current.text


def unplaced_texts(app):
    changes = app["unplacedList"]
    return [changes.item(index).text() for index in range(changes.count())]


def pick_unplaced(app, index):
    changes = app["unplacedList"]
    changes.scrollToItem(item := changes.item(index))
    app.click(changes.viewport(), changes.visualItemRect(item).center())


def test_changes_whose_row_is_in_doubt_are_listed_saved_and_placed_by_hand(app, file, choose_file):
    type_into(app, 1, HEIGHT, "77")
    type_into(app, 9, HEIGHT, "88")
    click_cell(app, 5, KIND)
    from_menu(app, "leaveOut")
    assert not app.window.findChild(QListWidget, "unplacedList").isVisible()
    lines = trees().splitlines()
    lines[6] = lines[6].replace("5.5", "5.75")  # the left-out row is corrected
    file.write_text("\n".join([*lines[:2], *lines[3:10], *lines[11:]]))
    from_menu(app, "reload")
    assert "could not be placed, and wait on the Data page: 3" in message(app)
    assert not {"77", "88"} & set(column(app, HEIGHT)) and "left out" not in column(app, USE)
    app.page("train")
    app.click("messageAction")
    listed = unplaced_texts(app)
    assert listed[0] == "height: 7.5 → 77\nWas line 3: 7.5, 30, elm"
    assert listed[1] == "Left out\nWas line 7: 5.5, 20, elm\nLikely line 6 now"

    project = choose_file("trees.irisproj")
    app.menu("saveAs")
    app.settle()
    app.drop(project)
    app.page("data")
    assert unplaced_texts(app) == listed
    pick_unplaced(app, 1)
    assert app.text("placeEdit") == "Place on line 6"
    app.click("placeEdit")
    app.settle()
    assert column(app, USE).index("left out") == 4
    pick_unplaced(app, 0)
    assert not app["placeEdit"].isEnabled()
    click_cell(app, 12, KIND)
    app.click("placeEdit")
    app.settle()
    pick_unplaced(app, 0)
    app.click("discardEdit")
    app.settle()
    assert column(app, HEIGHT).index("77") == 12 and "88" not in column(app, HEIGHT)
    assert not app.window.findChild(QListWidget, "unplacedList").isVisible()
    app.menu("undo")
    app.settle()
    assert unplaced_texts(app) == listed[2:]


def test_another_header_and_back_keeps_the_edits_of_copied_rows(app, file):
    file.write_text(trees(60))
    from_menu(app, "reload")
    type_into(app, 31, HEIGHT, "77")
    before = app.cells("dataTable")
    for header in (False, True):
        app.workspace.opener.reread(ReadOptions(header=header))
        app.settle()
        assert column(app, HEIGHT).index("77") == 32 - header
    assert app.cells("dataTable") == before


def test_no_export_of_a_reopened_project_replaces_its_source(app, file, choose_file):
    app.train(1)
    project = choose_file("trees.irisproj")
    app.menu("saveAs")
    app.settle()
    app.drop(project)
    file.write_text(changed := trees(31))
    choose_file(file.name)
    for export in (partial(from_menu, app, "saveTable"), partial(app.menu, "exportOutputs")):
        app.workspace.messages.clear()
        export()
        app.settle()
        assert "overwrite" in message(app) and file.read_text() == changed
