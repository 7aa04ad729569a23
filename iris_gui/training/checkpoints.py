"""Keeps the checkpoints of a run within a budget of bytes.

A small network's checkpoints are whole. A large one has just as many, but only its result is exact:
the others lose the optimiser's memory, and their weights are quantised to as many bits as fit.
"""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from iris_gui.arrays import Floats, Indices
from iris_gui.network.optimisers import UPDATE_RULES
from iris_gui.training.settings import Settings
from iris_gui.training.splitting.split import Split
from iris_gui.training.start import initial_state

BUDGET_BYTES = 1_850_000
MIN_BITS, MAX_BITS = 5, 16
"""A run that would need fewer than MIN_BITS goes over the budget."""
BLOCK = 64
"""So many neighbouring weights share one scale."""
MAX_DENSITY = 512
STATE_BYTES_PER_DOUBLING = 4 << 20
"""Sets the grid: each time the epochs double, it has as many as this many bytes of whole states."""
_SMALL_STATE_BYTES = 2_000
"""Quantising less would save little more than its own bookkeeping."""


@dataclass(frozen=True, eq=False)
class QuantisedWeights:
    """Weights rounded to one of 2 ** bits even levels between -scale and scale.

    The levels are held as bit planes, so that a run which grows can drop the least significant
    planes, and ends up as if it had been quantised so from the start.
    """

    shape: tuple[int, ...]
    planes: NDArray[np.uint8]
    """(bits, weights / 8) The most significant plane first. The last block is padded."""
    scales: Floats
    """(blocks,) The largest absolute weight in each."""

    @classmethod
    def from_weights(cls, weights: Floats, bits: int) -> Self:
        blocks = np.zeros((math.ceil(weights.size / BLOCK), BLOCK), weights.dtype)
        blocks.reshape(-1)[: weights.size] = weights.reshape(-1)
        scales = np.abs(blocks).max(axis=1)
        blocks /= np.where(scales > 0, scales, 1)[:, None]
        blocks += 1
        blocks *= 2 ** (bits - 1)
        levels = np.minimum(blocks.reshape(-1), 2**bits - 1).astype(np.uint16)
        planes = [np.packbits((levels & (1 << bit)).astype(bool)) for bit in reversed(range(bits))]
        return cls(weights.shape, np.array(planes), scales)

    def with_bits(self, bits: int) -> Self:
        """With at most so many bits."""
        return self if bits >= len(self.planes) else replace(self, planes=self.planes[:bits].copy())

    def weights(self) -> Floats:
        blocks = self._decode(self.planes).reshape(-1, BLOCK)
        blocks *= self.scales[:, None]
        return blocks.reshape(-1)[: math.prod(self.shape)].reshape(self.shape)

    def take(self, positions: Indices) -> Floats:
        """A few of the flattened weights, without decoding the others."""
        octets = self._decode(self.planes.take(positions // 8, axis=1)).reshape(-1, 8)
        fractions = octets[np.arange(len(positions)), positions % 8]
        return np.asarray(fractions * self.scales[positions // BLOCK])

    def _decode(self, planes: NDArray[np.uint8]) -> Floats:
        """The middle of each weight's level, between -1 and 1."""
        fractions = _unpack_levels(planes[:8]).astype(self.scales.dtype)
        if len(later := planes[8:]):
            fractions *= 2 ** len(later)
            fractions += _unpack_levels(later)
        fractions *= 2.0 ** (1 - len(planes))
        fractions += 2.0 ** -len(planes) - 1
        return fractions


def _unpack_levels(planes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """From up to eight bit planes to a byte for each weight."""
    levels = np.unpackbits(planes[0])
    for plane in planes[1:]:
        levels += levels
        levels += np.unpackbits(plane)
    return levels


Checkpoint = Floats | QuantisedWeights | None
"""An array is what Learner calls its state, (1 + slots, members, weight_count), or else only the
exact weights, (1, members, weight_count). None stands for the seed's initial weights."""


def restore_state(checkpoint: Checkpoint, split: Split, settings: Settings) -> Floats:
    """The checkpoint as Learner takes it. The optimiser's memory is zero if it was not kept."""
    if checkpoint is None:
        return initial_state(split, settings, [settings.seed])
    if isinstance(checkpoint, np.ndarray) and is_whole(checkpoint, settings):
        return checkpoint
    weights = restore_weights(checkpoint, split, settings)
    state = np.zeros((state_length(settings), *weights.shape), weights.dtype)
    state[0] = weights
    return state


def restore_weights(checkpoint: Checkpoint, split: Split, settings: Settings) -> Floats:
    """(members, weight_count)"""
    if isinstance(checkpoint, QuantisedWeights):
        return checkpoint.weights()
    state = initial_state(split, settings, [settings.seed]) if checkpoint is None else checkpoint
    return np.asarray(state[0])


def state_length(settings: Settings) -> int:
    return 1 + UPDATE_RULES[settings.optimiser].slot_count


def is_whole(checkpoint: Checkpoint, settings: Settings) -> bool:
    """Whether it has the exact weights and the optimiser's memory."""
    return isinstance(checkpoint, np.ndarray) and len(checkpoint) == state_length(settings)


def weights_only(checkpoint: Checkpoint) -> Checkpoint:
    """Without the optimiser's memory. It is a copy, so that the whole state can be freed."""
    if isinstance(checkpoint, np.ndarray) and (len(checkpoint) > 1 or checkpoint.base is not None):
        return checkpoint[:1].copy()
    return checkpoint


def limit_bits(checkpoint: Checkpoint, bits: int) -> Checkpoint:
    """Drop a quantised checkpoint's extra planes. Any other stays as it is."""
    return checkpoint.with_bits(bits) if isinstance(checkpoint, QuantisedWeights) else checkpoint


def is_on_grid(epoch: int, density: int) -> bool:
    """Every early epoch, then about `density` for each doubling: history grows as a logarithm."""
    return epoch % (1 << max(0, epoch.bit_length() - density.bit_length())) == 0


def grid_density(state: Floats) -> int:
    return min(MAX_DENSITY, max(1, STATE_BYTES_PER_DOUBLING // state.nbytes))


def quantisation_bits(state: Floats, settings: Settings, target_epochs: int) -> int | None:
    """The bits for each weight that fit a run of such states in the budget; None if whole ones do.

    It depends on where the run is to end and not on where it stands, so a pause leaves no trace.
    """
    count = _checkpoint_count(state, target_epochs)
    if state.nbytes <= _SMALL_STATE_BYTES or (count + 2) * state.nbytes <= BUDGET_BYTES:
        return None
    is_end_whole = can_keep_end_whole(state, settings, target_epochs)
    return min(MAX_BITS, max(MIN_BITS, _affordable_bits(state, settings, count, is_end_whole)))


def can_keep_end_whole(state: Floats, settings: Settings, target_epochs: int) -> bool:
    """Whether a finished run keeps its last state whole, so that training on from it is exact.

    At a constant rate it always does, since training on must equal one longer run.
    """
    count = _checkpoint_count(state, target_epochs)
    return (
        settings.schedule != "cosine" or _affordable_bits(state, settings, count, True) >= MIN_BITS
    )


def _checkpoint_count(state: Floats, target_epochs: int) -> int:
    density_bits = grid_density(state).bit_length()
    doublings = max(0, target_epochs.bit_length() - density_bits)
    on_grid = (target_epochs >> doublings) + doublings * (1 << (density_bits - 1))
    return on_grid + 1  # the last epoch may lie off the grid


def _affordable_bits(state: Floats, settings: Settings, count: int, is_end_whole: bool) -> int:
    """The bits for each weight of `count` checkpoints, beside the result's exact weights."""
    exact = state[0].nbytes + (state.nbytes if is_end_whole else 0)
    exact += state[0].nbytes if settings.linear_start else 0
    return int(8 * ((BUDGET_BYTES - exact) / (count * state[0].size) - state.itemsize / BLOCK))
