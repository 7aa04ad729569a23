import json
import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"
if os.name == "nt":  # there, the offscreen platform does not look for the system's fonts
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["SYSTEMROOT"] + r"\Fonts")

import iris_gui  # noqa: F401  (before NumPy, whose threads it limits)

# isort: split
import pytest
from hypothesis import HealthCheck, settings

from iris_gui.analysis.experiments import importance, run_batch, subsampling
from iris_gui.cli.main import main
from iris_gui.language import set_translator
from tests.making import dataset_of, sample, sample_text, slope_text

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _in_english():
    yield
    set_translator(str)


@pytest.fixture(scope="session")
def iris():
    return sample("iris")


@pytest.fixture(scope="session")
def penguins():
    return sample("penguins")


@pytest.fixture(scope="session")
def slope():
    return dataset_of(slope_text(400), "target")


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def cli(capsys):
    """Runs `iris-cli` here, and gives its status, its output (parsed, if JSON) and its notes."""

    def cli(*arguments):
        status = main([str(each) for each in arguments])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in arguments and out else out, err

    return cli


@pytest.fixture(scope="session")
def iris_text():
    return sample_text("iris")


@pytest.fixture
def tiny_budget(monkeypatch):
    """So that a table of a few hundred rows counts as large."""
    monkeypatch.setattr(subsampling, "MIN_ROWS", 50)
    monkeypatch.setattr(subsampling, "MAX_WORK", 0)
    monkeypatch.setattr(importance, "MAX_WORK", 0)
    monkeypatch.setattr(importance, "_MIN_ROWS", 30)
    monkeypatch.setattr(run_batch, "core_count", lambda: 1)
