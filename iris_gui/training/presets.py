"""Named sets of settings. They follow from a table's size and kinds of column, not its values."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar

from iris_gui.network.layout import MAX_WEIGHTS
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.drawing import DRAWING
from iris_gui.tables.images import detect_image_format
from iris_gui.tasks import task_type
from iris_gui.training.evaluator import EVALUATED_ROWS
from iris_gui.training.inputs.encoded_rows import MAX_CACHED_VALUES
from iris_gui.training.inputs.shaping import (
    FEW_ROWS,
    MAX_COMPONENTS,
    MAX_INPUTS_WITH_RAMPS,
    MIN_RAMPS,
    is_wide,
)
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.forward import validator_count
from iris_gui.training.start import UNITS_PER_OUTPUT

Value = TypeVar("Value")

TRAINING_FRACTION = 1 - Settings().test_share
_REPAIRED = Settings(standardise=True, learn_bias=True, shuffle=True)
_GENERATED_SAMPLES = {
    "xor": {"hidden": (5,), "rate": 0.005},
    "circles": {"hidden": (3,), "rate": 0.012},
    "spirals": {"hidden": (6,), "rate": 0.02},
    "curve": {"hidden": (4,), "rate": 0.01},
}
"""The generated samples are for watching, so they get few enough units to look at each."""

# What `strong` does by the number of training rows, up to each limit. When time is what limits
# accuracy, it is better spent on one wide network than on several narrow ones.
_MEMBERS = {4_000: 5, 10_000: 3, math.inf: 1}
_MEMBERS_IN_SERIES = {4_000: 3, 10_000: 2, math.inf: 1}
"""Fewer, since validators train beside them."""
_MIN_WIDTH = {4_000: 0, 10_000: 64, math.inf: 128}
_BATCH = {1_000: 80, 4_000: 128, 200_000: 256, math.inf: 512}
_RATE = {1_000: 0.01, 4_000: 0.02, 200_000: 0.01, math.inf: 0.005}
_SMALL_TABLE_ROWS = 4_000
_MIN_EPOCHS, _MAX_EPOCHS, _MAX_EPOCHS_IF_FEW_ROWS = 3, 300, 100
_MAX_UNITS_FOR_START = 128
_FEATURES_FOR_GATES = 20
"""Fewer can do little harm as noise, and in a small table some that matter would be missed."""
_MANY_INPUTS, _MAX_EPOCHS_IF_MANY_INPUTS = 1_000, 40
_MAX_DECAY = 0.01
_LETTER_DECAY, _LETTERS_SEEN, _ALPHABET = 4.0, 335_000, 80
_RAMP_WEIGHTS = 384
"""For each number column: the narrower a task's first layer, the more ramps it can afford."""
_MAX_FIRST_WEIGHTS, _MIN_UNITS = 160_000, 6
"""In the first layers of all members together; and the fewest units that this may leave."""

# Time is reckoned in multiplications, never by the clock, so that every computer trains alike.
_WORK_PER_SECOND = 50e9
_SECONDS_IF_SMALL, _SECONDS_IF_LARGE = 0.45, 0.65
_SECONDS_PER_ROW, _SECONDS_PER_COLUMN, _SECONDS_PER_VALUE = 5e-6, 2e-5, 6e-8


def article(dataset: Dataset) -> Settings:
    return Settings()


def repaired(dataset: Dataset) -> Settings:
    return _REPAIRED.with_changes(split="time") if dataset.time else _REPAIRED


def scorecard(dataset: Dataset) -> Settings:
    """Multinomial logistic regression: an output for each class, and no hidden layer."""
    if dataset.table.is_embedded:
        return general(dataset).with_changes(hidden=())
    if dataset.is_iris:  # row by row and with no optimiser, so that each update can be followed
        return _REPAIRED.with_changes(output="softmax", start="balanced", epochs=100)
    return general(dataset).with_changes(hidden=(), rate=0.03)


def general(dataset: Dataset) -> Settings:
    """One plain network with a hidden layer."""
    rows = TRAINING_FRACTION * len(dataset.rows)
    if rows < 100:
        epochs = 300
    elif rows <= 10_000:
        epochs = 100
    else:
        epochs = 5 * math.ceil(300_000 / rows)
    settings = _REPAIRED.with_changes(
        epochs=epochs,
        rate=0.005 if rows <= 4_000 else 0.003,
        hidden=(_within_weight_limit(64, input_count(dataset, 0)),),
        activation="relu",
        output="softmax",
        optimiser="adam",
        batch=_by_rows(rows, {4_000: 64, 20_000: 128, 200_000: 256, math.inf: 512}),
        weight_decay=_two_digits(min(0.03, task_type(dataset).preset_defaults.decay / rows)),
        start="balanced",
        precision="float32",
        split="time" if dataset.time else "random",
    )
    return _adapt_to_content(settings, dataset, rows)


