"""Column gates, which keep a network from learning noise.

A feature's gate is no weight of its own, but the size of its first-layer weights against the
largest feature's. It scales their learning rate, so a feature that proves useful opens further and
one that does not fades. Gates start from a test of each feature on each member's own rows.
"""

import numpy as np

from iris_gui.arrays import Floats, Numbers, sample_positions
from iris_gui.training.inputs.encoder import Encoder
from iris_gui.training.relevance import false_discovery_rates
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split

_SIGNIFICANT_Q = 0.3
"""If no q-value is so low, the features may matter only together: every gate starts open."""
_TESTED_ROWS = 2_000


def has_gates(split: Split, settings: Settings) -> bool:
    return settings.gates and split.encoder.projection is None


def min_gate(encoder: Encoder) -> float:
    """Among few features noise does little harm, so one that the tests missed can soon reopen."""
    return max(0.01, 1 / len(encoder.first_input))


def initial_gates(split: Split, settings: Settings) -> Numbers:
    """(networks, inputs) From `min_gate` to 1."""
    encoder = split.encoder
    gates = np.ones((split.network_count(settings), encoder.width))
    if not has_gates(split, settings):
        return gates
    positions = sample_positions(len(split.train_rows), _TESTED_ROWS)
    inputs = split.train.inputs(positions)[:, :-1][:, encoder.is_plain].astype(float)
    targets, features = split.train.targets[positions], encoder.feature[encoder.is_plain]
    learns = split.learns(settings, positions, np.arange(len(gates))[:, None])
    rates = false_discovery_rates(inputs, features, targets, split.task(settings), learns)
    has_discovery = rates.min(axis=1) <= _SIGNIFICANT_Q
    by_feature = np.maximum(min_gate(encoder), (1 - rates[has_discovery]) ** 4)
    gates[has_discovery] = by_feature[:, encoder.feature]
    return gates


def current_gates(first_layers: Floats, encoder: Encoder) -> Floats:
    """From first-layer weights (runs, inputs, units) to (runs, inputs)."""
    with np.errstate(all="ignore"):  # the weights may all be zero, or have overflowed
        squares = np.einsum("riu,riu->ri", first_layers, first_layers)
        sizes = np.add.reduceat(squares, encoder.first_input, axis=1) / np.bincount(encoder.feature)
        gates = np.nan_to_num(np.sqrt(sizes / sizes.max(axis=1, keepdims=True)), nan=1)
    return np.asarray(np.maximum(gates, min_gate(encoder))[:, encoder.feature], first_layers.dtype)
