"""Loss functions. Each takes arrays of (..., outputs), and returns one loss for each row."""

import numpy as np

from iris_gui.arrays import Floats


def squared_error(outputs: Floats, ideal: Floats) -> Floats:
    """Half the summed squared difference."""
    return np.asarray(0.5 * np.add.reduce(np.square(outputs - ideal), axis=-1))


def cross_entropy(outputs: Floats, ideal: Floats) -> Floats:
    """Minus the logarithm of the output that should be 1."""
    return np.asarray(-np.log(np.add.reduce(outputs * ideal, axis=-1) + 1e-30))
