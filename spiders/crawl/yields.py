"""Learns during a crawl which URL shapes and link positions yield items.

A link's estimate starts at its prior, and is pulled toward what its family of shapes, then its shape, then its shape
at its position have given. So a new combination of filters inherits the record of those before it.
"""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from pagesight.spiders.crawl.shapes import Shape

# How many visits the estimate from the level above is worth.
PRIOR_WEIGHT = 2
# Each visit fades those before it, so a list that has run out of new items loses its lead.
FADE = 0.95
# A family that may be a trap is left after this many visits in a row that led to nothing.
MAX_FRUITLESS_VISITS = 25


class Kind(NamedTuple):
    """Links that are expected to yield alike."""

    shape: Shape
    position: str
    prior: float


@dataclass(slots=True)
class _Tally:
    visits: float = 0
    reward: float = 0
    fruitless: int = 0


class Yields:
    def __init__(self) -> None:
        self._tallies: dict[Hashable, _Tally] = defaultdict(_Tally)

    def estimate(self, kind: Kind) -> float:
        value = kind.prior
        for level in _levels(kind):
            if tally := self._tallies.get(level):
                value = (min(tally.reward, tally.visits) + PRIOR_WEIGHT * value) / (tally.visits + PRIOR_WEIGHT)
        return value

    def is_trap(self, shape: Shape) -> bool:
        return shape.may_be_trap and self._tallies[shape.family].fruitless >= MAX_FRUITLESS_VISITS

    def count_visit(self, kind: Kind) -> None:
        for tally in map(self._tallies.__getitem__, _levels(kind)):
            tally.visits, tally.reward = FADE * tally.visits + 1, FADE * tally.reward
            tally.fruitless += 1

    def reward(self, kind: Kind, amount: float) -> None:
        for tally in map(self._tallies.__getitem__, _levels(kind)):
            tally.reward, tally.fruitless = tally.reward + amount, 0


def _levels(kind: Kind) -> tuple[Hashable, ...]:
    return kind.shape.family, kind.shape, (kind.shape, kind.position)
