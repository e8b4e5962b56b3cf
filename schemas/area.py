"""An area: one node of the tree that a segmenter makes."""

from dataclasses import dataclass, field

from pagesight.schemas.table import Field, Table, Type
from pagesight.schemas.tag import RECT_FIELDS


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


AREAS = Table(
    "areas",
    "A node of a page's area tree. The leaves are its blocks, in reading order.",
    (
        Field("parent", Type.INTEGER, "The position of its parent among the page's areas; -1 for the root."),
        *RECT_FIELDS,
        Field("boxes", Type.INTEGER, "A leaf's rows in `boxes`; empty for an inner node.", many=True),
        Field("text", Type.TEXT, "A leaf's text."),
        Field("label", Type.TEXT, "What the block is: header, navigation, content and so on."),
        Field("importance", Type.FLOAT, "The block's weight in the page, from 0 to 1."),
        Field("template", Type.BOOLEAN, "Whether the block repeats across the site's pages."),
    ),
)