def _adapt_to_content(settings: Settings, dataset: Dataset, rows: float) -> Settings:
    """What `general` changes for images, drawn dots, generated samples and letters."""
    if dataset.table.is_embedded:
        # The decay wipes out the random start, which few images would leave mostly untouched.
        decay = _two_digits(min(0.5, max(0.01, 2 / rows)))
        settings = settings.with_changes(optimiser="momentum", rate=0.01, weight_decay=decay)
        return settings.with_changes(standardise=False, batch=16, epochs=min(100, settings.epochs))
    if dataset.table.sample == DRAWING:
        # Scaling would shift with every new dot, under weights that are carried on.
        overrides = {"hidden": (12,), "rate": 0.03, "epochs": 300, "standardise": False}
        return settings.with_changes(activation="tanh", batch=64, weight_decay=0.0001, **overrides)
    if small := _GENERATED_SAMPLES.get(dataset.table.sample):
        return settings.with_changes(
            activation="tanh", epochs=300, batch=32, weight_decay=0.0, **small
        )
    if dataset.predicts_letters:
        # Scaling would make the most of the rarest letters. A short text needs a stronger decay.
        decay = _two_digits(min(0.01, _LETTER_DECAY / rows))
        seen = _LETTERS_SEEN * min(1, _ALPHABET / len(dataset.classes))  # kanji cost more
        epochs = max(_MIN_EPOCHS, min(60, round(seen / rows)))
        return settings.with_changes(
            standardise=False, epochs=epochs, rate=0.004, batch=64, weight_decay=decay
        )
    if _has_small_pixels(dataset):
        # Few enough units to look at each. The decay wipes their random start from the images.
        settings = settings.with_changes(
            hidden=(36,), standardise=False, epochs=40, rate=0.002, batch=64, weight_decay=0.01
        )
    if dataset.table.sample == "digits":  # its many styles of writing need more units
        return settings.with_changes(
            hidden=(48,), epochs=25, rate=0.005, schedule="cosine", weight_decay=0.004
        )
    return settings


def strong(dataset: Dataset) -> Settings:
    """An ensemble with early stopping and calibration on validation folds."""
    defaults = task_type(dataset).preset_defaults
    rows, plain_inputs = TRAINING_FRACTION * len(dataset.rows), input_count(dataset, 0)
    is_small, is_whitened = rows <= _SMALL_TABLE_ROWS, is_wide(dataset)
    gates = is_small and not is_whitened and _benefits_from_gates(dataset, rows)
    members = _by_rows(rows, _MEMBERS_IN_SERIES if dataset.time else _MEMBERS)
    ramps = _ramp_count(dataset, rows, gates)
    inputs = input_count(dataset, ramps)
    if is_whitened:
        inputs = min(MAX_COMPONENTS, math.ceil(rows))
    elif ramps:
        inputs = min(inputs, MAX_INPUTS_WITH_RAMPS)
    has_few_rows = rows <= max(FEW_ROWS, plain_inputs)
    linear_start = is_whitened or has_few_rows or not dataset.classes
    # With more inputs there is a linear start only if they turn out to be spectra.
    is_linear = linear_start and inputs <= MAX_INPUTS_WITH_RAMPS
    settings = general(dataset).with_changes(
        rate=_by_rows(rows, _RATE),
        hidden=_hidden_layers(dataset, rows, inputs, members, is_linear),
        activation="relu",
        optimiser="adam95",
        batch=_by_rows(rows, _BATCH),
        weight_decay=_two_digits(min(_MAX_DECAY, defaults.decay / rows)),
        members=members,
        robust=True,
        ramps=ramps,
        schedule="cosine",
        keep_best=True,
        whiten=True,
        linear_start=linear_start,
        gates=gates,
    )
    cap = _MAX_EPOCHS_IF_FEW_ROWS if is_linear and has_few_rows else _MAX_EPOCHS
    if is_whitened:
        settings, cap = settings.with_changes(hidden=settings.hidden[:1]), _MAX_EPOCHS_IF_FEW_ROWS
    if inputs > max(_MANY_INPUTS, 2 * rows):
        # So few rows can support little more than a straight line, which tanh is near.
        settings = settings.with_changes(hidden=settings.hidden[:1], activation="tanh")
        cap = _MAX_EPOCHS_IF_MANY_INPUTS
    epochs = _time_budget(dataset, rows) * _WORK_PER_SECOND / _epoch_cost(dataset, settings, inputs)
    if is_small:
        epochs = min(epochs, defaults.updates / math.ceil(rows / settings.batch))
    return settings.with_changes(epochs=max(_MIN_EPOCHS, min(cap, round(epochs))))


PRESETS: dict[str, Callable[[Dataset], Settings]] = {
    "article": article,
    "repaired": repaired,
    "scorecard": scorecard,
    "general": general,
    "strong": strong,
}


def default_preset(dataset: Dataset) -> str:
    if dataset.is_iris:
        return "repaired"
    if dataset.table.is_embedded:
        return "scorecard"
    return "general" if dataset.table.sample or dataset.predicts_letters else "strong"


