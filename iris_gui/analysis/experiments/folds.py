"""Repeated k-fold cross-validation of the network, a linear model and a constant baseline."""

import math
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial

import numpy as np
from numpy.typing import NDArray

from iris_gui.analysis.experiments.linear import LINEAR, linear_predictions
from iris_gui.analysis.experiments.many_runs import Contest, cores_for, seed_after
from iris_gui.arrays import Indices, Numbers
from iris_gui.jobs import Job, Progress, portion
from iris_gui.parallel.sharing import side_by_side
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks import task_type
from iris_gui.tasks.intervals import Z
from iris_gui.tasks.task import Score, Task
from iris_gui.training.settings import Settings, check_range
from iris_gui.training.splitting.dealing import bundles_of, deal, independent_count
from iris_gui.training.splitting.split import split_on

MAX_FOLDS, MAX_REPEATS = 100, 100
CONTENDERS = NETWORK, LINEAR_MODEL, GUESSING = range(3)
_NETWORK_S_SHARE_OF_TIME = 0.85


class Standing(StrEnum):
    """The outcome of a paired test of the network against another model, at the 95% level."""

    AHEAD = auto()
    LEVEL = auto()
    BEHIND = auto()


@dataclass(frozen=True, eq=False)
class Validation:
    """The out-of-fold predictions of the folds that have finished."""

    sizes: Indices
    """(folds done,) How many rows each fold tested."""
    rows: Indices
    """The tested rows, one fold after another."""
    predictions: Numbers
    """(compared models, tested rows)"""


@dataclass(frozen=True, eq=False)
class Comparison:
    """The scores of a `CrossValidation`, and whether the network beats the other models."""

    task: Task
    by_fold: Numbers
    """(compared models, folds) Accuracy, or an error in the target's unit."""
    overall: Numbers
    """(compared models,) The same metric, pooled over all tested rows."""
    score: Score
    """The network's, pooled over the folds."""
    against_linear: Standing
    against_guessing: Standing


@dataclass(frozen=True, eq=False)
class FoldRows:
    """Indexable by fold, through all repeats: gives that fold's training and test rows."""

    rows: Indices
    deals: NDArray[np.int8]
    """(repeats, rows) The fold in which each row is tested."""
    folds: int

    def __getitem__(self, index: int) -> tuple[Indices, Indices]:
        repeat, fold = divmod(index, self.folds)
        is_tested = self.deals[repeat] == fold
        return self.rows[~is_tested], self.rows[is_tested]


def validate(
    dataset: Dataset, settings: Settings, folds: int = 5, repeats: int = 1
) -> Job[Validation]:
    """Cross-validate. Each fold fits its own imputation and scaling, and has its own seed."""
    check_folds(dataset, folds, repeats)
    work = partial(
        _one_fold, dataset, settings, fold_rows(dataset, settings.split_seed, folds, repeats)
    )
    return (yield from side_by_side(work, folds * repeats, cores_for(dataset, settings), _joined))


def check_folds(dataset: Dataset, folds: int, repeats: int) -> None:
    """Raise a `ProblemError` if the number of folds or repeats is out of range."""
    check_range("folds", folds, 2, min(MAX_FOLDS, independent_count(dataset, dataset.rows)))
    check_range("repeats", repeats, 1, MAX_REPEATS)


def fold_rows(dataset: Dataset, seed: int, folds: int, repeats: int) -> FoldRows:
    """Assign rows to stratified folds, keeping each group within one fold."""
    random = np.random.default_rng(seed)
    bundles = bundles_of(dataset, dataset.rows)
    deals = np.array([deal(bundles, folds, random).astype(np.int8) for _ in range(repeats)])
    return FoldRows(dataset.rows, deals, folds)


def compare(dataset: Dataset, validation: Validation) -> Comparison:
    """Score each model, and test the network against the other two."""
    task = task_type(dataset).learned_from(dataset, dataset.rows, LINEAR.output)
    rows, sizes = validation.rows, validation.sizes
    targets = dataset.targets[rows]
    merits = task.merits(validation.predictions, targets)
    by_fold = np.add.reduceat(merits, np.cumsum(sizes) - sizes, axis=1) / sizes
    subjects = rows if dataset.group_numbers is None else dataset.group_numbers[rows]
    independent = int(np.count_nonzero(np.bincount(subjects)))
    return Comparison(
        task,
        task.figure(by_fold),
        task.figure(merits.mean(axis=1)),
        task.score(None, validation.predictions[NETWORK], targets, independent),
        _standing(merits[NETWORK] - merits[LINEAR_MODEL], subjects),
        _standing(merits[NETWORK] - merits[GUESSING], subjects),
    )


def _one_fold(dataset: Dataset, settings: Settings, rows: FoldRows, index: int) -> Job[Validation]:
    train, test = rows[index]
    split = yield from portion(split_on(dataset, train, test, settings), 0, 0)
    contest = Contest(split, settings, [seed_after(settings, index)], [settings.rate])
    for done, _ in contest.train():
        yield Progress(done * _NETWORK_S_SHARE_OF_TIME)
    own = np.hstack(list(contest.test_predictions()))[0]
    guess = contest.stack.task.guess()
    del split, contest  # or two sets of inputs would be in memory at once
    linear = yield from portion(
        linear_predictions(dataset, train, test), _NETWORK_S_SHARE_OF_TIME, 1
    )
    predictions = np.array([own, linear, np.full(len(test), guess)])
    return Validation(np.array([len(test)]), test, predictions)


def _joined(folds: list[Validation]) -> Validation:
    return Validation(
        np.hstack([fold.sizes for fold in folds]),
        np.hstack([fold.rows for fold in folds]),
        np.hstack([fold.predictions for fold in folds]),
    )


def _standing(leads: Numbers, subjects: Indices) -> Standing:
    """Paired z-test of per-row score differences, with errors clustered by group."""
    mean = float(leads.mean())
    error = math.sqrt(np.square(np.bincount(subjects, leads - mean)).sum()) / len(leads)
    if abs(mean) <= Z * error:
        return Standing.LEVEL
    return Standing.AHEAD if mean > 0 else Standing.BEHIND
