"""Turns the classifier's probabilities into the list of the body's paragraphs."""

import numpy as np

from pagesight.transforms.extract.article.passages import Passages
from pagesight.transforms.learned.forest import Scores

THRESHOLD = 0.5
# A paragraph is a headline or a byline, and no body, when those fields took this share of it.
MIN_TAKEN_SHARE = 0.5
# Shorter paragraphs repeat for good reasons: table cells, "Pros" and "Cons", a speaker's name.
MIN_UNIQUE_BYTES = 80


def select_body(passages: Passages, chances: Scores, taken: dict[int, str]) -> list[int]:
    """`taken` is the text that other fields took from each paragraph."""
    chances = chances.copy()
    for at, text in taken.items():
        chances[at] *= len(text) < MIN_TAKEN_SHARE * len(passages.texts[at])
    # A page that was asked for its article has one, so the bar comes down to the best that there is.
    best = float(chances[passages.prose > 0].max(initial=0)) or 1.0
    chosen = np.flatnonzero(chances > THRESHOLD * best).tolist()
    first: dict[str, int] = {}
    for at in sorted(chosen, key=lambda at: not passages.shown[at]):
        first.setdefault(passages.texts[at], at)
    return [at for at in chosen if passages.size[at] < MIN_UNIQUE_BYTES or first[passages.texts[at]] == at]
