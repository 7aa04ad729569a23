"""A sweep of learning rates: their curves, and the final error against the rate."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Signal
from PySide6.QtWidgets import QWidget

from iris_gui.analysis.experiments.rates import Pace, Rates
from iris_gui.language import tr
from iris_gui.state.pacing import Stretch
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.graph import Graph, drawable, error_range, pen
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.legend import Entry, Legend
from iris_gui.ui.kit.text import named
from iris_gui.words.setting_names import pace_names

_GLYPHS = {Pace.TOO_SLOW: ("○", "o"), Pace.GOOD: ("●", "o"), Pace.TOO_HIGH: ("×", "x")}


class RatePlots(QWidget):
    """Validation error by epoch, and final error by rate. `picked` gives a rate's index."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        named(self, "ratePlots", tr("Error for each learning rate"))
        self._result: Rates | None = None
        self._by_epoch = Graph()
        self._by_rate = Graph()
        self._legend = Legend()
        self._by_rate.across.logarithmic = True
        self._all, self._chosen = self._by_epoch.curve(), self._by_epoch.curve()
        self._good = pg.LinearRegionItem(movable=False, pen=pg.mkPen(None))
        self._by_rate.box.addItem(self._good, ignoreBounds=True)
        self._cursor, self._finals = self._by_rate.curve(), self._by_rate.dots()
        self._by_rate.pressed.connect(self._pick)
        self._by_rate.dragged.connect(self._pick)
        self.setLayout(
            hbox((self._by_epoch, 1), (vbox(self._legend, (self._by_rate, 1), spacing=0), 1))
        )

    def dress(self) -> None:
        self._by_epoch.dress(tr("Epoch"), tr("Held-out error"))
        self._by_rate.dress(tr("Learning rate"), tr("Final error"))
        self._legend.show_entries(
            [Entry(text, _GLYPHS[pace][0]) for pace, text in pace_names().items()]
        )
        self._good.setBrush(theme.faded(theme.current().ink, 0.07))

    def show_rates(self, result: Rates | None, index: int) -> None:
        look, self._result = theme.current(), result
        for item in (self._all, self._chosen, self._cursor, self._finals):
            item.setVisible(result is not None)
        self._good.setVisible(bool(result and result.paces))
        if result is None:
            self._by_epoch.span_epochs(100, Stretch(100).share_at, 0, 1)
            self._by_rate.span(-4.2, 3.2, 0, 1)
            return
        # A wild rate's error is drawn at the top edge, or it would flatten all the others.
        low, high = error_range(drawable(result.errors[0] * 1.2), False)
        errors = np.minimum(result.errors, high * 0.98)
        powers = np.log10(result.rates)
        stretched = Stretch(int(result.epochs[-1])).share_at
        self._by_epoch.span_epochs(int(result.epochs[-1]), stretched, low, high)
        self._by_rate.span(powers[0] - 0.2, powers[-1] + 0.2, -high / 30, high)
        self._chosen.setData(
            stretched(result.epochs.astype(float)), errors[:, index], pen=pen(look.ink, 2.5)
        )
        self._cursor.setData([powers[index]] * 2, [-high, high], pen=pen(look.ink, 1))
        gaps = np.vstack([errors, np.full(len(powers), np.nan)])
        self._all.setData(
            np.tile(stretched(np.append(result.epochs, 0.0)), len(powers)),
            gaps.T.ravel(),
            pen=pen(look.faint, 1),
        )
        paces = result.paces or (Pace.TOO_SLOW,) * len(powers)
        latest = errors[np.maximum(np.isfinite(errors).sum(axis=0) - 1, 0), np.arange(len(powers))]
        self._finals.setData(
            powers,
            np.nan_to_num(errors[-1] if result.paces else latest, nan=high * 0.98),
            symbol=[_GLYPHS[pace][1] for pace in paces],
            brush=[look.card if pace is Pace.TOO_SLOW else look.ink for pace in paces],
            pen=pen(look.muted, 1),
            size=look.px(7),
        )
        if good := [power for power, pace in zip(powers, paces, strict=True) if pace is Pace.GOOD]:
            self._good.setRegion((good[0] - 0.11, good[-1] + 0.11))

    def _pick(self, point: QPointF) -> None:
        if self._result:
            self.picked.emit(int(np.abs(np.log10(self._result.rates) - point.x()).argmin()))
