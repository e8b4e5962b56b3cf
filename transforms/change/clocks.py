"""Tells a line that shows the passing of time from one that states a time."""

import re
from datetime import datetime, timedelta

from pagesight.transforms import vocabulary
from pagesight.transforms.tag.date import MAX_LABEL_CHARS, find_dates

_TIME = re.compile(r"(?<![\d:])\d\d?:\d\d(?P<seconds>:\d\d(?:\.\d+)?)?(?![\d:])(?: ?[ap]\.?m\b\.?)?", re.IGNORECASE)
_COUNTDOWN = re.compile(r"(?:\d+ ?[dhms]\b[ :]*){2,}")
_WORD = re.compile(r"[^\W\d_]+")
_MARK = "\0"
# A weekday or a zone may stand beside a clock.
_MAX_BARE_WORDS = 1
# Time zones put a page's "today" up to this far from ours.
_SAME_DAY = timedelta(days=2)


def without_clocks(text: str, language: str, now: datetime) -> str:
    """With a mark in place of today's date, a relative time, a countdown, or a running clock.

    "Doors open at 19:30" keeps its time: a time is a clock only if it has seconds, stands alone, or is called one.
    """
    if len(text) > MAX_LABEL_CHARS:
        return _TIME.sub(lambda time: _MARK if time["seconds"] else time[0], text)
    called_a_clock = bool(vocabulary.pattern("clocks", "running").search(text))
    rest = text
    for span in reversed(find_dates(text, language, now)):
        written = text[span.start : span.end]
        is_relative = span.value != _value_tomorrow(written, language, now) and not _TIME.search(written)
        is_today = abs(datetime.fromisoformat(span.value).date() - now.date()) < _SAME_DAY
        if called_a_clock or is_today or is_relative or any(time["seconds"] for time in _TIME.finditer(written)):
            rest = rest[: span.start] + _MARK + rest[span.end :]
    rest = _COUNTDOWN.sub(_MARK, rest)
    stands_alone = len(_WORD.findall(_TIME.sub("", rest))) <= _MAX_BARE_WORDS and len(_TIME.findall(rest)) <= 1
    rest = _TIME.sub(lambda time: _MARK if time["seconds"] or called_a_clock or stands_alone else time[0], rest)
    return vocabulary.pattern("clocks", "weekday").sub("", rest) if _MARK in rest else rest


def _value_tomorrow(written: str, language: str, now: datetime) -> str | None:
    """What counts from the time of the fetch, as "3 hours ago" does, comes out differently."""
    spans = find_dates(written, language, now + timedelta(days=1))
    return spans[0].value if spans else None
