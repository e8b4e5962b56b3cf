"""Geometry on many rectangles at once. Each search takes time in step with their number, as long as pages grow down."""

import numpy as np
from numpy.typing import NDArray

from pagesight.schemas.boxes import Boxes

Edges = NDArray[np.float32]
"""One row per rectangle: left, top, right, bottom."""
Rows = NDArray[np.intp]

LEFT, TOP, RIGHT, BOTTOM = range(4)
# Text sticks out of its element by a pixel or two when the line height is tight.
CONTAINMENT_SLACK_PX = 2
_BAND_SIZE = 256


def edges_of(boxes: Boxes) -> Edges:
    return np.column_stack((boxes.x, boxes.y, boxes.x + boxes.width, boxes.y + boxes.height))


def areas_of(edges: Edges) -> NDArray[np.float32]:
    return (edges[:, RIGHT] - edges[:, LEFT]) * (edges[:, BOTTOM] - edges[:, TOP])


def enclose_runs(edges: Edges, starts: Rows, stops: Rows) -> Edges:
    """The rectangle around `edges[start:stop]` for each run. Runs may overlap, and none may be empty."""
    padded, bounds = np.vstack((edges, edges[-1:])), np.column_stack((starts, stops)).ravel()
    low, high = np.minimum.reduceat(padded[:, :RIGHT], bounds), np.maximum.reduceat(padded[:, RIGHT:], bounds)
    return np.hstack((low[::2], high[::2]))


def smallest_containers(inner: Edges, outer: Edges, *, before: Rows | None = None) -> Rows:
    """For each of `inner`, the last of `outer` that contains it, or -1. `outer` is sorted from large to small.

    With `before`, only the first `before[i]` of `outer` count for `inner[i]`.
    """
    found = np.full(len(inner), -1, np.intp)
    roomy = outer + np.array([-1, -1, 1, 1], np.float32) * CONTAINMENT_SLACK_PX
    downwards = np.argsort(inner[:, TOP], kind="stable")
    for start in range(0, len(inner), _BAND_SIZE):
        band = downwards[start : start + _BAND_SIZE]
        these = inner[band]
        near = np.flatnonzero((roomy[:, TOP] <= these[-1, TOP]) & (roomy[:, BOTTOM] >= these[0, TOP]))
        holds = np.ones((len(band), len(near)), np.bool_) if before is None else near < before[band, None]
        for low, high in ((LEFT, RIGHT), (TOP, BOTTOM)):
            holds &= (roomy[near, low] <= these[:, low, None]) & (roomy[near, high] >= these[:, high, None])
        found[band] = np.where(holds, near, -1).max(axis=1, initial=-1)
    return found


def facing_pairs(edges: Edges, axis: int) -> tuple[Rows, Rows, NDArray[np.float32]]:
    """The pairs that see each other along an axis (0 across, 1 down): the earlier ones, the later ones, their gaps.

    A sweep along the axis keeps, for each strip across it, the rectangle that it met last.
    """
    low, high = edges[:, 1 - axis], edges[:, 3 - axis]
    # Rectangles that merely touch at a corner, or by rounding, do not face each other.
    inset = np.minimum(CONTAINMENT_SLACK_PX, (high - low) / 4)
    marks, strips = np.unique(np.rint(np.concatenate((low + inset, high - inset))), return_inverse=True)
    starts, stops = strips[: len(edges)].tolist(), (strips[len(edges) :] + 1).tolist()
    last, earlier, later = [-1] * len(marks), list[int](), list[int]()
    for one in np.argsort(edges[:, axis] + edges[:, axis + 2], kind="stable").tolist():
        start, stop = starts[one], stops[one]
        seen = set(last[start:stop]) - {-1}
        earlier += sorted(seen)
        later += [one] * len(seen)
        last[start:stop] = [one] * (stop - start)
    first, second = np.array(earlier, np.intp), np.array(later, np.intp)
    return first, second, np.maximum(edges[second, axis] - edges[first, axis + 2], 0)


def components(count: int, first: Rows, second: Rows) -> Rows:
    """Numbers the connected components of a graph from 0."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    graph = coo_array((np.ones(len(first), np.bool_), (first, second)), shape=(count, count))
    return np.asarray(connected_components(graph, directed=False)[1], np.intp)
