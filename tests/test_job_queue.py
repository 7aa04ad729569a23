import time

from iris_gui.jobs import Progress
from iris_gui.state import job_queue
from iris_gui.state.job_queue import JobRequest, JobThread


def test_a_job_gives_way_to_a_window_that_has_fallen_silent(qapp, monkeypatch):
    steps = []

    def job():
        for step in range(3):
            steps.append(step)
            yield Progress(0.0)

    monkeypatch.setattr(job_queue, "PATIENCE_SECONDS", 30)
    monkeypatch.setattr(job_queue, "LONGEST_REST_SECONDS", 30)
    thread = JobThread(JobRequest(job(), print))
    thread._last_woken = time.perf_counter() - 31
    thread.start()
    assert not thread.wait(200)
    assert len(steps) <= 1
    thread.wake()
    assert thread.wait(20_000)
    assert steps == [0, 1, 2]
