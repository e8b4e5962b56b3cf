"""Reads numbers as the world writes them: `1,299.50`, `1.299,50`, `1 299,-`, `1'299.50`, `1,29,900`, `١٢٫٥`."""

import re
from decimal import Decimal
from unicodedata import digit

CENTS_MARK = "\u2396"
"""Stands for a decimal separator that the page shows by type alone, as with raised cents."""

_SPACES = " \u00a0\u202f\u2009"
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
NUMBER = re.compile(
    rf"""(?<!\d)
    (?:\d{{1,3}}(?:[{_SPACES}]\d{{3}})+(?!\d) | \d{{1,3}}(?:,\d\d)+,\d{{3}}(?!\d)
       | \d{{1,3}}(?:[.,'’٬]\d{{3}})+(?!\d) | \d+)
    (?:(?:[.,٫:]|{CENTS_MARK}+)(?:(?<!:)\d+|[-–—]{{1,2}}(?!\d)) | [.,]?[{_SUPERSCRIPTS}]{{2}})?""",
    re.VERBOSE,
)
_PLAIN = str.maketrans(
    {"٫": CENTS_MARK} | dict.fromkeys(_SPACES + "'’٬", "") | {raised: str(n) for n, raised in enumerate(_SUPERSCRIPTS)}
)
# No price or quantity has more digits; longer runs are identifiers.
MAX_DIGITS = 15


def parse_number(text: str, decimal: str | None = None) -> Decimal | None:
    """The first number in `text`, with the digits that it has.

    One separator before three digits, as in `1.250`, groups thousands unless it is the `decimal` separator.
    """
    match = NUMBER.search(text)
    if not match:
        return None
    number = match[0].rstrip("-–—").rstrip(".,:٫" + CENTS_MARK)
    if number[-1] in _SUPERSCRIPTS:
        number = number[:-2].rstrip(".,") + CENTS_MARK + number[-2:]
    if not number.isdigit() or not number.isascii():
        number = "".join(str(digit(each, each)) for each in number.translate(_PLAIN))
    at = max(map(number.rfind, (".", ",", CENTS_MARK)))
    if at < 0:
        whole, fraction = number, ""
    else:
        whole, mark, fraction = number[:at], number[at], number[at + 1 :]
        only_mark = match[0][:at].isdecimal() and match[0][at] == mark
        could_group = mark != CENTS_MARK and len(fraction) == 3 and whole[0] != "0"
        if could_group and (mark in whole or (only_mark and len(whole) <= 3 and mark != decimal)):
            whole, fraction = whole + fraction, ""
        whole = "".join(filter(str.isdigit, whole))
    if len(whole + fraction) > MAX_DIGITS:
        return None
    return Decimal(f"{whole}.{fraction}" if fraction else whole)


def decimal_separator(number: str) -> str | None:
    """The separator that this number proves to be the decimal one, if it proves any."""
    if len(number) > 2 and number[0] == "0" and number[1] in ".,":
        return number[1]
    return number[-3] if len(number) > 3 and number[-3] in ".," and number[-2:].isdigit() else None
