"""Finds the button that adds the product to the cart, and the link that opens the cart."""

import re
from collections.abc import Callable
from math import log1p
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from pagesight.schemas.boxes import Boxes, Mask
from pagesight.transforms import vocabulary
from pagesight.transforms.extract.product.structure import Structure
from pagesight.transforms.tag.element_names import element_meanings, meanings_of

MAX_LABEL_CHARS = 48
# The cart's link is above the product's name, or this close to the top of the page.
MAX_CART_TOP_PX = 300
# A link that only its words show to be the cart's is among the page's first.
MAX_PLAIN_LINKS = 40

_CART_PATH = (
    r"(?i)[/=](view|shopping|my)?[_-]?(cart|basket|bag|warenkorb|panier|carrito|carrello|carrinho|koszyk)([/.?#&]|$)"
)
_CHANGES_CART = re.compile(r"add|remove", re.IGNORECASE)


class Button(NamedTuple):
    box: int
    label: str
    support: float
    """1 where the label says "add to cart" in so many words; less for "buy", or for a telling class alone."""
    disabled: bool


def find_buy_buttons(structure: Structure) -> list[Button]:
    """Every control that offers to buy something, in document order."""
    boxes, found = structure.boxes, list[Button]()
    named = _has_name(boxes, r"(?i)btn|button|add.?to.?(cart|ba)")
    # Most links are menus. One that buys stays on the page, looks like a button, or has a telling address.
    buying = ~structure.leads_away | boxes.filled | _matches(boxes, "link", r"(?i)cart|basket|[/?&]add|buy")
    for box in np.flatnonzero(((structure.controls & buying) | named) & structure.view.readable).tolist():
        if structure.characters_in(box) <= MAX_LABEL_CHARS and (button := _read_button(structure, box)):
            # Of nested controls, the innermost is the button, unless it is only the label of a real one.
            if found and structure.contains(found[-1].box, box) and boxes.tag[found[-1].box] in ("button", "a"):
                continue
            while found and structure.contains(found[-1].box, box):
                found.pop()
            found.append(button)
    return found


def choose_buy_button(
    structure: Structure, buttons: list[Button], anchor: int, is_other: Callable[[int], bool]
) -> Button | None:
    """The one that belongs to the product whose name is at `anchor`."""

    def score(button: Button) -> float:
        box, around = button.box, structure.around(button.box, anchor)
        aside = not around.isdisjoint(("chrome", "dialog")) or bool(structure.boxes.fixed[box])
        distance = log1p(structure.characters_between(box, anchor) / 200)
        return 3 + 4 * button.support - 7 * is_other(box) - 1.5 * aside - 2 * (box < anchor) - distance

    scores = {button: score(button) for button in buttons}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] > 0 else None


def find_cart_link(structure: Structure, buttons: list[Button], anchor: int) -> int | None:
    boxes = structure.boxes
    at_top = boxes.y <= MAX_CART_TOP_PX
    possible = structure.controls & structure.view.readable & (at_top | (np.arange(len(boxes)) < anchor))
    possible[[button.box for button in buttons]] = False
    to_cart = _matches(boxes, "link", _CART_PATH) & structure.leads_away
    named = _has_name(boxes, "(?i)cart|basket|bag")
    likely = to_cart | named | named[boxes.parent] | (np.cumsum(possible) <= MAX_PLAIN_LINKS)
    scores = {}
    for box in np.flatnonzero(possible & likely).tolist():
        label = _label(structure, box)
        by_name = "cart" in element_meanings(boxes, box) | structure.near(box, 1)
        by_link = bool(to_cart[box]) and not _CHANGES_CART.search(boxes.link[box])
        by_label = len(label) <= MAX_LABEL_CHARS and _says(label, "cart")
        if by_name or by_link or (by_label and len(label.split()) <= 2):
            aside = "dialog" in structure.around(box)
            scores[box] = 2 * by_link + 1.5 * by_name + 1.5 * by_label + 0.5 * at_top[box] - 2 * aside
    return max(scores, key=scores.__getitem__, default=None)


def _read_button(structure: Structure, box: int) -> Button | None:
    boxes = structure.boxes
    attributes = boxes.attributes(box)
    if boxes.tag[box] == "input" and attributes.get("type") not in ("submit", "button", "image"):
        return None
    label, names = _label(structure, box), element_meanings(boxes, box) | meanings_of(attributes.get("name", ""))
    named = "add_to_cart" in names
    plain_link = structure.leads_away[box] and "button" not in names and not boxes.filled[box]
    adds, buys = _says(label, "add_to_cart"), not plain_link and vocabulary.pattern("products", "buy").match(label)
    support = 1.0 if adds else 0.8 if buys and named else 0.6 if buys and len(label.split()) <= 3 else 0.5 * named
    if not support or _says(label, "wish_list"):
        return None
    disabled = "disabled" in attributes or attributes.get("aria-disabled") == "true" or "disabled" in names
    return Button(box, label, support, disabled)


def _label(structure: Structure, box: int) -> str:
    """Its readable text, or else what describes it or its icon."""
    boxes, before = structure.boxes, structure.characters_before
    if structure.characters_in(box):
        shown = (row for row in range(box, structure.end[box]) if before[row + 1] > before[row])
        return " ".join("".join(boxes.text[row] for row in shown).split())
    described = (boxes.attributes(row) for row in range(box, min(box + 2, structure.end[box])))
    return next((each[key] for each in described for key in ("aria-label", "alt", "title") if key in each), "")


def _has_name(boxes: Boxes, pattern: str) -> Mask:
    return _matches(boxes, "classes", pattern) | _matches(boxes, "id", pattern)


def _matches(boxes: Boxes, column: str, pattern: str) -> Mask:
    found: Mask = pc.match_substring_regex(boxes.table[column], pattern).to_numpy()
    return found


def _says(label: str, meaning: str) -> bool:
    return bool(vocabulary.pattern("products", meaning).search(label))
