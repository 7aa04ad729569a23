"""The task-specific parts of the report and the take-away page, looked up by task name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from iris_gui.exports.markup import Content
from iris_gui.exports.report_parts import class_results, number_results
from iris_gui.exports.takeaway_parts import answer_views
from iris_gui.tables.dataset import TaskName
from iris_gui.training.snapshot import Snapshot


class Parts(NamedTuple):
    """One task's export functions. Each takes that task's own subclass of Task or Score."""

    interval: Callable[[Any], tuple[float, float]]
    """The 95% confidence interval of a score's main metric."""
    results: Callable[[Snapshot], Content]
    """The report's tables and figures."""
    methods: Callable[[Snapshot], list[str]]
    """The report's sentences on the loss, the calibration and the intervals."""
    answer_view: Callable[[Any], dict[str, object]]
    """The data with which the take-away page shows a prediction, and the name of its script."""
    calibration: Callable[[Any], dict[str, object]]
    """The part of that data which differs between checkpoints."""


PARTS = {
    TaskName.CLASSES: Parts(
        class_results.interval,
        class_results.results,
        class_results.methods,
        answer_views.class_bars,
        answer_views.class_calibration,
    ),
    TaskName.NUMBER: Parts(
        number_results.interval,
        number_results.results,
        number_results.methods,
        answer_views.number_range,
        answer_views.number_calibration,
    ),
}
