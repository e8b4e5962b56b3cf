"""Answers questions about where a box sits in a shop's page: in a menu, in another product's card, near a third box."""

import re
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urldefrag

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from pagesight.schemas.boxes import Ints, Kind, Mask
from pagesight.transforms import vocabulary
from pagesight.transforms.extract.view import View
from pagesight.transforms.tag.element_names import element_meanings
from pagesight.transforms.tag.price_cues import MAX_BEFORE_CHARS, cues_before
from pagesight.transforms.tag.stock import read_availability
from pagesight.transforms.tag.title import HEADINGS

# A card holds a picture, a name, a price and a few words; more text than this makes a section.
MIN_CARD_CHARS, MAX_CARD_CHARS = 12, 600
# In anything longer, a picture or a heading may be there for other reasons.
MAX_TIGHT_CARD_CHARS = 160
MIN_NAME_CHARS = 3
MAX_SECTION_HEADING_CHARS = 70
# A page that links to style sheets, yet has this share of its lines in the browser's default font, has lost them.
MIN_DEFAULT_FONT_SHARE = 0.6

_MEANING_OF_TAG = {"nav": "chrome", "footer": "chrome", "header": "header", "aside": "slider", "dialog": "dialog"}
_STYLE_SHEET = re.compile(r"""rel=["']?stylesheet""")


class _Counts(NamedTuple):
    """For each box, how many there are under it; the last is a running total."""

    linked_characters: NDArray[np.float64]
    linked_pictures: NDArray[np.float64]
    linked_headings: NDArray[np.float64]
    prices: NDArray[np.float64]
    headings_before: NDArray[np.int64]


