"""The frozen feature extractor: MobileNetV3-Small (Howard et al., 2019) without its classifier.

Others trained it, on ImageNet. resources/backbone has its weights, with batch normalisation folded
into the convolutions. Arrays are (height, width, channels), and computed in 32 bits.
"""

from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from iris_gui.arrays import Floats

Pixels = NDArray[np.uint8]
"""(SIDE, SIDE, 3) RGB."""

SIDE, FEATURE_COUNT = 224, 576

_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
_STD = np.array([0.229, 0.224, 0.225], np.float32)


def _relu(x: Floats) -> Floats:
    return np.maximum(x, 0)


def _hard_sigmoid(x: Floats) -> Floats:
    return np.clip(x / 6 + 0.5, 0, 1)


def _hard_swish(x: Floats) -> Floats:
    return x * _hard_sigmoid(x)


class _Block(NamedTuple):
    """An inverted residual block. Its weights say which of the optional layers it has."""

    stride: int
    activation: Callable[[Floats], Floats]


_BLOCKS = (
    *(_Block(stride, _relu) for stride in (2, 2, 1)),
    *(_Block(stride, _hard_swish) for stride in (2, 1, 1, 1, 1, 2, 1, 1)),
)


def feature_map(pixels: Pixels) -> Floats:
    """(7, 7, FEATURE_COUNT) What the last layer finds in each part of the image."""
    *_, last = activations(pixels)
    return last


def activations(pixels: Pixels) -> Iterator[Floats]:
    """Yield the output of the stem, of each block, and of the last layer."""
    weights = _load_weights()
    windows = _windows((pixels / np.float32(255) - _MEAN) / _STD, size=3, stride=2)
    x = _hard_swish(_pointwise(windows.reshape(*windows.shape[:2], -1), "stem"))
    yield x
    for index, (stride, activation) in enumerate(_BLOCKS):
        y = x
        if f"{index}.expand" in weights:
            y = activation(_pointwise(y, f"{index}.expand"))
        y = activation(_depthwise(y, f"{index}.depthwise", stride))
        if f"{index}.squeeze" in weights:
            squeezed = _relu(_pointwise(y.mean(axis=(0, 1)), f"{index}.squeeze"))
            y *= _hard_sigmoid(_pointwise(squeezed, f"{index}.excite"))
        y = _pointwise(y, f"{index}.project")
        x = x + y if x.shape == y.shape else y
        yield x
    yield _hard_swish(_pointwise(x, "last"))


def _pointwise(x: Floats, layer: str) -> Floats:
    """A 1 x 1 convolution, whose kernel is (channels in, channels out)."""
    weights = _load_weights()
    y = x.reshape(-1, x.shape[-1]) @ weights[layer] + weights[f"{layer}.bias"]
    return np.asarray(y.reshape(*x.shape[:-1], -1))


def _depthwise(x: Floats, layer: str, stride: int) -> Floats:
    """A convolution of each channel with its own kernel, (size, size, channels)."""
    weights = _load_weights()
    windows = _windows(x, len(weights[layer]), stride)
    y = np.einsum("hwijc,ijc->hwc", windows, weights[layer])
    return np.asarray(y + weights[f"{layer}.bias"])


def _windows(x: Floats, size: int, stride: int) -> Floats:
    """(height, width, size, size, channels) A view of each neighbourhood, padded with zeros."""
    margin = (size // 2, size // 2)
    windows = sliding_window_view(np.pad(x, (margin, margin, (0, 0))), (size, size), axis=(0, 1))
    return np.moveaxis(windows[::stride, ::stride], 2, -1)


@cache
def _load_weights() -> dict[str, Floats]:
    path = files("iris_gui.resources") / "backbone" / "mobilenetv3_small.npz"
    with path.open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}
