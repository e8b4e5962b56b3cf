"""Finds neighbours among rectangles by sweeping a line across them, never by trying all pairs."""

import numpy as np
from numpy.typing import NDArray

Edges = NDArray[np.float64]
"""One row per rectangle: left, top, right, bottom."""
Rows = NDArray[np.intp]
ACROSS, DOWN = 0, 1


def nearest(targets: Edges, queries: Edges, axis: int, *, before: bool) -> Rows:
    """For each query, the nearest target before or after it along an axis that overlaps it on the other; or -1.

    The sweep line keeps, for each stretch of its length, the last target that it passed.
    """
    side, sign = 1 - axis, 1 if before else -1
    both = np.vstack((targets, queries))
    _, cells = np.unique(np.round(both[:, side::2]), return_inverse=True)
    lows, highs = cells.reshape(-1, 2).T
    spans = list(zip(lows.tolist(), np.maximum(highs, lows + 1).tolist(), strict=True))
    leading = targets[:, axis if before else axis + 2]
    order = np.argsort(sign * np.concatenate((leading, queries[:, axis::2].mean(axis=1))), kind="stable")
    passed, steps = np.full(int(cells.max()) + 2, -1), np.full(len(queries), -1)
    for step, row in enumerate(order.tolist()):
        low, high = spans[row]
        if row < len(targets):
            passed[low:high] = step
        else:
            steps[row - len(targets)] = passed[low] if high == low + 1 else passed[low:high].max()
    return np.where(steps < 0, -1, order[steps])


def count_overlaps(one: Edges, other: Edges, axis: int) -> int:
    return sum(int((stops - starts).sum()) for _, starts, stops in _overlap_runs(one, other, axis))


def overlapping_pairs(one: Edges, other: Edges, axis: int) -> tuple[Rows, Rows]:
    """The rows of `one` and of `other` whose extents on an axis overlap. It costs what it returns."""
    found = []
    for order, starts, stops in _overlap_runs(one, other, axis):
        sizes = stops - starts
        holders = np.repeat(np.arange(len(sizes)), sizes)
        found.append((holders, order[np.arange(len(holders)) - np.repeat(np.cumsum(sizes) - stops, sizes)]))
    return np.concatenate((found[0][0], found[1][1])), np.concatenate((found[0][1], found[1][0]))


def _overlap_runs(one: Edges, other: Edges, axis: int) -> list[tuple[Rows, Rows, Rows]]:
    """Of two overlapping extents, one starts inside the other. Those that do form a run in the sorted order."""
    runs = []
    for outer, inner, strictly in ((one, other, False), (other, one, True)):
        order = np.argsort(inner[:, axis], kind="stable")
        starts = np.searchsorted(inner[order, axis], outer[:, axis], "right" if strictly else "left")
        runs.append((order, starts, np.maximum(starts, np.searchsorted(inner[order, axis], outer[:, axis + 2]))))
    return runs


def bands(lows: NDArray[np.float64], highs: NDArray[np.float64], tolerated: int = 0) -> Rows:
    """Numbers the columns or rows that extents form, from 0. A gap may be crossed by `tolerated` of them."""
    places = np.concatenate((highs, lows))
    order = np.argsort(places, kind="stable")
    covered = np.cumsum(np.where(order < len(highs), -1, 1)) > tolerated
    starts = places[order][covered & ~np.concatenate(([False], covered[:-1]))]
    return np.maximum(np.searchsorted(starts, (lows + highs) / 2, "right") - 1, 0)
