"""Makes mobilenetv3_small.npz from the published model, and the tests' reference features.

    pip install torch timm
    python resources/backbone/convert.py

The reference is what timm itself computes, from the unchanged weights.
"""

from pathlib import Path

import numpy as np
import timm
import torch
from PIL import Image

MODEL = "mobilenetv3_small_100.lamb_in1k"
HERE = Path(__file__).parent
REFERENCE = HERE.parents[1] / "tests" / "embedding" / "reference"


def layers(model):
    """Yield each convolution's name in the file, the convolution, and its batch normalisation."""
    *blocks, last = (block for stage in model.blocks for block in stage)
    yield "stem", model.conv_stem, model.bn1
    for index, block in enumerate(blocks):
        if hasattr(block, "conv_pwl"):
            yield f"{index}.expand", block.conv_pw, block.bn1
            yield f"{index}.depthwise", block.conv_dw, block.bn2
            yield f"{index}.project", block.conv_pwl, block.bn3
        else:
            yield f"{index}.depthwise", block.conv_dw, block.bn1
            yield f"{index}.project", block.conv_pw, block.bn2
        if hasattr(block.se, "conv_reduce"):
            yield f"{index}.squeeze", block.se.conv_reduce, None
            yield f"{index}.excite", block.se.conv_expand, None
    yield "last", last.conv, last.bn1


def save_weights(model):
    arrays = {}
    for name, convolution, norm in layers(model):
        kernel, bias = convolution.weight, convolution.bias
        if norm:
            gain = norm.weight / torch.sqrt(norm.running_var + norm.eps)
            kernel, bias = kernel * gain[:, None, None, None], norm.bias - gain * norm.running_mean
        kernel = kernel.permute(2, 3, 1, 0).numpy()  # to (height, width, in, out)
        is_depthwise = convolution.groups > 1
        arrays[name] = kernel[:, :, 0] if is_depthwise else kernel.reshape(-1, len(bias))
        arrays[f"{name}.bias"] = bias.numpy()
    arrays = {name: np.ascontiguousarray(array, np.float16) for name, array in arrays.items()}
    np.savez(HERE / "mobilenetv3_small.npz", **arrays)


def save_reference(model):
    pixels = torch.tensor(np.array(Image.open(REFERENCE.with_suffix(".png")))) / 255
    mean, std = (torch.tensor(model.pretrained_cfg[key]) for key in ("mean", "std"))
    features = model.forward_features(((pixels - mean) / std).permute(2, 0, 1)[None])[0]
    by_channel, by_place = features.mean(dim=(1, 2)).numpy(), features.mean(dim=0).numpy()
    np.savez(REFERENCE.with_suffix(".npz"), by_channel=by_channel, by_place=by_place)


if __name__ == "__main__":
    with torch.no_grad():
        published = timm.create_model(MODEL, pretrained=True).eval()
        save_weights(published)
        save_reference(published)
