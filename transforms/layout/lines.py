"""Joins text boxes into the lines that a reader sees: `$`, `24` and a raised `99` are one line."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from pagesight.schemas.boxes import Boxes, Kind, Mask
from pagesight.schemas.geometry import Rect, enclose

# Justified text stretches a space to about this; a wider gap inside one block sets two things apart.
MAX_WORD_GAP_EM = 1.2
# Flex items are blocks of their own, yet read as one line when they all but touch.
MAX_BLOCK_GAP_EM = 0.35
# A gap this wide reads as a space, even where the text has none.
MIN_SPACE_EM = 0.18
# The share of the shorter box's height that two boxes of a line have in common, at least.
MIN_ROW_OVERLAP = 0.4


@dataclass(slots=True)
class Line:
    text: str
    """With single spaces, and none at the ends."""
    rect: Rect
    boxes: list[int]
    starts: list[int]
    """Where in `text` each box begins."""

    def box_at(self, offset: int) -> int:
        return self.boxes[bisect_right(self.starts, offset) - 1]

    def span_rect(self, boxes: Boxes, start: int, end: int) -> Rect:
        """The rectangle of `text[start:end]`. Inside a box, characters are taken to be equally wide."""
        parts = []
        for box, first, stop in zip(self.boxes, self.starts, [*self.starts[1:], len(self.text)], strict=True):
            last = stop - (self.text[stop - 1] == " ")
            if first < end and start < last:
                x, y, width, height = boxes.rect(box)
                each, low, high = width / (last - first), max(start, first), min(end, last)
                parts.append(Rect(x + each * (low - first), y, each * (high - low), height))
        return enclose(parts) if parts else self.rect


def find_lines(boxes: Boxes, among: Mask) -> list[Line]:
    """The lines of the text boxes in `among`, in document order."""
    rows = np.flatnonzero(among & (boxes.kind == Kind.TEXT))
    if not len(rows):
        return []
    x, y, em, block = boxes.x[rows], boxes.y[rows], boxes.font_size[rows], boxes.block[rows]
    right, bottom, height = x + boxes.width[rows], y + boxes.height[rows], boxes.height[rows]
    gap = np.maximum(x[1:] - right[:-1], x[:-1] - right[1:]) / np.maximum(np.maximum(em[1:], em[:-1]), 1)
    overlap = np.minimum(bottom[1:], bottom[:-1]) - np.maximum(y[1:], y[:-1])
    cells_so_far = np.cumsum(np.fromiter(map("table-cell".__eq__, boxes.display), np.bool_))[rows]
    joined = (
        (overlap >= MIN_ROW_OVERLAP * np.minimum(height[1:], height[:-1]))
        & (gap > -0.5)
        & (gap <= np.where(block[1:] == block[:-1], MAX_WORD_GAP_EM, MAX_BLOCK_GAP_EM))
        & (cells_so_far[1:] == cells_so_far[:-1])
    )
    firsts = np.flatnonzero(np.concatenate(([True], ~joined)))
    lefts, tops = np.minimum.reduceat(x, firsts), np.minimum.reduceat(y, firsts)
    widths, heights = np.maximum.reduceat(right, firsts) - lefts, np.maximum.reduceat(bottom, firsts) - tops
    rects = map(Rect, lefts.tolist(), tops.tolist(), widths.tolist(), heights.tolist())

    texts, members = boxes.text, rows.tolist()
    apart, same_block = (gap >= MIN_SPACE_EM).tolist(), (block[1:] == block[:-1]).tolist()
    lines = []
    for first, stop, rect in zip(firsts.tolist(), [*firsts[1:].tolist(), len(members)], rects, strict=True):
        text, starts = " ".join(texts[members[first]].split()), [0]
        for at in range(first + 1, stop):
            before, piece = texts[members[at - 1]], texts[members[at]]
            if apart[at - 1] or (same_block[at - 1] and (before[-1].isspace() or piece[0].isspace())):
                text += " "
            starts.append(len(text))
            text += " ".join(piece.split())
        lines.append(Line(text, rect, members[first:stop], starts))
    return lines
