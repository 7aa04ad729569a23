import shutil
import subprocess
import sysconfig
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QTranslator

from iris_gui.notes import DatasetNote, DatasetProblem, Problem, ReadingNote, ReadingProblem
from iris_gui.text.notes import _templates
from iris_gui.ui.shell.translation import LANGUAGES

ROOT = Path(__file__).parents[1]


def fields(text):
    return sorted((name, spec) for _, name, spec, _ in Formatter().parse(text) if name)


@pytest.mark.parametrize("code", sorted(set(LANGUAGES) - {"en"}))
def test_every_string_is_translated_and_compiled(code, tmp_path, qapp):
    source = ROOT / "resources" / "translations" / f"iris_gui_{code}.ts"
    lupdate = shutil.which("pyside6-lupdate", path=sysconfig.get_path("scripts"))
    fresh = shutil.copy(source, tmp_path)
    subprocess.run(
        [lupdate, "-silent", "-extensions", "py", ROOT / "iris_gui", "-ts", fresh], check=True
    )
    compiled = QTranslator()
    assert compiled.load(str(source.with_suffix(".qm")))
    messages = list(ElementTree.parse(fresh).iter("message"))
    assert len(messages) > 400
    for message in messages:
        english, translation = message.findtext("source"), message.find("translation")
        assert translation.get("type") is None, english  # neither unfinished nor obsolete
        assert fields(translation.text) == fields(english), english
        assert compiled.translate("", english) == translation.text, english


def test_every_named_problem_has_a_sentence():
    assert set(_templates()) == {
        *ReadingNote,
        *ReadingProblem,
        *DatasetNote,
        *DatasetProblem,
        *Problem,
    }
