"""Everything that the window may draw, as one immutable value."""

from dataclasses import dataclass

from iris_gui.analysis.classification import Classified
from iris_gui.analysis.experiments.folds import Validation
from iris_gui.analysis.walkthrough import Update
from iris_gui.arrays import Indices, Numbers
from iris_gui.network.layout import Network
from iris_gui.project.project import ExperimentName, KeptRun
from iris_gui.state.experimenter import Finding
from iris_gui.state.files.opener import Attempt
from iris_gui.state.focus import Unit, Weight
from iris_gui.state.messages import Message
from iris_gui.state.pacing import Example, Speed
from iris_gui.state.sorter import Sorting
from iris_gui.state.worker import Lane
from iris_gui.tables.dataset import Dataset
from iris_gui.training.model import Answers
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.split import Split
from iris_gui.words.narration import Stage


@dataclass(frozen=True, slots=True)
class Scene:
    """A panel is redrawn when a field that it has read changes, so it reads the narrowest."""

    # The project
    dataset: Dataset
    latest: Dataset
    """The same, unless a run on an earlier version of the table is on screen."""
    column_names: list[str]
    settings: Settings
    """For the next run."""
    runs: tuple[KeptRun, ...]
    shown: int | None
    noise: float
    can_read_again: bool

    # The run on screen
    snapshot: Snapshot
    split: Split
    run_settings: Settings
    network: Network
    unit_names: list[list[str]]
    is_trained: bool
    goal: int
    validation: Validation | None
    example: Example | None
    rival: Snapshot | None
    """What training reaches, while the weights on screen are handmade."""

    # Training
    speed: Speed
    is_training: bool
    is_replaying: bool
    is_paused: bool
    is_outdated: bool
    can_extend: bool
    seed_locked: bool
    mistyped: frozenset[str]

    # What the user points at
    selected: Indices
    sorting: Sorting | None
    values: Numbers
    unreadable: frozenset[int]
    answer: Answers
    """For the form's values."""
    pointed_weight: Weight | None
    pointed_unit: Unit | None
    member: int
    map_features: tuple[int, ...]
    unticked_runs: frozenset[int]

    # Other work
    update: Update | None
    stage: Stage
    finding: Finding | None
    running: ExperimentName | None
    expected_seconds: float | None
    classified: Classified | None
    is_classified_outdated: bool
    is_editing: bool
    progress: float
    slow_work: tuple[Lane, str] | None
    message: Message | None
    question: Attempt | None
