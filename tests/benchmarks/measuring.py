"""Timing, and the tables that the benchmarks share."""

import os
import tempfile
import time
from pathlib import Path

import iris_gui  # noqa: F401  (first, so that every peer also gets one BLAS thread)
from tests.making import write_blobs

# The boosted trees' threads wait by spinning, which on a busy machine costs far more than it gains.
os.environ.setdefault("OMP_NUM_THREADS", "1")

FOLDER = Path(tempfile.gettempdir(), "iris-gui-benchmarks")


def best_seconds(work, repeats=5, clock=time.perf_counter):
    times = []
    for _ in range(repeats):
        began = clock()
        work()
        times.append(clock() - began)
    return min(times)


def report(name, ours, peer, theirs):
    print(f"{name:52} {ours:7.3f} s   {peer} {theirs:.3f} s   peer/ours {theirs / ours:.2f}")


def blobs(rows, features=20, classes=3):
    FOLDER.mkdir(exist_ok=True)
    path = FOLDER / f"{rows}x{features}.csv"
    return path if path.exists() else write_blobs(path, rows, features, classes)


def digits():
    import numpy as np
    from sklearn.datasets import load_digits

    FOLDER.mkdir(exist_ok=True)
    np.savetxt(
        path := FOLDER / "digits.csv", np.column_stack(load_digits(return_X_y=True)), "%d", ","
    )
    return path


def processor_seconds(work, repeats=5):
    """Summed over threads, so that a second core gives no advantage."""
    return best_seconds(work, repeats, time.process_time)
