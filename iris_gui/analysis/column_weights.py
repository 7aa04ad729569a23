"""Sums up a first layer that has too many weights to read."""

import numpy as np

from iris_gui.arrays import Numbers, sample_positions
from iris_gui.training.model import Model
from iris_gui.training.splitting.split import Split

_SAMPLED_VALUES, _FEWEST_ROWS = 100_000, 20
_LARGEST = 1e30


def input_spreads(split: Split) -> Numbers:
    """(inputs,) How much each varies among the training rows."""
    most = max(_FEWEST_ROWS, _SAMPLED_VALUES // split.train.width)
    inputs = split.train.inputs(sample_positions(len(split.train_rows), most))
    return np.asarray(inputs[:, :-1].std(axis=0, dtype=float))


def weight_shares(model: Model, spreads: Numbers) -> Numbers:
    """(features,) They sum to 1. A weight counts as its input varies, and then by its square."""
    first = np.clip(model.network.matrices(model.weights)[0][:, :-1], -_LARGEST, _LARGEST)
    by_input = np.einsum("miu,miu->i", first, first) * np.square(spreads)
    by_feature = np.add.reduceat(by_input, model.encoder.first_input)
    return np.asarray(by_feature / (by_feature.sum() or 1))
