"""A table with a column of every type, and a model of it."""

from datetime import datetime, timedelta
from functools import cache

import numpy as np

from tests.making import dataset_of, text_of, trained

ROWS = 150


def text_of_every_type():
    """Its dates lie on both sides of 1970. `label` follows the weekend and the bike."""
    random = np.random.default_rng(3)
    hours, seconds = random.integers(-9_600, 9_600, ROWS), random.integers(30, 5_000, ROWS)
    dates = [datetime(1970, 1, 1) + timedelta(hours=each) for each in hours.tolist()]
    is_ticked = random.random((ROWS, 3)) < 0.5
    is_weekend = np.array([each.weekday() >= 5 for each in dates])
    return text_of(
        day=[f"{each}+09:00" for each in dates],
        length=[timedelta(seconds=s) if row % 7 else "" for row, s in enumerate(seconds.tolist())],
        transport=[";".join(np.array(["Tram", "Bike", "Car"])[each]) for each in is_ticked],
        colour=[f"rare {row % 17}" if row % 4 == 0 else "rgb"[row % 3] for row in range(ROWS)],
        start=[f"{each // 60:02}:{each % 60:02}" for each in random.integers(1440, size=ROWS)],
        label=np.where(is_weekend | is_ticked[:, 1], "yes", "no"),
    )


@cache
def model_of_new_types():
    """A trained snapshot."""
    return trained(dataset_of(text_of_every_type(), "label"), "strong", epochs=8)
