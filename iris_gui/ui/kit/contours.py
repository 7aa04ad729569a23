"""Trace the boundaries between the regions of a grid, by marching squares."""

import numpy as np

from iris_gui.arrays import Floats, Indices, Marks, Numbers


def borders(regions: Indices | Marks, depths: Floats) -> Numbers:
    """Return line segments of shape (segments, 4) as x1, y1, x2, y2, in the unit square.

    `regions` has shape (rows, columns) and labels each grid point. `depths` is each point's margin
    inside its region, by which crossings are interpolated.
    """
    lines, points = regions.shape
    cells, crossings = [], []
    for down, across in ((0, 1), (1, 0)):
        here, there = np.s_[: lines - down, : points - across], np.s_[down:, across:]
        y, x = np.nonzero(regions[here] != regions[there])
        near, far = depths[y, x] + 1e-12, depths[y + down, x + across] + 1e-12
        along = near / (near + far)
        places = np.column_stack([x + across * along, y + down * along])
        # A crossing belongs to the cells on both its sides.
        cells += [(y + 1) * (points + 1) + x + 1, (y + 1 - across) * (points + 1) + x + 1 - down]
        crossings += [places, places]
    _, cell = np.unique(np.concatenate(cells), return_inverse=True)
    starts, counts = np.concatenate(crossings), np.bincount(cell)
    middles = np.column_stack([np.bincount(cell, each) / counts for each in starts.T])[cell]
    # Two crossings make one straight line. Where three regions meet, each runs to the middle.
    is_pair, is_first = counts[cell] == 2, np.zeros(len(cell), bool)
    is_first[np.unique(cell, return_index=True)[1]] = True
    ends = np.where(is_pair[:, None], 2 * middles - starts, middles)
    segments = np.hstack([starts, ends])[(counts[cell] > 2) | (is_pair & is_first)]
    return np.asarray((segments + 0.5) / [points, lines, points, lines])
