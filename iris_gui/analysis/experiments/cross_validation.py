"""Repeated k-fold cross-validation of the network, a linear model and a constant baseline."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from iris_gui.analysis.experiments.linear import LINEAR, linear_outputs
from iris_gui.analysis.experiments.run_batch import (
    RunBatch,
    mirror_threshold,
    offset_seed,
    usable_cores,
)
from iris_gui.analysis.experiments.subsampling import Subsample, plan_subsample, sample_rows
from iris_gui.analysis.label_changes import (
    ScoreInflation,
    original_targets,
    removed_rows,
    score_inflation,
)
from iris_gui.arrays import Indices, Numbers
from iris_gui.jobs import Job, Progress, scale_progress
from iris_gui.parallel.processes import map_processes
from iris_gui.tables.dataset import Dataset
from iris_gui.tasks import task_type
from iris_gui.tasks.classification.task import MAX_CLASSES_WITH_RARE, Classification
from iris_gui.tasks.intervals import Significance
from iris_gui.tasks.task import Metric, Score, Task
from iris_gui.training.calibration import RESULT_ROWS, calibrate_task, ensemble_outputs
from iris_gui.training.inputs.encoded_rows import EncodedRows
from iris_gui.training.settings import Settings, check_range
from iris_gui.training.splitting.forward import (
    CROSS_VALIDATED_FRACTION,
    dataset_times,
    folds_look_forwards,
    latest_blocks,
)
from iris_gui.training.splitting.groups import assign_folds, count_groups, group_rows
from iris_gui.training.splitting.sampling import row_sampling
from iris_gui.training.splitting.screening import without_suspects
from iris_gui.training.splitting.split import Split, make_split

MAX_FOLDS, MAX_REPEATS = 100, 100
COMPARED_MODELS = NETWORK, LINEAR_MODEL, BASELINE = range(3)
_NETWORK_TIME_FRACTION = 0.85
_WORK_PER_FOLD = 1.6
"""In runs. A fold also encodes its rows, fits the linear model, and tests every row."""


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """The out-of-fold predictions of the folds that have finished."""

    fold_sizes: Indices
    """(folds done,) How many rows each fold tested."""
    rows: Indices
    """The tested rows, one fold after another."""
    predictions: Numbers
    """(compared models, tested rows)"""
    probabilities: Numbers | None = None
    """(2, tested rows) The network's probability for its predicted class, and for the label."""
    removed_rows: Indices = field(default_factory=lambda: np.zeros(0, np.intp))
    """Rows that the user has removed. They are predicted too, to see if that raised the score."""
    removed_predictions: Numbers = field(default_factory=lambda: np.zeros(0))
    linear_probabilities: Numbers | None = None
    """(tested rows,) The linear model's probability for the label."""
    in_time: bool = False
    """Whether each fold was predicted from earlier rows only."""
    subsample: Subsample | None = None
    """Of each fold's training rows. No tested row is left out."""
    class_probabilities: Numbers | None = None
    """(2, tested rows, classes) With 3 to 5 classes: the network's, and the linear model's."""
    ablated: "CrossValidation | None" = None
    """The same folds without the `suspects`, if any feature remained."""
    suspects: tuple[int, ...] = ()
    """The columns that were suspected of giving the answer away."""


@dataclass(frozen=True, eq=False)
class ModelComparison:
    """The scores of a `CrossValidation`, and whether the network beats the other models."""

    task: Task
    by_fold: Numbers
    """(compared models, folds) Accuracy, or an error in the target's unit."""
    overall: Numbers
    """(compared models,) The same metric, pooled over all tested rows."""
    scores: list[Score]
    """Each compared model's, pooled over the folds."""
    primary_by_fold: list[Numbers]
    """Each model's value of the network's primary metric, in the folds that define it."""
    against_linear: Significance
    inflation: ScoreInflation | None
    """Set if removing or relabelling rows has raised the network's score."""
    subsample: Subsample | None = None
    ablated: "ModelComparison | None" = None
    """The comparison without the suspected columns, if there is one."""

    @property
    def leading(self) -> "ModelComparison":
        """The comparison to show first."""
        return self.ablated or self

    @property
    def fold_count(self) -> int:
        """Over all repeats."""
        return int(self.by_fold.shape[1])

    @property
    def score(self) -> Score:
        return self.scores[NETWORK]

    @property
    def metric(self) -> Metric:
        """The one by which the models are shown and compared."""
        return self.score.primary_metric


