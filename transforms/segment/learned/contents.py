"""Describes any set of pieces by what is in it and where it lies. Sums over pieces make that cheap for many sets."""

from typing import Any
from urllib.parse import urlsplit

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from pagesight.schemas.boxes import Kind, Mask
from pagesight.transforms.segment.learned.hints import BIT, word_hints
from pagesight.transforms.segment.outline import Outline
from pagesight.transforms.segment.spatial import BOTTOM, LEFT, RIGHT, TOP, Edges, areas_of

Columns = dict[str, NDArray[Any]]
Sums = NDArray[np.float64]

# A line this long is part of a sentence, and no label.
LONG_LINE_CHARS = 45
# Smaller pictures are icons and bullets.
MIN_PICTURE_PX = 40
# A short line with a currency sign or two decimals. The price tagger is surer, and costs more than segmenting does.
_PRICE = r"^\D{0,12}(\p{Sc}\s?\d|\d[\d.,\s]*\p{Sc}|\d+[.,]\d\d(\s|$))[^/]{0,14}$"
_HOME_PATHS = ("", "/", "/index.html", "/index.htm", "/index.php", "/home")


class Contents:
    def __init__(self, outline: Outline, hints: NDArray[np.int64], advertised: Mask) -> None:
        self.outline, self.layout = outline, outline.pieces.layout
        columns = _piece_measures(outline, hints) | {"advertisement": advertised}
        self._names = list(columns)
        self.measures: Sums = np.array(list(columns.values()), np.float64).T
        """One row per piece. Their sums describe a set."""
        self._characters_before = np.concatenate(([0], np.cumsum(columns["characters"])))

    def describe(self, sums: Sums, edges: Edges, first: NDArray[np.intp]) -> Columns:
        """For sets with these sums, these enclosing rectangles, and these first pieces."""
        total = dict(zip(self._names, sums.T, strict=True))
        characters, area = np.maximum(total["characters"], 1), np.maximum(areas_of(edges), 1)
        left, top, right, bottom = self.outline.edges[0].tolist()
        page_width, page_height = max(right - left, 1), max(bottom - top, 1)
        width, height = edges[:, RIGHT] - edges[:, LEFT], edges[:, BOTTOM] - edges[:, TOP]
        page_characters = max(self._characters_before[-1], 1)
        before = self._characters_before[first]
        counts = ("pieces", "characters", "paragraphs", "links", "headings", "pictures", "icons", "widgets", "prices")
        return {
            **{name: total[name] for name in (*counts, "home", "logo", "advertisement", "copyright", "h1")},
            **{f"{name}_share": total[name] / characters for name in ("linked", "long", "bold", "listed", "in_cell")},
            "heading_share": total["heading_characters"] / characters,
            "font_size": total["size"] / characters / max(self.layout.body_font_size, 1),
            "external_share": total["external"] / np.maximum(total["links"], 1),
            "characters_per_link": total["linked"] / np.maximum(total["links"], 1),
            "characters_per_paragraph": total["characters"] / np.maximum(total["paragraphs"], 1),
            "links_per_paragraph": total["links"] / np.maximum(total["paragraphs"], 1),
            "plain_characters": total["characters"] - total["linked"],
            "text_share": total["characters"] / page_characters,
            "text_before": before / page_characters,
            "text_after": 1 - (before + total["characters"]) / page_characters,
            "picture_cover": total["picture_area"] / area,
            "text_cover": total["text_area"] / area,
            "width": width,
            "height": height,
            "aspect": width / np.maximum(height, 1),
            "area": area,
            "area_share": area / (page_width * page_height),
            "width_share": width / page_width,
            "height_share": height / page_height,
            "from_left": (edges[:, LEFT] - left) / page_width,
            "from_right": (right - edges[:, RIGHT]) / page_width,
            "from_top": edges[:, TOP] - top,
            "from_bottom": bottom - edges[:, BOTTOM],
            "middle": (edges[:, TOP] + height / 2 - top) / page_height,
        }


def _piece_measures(outline: Outline, hints: NDArray[np.int64]) -> Columns:
    pieces = outline.pieces
    boxes, rows, layout = pieces.boxes, pieces.rows, pieces.layout
    members, characters, area = rows.tolist(), layout.characters[rows], areas_of(pieces.edges)
    links = np.array([boxes.link[row] for row in members], object)
    linked = links != ""
    starts_link = linked & np.append(True, links[1:] != links[:-1])
    starts_paragraph = pieces.is_text & np.append(True, (np.diff(boxes.block[rows]) != 0) | ~pieces.is_text[:-1])
    is_widget = ~pieces.is_text & (boxes.kind[rows] == Kind.ELEMENT) & ~boxes.filled[rows] & ~linked
    is_large = np.minimum(boxes.width[rows], boxes.height[rows]) >= MIN_PICTURE_PX
    inside = {
        hint: (outline.count_above(hints & BIT[hint] > 0) > 0)[outline.owner] for hint in ("h", "h1", "li", "logo")
    }
    named = np.zeros(len(rows), np.int64)
    named[~pieces.is_text] = [word_hints(boxes.image[row][-60:]) for row in rows[~pieces.is_text].tolist()]
    texts = boxes.table["text"].take(rows)
    site = urlsplit(layout.page.url)
    origin, host = f"{site.scheme}://{site.netloc}", (site.hostname or "").removeprefix("www.")
    external, home = np.zeros((2, len(rows)), np.bool_)
    external[starts_link] = [host not in link for link in links[starts_link]]
    home[starts_link] = [link.removeprefix(origin) in _HOME_PATHS for link in links[starts_link]]
    return {
        "pieces": np.ones(len(rows)),
        "characters": characters,
        "paragraphs": starts_paragraph,
        "links": starts_link,
        "external": external,
        "home": home,
        "headings": starts_paragraph & inside["h"],
        "h1": inside["h1"],
        "pictures": ~pieces.is_text & ~is_widget & is_large,
        "icons": ~pieces.is_text & ~is_widget & ~is_large,
        "widgets": is_widget,
        "logo": inside["logo"] | (named & BIT["logo"] > 0),
        "copyright": pc.match_substring(texts, "©").to_numpy(),
        "prices": pc.match_substring_regex(texts, _PRICE).to_numpy(),
        "linked": characters * linked,
        "long": characters * (characters >= LONG_LINE_CHARS),
        "bold": characters * (boxes.font_weight[rows] > 500),
        "listed": characters * inside["li"],
        "in_cell": characters * (hints[outline.owner] & BIT["td"] > 0),
        "heading_characters": characters * inside["h"],
        "size": characters * boxes.font_size[rows],
        "picture_area": area * ~pieces.is_text,
        "text_area": area * pieces.is_text,
    }
