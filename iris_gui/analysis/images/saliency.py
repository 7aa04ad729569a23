"""Where in an embedded image a model finds its answer, and what the backbone's layers see."""

from functools import lru_cache

import numpy as np

from iris_gui.arrays import Floats, Numbers
from iris_gui.tables.embedding.backbone import activations
from iris_gui.tables.embedding.pixels import open_thumbnail
from iris_gui.tables.embedding.table import pool_features
from iris_gui.tasks.classification.task import Classification
from iris_gui.training.model import Model

_STEP = 0.01


@lru_cache(maxsize=2)
def thumbnail_activations(thumbnail: bytes) -> list[Floats]:
    """Every stage's output for a thumbnail, which is as large as the backbone's input."""
    return list(activations(np.asarray(open_thumbnail(thumbnail).convert("RGB"))))


def class_activation_map(model: Model, thumbnail: bytes, class_index: int) -> Numbers:
    """(7, 7) How much each part of the image speaks for the class, from 0 to 1.

    This is gradient times activation on the last feature map (HiResCAM), with the gradient taken
    by finite differences. With no hidden layer it is the class activation map (Zhou et al., 2016).
    """
    assert isinstance(model.task, Classification)
    feature_map = thumbnail_activations(thumbnail)[-1]
    features, cells = pool_features(feature_map), feature_map.reshape(-1, feature_map.shape[-1])
    values = np.vstack([features, features + _STEP * cells / np.sqrt(np.mean(cells**2))])
    outputs, _ = model.forward(model.encoder.encode(values))
    logits = np.log(np.maximum(model.task.probabilities(outputs), 1e-300))
    scores = logits[:, class_index] - logits.mean(axis=1)
    effects = np.maximum(scores[1:] - scores[0], 0).reshape(feature_map.shape[:2])
    return np.asarray(effects / (effects.max() or 1))
