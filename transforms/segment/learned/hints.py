"""What the markup says that each node is: its tags, and the words in its `id`, `class` and `role`."""

import re
from fnmatch import translate
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from pagesight.transforms import vocabulary
from pagesight.transforms.segment.outline import Outline

WORD_HINTS = (
    *("header", "footer", "navigation", "list", "logo", "advertisement", "content"),
    *("article", "side", "module", "wrapper", "title", "picture", "search"),
)
# A sectioning element means what the word means, so a model that has seen mostly `<div class>` can read it too.
_TAG_HINTS = {
    "header": ("header",),
    "footer": ("footer",),
    "navigation": ("nav", "menu"),
    "content": ("main",),
    "article": ("article",),
    "side": ("aside",),
    "module": ("section",),
    "search": ("search", "form"),
    "picture": ("figure", "picture"),
    "div": ("div", "header", "footer", "nav", "main", "article", "aside", "section"),
    "ul": ("ul", "ol", "dl"),
    "li": ("li", "dt", "dd"),
    "p": ("p", "blockquote", "pre"),
    "h1": ("h1",),
    "h": ("h1", "h2", "h3", "h4", "h5", "h6"),
    "table": ("table",),
    "tr": ("tr",),
    "td": ("td", "th"),
    "th": ("th", "thead", "caption"),
    "frame": ("iframe", "object", "embed"),
    "a": ("a",),
}
HINTS = tuple(dict.fromkeys((*WORD_HINTS, *_TAG_HINTS, "id")))
BIT = {hint: 1 << at for at, hint in enumerate(HINTS)}

_TAG_BITS = {
    tag: sum(BIT[hint] for hint, tags in _TAG_HINTS.items() if tag in tags)
    for tags in _TAG_HINTS.values()
    for tag in tags
}
_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_MAX_NAME_CHARS = 200


def node_hints(outline: Outline) -> NDArray[np.int64]:
    """One bit per hint. The classes of `<html>` and `<body>` describe no part of the page, so they are left out."""
    boxes = outline.pieces.boxes
    tags, ids, classes, roles = boxes.tag, boxes.id, boxes.classes, boxes.attribute("role")
    bits = np.array(
        [
            _TAG_BITS.get(tags[box], 0)
            | word_hints(classes[box])
            | (word_hints(ids[box]) | BIT["id"] if ids[box] else 0)
            | (_role_hints(roles[box]) if box in roles else 0)
            for box in outline.members.tolist()
        ],
        np.int64,
    )
    hints: NDArray[np.int64] = np.bitwise_or.reduceat(bits, outline.member_starts)
    hints[0] = 0
    return hints


@lru_cache(maxsize=2**14)
def word_hints(name: str) -> int:
    bits = 0
    for word in _WORD.findall(name, 0, _MAX_NAME_CHARS):
        bits |= _meanings(word)
    return bits


def _role_hints(role: str) -> int:
    return BIT["header"] if role == "banner" else word_hints(role)


@lru_cache(maxsize=2**14)
def _meanings(word: str) -> int:
    return sum(bit for bit, pattern in _patterns() if pattern.match(word))


@cache
def _patterns() -> list[tuple[int, re.Pattern[str]]]:
    return [
        (BIT[hint], re.compile("|".join(map(translate, vocabulary.phrases("regions", hint))), re.IGNORECASE))
        for hint in WORD_HINTS
    ]
