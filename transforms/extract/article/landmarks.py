"""A first guess, by rule, at where the title and the story are. The learned models measure distances from it."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pagesight.schemas.boxes import Floats
from pagesight.transforms.extract.article.passages import Passages
from pagesight.transforms.extract.article.stated import Stated
from pagesight.transforms.extract.article.tokens import split_words

MAX_HEADLINE_BYTES = 400
_HOME_PAGE = re.compile(r"https?://[^/]+/?(?:index\.\w+)?")
# A paragraph's prose counts for the three groups around it by these weights, so the tightest big group wins.
GROUP_WEIGHTS = (1.0, 0.5, 0.25)
# What prose counts for where its surroundings say that it is no story.
DOUBTED_WEIGHT = 0.15


@dataclass(frozen=True)
class Landmarks:
    title: int
    """The paragraph that looks most like the headline."""
    title_scores: NDArray[np.float64]
    title_likeness: Floats
    """Of each paragraph to the titles that the markup states, from 0 to 1."""
    story_first: int
    story_last: int
    """The first and the last paragraph of prose in the element that has the most."""
    group_scores: NDArray[np.float64]
    """For each box, its claim to be that element, as a share of the best claim."""
    font_size: float
    """Of the story."""


def find_landmarks(passages: Passages, stated: Stated) -> Landmarks:
    boxes = passages.boxes
    doubted = (
        passages.named("comment", "footer", "notice", "teaser", "menu") | boxes.fixed[passages.box] | ~passages.shown
    )
    main_headings = passages.heading == 1
    for aside in boxes.elements("aside"):
        held = slice(passages.first[aside], passages.stop[aside])
        doubted[held] |= not main_headings[held].any()
    prose = (passages.prose + passages.size / 100) * np.where(doubted, DOUBTED_WEIGHT, 1)
    claims = np.zeros(len(boxes))
    for groups, weight in zip(passages.groups, GROUP_WEIGHTS, strict=True):
        claims += np.bincount(groups, prose * weight, len(boxes))
    story = int(claims.argmax())
    inside = np.arange(passages.first[story], passages.stop[story])
    inside = inside[passages.prose[inside] > 0] if passages.prose[inside].any() else inside
    font_sizes = boxes.font_size[passages.box]
    font_size = max(float(np.median(font_sizes[inside])), 1.0)
    likeness = _title_likeness(passages, stated)
    # In paragraphs of prose: a headline stands right before the story, however many menu items lie between.
    prose_before = np.cumsum(passages.prose > 0)
    distance = np.abs(prose_before - prose_before[inside[0]])
    scores = (
        3 * likeness
        + np.array([0, 1.5, 0.6, 0.3, 0.2, 0.1, 0.1])[passages.heading]
        + np.log2(np.clip(font_sizes / font_size, 0.7, 2.5))
        + 0.4 * passages.named("title")
        + 0.3 * np.log2(np.minimum(passages.size, 32) / 32)
        - 0.5 * passages.link_share
        - 0.7 * doubted
        - 4 * np.array([bool(_HOME_PAGE.fullmatch(boxes.link[box])) for box in passages.box.tolist()])
        - 0.3 * np.log1p(distance)
        - 0.05 * np.log1p(np.abs(np.arange(len(passages)) - inside[0]))
        - 1.0 * (np.arange(len(passages)) > inside[0])
        - 10 * (passages.size > MAX_HEADLINE_BYTES)
    )
    return Landmarks(
        int(scores.argmax()), scores, likeness, int(inside[0]), int(inside[-1]), claims / claims[story], font_size
    )


def likeness_of(words: set[str], title: set[str]) -> float:
    """The mean of the shares that each has of the other."""
    common = len(words & title)
    return common and (common / len(words) + common / len(title)) / 2


def _title_likeness(passages: Passages, stated: Stated) -> Floats:
    titles = [set(words) for words in {frozenset(split_words(title)) for title in stated.titles.values()}]
    any_title = set[str]().union(*titles)
    likeness = np.zeros(len(passages), np.float32)
    for at in np.flatnonzero(passages.size <= MAX_HEADLINE_BYTES).tolist():
        if not any_title.isdisjoint(passages.words[at]):
            words = set(passages.words[at])
            # A word or two of the title are the name of the site or of a section.
            likeness[at] = max(
                likeness_of(words, title) * min(1, len(words) / min(len(title), 4)) for title in titles if title
            )
    return likeness
