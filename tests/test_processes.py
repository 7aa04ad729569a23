"""Real worker processes. A part that this process takes waits until a worker has begun one."""

import os
import time
from functools import partial

import numpy as np
import pytest

from iris_gui.jobs import Progress, run_to_end
from iris_gui.parallel import workers
from iris_gui.parallel.processes import (
    WorkerCrashError,
    call_in_process,
    call_isolated,
    map_processes,
)


def meeting(folder, home):
    """Gives whether this is a worker."""
    if os.getpid() != home:
        (folder / "arrived").touch()
    deadline = time.monotonic() + 60
    while not (folder / "arrived").exists() and time.monotonic() < deadline:
        time.sleep(0.005)
        yield Progress(0.0)
    return os.getpid() != home


def summing(folder, home, numbers, part):
    is_worker = yield from meeting(folder, home)
    return is_worker, numbers[part].sum()


def dying(folder, home, part):
    if (yield from meeting(folder, home)):
        os._exit(1)
    return part


def failing(folder, home, part):
    if (yield from meeting(folder, home)) or (folder / "done").exists():
        raise ValueError("bad part")
    (folder / "done").touch()
    return part


def endless(folder, home, part):
    is_worker = yield from meeting(folder, home)
    while True:
        time.sleep(0.005)
        yield Progress(0.5, is_worker)


def test_workers_do_parts_whose_results_come_in_order(tmp_path):
    numbers = np.arange(600_000.0).reshape(6, -1)
    results = run_to_end(
        map_processes(partial(summing, tmp_path, os.getpid(), numbers), 6, 2, list)
    )
    assert [total for _, total in results] == numbers.sum(axis=1).tolist()
    assert any(is_worker for is_worker, _ in results)


def test_the_part_of_a_worker_that_dies_is_done_here(tmp_path):
    assert run_to_end(map_processes(partial(dying, tmp_path, os.getpid()), 3, 2, list)) == [0, 1, 2]
    assert (tmp_path / "arrived").exists()


def test_an_error_in_a_worker_is_raised_here(tmp_path):
    with pytest.raises(ValueError, match="bad part"):
        run_to_end(map_processes(partial(failing, tmp_path, os.getpid()), 2, 2, list))


def test_the_work_is_done_where_no_worker_can_start(tmp_path, monkeypatch):
    workers.terminate_idle_workers()
    monkeypatch.setattr(workers.sys, "executable", str(tmp_path / "nothing"))
    (tmp_path / "arrived").touch()
    assert run_to_end(map_processes(partial(dying, tmp_path, os.getpid()), 3, 2, list)) == [0, 1, 2]


def test_a_worker_reports_on_the_way_and_ends_when_the_job_is_stopped(tmp_path, monkeypatch):
    acquired = []
    monkeypatch.setattr(
        "iris_gui.parallel.processes.acquire_worker",
        lambda: acquired.append(workers.acquire_worker()) or acquired[0],
    )
    job = map_processes(partial(endless, tmp_path, os.getpid()), 2, 2, sorted)
    assert next(report for report in job if report.partial == [False, True]).done == 0.5
    job.close()
    deadline = time.monotonic() + 20
    while acquired[0].is_alive and time.monotonic() < deadline:
        time.sleep(0.005)
    assert not acquired[0].is_alive


def test_a_worker_imports_nothing_from_the_user_s_folder(tmp_path, monkeypatch):
    workers.terminate_idle_workers()
    (tmp_path / "numpy.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    work = partial(summing, tmp_path, os.getpid(), np.ones((2, 1)))
    assert any(is_worker for is_worker, _ in run_to_end(map_processes(work, 2, 2, list)))


def test_a_lone_call_is_made_in_a_worker_and_its_error_is_raised_here():
    assert run_to_end(call_in_process(os.getpid)) not in (None, os.getpid())
    with pytest.raises(ValueError, match="invalid literal"):
        run_to_end(call_in_process(partial(int, "x")))


def test_an_isolated_call_that_kills_its_worker_is_not_repeated_here():
    assert call_isolated(os.getpid) != os.getpid()
    with pytest.raises(WorkerCrashError):
        call_isolated(partial(os._exit, 1))
