"""The report's section on limitations: what a reader should not conclude from the score."""

from collections.abc import Iterator

from iris_gui.analysis.diagnosis import diagnose
from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts.blocks import bullets, section
from iris_gui.language import tr, truncate
from iris_gui.notes import Problem, note
from iris_gui.tasks.classification.score import ClassificationScore
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.task import Score
from iris_gui.text import verdicts
from iris_gui.text.notes import note_text
from iris_gui.training.snapshot import Snapshot

FEW_TEST_CASES = 100
ENOUGH_EVENTS, EVENTS_PER_COLUMN = 100, 10
"""The usual rules of thumb for testing a risk model, and for fitting one."""


def limits_section(snapshot: Snapshot, validated: Score | None) -> Content:
    """`validated` is the cross-validated score, if there is one."""
    general = [
        tr(
            "The test rows come from the same table as the training rows. On data from another "
            "place, time or instrument, the network may do much worse."
        ),
        tr(
            "If columns, settings or a threshold were chosen by looking at test scores, the score "
            "is too hopeful."
        ),
        tr("“Not sure” catches many unusual rows, but a sure answer can still be wrong."),
    ]
    specific = list(_run_limits(snapshot, is_validated=validated is not None))
    if validated and not few_events_text(validated):  # the verdict has then not said it
        specific.insert(0, few_events_text(snapshot.score))
    return section(tr("Limits"), bullets([*specific, *general]))


def few_events_text(score: Score) -> str:
    """Warn if the smaller of two classes, or a rare one, has too few tested cases."""
    if not isinstance(score, ClassificationScore) or (
        len(score.classes) > 2 and score.rare is None
    ):
        return ""
    events = score.sampling.subset(score.y_true == score.positive).group_count
    text = tr(
        "Too few events: it was tested on only {count:,} independent cases of “{name}”, and a "
        "firm judgement takes about {enough}. Take these figures as a first look."
    )
    name = truncate(score.classes[score.positive], 20)
    return (
        text.format(count=events, name=name, enough=ENOUGH_EVENTS) if events < ENOUGH_EVENTS else ""
    )


def _run_limits(snapshot: Snapshot, is_validated: bool) -> Iterator[str]:
    run, cases = snapshot.run, snapshot.tested.group_count
    if run.diverged:
        yield note_text(note(Problem.DIVERGED, epoch=run.epoch))
    elif symptom := diagnose(snapshot):
        yield verdicts.symptom_advice(symptom, snapshot)
    if not snapshot.is_finished_result:
        text = tr("This is the network at epoch {epoch:,} of {goal:,}, not a finished result.")
        yield text.format(epoch=snapshot.epoch, goal=run.target_epochs)
    if len(snapshot.test_rows) < len(snapshot.split.test_rows):
        text = tr("It was tested on a sample of {count:,} of the test rows.")
        yield text.format(count=len(snapshot.test_rows))
    if cases < FEW_TEST_CASES and not is_validated:
        yield tr(
            "With only {count:,} independent test cases, another split could give quite another "
            "score. Cross-validation gives a steadier one."
        ).format(count=cases)
    task, columns = snapshot.model.task, len(snapshot.dataset.features)
    if isinstance(task, Classification) and len(task.classes) == 2:
        events, name = int(task.counts[task.positive]), truncate(task.names[task.positive], 20)
        if events < EVENTS_PER_COLUMN * columns:
            yield tr(
                "It learned from only {count:,} rows of “{name}”, fewer than {each} for each "
                "column. With so few events, other rows would give quite another network."
            ).format(count=events, name=name, each=EVENTS_PER_COLUMN)
    if snapshot.dataset.group is None and not snapshot.dataset.table.sample:
        yield tr(
            "No column was taken to name a subject. If several rows are of one person, animal or "
            "batch, the score is too hopeful."
        )
