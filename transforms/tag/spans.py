"""Places the spans that a tagger finds in a line on the page."""

from pagesight.schemas.tag import Span, Tag
from pagesight.transforms.layout.page import Layout


def span_to_tag(layout: Layout, name: str, line_number: int, span: Span) -> Tag:
    line, (start, end, value, support, unit) = layout.lines[line_number], span
    rect = line.span_rect(layout.boxes, start, end)
    return Tag(name, line_number, start, end, line.text[start:end], value, unit, support, line.box_at(start), *rect)
