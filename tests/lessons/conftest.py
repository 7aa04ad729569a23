import pytest

from iris_gui.state import pacing
from tests.driver import pump
from tests.ui.conftest import app, choose_file, launch  # noqa: F401  (fixtures)


@pytest.fixture
def in_japanese(app):  # noqa: F811
    app.menu("language_ja")
    pump(10)


@pytest.fixture(autouse=True)
def quick_first_row(monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_ROW_SECONDS", 0.5)
