"""A value that a rule found, with its evidence. Its confidence depends on which sources gave it."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from pagesight.schemas.geometry import Rect
from pagesight.schemas.record import Evidence

Value = TypeVar("Value", covariant=True)

# The screen and the markup agree.
CONFIRMED = 0.98
# Markup alone, or a label on the screen alone.
STATED = 0.9
# Inferred from how the page looks.
INFERRED = 0.75
# Picked from several that would do, as a description or a category path is.
GUESSED = 0.5


@dataclass(frozen=True, slots=True)
class Found(Generic[Value]):
    value: Value
    evidence: Evidence


Plain = TypeVar("Plain")


def from_markup(value: Plain, text: str | None = None) -> Found[Plain]:
    return Found(value, Evidence(str(value) if text is None else text, None, "markup", STATED))


def from_screen(value: Plain, text: str, rect: Rect, confidence: float, stated: object = None) -> Found[Plain]:
    """`stated` is what the markup says of the same field, if anything."""
    if stated is None or stated == "":
        return Found(value, Evidence(text, rect, "visual", confidence))
    if stated == value:
        return Found(value, Evidence(text, rect, "visual", CONFIRMED))
    return Found(value, Evidence(text, rect, "visual", min(confidence, STATED), str(stated)))
