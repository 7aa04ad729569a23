"""Edits whose row is in doubt after a reload: they are kept, tried again, placed or discarded."""

import io

import numpy as np
import pytest
import xlsxwriter

from iris_gui.jobs import run_to_end
from iris_gui.notes import DatasetProblem
from iris_gui.project.project import Project
from iris_gui.project.read import open_project
from iris_gui.project.write import save_project
from iris_gui.tables.editing import edits, unplaced
from iris_gui.tables.editing.choices import with_column_used
from iris_gui.tables.editing.reloading import reload_dataset
from iris_gui.tables.samples import sample_text
from iris_gui.text.editing import unplaced_change_text, unplaced_origin_text
from iris_gui.training.settings import Settings
from tests.making import dataset_of, problem_of, table_of

HEADER = "id,age,mass,ward,diagnosis"


def patients(ids):
    return [
        f"{each},{30 + n * 7 % 40},{60 + n * 11 % 30}.5,{('Süd', 'Nord')[n % 2]},{'ab'[n % 3 > 0]}"
        for n, each in enumerate(ids)
    ]


COUNTED = patients(range(1, 21))
CODED = patients(f"P{n * 37 % 101}" for n in range(20))


def text(lines, header=HEADER):
    return "\n".join([header, *lines])


def reloaded(dataset, content, same_bytes=False, **options):
    table = table_of(content, **options)
    return run_to_end(reload_dataset(dataset, table, same_bytes=same_bytes)).dataset


def with_diagnosis(lines, row):
    return edits.with_target_value(dataset_of(text(lines), "diagnosis"), row, "rare")


def rare_rows(dataset):
    column = dataset.table.columns[dataset.target_columns[0]]
    return [row for row in range(len(dataset.table)) if column.cell_text(row) == "rare"]


def items(dataset):
    return list(unplaced.unplaced_items(dataset.table))


def changed(line, position, cell):
    cells = line.split(",")
    cells[position] = cell
    return ",".join(cells)


def renumbered(lines):
    return [changed(line, 0, str(number)) for number, line in enumerate(lines, 1)]


def state(dataset):
    table = dataset.table
    cells = [[column.cell_text(row) for column in table.columns] for row in range(len(table))]
    return cells, table.is_excluded.tolist(), dataset.excluded_columns, table.added_count


def test_the_next_bird_does_not_get_the_edit_of_one_that_was_deleted():
    header, *birds = sample_text("penguins").splitlines()
    old = edits.with_target_value(dataset_of(text(birds, header)), 1, "rare")
    mass = header.split(",").index("body_mass_g")
    new = reloaded(old, text([birds[0], changed(birds[2], mass, "3333"), *birds[3:]], header))
    (item,) = items(new)
    assert not rare_rows(new) and not item.suggested_line
    assert unplaced_change_text(item) == "species: Adelie → rare"
    assert unplaced_origin_text(item, new.table).startswith("Was line 3: ")
    restored = reloaded(new, text(birds[::-1], header))
    assert rare_rows(restored) == [len(birds) - 2] and not items(restored)


@pytest.mark.parametrize("lines", [COUNTED, CODED])
def test_an_id_finds_a_corrected_row_and_never_a_new_patient(lines):
    old = with_diagnosis(lines, 5)
    corrected = [*lines[:5], changed(lines[5], 1, "99"), *lines[6:]]
    assert rare_rows(reloaded(old, text(corrected))) == [5]
    assert rare_rows(reloaded(old, text(corrected[::-1]))) == [14]
    new = reloaded(old, text([*lines[:5], changed(lines[5], 0, "500"), *lines[6:]]))
    assert not rare_rows(new) and len(items(new)) == 1


def test_a_patient_who_comes_back_corrected_is_known_by_the_id():
    without = reloaded(with_diagnosis(CODED, 5), text(CODED[:5] + CODED[6:]))
    back = reloaded(without, text([changed(CODED[5], 1, "99"), *CODED[:5], *CODED[6:]]))
    assert rare_rows(back) == [0] and not items(back)


