"""Version 3 of the project format: a manifest, and named parts that it refers to.

These records also read version 2, which has fewer fields. So a field that is added needs a default
that says what files without it mean.
`field(name=...)` gives a stored key that differs from its name.
"""

from typing import Any, Literal

from msgspec import Struct, field

from iris_gui.analysis.experiments.rate_sweep import RateVerdict
from iris_gui.tables.dataset import TaskName
from iris_gui.tables.inference.exclusion import ExclusionReason
from iris_gui.tables.inference.leaks import LeakKind
from iris_gui.tables.table import Content
from iris_gui.tasks.task import Metric

SUFFIX = ".irisproj"
FORMAT, VERSION = "iris-gui project", 3
MANIFEST = "project.json"
MAX_MEGABYTES, MAX_JSON_MEGABYTES = 4_000, 600

Part = str
"""The name of a part: an array in NumPy's .npy format, or a Table in JSON."""


class Patch(Struct, frozen=True):
    """An array that is another but for these rows, which may lie past that one's end."""

    base: Part
    rows: Part
    values: Part


class Header(Struct):
    """What every version begins with."""

    format: str
    version: int


class Column(Struct, gc=False):  # there may be thousands, and none is part of a cycle
    name: str
    content: Content
    values: Part | Patch
    categories: tuple[str, ...] = field(name="words")
    bad_cells: dict[int, str] = field(name="flaws")
    unit: str
    missing_codes: tuple[float, ...] = field(default=(), name="gap_codes")
    day_first: bool | None = None
    """For dates: whether a new row's 3/4/2024 is in April."""


class Note(Struct):
    name: str
    values: dict[str, Any]


class DeclaredRoles(Struct):
    target: int | None
    ignored: tuple[int, ...]
    class_names: tuple[str, ...]
    numeric: tuple[int, ...] = ()


class ReadOptions(Struct, frozen=True):
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    keep_words: tuple[str, ...] = ()
    transposed: bool | None = None
    """Whether the user said that the samples are the file's columns, or its rows."""
    day_first: bool | None = None


class Unplaced(Struct):
    """Edits to an earlier reading of the file that a reload could not place. None is applied."""

    rows: "Table"
    """Only the rows concerned, as the file had them. Its `edits` mark the left-out and added."""
    cells: list[tuple[int, int, str]]
    """A line and a column of `rows`, and the text that the user put there."""
    is_feature: dict[int, bool]
    """For each column of `rows` that was unticked or retyped, whether it was used."""
    is_unique: Part
    """For each row, whether no other row of that reading had the same cells."""
    suggested_lines: Part
    """For each row, the line that it likely has now, or 0."""
    id_column: int | None


class SourceDigest(Struct):
    """Recognises a file that rows were read from, so that no export replaces it. It is no path."""

    name: str
    """The SHA-256, in hex, of the file's name without its folder, case-folded."""
    content: str
    """The SHA-256 of its size in decimal, a colon, and its first 1,048,576 bytes."""


class TableEdits(Struct):
    excluded_lines: Part = field(name="left_out")
    first_added_line: int | None = field(name="first_added")
    originals: list[tuple[int, int, str]]
    """A line, a column, and what the file has there."""
    retyped: list[int]
    unplaced: list[Unplaced] = []


class Table(Struct):
    name: str
    sample: str
    lines: Part | Patch
    columns: list[Column]
    declared: DeclaredRoles
    notes: list[Note]
    read_options: ReadOptions = field(default=ReadOptions(), name="read_with")
    edits: TableEdits | None = field(default=None, name="mends")
    sources: list[SourceDigest] = []
    """The table's own file, and then any that rows were added from."""
    thumbnails: dict[str, Part] = {}
    """For embedded images: JPEG or PNG files, by the key that tables/embedding/table.py gives."""


class Group(Struct):
    position: int
    by_stem: bool


class Assignment(Struct):
    """Which rows are for training and which for testing, under one setting of the split."""

    test_fraction: float = field(name="share")
    seed: int | None
    rows: Part = field(name="sides")
    in_time: bool = False
    """Whether the test rows were the latest."""


