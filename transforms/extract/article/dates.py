"""Candidates for the day of publication, each with all the places that mention it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from math import nan

from pagesight.transforms.extract.article.choice import Candidate
from pagesight.transforms.extract.article.mentions import PUBLICATION_SOURCES, ZONE_SLACK, Mention, most_exact
from pagesight.transforms.extract.article.places import Places
from pagesight.transforms.tag.date import FULL, NO_YEAR

_ByDay = dict[date, list[Mention]]
_SOURCES = ("item", "other_item", "og", "meta", "modified", "url", "state", "element", "screen")


def date_candidates(places: Places, on_page: list[Mention], stated: list[Mention]) -> list[Candidate[str]]:
    by_day = _by_day([*on_page, *stated])
    latest = places.passages.layout.page.fetched_at.date() + ZONE_SLACK
    by_day = {day: mentions for day, mentions in by_day.items() if day <= latest} or by_day
    if any(mention.source in PUBLICATION_SOURCES for mention in stated):
        # "3 hours ago" in a page that was saved long before it is read must not beat a stated date.
        by_day = {day: found for day, found in by_day.items() if any(each.support == FULL for each in found)}
    by_day = _without_updates(by_day)
    context = _Context(places, on_page, stated, by_day)
    candidates = []
    for day, mentions in by_day.items():
        shown = next((mention for mention in mentions if mention.rect), mentions[0])
        features = context.features(day, mentions)
        candidates.append(Candidate(most_exact(mentions), shown.text, shown.rect, shown.paragraph, features))
    return candidates


def _without_updates(by_day: _ByDay) -> _ByDay:
    """The day of an update stands in for the day of publication only where the page does not give that."""

    def is_published(mention: Mention) -> bool:
        return mention.cue == "published" or mention.source in PUBLICATION_SOURCES

    def is_update(mention: Mention) -> bool:
        return "modified" in (mention.cue, mention.source)

    first = min((day for day, mentions in by_day.items() if any(map(is_published, mentions))), default=date.max)
    return {
        day: mentions
        for day, mentions in by_day.items()
        if day <= first or any(map(is_published, mentions)) or not any(map(is_update, mentions))
    }


def _by_day(mentions: list[Mention]) -> _ByDay:
    """A date without a year, or one that reads two ways, joins a full date that it may stand for."""
    full = {mention.day for mention in mentions if mention.support == FULL}
    by_day: _ByDay = {}
    for mention in mentions:
        own = mention.day
        if mention.support == NO_YEAR:
            own = max((day for day in full if (day.month, day.day) == (own.month, own.day)), default=own)
        elif own not in full and mention.support != FULL and "/" in mention.text:
            own = next((day for day in full if (day.year, day.day, day.month) == (own.year, own.month, own.day)), own)
        by_day.setdefault(own, []).append(replace(mention, value=own.isoformat() + mention.value[10:]))
    return by_day


class _Context:
    def __init__(self, places: Places, on_page: list[Mention], stated: list[Mention], by_day: _ByDay) -> None:
        self.places, self.on_page, self.days = places, on_page, sorted(by_day)
        self.shown_days = [day for day, mentions in by_day.items() if mentions[0].paragraph is not None]
        self.stated = next((mention.day for mention in stated if mention.source != "modified"), None)
        self.sources = {mention.source for mention in stated}
        self.days_per_look = Counter(look for look, _ in set(self._looks(on_page)))

    def _looks(self, mentions: list[Mention]) -> Iterator[tuple[tuple[str, int], date]]:
        """Dates that look alike and differ are those of a list."""
        passages = self.places.passages
        for mention in mentions:
            if mention.paragraph is not None:
                block = passages.block[mention.paragraph]
                yield (passages.boxes.classes[block], int(passages.boxes.depth[block])), mention.day

    def features(self, day: date, mentions: list[Mention]) -> dict[str, float]:
        sources, cues = {mention.source for mention in mentions}, {mention.cue for mention in mentions}
        nearest, url = mentions[0], self.places.passages.layout.page.url
        month_in_url = re.search(r"/((?:19|20)\d\d)/(\d\d)/", url)
        return {
            **{source: source in sources for source in _SOURCES},
            "stated_sources": len(sources - {"modified", "element", "screen"}),
            "stated_sources_on_page": len(self.sources - {"modified"}),
            "days_after_stated": (day - self.stated).days if self.stated else nan,
            "month_of_url": month_in_url.groups() == (f"{day.year}", f"{day.month:02}") if month_in_url else nan,
            "mentions": sum(mention.paragraph is not None for mention in mentions),
            "nearer_days": self.shown_days.index(day) if day in self.shown_days else nan,
            "earlier_days": self.days.index(day),
            "later_days": len(self.days) - 1 - self.days.index(day),
            "days_after_nearest": (day - self.on_page[0].day).days if self.on_page else nan,
            "support": max(mention.support for mention in mentions),
            "has_time": "T" in nearest.value,
            "said_published": "published" in cues,
            "said_modified": "modified" in cues,
            "days_that_look_alike": min((self.days_per_look[look] for look, _ in self._looks(mentions)), default=nan),
            **self.places.features(nearest.paragraph),
        }
