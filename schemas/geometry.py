"""Rectangles in CSS pixels, measured from the page's top left corner."""

from collections.abc import Iterable
from typing import NamedTuple


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def area(self) -> float:
        return self.width * self.height


def enclose(rects: Iterable[Rect]) -> Rect:
    """The smallest rectangle around one or more others."""
    xs, ys, rights, bottoms = zip(*((x, y, x + width, y + height) for x, y, width, height in rects), strict=True)
    x, y = min(xs), min(ys)
    return Rect(x, y, max(rights) - x, max(bottoms) - y)
