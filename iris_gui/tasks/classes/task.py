"""Classification: each class has a code of target outputs, and the nearest code is predicted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from iris_gui.arrays import Floats, Indices, Marks, Numbers
from iris_gui.language import tr
from iris_gui.network.losses import cross_entropy, squared_error
from iris_gui.numerals import percent
from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tables.outline import Outline
from iris_gui.tables.sample_words import as_shown
from iris_gui.tables.table import Table
from iris_gui.tasks.classes import calibration
from iris_gui.tasks.classes.codes import class_shares, codes_for, names_of_outputs, nearest_code
from iris_gui.tasks.classes.own_classes import own_classes
from iris_gui.tasks.classes.score import ClassScore, starts_summary
from iris_gui.tasks.task import Graph, Recipe, Task

SURE_WITHIN = 0.4
"""A prediction is ambiguous if any output is further than this from its code."""
RARE = 0.3
"""A class is rare if it has less than this fraction of the mean class size."""


@dataclass(eq=False)
class Classes(Task):
    """A classification task, with its class counts, temperature and decision threshold."""

    name = TaskName.CLASSES
    recipe = Recipe(hidden=(64, 64), updates=800, decay=3.0)
    needs_held_out_rows = False
    figure_key = "accuracy"
    guessing_key = "commonest_class"
    tally_key = "test_correct"

    classes: tuple[str, ...]
    coding: str
    counts: Indices
    """(classes,) The training rows in each class."""
    is_sample: bool
    temperature: float = 1.0
    threshold: float | None = None
    """With two classes, the probability from which `positive` is predicted. None is 0.5."""

    def __post_init__(self) -> None:
        self.codes = codes_for(self.coding, len(self.classes))
        self.output_count = self.codes.shape[1]
        self.output_activation = "softmax" if self.coding == "softmax" else "sigmoid"
        self.positive = len(self.counts) - 1 - int(self.counts[::-1].argmin())
        """The class with the fewest rows, which is usually the one that is looked for."""

    @property
    def names(self) -> tuple[str, ...]:
        """The classes as they are shown."""
        return as_shown(self.classes, self.is_sample)

    @property
    def rare(self) -> int | None:
        """Among many classes some are always small, so none of them is singled out."""
        is_rare = self.counts[self.positive] < RARE * self.counts.mean() and len(self.counts) <= 5
        return self.positive if is_rare else None

    @property
    def takes_threshold(self) -> bool:
        return len(self.classes) == 2

    @classmethod
    def learned_from(cls, dataset: Dataset, rows: Indices, coding: str) -> Self:
        counts = np.bincount(dataset.class_indices[rows], minlength=len(dataset.classes))
        return cls(dataset.classes, coding, counts, bool(dataset.table.sample))

    @staticmethod
    def strata(targets: Numbers) -> Indices:
        return targets.astype(np.intp)

    def calibrated(
        self, outputs: Floats, targets: Numbers, threshold: float | None, cases: int = 0
    ) -> Self:
        task = self
        if len(targets) and self.coding == "softmax":
            temperature = calibration.best_temperature(outputs, self.ideal(targets))
            task = replace(
                self, temperature=calibration.cautious(temperature, cases or len(targets))
            )
        if len(self.classes) > 2:
            return task
        if threshold is None and len(targets) and self.rare is not None:
            roc = task.roc(task.adjusted(outputs), targets)
            threshold = calibration.threshold_for_rare_class(roc)
        return replace(task, threshold=threshold)

    def targets_in(self, table: Table, outline: Outline, features: list[int]) -> Numbers | None:
        return own_classes(table, outline, self.classes, features)

    def ideal(self, targets: Numbers) -> Numbers:
        return self.codes.take(targets.astype(np.intp), axis=0)

    def loss(self, outputs: Floats, ideal: Floats) -> Floats:
        return (cross_entropy if self.coding == "softmax" else squared_error)(outputs, ideal)

    def adjusted(self, outputs: Floats) -> Floats:
        return outputs if self.temperature == 1 else calibration.tempered(outputs, self.temperature)

    def decode(self, outputs: Floats) -> Numbers:
        if self.threshold is None:
            return nearest_code(outputs, self.codes).astype(float)
        reached = self.shares(outputs)[..., self.positive] >= self.threshold
        return np.where(reached, float(self.positive), 1.0 - self.positive)

    def shares(self, outputs: Floats) -> Floats:
        """Return the class probabilities, (..., classes). They sum to 1."""
        return outputs if self.coding == "softmax" else class_shares(outputs, self.codes)

    def roc(self, outputs: Floats, targets: Numbers) -> calibration.Roc:
        shares = self.shares(outputs)[:, self.positive]
        return calibration.roc_curve(shares, targets == self.positive)

    def guess(self) -> float:
        return float(self.counts.argmax())

    def merits(self, predictions: Numbers, targets: Numbers) -> Numbers:
        return np.asarray(predictions == targets, float)

    def figure(self, merit: Numbers) -> Numbers:
        return merit

    def score(
        self, outputs: Floats | None, predictions: Numbers, targets: Numbers, independent: int
    ) -> ClassScore:
        shares = None if outputs is None else self.shares(outputs)
        truths, answers = self.strata(targets), self.strata(predictions)
        guess = int(self.guess())
        return ClassScore(
            self.classes, self.is_sample, truths, answers, shares, guess, self.rare, independent
        )

    def misses(self, predictions: Numbers, targets: Numbers) -> Marks:
        return np.asarray(predictions != targets)

    def misfit(self, outputs: Floats, targets: Numbers) -> Numbers:
        gaps = np.abs(outputs - self.ideal(targets))
        return np.asarray(-np.log(1 - gaps + 1e-300).sum(axis=1))

    def undecided(self, outputs: Floats, predictions: Numbers) -> Marks:
        if self.threshold is None:
            gaps = np.abs(outputs.T - self.codes.T.take(self.strata(predictions), axis=1))
            return np.asarray(gaps.max(axis=0) > SURE_WITHIN)
        # The same margin, around the threshold in place of one half.
        share = self.shares(outputs)[:, self.positive]
        towards, against = share * (1 - self.threshold), (1 - share) * self.threshold
        return np.asarray(np.minimum(towards, against) > SURE_WITHIN * (towards + against))

    def is_confident(self, outputs: Floats, predictions: Numbers) -> Marks:
        own = np.take_along_axis(self.shares(outputs), self.strata(predictions)[:, None], axis=1)
        return np.asarray(own[:, 0] >= 0.9)

    def has_not_learned(self, predictions: Numbers, targets: Numbers, share: float) -> bool:
        right, truths = predictions == targets, self.strata(targets)
        sizes = np.bincount(truths)
        recall = np.bincount(truths, right) / np.maximum(sizes, 1)
        ignores_a_class = ((recall < 0.3) & (sizes > 0.6 * sizes.mean())).any()
        guessing = sizes.max() / len(truths)
        lags = guessing < 0.7 and right.mean() < guessing + share * (1 - guessing)
        return bool(ignores_a_class or lags)

    def text_of(self, value: float) -> str:
        return self.names[int(value)]

    def output_names(self) -> list[str]:
        return names_of_outputs(self.codes, self.names)

    def figure_name(self) -> str:
        return tr("Share right")

    def figure_text(self, figure: float) -> str:
        return percent(figure)

    def merit_text(self, merit: float) -> str:
        return tr("{share} right").format(share=percent(merit))

    def guessing_name(self) -> str:
        return tr("Always guessing the commonest class")

    def question(self, target: str, features: int) -> str:
        return tr("Can it learn to tell “{target}” from {count:,} other columns?").format(
            target=target, count=features
        )

    def tallies(self, merits: Numbers, total: int) -> list[float]:
        return [round(merit * total) for merit in merits.tolist()]

    def tally_text(self, tally: float) -> str:
        return f"{tally:,}"

    def tally_name(self, total: int) -> str:
        return tr("Test rows right, out of {total:,}").format(total=total)

    def starts_summary(self, tallies: Sequence[float], total: int) -> str:
        return starts_summary(np.array(tallies, int), total)

    def answer_columns(self, outputs: Floats, predictions: Numbers) -> dict[str, list[Any]]:
        headings = [tr("Output: {name}").format(name=name) for name in self.output_names()]
        numbers = dict(zip(headings, outputs.T.tolist(), strict=True))
        return {tr("Answer"): self._named(predictions), **numbers}

    def test_columns(
        self, outputs: Floats, predictions: Numbers, targets: Numbers
    ) -> dict[str, list[Any]]:
        headings = [tr("Ideal: {name}").format(name=name) for name in self.output_names()]
        ideals = dict(zip(headings, self.ideal(targets).T.astype(int).tolist(), strict=True))
        truths = {tr("True class"): self._named(targets)}
        return {**truths, **self.answer_columns(outputs, predictions), **ideals}

    def printed_columns(
        self, outputs: Floats, predictions: Numbers, targets: Numbers
    ) -> list[list[str]]:
        codes = [code for code, _ in self.printed_codes()]
        numbers = zip(self.output_names(), outputs.T.tolist(), strict=True)
        misses, wrong = self.misses(predictions, targets), tr("wrong")
        return [
            *([name, *(f"{output:.10f}" for output in column)] for name, column in numbers),
            [tr("Ideal"), *(codes[index] for index in self.strata(targets).tolist())],
            [tr("Really"), *self._named(targets)],
            [tr("Answer"), *self._named(predictions)],
            ["", *(wrong if is_miss else "" for is_miss in misses.tolist())],
        ]

    def printed_codes(self) -> list[tuple[str, str]]:
        codes = ("(" + ", ".join(f"{value:.0f}" for value in code) + ")" for code in self.codes)
        return list(zip(codes, self.names, strict=True))

    def history_headings(self) -> tuple[str, str]:
        return tr("Training accuracy"), tr("Test accuracy")

    def answer_facts(self, outputs: Floats, predictions: Numbers) -> dict[str, Any]:
        rows = list(zip(*outputs.T.tolist(), strict=True))
        unscored = {"correct": None, "total": None}
        return {"predictions": self._named(predictions), "outputs": rows, **unscored}

    def dataset_facts(self, dataset: Dataset) -> dict[str, Any]:
        return {"classes": dict(zip(dataset.classes, dataset.class_counts.tolist(), strict=True))}

    def decode_in_graph(self, graph: Graph, outputs: str) -> None:
        node, across = graph.node, np.array([1])
        if self.temperature != 1:
            outputs = node("Pow", outputs, np.array(1 / self.temperature))
            outputs = node("Div", outputs, node("ReduceSum", outputs, across))
        if self.threshold is None:
            closeness = node("MatMul", outputs, self.codes.T)
            closeness = node("Sub", closeness, self.codes.sum(axis=1) / 2)
        else:
            # Each class's match with its code, weighted so that they tie at the threshold.
            matches = node("MatMul", outputs, self.codes.T)
            if self.output_count == 1:
                matches = node("Concat", outputs, node("Sub", np.array(1.0), outputs), axis=1)
            is_positive = np.arange(2) == self.positive
            closeness = node(
                "Div", matches, np.where(is_positive, self.threshold, 1 - self.threshold)
            )
        nearest = node("ArgMax", closeness, axis=1, keepdims=0)
        graph.output("class", node("Gather", np.array(self.classes, object), nearest), str)
        graph.output("outputs", outputs, float, self.output_count)

    def _named(self, predictions: Numbers) -> list[str]:
        return list(map(self.names.__getitem__, self.strata(predictions).tolist()))
