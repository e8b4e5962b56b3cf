"""Turns a segmenter's partition into areas: prunes the tree, measures it, and puts it in reading order."""

import numpy as np

from pagesight.schemas.area import Area
from pagesight.transforms.layout.lines import MIN_SPACE_EM
from pagesight.transforms.segment.order import reading_order, reads_right_to_left
from pagesight.transforms.segment.pieces import Partition, Pieces
from pagesight.transforms.segment.spatial import BOTTOM, LEFT, RIGHT, TOP, Rows, enclose_runs


def build_areas(pieces: Pieces, partition: Partition) -> list[Area]:
    """The areas under the root, numbered as if the root came before them."""
    areas: list[Area] = []
    by_owner = np.argsort(partition.owners, kind="stable")
    owners, starts = np.unique(partition.owners[by_owner], return_index=True)
    stops = np.append(starts[1:], len(pieces))
    # Leaves are the first nodes, and `_nest` adds the others.
    edges: list[list[float]] = enclose_runs(pieces.edges[by_owner], starts, stops).tolist()
    position: list[int] = by_owner[starts].tolist()
    children, top = _nest(partition, owners.tolist(), edges, position)

    rows, spans = pieces.rows[by_owner].tolist(), list(zip(starts.tolist(), stops.tolist(), strict=True))
    words = _spaced_texts(pieces, by_owner)
    leftward = reads_right_to_left("".join(words))
    stack = [(node, 0) for node in reversed(reading_order(top, edges, position, leftward=leftward))]
    while stack:
        node, parent = stack.pop()
        left, upper, right, lower = edges[node]
        area = Area(parent, left, upper, right - left, lower - upper)
        if node in children:
            inner = reading_order(children[node], edges, position, leftward=leftward)
            stack += [(child, len(areas) + 1) for child in reversed(inner)]
        else:
            start, stop = spans[node]
            area.boxes, area.text = rows[start:stop], _tidy("".join(words[start:stop]))
        areas.append(area)
    return areas


def _nest(
    partition: Partition, owners: list[int], edges: list[list[float]], position: list[int]
) -> tuple[dict[int, list[int]], list[int]]:
    """The children of each inner node, and those of the root. A group with fewer than two children makes no node."""
    members: list[list[int]] = [[] for _ in partition.parents]
    for leaf, owner in enumerate(owners):
        members[owner].append(leaf)
    children: dict[int, list[int]] = {}
    for group in range(len(members) - 1, 0, -1):
        nodes = members[group]
        if len(nodes) > 1:
            lefts, tops, rights, bottoms = zip(*(edges[node] for node in nodes), strict=True)
            children[len(edges)] = nodes
            position.append(min(position[node] for node in nodes))
            nodes = [len(edges)]
            edges.append([min(lefts), min(tops), max(rights), max(bottoms)])
        members[partition.parents[group]] += nodes
    top = members[0]
    return children, children.get(top[0], top) if len(top) == 1 else top


def _spaced_texts(pieces: Pieces, order: Rows) -> list[str]:
    """Each piece's text, after the line break or space that a reader sees between it and the one before."""
    boxes, rows, edges = pieces.boxes, pieces.rows[order], pieces.edges[order]
    before = np.roll(edges, 1, axis=0)
    same_row = np.minimum(edges[:, BOTTOM], before[:, BOTTOM]) - np.maximum(edges[:, TOP], before[:, TOP]) > (
        boxes.height[rows] / 2
    )
    gaps = np.maximum(edges[:, LEFT] - before[:, RIGHT], before[:, LEFT] - edges[:, RIGHT])
    breaks = np.searchsorted(boxes.elements("br"), rows)
    new_line = (np.diff(boxes.block[rows], prepend=-1) != 0) | (np.diff(breaks, prepend=0) > 0)
    spacing = np.where(same_row, gaps >= MIN_SPACE_EM * boxes.font_size[rows], 2 * new_line)
    texts = boxes.text
    return [("", " ", "\n")[space] + texts[row] for space, row in zip(spacing.tolist(), rows.tolist(), strict=True)]


def _tidy(text: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))
