"""Finds numbers, whole numbers and percentages, in the page's way of writing them."""

import re
from collections.abc import Iterator

from pagesight.schemas.tag import Span
from pagesight.transforms.tag.amounts import NUMBER, parse_number
from pagesight.transforms.tag.scales import LETTER_POWERS, SCALE_LETTER

# A number that is all of its text has the support 1; one lost in a sentence comes near this.
LEAST_SUPPORT = 0.5
# What is left of that for a part of a code, a date or a time, and for money or a percentage.
IN_CODE, WITH_SIGN = 0.3, 0.7

_MINUS = re.compile(r"(?<![\w.,%)])[-−–][$€£¥]?$")
_CODE_BEFORE, _CODE_AFTER = re.compile(r"(?:[A-Za-z]|\d[-/:.]|[A-Za-z]-)$"), re.compile(r"[-/:.]\d|[A-Za-z]+\d")
_PERCENT_AFTER, _PERCENT_BEFORE = re.compile(r" ?[%％٪]"), re.compile(r"%$")
_MONEY = re.compile(r"[$€£¥₹%]")


def find_numbers(text: str, decimal: str | None = None) -> Iterator[Span]:
    """`decimal` is the locale's separator, which settles `1.250`. `1.2k` is 1200."""
    for found in NUMBER.finditer(text):
        start, end = found.span()
        bare_fraction = text[start - 1 : start] == "." and text[max(0, start - 2) : start - 1] in ("", " ", "-")
        start -= bare_fraction
        if (value := parse_number("0" * bare_fraction + text[start:end], "." if bare_fraction else decimal)) is None:
            continue
        if scale := SCALE_LETTER.match(text, end):
            value, end = value.scaleb(LETTER_POWERS[scale[0]]), scale.end()
        if minus := _MINUS.search(text, max(0, start - 2), start):
            value, start = -value, minus.start()
        support = LEAST_SUPPORT + (1 - LEAST_SUPPORT) * (end - start) / len(text)
        if _CODE_BEFORE.search(text, max(0, start - 2), start) or _CODE_AFTER.match(text, end):
            support *= IN_CODE
        elif _MONEY.search(text, max(0, start - 2), end + 2):
            support *= WITH_SIGN
        yield Span(start, end, format(value, "f"), support)


def find_integers(text: str, decimal: str | None = None) -> Iterator[Span]:
    """`3.0` is whole, `3.5` is not."""
    for span in find_numbers(text, decimal):
        whole, point, fraction = span.value.partition(".")
        if not fraction.strip("0"):
            yield span._replace(value=whole, support=span.support * (WITH_SIGN if point else 1))


def find_percentages(text: str, decimal: str | None = None) -> Iterator[Span]:
    """The value is in percent: `12.5` for `12,5 %`."""
    for span in find_numbers(text, decimal):
        if sign := _PERCENT_AFTER.match(text, span.end):
            yield Span(span.start, sign.end(), span.value, 1.0)
        elif span.start and _PERCENT_BEFORE.match(text, span.start - 1, span.start):
            yield Span(span.start - 1, span.end, span.value, 1.0)
