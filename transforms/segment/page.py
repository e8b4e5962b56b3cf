"""Segments one page, with any of the algorithms."""

from collections.abc import Callable

from pagesight.schemas.area import Area
from pagesight.schemas.segmenters import DEFAULT_SEGMENTER
from pagesight.transforms.layout.page import Layout
from pagesight.transforms.segment.grouping import grouping
from pagesight.transforms.segment.pieces import Partition, Pieces
from pagesight.transforms.segment.tree import build_areas

ALGORITHMS: dict[str, Callable[[Pieces], Partition]] = {"grouping": grouping}


def segment_page(layout: Layout, algorithm: str = DEFAULT_SEGMENTER) -> list[Area]:
    pieces = Pieces(layout)
    return build_areas(pieces, ALGORITHMS[algorithm](pieces) if len(pieces) else Partition([-1], pieces.rows))
