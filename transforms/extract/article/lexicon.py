"""A learned table of how often each word and each element name goes with the body of an article."""

from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from pagesight.schemas.boxes import Floats, Mask
from pagesight.transforms.extract.article.body_features import Columns
from pagesight.transforms.extract.article.passages import MAX_DESCRIBED_SHARE, MIN_PROSE_BYTES, Indexes, Passages
from pagesight.transforms.extract.article.tokens import BUCKET_MASK, bucket

# A word means one thing in a label and another in a sentence, so it has a bucket for each.
_IN_PROSE = 0x2AAAA & BUCKET_MASK
_OWN_GENERATIONS = 3


@dataclass(frozen=True)
class Tokens:
    """One page's buckets. Runs of `words` belong to paragraphs, and runs of `names` to distinct element names."""

    words: Indexes
    word_starts: Indexes
    openings: Indexes
    """One per paragraph, for its first two words."""
    names: Indexes
    name_starts: Indexes
    ancestors: Indexes
    """Paragraphs by generations: the run of `names` of each ancestor."""
    describing: Mask
    """Likewise: whether the ancestor is less than a wrapper of the whole page."""

    @classmethod
    def of(cls, passages: Passages) -> Self:
        codes, starts = passages.word_codes
        in_prose = np.repeat(passages.size >= MIN_PROSE_BYTES, np.diff(starts, append=len(codes)))
        ancestors, _, buckets = passages.name_tokens
        counts = np.fromiter(map(len, buckets), np.intp)
        return cls(
            codes & BUCKET_MASK ^ in_prose * _IN_PROSE,
            starts,
            np.array([bucket(f"^{' '.join(words[:2])}") for words in passages.words], np.intp),
            np.fromiter(chain.from_iterable(buckets), np.intp),
            np.cumsum(counts) - counts,
            ancestors,
            passages.ancestor_prose_share <= MAX_DESCRIBED_SHARE,
        )


def lexicon_features(tokens: Tokens, lexicon: Floats) -> Columns:
    """`lexicon` has a score per bucket: above 0 where it speaks for the body, and 0 where it is unknown."""
    words, names, starts = lexicon[tokens.words], lexicon[tokens.names], tokens.word_starts
    worst = np.minimum.reduceat(names, tokens.name_starts)[tokens.ancestors]
    best = np.maximum.reduceat(names, tokens.name_starts)[tokens.ancestors]
    return {
        "words_mean": np.add.reduceat(words, starts) / np.diff(starts, append=len(words)),
        "words_worst": np.minimum.reduceat(words, starts),
        "words_against": np.add.reduceat(np.minimum(words, 0) ** 2, starts),
        "opening_score": lexicon[tokens.openings],
        "own_name_worst": worst[:, 0],
        "near_names_worst": worst[:, :_OWN_GENERATIONS].min(1),
        "near_names_best": best[:, :_OWN_GENERATIONS].max(1),
        "names_worst": (worst * tokens.describing).min(1),
        "names_against": (worst * tokens.describing).sum(1),
        "names_best": best.max(1),
    }
