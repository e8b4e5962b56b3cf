"""Describes each paragraph by what a first pass made of the paragraphs around it and like it."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from pagesight.schemas.boxes import Floats
from pagesight.transforms.extract.article.body_features import Columns, first_after, last_before, shifted
from pagesight.transforms.extract.article.passages import Indexes, Passages, range_sums
from pagesight.transforms.extract.article.tokens import BUCKET_BITS, BUCKET_MASK
from pagesight.transforms.learned.forest import Scores

# One long paragraph should not outvote all its neighbours.
MAX_VOTE_BYTES = 400
# The core of the body is the smallest element with this share of it.
CORE_SHARE = 0.7


@dataclass(frozen=True)
class Surroundings:
    """All that the second pass needs of a page. Ranges are pairs of a first paragraph and the one after the last."""

    size: Floats
    is_prose: Floats
    groups: tuple[Indexes, Indexes]
    ancestors: tuple[Indexes, Indexes]
    peers: dict[str, Indexes]
    topic_words: tuple[Indexes, Indexes]
    """Pairs of a paragraph and a word of it, other than function words and numbers. Words are numbered from 0."""

    @classmethod
    def of(cls, passages: Passages, peers: dict[str, Indexes]) -> Self:
        groups, ancestors = ((passages.first[of], passages.stop[of]) for of in (passages.groups, passages.ancestors))
        codes, starts = passages.word_codes
        paragraphs = np.repeat(np.arange(len(passages)), np.diff(starts, append=len(codes)))
        pairs = np.unique((paragraphs << BUCKET_BITS | codes & BUCKET_MASK)[codes >> BUCKET_BITS & 3 == 0])
        words = np.unique(pairs & BUCKET_MASK, return_inverse=True)[1]
        return cls(passages.size, passages.prose, groups, ancestors, peers, (pairs >> BUCKET_BITS, words))


def context_features(around: Surroundings, chance: Scores) -> Columns:
    """`chance` is the first pass's probability that each paragraph is body."""
    vote = np.minimum(around.size, MAX_VOTE_BYTES)
    mass, every = chance * vote, np.arange(len(chance))
    total = max(float(mass.sum()), 1e-6)
    columns: Columns = {"chance": chance, "chance_to_best": chance / max(float(chance.max()), 1e-6)}
    columns |= {f"chance_{by:+}": shifted(chance, by) for by in (-2, -1, 1, 2)}
    columns |= {"body_before": (np.cumsum(mass) - mass) / total, "body_after": 1 - np.cumsum(mass) / total}

    def others(name: str, their_mass: NDArray[Any], their_votes: NDArray[Any]) -> None:
        columns[f"{name}_chance"] = (their_mass - mass + chance) / (their_votes - vote + 1)
        columns[f"{name}_body_share"] = their_mass / total

    for level, (first, stop) in enumerate(zip(*around.groups, strict=True), 1):
        others(f"group{level}", range_sums(mass, first, stop), range_sums(vote, first, stop))
    for way, numbers in around.peers.items():
        others(way, np.bincount(numbers, mass)[numbers], np.bincount(numbers, vote)[numbers])
    for side, low, high in (("before", every - 6, every), ("after", every + 1, every + 7)):
        low, high = np.clip(low, 0, len(every)), np.clip(high, 0, len(every))
        columns[f"chance_{side}"] = range_sums(mass, low, high) / (range_sums(vote, low, high) + 1)
    is_prose, padded = around.is_prose > 0, np.append(chance, np.nan)
    sure = is_prose & (chance > 0.5)
    for side, nearest in (("before", last_before), ("after", first_after)):
        columns[f"prose_chance_{side}"] = padded[nearest(is_prose)]
        found = nearest(sure)
        columns[f"nearness_of_body_{side}"] = ((found >= 0) & (found < len(every))) / np.abs(found - every)
    return columns | _core(around, mass / total, vote) | _topic(around, chance)


def _topic(around: Surroundings, chance: Scores) -> Columns:
    """The share of a paragraph's words that the rest of the body uses: a promotion has few of the story's words."""
    paragraphs, words = around.topic_words
    elsewhere = np.minimum(np.bincount(words, chance[paragraphs])[words] - chance[paragraphs], 1)
    shared = np.bincount(paragraphs, elsewhere, len(chance)) / np.maximum(np.bincount(paragraphs, None, len(chance)), 1)
    usual = float(shared @ chance) / max(float(chance.sum()), 1e-6)
    return {"on_topic": shared, "on_topic_to_usual": shared / max(usual, 1e-6)}


def _core(around: Surroundings, body_share: Scores, vote: Floats) -> Columns:
    """How each paragraph's branch of the tree joins the bulk of the body."""
    first, stop = around.ancestors
    every, held = np.arange(len(vote)), range_sums(body_share, first, stop)
    joins = (held >= CORE_SHARE).argmax(1)
    votes = range_sums(vote, first, stop)
    branch = np.maximum(joins - 1, 0)
    return {
        "steps_to_core": joins,
        "core_dilution": votes[every, joins] / votes[every, joins].min(),
        "branch_body_share": held[every, branch],
        "branch_chance": held[every, branch] / np.maximum(votes[every, branch], 1) * vote.sum(),
        "branch_paragraphs": (stop - first)[every, branch],
    }
