"""Chooses one value among candidates, or none, and says how sure the choice is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from math import log
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from pagesight.schemas.record import Evidence
from pagesight.schemas.tag import Tag
from pagesight.transforms.learned.forest import Forest, choice_probabilities, sigmoid

Value = TypeVar("Value", str, Decimal)

# No choice is certain, and none of the labelled sets is large enough to show better than this.
MAX_CHANCE = 0.9999


@dataclass(slots=True)
class Candidate(Generic[Value]):
    value: Value
    text: str
    tag: Tag | None = None
    """Where the screen shows it; None for a value from markup or scripts."""
    features: dict[str, float] = field(default_factory=dict)
    """Those that are absent are 0."""
    unit: str | None = None


@dataclass(frozen=True, slots=True)
class Choice(Generic[Value]):
    candidate: Candidate[Value]
    odds: float
    """The log-odds of its value, before calibration."""
    confidence: float

    @property
    def value(self) -> Value:
        return self.candidate.value

    def evidence(self, disagreement: str | None = None) -> Evidence:
        text, tag = self.candidate.text, self.candidate.tag
        return Evidence(text, tag.rect if tag else None, "visual" if tag else "markup", self.confidence, disagreement)


@dataclass(frozen=True)
class Ranker:
    """One field's features, each with the weight that it has before any training. "None" scores 0."""

    name: str
    priors: Mapping[str, float]
    min_chance: float
    """A value that is less likely than this is withheld."""

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(self.priors)

    def rows(self, candidates: Sequence[Candidate[Value]]) -> NDArray[np.float32]:
        column = {name: at for at, name in enumerate(self.priors)}
        rows = [[0.0] * len(column) for _ in candidates]
        for row, candidate in zip(rows, candidates, strict=True):
            for name, value in candidate.features.items():
                row[column[name]] = value
        return np.array(rows, np.float32).reshape(-1, len(column))

    def choose(self, candidates: Sequence[Candidate[Value]], forest: Forest | None) -> Choice[Value] | None:
        """By the prior weights alone, if there is no `forest`."""
        rows = self.rows(candidates)
        scores = forest.scores(rows) if forest else rows @ np.array([*self.priors.values()])
        found = best_value([each.value for each in candidates], scores)
        if not found or sigmoid(found[1]) < self.min_chance:
            return None
        best, odds = found
        same = [at for at, each in enumerate(candidates) if each.value == candidates[best].value]
        # The screen is the better evidence, unless it shows the value only in some other role.
        shown = max((at for at in same if candidates[at].tag and scores[at] > 0), key=scores.item, default=best)
        slope, intercept = forest.calibration if forest else (1.0, 0.0)
        return Choice(candidates[shown], odds, float(sigmoid(slope * odds + intercept)))


def best_value(values: Sequence[Value], scores: NDArray[np.float64]) -> tuple[int, float] | None:
    """Candidates of one value pool their chances. Gives the best candidate of the likeliest value, and its log-odds."""
    if not len(values):
        return None
    chances = choice_probabilities(scores).tolist()
    pooled: dict[Value, float] = {}
    for value, chance in zip(values, chances, strict=True):
        pooled[value] = pooled.get(value, 0.0) + chance
    best = max(range(len(values)), key=lambda at: (pooled[values[at]], chances[at]))
    chance = min(max(pooled[values[best]], 1 - MAX_CHANCE), MAX_CHANCE)
    return best, log(chance / (1 - chance))
