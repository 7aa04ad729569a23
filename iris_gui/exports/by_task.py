"""The task-specific parts of the report and the take-away page, looked up by task name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts import classification, regression
from iris_gui.exports.takeaway_parts import page_data
from iris_gui.tables.dataset import TaskName
from iris_gui.training.snapshot import Snapshot


class TaskExports(NamedTuple):
    """One task's export functions. Each takes that task's own subclass of Task or Score."""

    results: Callable[[Snapshot], Content]
    """The report's tables and figures."""
    methods: Callable[[Snapshot], list[str]]
    """The report's sentences on the loss, the calibration and the intervals."""
    prediction_view: Callable[[Any], dict[str, object]]
    """The data with which the take-away page shows a prediction, and the name of its script."""
    calibration: Callable[[Any], dict[str, object]]
    """The part of that data which differs between checkpoints."""


TASK_EXPORTS = {
    TaskName.CLASSIFICATION: TaskExports(
        classification.results,
        classification.methods,
        page_data.classification_view,
        page_data.classification_calibration,
    ),
    TaskName.REGRESSION: TaskExports(
        regression.results,
        regression.methods,
        page_data.regression_view,
        page_data.regression_calibration,
    ),
}
