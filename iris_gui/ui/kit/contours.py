"""Trace the boundaries between the regions of a grid, by marching squares."""

import numpy as np

from iris_gui.arrays import Floats, Indices, Mask, Numbers


def region_boundaries(regions: Indices | Mask, depths: Floats) -> Numbers:
    """Return line segments of shape (segments, 4) as x1, y1, x2, y2, in the unit square.

    `regions` has shape (rows, columns) and labels each grid point. `depths` is each point's margin
    inside its region, by which crossings are interpolated.
    """
    n_rows, n_columns = regions.shape
    cells, crossings = [], []
    for dy, dx in ((0, 1), (1, 0)):
        here, there = np.s_[: n_rows - dy, : n_columns - dx], np.s_[dy:, dx:]
        y, x = np.nonzero(regions[here] != regions[there])
        near, far = depths[y, x] + 1e-12, depths[y + dy, x + dx] + 1e-12
        along = near / (near + far)
        coordinates = np.column_stack([x + dx * along, y + dy * along])
        # A crossing belongs to the cells on both its sides.
        cells += [(y + 1) * (n_columns + 1) + x + 1, (y + 1 - dx) * (n_columns + 1) + x + 1 - dy]
        crossings += [coordinates, coordinates]
    _, cell = np.unique(np.concatenate(cells), return_inverse=True)
    starts, counts = np.concatenate(crossings), np.bincount(cell)
    middles = np.column_stack([np.bincount(cell, each) / counts for each in starts.T])[cell]
    # Two crossings make one straight line. Where three regions meet, each runs to the middle.
    is_pair, is_first = counts[cell] == 2, np.zeros(len(cell), bool)
    is_first[np.unique(cell, return_index=True)[1]] = True
    ends = np.where(is_pair[:, None], 2 * middles - starts, middles)
    segments = np.hstack([starts, ends])[(counts[cell] > 2) | (is_pair & is_first)]
    return np.asarray((segments + 0.5) / [n_columns, n_rows, n_columns, n_rows])
