"""Everything that the window may draw, as one immutable value."""

from dataclasses import dataclass

from iris_gui.analysis.batch_predict import BatchPrediction
from iris_gui.analysis.experiments.cross_validation import CrossValidation
from iris_gui.analysis.experiments.record import Experiment, ExperimentName
from iris_gui.analysis.walkthrough import UpdateTrace
from iris_gui.arrays import Indices, Numbers
from iris_gui.network.layout import Network
from iris_gui.project.project import SavedRun
from iris_gui.state.experiment_runner import ExperimentResult
from iris_gui.state.files.loading import OpenAttempt
from iris_gui.state.focus import UnitIndex, WeightIndex
from iris_gui.state.job_queue import JobQueue
from iris_gui.state.messages import Message
from iris_gui.state.pacing import Speed, TrainingExample
from iris_gui.state.sorter import SortOrder
from iris_gui.tables.dataset import Dataset
from iris_gui.text.narration import UpdateStage
from iris_gui.training.model import Predictions
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.split import Split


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
    runs: tuple[SavedRun, ...]
    shown: int | None
    experiments: tuple[Experiment, ...]
    noise: float
    can_reread: bool
    target_options: tuple[tuple[int, ...], ...]
    """Empty unless the target was a guess."""

    # The run on screen
    snapshot: Snapshot
    split: Split
    run_settings: Settings
    network: Network
    unit_names: list[list[str]]
    is_trained: bool
    target_epochs: int
    validation: CrossValidation | None
    """Only while it is the snapshot's own."""
    example: TrainingExample | None
    reference: Snapshot | None
    """What training reaches, while the weights on screen are handmade."""

    # Training
    speed: Speed
    is_training: bool
    is_replaying: bool
    is_moving: bool
    """Either of those."""
    is_paused: bool
    is_outdated: bool
    can_extend: bool
    seed_locked: bool
    invalid_settings: frozenset[str]

    # What the user points at
    selected: Indices
    sorting: SortOrder | None
    values: Numbers
    unreadable: frozenset[int]
    prediction: Predictions
    """For the form's values."""
    pointed_weight: WeightIndex | None
    pointed_unit: UnitIndex | None
    member: int
    map_features: tuple[int, ...]
    unticked_runs: frozenset[int]

    # Other work
    update: UpdateTrace | None
    stage: UpdateStage
    experiment_result: ExperimentResult | None
    running: ExperimentName | None
    expected_seconds: float | None
    file_predictions: BatchPrediction | None
    are_file_predictions_outdated: bool
    is_editing: bool
    progress: float
    slow_work: tuple[JobQueue, str] | None
    message: Message | None
    open_attempt: OpenAttempt | None
