"""Below every page: where the run stands, the way back through it, and the speed."""

import math

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent

from iris_gui.language import tr
from iris_gui.state.pacing import Speed, epoch_scale
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.progress import epoch_text, progress_text, update_text
from iris_gui.training.snapshot import Snapshot
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.buttons import SegmentedButtons, button
from iris_gui.ui.kit.canvas import arrow_step
from iris_gui.ui.kit.icons import icon
from iris_gui.ui.kit.inputs import Slider
from iris_gui.ui.kit.layouts import container, hbox
from iris_gui.ui.kit.text import label, named, with_role
from iris_gui.ui.panel import Panel


class _Scrubber(Slider):
    """The timeline's slider, on the run's `EpochScale`. An arrow key moves one checkpoint."""

    STEPS = 10_000

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("timeline", tr("Timeline"), tr("Drag to rewind every view."))
        self.setMaximum(self.STEPS)
        self.setPageStep(self.STEPS // 10)
        self._workspace = workspace
        self.valueChanged.connect(self._moved)

    def show_moment(self, snapshot: Snapshot) -> None:
        if not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(
                    math.ceil(
                        epoch_scale(snapshot.run).fraction_at(snapshot.fractional_epoch)
                        * self.STEPS
                    )
                )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if across := arrow_step(event.key())[0]:
            self._workspace.timeline.move(across)
        else:
            super().keyPressEvent(event)

    def _moved(self, value: int) -> None:
        moment = epoch_scale(self._workspace.document.run).epoch_at(value / self.STEPS)
        self._workspace.timeline.go_to(round(moment) if moment > 0.995 else moment)


class TimelineBar(Panel):
    """Replay, the scrubber and the speed."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        trainer = workspace.trainer
        tip = tr("Replay this run")
        self._replay = button("replay", tr("Replay"), workspace.timeline.toggle_replay, tip)
        self._stop = button("stop", tr("Stop"), trainer.stop, tr("Stop this run here"))
        self._slider = _Scrubber(workspace)
        self._epoch = named(label(), "epoch")
        self._epoch.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tip = tr("Go on from these weights.")
        self._extend = button("trainMore", tr("Train more"), trainer.extend, tip)
        for each in (self._replay, self._stop, self._extend):
            with_role(each, "quiet")
        self._either = container(hbox(self._stop, self._extend))
        self._speed = SegmentedButtons(
            ("slow", tr("Slow")), ("watch", tr("Watch")), ("instant", tr("Instant"))
        )
        tip = tr(
            "One example at a time; paced to a few seconds; or flat out. The numbers are the same."
        )
        named(self._speed, "speed", tip=tip)
        self._speed.chosen.connect(lambda index: trainer.set_speed(list(Speed)[index]))
        self.setLayout(
            hbox(self._replay, (self._slider, 1), self._epoch, self._either, self._speed)
        )
        self.set_renderers(self._fix_label_width, self._show_state, self._show_moment)

    def _fix_label_width(self, scene: Scene) -> None:
        self._epoch.ensurePolished()
        widest = (
            epoch_text(scene.target_epochs, scene.target_epochs),
            update_text(100),
        )
        width = max(map(self._epoch.fontMetrics().horizontalAdvance, widest))
        self._epoch.setFixedSize(width + 12, theme.current().px(22))
        # The two take turns in one place, so that the slider keeps its length.
        self._either.setFixedWidth(
            max(each.sizeHint().width() for each in (self._stop, self._extend))
        )

    def _show_state(self, scene: Scene) -> None:
        is_under_way = scene.is_training or scene.is_paused
        self._stop.setVisible(is_under_way)
        self._extend.setVisible(scene.can_extend and not is_under_way)
        self._replay.setIcon(icon("pause" if scene.is_replaying else "replay"))
        with QSignalBlocker(self._speed):
            self._speed.buttons[list(Speed).index(scene.speed)].setChecked(True)

    def _show_moment(self, scene: Scene) -> None:
        snapshot = scene.snapshot
        text = progress_text(snapshot)
        if snapshot.is_result and snapshot.epoch < snapshot.run.epoch:
            text = tr("Best: {epoch:,} / {goal:,}").format(
                epoch=snapshot.epoch, goal=snapshot.run.target_epochs
            )
        self._epoch.setText(text)
        self._slider.show_moment(snapshot)
        for each in (self._slider, self._replay):
            each.setEnabled(snapshot.run.epoch > 0)
