"""A sweep of learning rates: their curves, and the final error against the rate."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Signal
from PySide6.QtWidgets import QWidget

from iris_gui.analysis.experiments.rate_sweep import RateSweep, RateVerdict
from iris_gui.language import tr
from iris_gui.state.pacing import EpochScale
from iris_gui.text.setting_names import rate_verdict_names
from iris_gui.ui.kit import theme
from iris_gui.ui.kit.layouts import hbox, vbox
from iris_gui.ui.kit.legend import Legend, LegendEntry
from iris_gui.ui.kit.plot_view import PlotView, clip_for_plot, error_range, name_curve, pen
from iris_gui.ui.kit.text import named

_GLYPHS = {
    RateVerdict.TOO_SLOW: ("○", "o"),
    RateVerdict.GOOD: ("●", "o"),
    RateVerdict.TOO_HIGH: ("×", "x"),
}
_OFF_THE_SCALE = ("▲", "t1")


class RatePlots(QWidget):
    """Validation error by epoch, and final error by rate. `picked` gives a rate's index."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        named(self, "ratePlots", tr("Error for each learning rate"))
        self._result: RateSweep | None = None
        self._by_epoch = PlotView()
        self._by_rate = PlotView()
        self._legend = Legend()
        self._by_rate.x_axis.logarithmic = True
        self._all, self._chosen = self._by_epoch.add_curve(), self._by_epoch.add_curve()
        self._good = pg.LinearRegionItem(movable=False, pen=pg.mkPen(None))
        self._by_rate.view_box.addItem(self._good, ignoreBounds=True)
        self._cursor, self._finals = self._by_rate.add_curve(), self._by_rate.add_scatter()
        self._by_rate.pressed.connect(self._pick)
        self._by_rate.dragged.connect(self._pick)
        self.setLayout(
            hbox((self._by_epoch, 1), (vbox(self._legend, (self._by_rate, 1), spacing=0), 1))
        )

    def apply_theme(self) -> None:
        self._by_epoch.apply_theme(tr("Epoch"), tr("Held-out error"))
        self._by_rate.apply_theme(tr("Learning rate"), tr("Final error"))
        name_curve(self._chosen, tr("Held-out error"))
        names = rate_verdict_names()
        entries = [LegendEntry(text, _GLYPHS[verdict][0]) for verdict, text in names.items()]
        self._legend.show_entries([*entries, LegendEntry(tr("off the scale"), _OFF_THE_SCALE[0])])
        self._good.setBrush(theme.faded(theme.current().ink, 0.07))

    def show_rates(self, result: RateSweep | None, index: int) -> None:
        style, self._result = theme.current(), result
        for item in (self._all, self._chosen, self._cursor, self._finals):
            item.setVisible(result is not None)
        self._good.setVisible(bool(result and result.verdicts))
        if result is None:
            self._by_epoch.set_epoch_range(100, EpochScale(100).fraction_at, 0, 1)
            self._by_rate.set_range(-4.2, 3.2, 0, 1)
            return
        # A wild rate's error leaves the plot, or it would flatten all the others.
        low, high = error_range(clip_for_plot(result.errors[0] * 1.2), False)
        errors = np.minimum(result.errors, 10 * high)
        powers = np.log10(result.rates)
        epoch_to_x = EpochScale(int(result.epochs[-1])).fraction_at
        self._by_epoch.set_epoch_range(int(result.epochs[-1]), epoch_to_x, low, high)
        self._by_rate.set_range(powers[0] - 0.2, powers[-1] + 0.2, -high / 30, high)
        self._chosen.setData(
            epoch_to_x(result.epochs.astype(float)), errors[:, index], pen=pen(style.ink, 2.5)
        )
        self._cursor.setData([powers[index]] * 2, [-high, high], pen=pen(style.ink, 1))
        # Curves that leave the plot would be a thicket, so they are drawn only when chosen.
        calm = errors[:, ~(errors > high).any(axis=0)]
        separated = np.vstack([calm, np.full(calm.shape[1], np.nan)])
        self._all.setData(
            np.tile(epoch_to_x(np.append(result.epochs, 0.0)), calm.shape[1]),
            separated.T.ravel(),
            pen=pen(style.faint, 1),
        )
        verdicts = result.verdicts or (RateVerdict.TOO_SLOW,) * len(powers)
        latest = errors[np.maximum(np.isfinite(errors).sum(axis=0) - 1, 0), np.arange(len(powers))]
        finals = errors[-1] if result.verdicts else latest
        is_inside = finals <= high
        self._finals.setData(
            powers,
            np.where(is_inside, finals, 0.98 * high),
            symbol=[
                _GLYPHS[verdict][1] if inside else _OFF_THE_SCALE[1]
                for verdict, inside in zip(verdicts, is_inside, strict=True)
            ],
            brush=[
                style.card if verdict is RateVerdict.TOO_SLOW else style.ink for verdict in verdicts
            ],
            pen=pen(style.muted, 1),
            size=style.px(7),
        )
        if good := [
            power
            for power, verdict in zip(powers, verdicts, strict=True)
            if verdict is RateVerdict.GOOD
        ]:
            self._good.setRegion((good[0] - 0.11, good[-1] + 0.11))

    def _pick(self, point: QPointF) -> None:
        if self._result:
            self.picked.emit(int(np.abs(np.log10(self._result.rates) - point.x()).argmin()))