class Time(Struct):
    position: int | None
    """The column that holds each row's time. None for the file's own order."""


class Dataset(Struct):
    table: int
    target_columns: tuple[int, ...]
    task: TaskName
    targets: Part | Patch
    classes: tuple[str, ...]
    excluded_columns: dict[int, ExclusionReason] = field(name="left_out")
    group: Group | None = None
    assignments: tuple[Assignment, ...] = field(default=(), name="sides")
    time: Time | None = None
    """Set if the rows are a series in time."""
    near_copies: Part | None = None
    """(2, pairs) Rows that stay together, as measurements of one specimen."""
    screens_leaks: bool = False
    """Whether a new split looks for columns that give the answer away."""
    leaks: dict[int, LeakKind] = {}
    """Those that were found. `excluded_columns` says which of them are not used."""
    confirmed: list[int] = []
    """The columns that the user asked for. They are never left out or questioned as leaks."""


class Lookup(Struct):
    """The table of one input. tables/column_types/inputs.py says how it is read."""

    input: int
    name: str
    step: float
    table: Part


class Projection(Struct):
    """Principal components, which the network takes in place of the inputs."""

    matrix: Part
    """(inputs + 1, components) The inputs and a constant 1 are multiplied by it."""
    gains: Part
    """(components,) The factor by which whitening has scaled each."""


class Encoder(Struct):
    """Arrays with an entry per input. training/inputs/encoder.py gives their formula."""

    feature: Part
    kind: Part = field(name="word_index")
    fill: Part
    shift: Part
    scale: Part
    low: Part
    high: Part
    floor: Part
    ceiling: Part
    softness: Part
    lookups: tuple[Lookup, ...] = ()
    projection: Projection | None = None


class RowLimits(Struct):
    """A model abstains on a row beyond them."""

    low: Part
    """An entry per feature, as has `high`."""
    high: Part
    max_missing: int


class NoveltyDetector(Struct):
    """As training/novelty.py describes it."""

    features: Part
    shift: Part
    scale: Part
    centres: Part
    precisions: Part
    limit: float
    softness: float


class ImageNoveltyDetector(Struct):
    """As training/image_novelty.py describes it."""

    centroids: Part
    limit: float


class ClassTarget(Struct, tag="classes"):
    counts: list[int]
    """The training rows in each class."""
    positive: int
    """The class whose probability a threshold applies to."""
    max_code_distance: float
    """A model abstains if an output is further than this from the answer's code."""


class NumberTarget(Struct, tag="number"):
    """The answer is max(floor, mean + std * output)."""

    mean: float
    std: float
    floor: float


class ValidationFolds(Struct):
    """For the runs on a split that have these two settings."""

    members: int
    keep_best: bool
    folds: Part | None
    """For each training row, the member that validates on it, or -1. None if no row does."""


class Fit(Struct):
    """What a split's training rows decided, besides the encoder."""

    checkboxes: list[int]
    """The columns in which a blank is a value of its own."""
    in_hundredths: list[int]
    """The columns in which a typed 27% is 27."""
    limits: RowLimits
    novelty: NoveltyDetector | None
    target: ClassTarget | NumberTarget
    validation_folds: list[ValidationFolds]
    train_groups: int
    image_novelty: ImageNoveltyDetector | None = None
    """For embedded images, in place of `novelty`."""


class Split(Struct):
    dataset: int
    train: Part
    test: Part
    encoder: Encoder
    precision: str
    seed: int
    fit: Fit | None = None
    """None stands for what version2/fitting.py makes of the training rows."""


class Settings(Struct):
    epochs: int
    rate: float
    seed: int
    hidden: tuple[int, ...]
    activation: str
    output: str
    optimiser: str
    batch: int
    weight_decay: float
    start: str
    standardise: bool
    learn_bias: bool
    shuffle: bool
    precision: str
    split: str
    test_share: float
    split_seed: int
    members: int = 1
    robust: bool = False
    ramps: int = 0
    schedule: str = "constant"
    keep_best: bool = False
    whiten: bool = False
    linear_start: bool = False
    gates: bool = False


