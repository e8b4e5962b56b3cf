"""Decides whether an extracted value is the true one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from typing import Any

from pagesight.schemas.product import UNAVAILABLE
from pagesight.transforms.tag.number import find_numbers

SHINGLE_WORDS = 4
# Two names are one product if they share this much of their words, or half as much when one contains the other.
MIN_SHARED_WORDS, MIN_SHARED_WORDS_IF_CONTAINED = 0.7, 0.5
_WORD = re.compile(r"\w+")


def words(text: Any) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", "" if text is None else str(text)).casefold())


def letters(text: Any) -> str:
    """Without case, spaces or punctuation."""
    return "".join(words(text))


def shingles(text: str) -> Counter[tuple[str, ...]]:
    """Every run of four words; a shorter text is one run."""
    found = _WORD.findall(text)
    if len(found) < SHINGLE_WORDS:
        return Counter([tuple(found)] if found else [])
    return Counter(zip(*(found[start:] for start in range(SHINGLE_WORDS)), strict=False))


def same_number(true: Any, found: Any) -> bool:
    try:
        return Decimal(str(true)) == Decimal(str(found))
    except InvalidOperation:
        return False


def same_name(true: Any, found: Any) -> bool:
    """A brand in front or a cut-off end is the same product; another colour of a short name is not."""
    first, second = set(words(true)), set(words(found))
    if not first or not second:
        return False
    contained = first <= second or second <= first
    return len(first & second) / len(first | second) >= (
        MIN_SHARED_WORDS_IF_CONTAINED if contained else MIN_SHARED_WORDS
    )


def same_text(true: Any, found: Any) -> bool:
    return letters(true) == letters(found)


def same_shown_value(true: Any, found: Any) -> bool:
    """For a field of a custom model: the text as the page shows it, or the one number or the date that it states.

    What could be read in two ways is read as American: `3/4/2025` is in March, and `1,250` is over a thousand.
    """
    true, found = str(true), str(found)
    if true == found:
        return True
    if date := re.match(r"(\d{1,2})([/.])(\d{1,2})\2(\d{4})", true):
        first, second = int(date[1]), int(date[3])
        month, day = (first, second) if date[2] == "/" and first <= 12 else (second, first)
        if found.startswith(f"{date[4]}-{month:02}-{day:02}"):
            return True
    if re.fullmatch(r"-?\d+(\.\d+)?", found):
        numbers = list(find_numbers(true, "."))
        return len(numbers) == 1 and same_number(numbers[0].value, found)
    return words(true) == words(found)


def _same_day(true: Any, found: Any) -> bool:
    return str(true)[:10] == str(found)[:10]


def _same_set(true: Any, found: Any) -> bool:
    return set(map(letters, as_list(true))) == set(map(letters, as_list(found)))


def _same_stock(true: Any, found: Any) -> bool:
    return (true in UNAVAILABLE) == (found in UNAVAILABLE)


def _identical(true: Any, found: Any) -> bool:
    return str(true) == str(found)


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


SAME: dict[str, Callable[[Any, Any], bool]] = {
    "name": same_name,
    "price": same_number,
    "regular_price": same_number,
    "currency": _identical,
    "availability": _same_stock,
    "sku": _identical,
    "gtin": _identical,
    "mpn": _identical,
    "brand": same_text,
    "image": _identical,
    "description": same_name,
    "rating": same_number,
    "review_count": same_number,
    "breadcrumbs": _same_set,
    "headline": same_text,
    "authors": _same_set,
    "date_published": _same_day,
    "date_modified": _same_day,
    "language": same_text,
}
"""The fields of a product or an article that are right or wrong as a whole."""
