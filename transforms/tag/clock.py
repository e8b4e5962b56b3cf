"""Reads a time of day, with its zone."""

import re

from pagesight.schemas.tag import Span

SUPPORT = 0.9
# In hours from UTC. Abbreviations that several zones share (CST, IST) and those that hide daylight saving (ET) are
# left out: a time without a zone is better than one with the wrong zone.
_ZONES = {
    **dict.fromkeys(("Z", "UTC", "GMT", "WET"), 0),
    **dict.fromkeys(("BST", "CET", "MEZ", "WEST"), 1),
    **dict.fromkeys(("CEST", "MESZ", "EET", "SAST"), 2),
    "EEST": 3,
    "MSK": 3,
    "WIB": 7,
    "SGT": 8,
    "HKT": 8,
    "JST": 9,
    "KST": 9,
    "AEST": 10,
    "AEDT": 11,
    "NZST": 12,
    "NZDT": 13,
    "EDT": -4,
    "EST": -5,
    "CDT": -5,
    "MDT": -6,
    "MST": -7,
    "PDT": -7,
    "PST": -8,
}
_TIME = (
    r"(?P<hour>\d\d?)(?:(?:[:h]|\.(?=\d\d ?(?i:uhr|[ap]\.?m)))"
    r"(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?(?![\d:])"
    r"|(?= ?(?i:[ap]\.?m)\b))"
    r"(?: ?(?P<half>(?i:[ap]))\.?(?i:m)\b\.?| Uhr)?"
    r"(?: ?\(?(?P<zone>[A-Z]{1,4})\b\)?)?"
    r"(?:(?:(?<=[A-Z])|(?<=:\d\d:\d\d) |(?<=\d))(?P<sign>[+−-])(?P<hours>\d\d?)(?::?(?P<minutes>[034][05]))?(?![\d:]))?"
)
# Between a date and its time stand punctuation and at most two short words: "at", "um", "a las", "г. в".
_BETWEEN = r"[\s,.|·•@/–—-]{0,4}(?:[^\W\d]{1,4}\.?,? ){0,2}"
_AFTER = re.compile(rf"(?:T|{_BETWEEN}){_TIME}")
_BEFORE = re.compile(rf"(?<![\d:.]){_TIME}(?={_BETWEEN}(?:[^\W\d]+day,? )?$)")


def time_after(text: str, offset: int) -> Span | None:
    """The time that follows `text[:offset]` directly."""
    return _read(_AFTER.match(text, offset))


def time_before(text: str, offset: int) -> Span | None:
    """The time that directly precedes `text[offset:]`."""
    return _read(_BEFORE.search(text, max(0, offset - 40), offset))


def _read(match: re.Match[str] | None) -> Span | None:
    if not match:
        return None
    hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "second"))
    if match["half"] and hour <= 12:
        hour = hour % 12 + 12 * (match["half"] in "pP")
    if hour > 23 or minute > 59 or second > 59:
        return None
    zone, end = _zone(match), match.end()
    if not zone and (match["zone"] or match["sign"]):
        end = len(match.string[: match.start("zone" if match["zone"] else "sign")].rstrip(" ("))
    return Span(match.start("hour"), end, f"{hour:02}:{minute:02}:{second:02}{zone}", SUPPORT)


def _zone(match: re.Match[str]) -> str:
    # In 10:00-11:30 the second time is no offset.
    is_offset = match["sign"] and (match["second"] or match["zone"] or match["sign"] == "+")
    if is_offset and int(match["hours"]) <= 14:
        return f"{'+' if match['sign'] == '+' else '-'}{int(match['hours']):02}:{int(match['minutes'] or 0):02}"
    return f"{_ZONES[match['zone']]:+03}:00" if match["zone"] in _ZONES else ""
