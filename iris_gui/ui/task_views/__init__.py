"""How each task's values are coloured and drawn. Panels ask a TaskView, never the task's name."""

from collections.abc import Callable
from typing import Any

from iris_gui.tables.dataset import TaskName
from iris_gui.tasks.task import Task
from iris_gui.ui.task_views.classification import ClassificationView
from iris_gui.ui.task_views.regression import RegressionView
from iris_gui.ui.task_views.view import TaskView

_VIEWS: dict[TaskName, Callable[[Any], TaskView]] = {
    TaskName.CLASSIFICATION: ClassificationView,
    TaskName.REGRESSION: RegressionView,
}


def task_view(task: Task) -> TaskView:
    return _VIEWS[task.name](task)
