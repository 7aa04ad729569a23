"""What a unit does to its sum, each with its slope beside it; and the kinds of output layer.

Everything works in place on arrays of shape (units, runs, rows). `one` is the number 1 as an
array, which NumPy takes twice as quickly as a Python number.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy import add, divide, exp, negative, square, subtract
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]


def sigmoid(z: Floats, one: Floats) -> None:
    """z = 1 / (1 + exp(-z))"""
    negative(z, z)
    exp(z, z)
    add(z, one, z)
    divide(one, z, z)


def sigmoid_slope(output: Floats, slope: Floats) -> None:
    """slope = output * (1 - output)"""
    square(output, slope)
    subtract(output, slope, slope)


def tanh(z: Floats, one: Floats) -> None:
    np.tanh(z, z)


def tanh_slope(output: Floats, slope: Floats) -> None:
    """slope = 1 - output ** 2"""
    square(output, slope)
    subtract(1, slope, slope)


def relu(z: Floats, one: Floats) -> None:
    """z = max(z, 0)"""
    np.maximum(z, np.zeros(z.shape, z.dtype), out=z)  # several times quicker than against a lone 0


def relu_slope(output: Floats, slope: Floats) -> None:
    slope[...] = output > 0


def softmax(z: Floats, one: Floats) -> None:
    """z = exp(z) / sum(exp(z)), over the units"""
    subtract(z, np.maximum.reduce(z), z)
    exp(z, z)
    divide(z, add.reduce(z), z)


@dataclass(frozen=True)
class Activation:
    apply: Callable[[Floats, Floats], None]
    slope: Callable[[Floats, Floats], None]


ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, sigmoid_slope),
    "tanh": Activation(tanh, tanh_slope),
    "relu": Activation(relu, relu_slope),
}


def staircase_codes(classes: int) -> Floats:
    """The article's (1, 1), (1, 0), (0, 0), for any number of classes."""
    return np.tri(classes, classes - 1, -1)[::-1].copy()


def one_hot_codes(classes: int) -> Floats:
    return np.eye(classes)


def squared_error(outputs: Floats, ideal: Floats) -> Floats:
    """(runs, rows) Half the summed squared difference."""
    return np.asarray(0.5 * add.reduce(square(outputs - ideal)))


def cross_entropy(outputs: Floats, ideal: Floats) -> Floats:
    """(runs, rows) Minus the logarithm of the output that should be 1."""
    return np.asarray(-np.log(add.reduce(outputs * ideal) + 1e-30))


@dataclass(frozen=True)
class Output:
    codes: Callable[[int], Floats]
    """The ideal outputs, a row per class."""
    apply: Callable[[Floats, Floats], None]
    slope: Callable[[Floats, Floats], None] | None
    """None where it cancels against the error's own slope."""
    error: Callable[[Floats, Floats], Floats]


OUTPUTS = {
    "codes": Output(staircase_codes, sigmoid, sigmoid_slope, squared_error),
    "sigmoids": Output(one_hot_codes, sigmoid, sigmoid_slope, squared_error),
    "softmax": Output(one_hot_codes, softmax, None, cross_entropy),
}


def nearest_code(outputs: Floats, codes: Floats) -> NDArray[np.intp]:
    """The class whose code is nearest, for outputs of shape (units, ...)."""
    closeness = outputs.reshape(len(outputs), -1).T
    if len(codes) != len(outputs):  # among one-hot codes, the largest output is the nearest
        closeness = closeness @ codes.T - 0.5 * square(codes).sum(axis=1)
    return np.asarray(closeness.argmax(axis=1)).reshape(outputs.shape[1:])
