"""The counts behind precision and recall, for one field of one page."""

from typing import Any, NamedTuple


class Tally(NamedTuple):
    field: str
    right: int
    found: int
    true: int
    expected: Any = None
    """With `got`, what to show of a miss."""
    got: Any = None

    @property
    def precision(self) -> float:
        return self.right / self.found if self.found else float(not self.true)

    @property
    def recall(self) -> float:
        return self.right / self.true if self.true else float(not self.found)

    @property
    def f1(self) -> float:
        return harmonic_mean(self.precision, self.recall)


def harmonic_mean(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0
