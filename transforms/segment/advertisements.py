"""Finds the advertisements that a page marks as such, or that have the size and the link of one."""

from urllib.parse import urlsplit

import numpy as np
from numpy.typing import NDArray

from pagesight.schemas.boxes import Kind, Mask
from pagesight.transforms import vocabulary
from pagesight.transforms.layout.page import Layout
from pagesight.transforms.segment.learned.hints import BIT, word_hints

# An element with more text than this is no advertisement, whatever its class says: it is a page that has some.
MAX_CHARS = 300
_MAX_NOTICE_CHARS = 24
# The usual sizes of display advertisements, in pixels. Squares are left out, because product pictures are square too.
_SIZES = np.array(
    [
        *((728, 90), (300, 250), (160, 600), (120, 600), (468, 60), (336, 280)),
        *((300, 600), (970, 90), (970, 250), (320, 50), (320, 100), (234, 60)),
    ]
)
_MAX_MISFIT_PX = 4


def advertisements(layout: Layout) -> Mask:
    """The boxes inside them."""
    boxes = layout.boxes
    text = boxes.subtree_sums(layout.characters)
    small = (text <= MAX_CHARS) & (text < text[:1]) & layout.readable
    for heading in boxes.elements("h1"):
        small[: heading + 1] &= boxes.end[: heading + 1] <= heading
    named = [
        box
        for box in np.flatnonzero(small & (boxes.kind != Kind.TEXT)).tolist()
        if (word_hints(boxes.classes[box]) | word_hints(boxes.id[box])) & BIT["advertisement"]
    ]
    sponsored = [box for box, relation in boxes.attribute("rel").items() if "sponsored" in relation]
    marked = (*named, *sponsored, *_announced(layout, text, small), *_banners(layout))
    return boxes.inside(box for box in marked if small[box])


def size_misfit(width: NDArray[np.floating], height: NDArray[np.floating]) -> NDArray[np.floating]:
    """How many pixels each size is from the nearest usual one."""
    misfit: NDArray[np.floating] = np.maximum(abs(width - _SIZES[:, :1]), abs(height - _SIZES[:, 1:])).min(axis=0)
    return misfit


def _announced(layout: Layout, text: NDArray[np.float64], small: Mask) -> list[int]:
    """Elements that are labelled with a notice such as "Sponsored", or whose text opens with one."""
    boxes, notice = layout.boxes, vocabulary.pattern("advertising", "notice")
    found = [box for box, label in boxes.attribute("aria-label").items() if notice.fullmatch(label.strip())]
    before = np.cumsum(layout.characters) - layout.characters
    for box in np.flatnonzero((layout.characters > 0) & (layout.characters <= _MAX_NOTICE_CHARS)).tolist():
        if not boxes.link[box] and notice.fullmatch(boxes.text[box].strip(" -–:")):
            for element in boxes.ancestors(box):
                if not small[element] or before[element] != before[box]:
                    break
                found.append(element)
                if text[element] > text[box] or (boxes.kind[element : boxes.end[element]] == Kind.IMAGE).any():
                    break
    return found


def _banners(layout: Layout) -> list[int]:
    """Frames of a usual size, and pictures of one that link to another site."""
    boxes = layout.boxes
    site = (urlsplit(layout.page.url).hostname or "").removeprefix("www.")
    frames = boxes.elements("iframe", "object", "embed")
    outward = [box for box in boxes.elements("img") if boxes.link[box][:4] == "http" and site not in boxes.link[box]]
    rows = np.array(frames + outward, np.intp)
    banners: list[int] = rows[size_misfit(boxes.width[rows], boxes.height[rows]) <= _MAX_MISFIT_PX].tolist()
    return banners
