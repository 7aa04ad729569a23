"""The report's methods paragraph, written to be pasted into a paper."""

from collections.abc import Iterator

from iris_gui import __version__
from iris_gui.analysis.experiments.ablation import Ablation
from iris_gui.analysis.experiments.cross_validation import ModelComparison
from iris_gui.analysis.experiments.record import ExperimentName
from iris_gui.analysis.label_changes import holdout_inflation
from iris_gui.analysis.time_series import naive_score
from iris_gui.exports.by_task import TASK_EXPORTS
from iris_gui.exports.report_parts.data import split_sentences
from iris_gui.exports.report_parts.scores import TestScores, reported_interval
from iris_gui.language import tr
from iris_gui.network.layout import Network
from iris_gui.network.optimisers import DECOUPLED_DECAY_GAIN
from iris_gui.notes import DatasetNote
from iris_gui.tables.column_types.checklist import ChecklistSpec
from iris_gui.tables.column_types.inputs import LOOKUP
from iris_gui.tables.column_types.temporal import DateSpec
from iris_gui.tasks.task import Score, Task
from iris_gui.text import leaks
from iris_gui.text.experiments import subsample_text
from iris_gui.text.images import image_methods_text
from iris_gui.text.label_review import inflation_text
from iris_gui.text.names import target_name
from iris_gui.text.setting_names import value_text
from iris_gui.text.tasks import task_text
from iris_gui.training.gates import has_gates
from iris_gui.training.run import first_candidate_epoch
from iris_gui.training.settings import Settings
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.start import linear_units


def methods_paragraph(
    snapshot: Snapshot,
    ablation: Ablation | None,
    scores: TestScores,
    folds: ModelComparison | None,
) -> str:
    dataset, model = snapshot.dataset, snapshot.model
    opening = tr(
        "A feed-forward neural network was trained with iris-gui {version} to predict “{target}” "
        "from {features:,} other columns of a table with {rows:,} usable rows."
    ).format(
        version=__version__,
        target=target_name(model.schema),
        features=len(dataset.features),
        rows=len(dataset.rows),
    )
    if model.schema.is_embedded:
        opening = image_methods_text(dataset)
    result = tr(
        "On the test rows the network scored {score}, against {linear} for the linear baseline "
        "and {guessing} for always giving the same answer."
    ).format(
        score=_with_interval(model.task, scores.network),
        linear=task_text(model.task).summary(scores.linear, scores.network.primary_metric),
        guessing=task_text(model.task).summary(scores.baseline, scores.network.primary_metric),
    )
    sentences = [
        opening,
        *split_sentences(snapshot),
        *_preprocessing_sentences(snapshot),
        _architecture_sentence(model.network),
        *_start_sentences(snapshot),
        *_optimiser_sentences(snapshot.run.settings),
        _ensemble_sentence(snapshot),
        *_stopping_sentences(snapshot),
        *TASK_EXPORTS[model.task.name].methods(snapshot),
        *leaks.methods_sentences(snapshot, ablation),
        result,
        _naive_sentence(snapshot),
        inflation_text(model.task, holdout_inflation(snapshot)),
    ]
    if folds:
        text = tr(
            "In {count}-fold cross-validation, with preprocessing, training and calibration "
            "repeated in each fold, it scored {score}; that interval is widened, since the folds "
            "share training rows."
        )
        if folds.score.sampling.in_time:
            text += " " + tr("Each fold was predicted from earlier rows only.")
        count = folds.fold_count
        sentences.append(text.format(count=count, score=_with_interval(folds.task, folds.score)))
        if folds.ablated:
            without = _with_interval(folds.task, folds.ablated.score)
            sentences.append(tr("{verdict}.").format(verdict=leaks.without_text(dataset, without)))
        sentences.append(subsample_text(ExperimentName.FOLDS, folds.subsample))
        sentences.append(inflation_text(folds.task, folds.inflation))
    return " ".join(filter(None, sentences))


def _naive_sentence(snapshot: Snapshot) -> str:
    if not snapshot.split.in_time:
        return ""
    text = tr("Repeating the last true value, which the network was not given, scored {score}.")
    return text.format(score=task_text(snapshot.model.task).summary(naive_score(snapshot)))


def _with_interval(task: Task, score: Score) -> str:
    text, metric = task_text(task), score.primary_metric
    if not (interval := reported_interval(score, metric)):
        return text.summary(score)
    low, high = (text.format_score(metric, end) for end in interval)
    both = tr("{score} (95% interval {low} to {high})")
    return both.format(score=text.summary(score), low=low, high=high)


