"""A one-entry cache, so that nothing is computed or drawn twice."""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np

T = TypeVar("T")


def is_same(one: object, other: object) -> bool:
    """Arrays are never changed in place, so only the very same array counts."""
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return one is other
    return one is other or bool(one == other)


class Remembered(Generic[T]):
    """Caches one value for as long as its keys stay the same."""

    def __init__(self) -> None:
        self._sources: tuple[object, ...] | None = None

    def of(self, make: Callable[[], T], *sources: object) -> T:
        if self._sources is None or not all(map(is_same, sources, self._sources)):
            self._value, self._sources = make(), sources
        return self._value
