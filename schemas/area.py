"""An area: one node of the tree that a segmenter makes."""

from dataclasses import dataclass, field

from pagesight.schemas.geometry import Rect
from pagesight.schemas.table import Field, Table, Type
from pagesight.schemas.tag import RECT_FIELDS

LABELS = ("header", "navigation", "title", "content", "table", "image", "logo", "footer", "advertisement", "none")


@dataclass(slots=True)
class Area:
    """A page's areas are a list with parents first and leaves in reading order. The fields are those of `AREAS`."""

    parent: int
    x: float
    y: float
    width: float
    height: float
    boxes: list[int] = field(default_factory=list)
    text: str = ""
    label: str = "none"
    importance: float = 0.0
    template: bool = False

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.width, self.height)


def blocks_of(areas: list[Area]) -> list[Area]:
    """The leaves, in reading order."""
    return [area for area in areas if area.boxes]


AREAS = Table(
    "areas",
    "A node of a page's area tree. The leaves are its blocks, in reading order.",
    (
        Field("parent", Type.INTEGER, "The position of its parent among the page's areas; -1 for the root."),
        *RECT_FIELDS,
        Field("boxes", Type.INTEGER, "A leaf's rows in `boxes`; empty for an inner node.", many=True),
        Field("text", Type.TEXT, "A leaf's text."),
        Field("label", Type.TEXT, "What the block is: header, navigation, content and so on.", choices=LABELS),
        Field("importance", Type.FLOAT, "Its share of the page's weight. Those of the leaves add up to 1."),
        Field("template", Type.BOOLEAN, "Whether the block repeats across the site's pages."),
    ),
)
