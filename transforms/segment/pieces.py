"""What every segmenter is given, the page's pieces, and what it returns, a partition of them."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from pagesight.schemas.boxes import Boxes, Floats, Kind, Mask
from pagesight.transforms.layout.page import Layout
from pagesight.transforms.segment.spatial import RIGHT, Edges, Rows, edges_of

# These show something although they hold neither text nor an image. An empty link is a picture painted behind it.
WIDGET_TAGS = ("iframe", "object", "embed", "input", "select", "textarea", "button", "audio", "a")


class Partition(NamedTuple):
    """A tree of groups. A group that holds both pieces and other groups gets a leaf of its own for the pieces."""

    parents: Sequence[int]
    """Each group's parent, which comes before it. Group 0 is the root, with the parent -1."""
    owners: Rows
    """Each piece's group."""


class Pieces:
    """The visible boxes that show something themselves: lines of text, images and widgets, in document order."""

    def __init__(self, layout: Layout, among: Mask | None = None) -> None:
        self.layout, self.boxes = layout, layout.boxes
        self.among = layout.readable if among is None else among
        self.pictured: Mask = pc.not_equal(self.boxes.table["image"], "").to_numpy()
        """For every box, whether it is an image or has one as its background."""
        self.mask = _shows_something(self.boxes, self.among, self.pictured)
        self.rows: Rows = np.flatnonzero(self.mask)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def box_edges(self) -> Edges:
        """Of every box, piece or not."""
        return edges_of(self.boxes)

    @cached_property
    def edges(self) -> Edges:
        return self.box_edges[self.rows]

    @cached_property
    def centres(self) -> Floats:
        return (self.edges[:, :RIGHT] + self.edges[:, RIGHT:]) / 2

    @cached_property
    def is_text(self) -> Mask:
        text: Mask = self.boxes.kind[self.rows] == Kind.TEXT
        return text

    @cached_property
    def first(self) -> Rows:
        """The pieces under a box are those from `first[box]` up to `stop[box]`."""
        return np.concatenate(([0], np.cumsum(self.mask)))

    @cached_property
    def stop(self) -> Rows:
        return self.first[self.boxes.end]

    @cached_property
    def sets_apart(self) -> Mask:
        """For every box, whether it paints a background that differs from what is behind it."""
        boxes = self.boxes
        differs = (boxes.background != boxes.background[boxes.parent]) | self.pictured
        painted: Mask = boxes.filled & differs & self.among
        return painted


def _shows_something(boxes: Boxes, among: Mask, pictured: Mask) -> Mask:
    content = among & (boxes.kind != Kind.ELEMENT)
    widget = pictured.copy()
    widget[boxes.elements(*WIDGET_TAGS)] = True
    widget &= among & (boxes.width > 0) & (boxes.height > 0) & ~content
    shown = content | widget
    pieces: Mask = content | (widget & (boxes.subtree_sums(shown) == 1))
    return pieces
