"""Sentences about a network that predicts the next letter."""

from enum import StrEnum

from iris_gui.analysis.letters.score import LetterScore
from iris_gui.language import tr
from iris_gui.notes import DatasetProblem
from iris_gui.tables.letters import END
from iris_gui.tasks.intervals import Significance


def letter_templates() -> dict[StrEnum, str]:
    return {
        DatasetProblem.TEXT_TOO_LONG: tr(
            "That text is too long. Paste at most {limit:,} characters."
        ),
        DatasetProblem.TOO_FEW_WORDS: tr(
            "It needs at least {limit} different words or phrases, and that text has {count}. "
            "A few hundred work much better."
        ),
    }


def letter_name(letter: str) -> str:
    return tr("end") if letter == END else letter


def brief_text(score: LetterScore) -> str:
    text = tr("Error {loss:.2f} on {count:,} test letters; guessing gets {guessed:.2f}")
    return text.format(loss=score.log_loss, count=score.total, guessed=score.baseline_log_loss)


def headline_text(score: LetterScore) -> str:
    if score.log_loss >= score.baseline_log_loss:
        return tr("No better than guessing. {score}").format(score=brief_text(score))
    if score.against_baseline is not Significance.AHEAD:
        return tr("Not clearly better than guessing. {score}").format(score=brief_text(score))
    return brief_text(score)


def memorising_advice() -> str:
    return tr("It does far better on its training words than on new ones. A longer text helps.")


def perplexity_text(score: LetterScore) -> str:
    text = tr(
        "The error is the log loss. It is as unsure as if it chose among {sides:.1f} letters; "
        "guessing by how common each letter is leaves {guessed:.1f}."
    )
    return text.format(sides=score.perplexity, guessed=score.baseline_perplexity)