@dataclass(frozen=True, eq=False)
class FoldSplits:
    """Indexable by fold, through all repeats: gives that fold's training and test rows."""

    rows: Indices
    assignments: NDArray[np.int8]
    """(repeats, rows) The fold in which each row is tested, if any."""
    folds: int
    in_time: bool = False
    """Whether a fold trains only on the rows before it (forward chaining)."""

    def __getitem__(self, index: int) -> tuple[Indices, Indices]:
        repeat, fold = divmod(index, self.folds)
        is_tested = self.assignments[repeat] == fold
        trains = self.assignments[repeat] < fold if self.in_time else ~is_tested
        return self.rows[trains], self.rows[is_tested]


def cross_validate(
    dataset: Dataset,
    settings: Settings,
    folds: int = 5,
    repeats: int = 1,
    epochs: int | None = None,
    threshold: float | None = None,
    all_rows: bool = False,
) -> Job[CrossValidation]:
    """Cross-validate. Each fold fits its own imputation and scaling, and has its own seed.

    `epochs` and `threshold` are as for `RunBatch`. On a large table each fold trains on a sample,
    unless `all_rows`. While columns are suspected, each fold is fitted without them too.
    """
    check_folds(dataset, folds, repeats)
    if folds_look_forwards(dataset, settings):
        splits = make_forward_folds(dataset, folds, repeats)
    else:
        splits = make_folds(dataset, settings.split_seed, folds, repeats)
    removed = removed_rows(dataset)
    available, count = len(splits[splits.folds - 1][0]), splits.folds * repeats
    subsample = None if all_rows else folds_subsample(dataset, settings, epochs, available, count)
    fit = partial(_fit_fold, settings, epochs, threshold, splits, removed, subsample)
    work = partial(_fit_with_and_without_suspects, fit, dataset)
    cores = usable_cores(dataset, settings)

    def join(parts: list[CrossValidation]) -> CrossValidation:
        ablated = [part.ablated for part in parts if part.ablated]
        return replace(
            _concatenate(parts),
            in_time=splits.in_time,
            subsample=subsample,
            ablated=_concatenate(ablated) if ablated else None,
            suspects=dataset.suspected_columns,
        )

    return (yield from map_processes(work, count, cores, join))


def folds_subsample(
    dataset: Dataset, settings: Settings, epochs: int | None, available: int, folds: int
) -> Subsample | None:
    """Size each fold's sample of the `available` training rows. None means all of them."""
    settings = settings.with_changes(epochs=epochs or settings.epochs)
    return plan_subsample(dataset, settings, available, round(_WORK_PER_FOLD * folds), folds)


def check_folds(dataset: Dataset, folds: int, repeats: int) -> None:
    """Raise a `ProblemError` if the number of folds or repeats is out of range."""
    check_range("folds", folds, 2, min(MAX_FOLDS, count_groups(dataset, dataset.rows)))
    check_range("repeats", repeats, 1, MAX_REPEATS)


def make_folds(dataset: Dataset, seed: int, folds: int, repeats: int) -> FoldSplits:
    """Assign rows to stratified folds, keeping each group within one fold."""
    random = np.random.default_rng(seed)
    groups = group_rows(dataset, dataset.rows)
    assignments = np.array(
        [assign_folds(groups, folds, random).astype(np.int8) for _ in range(repeats)]
    )
    return FoldSplits(dataset.rows, assignments, folds)


