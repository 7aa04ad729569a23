"""Output coding. A class's code is the vector of target outputs that stands for it."""

import numpy as np

from iris_gui.arrays import Floats, Indices, Numbers

CODINGS = ("codes", "sigmoids", "softmax")


def make_codes(coding: str, classes: int) -> Numbers:
    """Return the code matrix, (classes, outputs).

    "codes" is the article's thermometer code (1, 1), (1, 0), (0, 0), for any number of classes. The
    other codings are one-hot.
    """
    return np.tri(classes, classes - 1, -1)[::-1].copy() if coding == "codes" else np.eye(classes)


def nearest_code(outputs: Floats, codes: Numbers) -> Indices:
    """Return the index of the code at the least Euclidean distance from each row's outputs."""
    if len(codes) == outputs.shape[-1]:  # with an output for each class, the largest is nearest
        return np.asarray(outputs.argmax(axis=-1))
    closeness = outputs @ codes.T - 0.5 * codes.sum(axis=1)
    return np.asarray(closeness.argmax(axis=-1))


def class_probabilities(outputs: Floats, codes: Numbers) -> Floats:
    """Return (..., classes): the likelihood of each code, normalised to sum to 1."""
    if len(codes) == outputs.shape[-1]:
        matches = outputs + 1e-30
    else:
        logs = np.log(outputs + 1e-30) @ codes.T + np.log(1 - outputs + 1e-30) @ (1 - codes.T)
        matches = np.exp(logs - logs.max(axis=-1, keepdims=True))
    return np.asarray(matches / matches.sum(axis=-1, keepdims=True))
