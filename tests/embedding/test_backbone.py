"""The reference is timm's own output, which resources/backbone/convert.py saved.

Its input, reference.png, is data/photos/daisy/01.jpg with fewer colours.
"""

from pathlib import Path

import numpy as np
from PIL import Image

from iris_gui.tables.embedding.backbone import feature_map

REFERENCE = Path(__file__).with_name("reference.npz")


def test_the_forward_pass_matches_timm_within_the_rounding_of_the_weights():
    with Image.open(REFERENCE.with_suffix(".png")) as image:
        found = feature_map(np.asarray(image))
    with np.load(REFERENCE) as expected:
        for ours, theirs in (
            (found.mean(axis=(0, 1)), expected["by_channel"]),
            (found.mean(axis=2), expected["by_place"]),
        ):
            assert np.linalg.norm(ours - theirs) < 0.01 * np.linalg.norm(theirs)
