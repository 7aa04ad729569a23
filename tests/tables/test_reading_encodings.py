"""From a path to bytes, and from bytes to text."""

import os
import subprocess
import sys
import threading

import pytest

from iris_gui.notes import ReadingNote, ReadingProblem
from iris_gui.tables import limits
from iris_gui.tables.reading.source import load_source
from iris_gui.text.notes import note_text
from tests.making import problem_of, table_of
from tests.tables.test_reading import BODY, HEADER, IRIS

JAPANESE = "がく片の長さ,がく片の幅,花びらの長さ,花びらの幅,種類"
PLAIN_MEGABYTE = "a,kind\n" + "1.5,plain\n" * 120_000


@pytest.fixture
def pipe(tmp_path):
    if not hasattr(os, "mkfifo"):
        pytest.skip("this system has no named pipes")
    os.mkfifo(path := tmp_path / "pipe")

    def filled(raw):
        threading.Thread(target=path.write_bytes, args=[raw], daemon=True).start()
        return path

    return filled


def test_a_pipe_is_read_whole(pipe):
    raw = IRIS.encode() * 600
    assert load_source(pipe(raw)).raw == raw


def test_the_size_limit_holds_for_a_pipe(pipe, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEGABYTES", 1)
    assert problem_of(load_source, pipe(bytes((1 << 20) + 1))).name is ReadingProblem.TOO_LARGE


@pytest.mark.parametrize(
    ("encoding", "header", "name", "said"),
    [
        ("cp932", JAPANESE, "セトサ", "Shift JIS"),
        ("cp932", "身長,体重,年齢,血圧,判定", "setosa", "Shift JIS"),
        ("euc_jp", JAPANESE, "セトサ", "EUC-JP"),
        ("cp1252", "Länge,Breite,Höhe,Größe,Art", "grün", "Windows-1252"),
        ("cp1252", HEADER, "Adélie", "Windows-125"),
        ("cp1250", "Długość,Szerokość,Wysokość,Waga,Gatunek", "świerk", "Windows-1250"),
        ("gb18030", "花萼长度,花萼宽度,花瓣长度,花瓣宽度,类别", "山鸢尾", "GB18030"),
        ("cp1252", "Temp (°C),a,b,c,kind", "setosa", "Windows-125"),
        ("cp1252", "durée,a,b,c,qualité", "élevé", "Windows-125"),
        ("cp1252", "Price (£),a,b,c,kind", "setosa", "Windows-1252"),
        ("cp1252", "area (m²),a,b,c,kind", "naïve", "Windows-1252"),
        ("euc_jp", "体重,血圧,年齢,売上,kind", "setosa", "EUC-JP"),
        ("cp932", "a,b,c,d,判定", "setosa", "Shift JIS"),
        ("utf-16", JAPANESE, "セトサ", "UTF-16"),
        ("utf-16-le", HEADER, "setosa", "UTF-16"),
    ],
)
def test_another_encoding_is_found_and_named(encoding, header, name, said):
    table = table_of(f"{header}\n{BODY.replace('setosa', name)}".encode(encoding))
    assert [column.name for column in table.columns] == header.split(",")
    assert table.columns[-1].cell_text(0) == name
    assert said in note_text(*table.notes)


@pytest.mark.parametrize("word", ["é", "Voë Légü-Duçrädä", "+AGE-", "~{ab~}", "あ"])
@pytest.mark.parametrize("start", ["a,kind\n1.5,plain\n", PLAIN_MEGABYTE], ids=["early", "late"])
def test_utf_8_is_never_garbled(start, word):
    table = table_of(f"{start}2.5,{word}\n")
    assert (table.columns[1].cell_text(-1), table.notes) == (word, ())


def test_an_old_encoding_that_shows_only_late_is_not_read_in_silence():
    table = table_of(f"{PLAIN_MEGABYTE}2.5,種類\n".encode("cp932"))
    assert [note.name for note in table.notes] == [ReadingNote.ENCODING]


def test_a_chosen_encoding_overrules():
    table = table_of("a,b\n1,é\n2,é\n".encode(), encoding="cp1252")
    assert (table.columns[1].categories, table.read_options.encoding) == (("Ã©",), "cp1252")
    assert problem_of(table_of, IRIS, encoding="nonsense").name is ReadingProblem.UNKNOWN_ENCODING


@pytest.mark.parametrize(
    ("raw", "line"),
    [(b"a,\xff\n1,x\n2,y\n", 1), (b"a,b\n" + b"1,x\n" * 30_000 + b"2,\xff\n", 30_002)],
    ids=["header", "late"],
)
def test_undecodable_bytes_are_named_by_their_line(raw, line):
    (note,) = table_of(raw, encoding="utf-8").notes
    assert note.name is ReadingNote.UNREADABLE_CHARACTERS
    assert f"line {line}." in note_text(note)


def test_the_samples_need_no_detector():
    code = "import sys, tests.making as m; m.sample('penguins'); sys.exit('chardet' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_chosen_encoding_is_named_as_the_chooser_names_it():
    table = table_of("a,b\n1,감\n2,배\n".encode("cp949"), encoding="cp949")
    assert "EUC-KR" in note_text(*table.notes)
