"""The words for each task's values and scores."""

from collections.abc import Callable
from typing import Any

from iris_gui.tables.dataset import TaskName
from iris_gui.tasks.task import Task
from iris_gui.text.tasks.base import TaskText
from iris_gui.text.tasks.classification import ClassificationText
from iris_gui.text.tasks.regression import RegressionText

_TEXTS: dict[TaskName, Callable[[Any], TaskText[Any]]] = {
    TaskName.CLASSIFICATION: ClassificationText,
    TaskName.REGRESSION: RegressionText,
}


def task_text(task: Task) -> TaskText[Any]:
    return _TEXTS[task.name](task)
