"""Puts together a price that a page sets in pieces: raised cents, or a sign in a block of its own."""

import re

from pagesight.schemas.boxes import Boxes
from pagesight.transforms.layout.lines import Line
from pagesight.transforms.layout.page import Layout
from pagesight.transforms.tag.amounts import CENTS_MARK
from pagesight.transforms.tag.currency import PriceLocale
from pagesight.transforms.tag.scales import SCALE_LETTER

# Cents are set at most this large beside the whole amount.
MAX_CENTS_SIZE = 0.85
# A sign or cents in a block of their own are at most this far from the number, on the screen and in the box tree.
MAX_PART_GAP_EM = 1.0
MAX_PART_GAP_BOXES = 5
MAX_PART_CHARS = 8

BARE_NUMBER = re.compile(r"\D{0,4}\d[\d.,'’ ]*[-–]?\D{0,4}")
_CENTS = re.compile(r"[.,]? ?\d\d(?![\d.,%])")
_NO_CENTS = re.compile(r"[-–—]{1,2}(?! ?\S?\d)")
_THOUSANDS = re.compile(r"[^\w\s]?\d\d?")
_GROUP = re.compile(r"\d{3}(?!\d)")
_ENDS_IN_CENTS = re.compile(r"[.,]\d\d?$")


def mark_boxes(line: Line, boxes: Boxes) -> tuple[str, list[int]]:
    """The line's text with a mark wherever a box starts cents, another number or a size, and the marks' places."""
    text, marks = line.text, list[int]()
    for before, box, start in zip(line.boxes, line.boxes[1:], line.starts[1:], strict=False):
        at = start + len(marks)
        head = text[:at].rstrip()
        if not (head[-1:].isdigit() or (head[-1:] in (".", ",") and head[-2:-1].isdigit())):
            continue
        small = boxes.raised[box] or boxes.font_size[box] <= MAX_CENTS_SIZE * boxes.font_size[before]
        tight, whole = len(head) == at, not _ENDS_IN_CENTS.search(head)
        cents = _CENTS.match(boxes.text[box].strip()) and boxes.struck[box] == boxes.struck[before]
        cents_follow = cents and (small or tight or not head[-1].isdigit() or text[at] in ".,")
        if whole and (cents_follow or (boxes.raised[box] and _NO_CENTS.match(text, at))):
            # Marks take the place of any spaces and separators, one for one.
            first, last = len(head.rstrip(".,")), at + len(text[at:]) - len(text[at:].lstrip("., "))
            if first == last:
                marks.append(at)
            text = text[:first] + CENTS_MARK * max(1, last - first) + text[last:]
        elif head[-1].isdigit() and (
            (text[at].isdigit() and not _continues_number(boxes, before, box)) or SCALE_LETTER.match(text, at)
        ):
            marks.append(at)
            text = text[:at] + "|" + text[at:]
    return text, marks


def _continues_number(boxes: Boxes, before: int, box: int) -> bool:
    """Thousands may have an element of their own, but the 15 of "Phone 15" is no part of the 799 beside it."""
    alike = boxes.font_size[box] == boxes.font_size[before] and boxes.struck[box] == boxes.struck[before]
    return bool(alike and _THOUSANDS.fullmatch(boxes.text[before].strip()) and _GROUP.match(boxes.text[box].strip()))


def parts_apart(layout: Layout, number: int, text: str, locale: PriceLocale) -> tuple[str, str, list[int]]:
    """What neighbouring lines add before and after a lone number: its sign and its cents. Also, those lines."""
    lines, lead, trail, parts = layout.lines, "", "", list[int]()
    if not BARE_NUMBER.fullmatch(text):
        return lead, trail, parts
    for following in range(number + 1, min(number + 4, len(lines))):
        piece = lines[following].text
        if len(piece) > MAX_PART_CHARS or not _belong_together(layout.boxes, lines[following - 1], lines[following]):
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
    while first > 0 and lines[first - 1].text[0].isdigit() and BARE_NUMBER.fullmatch(lines[first - 1].text):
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
    return bool(max(across, down) <= MAX_PART_GAP_EM * em) and right.boxes[0] - left.boxes[-1] <= MAX_PART_GAP_BOXES
