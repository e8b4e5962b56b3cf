"""How far a page's build and look changed, as against what it says: this tells a redesign from new content."""

import re
from collections import Counter
from collections.abc import Mapping
from math import log1p

import numpy as np

from pagesight.schemas.boxes import Kind, Mask
from pagesight.transforms.layout.page import Layout

REDESIGN = 0.5
"""From this structure change on, more of the design is new than is left."""
# Classes such as `post-4711` name the content.
_DIGITS = re.compile(r"\d+")


def markup_of(layout: Layout, among: Mask) -> dict[str, int]:
    """How often each kind of element, by tag and class, lies in each kind of parent."""
    boxes = layout.boxes
    rows = np.flatnonzero(among & (boxes.kind != Kind.TEXT))
    tags, classes = boxes.tag, boxes.classes
    pairs = Counter(
        (tags[parent], tags[box], classes[box])
        for box, parent in zip(rows.tolist(), boxes.parent[rows].tolist(), strict=True)
    )
    markup: Counter[str] = Counter()
    for (parent, tag, names), count in pairs.items():
        markup[f"{parent}>{tag}.{_DIGITS.sub('', ' '.join(names.split()[:2]))}"] += count
    return markup


def look_of(layout: Layout, among: Mask) -> dict[str, int]:
    """How many lines are set in each style."""
    boxes = layout.boxes
    rows = np.flatnonzero(among & (boxes.kind == Kind.TEXT))
    columns = (np.rint(boxes.font_size), boxes.font_weight, boxes.color, boxes.background)
    families = (boxes.font_family[row] for row in rows.tolist())
    styles = Counter(zip(families, *(column[rows].tolist() for column in columns), strict=True))
    return {" ".join(map(str, style)): count for style, count in styles.items()}


def novelty(before: Mapping[str, int], after: Mapping[str, int]) -> float:
    """The share of the kinds on both pages that the other page lacks, from 0 to 1.

    Counts enter as logarithms: a list that grows is no new design, and a lone badge is little of one.
    """
    weights = [
        (log1p(count), kind in other)
        for one, other in ((before, after), (after, before))
        for kind, count in one.items()
    ]
    total = sum(weight for weight, _ in weights)
    return sum(weight for weight, shared in weights if not shared) / total if total else 0.0
