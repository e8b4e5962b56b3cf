"""Reads the names out of a byline: "By Ann Writer and Bo Editor, Reuters | 4 March"."""

import re
from functools import cache

from pagesight.transforms import vocabulary
from pagesight.transforms.extract.article.choice import plain
from pagesight.transforms.tag.person import find_persons, words_of

MAX_NAME_WORDS = 5
MAX_NAME_CHARS = 50
# These read as "by" only at the start of a line; further on they are the "of" of any sentence.
_MAX_CUE_OFFSET = 60

_ASIDE = re.compile(r"\([^()]*\)|（[^（）]*）|\S+@\S+|(?<!\w)@\w+|https?://\S+")
_END = re.compile(r"\s*[|•·｜]\s*|\s[-–—]\s|\s\d|\n")
_EDGE = " ,.:;-–—|•·*/\"“”'()[]"


def after_cue(text: str) -> str | None:
    """What follows "By" or "Author:", if the text has such words near its start."""
    cue = vocabulary.pattern("persons", "byline").search(text, 0, _MAX_CUE_OFFSET)
    if cue and (again := vocabulary.pattern("persons", "byline").match(text[cue.end() :].lstrip(" :："))):
        return again.string[again.end() :].lstrip(" :：\n")
    return text[cue.end() :].lstrip(" :：\n") if cue else None


def split_names(text: str) -> tuple[str, ...]:
    """The people and agencies that a byline lists, without titles, jobs, or what follows the list."""
    text = _ASIDE.sub(" ", text).strip(_EDGE)
    if cue := vocabulary.pattern("persons", "byline").match(text):
        text = text[cue.end() :].strip(_EDGE) if text[cue.end() : cue.end() + 1] in " :：" else text
    names = (_name(piece) for piece in _separator().split(_END.split(text, 1)[0]))
    return distinct([name for name in names if name])


def people_among(names: tuple[str, ...]) -> tuple[str, ...]:
    """Without the agencies and places."""
    return tuple(name for name in names if person_support(name) > 0)


def person_support(name: str) -> float:
    spans = find_persons(name)
    return spans[0].support if spans and spans[0].end - spans[0].start >= len(name) - 1 else 0.0


def distinct(names: list[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(plain(name), name)
    return tuple(name for key, name in first.items() if key)


@cache
def _separator() -> re.Pattern[str]:
    return re.compile(rf"\s*[,;&/、，،]\s*|\s(?:{'|'.join(sorted(words_of('and')))}|AND|And|UND)\s")


def _name(piece: str) -> str:
    words = piece.strip(_EDGE).split()
    while words and plain(words[0]) in words_of("honorific"):
        del words[0]
    if all(plain(word) in words_of("role") or len(plain(word)) < 2 for word in words):
        return ""
    for at, word in enumerate(words):
        ends = word.lower() in words_of("after_name") and not word.isupper()
        if (at and ends) or (at >= 2 and plain(word) in words_of("role")):
            words = words[:at]
            break
    name = " ".join(words).strip(_EDGE)
    return name if len(words) <= MAX_NAME_WORDS and len(name) <= MAX_NAME_CHARS and any(map(str.isalpha, name)) else ""
