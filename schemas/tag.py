"""A tag: a span of one line that a tagger recognised."""

from typing import NamedTuple

from pagesight.schemas.geometry import Rect
from pagesight.schemas.table import Field, Table, Type


class Span(NamedTuple):
    """What a tagger finds in a string."""

    start: int
    end: int
    value: str
    """In normal form: a plain decimal, an ISO 8601 date or time, or the text itself."""
    support: float
    unit: str | None = None


class Tag(NamedTuple):
    name: str
    line: int
    start: int
    end: int
    text: str
    value: str
    unit: str | None
    support: float
    box: int
    x: float
    y: float
    width: float
    height: float

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


RECT_FIELDS = (
    Field("x", Type.FLOAT, "Left edge, in CSS pixels from the page's left."),
    Field("y", Type.FLOAT, "Top edge, in CSS pixels from the page's top."),
    Field("width", Type.FLOAT, "Width in CSS pixels."),
    Field("height", Type.FLOAT, "Height in CSS pixels."),
)
TAGS = Table(
    "tags",
    "A span of text that a tagger recognised.",
    (
        Field("name", Type.TEXT, "The tagger: price, date, person and so on."),
        Field("line", Type.INTEGER, "The number of its line among the page's readable lines."),
        Field("start", Type.INTEGER, "Its first character in the line."),
        Field("end", Type.INTEGER, "The character after its last."),
        Field("text", Type.TEXT, "The span as the page wrote it."),
        Field("value", Type.TEXT, "In normal form: a plain decimal, an ISO 8601 date or time, or the text."),
        Field("unit", Type.TEXT, "A price's currency, or the kind of an identifier."),
        Field("support", Type.FLOAT, "How sure the tagger is, from 0 to 1."),
        Field("box", Type.INTEGER, "The row in `boxes` where it starts."),
        *RECT_FIELDS,
    ),
)
