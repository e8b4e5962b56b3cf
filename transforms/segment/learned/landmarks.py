"""Nodes that say what they are: a main heading, a table of data, a marked advertisement, a menu, a logo.

The labelled pages hold too few of these to learn them from, and most predate HTML5. They are always blocks of their
own, and keep their label whatever the model thinks.
"""

import numpy as np

from pagesight.schemas.boxes import Mask
from pagesight.transforms.segment.learned.contents import Columns
from pagesight.transforms.segment.learned.features import Features
from pagesight.transforms.segment.spatial import Rows

# A node with more text than this is no heading, though its tag says so.
MAX_TITLE_CHARS = 200
# A table of data has short cells; one that lays out a page has long ones, or links.
MIN_TABLE_ROWS, MAX_CELL_CHARS, MAX_TABLE_LINKED_SHARE = 2, 60, 0.5
MIN_NAVIGATION_LINKED_SHARE = 0.5
MIN_LIST_LINKS, MIN_LIST_LINKED_SHARE = 3, 0.9
# A logo lies within this distance of the top of the page.
MAX_LOGO_TOP_PX, MAX_LOGO_CHARS = 200, 40


def landmarks(features: Features) -> dict[int, str]:
    """The label of each such node. None lies inside another, except a logo."""
    outline, nodes = features.outline, features.nodes
    is_logo = (
        (nodes["is_logo"] | ((nodes["home"] == 1) & (nodes["links"] == 1) & (nodes["in_navigation"] == 0)))
        & (nodes["from_top"] < MAX_LOGO_TOP_PX)
        & (nodes["links"] <= 1)
        & (nodes["characters"] <= MAX_LOGO_CHARS)
        & ((nodes["pictures"] > 0) | (nodes["font_size"] > 1) | nodes["is_logo"])
    )
    is_nav = np.zeros(len(outline.pieces.boxes), np.bool_)
    is_nav[outline.pieces.boxes.elements("nav")] = True
    is_menu = nodes["is_ul"] & (nodes["in_navigation"] > 0) & is_link_list(nodes)
    kinds = {
        "navigation": (outline.any_member(is_nav) & (nodes["linked_share"] >= MIN_NAVIGATION_LINKED_SHARE)) | is_menu,
        "table": _data_tables(features),
        "title": nodes["is_h1"] & (nodes["characters"] > 0) & (nodes["characters"] <= MAX_TITLE_CHARS),
        "advertisement": outline.sums(features.advertised) == nodes["pieces"],
    }
    any_kind = np.any(list(kinds.values()), axis=0)
    any_kind[0] = False
    outermost = any_kind & (outline.count_above(any_kind) == 1)
    found = {node: label for label, is_kind in kinds.items() for node in np.flatnonzero(is_kind & outermost).tolist()}
    return found | dict.fromkeys((np.flatnonzero(is_logo[1:])[:1] + 1).tolist(), "logo")


def is_link_list(columns: Columns) -> Mask:
    lists: Mask = (columns["links"] >= MIN_LIST_LINKS) & (columns["linked_share"] >= MIN_LIST_LINKED_SHARE)
    lists &= columns["pictures"] == 0
    return lists


def _data_tables(features: Features) -> Mask:
    outline, nodes = features.outline, features.nodes

    def within(values: Mask) -> Rows:
        running = np.concatenate(([0], np.cumsum(values)))
        return running[outline.end] - running[:-1]

    cells, rows = within(nodes["is_td"] & (nodes["characters"] > 0)), within(nodes["is_tr"] & (nodes["children"] > 1))
    tables: Mask = (
        nodes["is_table"]
        & (within(nodes["is_table"]) == 1)
        & (rows >= MIN_TABLE_ROWS)
        & (cells >= 2 * rows)
        & (nodes["characters"] <= MAX_CELL_CHARS * cells)
        & ((nodes["linked_share"] < MAX_TABLE_LINKED_SHARE) | (within(nodes["is_th"]) > 0))
    )
    return tables
