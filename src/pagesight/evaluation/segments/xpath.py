"""Finds an element in a box tree by its absolute XPath, such as `/html[1]/body[1]/div[2]`."""

import re

from pagesight.schemas.boxes import Boxes, Kind

_STEP = re.compile(r"([\w:.-]+)(?:\[([1-9]\d{0,8})\])?")


def is_absolute_path(xpath: str) -> bool:
    return xpath.startswith("/") and all(_STEP.fullmatch(step) for step in xpath[1:].split("/"))


def element_at(boxes: Boxes, xpath: str) -> int | None:
    """None if the page has no such element. The path must pass `is_absolute_path`."""
    found, start, stop = None, 0, len(boxes)
    for tag, number in _STEP.findall(xpath.lower()):
        found, left = start, int(number or 1)
        while found < stop:
            left -= boxes.tag[found] == tag and bool(boxes.kind[found] != Kind.TEXT)
            if not left:
                break
            found = int(boxes.end[found])
        else:
            return None
        start, stop = found + 1, int(boxes.end[found])
    return found
