"""A passage: a paragraph that a reader can see, and how prominent it looks."""

from enum import StrEnum
from typing import NamedTuple


class Prominence(StrEnum):
    LARGE = "large"
    """Set clearly larger than the page's running text."""
    MAIN = "main"
    SIDE = "side"
    """The page's own, but beside its main content."""
    TEMPLATE = "template"
    """The site's frame: header, menus, footer, and whatever repeats from page to page."""


class Passage(NamedTuple):
    prominence: Prominence
    text: str
