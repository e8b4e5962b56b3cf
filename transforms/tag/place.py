"""Finds places: countries and large cities by name, and others by the words and the shape of an address."""

import re
from collections.abc import Iterator
from functools import cache

from pagesight.schemas.tag import Span
from pagesight.transforms import vocabulary

# Supports: a known name, or the shape of an address; a few capitalised words that make up all of a text.
KNOWN, SHAPE_ONLY = 0.9, 0.3
MAX_NAME_WORDS = 4
# A text this short that names a place is an address as a whole; a longer one is a sentence about it.
MAX_ADDRESS_CHARS = 90

_WORD = re.compile(r"[^\W\d_]+(?:['’.-][^\W\d_]+)*")
_POSTAL = re.compile(r"[a-z], [A-Z]{2}\b|\b\d{4,5} [A-ZÀ-Ž][a-zà-ž]|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d]\d?\b")
_CLAUSE = re.compile(r"[^|·•:;(–—\s](?:[^|·•:;–—]*[^|·•:;–—\s])?")


def find_places(text: str, language: str = "en") -> Iterator[Span]:
    """`language` adds its own names of countries and cities to the English ones."""
    names = _gazetteer(language.partition("-")[0])
    for clause in _CLAUSE.finditer(text):
        words = list(_WORD.finditer(text, *clause.span()))
        capitals = sum(not word[0].islower() for word in words)
        if not capitals:
            continue
        known = list(_known_names(text, words, names))
        worded = len(words) > 1 and vocabulary.pattern("places", "feature").search(clause[0])
        is_name = len(clause[0]) <= MAX_ADDRESS_CHARS and not words[0][0].islower() and 3 * capitals >= 2 * len(words)
        if is_name and (known or worded or _POSTAL.search(clause[0])):
            yield Span(*clause.span(), clause[0], KNOWN)
        elif known:
            yield from known
        elif is_name and len(words) <= MAX_NAME_WORDS:
            yield Span(*clause.span(), clause[0], SHAPE_ONLY)


def _known_names(text: str, words: list[re.Match[str]], names: frozenset[str]) -> Iterator[Span]:
    at = 0
    while at < len(words):
        for last in reversed(words[at : at + MAX_NAME_WORDS] if not words[at][0].islower() else []):
            name = text[words[at].start() : last.end()]
            if name.casefold() in names:
                yield Span(words[at].start(), last.end(), name, KNOWN)
                at = words.index(last, at)
                break
        at += 1


@cache
def _gazetteer(language: str) -> frozenset[str]:
    """Countries and the cities that name time zones come from the Unicode CLDR, through Babel."""
    from babel import Locale, localedata
    from babel.core import get_global

    names = {zone.rpartition("/")[2].replace("_", " ") for zone in get_global("zone_territories") if "/" in zone}
    for locale in map(Locale, {"en", language if localedata.exists(language) else "en"}):
        names |= {name for code, name in locale.territories.items() if code.isalpha()}
        names |= {zone["city"] for zone in locale.time_zones.values() if "city" in zone}
    return frozenset(map(str.casefold, [*names, *vocabulary.phrases("places", "name")]))
