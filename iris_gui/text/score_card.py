"""The score card's captions, for the window and the take-away page."""

from collections.abc import Sequence

from iris_gui.language import tr, truncate
from iris_gui.tasks.classification.task import Classification


def rule_text(task: Classification) -> str:
    if task.output_count == len(task.classes):
        return tr("Measurement × weight = points. Most points win.")
    return tr("Measurement × weight = points. Over 0 means yes.")


def column_title(task: Classification, classes: Sequence[int]) -> str:
    """A class's name; or, where outputs code the classes, the question that this one answers."""
    names = [truncate(task.names[each], 24) for each in classes]
    if task.output_count == len(task.classes):
        return names[0]
    return tr("{names}?").format(names=tr(" or ").join(names))


def decoding_text(task: Classification) -> str:
    """How the yeses name a class, where there are fewer outputs than classes."""
    first, *_, last = (truncate(name, 12) for name in task.names)
    return tr("All yes: {first}. All no: {last}.").format(first=first, last=last)
