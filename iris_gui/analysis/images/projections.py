"""Views of an image classifier: first-layer weights as images, and RadViz and PCA projections."""

import numpy as np

from iris_gui.analysis.images.writing_style import WritingStyle
from iris_gui.arrays import Floats, Indices, Numbers
from iris_gui.training.model import Model

_SOFTENING = 0.7
"""Probabilities are raised to this power, so that a runner-up class pulls visibly."""
_JITTER_RADIUS, _GOLDEN_ANGLE = 0.21, np.pi * (3 - np.sqrt(5))
_FAINTEST = 0.2
"""Each image has its own scale, down to this fraction of the strongest. Idle units stay pale."""
_LARGEST = 1e30


def interleave_classes(labels: Indices) -> Indices:
    """Return a round-robin order of rows: one of each class, then another of each, and so on.

    Rows are shuffled with a fixed seed, since a table's first rows are often by one writer.
    """
    shuffled = np.random.default_rng(0).permutation(len(labels))
    by_label = shuffled[np.argsort(labels[shuffled], kind="stable")]
    turns = np.arange(len(labels)) - np.searchsorted(labels[by_label], labels[by_label])
    return by_label[np.argsort(turns, kind="stable")]


def weight_images(model: Model, member: int, style: WritingStyle, max_units: int) -> Numbers:
    """(units, side, side) From -1 to 1: what inking each pixel adds to a first-layer unit's sum.

    This reads the same however the pixels are scaled, and whichever of them is the paper's value.
    """
    form, encoder = style.format, model.encoder
    ends = [form.to_values(each) for each in (np.zeros_like(style.max_ink), style.max_ink)]
    blank, inked = encoder.expand(np.array(ends))[:, :-1]
    first = np.clip(model.matrices[member][0][:, :max_units], -_LARGEST, _LARGEST)
    weights = encoder.to_expanded_weights(first)[:-1]
    effects = (inked - blank)[:, None] * weights
    images = form.to_grid(np.add.reduceat(effects, encoder.first_input).T)
    largest = np.abs(images).max(axis=(1, 2), keepdims=True)
    return np.asarray(images / np.maximum(largest, _FAINTEST * largest.max() or 1))


def ring_anchors(count: int) -> Numbers:
    """(count, 2) Places around a circle, clockwise from the top, where y runs down."""
    angles = 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.sin(angles), -np.cos(angles)])


def radviz_positions(probabilities: Floats) -> Numbers:
    """Map (rows, classes) probabilities to (rows, 2): each class pulls towards its anchor."""
    pulls = np.clip(probabilities, 1e-30, 1) ** _SOFTENING
    pulls /= pulls.sum(axis=1, keepdims=True)
    return np.asarray((1 - _JITTER_RADIUS) * pulls @ ring_anchors(probabilities.shape[1]))


def sunflower_offsets(rows: int, classes: int) -> Numbers:
    """Return (rows, 2) offsets on a sunflower spiral, to keep interleaved rows apart."""
    turns = np.arange(rows) // classes
    radii = _JITTER_RADIUS * np.sqrt((turns + 0.3) / (turns.max() + 0.3))
    angles = turns * _GOLDEN_ANGLE
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def last_hidden_outputs(model: Model, member: int, inputs: Floats) -> Floats:
    """Return (rows, units): the last hidden layer's outputs, or the inputs if there is none."""
    layers = [inputs[:, :-1], *model.unit_outputs(inputs, member)[:-1]]
    return np.asarray(np.clip(layers[-1], -_LARGEST, _LARGEST), float)


def within_group_whitening(points: Floats, groups: Indices) -> Numbers:
    """Return (units, units), which shrinks the directions that vary within groups.

    Principal components after it are near those of regularised discriminant analysis. Without it,
    they show styles of writing as much as classes.
    """
    residuals = np.array(points, float)
    for group in np.unique(groups):
        residuals[groups == group] -= residuals[groups == group].mean(axis=0)
    scatter = residuals.T @ residuals
    ridge = (scatter.diagonal().mean() or 1) * np.eye(len(scatter))
    return np.asarray(np.linalg.inv(np.linalg.cholesky(scatter + ridge)).T)


def pca_projection(points: Floats, previous: Numbers | None) -> tuple[Numbers, Numbers]:
    """Return the mean and two (units, 2) whitened principal axes of (rows, units) points.

    The axes are rotated to match the `previous` positions (orthogonal Procrustes), so that the view
    does not spin during training.
    """
    mean = points.mean(axis=0)
    offsets = points - mean
    if len(offsets) < len(mean):  # the smaller of two equivalent problems
        axes = offsets.T @ np.linalg.eigh(offsets @ offsets.T)[1][:, -2:]
    else:
        axes = np.linalg.eigh(offsets.T @ offsets)[1][:, -2:]
    axes = np.pad(axes, ((0, 0), (0, 2 - axes.shape[1])))
    axes = axes / ((offsets @ axes).std(axis=0) + 1e-30) / 2
    if previous is not None:
        left, _, right = np.linalg.svd((offsets @ axes).T @ previous)
        axes = axes @ left @ right
    return mean, axes
