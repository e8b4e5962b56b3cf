"""A page's artifacts, after FitLayout: the page, its area tree, its tagged chunks and its records.

Each has an id, and names the artifacts that it came from.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC
from functools import cached_property
from hashlib import blake2b
from typing import Any

import numpy as np

from pagesight.schemas.area import AREAS, Area
from pagesight.schemas.boxes import Kind
from pagesight.schemas.page import Page, page_id
from pagesight.schemas.record import Extraction
from pagesight.schemas.tag import Tag

FORMAT_VERSION = 1
_BOX_COLUMNS = ("parent", "tag", "text", "link", "image", "font_size", "font_weight", "struck")
_KIND_NAMES = {Kind.ELEMENT: "element", Kind.TEXT: "text", Kind.IMAGE: "image"}
_SIDES = ("x", "y", "width", "height")

Json = dict[str, Any]


@dataclass(frozen=True)
class Artifacts:
    page: Page
    areas: list[Area]
    algorithm: str
    tags: Sequence[Tag]
    extraction: Extraction
    model: str
    """The extractor's version."""

    @cached_property
    def id(self) -> str:
        """The same for every export of one capture. A saved file's time does not tell two captures apart."""
        page, boxes = self.page, self.page.boxes
        content = blake2b(boxes.x.tobytes() + "".join(boxes.text).encode(), digest_size=4).hexdigest()
        return f"urn:pagesight-capture:{page_id(page.url)}:{page.fetched_at.astimezone(UTC):%Y%m%dT%H%M%SZ}-{content}"

    def to_json(self) -> Json:
        page, tree, chunks = self.page, f"{self.id}/areas-{self.algorithm}", f"{self.id}/chunks"
        block_of = {box: at for at, area in enumerate(self.areas) for box in area.boxes}
        return {
            "format": FORMAT_VERSION,
            "page": {
                "id": self.id,
                "derived_from": [page.url],
                "fetched_at": page.fetched_at.isoformat(),
                **{name: getattr(page, name) for name in ("title", "language", "width", "height")},
                "boxes": self._boxes(),
            },
            "area_tree": {
                "id": tree,
                "derived_from": [self.id],
                "algorithm": self.algorithm,
                "areas": [_placed(area, AREAS.names) for area in self.areas],
            },
            "chunk_set": {
                "id": chunks,
                "derived_from": [tree],
                "chunks": [
                    _placed(tag, ("name", "text", "value", "unit", "support", "box")) | {"area": block_of.get(tag.box)}
                    for tag in self.tags
                ],
            },
            "record_set": {
                "id": f"{self.id}/records",
                "derived_from": [chunks],
                "model": self.model,
                "page_type": self.extraction.page_type,
                "records": [record.to_json() for record in self.extraction.records],
            },
        }

    def _boxes(self) -> list[Json]:
        boxes = self.page.boxes
        rects = np.column_stack([getattr(boxes, side) for side in _SIDES]).astype(np.float64).round(1).tolist()
        columns = (boxes.table.select(_BOX_COLUMNS).to_pylist(), rects, boxes.kind.tolist(), boxes.visible.tolist())
        colors = zip(boxes.color.tolist(), boxes.background.tolist(), strict=True)
        return [
            {"kind": _KIND_NAMES[kind], **row, "rect": rect, "visible": visible}
            | {"color": f"#{color:06x}", "background": f"#{background:06x}"}
            for row, rect, kind, visible, (color, background) in zip(*columns, colors, strict=True)
        ]


def _placed(row: Area | Tag, names: Sequence[str]) -> Json:
    values = {name: getattr(row, name) for name in names if name not in _SIDES}
    return values | {"rect": [round(getattr(row, side), 1) for side in _SIDES]}
