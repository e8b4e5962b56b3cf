"""Finds consent dialogs, whose text is no part of the page that they cover."""

import numpy as np

from pagesight.schemas.boxes import Boxes, Mask
from pagesight.transforms import vocabulary


def consent_dialogs(boxes: Boxes) -> Mask:
    """The boxes of every dialog or fixed layer that speaks of consent and does not hold the page itself."""
    layers = np.flatnonzero(boxes.fixed & ~boxes.fixed[boxes.parent]).tolist()
    layers += [box for box, role in boxes.attribute("role").items() if role in ("dialog", "alertdialog")]
    layers += boxes.elements("dialog")
    if not layers:
        return np.zeros(len(boxes), np.bool_)
    subject = vocabulary.pattern("consent", "subject")
    shown = boxes.visible.tolist()

    def speaks_of_consent(layer: int) -> bool:
        # A menu may link to a cookie policy, or to biscuits; a dialog explains itself in plain text.
        rows = range(layer, int(boxes.end[layer]))
        return bool(subject.search(" ".join(boxes.text[row] for row in rows if shown[row] and not boxes.link[row])))

    text = boxes.subtree_sums(np.fromiter(map(len, boxes.text), np.int32) * boxes.visible)
    return boxes.inside(
        layer
        for layer in set(layers)
        if 0 < text[layer] < text[0] and speaks_of_consent(layer) and not _holds_page(boxes, layer)
    )


def _holds_page(boxes: Boxes, layer: int) -> bool:
    """Some sites put everything in one fixed, scrolling layer."""
    landmarks = boxes.elements("main", "article") or boxes.elements("h1")
    return bool(landmarks) and all(layer <= box < boxes.end[layer] for box in landmarks)
