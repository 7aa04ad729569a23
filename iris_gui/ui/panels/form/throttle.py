"""Keeps costly parts of the form from slowing the frames while the weights are moving."""

import time
from collections.abc import Callable

from iris_gui.state.scene import Scene

_MAX_FRACTION_OF_TIME = 0.03


def throttled(render: Callable[[Scene], None]) -> Callable[[Scene], None]:
    """Return a renderer that skips frames of training or replay in proportion to its cost."""
    due = 0.0

    def render_if_due(scene: Scene) -> None:
        nonlocal due
        # Reading these has it called again for the next frame, and when the motion ends.
        is_moving, _ = scene.is_moving, scene.snapshot
        if not is_moving or time.perf_counter() >= due or scene.example:
            began = time.thread_time()
            render(scene)
            due = time.perf_counter() + (time.thread_time() - began) / _MAX_FRACTION_OF_TIME

    return render_if_due
