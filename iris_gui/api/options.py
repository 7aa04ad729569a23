"""The options of training, checked and sorted by what they decide."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from typing import Any, Self, get_type_hints

import msgspec
import numpy as np

from iris_gui.language import format_list, tr
from iris_gui.tables.cells import parse_layers
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.samples import SAMPLES
from iris_gui.tables.table import ReadOptions
from iris_gui.training.presets import PRESETS, default_preset
from iris_gui.training.run import THRESHOLD_RANGE
from iris_gui.training.settings import CHOICES, Settings, check_range

ColumnKey = str | int
"""A column's name, or its position from 0."""


@dataclass(frozen=True)
class Options:
    """The command line's options, by the same names. What is not given is inferred."""

    sample: str | None = None
    label: tuple[ColumnKey, ...] = ()
    task: TaskName | None = None
    group: ColumnKey | None = None
    no_group: bool = False
    time: ColumnKey | None = None
    use: tuple[ColumnKey, ...] = ()
    leave_out: tuple[ColumnKey, ...] = ()
    odd_as_gaps: bool = False
    preset: str | None = None
    threshold: float | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)
    setting_changes: Mapping[str, Any] = field(default_factory=dict)
    """Those of the preset's settings that are overruled."""

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        """Raises TypeError for an unknown name, and ValueError for a bad value. None is unset."""
        _refuse_unknown(keywords, option_types())
        given = {
            name: _checked(name, value) for name, value in keywords.items() if value is not None
        }

        if "month_first" in given:
            day_first = not given.pop("month_first")
            if given.setdefault("day_first", day_first) != day_first:
                raise ValueError(tr("day_first and month_first contradict each other."))

        def take(names: Collection[str]) -> dict[str, Any]:
            return {name: given.pop(name) for name in names if name in given}

        reading = ReadOptions(**take(ReadOptions.__annotations__))
        changes = take(Settings.__annotations__)
        if "threshold" in given:
            check_range("threshold", given["threshold"], *THRESHOLD_RANGE)
        return cls(**given, reading=reading, setting_changes=changes)

    def settings(self, dataset: Dataset) -> Settings:
        preset = PRESETS[self.preset or default_preset(dataset)](dataset)
        return preset.with_changes(**self.setting_changes)


def read_options(keywords: Mapping[str, Any]) -> ReadOptions:
    """Like `Options.from_keywords`, where only the reader's options make sense."""
    _refuse_unknown(keywords, [*ReadOptions.__annotations__, "month_first"])
    return Options.from_keywords(keywords).reading if keywords else ReadOptions()


def refuse_file_options(options: ReadOptions, but: Collection[str] = ()) -> None:
    """A table in memory has no sheet or separator, and must not seem to obey such an option."""
    for name, default in vars(ReadOptions()).items():
        if name not in but and getattr(options, name) != default:
            raise ValueError(tr("{name} applies only to a file.").format(name=name))


@cache
def option_types() -> dict[str, Any]:
    """Return every option's type, by name. A new setting or read option is one of them at once."""
    own = get_type_hints(Options)
    del own["reading"], own["setting_changes"]
    own["month_first"] = bool | None
    return own | get_type_hints(ReadOptions) | get_type_hints(Settings)


_CHOICES: dict[str, Collection[str]] = {
    **CHOICES,
    "sample": SAMPLES,
    "preset": PRESETS,
    "task": tuple(TaskName),
    "decimal": (".", ","),
}


def _refuse_unknown(names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            similar = get_close_matches(name, known, 1, cutoff=0.7) or known
            text = tr("There is no option “{name}”. Try: {names}.")
            raise TypeError(text.format(name=name, names=format_list(similar, 50)))


def _checked(name: str, given: Any) -> Any:
    value = _plain(given)
    if name == "hidden" and isinstance(value, str | int):
        value = parse_layers(str(value))
    elif name in ("label", "use", "leave_out", "keep_words") and not isinstance(value, list):
        value = [value]
    if name in _CHOICES and value not in list(_CHOICES[name]):
        raise _bad_value(name, given, format_list(map(repr, map(str, _CHOICES[name])), 50))
    if name == "separator" and not is_separator(value):
        raise _bad_value(name, given, tr("one character"))
    try:
        return msgspec.convert(value, option_types()[name])
    except msgspec.ValidationError as error:
        raise _bad_value(name, given, str(error)) from None


def is_separator(value: object) -> bool:
    return isinstance(value, str) and len(value) == 1 and value not in '"\r\n'


def _plain(value: Any) -> Any:
    """Turn NumPy's and pandas's values, as a grid search passes them, into Python's own."""
    if hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    return list(map(_plain, value)) if isinstance(value, list | tuple | set) else value


def _bad_value(name: str, value: object, expected: str) -> ValueError:
    text = tr("{name} cannot be {value} ({expected}).")
    return ValueError(text.format(name=name, value=repr(value), expected=expected))