def make_forward_folds(dataset: Dataset, folds: int, repeats: int) -> FoldSplits:
    """Cut the later rows of a series into blocks. A repeat differs only in its seeds."""
    blocks = latest_blocks(dataset, dataset.rows, CROSS_VALIDATED_FRACTION, folds).astype(np.int8)
    return FoldSplits(dataset.rows, np.tile(blocks, (repeats, 1)), int(blocks.max()) + 1, True)


def compare_models(dataset: Dataset, validation: CrossValidation) -> ModelComparison:
    """Score each model, and test the network against the linear model."""
    task = task_type(dataset).fit(dataset, dataset.rows, LINEAR.output)
    rows, sizes = validation.rows, validation.fold_sizes
    targets = dataset.targets[rows]
    row_skills = task.row_skills(validation.predictions, targets)
    by_fold = np.add.reduceat(row_skills, np.cumsum(sizes) - sizes, axis=1) / sizes
    sampling = row_sampling(dataset, rows, is_cross_validated=True, in_time=validation.in_time)
    scores = [
        task.score(outputs, predictions, targets, sampling)
        for outputs, predictions in zip(
            _class_probabilities(dataset, validation), validation.predictions, strict=True
        )
    ]
    score, ends = scores[NETWORK], np.cumsum(sizes).tolist()
    folds = list(map(slice, [0, *ends], ends))
    primary = [[each.subset(fold).value(score.primary_metric) for fold in folds] for each in scores]
    ablated = None
    if validation.ablated and validation.suspects == dataset.suspected_columns:
        alike = replace(
            validation.ablated, in_time=validation.in_time, subsample=validation.subsample
        )
        ablated = compare_models(without_suspects(dataset), alike)
    return ModelComparison(
        task,
        task.metric(by_fold),
        task.metric(row_skills.mean(axis=1)),
        scores,
        [np.array([value for value in values if value is not None]) for values in primary],
        score.compare(scores[LINEAR_MODEL]),
        _inflation(dataset, validation, task, score),
        validation.subsample,
        ablated,
    )


def _class_probabilities(dataset: Dataset, validation: CrossValidation) -> list[Numbers | None]:
    """Return each model's probabilities, (rows, classes), if enough of them were kept."""
    network, linear = validation.probabilities, validation.linear_probabilities
    if validation.class_probabilities is not None:
        outputs = list(validation.class_probabilities)
    elif len(dataset.classes) == 2 and network is not None and linear is not None:
        is_label = dataset.targets[validation.rows, None] == np.arange(2)
        outputs = [np.where(is_label, p[:, None], 1 - p[:, None]) for p in (network[1], linear)]
    else:
        return [None] * len(COMPARED_MODELS)
    shares = dataset.class_counts / dataset.class_counts.sum()
    return [*outputs, np.broadcast_to(shares, outputs[0].shape)]


def _inflation(
    dataset: Dataset, validation: CrossValidation, task: Task, score: Score
) -> ScoreInflation | None:
    """Compare the score with that of the original labels, the removed rows included."""
    if not dataset.table.edits:
        return None
    rows = np.append(validation.rows, validation.removed_rows)
    predictions = np.append(validation.predictions[NETWORK], validation.removed_predictions)
    targets = original_targets(dataset, rows)
    changed = np.unique(rows[targets != dataset.targets[rows]])
    skill = float(task.row_skills(predictions, targets).mean())
    return score_inflation(len(changed), skill, score.skill)


def _fit_with_and_without_suspects(
    fit: Callable[[Dataset, int], Job[CrossValidation]], dataset: Dataset, index: int
) -> Job[CrossValidation]:
    if len(dataset.suspected_columns) in (0, len(dataset.features)):
        return (yield from fit(dataset, index))
    ablated = yield from scale_progress(fit(without_suspects(dataset), index), 0, 0.5)
    return replace((yield from scale_progress(fit(dataset, index), 0.5, 1)), ablated=ablated)


