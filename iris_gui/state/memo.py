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


class Memo(Generic[T]):
    """Caches one value for as long as its keys stay the same."""

    def __init__(self) -> None:
        self._keys: tuple[object, ...] | None = None

    def get(self, compute: Callable[[], T], *keys: object) -> T:
        if self._keys is None or not all(map(is_same, keys, self._keys)):
            self._value, self._keys = compute(), keys
        return self._value
