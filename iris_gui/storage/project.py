"""What a project holds."""

from dataclasses import dataclass

from iris_gui.learning.run import Run
from iris_gui.learning.settings import Settings
from iris_gui.tables.dataset import Dataset

SUFFIX = ".irisproj"
FORMAT, VERSION = "iris-gui project", 1
MANIFEST = "project.json"
MAX_MEGABYTES = 4_000
MAX_MANIFEST_MEGABYTES = 600


@dataclass(frozen=True, eq=False)
class KeptRun:
    number: int
    """Stays the same while the run trains on."""
    run: Run
    name: str = ""
    """Given by the user; otherwise the run is named by its settings."""


@dataclass(frozen=True, eq=False)
class Project:
    dataset: Dataset
    settings: Settings
    runs: tuple[KeptRun, ...]
    shown: int | None
    """The number of the run on screen."""

    @property
    def shown_run(self) -> KeptRun | None:
        return next((kept for kept in self.runs if kept.number == self.shown), None)
