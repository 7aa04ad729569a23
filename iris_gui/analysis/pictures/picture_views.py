"""Views of an image classifier: first-layer weights as images, and RadViz and PCA projections."""

import numpy as np

from iris_gui.analysis.pictures.hand import Hand
from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.training.model import Model

_SOFTENING = 0.7
"""Probabilities are raised to this power, so that a runner-up class pulls visibly."""
_ELBOW_ROOM, _GOLDEN_ANGLE = 0.21, np.pi * (3 - np.sqrt(5))
_FAINTEST = 0.2
"""Each image has its own scale, down to this fraction of the strongest. Idle units stay pale."""
_LARGEST = 1e30


def in_turns(kinds: Indices) -> Indices:
    """Return a round-robin order of rows: one of each class, then another of each, and so on.

    Rows are shuffled with a fixed seed, since a table's first rows are often by one writer.
    """
    shuffled = np.random.default_rng(0).permutation(len(kinds))
    by_kind = shuffled[np.argsort(kinds[shuffled], kind="stable")]
    turns = np.arange(len(kinds)) - np.searchsorted(kinds[by_kind], kinds[by_kind])
    return by_kind[np.argsort(turns, kind="stable")]


def weight_pictures(model: Model, member: int, hand: Hand, most: int) -> Numbers:
    """(units, side, side) From -1 to 1: what inking each pixel adds to a first-layer unit's sum.

    This reads the same however the pixels are scaled, and whichever of them is the paper's value.
    """
    form, encoder = hand.form, model.encoder
    ends = [form.values(each) for each in (np.zeros_like(hand.most_ink), hand.most_ink)]
    blank, inked = encoder.encode(np.array(ends))[:, :-1]
    weights = np.clip(model.matrices[member][0][:-1, :most], -_LARGEST, _LARGEST)
    effects = (inked - blank)[:, None] * weights
    pictures = form.laid_out(np.add.reduceat(effects, encoder.first_input).T)
    largest = np.abs(pictures).max(axis=(1, 2), keepdims=True)
    return np.asarray(pictures / np.maximum(largest, _FAINTEST * largest.max() or 1))


def ring(count: int) -> Numbers:
    """(count, 2) Places around a circle, clockwise from the top, where y runs down."""
    angles = 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.sin(angles), -np.cos(angles)])


def ring_places(shares: Floats) -> Numbers:
    """Map (rows, classes) probabilities to (rows, 2): each class pulls towards its anchor."""
    pulls = np.clip(shares, 1e-30, 1) ** _SOFTENING
    pulls /= pulls.sum(axis=1, keepdims=True)
    return np.asarray((1 - _ELBOW_ROOM) * pulls @ ring(shares.shape[1]))


def elbow_room(rows: int, classes: int) -> Numbers:
    """Return (rows, 2) offsets on a sunflower spiral, to keep interleaved rows apart."""
    turns = np.arange(rows) // classes
    radii = _ELBOW_ROOM * np.sqrt((turns + 0.3) / (turns.max() + 0.3))
    angles = turns * _GOLDEN_ANGLE
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def last_hidden(model: Model, member: int, inputs: Floats) -> Floats:
    """Return (rows, units): the last hidden layer's outputs, or the inputs if there is none."""
    layers = [inputs[:, :-1], *model.unit_outputs(inputs, member)[:-1]]
    return np.asarray(np.clip(layers[-1], -_LARGEST, _LARGEST), float)


def flattened(points: Floats, like: Numbers | None) -> tuple[Numbers, Numbers]:
    """Return the mean and two (units, 2) whitened principal axes of (rows, units) points.

    The axes are rotated to match the `previous` positions (orthogonal Procrustes), so that the view
    does not spin during training.
    """
    middle = points.mean(axis=0)
    offsets = points - middle
    if len(offsets) < len(middle):  # the smaller of two equivalent problems
        axes = offsets.T @ np.linalg.eigh(offsets @ offsets.T)[1][:, -2:]
    else:
        axes = np.linalg.eigh(offsets.T @ offsets)[1][:, -2:]
    axes = np.pad(axes, ((0, 0), (0, 2 - axes.shape[1])))
    axes = axes / ((offsets @ axes).std(axis=0) + 1e-30) / 2
    if like is not None:
        left, _, right = np.linalg.svd((offsets @ axes).T @ like)
        axes = axes @ left @ right
    return middle, axes