class Structure:
    def __init__(self, view: View) -> None:
        self.view, self.boxes = view, view.boxes
        self.parent: list[int] = self.boxes.parent.tolist()
        self.end: list[int] = self.boxes.end.tolist()
        self._around: dict[tuple[int, int], frozenset[str]] = {}

    @cached_property
    def line_starts(self) -> Ints:
        """Each line's first box."""
        return np.array([line.boxes[0] for line in self.view.lines], np.int32)

    @cached_property
    def characters_before(self) -> list[int]:
        """For each box, how much readable text precedes it; the last item is the whole page's."""
        return [0, *np.cumsum(self.view.characters).tolist()]

    @cached_property
    def leads_away(self) -> Mask:
        """Inside a link to another page."""
        links, own = self.boxes.table["link"], urldefrag(self.view.page.url).url
        here = pc.or_(pc.equal(links, own), pc.starts_with(links, own + "#"))
        away: Mask = pc.and_not(pc.match_substring_regex(links, "^(http|file)"), here).to_numpy()
        return away

    @cached_property
    def lost_styles(self) -> bool:
        """Then the page also shows what its style sheets would hide: menus, templates, messages for other states."""
        fonts = [self.boxes.font_family[box] for box in self.line_starts.tolist()]
        default = fonts.count("Times New Roman") > MIN_DEFAULT_FONT_SHARE * len(fonts)
        return default and bool(_STYLE_SHEET.search(self.view.page.html))

    def contains(self, outer: int, box: int) -> bool:
        return outer <= box < self.end[outer]

    def characters_in(self, box: int) -> int:
        return self.characters_before[self.end[box]] - self.characters_before[box]

    def characters_between(self, first: int, second: int) -> int:
        return abs(self.characters_before[first] - self.characters_before[second])

    def common_ancestor(self, box: int, other: int) -> int:
        while box > 0 and not box <= other < self.end[box]:
            box = self.parent[box]
        return max(box, 0)

    def line_of(self, box: int) -> int:
        """The number of the first line that starts at this box or after it."""
        return int(np.searchsorted(self.line_starts, box))

    def near(self, box: int, levels: int) -> frozenset[str]:
        """What the names of the closest few elements around a box mean."""
        found = frozenset[str]()
        for _ in range(levels):
            if (box := self.parent[box]) < 0:
                break
            found |= element_meanings(self.boxes, box)
        return found

    def around(self, box: int, anchor: int = -1) -> frozenset[str]:
        """What the elements around a box mean, short of those that also hold `anchor`, or most of the page."""
        path = []
        found, most = frozenset[str](), self.characters_before[-1] / 2
        while (box := self.parent[box]) >= 0 and not self.contains(box, anchor):
            if (known := self._around.get((box, anchor))) is not None:
                found = known
                break
            if anchor < 0 and self.characters_in(box) > most:
                break
            path.append(box)
        for each in reversed(path):
            found |= element_meanings(self.boxes, each)
            if meaning := _MEANING_OF_TAG.get(self.boxes.tag[each]):
                found |= {meaning}
            self._around[each, anchor] = found
        return found

    def card(self, box: int, anchor: int) -> dict[str, float]:
        """Signs that a box belongs to something else with a name of its own, apart from the one at `anchor`."""
        signs = {"repeated": 0.0, "card_link": 0.0, "card_picture": 0.0, "card_heading": 0.0, "card_name": 0.0}
        counts, inner = self._counts, box
        while (box := self.parent[box]) >= 0 and not self.contains(box, anchor) and not signs["card_link"]:
            if (size := self.characters_in(box)) > MAX_CARD_CHARS:
                break
            links, pictures, linked_headings = (each[box] > 0 for each in counts[:3])
            repeated = counts.prices[self.parent[box]] > counts.prices[box] and self._has_twin(box, anchor)
            if size <= MAX_TIGHT_CARD_CHARS:
                signs["card_picture"] = float(pictures)
                signs["card_heading"] = float(counts.headings_before[inner] > counts.headings_before[box])
                signs["card_name"] = max(signs["card_name"], float(self._opens_with_name(box, inner)))
            signs["card_link"] = float(linked_headings or (links and (repeated or signs["card_picture"])))
            signs["repeated"] = max(signs["repeated"], float(repeated and size > MIN_CARD_CHARS))
        return signs

    def _opens_with_name(self, holder: int, box: int) -> bool:
        """Before the box, in another element, come words that are no label: no colon, and no price."""
        if self._counts.prices[holder] > 2 or self.characters_between(holder, box) < MIN_NAME_CHARS:
            return False
        words = holder + int(self.view.characters[holder:box].argmax())
        text = self.boxes.text[words].strip()
        own = self.parent[words] != holder and not self._counts.prices[self.parent[words]]
        return own and text[-1:].isalnum() and not cues_before(text[-MAX_BEFORE_CHARS:]) and not read_availability(text)

    def headings_between(self, first: int, second: int) -> int:
        return max(0, int(self._counts.headings_before[second] - self._counts.headings_before[first]))

    def _has_twin(self, box: int, anchor: int) -> bool:
        """A neighbour of the same make that also holds a price."""
        boxes, parent = self.boxes, self.parent[box]
        before = box - 1
        while before > parent and self.parent[before] != parent:
            before = self.parent[before]
        return any(
            parent < other < self.end[parent]
            and boxes.tag[other] == boxes.tag[box]
            and boxes.classes[other].split()[:1] == boxes.classes[box].split()[:1]
            and self._counts.prices[other] > 0
            and not self.contains(other, anchor)
            for other in (before, self.end[box])
        )

    @cached_property
    def _counts(self) -> _Counts:
        boxes, count = self.boxes, len(self.boxes)
        prices = boxes.subtree_sums(np.bincount([tag.box for tag in self.view.tags("price")], minlength=count))
        headings = np.bincount(boxes.elements(*HEADINGS), minlength=count) * (prices == 0)
        links = boxes.subtree_sums(self.view.characters * self.leads_away)
        pictures = boxes.subtree_sums((boxes.kind == Kind.IMAGE) & self.leads_away)
        return _Counts(links, pictures, boxes.subtree_sums(headings * links), prices, np.cumsum(headings) - headings)

    def related_sections(self, anchor: int) -> Mask:
        """What follows a heading such as "You may also like", as far as that heading reaches."""
        found = np.zeros(len(self.boxes), np.bool_)
        titles = self.view.tags("title")
        for at, tag in enumerate(titles):
            if len(tag.text) > MAX_SECTION_HEADING_CHARS or tag.box == anchor or self.boxes.link[tag.box]:
                continue
            if vocabulary.pattern("products", "related").search(tag.text):
                section = self.parent[tag.box]
                while section > 0 and self.characters_in(section) < len(tag.text) + 12:
                    section = self.parent[section]
                size = self.boxes.font_size[tag.box]
                peers = (each.box for each in titles[at + 1 :] if self._is_peer(each.box, size, tag.box))
                stop = min(self.end[section], next(peers, len(found)), anchor if anchor > tag.box else len(found))
                found[tag.box : stop] = True
        return found

    def _is_peer(self, box: int, size: float, heading: int) -> bool:
        return bool(self.boxes.font_size[box] >= size and self.boxes.depth[box] <= self.boxes.depth[heading])
