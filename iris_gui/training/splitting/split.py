"""A dataset split into training and test rows, with all that the training rows alone decide."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from iris_gui.arrays import Indices, Mask, sample_positions
from iris_gui.jobs import Job, Progress, run_to_end, scale_progress
from iris_gui.network.layout import MAX_WEIGHTS, Network
from iris_gui.notes import Problem, ProblemError
from iris_gui.tables.column_types.spec import ColumnSpec
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.schema import Schema, dataset_schema
from iris_gui.tasks import task_type
from iris_gui.tasks.task import Task
from iris_gui.training.checks import RowChecker, RowChecks, RowLimits, fit_row_limits
from iris_gui.training.image_novelty import ImageNoveltyDetector, fit_image_novelty
from iris_gui.training.inputs.encoded_rows import EncodedRows
from iris_gui.training.inputs.encoder import Encoder
from iris_gui.training.inputs.scaling import fit_encoder
from iris_gui.training.inputs.shaping import shape_encoder
from iris_gui.training.novelty import NoveltyDetector, fit_novelty_detector
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.assignment import assign_test_rows, split_key
from iris_gui.training.splitting.forward import (
    NO_BLOCK,
    forward_folds,
    is_forecast,
    oldest_first,
    validator_count,
)
from iris_gui.training.splitting.groups import assign_folds, count_groups, group_rows
from iris_gui.training.splitting.screening import screen_leaks

SPLIT_SETTINGS = frozenset(
    {"split", "test_share", "split_seed", "standardise", "robust", "ramps", "precision"}
    | {"whiten", "linear_start", "gates"}
)
"""The settings that a Split depends on."""
SINGLE_NETWORK_FOLDS = 5
"""A single network that needs validation rows holds out one fold of this many."""
PREVIEW_TEST_ROWS = 5_000
"""While a run is under way or rewound, it is tested on at most this many rows."""
NO_FOLD = -1


@dataclass(frozen=True, eq=False)
class TestRows:
    """All the test rows, or a sample of them."""

    encoded: EncodedRows
    checks: RowChecks
    group_count: int


class FoldsKey(NamedTuple):
    """The settings that decide a split's validation folds."""

    members: int
    keep_best: bool


def folds_key(settings: Settings) -> FoldsKey:
    return FoldsKey(settings.members, settings.keep_best)


@dataclass(frozen=True, eq=False)
class StoredFit:
    """What a reopened split takes from its project instead of fitting it again.

    Whatever a Split fits and a model answers with belongs here. Otherwise a better rule would
    change the answers of saved models.
    """

    checkboxes: frozenset[int]
    """Columns by position, as is `in_hundredths`. ColumnSpec says what the two mean."""
    in_hundredths: frozenset[int]
    limits: RowLimits
    novelty: NoveltyDetector | None
    task_parameters: Mapping[str, Any]
    validation_folds: Mapping[FoldsKey, Indices | None]
    train_group_count: int
    image_novelty: ImageNoveltyDetector | None = None

    def restore_spec(self, spec: ColumnSpec) -> ColumnSpec:
        is_checkbox = spec.position in self.checkboxes
        is_in_hundredths = spec.position in self.in_hundredths
        if (spec.is_checkbox, spec.is_in_hundredths) == (is_checkbox, is_in_hundredths):
            return spec
        return replace(spec, is_checkbox=is_checkbox, is_in_hundredths=is_in_hundredths)