def test_row_numbers_that_were_written_afresh_are_no_ids():
    assert rare_rows(reloaded(with_diagnosis(COUNTED, 9), text(renumbered(COUNTED[1:])))) == [8]
    last_corrected = renumbered([*COUNTED[:18], changed(COUNTED[19], 1, "99")])
    assert not rare_rows(reloaded(with_diagnosis(COUNTED, 18), text(last_corrected)))
    number_reused = [*COUNTED[:19], "20,99,99.5,West,b"]
    assert not rare_rows(reloaded(with_diagnosis(COUNTED, 19), text(number_reused)))


def test_two_numbered_patients_whose_values_were_swapped_are_left_to_the_user():
    swapped = renumbered([*COUNTED[:4], COUNTED[5], COUNTED[4], *COUNTED[6:]])
    new = reloaded(with_diagnosis(COUNTED, 5), text(swapped))
    assert not rare_rows(new) and len(items(new)) == 1


def test_copies_are_told_apart_by_an_unchanged_start_but_not_by_guessing():
    lines = [f"{'xy'[n % 2]},{'uvw'[n % 3]},{'ab'[n % 5 > 1]}" for n in range(40)]
    old = edits.with_rows_used(dataset_of(text(lines, "p,q,class")), np.array([12]), False)
    longer = reloaded(old, text([*lines, lines[12]], "p,q,class"))
    assert np.flatnonzero(longer.table.is_excluded).tolist() == [12]
    shorter = reloaded(old, text(sorted(lines[:12] + lines[13:]), "p,q,class"))
    assert not shorter.table.is_excluded.any() and len(items(shorter)) == 1


def without_ids(lines):
    return text([line.partition(",")[2] for line in lines], HEADER.partition(",")[2])


def in_doubt():
    """Without ids, an edited row and an excluded row are corrected, and the file is reversed."""
    old = edits.with_target_value(dataset_of(without_ids(CODED), "diagnosis"), 5, "rare")
    lines = [changed(line, 1, "99") if n in (5, 8) else line for n, line in enumerate(CODED)]
    return reloaded(edits.with_rows_used(old, np.array([8]), False), without_ids(lines[::-1]))


def test_a_corrected_row_is_suggested_and_the_user_places_or_discards_its_edits():
    new = in_doubt()
    edit, exclusion = items(new)
    assert (edit.suggested_line, exclusion.suggested_line) == (16, 13)
    assert not rare_rows(new) and not new.table.is_excluded.any()
    placed = unplaced.place_item(new, edit, 3)
    assert rare_rows(placed) == [3] and placed.classes[int(placed.targets[3])] == "rare"
    assert [unplaced_change_text(item) for item in items(placed)] == ["Left out"]
    assert unplaced.place_item(placed, edit, 4) is placed
    assert not items(unplaced.discard_item(placed, items(placed)[0]))
    everything = unplaced.place_suggested(new)
    assert rare_rows(everything) == [14] and 11 not in everything.rows and not items(everything)
    assert not unplaced.discard_all(new).table.edits


def test_unplaced_edits_are_saved_with_nothing_of_the_other_rows(tmp_path):
    old = edits.with_rows_used(with_diagnosis(CODED, 5), np.array([8]), False)
    old = with_column_used(old, 2, False)
    lines = [changed(line, 2, "").replace(",,", ",") for line in CODED[10:]]
    new = reloaded(old, text(lines, "id,age,ward,diagnosis"))
    run_to_end(save_project(Project(new, Settings()), path := tmp_path / "a.irisproj"))
    opened = run_to_end(open_project(path)).dataset

    def described(dataset):
        table = dataset.table
        return [(unplaced_change_text(i), unplaced_origin_text(i, table)) for i in items(dataset)]

    assert described(opened) == described(new) and len(items(new)) == 3
    assert CODED[6].partition(",")[0].encode() + b'"' not in path.read_bytes()
    assert state(reloaded(opened, text(CODED))) == state(old)


