"""Activation functions, each with its derivative beside it.

Arrays are (runs, units, rows), and results go into `out`. A derivative is computed from the
function's outputs.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy import exp, negative, reciprocal, square, subtract

from iris_gui.arrays import Floats

# NumPy adds an array twice as quickly as it adds Python's own 1.
_ONE = {np.dtype(precision): np.ones((), precision) for precision in ("float32", "float64")}


# The article's network calls these two for every flower, on two numbers. There, naming the last
# argument `out=` would add a twentieth to the whole run.


def sigmoid(sums: Floats, out: Floats) -> None:
    """1 / (1 + exp(-sums))"""
    negative(sums, out)
    exp(out, out)
    out += _ONE[out.dtype]
    reciprocal(out, out)


def sigmoid_derivative(outputs: Floats, out: Floats) -> None:
    """outputs * (1 - outputs)"""
    square(outputs, out)
    subtract(outputs, out, out)


def tanh(sums: Floats, out: Floats) -> None:
    np.tanh(sums, out=out)


def tanh_derivative(outputs: Floats, out: Floats) -> None:
    """1 - outputs ** 2"""
    square(outputs, out=out)
    subtract(1, out, out=out)


def relu(sums: Floats, out: Floats) -> None:
    """max(sums, 0)"""
    out[...] = 0  # several times quicker than comparing with a lone 0
    np.maximum(sums, out, out=out)


def relu_derivative(outputs: Floats, out: Floats) -> None:
    out[...] = outputs > 0


def softmax(sums: Floats, out: Floats) -> None:
    """exp(sums) / sum(exp(sums)), over the units"""
    subtract(sums, np.maximum.reduce(sums, axis=1, keepdims=True), out=out)  # against overflow
    exp(out, out=out)
    out /= np.add.reduce(out, axis=1, keepdims=True)


def linear(sums: Floats, out: Floats) -> None:
    out[...] = sums


@dataclass(frozen=True, slots=True)
class Activation:
    """An activation function and its derivative."""

    apply: Callable[[Floats, Floats], None]
    derivative: Callable[[Floats, Floats], None] | None
    """None where the derivative is 1, or cancels against that of the loss."""


ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, sigmoid_derivative),
    "tanh": Activation(tanh, tanh_derivative),
    "relu": Activation(relu, relu_derivative),
    "softmax": Activation(softmax, None),
    "linear": Activation(linear, None),
}
HIDDEN_ACTIVATIONS = ("sigmoid", "tanh", "relu")