@dataclass(frozen=True, eq=False)
class Split:
    """The training and test rows of a dataset, and the preprocessing fitted to the former."""

    dataset: Dataset
    train_rows: Indices
    test_rows: Indices
    encoder: Encoder
    precision: str
    seed: int
    in_time: bool = False
    """Whether it looks only forwards. The training rows are then in order, oldest first."""
    stored: StoredFit | None = field(default=None, compare=False)
    _tasks: dict[str, Task] = field(default_factory=dict, init=False)
    _validation_folds: dict[int, Indices] = field(default_factory=dict, init=False)

    @cached_property
    def train(self) -> EncodedRows:
        return EncodedRows(self.dataset, self.train_rows, self.encoder, self.precision)

    @cached_property
    def test(self) -> EncodedRows:
        """In 64 bits, like every prediction that is shown."""
        return EncodedRows(self.dataset, self.test_rows, self.encoder, "float64")

    @cached_property
    def schema(self) -> Schema:
        schema = dataset_schema(self.dataset)
        if not self.stored:
            return schema
        features = tuple(map(self.stored.restore_spec, schema.features))
        targets = tuple(map(self.stored.restore_spec, schema.targets))
        return replace(schema, features=features, targets=targets)

    @cached_property
    def checker(self) -> RowChecker:
        schema, encoder = self.schema, self.encoder
        if stored := self.stored:
            return RowChecker(schema, encoder, stored.limits, stored.novelty, stored.image_novelty)
        limits = fit_row_limits(encoder, self.dataset, self.train_rows)
        if schema.is_embedded:
            image_novelty = fit_image_novelty(self.dataset, self.train_rows)
            return RowChecker(schema, encoder, limits, None, image_novelty)
        novelty = fit_novelty_detector(self.dataset, self.train_rows)
        return RowChecker(schema, encoder, limits, novelty)

    @cached_property
    def full_test(self) -> TestRows:
        return self._test_rows(self.test)

    @cached_property
    def preview_test(self) -> TestRows:
        if len(self.test_rows) <= PREVIEW_TEST_ROWS:
            return self.full_test
        rows = self.test_rows[sample_positions(len(self.test_rows), PREVIEW_TEST_ROWS)]
        return self._test_rows(EncodedRows(self.dataset, rows, self.encoder, "float64"))

    @cached_property
    def train_group_count(self) -> int:
        if self.stored:
            return self.stored.train_group_count
        return count_groups(self.dataset, self.train_rows)

    @cached_property
    def tests_latest(self) -> bool:
        """Whether the test rows are a series' latest, as the last of its file may also be."""
        rows = self.train_rows, self.test_rows
        return self.in_time or (self.dataset.time is not None and is_forecast(self.dataset, *rows))

    @cached_property
    def is_test(self) -> Mask:
        """(all rows of the table,)"""
        mask = np.zeros(len(self.dataset.table), bool)
        mask[self.test_rows] = True
        return mask

    def task(self, settings: Settings) -> Task:
        if (coding := settings.output) not in self._tasks:
            task = task_type(self.dataset).fit(self.dataset, self.train_rows, coding)
            if self.stored:
                task = task.with_parameters(self.stored.task_parameters)
            self._tasks[coding] = task
        return self._tasks[coding]

    def network(self, settings: Settings) -> Network:
        task = self.task(settings)
        sizes = (self.encoder.width, *settings.hidden, task.output_count)
        network = Network(sizes, settings.activation, task.output_activation)
        if (count := network.weight_count) > MAX_WEIGHTS:
            raise ProblemError(Problem.NETWORK_TOO_LARGE, count=count, limit=MAX_WEIGHTS)
        return network

    def updates_per_epoch(self, settings: Settings) -> int:
        return math.ceil(len(self.fit_positions(settings)) / settings.batch)

    def fit_positions(self, settings: Settings) -> Indices:
        """Among the training rows, those that any member learns from."""
        folds = self.validation_folds(settings)
        if self.network_count(settings) == 1 and folds is not None:
            return np.flatnonzero(folds == NO_FOLD)
        return np.arange(len(self.train_rows))

    def validation_folds(self, settings: Settings) -> Indices | None:
        """(training rows,) The network that validates on each row, or NO_FOLD.

        A network never trains on its own fold, nor in a series on later ones.
        None if there are no validation rows.
        """
        if self.stored and folds_key(settings) in self.stored.validation_folds:
            return self.stored.validation_folds[folds_key(settings)]
        members = settings.members
        if members == 1 and not (settings.keep_best or self.task(settings).needs_validation_rows):
            return None
        if members not in self._validation_folds and self.in_time:
            blocks = forward_folds(self.dataset, self.train_rows, validator_count(members))
            self._validation_folds[members] = np.where(
                blocks == NO_BLOCK, NO_FOLD, members + blocks
            )
        elif members not in self._validation_folds:
            groups = group_rows(self.dataset, self.train_rows)
            random = np.random.default_rng([self.seed, 0, members])
            assigned = assign_folds(
                groups, members if members > 1 else SINGLE_NETWORK_FOLDS, random
            )
            self._validation_folds[members] = np.where(
                (assigned < members) & assigned.any(), assigned, NO_FOLD
            )
        folds = self._validation_folds[members]
        return folds if folds.max() > NO_FOLD else None

    def network_count(self, settings: Settings) -> int:
        """How many networks train: the ensemble's members, and after them a series' validators.

        The latest rows matter most to a forecast, so every member learns them. A validator is a
        network like a member that stops short of them, and has no say in the predictions.
        """
        folds = self.validation_folds(settings) if self.in_time else None
        return settings.members if folds is None else max(settings.members, int(folds[-1]) + 1)

    def learns(self, settings: Settings, positions: Indices, networks: Indices | int) -> Mask:
        """Whether these networks learn from these of the training rows. The two broadcast."""
        folds = self.validation_folds(settings)
        if folds is None:
            return np.ones(np.broadcast(positions, networks).shape, bool)
        if not self.in_time:
            return np.asarray(folds[positions] != networks)
        first_validator = folds[np.searchsorted(folds, 0)]
        return np.asarray((folds[positions] < networks) | (networks < first_validator))

    def feature_decimals(self, feature: int) -> int:
        """How finely a slider or a dragged marker should set this feature."""
        low, high = self.encoder.training_range(feature)
        if self.dataset.features[feature].is_integer or low == high:
            return 0
        return max(0, min(300, math.ceil(1 - math.log10(high / 2 - low / 2 + 1e-300))))

    def _test_rows(self, encoded: EncodedRows) -> TestRows:
        run_to_end(encoded.cache())
        blocks = (encoded.rows[block] for block in encoded.blocks(len(encoded)))
        checks = RowChecks.concatenate(
            [self.checker.check(self.dataset.values(rows)) for rows in blocks]
        )
        return TestRows(encoded, checks, count_groups(self.dataset, encoded.rows))


def split_dataset(dataset: Dataset, settings: Settings) -> Job[Split]:
    """The split's dataset is another object if these training rows show other leaks."""
    dataset = yield from scale_progress(screen_leaks(dataset, settings), 0, 0)
    is_test = assign_test_rows(dataset, split_key(settings))
    return (yield from make_split(dataset, dataset.rows[~is_test], dataset.rows[is_test], settings))


def make_split(dataset: Dataset, train: Indices, test: Indices, settings: Settings) -> Job[Split]:
    if not len(train) or not len(test):
        raise ProblemError(Problem.CANNOT_SPLIT)
    yield Progress(0.0)
    if in_time := settings.split == "time":
        train = oldest_first(dataset, train)
    encoder = yield from scale_progress(fit_encoder(dataset, train, settings), 0, 0.3)
    encoder = yield from scale_progress(shape_encoder(encoder, dataset, train, settings), 0.3, 0.4)
    split = Split(dataset, train, test, encoder, settings.precision, settings.split_seed, in_time)
    yield from scale_progress(split.train.cache(), 0.4, 1)
    return split
