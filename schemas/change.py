"""What the segment stage stores about a revisit."""

from typing import Literal, get_args

from pagesight.schemas.crawl import PAGE_ID
from pagesight.schemas.table import Field, Table, Type

ChangeKind = Literal["added", "removed", "moved", "edited"]
CHANGE_KINDS: tuple[ChangeKind, ...] = get_args(ChangeKind)

CHANGES = Table(
    "changes",
    "A revisited page, compared with its previous capture.",
    (
        PAGE_ID,
        Field("previous_run_id", Type.TEXT, "The run that made the previous capture."),
        Field("score", Type.FLOAT, "How much changed, weighted by importance: from 0, nothing, to 1, everything."),
        Field("structure", Type.FLOAT, "How much of the markup or of the look is new. From 0.5 on it is a redesign."),
        *(Field(kind, Type.INTEGER, f"How many blocks were {kind}.") for kind in CHANGE_KINDS),
    ),
)
DIGESTS = Table(
    "digests",
    "What the next revisit of a page is compared with.",
    (
        PAGE_ID,
        Field("digest", Type.JSON, "Its blocks, its paragraphs and pictures, and its kinds of element and style."),
    ),
)
