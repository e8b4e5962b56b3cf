"""Grouping, the bottom-up segmentation of FitLayout (Milička and Burget).

Boxes with a background or a border of their own nest by geometric containment. Inside each, the pieces of one line
are joined, and then neighbouring lines of one style that no separator divides.
"""

import numpy as np

from pagesight.schemas.boxes import Mask
from pagesight.transforms.segment.pieces import Partition, Pieces
from pagesight.transforms.segment.spatial import Rows, areas_of, components, facing_pairs, smallest_containers

# A wider gap ends a line.
MAX_LINE_GAP_EM = 1.5
# White space is a separator from this size on: between columns, and between rows.
MIN_SEPARATOR_EM = (3.0, 1.5)


def grouping(pieces: Pieces) -> Partition:
    boxes = pieces.boxes
    distinct = np.flatnonzero((pieces.sets_apart | (boxes.borders > 0)) & pieces.among & ~pieces.mask)
    distinct = distinct[np.argsort(-areas_of(pieces.box_edges[distinct]), kind="stable")]
    frames = pieces.box_edges[distinct]
    frame_parents = 1 + smallest_containers(frames, frames, before=np.arange(len(frames)))
    frame_of = 1 + smallest_containers(pieces.edges, frames)

    is_empty = ~np.isin(1 + np.arange(len(frames)), np.concatenate((frame_of, frame_parents)))
    leaves = _group(pieces, frame_of, rules=distinct[is_empty])
    leaf_parents = np.zeros(leaves.max() + 1, np.intp)
    leaf_parents[leaves] = frame_of
    return Partition([-1, *frame_parents.tolist(), *leaf_parents.tolist()], 1 + len(frames) + leaves)


def _group(pieces: Pieces, frame_of: Rows, rules: Rows) -> Rows:
    """Each piece's leaf. `rules` are empty frames, such as `<hr>`: pieces cannot see each other through one."""
    edges, em = np.vstack((pieces.edges, pieces.box_edges[rules])), pieces.boxes.font_size[pieces.rows]
    pairs = []
    for axis in (0, 1):
        first, second, gaps = facing_pairs(edges, axis)
        real = np.maximum(first, second) < len(pieces)
        first, second = first[real], second[real]
        gaps_em = gaps[real] / np.maximum(np.minimum(em[first], em[second]), 1)
        joined = _same_style(pieces, first, second) & (gaps_em < MIN_SEPARATOR_EM[axis])
        if axis == 0:
            joined |= pieces.is_text[first] & pieces.is_text[second] & (gaps_em <= MAX_LINE_GAP_EM)
        joined &= frame_of[first] == frame_of[second]
        pairs.append((first[joined], second[joined]))
    firsts, seconds = map(np.concatenate, zip(*pairs, strict=True))
    return components(len(pieces), firsts, seconds)


def _same_style(pieces: Pieces, first: Rows, second: Rows) -> Mask:
    boxes, one, other = pieces.boxes, pieces.rows[first], pieces.rows[second]
    looks = (boxes.kind, boxes.font_size, boxes.font_weight, boxes.italic, boxes.color)
    same: Mask = np.all([look[one] == look[other] for look in looks], axis=0)
    return same
