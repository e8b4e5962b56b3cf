"""Tags amounts of money. The value is a plain decimal, and the unit its ISO 4217 currency."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pagesight.schemas.boxes import Boxes
from pagesight.schemas.geometry import enclose
from pagesight.schemas.tag import Span, Tag
from pagesight.transforms.language import page_language
from pagesight.transforms.layout.lines import Line
from pagesight.transforms.layout.page import Layout
from pagesight.transforms.markup import meta_text
from pagesight.transforms.tag.amounts import CENTS_MARK, decimal_separator
from pagesight.transforms.tag.currency import PriceLocale, guess_locale
from pagesight.transforms.tag.element_names import element_meanings
from pagesight.transforms.tag.money import Amount, find_amounts
from pagesight.transforms.tag.price_cues import NOT_A_PRICE, Cue, cues_after, cues_before
from pagesight.transforms.tag.spans import span_to_tag

SIGNED_SUPPORT = 0.95
# A number with no sign, which a label or its element's name calls a price.
UNSIGNED_SUPPORT = 0.6
# A price for members only, or the high end of a range.
SECONDARY_SUPPORT = 0.5
# Money, but no price: a saving, an instalment, a fee, a threshold, a price per kilogram.
NOT_A_PRICE_SUPPORT = 0.15

# Cents are set at most this large beside the whole amount.
MAX_CENTS_SIZE = 0.85
# A sign or cents in a block of their own are at most this far from the number.
MAX_PART_GAP_EM = 1.0
MAX_UNSIGNED_LINE_CHARS = 24
# How many elements around a number may call it a price.
NAMING_ANCESTORS = 3

_UNKNOWN_LOCALE = PriceLocale()
_DIGIT = re.compile(r"\d")
_CENTS = re.compile(r"[.,]? ?\d\d(?![\d.,%])")
_BARE_NUMBER = re.compile(r"\D{0,4}\d[\d.,'’ ]*[-–]?\D{0,4}")
_STATED_CURRENCY = re.compile(r"""urrency(?:_?[cC]ode)?\\?["']?(?: content)?\s*[:=]\s*\\?["']([A-Z]{3})\b""")
_ENDS_IN_CENTS = re.compile(r"[.,]\d\d?$")


def find_prices(text: str, locale: PriceLocale = _UNKNOWN_LOCALE, *, unsigned: bool = False) -> Iterator[Span]:
    """The amounts of money in a string. With `unsigned`, the caller knows that a bare number is one too."""
    return _to_spans(text, find_amounts(text, locale), locale, unsigned)


def tag_prices(layout: Layout) -> Iterator[Tag]:
    locale, found = price_locale(layout), []
    taken = -1
    for number, line in enumerate(layout.lines):
        if number > taken and _DIGIT.search(line.text):
            text, marks = _mark_boxes(line, layout.boxes)
            lead, trail, parts = _parts_apart(layout, number, text, locale)
            taken = max(parts, default=taken)
            if amounts := find_amounts(lead + text + trail, locale):
                found.append((number, lead + text + trail, len(lead), marks, parts, amounts))
    proofs = Counter(decimal_separator(each.number) for *_, amounts in found for each in amounts if each.currency)
    if proofs["."] != proofs[","]:
        locale = locale._replace(decimal=max(".,", key=proofs.__getitem__))
    for number, text, shift, marks, parts, amounts in found:
        line = layout.lines[number]
        for span in _to_spans(text, amounts, locale, _is_unsigned_line(layout, number, text, amounts)):
            start, end = (max(0, at - shift - bisect_left(marks, at - shift)) for at in span[:2])
            tag = span_to_tag(layout, "price", number, span._replace(start=start, end=min(end, len(line.text))))
            yield _widen(tag, [layout.lines[part] for part in sorted([number, *parts])]) if parts else tag


def price_locale(layout: Layout) -> PriceLocale:
    """What the page's markup, scripts, address and language say about its money."""
    page = layout.page
    in_meta = meta_text(page.markup, "product:price:currency", "og:price:currency").upper()
    stated = Counter(_STATED_CURRENCY.findall(page.html))
    # A page that names many currencies holds a currency menu.
    codes = [code for code, count in stated.most_common(2) if count * 3 > stated.total()]
    language = page_language(layout)
    declared = page.language if page.language[:2].lower() == language[:2] else language
    return guess_locale(declared, page.url, (in_meta, *codes))


def _to_spans(text: str, amounts: list[Amount], locale: PriceLocale, unsigned: bool) -> Iterator[Span]:
    signed = [amount for amount in amounts if amount.currency]
    for amount in amounts:
        start, end = amount.span
        if not (amount.currency or unsigned or amount.has_cents or (signed and text[end : end + 2].strip() in "-–")):
            continue
        previous = max((each.span[1] for each in signed if each.end <= amount.start), default=0)
        following = next((each for each in signed if each.start >= amount.end), None)
        after = text[end : following.span[0] if following else None]
        cues = cues_before(text[previous:start], follows_amount=previous > 0) | cues_after(after)
        currency = amount.currency
        if not currency and following and cues_before(after, follows_amount=True) == Cue.RANGE_END:
            currency = following.after.currency if following.after else None
        if not (currency or unsigned or _is_unsigned_price(amount, cues, text, signed)):
            continue
        if (value := amount.value(locale)) is not None:
            support = _support(cues, signed=bool(currency))
            yield Span(start, end, format(value, "f"), support, currency or next(iter(locale.currencies), None))


def _is_unsigned_price(amount: Amount, cues: Cue, text: str, signed: list[Amount]) -> bool:
    """`Price: 24.99`, `249,-`, or the first of `30.00 24.00 €`."""
    if not amount.has_cents:
        return False
    beside_signed = (
        bool(signed) and not any(map(str.isalpha, text[: signed[0].span[0]])) and amount.end <= signed[0].start
    )
    return bool(cues & (Cue.LABEL | Cue.REGULAR)) or amount.number[-1] in "-–—" or beside_signed


def _support(cues: Cue, *, signed: bool) -> float:
    if cues & NOT_A_PRICE:
        return NOT_A_PRICE_SUPPORT
    if cues & (Cue.CONDITIONAL | Cue.RANGE_END):
        return SECONDARY_SUPPORT
    return SIGNED_SUPPORT if signed else UNSIGNED_SUPPORT


def _mark_boxes(line: Line, boxes: Boxes) -> tuple[str, list[int]]:
    """The line's text with a mark wherever a box starts cents or another number, and the marks' places in it."""
    text, marks = line.text, list[int]()
    for before, box, start in zip(line.boxes, line.boxes[1:], line.starts[1:], strict=False):
        at = start + len(marks)
        head = text[:at].rstrip()
        if not (head[-1:].isdigit() or (head[-1:] in (".", ",") and head[-2:-1].isdigit())):
            continue
        small = boxes.raised[box] or boxes.font_size[box] <= MAX_CENTS_SIZE * boxes.font_size[before]
        tight, whole = len(head) == at, not _ENDS_IN_CENTS.search(head)
        cents = _CENTS.match(boxes.text[box].strip()) and boxes.struck[box] == boxes.struck[before]
        if cents and whole and (small or tight or not head[-1].isdigit() or text[at] in ".,"):
            # Marks take the place of any spaces and separators, one for one.
            first, last = len(head.rstrip(".,")), at + len(text[at:]) - len(text[at:].lstrip("., "))
            if first == last:
                marks.append(at)
            text = text[:first] + CENTS_MARK * max(1, last - first) + text[last:]
        elif head[-1].isdigit() and text[at].isdigit() and (tight or not whole or small):
            marks.append(at)
            text = text[:at] + "|" + text[at:]
    return text, marks


def _parts_apart(layout: Layout, number: int, text: str, locale: PriceLocale) -> tuple[str, str, list[int]]:
    """What neighbouring lines add before and after a lone number: its sign and its cents. Also, those lines."""
    lines, lead, trail, parts = layout.lines, "", "", list[int]()
    if not _BARE_NUMBER.fullmatch(text):
        return lead, trail, parts
    for following in range(number + 1, min(number + 4, len(lines))):
        piece = lines[following].text
        if len(piece) > 8 or not _belong_together(layout.boxes, lines[following - 1], lines[following]):
            break
        whole = (text + trail).rstrip(".,")[-1].isdigit() and not _ENDS_IN_CENTS.search(text) and not trail.strip(".,")
        if whole and CENTS_MARK not in text and _is_cents(layout.boxes, lines[number], lines[following], locale):
            trail = ("" if text[-1] in ".," else CENTS_MARK) + piece.lstrip("., ")
        elif locale.currency_of(piece.rstrip("* ")) and text[0].isdigit():
            if number and locale.currency_of(lines[number - 1].text) and not _ends_a_price(lines, number - 1):
                break
            trail += " " + piece
        elif piece not in (".", ","):
            break
        parts.append(following)
    leads = number and text[0].isdigit() and " " not in trail and locale.currency_of(lines[number - 1].text)
    if leads and _belong_together(layout.boxes, lines[number - 1], lines[number]):
        lead = lines[number - 1].text
        parts.append(number - 1)
    return lead, trail, parts


def _ends_a_price(lines: list[Line], sign: int) -> bool:
    """Whether a lone sign follows its number: in a run of numbers and signs, the first line decides."""
    first = sign
    while first > 0 and lines[first - 1].text[0].isdigit() and _BARE_NUMBER.fullmatch(lines[first - 1].text):
        if first == 1 or lines[first - 2].text != lines[sign].text:
            return True
        first -= 2
    return False


def _is_cents(boxes: Boxes, whole: Line, line: Line, locale: PriceLocale) -> bool:
    cents = _CENTS.match(line.text)
    if not cents or (line.text[cents.end() :] and not locale.currency_of(line.text[cents.end() :].strip())):
        return False
    first, last = line.boxes[0], whole.boxes[-1]
    if boxes.struck[first] != boxes.struck[last]:
        return False
    small = boxes.font_size[first] <= MAX_CENTS_SIZE * boxes.font_size[last] and line.rect.y < whole.rect.bottom
    named = re.search("cent|fraction|decimal", boxes.classes[boxes.parent[first]], re.IGNORECASE)
    return bool(small or named or line.text[0] in ".," or whole.text[-1] in ".,")


def _belong_together(boxes: Boxes, left: Line, right: Line) -> bool:
    """Close on the screen, with next to nothing between them in the document."""
    em = max(boxes.font_size[left.boxes[-1]], boxes.font_size[right.boxes[0]])
    across = max(right.rect.x - left.rect.right, left.rect.x - right.rect.right)
    down = max(right.rect.y - left.rect.bottom, left.rect.y - right.rect.bottom)
    return bool(max(across, down) <= MAX_PART_GAP_EM * em) and right.boxes[0] - left.boxes[-1] <= 5


def _widen(tag: Tag, lines: list[Line]) -> Tag:
    x, y, width, height = enclose(line.rect for line in lines)
    return tag._replace(text=" ".join(line.text for line in lines), x=x, y=y, width=width, height=height)


def _is_unsigned_line(layout: Layout, number: int, text: str, amounts: list[Amount]) -> bool:
    """A number with no sign is a price if it is all but alone in its line, and its element or its label says so."""
    if any(each.currency for each in amounts) or len(text) > MAX_UNSIGNED_LINE_CHARS:
        return False
    if not (all(each.has_cents for each in amounts) or _BARE_NUMBER.fullmatch(text)):
        return False
    label = layout.lines[number - 1].text if number else ""
    labelled = len(label) <= MAX_UNSIGNED_LINE_CHARS and amounts[0].has_cents and Cue.LABEL in cues_before(label)
    return labelled or _named_price(layout, layout.lines[number].boxes[0])


def _named_price(layout: Layout, box: int) -> bool:
    boxes = layout.boxes
    if boxes.tag[box] in ("input", "select"):
        return False
    return any(
        "price" in element_meanings(boxes, each)
        or (layout.page.markup.microdata and boxes.attributes(each).get("itemprop") in ("price", "lowPrice"))
        for each in islice(boxes.ancestors(box), NAMING_ANCESTORS)
    )
