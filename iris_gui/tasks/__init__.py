"""The mathematics that differs between classification and regression."""

from iris_gui.tables.dataset import Dataset, TaskName
from iris_gui.tasks.classes.task import Classes
from iris_gui.tasks.number.task import Number
from iris_gui.tasks.task import Task

TASKS: dict[TaskName, type[Task]] = {TaskName.CLASSES: Classes, TaskName.NUMBER: Number}


def task_type(dataset: Dataset) -> type[Task]:
    return TASKS[dataset.task]