def _preprocessing_sentences(snapshot: Snapshot) -> Iterator[str]:
    settings, encoder = snapshot.run.settings, snapshot.model.encoder
    is_robust = settings.standardise and settings.robust
    if encoder.is_continuous.any():
        if is_robust and not encoder.softness.any():
            yield tr(
                "Numbers were centred on the median, divided by the interquartile range and "
                "cut off one training range beyond their own."
            )
        elif is_robust:
            yield tr(
                "Numbers were centred on the median, divided by the interquartile range and "
                "smoothly clipped."
            )
        elif settings.standardise:
            yield tr("Numbers were standardised to mean 0 and standard deviation 1.")
        else:
            yield tr("Numbers were not scaled.")
        if not encoder.is_plain.all():
            text = tr("Each also gave up to {count} piecewise-linear inputs between its quantiles.")
            yield text.format(count=settings.ramps)
    if encoder.is_categorical.any():
        yield tr("Categories were one-hot encoded.")
    if LOOKUP in encoder.kind:
        yield tr("Rare categories shared one input.")
    types = set(map(type, snapshot.model.schema.features))
    if DateSpec in types:
        yield tr(
            "A date gave a trend and, where the rows span them, Fourier terms for the season and "
            "the time of day, and a one-hot weekday."
        )
    if ChecklistSpec in types:
        yield tr("Tick-all answers gave an input for each option.")
    if encoder.has_missing_indicator.any():
        yield tr(
            "Columns with five or more gaps in the training rows also gave a "
            "missing-value indicator."
        )
    if any(note.name is DatasetNote.MISSING_FILLED for note in snapshot.dataset.notes):
        yield (
            tr("Gaps were filled with the median, or with a category's frequencies.")
            if is_robust
            else tr("Gaps were filled with the mean, or with a category's frequencies.")
        )
    if encoder.projection:
        yield tr(
            "The inputs were standardised and replaced by their first {count} principal "
            "components, of which the leading ones were whitened."
        ).format(count=encoder.width)


def _start_sentences(snapshot: Snapshot) -> Iterator[str]:
    split, settings = snapshot.split, snapshot.run.settings
    if units := linear_units(split, settings):
        yield tr(
            "In each hidden layer, {count} units carried a frozen linear model, whose L2 penalty "
            "was chosen on the held-out rows; the others learned what it left."
        ).format(count=units)
    if has_gates(split, settings):
        yield tr(
            "Each column's learning rate was scaled by the size of its weights, which started "
            "smaller where a univariate test found no link to the target."
        )


def _architecture_sentence(network: Network) -> str:
    if not (hidden := network.sizes[1:-1]):
        return tr("The network had no hidden layer.")
    text = (
        tr("The network had one hidden layer of {units} {activation} units.")
        if len(hidden) == 1
        else tr("The network had hidden layers of {units} {activation} units.")
    )
    return text.format(units=value_text(hidden), activation=value_text(network.hidden_activation))


def _optimiser_sentences(settings: Settings) -> Iterator[str]:
    method = {
        "descent": tr("gradient descent"),
        "momentum": tr("gradient descent with momentum"),
        "adam": tr("Adam"),
        "adam95": tr("AdamW (β₂ = 0.95; its decoupled decay is {gain} times that below)").format(
            gain=DECOUPLED_DECAY_GAIN
        ),
    }.get(settings.optimiser, settings.optimiser)
    yield tr(
        "It was trained by {method}, with learning rate {rate:g}, batch size {batch:,}, weight "
        "decay {decay:g} and seed {seed}."
    ).format(
        method=method,
        rate=settings.rate,
        batch=settings.batch,
        decay=settings.weight_decay,
        seed=settings.seed,
    )
    if settings.schedule == "cosine":
        yield tr("The learning rate fell towards zero along a cosine.")
    if not settings.learn_bias:
        yield tr("The biases kept their starting values.")


def _ensemble_sentence(snapshot: Snapshot) -> str:
    settings, split = snapshot.run.settings, snapshot.split
    if (total := split.network_count(settings)) > settings.members:
        return tr(
            "In all, {total} such networks were trained. The answers came from the {count} that "
            "learned every training row. The rest were validated on the latest of those rows."
        ).format(count=settings.members, total=total)
    if settings.members == 1:
        return ""
    return tr(
        "In all, {count} such networks were trained, each with a different part of the "
        "training rows held out, and their outputs were averaged."
    ).format(count=settings.members)


def _stopping_sentences(snapshot: Snapshot) -> Iterator[str]:
    run = snapshot.run
    if len(snapshot.split.fit_positions(run.settings)) < len(snapshot.split.train_rows):
        yield tr("Part of the training rows was held out, and never learned from.")
    if snapshot.is_finished_result and run.best_epoch is not None:
        text = tr(
            "Of {epochs:,} epochs, epoch {epoch:,} had the least held-out error and was kept."
        )
        yield text.format(epochs=run.epoch, epoch=snapshot.epoch)
        if (first := first_candidate_epoch(run.split, run.settings)) > 1:
            yield tr("Epochs before epoch {epoch:,} did not compete.").format(epoch=first)
    else:
        yield tr("The weights are those after epoch {epoch:,}.").format(epoch=snapshot.epoch)
    if run.edited_at is not None and run.edited_at <= snapshot.epoch:
        yield tr("Weights were edited by hand at epoch {epoch:,}.").format(epoch=run.edited_at)
    if run.is_warm_started:
        yield tr("It went on learning as rows were added.")
