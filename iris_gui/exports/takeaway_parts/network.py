"""A model without its weights, as network.js and doubts.js take it."""

from iris_gui.tables.cells import MISSING
from iris_gui.training.checks import NO_FEATURE, Doubt
from iris_gui.training.familiarity import Familiarity
from iris_gui.training.inputs.encoder import LARGEST_INPUT
from iris_gui.training.inputs.scaling import SOFTNESS
from iris_gui.training.model import Model
from iris_gui.words.doubts import doubt_text, templates

_ENCODER_ARRAYS = (
    "feature",
    "word_index",
    "fill",
    "shift",
    "scale",
    "floor",
    "ceiling",
    "softness",
)
_FAMILIARITY_ARRAYS = ("features", "shift", "scale", "centres", "precisions")


def describe_network(model: Model) -> dict[str, object]:
    """Return the model, without its weights, as the page's scripts read it."""
    network, familiarity = model.network, model.checker.familiarity
    return {
        "encoder": {name: getattr(model.encoder, name).tolist() for name in _ENCODER_ARRAYS},
        "network": {
            "members": len(model.weights),
            "sizes": network.sizes,
            "activations": [network.activation_of(layer) for layer in range(len(network.shapes))],
        },
        "familiarity": _describe_familiarity(familiarity) if familiarity else None,
        "gapWords": sorted(MISSING),
        "doubts": {
            "mostlyUnknown": doubt_text(model, Doubt.MOSTLY_UNKNOWN, NO_FEATURE),
            "undecided": doubt_text(model, Doubt.UNDECIDED, NO_FEATURE),
            **templates(),
        },
    }


def _describe_familiarity(familiarity: Familiarity) -> dict[str, object]:
    arrays = {name: getattr(familiarity, name).tolist() for name in _FAMILIARITY_ARRAYS}
    return {**arrays, "limit": familiarity.limit, "softness": SOFTNESS, "largest": LARGEST_INPUT}
