"""The layer that shows a page's blocks."""

from pagesight.schemas.area import LABELS, Area, blocks_of
from pagesight.transforms.draw.layers import (
    BLUE,
    BROWN,
    GREEN,
    GREY,
    OLIVE,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    TEAL,
    Layer,
    Mark,
)

LABEL_COLORS = dict(zip(LABELS, (OLIVE, BLUE, PURPLE, GREEN, TEAL, ORANGE, PINK, BROWN, RED, GREY), strict=True))


def blocks_layer(areas: list[Area]) -> Layer:
    """Each block with its number in reading order, in the colour of its label."""
    marks = [
        Mark(block.rect, f"{number} {block.label}" + " (template)" * block.template, LABEL_COLORS[block.label])
        for number, block in enumerate(blocks_of(areas), 1)
    ]
    return Layer("blocks", marks, color=GREEN)
