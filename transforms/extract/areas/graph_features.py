"""The three feature sets of the graph network (Katrňák, 2023), one row per node."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from pagesight.schemas.boxes import Kind
from pagesight.transforms.extract.areas.nodes import Nodes
from pagesight.transforms.extract.view import View

Matrix: TypeAlias = NDArray[np.float32]
FeatureSet = Literal["basic", "extended", "text"]

TEXT_HASHES = 5
_STYLE = ("font_size", "font_weight", "italic", "underline", "struck", "replaced")
BASIC = ("depth", "left", "top", "right", "bottom", *_STYLE, "background", "color", "font")
EXTENDED = (
    *("depth", "left", "top", "right", "bottom", *_STYLE),
    *("width", "height", "separated", "box_type", "display", "tag", "visibility"),
    *(f"text_{at}" for at in range(TEXT_HASHES)),
)
NAMES: dict[FeatureSet, tuple[str, ...]] = {"basic": BASIC, "extended": EXTENDED, "text": EXTENDED}
"""`text` has the sentence embedding after these."""

# Each category is one number, so like ones get near values. Any other is 0.
_DISPLAYS = ("inline", "inline-block", "inline-flex", "flex", "block", "list-item", "table-cell")
_TAGS = ("li", "p", "td", "span", "b", "strong", "h4", "h3", "h2", "h1", "img", "input", "button")
_TOKEN = re.compile(r"[^\W\d]+|\d+|\S")


def node_features(view: View, nodes: Nodes, feature_set: FeatureSet) -> Matrix:
    boxes, box = view.boxes, nodes.box
    x, y, width, height = nodes.rects.T
    depth = np.zeros(len(nodes))
    for node, parent in enumerate(nodes.parent.tolist()[1:], 1):
        depth[node] = depth[parent] + 1
    size, weight = boxes.font_size[box], boxes.font_weight[box]
    replaced = (boxes.kind[box] != Kind.TEXT) & nodes.is_leaf
    marks = boxes.italic[box], boxes.underline[box], boxes.struck[box], replaced
    if feature_set == "basic":
        font = [_hash(boxes.font_family[row]) % 97 for row in box]
        raw = depth, x, y, x + width, y + height, size, weight, *marks
        return np.column_stack((*raw, boxes.background[box], boxes.color[box], font)).astype(np.float32)

    across, down = view.page.viewport
    # Past the first screens, how far down something is matters less and less.
    top, bottom, tall = (np.log1p(np.maximum(length, 0) / down) for length in (y, y + height, height))
    left, right, wide = (np.clip(length / across, -1, 2) for length in (x, x + width, width))
    holder = np.where(boxes.kind[box] == Kind.TEXT, boxes.parent[box], box)
    block = boxes.block[box]
    separated = (boxes.borders[holder] > 0) | boxes.filled[holder] | (boxes.borders[block] > 0) | boxes.filled[block]
    linked = np.array([bool(boxes.link[row]) for row in box])
    box_type = np.where(nodes.is_leaf, boxes.kind[box] + 2 * linked, -1)
    display = _codes(_DISPLAYS, [boxes.display[row] for row in holder])
    tag = np.max([_codes(_TAGS, [boxes.tag[row] for row in rows]) for rows in (box, block)], 0)
    scaled = np.minimum(size / max(view.body_font_size, 1), 4), weight / 400
    columns = depth, left, top, right, bottom, *scaled, *marks, wide, tall, separated, box_type, display, tag
    return np.column_stack((*columns, boxes.visibility[box], _hashed_words(nodes.text))).astype(np.float32)


def _codes(known: Sequence[str], values: list[str]) -> list[int]:
    code = {name: at for at, name in enumerate(known, 1)}
    return [code.get(value, 0) for value in values]


def _hashed_words(texts: list[str]) -> Matrix:
    """Numbers share the first bucket and other signs the second, so that all prices look alike in any language."""
    counts = np.zeros((len(texts), TEXT_HASHES), np.float32)
    for at, text in enumerate(texts):
        for token in _TOKEN.findall(text[:200].lower()):
            counts[at, 0 if token.isdigit() else 2 + _hash(token) % (TEXT_HASHES - 2) if token.isalpha() else 1] += 1
    return np.log1p(counts)


def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))
