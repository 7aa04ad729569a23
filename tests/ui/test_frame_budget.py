import threading
from dataclasses import replace

import numpy as np
import pytest

from iris_gui.jobs import as_job
from iris_gui.state import job_queue
from iris_gui.state.job_queue import JobQueue, JobRequest
from iris_gui.ui import frame_budget
from iris_gui.ui.frame_budget import FrameBudget
from iris_gui.ui.kit.card import Card
from iris_gui.ui.kit.layouts import container, vbox
from iris_gui.ui.panel import Panel
from iris_gui.ui.panels.class_ring import IconScatter
from tests.driver import until


class Probe(Panel):
    """A card that notes each frame that it draws."""

    def __init__(self, workspace):
        super().__init__(workspace)
        self.drawn = []
        self.setLayout(vbox(Card("probe", "", "", vbox())))
        self.set_renderers(lambda scene: self.drawn.append((scene.runs, scene.member)[0]))


@pytest.fixture
def stage(app, qtbot, monkeypatch):
    """Three cards, and a way to show them a frame of training."""
    monkeypatch.setattr(frame_budget, "SPARE_SECONDS", 0)  # every frame is costly
    workspace, scene = app.workspace, app.workspace.scene
    app.window.hide()
    FrameBudget.of(workspace)._since_frame.setInterval(60_000)
    probes = [Probe(workspace) for _ in range(3)]
    qtbot.addWidget(holder := container(vbox(*probes)))
    holder.show()

    def show(number, **changes):
        frame = replace(scene, runs=[None] * number, **{"is_moving": True, **changes})
        monkeypatch.setattr(workspace, "_make_scene", lambda: frame)
        workspace.publish_scene()

    for number in range(1, 8):
        show(number)
    yield show, lambda: [[len(runs) for runs in probe.drawn[1:]] for probe in probes]
    monkeypatch.undo()


def test_cards_take_turns(stage):
    _, drawn = stage
    assert drawn() == [[1, 2, 5], [1, 3, 6], [1, 4, 7]]


@pytest.mark.parametrize("change", [{"is_moving": False}, {"member": 1}])
def test_every_card_draws_at_the_end_or_after_any_other_change(stage, change):
    show, drawn = stage
    show(8, **change)
    assert [frames[-1] for frames in drawn()] == [8] * 3


def test_waiting_cards_catch_up_if_no_frame_follows(app, stage):
    _, drawn = stage
    FrameBudget.of(app.workspace)._since_frame.start(1)
    until(lambda: [frames[-1] for frames in drawn()] == [7] * 3, seconds=5)


def test_icons_glide_between_far_frames_and_jump_at_the_end(qtbot):
    qtbot.addWidget(plot := IconScatter("icons", ""))
    start, end, misses = np.zeros((2, 2)), np.ones((2, 2)), np.zeros(2, bool)
    plot.show_positions(start, misses, glides=False)
    plot._moved_at -= 1
    plot.show_positions(end, misses, glides=True)
    plot._glide.setCurrentTime(plot._glide.duration() // 4)
    assert plot.drawn_places == pytest.approx(end / 4)
    plot.show_positions(-end, misses, glides=False)
    assert plot.drawn_places == pytest.approx(-end)


def test_a_panel_s_job_starts_only_once_the_window_is_idle(app, monkeypatch):
    monkeypatch.setattr(job_queue, "LONGEST_REST_SECONDS", 60)
    started, queue = threading.Event(), JobQueue(app.workspace)
    queue.start(JobRequest(as_job(started.set), lambda _: None, waits_for_window=True))
    assert not started.wait(0.05)  # this thread is the window's, and is not polling
    until(started.is_set)