def default_settings(dataset: Dataset, seed: int) -> Settings:
    """The window's. For iris it differs from the command line's, whose numbers scripts rely on."""
    name = "scorecard" if dataset.is_iris else default_preset(dataset)
    return PRESETS[name](dataset).with_changes(seed=seed)


def nearest_preset(settings: Settings, dataset: Dataset) -> tuple[str, list[str]]:
    """The preset that `settings` is most like, and the settings in which it departs from it."""
    departures = {name: settings.differences(make(dataset)) for name, make in PRESETS.items()}
    name = min(departures, key=lambda name: len(departures[name]))
    return name, departures[name]


def input_count(dataset: Dataset, ramps: int) -> int:
    """An estimate: a category may be pooled, few values give fewer ramps, and gaps add one."""
    plain, continuous = dataset.input_counts
    return plain + continuous * ramps


def _has_small_pixels(dataset: Dataset) -> bool:
    """Those need no scaling, which would only make the most of pixels that are seldom inked."""
    form = detect_image_format(dataset)
    return form is not None and form.side == 8 and (form.background, form.foreground) == (0, 16)


def _benefits_from_gates(dataset: Dataset, rows: float) -> bool:
    """A number can be fitted so closely that even a few columns of noise show in its error."""
    if input_count(dataset, 0) > _MANY_INPUTS:
        return False
    is_close_fit = rows > FEW_ROWS and not (dataset.classes or dataset.time)
    return is_close_fit or len(dataset.features) >= _FEATURES_FOR_GATES


def _hidden_layers(
    dataset: Dataset, rows: float, inputs: int, members: int, is_linear: bool
) -> tuple[int, ...]:
    """Wide enough to carry a linear start, but the first narrows as the inputs grow."""
    min_width = _by_rows(rows, _MIN_WIDTH)
    if is_linear:
        for_start = min(_MAX_UNITS_FOR_START, UNITS_PER_OUTPUT * len(dataset.classes))
        min_width = max(min_width, for_start)
    first, *later = (max(units, min_width) for units in task_type(dataset).preset_defaults.hidden)
    first_weights = _MAX_FIRST_WEIGHTS // (2 if is_linear and rows <= _SMALL_TABLE_ROWS else 1)
    first = min(first, max(_MIN_UNITS, first_weights // (members * inputs)))
    return (_within_weight_limit(first, inputs), *later)


def _within_weight_limit(units: int, inputs: int) -> int:
    """At most so many first-layer units, leaving each a thousand weights for the later layers."""
    return max(1, min(units, MAX_WEIGHTS // (inputs + 1000)))


def _ramp_count(dataset: Dataset, rows: float, gates: bool) -> int:
    """As many as leave the inputs few enough to be quick, and to be kept in memory."""
    cap = min(MAX_INPUTS_WITH_RAMPS, MAX_CACHED_VALUES / rows - 1)
    wanted = _RAMP_WEIGHTS // task_type(dataset).preset_defaults.hidden[0]
    if gates and input_count(dataset, 0) + wanted <= cap:
        return wanted  # the encoder selects among them
    choices = (wanted, wanted // 2, MIN_RAMPS)
    return next((ramps for ramps in choices if input_count(dataset, ramps) <= cap), 0)


def _time_budget(dataset: Dataset, rows: float) -> float:
    """How long `strong` may train."""
    if rows <= _SMALL_TABLE_ROWS:
        # Encoding very many columns takes its share of the same second.
        encoding = _SECONDS_PER_COLUMN * len(dataset.features)
        return max(_SECONDS_IF_SMALL / 4, _SECONDS_IF_SMALL - encoding)
    each_row = _SECONDS_PER_ROW + _SECONDS_PER_VALUE * input_count(dataset, 0)
    return _SECONDS_IF_LARGE + rows * each_row


def _epoch_cost(dataset: Dataset, settings: Settings, inputs: int) -> float:
    """Roughly. The costs of what is not a multiplication were found by timing."""
    optimiser_cost, unit_cost, calls_cost, history_cost = 70, 40, 2_500_000, 300
    rows = TRAINING_FRACTION * len(dataset.rows)
    sizes = (inputs, *settings.hidden, len(dataset.classes) or 1)
    networks = settings.members + (validator_count(settings.members) if dataset.time else 0)
    layers = [networks * (inputs + 1) * units for inputs, units in pairwise(sizes)]
    weights, units = sum(layers), networks * sum(sizes[1:])
    forward = weights + unit_cost * units / 2
    backward = forward + sum(layers[1:])  # no deltas are computed for the inputs
    updates = math.ceil(rows / settings.batch)
    measured = min(rows, EVALUATED_ROWS) + min(len(dataset.rows) - rows, EVALUATED_ROWS)
    return (
        rows * (forward + backward)
        + updates * (calls_cost + optimiser_cost * weights)
        + measured * forward
        + history_cost * weights
    )


def _by_rows(rows: float, up_to: dict[float, Value]) -> Value:
    return next(value for limit, value in up_to.items() if rows <= limit)


def _two_digits(value: float) -> float:
    return float(f"{value:.2g}")
