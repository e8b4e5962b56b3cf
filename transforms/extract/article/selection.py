"""Turns the classifier's probabilities into the list of the body's paragraphs."""

import numpy as np

from pagesight.schemas.boxes import Visibility
from pagesight.transforms.extract.article.exclusions import ruled_out
from pagesight.transforms.extract.article.landmarks import Landmarks
from pagesight.transforms.extract.article.passages import MIN_PROSE_BYTES, Passages
from pagesight.transforms.learned.forest import Scores

THRESHOLD = 0.5
# Unrendered text is the folded part of the story if there are this many paragraphs; one or two are a stray note.
MIN_FOLDED_PARAGRAPHS = 3
# A smaller table frames a picture or a box, and one with more links is a menu.
MIN_TABLE_CELLS, MAX_TABLE_LINK_SHARE = 4, 0.3


def select_body(passages: Passages, landmarks: Landmarks, chances: Scores, taken: list[int]) -> list[int]:
    """`taken` are the paragraphs that hold the headline and the byline."""
    chances = _tables_as_one(passages, chances)
    chances = _code_as_story(passages, chances)
    chances[taken] = 0
    chances[ruled_out(passages, landmarks, chances > THRESHOLD / 10)] = 0
    # A page that was asked for its article has one, so the bar comes down to the best that there is.
    best = float(chances[passages.prose > 0].max(initial=0)) or 1.0
    chosen = chances > THRESHOLD * best
    unrendered = (passages.boxes.visibility[passages.box] == Visibility.UNRENDERED) & ~passages.inside("details")
    if np.count_nonzero(chosen & unrendered & (passages.prose > 0)) < MIN_FOLDED_PARAGRAPHS:
        chosen &= ~unrendered
    return _each_once(passages, np.flatnonzero(chosen).tolist())


def _tables_as_one(passages: Passages, chances: Scores) -> Scores:
    """A table with a cell missing misleads, so a table of data is kept or left as a whole.

    Its short cells look like no prose, so it is also kept where the text beside it is.
    """
    chances, boxes = chances.copy(), passages.boxes
    cells = np.array(boxes.elements("td", "th"), np.intp)
    crowded = np.zeros(len(boxes))
    crowded[cells] = passages.stop[cells] - passages.first[cells] > 1
    crowded_under = boxes.subtree_sums(crowded)
    for table in boxes.elements("table"):
        held = slice(passages.first[table], passages.stop[table])
        size = passages.size[held]
        if len(size) < MIN_TABLE_CELLS or crowded_under[table] or np.median(size) >= MIN_PROSE_BYTES:
            continue
        chance = np.average(chances[held], weights=size)
        before = held.start - 1
        beside_text = before >= 0 and passages.stop[passages.groups[0, before]] >= held.stop
        if beside_text and passages.shown[held].all() and passages.link_share[held].mean() < MAX_TABLE_LINK_SHARE:
            chance = max(chance, chances[before])
        chances[held] = chance
    return chances


def _code_as_story(passages: Passages, chances: Scores) -> Scores:
    """Code looks like no prose, and labelled stories have little. It belongs if the story goes on around it."""
    listings = np.flatnonzero(passages.inside("pre") & passages.shown)
    story = np.flatnonzero((chances > THRESHOLD) & (passages.prose > 0))
    for at in listings.tolist() if len(story) else ():
        if passages.texts[at].replace("\n", "").isdigit() and passages.texts[at].startswith("1"):
            chances[at] = 0  # The line numbers beside a listing.
        elif story[0] < at < story[-1]:
            after = np.searchsorted(story, at)
            chances[at] = max(chances[at], min(chances[story[after - 1]], chances[story[after]]))
    return chances


def _each_once(passages: Passages, chosen: list[int]) -> list[int]:
    """A page may hold a paragraph twice, for two screen sizes or as a teaser of itself. The one on show stays.

    Short ones repeat for good reasons: "Pros" and "Cons", a speaker's name. So do cells and code.
    """
    first: dict[str, int] = {}
    for at in sorted(chosen, key=lambda at: not passages.shown[at]):
        first.setdefault(passages.texts[at], at)
    may_repeat = (passages.size < MIN_PROSE_BYTES) | passages.inside("pre") | (np.array(passages.tags) == "td")
    return [at for at in chosen if may_repeat[at] or first[passages.texts[at]] == at]
