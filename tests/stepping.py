"""A queue that the test steps by hand, so that commands overlap as they do on a large table."""

from collections import deque
from contextlib import contextmanager

from iris_gui.jobs import run_to_end
from iris_gui.state.job_queue import JobQueue


class SteppedJobs(JobQueue):
    """Takes over a workspace's command jobs. None runs, however quick, until `step` is called."""

    def __init__(self, workspace):
        super().__init__(workspace.commands)
        self._document, self._requests = workspace.document, deque()
        workspace.commands.jobs = self
        self.changed.connect(workspace.publish_scene)

    @property
    def busy(self):
        return bool(self._requests)

    def add(self, request, quick=False):
        self._requests.append(request)
        self.changed.emit()

    def cancel(self):
        self._requests.clear()
        self.changed.emit()

    def step(self):
        """Finish one job. It fails if it reads the document."""
        request = self._requests.popleft()
        try:
            with _emptied(self._document):
                result = run_to_end(request.job)
        except Exception as error:
            request.on_error(error)
        else:
            request.on_done(result)
        self.changed.emit()

    def drain(self):
        while self.busy:
            self.step()


@contextmanager
def _emptied(document):
    state = {name: value for name, value in vars(document).items() if name.startswith("_")}
    for name in state:
        del vars(document)[name]
    try:
        yield
    finally:
        vars(document).update(state)
