"""Candidates for the day of publication, each with all the places that mention it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from math import nan

from pagesight.schemas.geometry import Rect
from pagesight.schemas.tag import Tag
from pagesight.transforms import vocabulary
from pagesight.transforms.extract.article.choice import Candidate
from pagesight.transforms.extract.article.places import Places
from pagesight.transforms.extract.article.stated import Stated
from pagesight.transforms.language import page_language
from pagesight.transforms.layout.page import Layout
from pagesight.transforms.tag.date import FULL, NO_YEAR, find_dates

# The nearest this many dates on the page are looked at; an archive may list thousands.
MAX_MENTIONS = 30
# "Updated" applies to a date that follows within this many characters.
CUE_CHARS = 32
# Zones put one moment on either of two days.
ZONE_SLACK = timedelta(days=1)
# Content systems fill an unknown date with the year 1 or 1970.
_PLACEHOLDERS = ("0001", "1900-01-01", "1969-12-31", "1970-01-01")
_SOURCES = ("item", "other_item", "og", "meta", "modified", "url", "state", "element", "screen")
_IN_URL = re.compile(r"(?<!\d)((?:19|20)\d\d)([/_-]?)(\d\d)\2(\d\d)(?!\d)")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:T?\d{4,6}.*)?")
_IN_STATE = re.compile(r"""ublish\w{0,12}\\?["']\s*:\s*\\?["'](\d{4}-\d\d-\d\d[^"'\\]{0,25})""")


@dataclass(frozen=True)
class Mention:
    value: str
    """ISO 8601."""
    text: str
    source: str
    support: float = FULL
    rect: Rect | None = None
    paragraph: int | None = None
    cue: str = ""
    """`published` or `modified`, where the words or the element around it say so."""

    @property
    def day(self) -> date:
        return date.fromisoformat(self.value[:10])


def page_mentions(places: Places, tags: list[Tag]) -> list[Mention]:
    """The dates that the page shows or holds in `<time>` elements, the nearest to the byline first."""
    passages, layout = places.passages, places.passages.layout
    boxes = passages.boxes
    elements = boxes.attribute("datetime")
    titles = boxes.attribute("title")
    elements |= {box: titles[box] for box in boxes.elements("abbr") if box in titles}
    contents = boxes.attribute("content")
    elements |= {
        box: contents[box] for box, name in boxes.attribute("itemprop").items() if "date" in name and box in contents
    }
    spots = [(passages.holding(min(box + 1, len(boxes) - 1)), box, None) for box in elements]
    tagged: list[tuple[int, int, Tag | None]] = [(passages.holding(tag.box), tag.box, tag) for tag in tags]
    mentions, exact = [], boxes.inside(elements)
    for paragraph, box, tag in sorted([*tagged, *spots], key=lambda spot: places.remoteness[spot[0]])[:MAX_MENTIONS]:
        if tag is None and (value := read_date(elements[box], layout)):
            text = boxes.text_of(box)
            rect = boxes.rect(box) if text and layout.readable[box] else None
            cue = _cue(places, paragraph, text, passages.names[box])
            mentions.append(Mention(value, text or elements[box], "element", FULL, rect, paragraph, cue))
        elif tag and (tag.support == FULL or not exact[box]):
            cue = _cue(places, paragraph, tag.text, passages.names[boxes.parent[box]])
            rect = Rect(tag.x, tag.y, tag.width, tag.height)
            mentions.append(Mention(tag.value, tag.text, "screen", tag.support, rect, paragraph, cue))
    return mentions


def stated_mentions(layout: Layout, stated: Stated) -> list[Mention]:
    """The dates of the markup and of the address. Scripts are searched only where the markup has none."""
    texts = [(source, text) for source, found in stated.published.items() for text in found]
    if not texts and (match := _IN_STATE.search(layout.page.html)):
        texts.append(("state", match[1]))
    texts += [("modified", text) for text in stated.modified]
    texts += [("url", f"{year}-{month}-{day}") for year, _, month, day in _IN_URL.findall(layout.page.url)]
    return [Mention(value, text, source) for source, text in texts if (value := read_date(text, layout))]


def read_date(text: str, layout: Layout) -> str | None:
    """A date written for machines: ISO 8601 or its compact form, Unix time, or whatever a byline might say."""
    if text.isascii() and text.isdigit() and len(text) in (10, 13) and text[0] == "1":
        return datetime.fromtimestamp(int(text[:10]), UTC).isoformat()
    if compact := _COMPACT.fullmatch(text):
        text = "-".join(compact.groups())
    # JavaScript and Unix put the time between the day and the year.
    text = re.sub(r"^(\w{3} \w{3} +\d\d?) (\d\d:\d\d:\d\d(?: [A-Z]+)?) (\d{4})$", r"\1 \3 \2", text)
    spans = find_dates(text[:80], page_language(layout), layout.page.fetched_at)
    return next(
        (span.value for span in spans if span.support > NO_YEAR and not span.value.startswith(_PLACEHOLDERS)), None
    )


def date_candidates(places: Places, on_page: list[Mention], stated: list[Mention]) -> list[Candidate[str]]:
    by_day = _by_day([*on_page, *stated])
    latest = places.passages.layout.page.fetched_at.date() + ZONE_SLACK
    by_day = {day: mentions for day, mentions in by_day.items() if day <= latest} or by_day
    context = _Context(places, on_page, stated, sorted(by_day))
    candidates = []
    for day, mentions in by_day.items():
        shown = next((mention for mention in mentions if mention.rect), mentions[0])
        features = context.features(day, mentions)
        candidates.append(Candidate(most_exact(mentions), shown.text, shown.rect, shown.paragraph, features))
    return candidates


def most_exact(mentions: list[Mention], cue: str = "published") -> str:
    """Of the mentions of one day, the value with a time and a zone, if one has them that is about the right event."""

    def rank(mention: Mention) -> tuple[bool, bool, int, bool]:
        event = "modified" if "modified" in (mention.cue, mention.source) else "published"
        return (
            mention.support > NO_YEAR,
            event == cue,
            len(mention.value) * (mention.support == FULL),
            mention.paragraph is None,
        )

    return max(mentions, key=rank).value


def _by_day(mentions: list[Mention]) -> dict[date, list[Mention]]:
    """A date without a year joins a full one of the same day and month."""
    years = {mention.value[5:10]: mention.day for mention in reversed(mentions) if mention.support > NO_YEAR}
    by_day: dict[date, list[Mention]] = {}
    for mention in mentions:
        day = years.get(mention.value[5:10], mention.day) if mention.support == NO_YEAR else mention.day
        by_day.setdefault(day, []).append(mention)
    return by_day


def _cue(places: Places, paragraph: int, text: str, name: str) -> str:
    texts = places.passages.texts
    before = texts[paragraph][: max(texts[paragraph].find(text), 0)]
    if not before and paragraph and len(label := texts[paragraph - 1]) <= CUE_CHARS and not re.search(r"\d", label):
        before = label
    for words in (f"{before[-CUE_CHARS:]} {text}", name.replace("date", " ")):
        ends = {
            cue: match.end()
            for cue in ("modified", "published")
            for match in vocabulary.pattern("dates", cue).finditer(words)
        }
        if ends:
            return max(ends, key=ends.__getitem__)
    return ""


class _Context:
    def __init__(self, places: Places, on_page: list[Mention], stated: list[Mention], days: list[date]) -> None:
        self.places, self.on_page, self.days = places, on_page, days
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
            "nearer_days": nan
            if nearest.paragraph is None
            else len({each.day for each in self.on_page[: self.on_page.index(nearest)]}),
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
