"""Candidates for the list of authors: from bylines, from elements and links that name an author, and from markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import nan

import numpy as np

from pagesight.schemas.geometry import enclose
from pagesight.schemas.tag import Tag
from pagesight.transforms.extract.article.bylines import after_cue, distinct, people_among, person_support, split_names
from pagesight.transforms.extract.article.choice import Candidate, plain
from pagesight.transforms.extract.article.places import Places
from pagesight.transforms.extract.article.stated import Stated
from pagesight.transforms.extract.article.tokens import name_code, name_cues
from pagesight.transforms.tag.person import find_persons, words_of

Names = tuple[str, ...]
MAX_BYLINE_BYTES = 220
# How many paragraphs and how many elements are read, the nearest to the title first.
MAX_PARAGRAPHS, MAX_ELEMENTS = 36, 16
# Authors that a page sets in blocks of their own are at most this many paragraphs apart: a job title, an "and".
MAX_PARAGRAPHS_APART = 3
_ON_PAGE = ("cue", "cue_above", "person", "line", "element", "link", "joined")
_STATED = ("item", "other_item", "meta", "other_meta")
_FORMS = ("all_names", "people_only", "first_only")
_PROFILE = re.compile(
    r"/(?:aut(?:h|e)?[ou]r\w*|profile?s?|people|staff|writers?|contributors?|by|team|users?|journalists?)/|/@|author="
)


@dataclass
class _Found:
    names: Names
    paragraph: int | None = None
    ways: set[str] = field(default_factory=set)
    paragraphs: set[int] = field(default_factory=set)


class Bylines:
    """The lists of names on one page."""

    def __init__(self, places: Places, dates: list[Tag]) -> None:
        self.places, self.passages = places, places.passages
        self._dates: dict[int, list[str]] = {}
        for tag in dates:
            self._dates.setdefault(self.passages.holding(tag.box), []).append(tag.text)
        order = np.argsort(places.remoteness, kind="stable")
        self._near: list[int] = order[self.passages.size[order] <= MAX_BYLINE_BYTES][:MAX_PARAGRAPHS].tolist()
        found = [*self._in_paragraphs(), *self._in_elements()]
        self._on_page = sorted(found, key=lambda each: places.remoteness[each[1]])

    def candidates(self, stated: Stated) -> list[Candidate[Names]]:
        found: dict[frozenset[str], _Found] = {}
        in_markup = [
            (distinct([name for text in texts for name in split_names(text)]), None, source)
            for source, texts in stated.authors.items()
        ]
        for names, paragraph, way in (*self._on_page, *in_markup):
            for form, kept in zip(_FORMS, (names, people_among(names), names[:1]), strict=True):
                if kept and (form == "all_names" or kept != names):
                    each = found.setdefault(frozenset(map(plain, kept)), _Found(kept, paragraph))
                    each.ways |= {way, form} if form != "first_only" else {form}
                    each.paragraphs |= set() if paragraph is None else {paragraph}
                    # Capitals on the screen are a matter of style; the markup has the name as it is spelt.
                    each.names = kept if each.names[0].isupper() else each.names
        keys = {at: plain(self.passages.texts[at]) for at in self._near}
        for key, each in found.items():
            each.paragraphs.update(at for at, text in keys.items() if any(name in text for name in key))
            each.paragraph = min(each.paragraphs, key=self.places.remoteness.__getitem__, default=None)
        return [self._candidate(key, found, stated) for key in found]

    def _without_dates(self, text: str, paragraph: int) -> str:
        for shown in self._dates.get(paragraph, ()):
            text = text.replace(shown, " | ")
        return text

    def _in_paragraphs(self) -> Iterator[tuple[Names, int, str]]:
        texts = self.passages.texts
        for at in self._near:
            text = self._without_dates(texts[at], at)
            if rest := after_cue(text):
                yield split_names(rest), at, "cue"
            elif at and texts[at - 1].lower().strip(" :") in words_of("byline"):
                yield split_names(text), at, "cue_above"
            elif len(text.split()) <= 4 and self._beside_date(at):
                yield split_names(text), at, "line"
            if at != self.places.landmarks.title and (spans := find_persons(text)):
                yield distinct([span.value for span in spans]), at, "person"

    def _beside_date(self, paragraph: int) -> bool:
        return any(paragraph + step in self._dates for step in (-1, 0, 1))

    def _in_elements(self) -> Iterator[tuple[Names, int, str]]:
        passages, boxes, bit = self.passages, self.passages.boxes, name_cues().bit("author")
        texts_under = boxes.subtree_sums(np.fromiter(map(len, boxes.text), np.int32, len(boxes)))
        named = {name: any(name_code(part)[0] & bit for part in name.split()) for name in set(passages.names)}
        ways = {
            box: "element"
            for box in np.flatnonzero((texts_under > 1) & (texts_under <= MAX_BYLINE_BYTES)).tolist()
            if named[passages.names[box]]
        }
        ways |= {
            box: "link"
            for box in boxes.elements("a")
            if 1 < texts_under[box] <= MAX_BYLINE_BYTES and _PROFILE.search(boxes.link[box])
        }
        spots = {box: passages.holding(int(boxes.end[box]) - 1) for box in ways}
        nearest = sorted(ways, key=lambda box: self.places.remoteness[spots[box]])[:MAX_ELEMENTS]
        innermost: dict[str, list[tuple[Names, int]]] = {}
        for box in sorted(nearest):
            text = self._without_dates(boxes.text_of(box), spots[box])
            if names := split_names(after_cue(text) or text):
                yield names, spots[box], ways[box]
                innermost.setdefault(passages.names[box], []).append((names, spots[box]))
        for alike in innermost.values():
            yield from _joined(alike)

    def _candidate(self, key: frozenset[str], found: dict[frozenset[str], _Found], stated: Stated) -> Candidate[Names]:
        each, passages = found[key], self.passages
        at, supports = each.paragraph, [person_support(name) for name in each.names]
        words = [word for name in each.names for word in name.split()]
        site = [
            plain(name) for name in (*stated.site_names, passages.layout.page.url.partition("//")[2].partition("/")[0])
        ]
        larger = [other.ways for other_key, other in found.items() if key < other_key]
        smaller = [other.ways for other_key, other in found.items() if other_key < key]
        longer = [other.ways for other_key, other in found.items() if _spelt_out(key, other_key)]
        shorter = [other.ways for other_key, other in found.items() if _spelt_out(other_key, key)]
        features = {
            **{way: way in each.ways for way in (*_ON_PAGE, *_STATED, *_FORMS)},
            "ways_on_page": len(each.ways.intersection(_ON_PAGE)),
            "ways_stated": len(each.ways.intersection(_STATED)),
            "page_has_item_author": bool(stated.authors.get("item")),
            "ways_of_larger_list": max(map(len, larger), default=0) - len(each.ways),
            "ways_of_smaller_list": max(map(len, smaller), default=0) - len(each.ways),
            "ways_of_longer_name": max(map(len, longer), default=0),
            "ways_of_shorter_name": max(map(len, shorter), default=0),
            "ways_behind_best": len(each.ways) - max(len(other.ways) for other in found.values()),
            "part_of_item": any("item" in ways for ways in larger),
            "names": len(key),
            "least_person": min(supports),
            "most_person": max(supports),
            "words_per_name": len(words) / len(key),
            "capitalised_share": sum(word[0].isupper() for word in words) / len(words),
            "common_words": sum(
                word.lower() in words_of("not_a_name") or word.lower() in words_of("role") for word in words
            ),
            "has_digits": any(map(str.isdigit, "".join(key))),
            "is_site": any(name in other for name in key for other in site),
            "in_title": any(name in plain(passages.texts[self.places.landmarks.title]) for name in key),
            "paragraphs": len(each.paragraphs),
            "beside_date": nan if at is None else self._beside_date(at),
            **self.places.features(at),
        }
        if at is None or not passages.shown[at]:
            return Candidate(each.names, ", ".join(each.names), None, at, features)
        shown = [
            passages.paragraphs[other]
            for other in sorted(each.paragraphs)
            if abs(other - at) < len(key) * MAX_PARAGRAPHS_APART - 2 and passages.shown[other]
        ]
        text = " ".join(" ".join(paragraph.text for paragraph in shown).split())
        return Candidate(each.names, text, enclose(paragraph.rect for paragraph in shown), at, features)


def _joined(alike: list[tuple[Names, int]]) -> Iterator[tuple[Names, int, str]]:
    """Elements of one kind that follow each other list the authors one by one."""
    runs: list[list[tuple[Names, int]]] = []
    for names, paragraph in alike:
        if runs and paragraph - runs[-1][-1][1] <= MAX_PARAGRAPHS_APART:
            runs[-1].append((names, paragraph))
        else:
            runs.append([(names, paragraph)])
    for run in runs:
        if len(joined := distinct([name for names, _ in run for name in names])) > len(run[0][0]):
            yield joined, run[0][1], "joined"


def _spelt_out(short: frozenset[str], long: frozenset[str]) -> bool:
    """Whether each name of one list is a part of a name of the other, as Ann is of Ann Writer."""
    return short != long and len(short) == len(long) and all(any(name in other for other in long) for name in short)
