"""Summarises the first layer's weights per feature, for layers too large to read."""

import numpy as np

from iris_gui.arrays import Numbers
from iris_gui.training.model import Model

_LARGEST = 1e30


def weight_fractions(model: Model, input_stds: Numbers) -> Numbers:
    """Return (features,) fractions that sum to 1: squared weights times input variance."""
    first = np.clip(model.network.matrices(model.weights)[0][:, :-1], -_LARGEST, _LARGEST)
    by_input = np.einsum("miu,miu->i", first, first) * np.square(input_stds)
    by_feature = np.add.reduceat(by_input, model.encoder.first_input)
    return np.asarray(by_feature / (by_feature.sum() or 1))
