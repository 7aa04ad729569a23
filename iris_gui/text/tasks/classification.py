"""The words for classification."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from iris_gui.arrays import Floats, Numbers
from iris_gui.formatting import format_auc, format_percent, format_percent_range
from iris_gui.language import format_list, tr, truncate
from iris_gui.tables.row_nouns import RowNoun
from iris_gui.tasks.classification.score import STUCK_FRACTION, ClassificationScore
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.task import Metric
from iris_gui.text.tasks.base import TaskText, against_guessing, metric_title, with_group_count

GOOD_AUC, FAIR_AUC = 0.8, 0.7


class ClassificationText(TaskText[ClassificationScore]):
    """Names classes, and states scores as rows right."""

    def __init__(self, task: Classification) -> None:
        self.task = task

    def format_value(self, value: float) -> str:
        return self.task.names[int(value)]

    def output_names(self) -> list[str]:
        return _name_outputs(self.task.codes, self.task.names)

    def question(self, target: str, features: int) -> str:
        return tr("Can it learn to tell “{target}” from {count:,} other columns?").format(
            target=target, count=features
        )

    def metric_name(self) -> str:
        return metric_title(Metric.ACCURACY)

    def format_metric(self, metric: float) -> str:
        return format_percent(metric)

    def format_skill(self, skill: float) -> str:
        return tr("{share} right").format(share=format_percent(skill))

    def baseline_name(self) -> str:
        return tr("Always guessing the commonest class")

    def format_run_score(self, run_score: float) -> str:
        return f"{run_score:,}"

    def run_score_name(self, total: int, noun: RowNoun) -> str:
        return tr("Test {rows} right, out of {total:,}").format(rows=noun.plural, total=total)

    def starts_summary(self, run_scores: Sequence[float], total: int) -> str:
        correct = np.array(run_scores, int)
        best, runs = int(correct.max()), len(correct)
        if correct.min() == best:
            text = tr("Starts tried: {runs:,}. Every one scored {score:,} of {total:,}.")
            return text.format(runs=runs, score=best, total=total)
        poor = int(STUCK_FRACTION * best)
        stuck = int((correct <= poor).sum())
        text = tr(
            "Starts tried: {runs:,}. They scored from {low:,} to {high:,} of {total:,}."
        ).format(runs=runs, low=int(correct.min()), high=best, total=total)
        if not stuck:
            return text + " " + tr("None fell far behind the best.")
        failures = tr("{count:,} of them ({share}) stuck at {score:,} or fewer.")
        share = format_percent(stuck / runs)
        return f"{text} {failures.format(count=stuck, share=share, score=poor)}"

    def brief(self, score: ClassificationScore, noun: RowNoun) -> str:
        test_rows = noun.counted_as_test(score.total)
        if score.rare is not None and score.primary_metric is Metric.AUC:
            return tr("{score} on {test_rows}").format(
                score=self.summary(score), test_rows=test_rows
            )
        text = tr("{correct:,} of {test_rows} right")
        return text.format(correct=score.correct, test_rows=test_rows)

    def headline(self, score: ClassificationScore, brief: str) -> str:
        if score.primary_metric is Metric.AUC:
            return self._ranking_headline(score)
        beside = tr("{score}; guessing gets {guessed:,}")
        text = beside.format(score=brief, guessed=score.baseline_correct)
        if score.rare is not None and (found := score.recall(score.rare)).trials:
            text = tr("Found {found:,} of the {count:,} in class “{name}”. In all, {score}").format(
                found=found.successes,
                count=found.trials,
                name=_short_name(score, score.rare),
                score=text,
            )
        if not score.beats_baseline:
            ranks = score.has_minority and score.ranks_better_than_chance
            return against_guessing(text, score, ranks or score.correct > score.baseline_correct)
        if missed := [index for index in score.always_missed if index != score.rare]:
            return tr("{score}. It always misses {classes}").format(
                score=text, classes=format_list((_short_name(score, index) for index in missed), 2)
            )
        return text

    def _ranking_headline(self, score: ClassificationScore) -> str:
        area, positive = score.auc or 0.0, score.positive
        if not score.beats_baseline:
            ranking = tr("AUC {auc} for “{name}”")
        elif area >= GOOD_AUC:
            ranking = tr("Ranks “{name}” well (AUC {auc})")
        elif area >= FAIR_AUC:
            ranking = tr("Ranks “{name}” fairly well (AUC {auc})")
        else:
            ranking = tr("Ranks “{name}” weakly (AUC {auc})")
        found = score.recall(positive)
        alarms = score.precision(positive).trials - found.successes
        text = (
            tr("{ranking}. Found {found:,} of {count:,}; false alarms: {alarms:,}")
            if alarms > found.successes  # then the count found would flatter by itself
            else tr("{ranking}. Found {found:,} of {count:,}")
        ).format(
            ranking=ranking.format(
                name=truncate(score.classes[positive], 16), auc=format_auc(area, 2)
            ),
            found=found.successes,
            count=found.trials,
            alarms=alarms,
        )
        return against_guessing(text, score, area > 0.5)

    def uncertainty(self, score: ClassificationScore) -> str:
        if score.primary_metric is Metric.AUC and (interval := score.interval(Metric.AUC)):
            low, high = (format_auc(end, 2) for end in interval)
            text = tr(
                "On new cases, expect an AUC of {low} to {high}: 1 is perfect, 0.5 is guessing."
            )
            return with_group_count(text.format(low=low, high=high), score)
        low, high = format_percent_range(*score.accuracy.interval)
        text = tr("On new cases, expect {low} to {high} right.").format(low=low, high=high)
        if score.rare is not None and (found := score.recall(score.rare)).trials:
            low, high = format_percent_range(*found.interval)
            finding = tr("Of class “{name}”, expect it to find {low} to {high}.")
            text += " " + finding.format(name=_short_name(score, score.rare), low=low, high=high)
        return with_group_count(text, score)

    def agreement(self, score: ClassificationScore) -> str:
        text = tr("Same as the file's own class: {correct:,} of {total:,}.")
        return text.format(correct=score.correct, total=score.total)

    def prediction_columns(self, outputs: Floats, predictions: Numbers) -> dict[str, list[Any]]:
        headings = [tr("Output: {name}").format(name=name) for name in self.output_names()]
        numbers = dict(zip(headings, outputs.T.tolist(), strict=True))
        return {tr("Answer"): self.class_names(predictions), **numbers}

    def test_columns(
        self, outputs: Floats, predictions: Numbers, targets: Numbers
    ) -> dict[str, list[Any]]:
        headings = [tr("Ideal: {name}").format(name=name) for name in self.output_names()]
        ideals = dict(
            zip(headings, self.task.encode_targets(targets).T.astype(int).tolist(), strict=True)
        )
        y_true = {tr("True class"): self.class_names(targets)}
        return {**y_true, **self.prediction_columns(outputs, predictions), **ideals}

    def history_headings(self) -> tuple[str, str]:
        return tr("Training accuracy"), tr("Test accuracy")

    def class_names(self, indices: Numbers) -> list[str]:
        return list(map(self.task.names.__getitem__, indices.astype(np.intp).tolist()))


def _short_name(score: ClassificationScore, index: int) -> str:
    return truncate(score.classes[index], 20)


def _name_outputs(codes: Numbers, classes: Sequence[str]) -> list[str]:
    """Each output is named for the classes that should set it to 1."""
    names = []
    for column in codes.T:
        on = int(column.sum())
        if on == 1:
            names.append(classes[int(column.argmax())])
        elif on == len(classes) - 1:
            names.append(tr("not {name}").format(name=classes[-1]))
        else:
            names.append(tr("{first} to {last}").format(first=classes[0], last=classes[on - 1]))
    return names