def fully_edited(content, **options):
    dataset = edits.with_target_value(dataset_of(content, "diagnosis", **options), 0, "rare")
    dataset = edits.with_rows_used(edits.with_cell(dataset, 3, 2, "1"), np.array([4, 20]), False)
    dataset = edits.with_rows(dataset, np.array([[50, 70.5, 1]]), ["a"])
    return with_column_used(edits.with_categories(dataset, 1, True), 2, False)


TWINS = [*CODED, CODED[4], CODED[3]]


def test_another_sheet_and_back_loses_nothing():
    with xlsxwriter.Workbook(file := io.BytesIO(), {"strings_to_numbers": True}) as book:
        other = text(COUNTED, "number,years,kilos,place,diagnosis")
        for name, content in (("May", text(TWINS)), ("June", text(TWINS)), ("Other", other)):
            sheet = book.add_worksheet(name)
            for row, line in enumerate(content.splitlines()):
                sheet.write_row(row, 0, line.split(","))
    old = dataset = fully_edited(raw := file.getvalue(), sheet="May")
    for sheet in ("June", "Other"):
        dataset = reloaded(dataset, raw, True, sheet=sheet)
        assert not rare_rows(dataset) and len(dataset.rows) == len(dataset.table) <= len(TWINS)
        assert "In the sheet “May”" in unplaced_origin_text(items(dataset)[0], dataset.table)
    back = reloaded(dataset, raw, True, sheet="May")
    assert state(back) == state(old)
    assert {each.rows.read_options.sheet for each in back.table.edits.unplaced} <= {"June"}


@pytest.mark.parametrize("options", [{"encoding": "cp1252"}, {"header": False}, {"separator": " "}])
def test_other_read_options_and_back_lose_nothing(options):
    words = ("x", "y", "z")
    lines = [line.replace(",", f" {words[n % 3]} {n % 2} k,", 1) for n, line in enumerate(TWINS)]
    content = text(lines, HEADER.replace("id", "id of class k", 1)).encode()
    old = fully_edited(content, separator=",")
    table = table_of(content, **{"separator": ","} | options)
    target = (2,) if "separator" in options else None
    other = run_to_end(reload_dataset(old, table, target, same_bytes=True)).dataset
    assert bool(items(other)) == ("separator" in options)
    table = table_of(content, separator=",")
    back = run_to_end(reload_dataset(other, table, (4,), same_bytes=True)).dataset
    assert state(back)[:2] == state(old)[:2] and 2 in back.excluded_columns


def test_a_renamed_and_moved_column_keeps_its_tick_and_its_edits():
    old = with_column_used(
        edits.with_cell(dataset_of(text(CODED), "diagnosis"), 3, 2, "1"), 2, False
    )
    moved = [",".join([*line.split(",")[::-1], str(n % 7)]) for n, line in enumerate(CODED)]
    table = table_of(text(moved[::-1], "diagnosis,ward,kilos,age,id,fresh"))
    result = run_to_end(reload_dataset(old, table))
    assert [column.name for column in result.dataset.features] == ["ward", "age", "fresh"]
    assert [column.name for column in result.new_features] == ["fresh"]
    assert result.dataset.table.columns[2].cell_text(16) == "1" and not items(result.dataset)


def test_a_column_that_may_be_an_unticked_one_is_announced_and_gets_no_edit():
    old = with_column_used(
        edits.with_cell(dataset_of(text(CODED), "diagnosis"), 3, 2, "1"), 2, False
    )
    lines = [
        f"{changed(line, 2, '')},{n * 3 % 7}.25".replace(",,", ",") for n, line in enumerate(CODED)
    ]
    result = run_to_end(reload_dataset(old, table_of(text(lines, "id,age,ward,diagnosis,pounds"))))
    assert [column.name for column in result.new_features] == ["pounds"]
    column, row = items(result.dataset)
    assert unplaced_origin_text(column, result.dataset.table) == "mass"
    problem = problem_of(unplaced.place_item, result.dataset, row, 3)
    assert problem.name is DatasetProblem.EDIT_DOES_NOT_FIT
    assert state(reloaded(result.dataset, text(CODED))) == state(old)
