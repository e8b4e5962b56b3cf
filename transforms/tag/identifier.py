"""Tags labelled identifiers. The unit is the kind: `sku`, `gtin`, `mpn`, or `code` where the label is vague."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pagesight.schemas.tag import Span, Tag
from pagesight.transforms import vocabulary
from pagesight.transforms.layout.page import Layout
from pagesight.transforms.tag.spans import span_to_tag

SUPPORT = {"gtin": 0.98, "sku": 0.9, "mpn": 0.85, "code": 0.55}
# Running text names other things' codes; a product's own stands in a short line.
MAX_LINE_CHARS = 120
MAX_LABEL_CHARS = 40
MAX_CODE_CHARS = 40

_CODE = re.compile(r"(?<![A-Za-z0-9])[A-Za-z0-9]+(?:[-_./+][A-Za-z0-9]+)*")
_SPACED_DIGITS = re.compile(r"\d+(?:[ -]\d+)*(?:-?X)?")
_CAPITALS = re.compile(r"[A-Z0-9][A-Z0-9./-]*(?: [A-Z0-9][A-Z0-9./-]*){1,3}")
_CODE_LIKE = re.compile(r"\d|[A-Z]{2}|[a-z][-_][a-z]")
_FILLER = " .:：#№º°-–\u200e\u200f"


def gtin_of(text: str) -> str | None:
    """The digits of a barcode number whose check digit is right. An ISBN of ten digits becomes one of thirteen."""
    digits = re.sub(r"[ -]", "", text.strip())
    if re.fullmatch(r"[0-9]{9}[0-9X]", digits):
        if sum((10 - at) * (10 if digit == "X" else int(digit)) for at, digit in enumerate(digits)) % 11:
            return None
        return f"978{digits[:9]}{_check_digit('978' + digits[:9])}"
    well_formed = re.fullmatch(r"[0-9]{8}|[0-9]{12,14}", digits) and digits.strip("0")
    return digits if well_formed and int(digits[-1]) == _check_digit(digits[:-1]) else None


def find_identifiers(text: str, label: str = "") -> Iterator[Span]:
    """`label` is the text before this one, as in the cell to its left."""
    done = 0
    for code in _CODE.finditer(text):
        start = code.start()
        if start < done or not _CODE_LIKE.search(code[0]):
            continue
        lead = text[max(done, start - MAX_LABEL_CHARS) : start]
        kind = label_kind(lead if lead.strip(_FILLER) or done else label)
        if kind and not label_kind(code[0]) and (span := _read_code(text, code, kind, lead or label)):
            done = span.end
            yield span


def tag_identifiers(layout: Layout) -> Iterator[Tag]:
    label = ""
    for number, line in enumerate(layout.lines):
        if len(line.text) <= MAX_LINE_CHARS and _CODE_LIKE.search(line.text):
            # Without styles, a label and the values around it run together; the boxes still part them.
            glued = [start for start in line.starts[1:] if line.text[start - 1] != " "]
            pieces = list(zip([0, *glued], [*glued, len(line.text)], strict=True))
            for start, end in pieces:
                before = line.text[:start][-MAX_LABEL_CHARS:] if start else label
                for span in find_identifiers(line.text[start:end], before):
                    placed = span._replace(start=span.start + start, end=span.end + start)
                    yield span_to_tag(layout, "identifier", number, placed)
        label = line.text if len(line.text) <= MAX_LABEL_CHARS else ""


@lru_cache(maxsize=4096)
def label_kind(text: str) -> str | None:
    """The kind of identifier that the text announces at its end."""
    bare = text.rstrip(_FILLER)
    if not bare:
        return None
    matches = [(match, kind) for kind in SUPPORT for match in vocabulary.pattern("identifiers", kind).finditer(text)]
    if not matches:
        return None
    best, kind = max(matches, key=lambda each: (each[0].end(), len(each[0][0])))
    rest = bare[best.end() :].split()
    # A shop's name may follow a full label, as in "Item number Acme:".
    if rest and not (kind != "code" and len(rest) <= 2 and text.rstrip().endswith(":")):
        return None
    return None if vocabulary.pattern("identifiers", "other").search(text, 0, best.start()) else kind


def _read_code(text: str, code: re.Match[str], kind: str, label: str) -> Span | None:
    start, end = code.span()
    if kind == "gtin":
        spaced = _SPACED_DIGITS.match(text, start)
        for each in (code, spaced):
            if each and (gtin := gtin_of(each[0])):
                return Span(start, each.end(), gtin, SUPPORT[kind], kind)
        return None
    if kind != "code" and _CAPITALS.fullmatch(text, start) and not label_kind(text[end:].rpartition(" ")[0]):
        end = len(text)
    value = text[start:end]
    has_digit = any(map(str.isdigit, value))
    marked = label.rstrip().endswith((":", "：", "#", ".")) or kind == "sku"
    if kind == "code" and not (has_digit and len(value) >= (3 if marked else 5)):
        return None
    if not (2 <= len(value) <= MAX_CODE_CHARS and (has_digit or marked)) or value.upper() in ("N/A", "NA", "N.A"):
        return None
    return Span(start, end, value, SUPPORT[kind], kind)


def _check_digit(digits: str) -> int:
    return -sum(int(digit) * (1 if at % 2 else 3) for at, digit in enumerate(reversed(digits))) % 10
