"""The DOM reduced to what shows: elements that hold the very same pieces are one node."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pagesight.schemas.boxes import Kind, Mask
from pagesight.transforms.segment.pieces import Pieces
from pagesight.transforms.segment.spatial import Edges, Rows, enclose_runs


class Outline:
    """Nodes are in document order, and node 0 is the page. Every piece is in a node without children.

    Inline elements of running text make no node. Text that lies between two blocks makes an anonymous one, as in CSS.
    """

    def __init__(self, pieces: Pieces) -> None:
        self.pieces = pieces
        self.members, first, stop = _members(pieces)
        """The boxes of all nodes. Those of one node follow each other, from the outermost in."""
        self.member_starts = np.flatnonzero((np.diff(first, prepend=-1) != 0) | (np.diff(stop, prepend=-1) != 0))
        self.outer: Rows = self.members[self.member_starts]
        self.inner: Rows = self.members[np.append(self.member_starts[1:], len(self.members)) - 1]
        self.first: Rows = first[self.member_starts]
        """A node holds the pieces from `first` up to `stop`."""
        self.stop: Rows = stop[self.member_starts]
        self.end: Rows = np.searchsorted(self.first, self.stop)
        """The node after each one's last descendant."""
        self.is_leaf: Mask = self.end == np.arange(len(self)) + 1
        self.owner: Rows = np.repeat(np.flatnonzero(self.is_leaf), (self.stop - self.first)[self.is_leaf])
        """Each piece's innermost node."""

    def __len__(self) -> int:
        return len(self.outer)

    @cached_property
    def parent(self) -> Rows:
        parents, open_nodes, ends = [-1], [0], self.end.tolist()
        for node in range(1, len(self)):
            while ends[open_nodes[-1]] <= node:
                open_nodes.pop()
            parents.append(open_nodes[-1])
            open_nodes.append(node)
        return np.array(parents, np.intp)

    @cached_property
    def edges(self) -> Edges:
        """Around each node's pieces."""
        return enclose_runs(self.pieces.edges, self.first, self.stop)

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in range(len(self))]
        for node, parent in enumerate(self.parent.tolist()[1:], 1):
            children[parent].append(node)
        return children

    @cached_property
    def tags(self) -> list[str]:
        """Of each node's innermost element; empty for an anonymous node."""
        boxes = self.pieces.boxes
        anonymous = (boxes.kind[self.inner] == Kind.TEXT).tolist()
        return ["" if text else boxes.tag[box] for box, text in zip(self.inner.tolist(), anonymous, strict=True)]

    def sums(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """For each node, the sum of its pieces' values."""
        running = np.cumsum(np.insert(values, 0, 0, axis=0), axis=0, dtype=np.float64)
        return running[self.stop] - running[self.first]

    def members_of(self, node: int) -> list[int]:
        stop = self.member_starts[node + 1] if node + 1 < len(self) else None
        members: list[int] = self.members[self.member_starts[node] : stop].tolist()
        return members

    def any_member(self, boxes: Mask) -> Mask:
        """For each node, whether one of its elements is among `boxes`."""
        return np.logical_or.reduceat(boxes[self.members], self.member_starts)

    def count_above(self, chosen: Mask) -> Rows:
        """For each node, how many of itself and its ancestors are chosen."""
        closed = np.bincount(self.end[chosen], minlength=len(self) + 1)[:-1]
        return np.cumsum(chosen - closed)

    def host(self, first: int, last: int) -> int:
        """The innermost node that holds two pieces, and so all between them."""
        node = int(self.owner[first])
        while self.stop[node] <= last:
            node = int(self.parent[node])
        return node


def _members(pieces: Pieces) -> tuple[Rows, Rows, Rows]:
    """The boxes that make nodes, and the range of pieces of each. An anonymous node is made by its first text box."""
    boxes, first, stop = pieces.boxes, pieces.first[:-1], pieces.stop.copy()
    pictures = np.concatenate(([0], np.cumsum(~pieces.is_text)))
    stands_alone = (boxes.block == np.arange(len(boxes))) | (pictures[stop] > pictures[first])
    is_member = (stop > first) & (boxes.kind != Kind.TEXT) & stands_alone
    is_member[0] = True
    cuts = np.union1d(first[is_member], stop[is_member])
    nearest_stop = np.full(len(pieces), len(pieces) + 1)
    np.minimum.at(nearest_stop, first[is_member], stop[is_member])
    loose = nearest_stop[cuts[:-1]] != cuts[1:]
    leads = pieces.rows[cuts[:-1][loose]]
    is_member[leads], stop[leads] = True, cuts[1:][loose]
    members = np.flatnonzero(is_member)
    return members, first[members], stop[members]