class QuantisedWeights(Struct):
    """One checkpoint, as training/checkpoints.py describes it."""

    planes: Part
    scales: Part


class Calibration(Struct):
    """Of the checkpoint that was a run's result when it was saved."""

    epoch: int
    is_final: bool
    """False if the run was under way, and so was calibrated on fewer rows."""


class ClassCalibration(Calibration, tag="classes"):
    temperature: float
    threshold: float | None
    """The automatic one. The run's own, if it has one, overrules it."""
    biases: tuple[float, ...] = ()
    """For each class, added to its logit after the temperature. Empty for none."""


class NumberCalibration(Calibration, tag="number"):
    conformal_radius: float
    knots: tuple[float, ...] = ()
    """Increasing answers. Empty where every answer's range has the same radius."""
    scales: tuple[float, ...] = ()
    """What multiplies the radius at each knot: linear between them, and level beyond."""


class Run(Struct):
    number: int
    name: str
    split: int
    settings: Settings
    target_epochs: int = field(name="goal")
    curve: Part
    epochs: tuple[int, ...]
    states: list[Part | QuantisedWeights | None]
    """The checkpoints, in order. An array holds one or more; None is the seed's initial weights."""
    diverged: bool
    edited_at: int | None
    best_epoch: int | None = None
    threshold: float | None = None
    is_warm_started: bool = field(default=False, name="is_carried_on")
    optimiser_reset_at: int = 0
    calibration: ClassCalibration | NumberCalibration | None = None
    calibration_rules: Literal[2, 3] = 2
    """The version of the format whose rules calibrate the other checkpoints."""


class Rates(Struct, tag="rates"):
    rates: Part
    epochs: Part
    errors: Part
    validation_rows: int = field(name="held_out")
    verdicts: tuple[RateVerdict, ...] = field(name="paces")
    best: int


class Starts(Struct, tag="starts"):
    scores: list[int | float] = field(name="tallies")
    total: int


class Folds(Struct, tag="folds"):
    sizes: Part
    rows: Part
    predictions: Part
    probabilities: Part | None = None
    """(2, rows) For classes: the network's probability for its prediction, and for the label."""
    removed_rows: Part | None = None
    """Rows that the user had removed, if any. They are not scored."""
    removed_predictions: Part | None = None
    linear_probabilities: Part | None = None
    """(rows,) For classes: the linear model's probability for the label."""
    class_probabilities: Part | None = None
    """(2, rows, classes) With three to five classes: the network's, and the linear model's."""
    ablated: "Folds | None" = None
    """The same folds without the `suspects`."""
    suspects: tuple[int, ...] = ()
    """The columns that were suspected of giving the answer away."""


class Importance(Struct, tag="importance"):
    losses: Part
    rows: int
    metric: Metric | None = None
    """What the losses are in. None is accuracy for classes, and RMSE for a number."""


class Experiment(Struct):
    dataset: int
    settings: Settings
    outcome: Rates | Starts | Folds | Importance
    weights_checksum: int | None = None
    """For importance: the CRC-32 of the network's weights, as little-endian float64."""
    split_checksum: int | None = None
    """The CRC-32 of the test rows' indices, as little-endian int32. None matches any split."""
    trained_epochs: int | None = None
    """Set if training was stopped before the settings' epochs, or went on beyond them."""
    threshold: float | None = None
    """The user's own, on the probability of the second of two classes."""
    subsample: tuple[int, int] | None = None
    """Set if it rests on a sample: of how many rows, and from how many."""


class Manifest(Header):
    tables: list[Part]
    datasets: list[Dataset]
    """The first is the one on screen."""
    splits: list[Split]
    settings: Settings
    runs: list[Run]
    shown: int | None
    experiments: list[Experiment]
    noise: float = 0.0
    newer: int | None = None
    """The dataset of the latest table, if the one on screen is of an earlier one."""
