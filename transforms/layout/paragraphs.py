"""Joins text boxes into paragraphs: the running text of one block, however many lines it takes."""

from dataclasses import dataclass

import numpy as np

from pagesight.schemas.boxes import Boxes, Kind, Mask
from pagesight.schemas.geometry import Rect


@dataclass(slots=True)
class Paragraph:
    text: str
    """With single spaces, and a newline for each `<br>` or preformatted line end."""
    rect: Rect
    boxes: list[int]
    block: int
    """The element that holds it."""


def find_paragraphs(boxes: Boxes, among: Mask) -> list[Paragraph]:
    """In document order. One ends at a nested block, or at two `<br>` in a row."""
    rows = np.flatnonzero(among & (boxes.kind == Kind.TEXT))
    if not len(rows):
        return []
    is_break = np.zeros(len(boxes), np.bool_)
    is_break[boxes.elements("br")] = True
    breaks = np.diff(np.cumsum(is_break)[rows], prepend=0)
    in_flow = np.fromiter((position in ("static", "relative") for position in boxes.position), np.bool_)
    blocks_between = np.diff(np.cumsum((boxes.block == np.arange(len(boxes))) & in_flow)[rows], prepend=0)
    block = boxes.block[rows]
    firsts = np.flatnonzero((np.diff(block, prepend=-1) != 0) | (breaks > 1) | (blocks_between > 0))
    x, y = boxes.x[rows], boxes.y[rows]
    right, bottom = x + boxes.width[rows], y + boxes.height[rows]
    lefts, tops = np.minimum.reduceat(x, firsts), np.minimum.reduceat(y, firsts)
    widths, heights = np.maximum.reduceat(right, firsts) - lefts, np.maximum.reduceat(bottom, firsts) - tops
    rects = map(Rect, lefts.tolist(), tops.tolist(), widths.tolist(), heights.tolist())

    members = rows.tolist()
    pieces = ["\n" * broken + boxes.text[row] for row, broken in zip(members, breaks.tolist(), strict=True)]
    paragraphs = []
    for first, stop, rect in zip(firsts.tolist(), [*firsts[1:].tolist(), len(members)], rects, strict=True):
        lines = (" ".join(line.split()) for line in "".join(pieces[first:stop]).split("\n"))
        paragraphs.append(Paragraph("\n".join(filter(None, lines)), rect, members[first:stop], int(block[first])))
    return paragraphs
