"""Draws a page's misses on it: the true value in green, and what was extracted instead in red."""

from collections.abc import Iterator, Sequence
from typing import Any

from pagesight.evaluation.matching import as_list, letters, same_name, same_number, shingles
from pagesight.evaluation.tally import Tally
from pagesight.schemas.geometry import Rect
from pagesight.schemas.record import Record
from pagesight.transforms.draw.layers import GREEN, RED, Layer, Mark
from pagesight.transforms.extract.view import View

# A paragraph is in a body that holds this share of its runs of words.
MIN_SHARE_IN_BODY = 0.5
# A short value can occur all over a page.
MAX_PLACES = 5
_LINE_PX = 18


def miss_layers(view: View, records: Sequence[Record], misses: Sequence[Tally]) -> list[Layer]:
    """A value that is not on the screen is named in the page's top left corner."""
    expected: list[tuple[Rect | None, str]] = []
    got: list[tuple[Rect | None, str]] = []
    for miss in misses:
        if miss.field == "body":
            expected += ((rect, "body: left out") for rect in _only_in(view, miss.expected or "", miss.got))
            got += ((rect, "body: not part of it") for rect in _only_in(view, miss.got, miss.expected or ""))
        elif miss.field in ("snippets", "records"):
            for side, values, label in ((expected, miss.expected, "missing"), (got, miss.got, "unwanted")):
                side += (place for value in values for place in _places(view, miss.field, value, label))
        else:
            values = as_list(miss.expected)
            expected += (place for value in values for place in _places(view, miss.field, value, "expected"))
            evidence = records[0].evidence.get(miss.field) if len(records) == 1 else None
            got.append((evidence.rect if evidence else None, f"{miss.field}: got {describe(miss.got)}"))
    corners = (Rect(0, _LINE_PX * row, 1, 1) for row in range(1, len(expected) + len(got) + 1))
    return [
        Layer(name, [Mark(rect or next(corners), label) for rect, label in side], color=color)
        for name, side, color in (("expected", expected, GREEN), ("extracted", got, RED))
    ]


def describe(value: Any) -> str:
    if isinstance(value, dict):
        return " ".join(str(value[key]) for key in ("name", "headline", "price") if value.get(key))
    return ", ".join(map(describe, value)) or "nothing" if isinstance(value, list) else str(value or "nothing")


def _places(view: View, field: str, value: Any, label: str) -> list[tuple[Rect | None, str]]:
    text = (value.get("name") or value.get("headline")) if isinstance(value, dict) else value
    if field in ("price", "regular_price"):
        tags = [tag for tag in view.tags("price") if same_number(text, tag.value)]
    else:
        tags = [tag for tag in view.tags("date") if field.startswith("date") and tag.value[:10] == str(text)[:10]]
    rects: list[Rect | None] = [tag.rect for tag in tags]
    if not rects and (wanted := letters(text)) and "price" not in field:
        rects += (each.rect for each in view.paragraphs if wanted in letters(each.text) or same_name(text, each.text))
    return [(rect, f"{field}: {label} {describe(value)}") for rect in rects[:MAX_PLACES] or [None]]


def _only_in(view: View, body: str, other: str) -> Iterator[Rect]:
    inside, outside = shingles(body), shingles(other)
    for paragraph in view.paragraphs:
        runs = shingles(paragraph.text)
        if (runs & inside).total() >= MIN_SHARE_IN_BODY * runs.total() > (runs & outside).total():
            yield paragraph.rect
