"""What a lesson's sentences and conditions may quote. Each fact is read from the live run."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from iris_gui.analysis.experiments.seed_sweep import SeedSweep
from iris_gui.analysis.letters.score import letter_score
from iris_gui.analysis.letters.writer import Dice, WrittenWord, split_writer
from iris_gui.analysis.score_card import score_card
from iris_gui.arrays import Numbers
from iris_gui.formatting import format_signed
from iris_gui.project.project import Project
from iris_gui.tasks.classification.score import STUCK_FRACTION
from iris_gui.tasks.classification.task import Classification
from iris_gui.text.letters import letter_name
from iris_gui.text.tasks import task_text
from iris_gui.training import evaluator
from iris_gui.training.checks import AbstentionReason
from iris_gui.training.model import Predictions
from iris_gui.training.run import EPOCH, Run
from iris_gui.training.snapshot import Snapshot, take_snapshot


@dataclass(frozen=True, eq=False)
class Facts:
    """Every public property is a fact that lesson files name, and is computed on demand."""

    _project: Project
    _snapshot: Snapshot
    _values: Numbers
    """(features,) The values in the prediction form."""
    _class_name: str = ""
    _example: tuple[int, float] | None = None
    """The row being learned from in slow mode, and the prediction for it."""
    _demonstrated: bool = False
    _unsure: bool = False
    """Whether the form abstains, which for a drawing depends on more than the values."""
    _beginning: str = ""
    """The part of a word that a letter network has been given."""
    _dice: Dice = Dice()  # noqa: RUF009  (it is immutable)

    def __getitem__(self, name: str) -> float | str:
        fact: float | str = getattr(self, name)
        return fact

    # The table and the network

    @property
    def rows(self) -> int:
        return len(self._snapshot.dataset.rows)

    @property
    def train_total(self) -> int:
        return len(self._snapshot.split.train_rows)

    @property
    def total(self) -> int:
        return len(self._snapshot.test_rows)

    @property
    def inputs(self) -> int:
        return len(self._snapshot.dataset.features)

    @property
    def weights(self) -> int:
        return self._snapshot.run.network.weight_count

    @property
    def units(self) -> int:
        return sum(self._snapshot.run.settings.hidden)

    @property
    def rate(self) -> float:
        return self._snapshot.run.settings.rate

    @property
    def decay(self) -> float:
        return self._snapshot.run.settings.weight_decay

    # The run

    @property
    def epochs(self) -> int:
        return self._snapshot.run.target_epochs

    @property
    def updates(self) -> int:
        return self._snapshot.epoch * self._snapshot.run.updates_per_epoch + self._snapshot.update

    @property
    def right(self) -> int:
        """The number of test rows predicted correctly."""
        return _count_correct(self._snapshot)

    @property
    def accuracy(self) -> float:
        return self.right / self.total

    @property
    def train_right(self) -> int:
        return round(self._curve_value(evaluator.TRAIN_SCORE) * self.train_total)

    @property
    def miss(self) -> float:
        """The test RMSE of a regression."""
        return _test_rmse(self._snapshot)

    @property
    def error(self) -> float:
        return self._curve_value(evaluator.TRAIN_ERROR)

    @property
    def first_error(self) -> float:
        return float(self._snapshot.run.curve[0, evaluator.TRAIN_ERROR])

    @property
    def test_error(self) -> float:
        return self._curve_value(evaluator.TEST_ERROR)

    @property
    def least_test_error(self) -> float:
        return float(self._snapshot.run.curve[:, evaluator.TEST_ERROR].min())

    @property
    def best_epoch(self) -> int:
        return best_test_epoch(self._snapshot.run)

    # The step's first reference run

    @property
    def rival_right(self) -> int:
        return _count_correct(self._reference)

    @property
    def rival_accuracy(self) -> float:
        return self.rival_right / self.total

    @property
    def rival_miss(self) -> float:
        return _test_rmse(self._reference)

    @property
    def rival_test_error(self) -> float:
        return float(self._reference.run.curve[-1, evaluator.TEST_ERROR])

    # The step's class

    @property
    def kind_seen(self) -> int:
        """The number of training rows of the step's class."""
        return int(np.sum(self._snapshot.split.train.targets == self._class_index))

    @property
    def kind_total(self) -> int:
        return int(np.sum(self._snapshot.test_targets == self._class_index))

    @property
    def kind_right(self) -> int:
        is_in_class = self._snapshot.test_targets == self._class_index
        return int(np.sum(self._snapshot.predictions.y_pred[is_in_class] == self._class_index))

    @property
    def kind_is_answer(self) -> bool:
        return self._snapshot.dataset.classes[int(self._predictions.y_pred[0])] == self._class_name

    # The form

    @property
    def demonstrated(self) -> bool:
        """Whether the step's own example is on screen, and not something of the class's."""
        return self._demonstrated

    @property
    def answer(self) -> str:
        return self._format(self._predictions.y_pred[0])

    @property
    def share(self) -> float:
        """The predicted class's probability, from 0 to 1."""
        task = self._snapshot.model.task
        assert isinstance(task, Classification)
        return float(task.probabilities(self._predictions.outputs[0]).max())

    @property
    def points(self) -> str:
        """The highest total on the score card, as it is shown there."""
        card = score_card(self._snapshot.model, self._values)
        return format_signed(card.totals.max(), card.decimals)

    @property
    def unsure(self) -> bool:
        return self._unsure

    @property
    def strange(self) -> bool:
        """Whether the model abstains because the values are out of range or novel."""
        return self._predictions.abstentions[0] in (
            AbstentionReason.OUT_OF_RANGE,
            AbstentionReason.NOVEL,
        )

    # The row that is being learned from

    @property
    def has_example(self) -> bool:
        return self._example is not None

    @property
    def guess(self) -> str:
        return self._format(self._example[1]) if self._example else ""

    @property
    def truth(self) -> str:
        targets = self._snapshot.dataset.targets
        return self._format(targets[self._example[0]]) if self._example else ""

    @property
    def guessed_right(self) -> bool:
        return self.guess == self.truth

    @property
    def truth_points(self) -> float:
        """The score card's total for the row's true class."""
        return self._truth_points(self._snapshot)

    @property
    def truth_points_before(self) -> float:
        """The same, before the latest update of the first epoch."""
        previous = max(0, self._snapshot.update - 1)
        return self._truth_points(take_snapshot(self._snapshot.run, 0, previous))

    # Many starts

    @property
    def starts(self) -> int:
        return len(self._start_scores)

    @property
    def stuck_starts(self) -> int:
        return sum(score <= STUCK_FRACTION * self.best_start for score in self._start_scores)

    @property
    def best_start(self) -> float:
        return max(self._start_scores, default=0)

    # Letters

    @property
    def log_loss(self) -> float:
        return letter_score(self._snapshot).log_loss

    @property
    def guessing_log_loss(self) -> float:
        return letter_score(self._snapshot).baseline_log_loss

    @property
    def letter(self) -> str:
        """The likeliest next letter."""
        letters = split_writer(self._snapshot.split).letters
        return letter_name(letters[self._letter_chances.argmax()])

    @property
    def letter_share(self) -> float:
        return float(self._letter_chances.max())

    @property
    def kind_letter_share(self) -> float:
        """The probability that the step's class is the next letter."""
        return float(self._letter_chances[self._class_index])

    @property
    def word(self) -> str:
        """The word, as far as it has been typed or rolled."""
        return self._beginning

    @property
    def written(self) -> int:
        """The number of written words on screen."""
        return len(self._written_words)

    @property
    def different(self) -> int:
        return len(set(self._written_words))

    @property
    def copied(self) -> int:
        return sum(word.is_copy for word in self._written_words)

    @property
    def invented(self) -> int:
        return self.written - self.copied

    @cached_property
    def _letter_chances(self) -> Numbers:
        writer, model = split_writer(self._snapshot.split), self._snapshot.model
        return np.asarray(writer.probabilities(model, [self._beginning], self._dice.temperature)[0])

    @cached_property
    def _written_words(self) -> list[WrittenWord]:
        return split_writer(self._snapshot.split).write(self._snapshot.model, self._dice)

    def _format(self, target: float) -> str:
        return task_text(self._snapshot.model.task).format_value(target)

    def _truth_points(self, snapshot: Snapshot) -> float:
        if self._example is None:
            return 0.0
        row, dataset = self._example[0], snapshot.dataset
        card = score_card(snapshot.model, dataset.values([row])[0])
        return float(card.totals[int(dataset.targets[row])])

    def _curve_value(self, column: int) -> float:
        return float(self._snapshot.run.curve_to(self._snapshot.epoch)[-1, column])

    @property
    def _class_index(self) -> int:
        return self._snapshot.dataset.classes.index(self._class_name)

    @cached_property
    def _predictions(self) -> Predictions:
        return self._snapshot.model.predict(self._values[None])

    @cached_property
    def _reference(self) -> Snapshot:
        return take_snapshot(self._project.runs[0].run)

    @property
    def _start_scores(self) -> list[float]:
        found = current_starts(self._project, self._snapshot)
        return found.scores if found else []


def current_starts(project: Project, snapshot: Snapshot) -> SeedSweep | None:
    """Return the project's sweep of many starts, if it is of the settings and rows on screen."""
    for each in project.experiments:
        if isinstance(each.outcome, SeedSweep) and each.would_repeat(snapshot, project.settings):
            return each.outcome
    return None


FACT_NAMES = frozenset(name for name in vars(Facts) if not name.startswith("_"))


def best_test_epoch(run: Run) -> int:
    """Return the checkpointed epoch with the lowest test error."""
    checkpoints = run.curve[np.isin(run.curve[:, EPOCH], run.checkpoint_epochs)]
    return int(checkpoints[checkpoints[:, evaluator.TEST_ERROR].argmin(), EPOCH])


def _count_correct(snapshot: Snapshot) -> int:
    misses = snapshot.model.task.is_error(snapshot.predictions.y_pred, snapshot.test_targets)
    return int(np.sum(~misses))


def _test_rmse(snapshot: Snapshot) -> float:
    return float(np.sqrt(np.mean((snapshot.predictions.y_pred - snapshot.test_targets) ** 2)))
