"""Sentences that describe a task, a score, a comparison or a training symptom."""

from functools import partial

import numpy as np

from iris_gui.analysis.batch_predict import BatchPrediction
from iris_gui.analysis.diagnosis import Symptom
from iris_gui.analysis.experiments.cross_validation import (
    BASELINE,
    LINEAR_MODEL,
    ModelComparison,
)
from iris_gui.analysis.label_changes import holdout_inflation
from iris_gui.analysis.letters.score import letter_score
from iris_gui.formatting import format_percent
from iris_gui.language import tr, truncate
from iris_gui.tables.images import detect_image_format
from iris_gui.tables.schema import Schema
from iris_gui.tasks.classification.score import ClassificationScore
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.intervals import Significance
from iris_gui.tasks.task import Score, Task
from iris_gui.text import letters
from iris_gui.text.drift import drift_sentences
from iris_gui.text.images import image_question
from iris_gui.text.label_review import inflation_text
from iris_gui.text.names import feature_name, target_name
from iris_gui.text.series import drift_advice, series_caveat
from iris_gui.text.tasks import task_text
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.split import Split


def task_question(schema: Schema, task: Task) -> str:
    """Describe the task as one question."""
    if schema.is_complete_iris:
        return tr("Can a neural network learn to tell three kinds of iris apart?")
    if known := _sample_questions().get((schema.sample, schema.targets[0].name)):
        return known
    if len(schema.features) == 1:
        text = tr("Can it learn to tell “{target}” from “{column}”?")
        return text.format(
            target=truncate(target_name(schema)), column=truncate(feature_name(schema, 0))
        )
    return task_text(task).question(truncate(target_name(schema)), len(schema.features))


def split_question(split: Split, task: Task) -> str:
    """Like `task_question`, but also recognises a user's images, which a schema does not."""
    if split.schema.is_embedded:
        return image_question(split.dataset)
    if split.dataset.predicts_letters:
        return tr("Can it learn to write, by guessing each letter from the last few?")
    image_format = detect_image_format(split.dataset)
    if not image_format or split.schema.sample:
        return task_question(split.schema, task)
    text = tr("Can it learn to tell {count:,} kinds of picture apart from {side} × {side} pixels?")
    return text.format(count=len(split.dataset.classes), side=image_format.side)


def _sample_questions() -> dict[tuple[str, str], str]:
    return {
        ("digits", "digit"): tr("Can it learn to read handwritten digits from 64 pixels?"),
        ("penguins", "species"): tr("Can it learn to tell three kinds of penguin apart?"),
        ("wine", "cultivar"): tr(
            "Can it learn to tell three kinds of wine apart by their chemistry?"
        ),
        ("cars", "mpg"): tr("Can it learn to predict how far a car goes on a gallon of fuel?"),
        ("xor", "class"): tr("Can it learn that opposite corners belong together?"),
        ("circles", "class"): tr("Can it learn to tell the middle from the ring around it?"),
        ("spirals", "class"): tr("Can it learn to untangle two spirals?"),
        ("draw", "class"): tr("Can it learn to separate the colours that you draw?"),
        ("curve", "y"): tr("Can it find the curve behind these noisy points?"),
    }


def headline(snapshot: Snapshot) -> str:
    if snapshot.dataset.predicts_letters:
        return letters.headline_text(letter_score(snapshot))
    text = task_text(snapshot.model.task).headline(snapshot.score, brief_score(snapshot))
    inflation = inflation_text(snapshot.model.task, holdout_inflation(snapshot))
    for caveat in filter(None, [series_caveat(snapshot), inflation]):
        text = tr("{score}. {caveat}").format(score=text, caveat=caveat)
    return text


def uncertainty(snapshot: Snapshot) -> str:
    """Say what the score means for new cases."""
    if snapshot.dataset.predicts_letters:
        return letters.perplexity_text(letter_score(snapshot))
    return task_text(snapshot.model.task).uncertainty(snapshot.score)


def brief_score(snapshot: Snapshot) -> str:
    if snapshot.dataset.predicts_letters:
        return letters.brief_text(letter_score(snapshot))
    return task_text(snapshot.model.task).brief(snapshot.score, snapshot.model.schema.row_noun)


def best_epoch_text(snapshot: Snapshot) -> str:
    """Say which epoch early stopping kept, or return "" if it is the last."""
    if not snapshot.is_result or snapshot.epoch == snapshot.run.epoch:
        return ""
    return tr("Epoch {epoch:,} was kept: it did best on rows set aside from training.").format(
        epoch=snapshot.epoch
    )


def symptom_advice(symptom: Symptom, snapshot: Snapshot) -> str:
    settings = snapshot.run.settings
    if symptom is Symptom.IMPROVING:
        return tr("Still improving: train for more epochs.")
    if symptom is Symptom.RATE_TOO_HIGH:
        return tr("The learning rate is too high: try a tenth of it.")
    if symptom is Symptom.DRIFT:
        return drift_advice(snapshot)
    if snapshot.model.schema.is_embedded:
        if symptom is Symptom.MEMORISING or settings.output == "softmax":
            return tr("More pictures of each kind, and more varied ones, would help it most.")
        return tr("Stuck: this network does not suit pictures. Try “Score card”.")
    if symptom is Symptom.MEMORISING and snapshot.dataset.predicts_letters:
        return letters.memorising_advice()
    if symptom is Symptom.MEMORISING:
        return tr(
            "It is memorising: it does far better on its training rows than on new ones. More "
            "rows, fewer columns or more weight decay may help."
        )
    if snapshot.dataset.predicts_letters:
        return tr("These outputs cannot give each letter its own chance. Try “Hidden layer”.")
    if not settings.standardise:
        return tr(
            "Stuck: raw measurements have pushed the outputs to their limits. Try “Repaired”."
        )
    has_order = snapshot.dataset.is_iris or len(snapshot.dataset.classes) <= 2
    if settings.output == "codes" and not has_order:
        return tr(
            "Stuck: these outputs need the classes to lie in a row, in order. Try “Hidden layer”."
        )
    if not settings.hidden:
        return tr("Stuck: no straight line fits these rows. Try a hidden layer.")
    return tr("Stuck: it has not learned its own training rows. Try more hidden units.")


