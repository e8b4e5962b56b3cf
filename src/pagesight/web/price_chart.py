"""Lays out a product's price history as a step chart, in the units of its SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

WIDTH, HEIGHT = 640, 220
LEFT, RIGHT, TOP, BOTTOM = 72, 620, 14, 190
# The line runs on past the last observation, so that a change there shows as a step.
TAIL = 40
GRID_LINES = 4
# Beyond this many observations, only the changes get a dot.
MAX_DOTS = 60


class Observation(NamedTuple):
    at: datetime
    price: Decimal


class Dot(NamedTuple):
    x: float
    y: float
    observation: Observation


@dataclass(frozen=True)
class PriceChart:
    path: str
    dots: list[Dot]
    levels: list[tuple[float, Decimal]]
    """The height of each grid line, and its price."""
    times: tuple[str, str]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


def price_chart(history: Sequence[Observation]) -> PriceChart:
    """From at least one observation, oldest first."""
    levels = _round_levels(min(each.price for each in history), max(each.price for each in history))
    start, end = history[0].at.astimezone(UTC), history[-1].at.astimezone(UTC)

    def y(price: Decimal) -> float:
        return round(BOTTOM - float((price - levels[0]) / (levels[-1] - levels[0])) * (BOTTOM - TOP), 1)

    def x(time: datetime) -> float:
        return round(LEFT + ((time - start) / (end - start) if end > start else 1) * (RIGHT - LEFT - TAIL), 1)

    dots = [Dot(x(each.at), y(each.price), each) for each in history]
    changes = [dot for before, dot in pairwise(dots) if dot.y != before.y]
    path = f"M{LEFT} {dots[0].y}" + "".join(f"H{dot.x}V{dot.y}" for dot in changes) + f"H{RIGHT}"
    style = "%d %b %Y" if start.date() != end.date() else "%d %b, %H:%M"
    return PriceChart(
        path,
        dots if len(dots) <= MAX_DOTS else [dots[0], *changes, dots[-1]],
        [(y(level), level) for level in levels],
        (start.strftime(style).lstrip("0"), end.strftime(style).lstrip("0")),
    )


def _round_levels(low: Decimal, high: Decimal) -> list[Decimal]:
    """Multiples of 1, 2 or 5 times a power of ten, with some room above and below the prices."""
    room = (high - low) / 5 or high / 10 or Decimal(1)
    low, high = max(low - room, Decimal(0)), high + room
    least = (high - low) / GRID_LINES
    step = next(step for factor in (1, 2, 5, 10) if (step := Decimal(factor).scaleb(least.adjusted())) >= least)
    return [step * count for count in range(floor(low / step), ceil(high / step) + 1)]
