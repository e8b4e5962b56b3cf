"""Finds the true label of each leaf of a page's area tree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagesight.evaluation.labelled import KLARNA_ATTRIBUTE, KLARNA_LABELS, LabelledPage
from pagesight.evaluation.matching import as_list, same_name, same_number, same_text
from pagesight.schemas.boxes import Mask
from pagesight.transforms.extract.areas.network import LABELS
from pagesight.transforms.extract.areas.news import CLASSES
from pagesight.transforms.extract.areas.nodes import Nodes

Leaves = Sequence[int] | NDArray[np.intp]

# A linked heading with this much plain text after it introduces an article; without, it only teases one.
MIN_SUMMARY_CHARS = 70
# A link as long as a headline, in a list of such links, is a short news item.
MIN_ITEM_WORDS, MIN_ITEMS = 5, 3
# A date line has a date, perhaps with an author, and little else.
MAX_DATE_LINE_CHARS = 70
UNKNOWN = -1
_MENU_NAMES = ("nav", "menu")


class AreaLabels(NamedTuple):
    of_node: NDArray[np.intp]
    """Positions in the list of labels, where 0 is "none"; or `UNKNOWN`."""
    known: tuple[str, ...]
    """The labels that were looked for on this page."""


def product_labels(page: LabelledPage, nodes: Nodes) -> AreaLabels:
    """From Klarna's attribute; else from the truth's rectangles and values."""
    boxes, truth = page.page.boxes, page.truth
    if marked := boxes.attribute(KLARNA_ATTRIBUTE):
        leaves = {
            label: _leaves_of(page, nodes, [box for box, value in marked.items() if value.lower() == name])
            for name, label in KLARNA_LABELS.items()
        }
        return _labels(nodes, LABELS, leaves)
    names = [
        leaf for leaf, text in enumerate(nodes.text) if any(same_name(n, text) for n in as_list(truth.get("name")))
    ]
    prices = [
        int(nodes.node_of_box[tag.box])
        for tag in page.view.tags("price")
        if any(same_number(price, tag.value) for price in as_list(truth.get("price"))) and not boxes.struck[tag.box]
    ]
    images = [leaf for leaf, box in enumerate(nodes.box) if boxes.image[box] in as_list(truth.get("image"))]
    found: dict[str, Leaves] = {
        "name": _biggest(page, nodes, names),
        "price": _biggest(page, nodes, [leaf for leaf in prices if leaf >= 0]),
        "image": [leaf for leaf in images if leaf >= nodes.first_leaf],
    }
    found |= {label: leaves for label, leaves in _in_rectangles(page, nodes, LABELS).items() if len(leaves)}
    return _labels(nodes, LABELS, {label: leaves for label, leaves in found.items() if len(leaves)})


def news_labels(page: LabelledPage, nodes: Nodes) -> AreaLabels:
    """From the truth's rectangles; else from what the HTML says, which the classifier never sees."""
    if marked := _in_rectangles(page, nodes, CLASSES):
        return _labels(nodes, CLASSES, marked)
    boxes, texts = page.page.boxes, nodes.text
    in_heading = boxes.inside(boxes.elements("h1", "h2", "h3", "h4"))[nodes.box]
    in_menu, in_list = _menus(page)[nodes.box], boxes.inside(boxes.elements("li"))[nodes.box]
    links = [leaf for leaf, text in enumerate(texts) if text and boxes.link[nodes.box[leaf]]]
    titles = [leaf for leaf in links if in_heading[leaf] and len(texts[leaf].split()) >= 3]
    items = [leaf for leaf in links if in_list[leaf] and len(texts[leaf].split()) >= MIN_ITEM_WORDS]
    dates = [int(nodes.node_of_box[tag.box]) for tag in page.view.tags("date")]
    main = [leaf for leaf, text in enumerate(texts) if text and same_text(page.truth.get("headline"), text)]

    def summarised(leaf: int) -> bool:
        following = range(leaf + 1, min(leaf + 3, len(nodes)))
        return any(len(texts[at]) >= MIN_SUMMARY_CHARS and not boxes.link[nodes.box[at]] for at in following)

    # Later labels win.
    found: dict[str, Leaves] = {
        "menu": [leaf for leaf in links if in_menu[leaf] and len(texts[leaf].split()) < MIN_ITEM_WORDS],
        "date": [leaf for leaf in dates if leaf >= 0 and len(texts[leaf]) <= MAX_DATE_LINE_CHARS],
        "short-item": items if len(items) >= MIN_ITEMS else [],
        "teaser": titles,
        "headline": [leaf for leaf in titles if summarised(leaf)],
        "main-headline": _biggest(page, nodes, main) if page.truth.get("headline") else [],
    }
    labels = _labels(nodes, CLASSES, found)
    # Any other link may be a menu or a teaser that the HTML does not call one.
    labels.of_node[[leaf for leaf in links if not labels.of_node[leaf]]] = UNKNOWN
    return labels


def _labels(nodes: Nodes, names: Sequence[str], leaves: dict[str, Leaves]) -> AreaLabels:
    of_node = np.zeros(len(nodes), np.intp)
    for label, found in leaves.items():
        of_node[found] = names.index(label)
    return AreaLabels(of_node, tuple(leaves))


def _leaves_of(page: LabelledPage, nodes: Nodes, elements: list[int]) -> Leaves:
    """An empty element, such as a cart icon drawn by a style, is stood for by the leaves that lie on it."""
    boxes = page.page.boxes
    shown = nodes.showing(boxes.inside(elements))
    return shown if len(shown) else _within(nodes, [boxes.rect(box) for box in elements if boxes.visible[box]])


def _in_rectangles(page: LabelledPage, nodes: Nodes, names: Sequence[str]) -> dict[str, Leaves]:
    marked = page.truth.get("areas", {})
    return {label: _within(nodes, marked[label]) for label in names[1:] if label in marked}


def _within(nodes: Nodes, rects: Sequence[Sequence[float]]) -> Leaves:
    """The leaves whose centre lies in one of the rectangles."""
    across, down = (nodes.rects[:, :2] + nodes.rects[:, 2:] / 2).T
    inside = np.zeros(len(nodes), np.bool_)
    for x, y, width, height in rects:
        inside |= (x <= across) & (across <= x + width) & (y <= down) & (down <= y + height)
    return np.flatnonzero(inside & nodes.is_leaf)


def _biggest(page: LabelledPage, nodes: Nodes, leaves: list[int]) -> Leaves:
    """A value is often repeated in small print: in a breadcrumb, or on another product."""
    sizes = page.page.boxes.font_size[nodes.box[leaves]]
    return [leaf for leaf, size in zip(leaves, sizes, strict=True) if size == sizes.max()]


def _menus(page: LabelledPage) -> Mask:
    boxes = page.page.boxes
    lists = boxes.elements("ul", "ol")
    named = [
        box
        for box in lists
        for holder in (box, boxes.parent[box])
        if any(name in f"{boxes.id[holder]} {boxes.classes[holder]}".lower() for name in _MENU_NAMES)
    ]
    roles = [box for box, role in boxes.attribute("role").items() if role in ("navigation", "menu", "menubar")]
    return boxes.inside([*boxes.elements("nav"), *named, *roles])