def _fit_fold(
    settings: Settings,
    epochs: int | None,
    threshold: float | None,
    splits: FoldSplits,
    removed: Indices,
    subsample: Subsample | None,
    dataset: Dataset,
    index: int,
) -> Job[CrossValidation]:
    """Fit all the compared models on one fold's training rows, and predict its test rows."""
    train, test = splits[index]
    train = sample_rows(dataset, train, subsample.rows) if subsample else train
    split = yield from scale_progress(make_split(dataset, train, test, settings), 0, 0)
    batch = RunBatch(
        split, settings, [offset_seed(settings, index)], [settings.rate], epochs, threshold
    )
    for done, _ in batch.train():
        yield Progress(done * _NETWORK_TIME_FRACTION)
    weights = batch.final_weights()[0]
    own_threshold = mirror_threshold(batch.loop.task, threshold)
    task = calibrate_task(split, settings, weights, own_threshold, RESULT_ROWS)
    outputs = task.apply_calibration(ensemble_outputs(split, settings, weights, split.test))
    removed_predictions = np.zeros(0)
    if len(removed := _removed_in_fold(split, removed, index, splits.folds)):
        encoded = EncodedRows(dataset, removed, split.encoder, split.precision)
        removed_outputs = ensemble_outputs(split, settings, weights, encoded)
        removed_predictions = task.decode(task.apply_calibration(removed_outputs))
    del split, batch  # or two sets of inputs would be in memory at once
    linear_task, linear = yield from scale_progress(
        linear_outputs(dataset, train, test), _NETWORK_TIME_FRACTION, 1
    )
    constant = np.full(len(test), task.baseline_prediction())
    predictions = np.array([task.decode(outputs), linear_task.decode(linear), constant])
    fold = CrossValidation(
        np.array([len(test)]), test, predictions, None, removed, removed_predictions
    )
    if not isinstance(task, Classification):
        return fold
    network, rows = task.probabilities(outputs).astype(float), np.arange(len(test))
    predicted, labels = predictions[NETWORK].astype(np.intp), dataset.class_indices[test]
    keeps_all = 2 < len(dataset.classes) <= MAX_CLASSES_WITH_RARE
    return replace(
        fold,
        probabilities=np.array([network[rows, predicted], network[rows, labels]]),
        linear_probabilities=linear[rows, labels].astype(float),
        class_probabilities=np.array([network, linear]) if keeps_all else None,
    )


def _removed_in_fold(split: Split, removed: Indices, index: int, folds: int) -> Indices:
    """Each removed row goes to the fold that tests its group or its time. The others take turns."""
    if len(removed) and split.in_time:
        times = dataset_times(split.dataset)
        tested, own = times[split.test_rows], times[removed]
        return np.asarray(removed[(own >= tested.min()) & (own <= tested.max())])
    is_here = np.arange(len(removed)) % folds == index % folds
    if len(removed) and (groups := split.dataset.group_ids) is not None:
        is_here &= ~np.isin(groups[removed], groups[split.train_rows])
        is_here |= np.isin(groups[removed], groups[split.test_rows])
    return np.asarray(removed[is_here])


def _concatenate(folds: list[CrossValidation]) -> CrossValidation:
    def join(arrays: list[Numbers | None]) -> Numbers | None:
        kept = [array for array in arrays if array is not None]
        return np.hstack(kept) if kept else None

    return CrossValidation(
        np.hstack([fold.fold_sizes for fold in folds]),
        np.hstack([fold.rows for fold in folds]),
        np.hstack([fold.predictions for fold in folds]),
        join([fold.probabilities for fold in folds]),
        np.hstack([fold.removed_rows for fold in folds]),
        np.hstack([fold.removed_predictions for fold in folds]),
        join([fold.linear_probabilities for fold in folds]),
        class_probabilities=join([fold.class_probabilities for fold in folds]),
    )
