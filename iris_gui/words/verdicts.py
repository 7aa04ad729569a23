"""Plain words for a task, a score and a symptom."""

from iris_gui.analysis.classification import Classified
from iris_gui.analysis.diagnosis import Symptom
from iris_gui.analysis.experiments.folds import GUESSING, LINEAR_MODEL, Comparison, Standing
from iris_gui.language import shortened, tr
from iris_gui.numerals import percent
from iris_gui.tables.outline import Outline
from iris_gui.tables.pictures import picture_format
from iris_gui.tasks.classes.score import ClassScore
from iris_gui.tasks.classes.task import Classes
from iris_gui.tasks.task import Task
from iris_gui.training.snapshot import Snapshot
from iris_gui.training.splitting.split import Split
from iris_gui.words.names import feature_name, target_name


def question(outline: Outline, task: Task) -> str:
    """Describe the task as one question."""
    if outline.is_whole_flower:
        return tr("Can it learn to tell three kinds of iris apart from four measurements?")
    if known := _sample_questions().get((outline.sample, outline.targets[0].name)):
        return known
    if len(outline.features) == 1:
        text = tr("Can it learn to tell “{target}” from “{column}”?")
        return text.format(
            target=shortened(target_name(outline)), column=shortened(feature_name(outline, 0))
        )
    return task.question(shortened(target_name(outline)), len(outline.features))


def question_about(split: Split, task: Task) -> str:
    """Like `task_question`, but also recognises a user's images, which a schema does not."""
    form = picture_format(split.dataset)
    if not form or split.outline.sample:
        return question(split.outline, task)
    text = tr("Can it learn to tell {count:,} kinds of picture apart from {side} × {side} pixels?")
    return text.format(count=len(split.dataset.classes), side=form.side)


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
    score, flowers = snapshot.score, snapshot.dataset.is_iris
    return score.headline(flowers).replace(score.brief(flowers), brief_score(snapshot))


def brief_score(snapshot: Snapshot) -> str:
    score = snapshot.score
    if isinstance(score, ClassScore) and picture_format(snapshot.dataset):
        text = tr("{correct:,} of {total:,} test pictures right")
        return text.format(correct=score.correct, total=score.total)
    return score.brief(snapshot.dataset.is_iris)


def kept_epoch(snapshot: Snapshot) -> str:
    """Say which epoch early stopping kept, or return "" if it is the last."""
    if not snapshot.is_result or snapshot.epoch == snapshot.run.epoch:
        return ""
    return tr("Epoch {epoch:,} was kept: it did best on rows set aside from training.").format(
        epoch=snapshot.epoch
    )


def advice(symptom: Symptom, snapshot: Snapshot) -> str:
    settings = snapshot.run.settings
    if symptom is Symptom.IMPROVING:
        return tr("Still improving: train for more epochs.")
    if symptom is Symptom.RATE_TOO_HIGH:
        return tr("The learning rate is too high: try a tenth of it.")
    if symptom is Symptom.MEMORISING:
        return tr(
            "It is memorising: it does far better on its training rows than on new ones. More "
            "rows, fewer columns or more weight decay may help."
        )
    if not settings.standardise:
        return tr("Stuck: raw measurements have pushed the outputs to their limits. Try “Simple”.")
    has_order = snapshot.dataset.is_iris or len(snapshot.dataset.classes) <= 2
    if settings.output == "codes" and not has_order:
        return tr(
            "Stuck: these outputs need the classes to lie in a row, in order. Try “Hidden layer”."
        )
    if not settings.hidden:
        return tr("Stuck: no straight line fits these rows. Try a hidden layer.")
    return tr("Stuck: it has not learned its own training rows. Try more hidden units.")


def contender_names(comparison: Comparison) -> list[str]:
    return [tr("This network"), tr("A linear model"), comparison.task.guessing_name()]


def fold_figures(comparison: Comparison, contender: int) -> str:
    """Format a model's score over all rows, ± its standard deviation across folds."""
    text, folds = comparison.task.figure_text, comparison.by_fold[contender]
    spread = float((folds / (abs(folds).max() or 1)).std(ddof=len(folds) > 1) * abs(folds).max())
    return f"{text(comparison.overall[contender])} ± {text(spread)}"


def validation_summary(comparison: Comparison) -> str:
    task = comparison.task
    first = tr("The network, over {folds} folds: {score}.").format(
        folds=comparison.by_fold.shape[1], score=task.merit_text(comparison.score.merit)
    )
    linear = against_linear(comparison, task.figure_text(comparison.overall[LINEAR_MODEL]))
    parts = [first, comparison.score.uncertainty(), *_two_class_figures(comparison), linear]
    if comparison.against_guessing is not Standing.AHEAD:
        doubt = tr("Not clearly better than guessing, which gets {guessing}.")
        parts.insert(0, doubt.format(guessing=task.figure_text(comparison.overall[GUESSING])))
    return " ".join(parts)


def cross_validated(comparison: Comparison) -> str:
    score = comparison.score
    text = tr("Cross-validation, which is fairer: {score}.")
    return text.format(score=comparison.task.merit_text(score.merit)) + " " + score.uncertainty()


def _two_class_figures(comparison: Comparison) -> list[str]:
    task, score = comparison.task, comparison.score
    if not isinstance(task, Classes) or not isinstance(score, ClassScore) or len(task.names) != 2:
        return []
    found, cleared = (score.recall(k).value or 0 for k in (task.positive, 1 - task.positive))
    text = tr("For “{name}”, the sensitivity is {found} and the specificity {cleared}.")
    name = shortened(task.names[task.positive], 20)
    return [text.format(name=name, found=percent(found), cleared=percent(cleared))]


def against_linear(comparison: Comparison, linear_score: str) -> str:
    text = {
        Standing.AHEAD: tr("It beats a fully trained linear model ({linear})."),
        Standing.LEVEL: tr("It does not clearly beat a fully trained linear model ({linear})."),
        Standing.BEHIND: tr("A fully trained linear model does better ({linear})."),
    }[comparison.against_linear]
    return text.format(linear=linear_score)


def classified(result: Classified) -> str:
    counts = tr("Rows classified: {rows:,}. Not sure: {unsure:,}.")
    parts = [counts.format(rows=len(result.table), unsure=int(result.answers.unsure.sum()))]
    if result.score:
        parts.append(result.score.agreement()[0])
    if result.trained_on:
        seen = tr("The network was trained on {count:,} of these rows, so they are no fair test.")
        parts.append(seen.format(count=result.trained_on))
    elif result.score:
        parts.append(tr("The network was trained on none of these rows."))
    return " ".join(parts)


def row_tip(snapshot: Snapshot, row: int, prediction: float) -> str:
    dataset, task = snapshot.dataset, snapshot.model.task
    return tr("Line {line}: really {truth}; the network says {answer}").format(
        line=dataset.table.lines[row],
        truth=task.text_of(dataset.targets[row]),
        answer=task.text_of(prediction),
    )