def compared_model_names(task: Task) -> list[str]:
    return [tr("This network"), tr("A linear model"), task_text(task).baseline_name()]


def fold_score_text(comparison: ModelComparison, model_index: int) -> str:
    """Format a model's score over all rows, ± its standard deviation across folds."""
    text = partial(task_text(comparison.task).format_score, comparison.metric)
    folds = comparison.primary_by_fold[model_index]
    overall = text(comparison.scores[model_index].value(comparison.metric))
    if not len(folds):
        return overall
    spread = float((folds / (abs(folds).max() or 1)).std(ddof=len(folds) > 1) * abs(folds).max())
    return f"{overall} ± {text(spread)}"


def validation_summary(comparison: ModelComparison) -> str:
    text, score = task_text(comparison.task), comparison.score
    first = tr("Over {folds} folds, {score}.").format(
        folds=comparison.fold_count, score=text.summary(score)
    )
    linear = linear_comparison_text(comparison.task, score, comparison.scores[LINEAR_MODEL])
    parts = [
        first,
        _range_or_caveat(comparison),
        *_sensitivity_specificity_text(comparison),
        linear,
    ]
    if not score.beats_baseline:
        warning = tr("Not clearly better than guessing, which gets {guessing}.")
        guessing = comparison.scores[BASELINE].value(comparison.metric)
        parts.insert(0, warning.format(guessing=text.format_score(comparison.metric, guessing)))
    return " ".join(parts)


def cross_validation_text(comparison: ModelComparison) -> str:
    text, score = task_text(comparison.task), comparison.score
    first = tr("Cross-validation, which is fairer: {score}.")
    return f"{first.format(score=text.summary(score))} {_range_or_caveat(comparison)}"


def _range_or_caveat(comparison: ModelComparison) -> str:
    """A score that rose through edits promises nothing for new cases, so it gets no range."""
    caveat = inflation_text(comparison.task, comparison.inflation)
    return caveat or task_text(comparison.task).uncertainty(comparison.score)


def _sensitivity_specificity_text(comparison: ModelComparison) -> list[str]:
    task, score = comparison.task, comparison.score
    if (
        not isinstance(task, Classification)
        or not isinstance(score, ClassificationScore)
        or len(task.names) != 2
    ):
        return []
    sensitivity, specificity = (
        score.recall(k).value or 0 for k in (task.positive, 1 - task.positive)
    )
    text = tr("For “{name}”, the sensitivity is {found} and the specificity {cleared}.")
    name = truncate(task.names[task.positive], 20)
    return [
        text.format(
            name=name, found=format_percent(sensitivity), cleared=format_percent(specificity)
        )
    ]


def linear_comparison_text(task: Task, score: Score, linear: Score) -> str:
    significance, summary = score.compare(linear), task_text(task).summary
    theirs = summary(linear, score.primary_metric)
    if significance is not Significance.LEVEL and theirs == summary(score):
        return tr("A fully trained linear model does about as well ({linear}).").format(
            linear=theirs
        )
    text = {
        Significance.AHEAD: tr("It beats a fully trained linear model ({linear})."),
        Significance.LEVEL: tr("It does not clearly beat a fully trained linear model ({linear})."),
        Significance.BEHIND: tr("A fully trained linear model does better ({linear})."),
    }[significance]
    return text.format(linear=theirs)


def batch_prediction_summary(result: BatchPrediction) -> str:
    counts = tr("Rows classified: {rows:,}. Not sure: {unsure:,}.")
    parts = [counts.format(rows=len(result.table), unsure=int(result.predictions.abstains.sum()))]
    if result.score:
        parts.append(task_text(result.model.task).agreement(result.score))
    if result.training_overlap:
        seen = tr("The network was trained on {count:,} of these rows, so they are no fair test.")
        parts.append(seen.format(count=result.training_overlap))
    elif result.score:
        parts.append(tr("The network was trained on none of these rows."))
    return " ".join([*parts, *drift_sentences(result.model, result.drift)])


def row_tip(snapshot: Snapshot, row: int, prediction: float) -> str:
    dataset, task = snapshot.dataset, snapshot.model.task
    return tr("Line {line}: really {truth}; the network says {answer}").format(
        line=dataset.table.lines[row],
        truth=task_text(task).format_value(dataset.targets[row]),
        answer=task_text(task).format_value(prediction),
    )


def manual_vs_trained_text(manual: Snapshot, trained: Snapshot | None) -> tuple[str, str]:
    """Return the scores of hand-set and of trained weights, and a caption that explains them."""
    task, total = manual.model.task, manual.score.total

    def score_text(snapshot: Snapshot) -> str:
        (score,) = task.run_scores(np.array([snapshot.score.skill]), total)
        return task_text(task).format_run_score(score)

    manual_score, trained_score = score_text(manual), score_text(trained) if trained else "…"
    scores = tr("You {you}, machine {machine}").format(you=manual_score, machine=trained_score)
    caveat = tr("{measure}: with your weights, and with those that training finds.")
    if not manual.dataset.table.sample:
        caveat += " " + tr("Weights that were set by watching the test rows score too well.")
    measure = task_text(task).run_score_name(total, manual.model.schema.row_noun)
    return scores, caveat.format(measure=measure)
