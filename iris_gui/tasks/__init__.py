"""The mathematics that differs between classification and regression."""

from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tasks.classification.task import Classification
from iris_gui.tasks.regression.task import Regression
from iris_gui.tasks.task import Task

TASKS: dict[TaskName, type[Task]] = {
    TaskName.CLASSIFICATION: Classification,
    TaskName.REGRESSION: Regression,
}


def task_type(dataset: Dataset) -> type[Task]:
    return TASKS[dataset.task]
