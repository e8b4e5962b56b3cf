"""Finds times of day that stand without a date: `9:05 am`, `7h05`, `20.15 Uhr`, `19時30分`."""

import re
from collections.abc import Iterator

from pagesight.schemas.tag import Span
from pagesight.transforms.tag.clock import SUPPORT, time_after

# `20.15` and `7h` may as well be a number and a duration.
LOOSE_SUPPORT = 0.6

_START = re.compile(r"(?<![\d:.,$€£])\d")
_LOOSE = re.compile(
    r"([01]?\d|2[0-4])(?:\.([0-5]\d)(?![\d%]|[.,]\d| ?[€%])| ?[hH時时시](?: ?([0-5]?\d)[分분]?)?(?!\w)| Uhr)"
)


def find_times(text: str) -> Iterator[Span]:
    """Each value is ISO 8601, without a zone."""
    at = 0
    while digit := _START.search(text, at):
        at = digit.start()
        if (span := time_after(text, at)) and span.start == at:
            yield span._replace(value=span.value[: len("00:00:00")])
            at = span.end
        elif loose := _LOOSE.match(text, at):
            support = LOOSE_SUPPORT if loose[2] or loose[0][-1] in "hH" else SUPPORT
            yield Span(at, loose.end(), f"{int(loose[1]) % 24:02}:{int(loose[2] or loose[3] or 0):02}:00", support)
            at = loose.end()
        else:
            at += 1
