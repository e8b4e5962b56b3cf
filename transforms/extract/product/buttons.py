"""Finds the button that adds the product to the cart, and the link that opens the cart."""

import re
from math import log1p
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from pagesight.transforms import vocabulary
from pagesight.transforms.extract.product.structure import Structure
from pagesight.transforms.tag.element_names import element_meanings, meanings_of

MAX_LABEL_CHARS = 48
# The cart's link is in the page's head, which a page without styles stretches.
MAX_CART_TOP_PX = 300

_CONTROLS = ("button", "input", "a")
_CART_PATH = (
    r"(?i)[/=](view|shopping|my)?[_-]?(cart|basket|bag|warenkorb|panier|carrito|carrello|carrinho|koszyk)([/.?#&]|$)"
)
_ADDS = re.compile(r"add|remove", re.IGNORECASE)


class Button(NamedTuple):
    box: int
    label: str
    support: float
    """1 where the label says "add to cart" in so many words; less for "buy", or for a telling class alone."""
    disabled: bool


def find_buy_buttons(structure: Structure) -> list[Button]:
    """Every control that offers to buy something, in document order."""
    boxes, found = structure.boxes, {}
    for box in _controls(structure):
        if structure.characters_in(box) > MAX_LABEL_CHARS:
            continue
        names, attributes = element_meanings(boxes, box), boxes.attributes(box)
        if boxes.tag[box] == "input" and attributes.get("type") not in ("submit", "button", "image"):
            continue
        label = _label(structure, box, attributes)
        named = "add_to_cart" in names | meanings_of(attributes.get("name", ""))
        if support := _support(label, named=named, link=bool(structure.leads_away[box]) and "button" not in names):
            disabled = "disabled" in attributes or attributes.get("aria-disabled") == "true" or "disabled" in names
            # Of nested controls, the innermost is the button.
            found = {outer: each for outer, each in found.items() if not structure.contains(outer, box)}
            found[box] = Button(box, label, support, disabled)
    return list(found.values())


def choose_buy_button(structure: Structure, buttons: list[Button], anchor: int, related: list[bool]) -> Button | None:
    """The one that belongs to the product whose name is at `anchor`."""

    def score(button: Button) -> float:
        box, around = button.box, structure.around(button.box, anchor)
        card = structure.card(box, anchor)
        elsewhere = (
            related[box] or "related" in around or card["card_link"] or (card["repeated"] and card["card_heading"])
        )
        aside = not around.isdisjoint(("chrome", "dialog")) or bool(structure.boxes.fixed[box])
        distance = log1p(structure.characters_between(box, anchor) / 200)
        return 3 + 4 * button.support - 7 * bool(elsewhere) - 1.5 * aside - 2 * (box < anchor) - distance

    best = max(buttons, key=score, default=None)
    return best if best and score(best) > 0 else None


def find_cart_link(structure: Structure, buttons: list[Button], anchor: int) -> int | None:
    boxes, view = structure.boxes, structure.view
    leads_to_cart = pc.match_substring_regex(boxes.table["link"], _CART_PATH).to_numpy()
    buying, scores = {button.box for button in buttons}, {}
    for box in _controls(structure):
        if (box > anchor >= 0 and boxes.y[box] > MAX_CART_TOP_PX) or box in buying or not boxes.width[box]:
            continue
        named = "cart" in element_meanings(boxes, box) | structure.near(box, 1)
        linked = bool(leads_to_cart[box]) and structure.leads_away[box] and not _ADDS.search(boxes.link[box])
        if not (named or linked or 0 < structure.characters_in(box) <= 24 or not view.characters[box : box + 4].any()):
            continue
        label = _label(structure, box, boxes.attributes(box))
        worded = len(label) <= MAX_LABEL_CHARS and len(label.split()) <= 5 and _says(label, "cart")
        score = 2 * linked + 1.5 * named + 1.5 * worded
        if linked or named or (worded and len(label.split()) <= 2):
            scores[box] = score - 2 * ("dialog" in structure.around(box)) + 0.5 * (boxes.y[box] <= MAX_CART_TOP_PX)
    return max(scores, key=scores.__getitem__, default=None)


def _controls(structure: Structure) -> list[int]:
    """Links, buttons, and other elements that act or are named like one."""
    boxes = structure.boxes
    control = boxes.pointer & ~boxes.pointer[boxes.parent]
    for column in ("classes", "id"):
        control |= pc.match_substring_regex(boxes.table[column], "(?i)btn|button|add.?to.?(cart|ba)").to_numpy()
    control[boxes.elements(*_CONTROLS)] = True
    rows: list[int] = np.flatnonzero(control & structure.view.readable).tolist()
    return rows


def _label(structure: Structure, box: int, attributes: dict[str, str]) -> str:
    boxes = structure.boxes
    if structure.characters_in(box):
        shown = box + np.flatnonzero(structure.view.characters[box : structure.end[box]])
        return " ".join("".join(boxes.text[each] for each in shown).split())
    inner = boxes.attributes(box + 1) if structure.end[box] > box + 1 else {}
    return next(
        (each[key] for each in (attributes, inner) for key in ("aria-label", "alt", "title") if key in each), ""
    )


def _support(label: str, *, named: bool, link: bool) -> float:
    adds, buys = _says(label, "add_to_cart"), not link and bool(vocabulary.pattern("products", "buy").match(label))
    if not (adds or buys or named) or _says(label, "wish_list"):
        return 0.0
    return 1.0 if adds else 0.8 if buys and named else 0.6 if buys and len(label.split()) <= 3 else 0.5 * named


def _says(label: str, meaning: str) -> bool:
    return bool(vocabulary.pattern("products", meaning).search(label))
