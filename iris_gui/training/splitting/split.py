"""A dataset split into training and test rows, with all that the training rows alone decide."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from iris_gui.arrays import Indices, Marks, sample_positions
from iris_gui.jobs import Job, Progress, finish, portion
from iris_gui.network.layout import MAX_WEIGHTS, Network
from iris_gui.notes import ProblemError
from iris_gui.notes.work import Problem
from iris_gui.tables.dataset import Dataset
from iris_gui.tables.outline import Outline, outline_of
from iris_gui.tasks import task_type
from iris_gui.tasks.task import Task
from iris_gui.training.checks import Checker, RowChecks
from iris_gui.training.familiarity import fit_familiarity
from iris_gui.training.inputs.encoded_rows import EncodedRows
from iris_gui.training.inputs.encoder import Encoder
from iris_gui.training.inputs.scaling import fit_encoder
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.dealing import bundles_of, deal, independent_count
from iris_gui.training.splitting.sides import key_of, tested_among

SHAPED_BY = frozenset(
    {"split", "test_share", "split_seed", "standardise", "robust", "ramps", "precision"}
)
"""The settings that a Split depends on."""
LONE_NETWORK_PARTS = 5
"""A single network that needs validation rows holds out one fold of this many."""
GLANCED_ROWS = 5_000
"""While a run is under way or rewound, it is tested on at most this many rows."""
NOBODY = -1


@dataclass(frozen=True, eq=False)
class TestRows:
    """All the test rows, or a sample of them."""

    encoded: EncodedRows
    checks: RowChecks
    independent: int


@dataclass(frozen=True, eq=False)
class Split:
    """The training and test rows of a dataset, and the preprocessing fitted to the former."""

    dataset: Dataset
    train_rows: Indices
    test_rows: Indices
    encoder: Encoder
    precision: str
    seed: int
    _tasks: dict[str, Task] = field(default_factory=dict, init=False)
    _holders: dict[int, Indices] = field(default_factory=dict, init=False)

    @cached_property
    def train(self) -> EncodedRows:
        return EncodedRows(self.dataset, self.train_rows, self.encoder, self.precision)

    @cached_property
    def test(self) -> EncodedRows:
        """In 64 bits, like every prediction that is shown."""
        return EncodedRows(self.dataset, self.test_rows, self.encoder, "float64")

    @cached_property
    def outline(self) -> Outline:
        return outline_of(self.dataset)

    @cached_property
    def checker(self) -> Checker:
        familiarity = fit_familiarity(self.dataset, self.train_rows)
        return Checker(self.outline, self.encoder, familiarity)

    @cached_property
    def whole_test(self) -> TestRows:
        return self._test_rows(self.test)

    @cached_property
    def glanced_test(self) -> TestRows:
        if len(self.test_rows) <= GLANCED_ROWS:
            return self.whole_test
        rows = self.test_rows[sample_positions(len(self.test_rows), GLANCED_ROWS)]
        return self._test_rows(EncodedRows(self.dataset, rows, self.encoder, "float64"))

    @cached_property
    def training_cases(self) -> int:
        return independent_count(self.dataset, self.train_rows)

    @cached_property
    def is_test(self) -> Marks:
        """(all rows of the table,)"""
        marks = np.zeros(len(self.dataset.table), bool)
        marks[self.test_rows] = True
        return marks

    def task(self, settings: Settings) -> Task:
        if (coding := settings.output) not in self._tasks:
            task = task_type(self.dataset).learned_from(self.dataset, self.train_rows, coding)
            self._tasks[coding] = task
        return self._tasks[coding]

    def network(self, settings: Settings) -> Network:
        task = self.task(settings)
        sizes = (len(self.encoder.feature), *settings.hidden, task.output_count)
        network = Network(sizes, settings.activation, task.output_activation)
        if (count := network.weight_count) > MAX_WEIGHTS:
            raise ProblemError(Problem.NETWORK_TOO_LARGE, count=count, limit=MAX_WEIGHTS)
        return network

    def updates_per_epoch(self, settings: Settings) -> int:
        return math.ceil(len(self.learned_positions(settings)) / settings.batch)

    def learned_positions(self, settings: Settings) -> Indices:
        """Among the training rows, those that any member learns from."""
        holders = self.holders(settings)
        if settings.members == 1 and holders is not None:
            return np.flatnonzero(holders == NOBODY)
        return np.arange(len(self.train_rows))

    def holders(self, settings: Settings) -> Indices | None:
        """(training rows,) The member that validates on each row and never trains on it, or
        NO_FOLD.

        None if there are no validation rows.
        """
        members = settings.members
        if members == 1 and not (settings.keep_best or self.task(settings).needs_held_out_rows):
            return None
        if members not in self._holders:
            bundles = bundles_of(self.dataset, self.train_rows)
            random = np.random.default_rng([self.seed, 0, members])
            parts = deal(bundles, members if members > 1 else LONE_NETWORK_PARTS, random)
            self._holders[members] = np.where((parts < members) & parts.any(), parts, NOBODY)
        holders = self._holders[members]
        return holders if holders.max() > NOBODY else None

    def decimals_of(self, feature: int) -> int:
        """How finely a slider or a dragged marker should set this feature."""
        low, high = self.encoder.range_of(feature)
        if self.dataset.features[feature].is_whole or low == high:
            return 0
        return max(0, min(300, math.ceil(1 - math.log10(high / 2 - low / 2 + 1e-300))))

    def _test_rows(self, encoded: EncodedRows) -> TestRows:
        finish(encoded.keep())
        blocks = (encoded.rows[block] for block in encoded.blocks(len(encoded)))
        checks = RowChecks.joined(
            [self.checker.check(self.dataset.values(rows)) for rows in blocks]
        )
        return TestRows(encoded, checks, independent_count(self.dataset, encoded.rows))


def split_dataset(dataset: Dataset, settings: Settings) -> Job[Split]:
    aside = tested_among(dataset, key_of(settings))
    return (yield from split_on(dataset, dataset.rows[~aside], dataset.rows[aside], settings))


def split_on(dataset: Dataset, train: Indices, test: Indices, settings: Settings) -> Job[Split]:
    if not len(train) or not len(test):
        raise ProblemError(Problem.CANNOT_SPLIT)
    yield Progress(0.0)
    encoder = yield from portion(fit_encoder(dataset, train, settings), 0, 0.4)
    split = Split(dataset, train, test, encoder, settings.precision, settings.split_seed)
    yield from portion(split.train.keep(), 0.4, 1)
    return split
