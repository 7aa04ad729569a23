"""Loss functions. Each takes arrays of (..., outputs), and returns one loss for each row."""

import numpy as np

from iris_gui.arrays import Floats


def squared_error(outputs: Floats, targets: Floats) -> Floats:
    """Half the summed squared difference."""
    return np.asarray(0.5 * np.add.reduce(np.square(outputs - targets), axis=-1))


def cross_entropy(outputs: Floats, targets: Floats) -> Floats:
    """Minus the logarithm of the output that should be 1."""
    return np.asarray(-np.log(np.add.reduce(outputs * targets, axis=-1) + 1e-30))
