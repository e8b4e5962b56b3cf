"""How much each block matters to a reader: by what it is, how much it shows, and how near the top it lies."""

from collections.abc import Sequence
from math import sqrt

from pagesight.schemas.area import Area

LABEL_WEIGHTS = {
    "title": 2.0,
    "content": 1.0,
    "table": 1.0,
    "image": 0.5,
    "none": 0.2,
    "navigation": 0.2,
    "header": 0.1,
    "logo": 0.1,
    "footer": 0.1,
    "advertisement": 0.0,
}
# A picture of this many pixels counts as one character: a thumbnail as a few words, a large photograph as a sentence.
PIXELS_PER_CHARACTER = 2000
# A block this many screens down weighs half as much as at the top.
HALVING_SCREENS = 3
TEMPLATE_WEIGHT = 0.25


def weigh(areas: Sequence[Area], screen_height: int) -> None:
    """Sets `importance`: the leaves' add up to 1, unless all are advertisements, and an inner area has its leaves'."""
    weights = [_weight(area, screen_height) if area.boxes else 0.0 for area in areas]
    total = sum(weights) or 1
    for at in range(len(areas) - 1, -1, -1):
        areas[at].importance = min(weights[at] / total, 1.0)
        if areas[at].parent >= 0:
            weights[areas[at].parent] += weights[at]


def _weight(block: Area, screen_height: int) -> float:
    size = sqrt(1 + len(block.text) + block.rect.area / PIXELS_PER_CHARACTER)
    nearness = 1 / (1 + max(block.y, 0) / (HALVING_SCREENS * screen_height))
    return LABEL_WEIGHTS[block.label] * size * nearness * (TEMPLATE_WEIGHT if block.template else 1)
