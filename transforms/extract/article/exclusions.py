"""What is no part of the body by definition: captions, controls, side matter, teasers and comments.

Labelled sets differ on these, so the classifier wavers over them; and on a bare page it has no names to go by.
"""

import re

import numpy as np

from pagesight.schemas.boxes import Mask
from pagesight.transforms import vocabulary
from pagesight.transforms.extract.article.landmarks import Landmarks
from pagesight.transforms.extract.article.passages import Passages

# A teaser is a link, but for a label such as "Read more:".
MIN_TEASER_LINK_SHARE = 0.5
MAX_LABEL_BYTES = 50
_AROUND_LABEL = re.compile(r"^[\W\d]+|[\W\d]+$")
_AFTER_LABEL = re.compile(r" ?[:：|>»\n–—-]")


def ruled_out(passages: Passages, landmarks: Landmarks, possible: Mask) -> Mask:
    """Labels are read only among the `possible` paragraphs and the headings."""
    is_short = passages.size <= MAX_LABEL_BYTES
    labels = {
        at: _AROUND_LABEL.sub("", passages.texts[at].replace("’", "'"))
        for at in np.flatnonzero(is_short & (possible | (passages.heading > 0))).tolist()
    }
    return (
        passages.inside("figcaption", "select", "button", "textarea")
        | _side_matter(passages, landmarks)
        | _teasers(passages, labels, possible)
        | _afterwords(passages, landmarks, labels, possible)
    )


def _side_matter(passages: Passages, landmarks: Landmarks) -> Mask:
    """Asides, menus and fixed bars, unless the story is in one."""
    fixed = passages.boxes.fixed[passages.box]
    found: Mask = fixed & ~(fixed[landmarks.title] & fixed[landmarks.story_first])
    for element in passages.boxes.elements("aside", "nav"):
        held = range(passages.first[element], passages.stop[element])
        if landmarks.title not in held and landmarks.story_first not in held:
            found[held.start : held.stop] = True
    return found


def _teasers(passages: Passages, labels: dict[int, str], possible: Mask) -> Mask:
    """Labels of adverts, "Read more: <link>", and such a label with the links under it."""
    pointer, advert = (vocabulary.pattern("article_labels", meaning) for meaning in ("pointer", "advert"))
    is_link = np.append(passages.link_share >= MIN_TEASER_LINK_SHARE, False)
    found = np.zeros(len(passages), np.bool_)
    for at, label in labels.items():
        if pointer.fullmatch(label):
            links = int(is_link[at + 1 :].argmin())
            found[at : at + 1 + links] |= links > 0 or is_link[at]
        found[at] |= bool(advert.fullmatch(label))
    for at in np.flatnonzero(possible & is_link[:-1]).tolist():
        text = passages.texts[at].replace("’", "'").lstrip(" >»►▶→[(")
        found[at] |= bool((opening := pointer.match(text)) and _AFTER_LABEL.match(text, opening.end()))
    return found


def _afterwords(passages: Passages, landmarks: Landmarks, labels: dict[int, str], possible: Mask) -> Mask:
    """Sections headed "Comments", "About the author" or "More stories", after the last chapter of the story.

    One that others of its rank follow is a chapter itself, as in a tutorial on comments in code.
    """
    afterword, pointer = (vocabulary.pattern("article_labels", meaning) for meaning in ("afterword", "pointer"))
    found = np.zeros(len(passages), np.bool_)
    for at in sorted((at for at in labels if passages.heading[at] and at > landmarks.title), reverse=True):
        section = passages.groups[0, at]
        # Links to other stories may interrupt this one, so their heading must open an element of its own.
        if afterword.fullmatch(labels[at]) or (passages.first[section] == at and pointer.fullmatch(labels[at])):
            levels = (passages.heading * (possible & ~found))[at + 1 :]
            is_last = not ((levels > 0) & (levels <= passages.heading[at])).any()
            found[at : passages.stop[section]] |= is_last and passages.prose[landmarks.title : at].any()
    return found
