"""The eight spatial relations in which a dependent area can stand to an identifying one."""

from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagesight.transforms.extract.patterns.sweep import ACROSS, DOWN, Edges

# Neighbours that touch can overlap by a rounding error.
ROUNDING_EM = 0.02


class Relation(NamedTuple):
    axis: int
    reach_em: float
    inverse: bool


RELATIONS = {
    "on-right-side": Relation(ACROSS, 1, inverse=False),
    "on-left-side": Relation(ACROSS, 1, inverse=True),
    "under": Relation(DOWN, 1, inverse=False),
    "over": Relation(DOWN, 1, inverse=True),
    "after": Relation(ACROSS, inf, inverse=False),
    "before": Relation(ACROSS, inf, inverse=True),
    "below": Relation(DOWN, inf, inverse=False),
    "above": Relation(DOWN, inf, inverse=True),
}


def related(
    name: str, first: Edges, second: Edges, em: NDArray[np.float64], slack_em: float = ROUNDING_EM
) -> NDArray[np.bool_]:
    """Row by row, whether `second` stands in the relation to `first`. `em` is the mean of their font sizes."""
    axis, reach_em, inverse = RELATIONS[name]
    first, second = (second, first) if inverse else (first, second)
    side, gap = 1 - axis, second[:, axis] - first[:, axis + 2]
    overlap = (first[:, side] < second[:, side + 2]) & (second[:, side] < first[:, side + 2])
    return overlap & (gap >= -slack_em * em) & (gap <= (reach_em + slack_em) * em)
