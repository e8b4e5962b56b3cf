"""The features of each node of a page's outline: its contents, its markup, and how it sits among its relatives."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pagesight.schemas.boxes import Kind
from pagesight.transforms.segment.advertisements import advertisements
from pagesight.transforms.segment.learned.contents import Columns, Contents
from pagesight.transforms.segment.learned.hints import BIT, node_hints
from pagesight.transforms.segment.outline import Outline
from pagesight.transforms.segment.pieces import Pieces
from pagesight.transforms.segment.spatial import BOTTOM, LEFT, RIGHT, TOP, Rows

_INHERITED_HINTS = ("header", "footer", "navigation", "advertisement", "logo", "content", "article", "side", "ul")
_PARENT_FEATURES = (
    *("characters", "text_share", "linked_share", "long_share", "headings", "width_share", "height"),
    *("children", "largest_child", "like_children", "headed_children", "is_ul", "is_tr", "is_article", "is_module"),
)
_CHILD_FEATURES = ("is_p", "is_h", "is_ul", "is_li", "is_div", "is_module", "is_article", "framed", "anonymous")


class Features:
    def __init__(self, pieces: Pieces) -> None:
        self.outline = Outline(pieces)
        self.hints = node_hints(self.outline)
        self.advertised = advertisements(pieces.layout)[pieces.rows]
        """For each piece, whether it is in a marked advertisement."""
        self.contents = Contents(self.outline, self.hints, self.advertised)

    @cached_property
    def markup(self) -> Columns:
        """What each node is and what it is inside of."""
        outline, pieces = self.outline, self.outline.pieces
        boxes = pieces.boxes
        columns: Columns = {f"is_{hint}": self.hints & bit > 0 for hint, bit in BIT.items()}
        columns |= {f"in_{hint}": outline.count_above(columns[f"is_{hint}"]) for hint in _INHERITED_HINTS}
        painted, bordered = outline.any_member(pieces.sets_apart), outline.any_member(boxes.borders > 0)
        return columns | {
            "anonymous": boxes.kind[outline.outer] == Kind.TEXT,
            "painted": painted,
            "bordered": bordered,
            "framed": painted | bordered,
            "wrappers": np.diff(outline.member_starts, append=len(outline.members)),
            "depth": outline.count_above(np.ones(len(outline), np.bool_)),
            "children": np.bincount(outline.parent[1:], minlength=len(outline)),
            "element_width": boxes.width[outline.outer],
            "element_height": boxes.height[outline.outer],
        }

    @cached_property
    def nodes(self) -> Columns:
        outline = self.outline
        own = self.contents.describe(outline.sums(self.contents.measures), outline.edges, outline.first) | self.markup
        own |= _among_siblings(outline, own)
        own |= _children(outline, own)
        parent = np.maximum(outline.parent, 0)
        own |= {f"parent_{name}": own[name][parent] for name in _PARENT_FEATURES}
        own |= {f"of_parent_{name}": own[name] / np.maximum(own[name][parent], 1) for name in ("area", "width")}
        return own


def as_table(columns: Columns) -> NDArray[np.float32]:
    return np.array(list(columns.values()), np.float32).T


def _among_siblings(outline: Outline, own: Columns) -> Columns:
    pieces, edges, parent = outline.pieces, outline.edges, np.maximum(outline.parent, 0)
    boxes, characters = pieces.boxes, own["characters"]
    kinds: dict[tuple[int, str, str], int] = {}
    kind = np.array(
        [
            kinds.setdefault((above, boxes.tag[box], boxes.classes[box].partition(" ")[0]), len(kinds))
            for above, box in zip(outline.parent.tolist(), outline.outer.tolist(), strict=True)
        ]
    )
    in_order = np.argsort(outline.parent, kind="stable")
    follows = outline.parent[in_order[1:]] == outline.parent[in_order[:-1]]
    previous, following = np.full((2, len(outline)), -1)
    previous[in_order[1:][follows]], following[in_order[:-1][follows]] = in_order[:-1][follows], in_order[1:][follows]
    lead = pieces.rows[outline.first]
    lead_size = boxes.font_size[lead] / max(pieces.layout.body_font_size, 1)
    return {
        "of_parent_text": characters / np.maximum(characters[parent], 1),
        "like_siblings": np.bincount(kind)[kind],
        "like_siblings_text": np.bincount(kind, characters)[kind] / np.maximum(characters[parent], 1),
        "lead_size": lead_size,
        "headed": own["is_h"][outline.owner[outline.first]] & ~own["is_h"],
        "after_heading": (previous >= 0) & own["is_h"][previous],
        "font_contrast": own["font_size"] - own["font_size"][parent],
        "link_contrast": own["linked_share"] - own["linked_share"][parent],
        **_gaps(edges, previous, "previous"),
        **_gaps(edges, following, "next"),
    }


def _gaps(edges: NDArray[np.float32], other: Rows, name: str) -> Columns:
    across = np.maximum(edges[:, LEFT] - edges[other, RIGHT], edges[other, LEFT] - edges[:, RIGHT])
    down = np.maximum(edges[:, TOP] - edges[other, BOTTOM], edges[other, TOP] - edges[:, BOTTOM])
    return {
        f"{name}_across": np.where(other >= 0, across, np.nan),
        f"{name}_down": np.where(other >= 0, down, np.nan),
    }


def _children(outline: Outline, own: Columns) -> Columns:
    parents, share = outline.parent[1:], own["of_parent_text"][1:]

    def total(values: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.bincount(parents, values, len(outline)).astype(np.float64)

    def most(values: NDArray[np.float64]) -> NDArray[np.float64]:
        largest = np.zeros(len(outline))
        np.maximum.at(largest, parents, values.astype(np.float64))
        return largest

    return {
        **{f"children_{name}": total(share * own[name][1:]) for name in _CHILD_FEATURES},
        "largest_child": most(share),
        "like_children": most(own["like_siblings"][1:]),
        "headed_children": total(own["headed"][1:]),
        "children_link_spread": total(share * np.abs(own["link_contrast"][1:])),
        "children_font_spread": total(share * np.abs(own["font_contrast"][1:])),
        "children_width": total(share * own["width"][1:]) / np.maximum(own["width"], 1),
        "children_gap_down": most(np.nan_to_num(own["next_down"][1:])),
        "children_gap_across": most(np.nan_to_num(own["next_across"][1:])),
    }
