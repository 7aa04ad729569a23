"""Everything that decides a run's numbers."""

from dataclasses import dataclass, fields, replace
from typing import Any

from iris_gui.network.activations import HIDDEN_ACTIVATIONS
from iris_gui.network.optimisers import UPDATE_RULES
from iris_gui.notes import Problem, ProblemError
from iris_gui.tasks.classification.codes import CODINGS

MAX_LAYERS, MAX_UNITS = 4, 1024
RANGES: dict[str, tuple[float, float]] = {
    "epochs": (1, 1_000_000),
    "rate": (1e-9, 1e9),
    "seed": (0, 2**31 - 1),
    "split_seed": (0, 2**31 - 1),
    "batch": (1, 10_000),
    "weight_decay": (0, 10),
    "test_share": (0.05, 0.5),
    "members": (1, 10),
    "ramps": (0, 16),
}
CHOICES: dict[str, tuple[str, ...]] = {
    "activation": HIDDEN_ACTIVATIONS,
    "output": CODINGS,
    "optimiser": tuple(UPDATE_RULES),
    "start": ("positive", "balanced"),
    "split": ("last", "random", "time"),
    "precision": ("float64", "float32"),
    "schedule": ("constant", "cosine"),
}


@dataclass(frozen=True)
class Settings:
    """The defaults are the article's program."""

    epochs: int = 500
    rate: float = 0.1
    seed: int = 0
    """Fixes the starting weights."""
    hidden: tuple[int, ...] = ()
    activation: str = "sigmoid"
    output: str = "codes"
    optimiser: str = "descent"
    batch: int = 1
    weight_decay: float = 0.0
    start: str = "positive"
    standardise: bool = False
    learn_bias: bool = False
    shuffle: bool = False
    precision: str = "float64"
    split: str = "last"
    test_share: float = 0.2
    split_seed: int = 0
    """Fixes the split and the order of the rows."""
    members: int = 1
    """Networks in the ensemble. Each validates on its own fold of the training rows."""
    robust: bool = False
    """Whether standardising uses the median and the quartiles, and tames outliers."""
    ramps: int = 0
    """Extra inputs for each number, which rise from 0 to 1 between its quantiles."""
    schedule: str = "constant"
    keep_best: bool = False
    """Early stopping: a run's result is the epoch with the least validation error."""
    whiten: bool = False
    """Whether a wide table, or one of spectra, is replaced by its principal components."""
    linear_start: bool = False
    """Whether the network starts as the best linear model, and learns what that leaves."""
    gates: bool = False
    """Whether features that look like noise start with small weights, and learn slowly."""

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise bad_setting(name)
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise ValueError(f"{name} must be one of {choices}")
        if len(self.hidden) > MAX_LAYERS or not all(1 <= n <= MAX_UNITS for n in self.hidden):
            raise bad_setting("hidden")

    def with_changes(self, **changes: Any) -> "Settings":
        return replace(self, **changes)

    def differences(self, other: "Settings") -> list[str]:
        return [f.name for f in fields(self) if getattr(self, f.name) != getattr(other, f.name)]


def bad_setting(name: str) -> ProblemError:
    if name == "hidden":
        return ProblemError(Problem.BAD_LAYERS, layers=MAX_LAYERS, units=MAX_UNITS)
    low, high = RANGES[name]
    return ProblemError(Problem.BAD_SETTING, setting=name, low=low, high=high)


def check_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise ProblemError(Problem.BAD_SETTING, setting=name, low=low, high=high)
