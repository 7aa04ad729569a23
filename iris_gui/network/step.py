"""Backpropagation: forward, backward, update. Every number in the app comes from here.

For the article's network, with inputs x, targets t and weights w, it comes to this:

    o = sigmoid(w @ x)                  forward
    delta = (o - t) * o * (1 - o)       backward
    w -= rate * outer(delta, x)         update

The same lines serve hidden layers, batches of rows, and many runs that learn side by side. A
layer's values are (runs, units, rows): a matrix for each run, with a column for each row of the
table. Results go into arrays that buffers.py has made, hence `out=`.
"""

from numpy import matmul, subtract

from iris_gui.arrays import Floats
from iris_gui.network.buffers import Buffers
from iris_gui.network.optimisers import Optimiser


def forward(buffers: Buffers, inputs: Floats) -> Floats:
    """From inputs (inputs + 1, rows), which end in a constant 1, to (runs, outputs, rows)."""
    first, last = buffers.first, buffers.last
    first.weights.dot(inputs, out=first.sums)
    for below, layer in buffers.upwards:
        below.activate(below.sums, below.outputs)
        matmul(layer.weights, below.outputs_with_bias, out=layer.sums)
    last.activate(last.sums, last.outputs)
    return last.outputs


def backward(
    buffers: Buffers, inputs: Floats, targets: Floats, sample_weights: Floats | None
) -> None:
    """After `forward`: the gradient of the loss with respect to every weight.

    `sample_weights` says how much each row's loss counts. None means in full.
    """
    first, last = buffers.first, buffers.last
    subtract(last.outputs, targets, out=last.deltas)
    if last.derivative:
        last.derivative(last.outputs, last.derivatives)
        last.deltas *= last.derivatives
    if sample_weights is not None:
        last.deltas *= sample_weights

    for below, layer in buffers.downwards:
        # A weight's gradient is its unit's delta times its input.
        matmul(below.outputs_with_bias, layer.deltas.mT, out=layer.gradient.mT)
        # Each unit below collects the deltas of the units that it feeds, through the same weights.
        matmul(layer.weights.mT[:, :-1], layer.deltas, out=below.deltas)
        if below.derivative:
            below.derivative(below.outputs, below.derivatives)
            below.deltas *= below.derivatives
    inputs.dot(first.deltas_transposed, out=first.gradient_transposed)


def update(
    weights: Floats, gradient: Floats, rates: Floats, decay: Floats | None, optimiser: Optimiser
) -> None:
    """After `backward`: one step downhill. Each weight may have its own rate and decay."""
    if decay is not None and not optimiser.decouples_decay:
        gradient += decay * weights
    if optimiser.adjust:
        optimiser.adjust(gradient)
    if decay is not None and optimiser.decouples_decay:
        gradient += decay * weights
    gradient *= rates
    weights -= gradient
