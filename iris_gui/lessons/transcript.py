"""What the screen said in one rehearsal of a lesson. The printed pages are made from it."""

from dataclasses import dataclass

from iris_gui.arrays import Numbers
from iris_gui.lessons.format import LessonStep
from iris_gui.training.snapshot import Snapshot


@dataclass(frozen=True, eq=False)
class PlayedStep:
    """One step's sentences, with their numbers filled in, and the state that it ended in."""

    step: LessonStep
    question: str
    question_on_paper: str
    answer: str
    snapshot: Snapshot
    values: Numbers
    """(features,) The values in the prediction form."""


Transcript = tuple[PlayedStep, ...]
