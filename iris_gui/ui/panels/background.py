"""Computes what only one panel needs, off the GUI thread."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from shiboken6 import isValid

from iris_gui.jobs import Job
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.state.memo import Memo
from iris_gui.ui.panel import Panel, Renderer

T = TypeVar("T")


class BackgroundValue(Generic[T]):
    """The result of a panel's latest finished job. `renderer` runs again whenever one finishes."""

    def __init__(self, panel: Panel, renderer: Renderer) -> None:
        self.value: T | None = None
        self._panel, self._renderer = panel, renderer
        self._requested = Memo[None]()
        # The workspace owns it, so that closing the window waits for its thread.
        self._queue = JobQueue(panel.workspace)
        self._queue.failed.connect(panel.workspace.messages.show_error)
        panel.destroyed.connect(partial(_release, self._queue))

    def request(self, make_job: Callable[[], Job[T]], *keys: object) -> None:
        """Start the job in place of any other, unless the keys are those of the last request."""
        self._requested.get(lambda: self._start(make_job()), *keys)

    def _start(self, job: Job[T]) -> None:
        self._queue.start(JobRequest(job, self._take, waits_for_window=True))

    def _take(self, value: T) -> None:
        self.value = value
        self._panel.redraw(self._renderer)


def _release(queue: JobQueue) -> None:
    """Delete a queue whose panel has gone, as soon as its thread has ended."""

    def delete_if_idle() -> None:
        if not queue.has_thread:
            queue.deleteLater()

    if isValid(queue):  # with a whole workspace, it may have gone before the panel
        queue.changed.connect(delete_if_idle)
        queue.cancel()
        delete_if_idle()
