"""Joins lines into areas: the stretches of text that taggers read. Pictures and bare links are areas too."""

from collections.abc import Callable, Iterator
from itertools import groupby

import numpy as np

from pagesight.schemas.boxes import Kind, Visibility
from pagesight.schemas.geometry import enclose
from pagesight.transforms.extract.patterns.page.tree import Tree
from pagesight.transforms.layout.lines import Line, find_lines
from pagesight.transforms.layout.page import Layout

NO_TEXT = "\ufffc"
"""Stands for a picture or a link without words."""
# Lines of one paragraph are at most this far apart.
MAX_LEADING_EM = 0.8


def flowing_areas(layout: Layout, tree: Tree, *, multiline: bool) -> list[Line]:
    """A text is one area however often it wraps, and whole even if its container cuts its end off."""
    boxes, lines = layout.boxes, layout.lines
    if not multiline:
        return lines
    has_text = np.zeros(len(boxes), np.bool_)
    has_text[boxes.parent[layout.readable & (boxes.kind == Kind.TEXT)]] = True
    cut_off = (boxes.visibility == Visibility.CLIPPED) & has_text[boxes.parent]
    lines = sorted([*lines, *find_lines(boxes, cut_off)], key=lambda line: line.boxes[0])

    def wraps(above: Line, below: Line) -> bool:
        last, first = above.boxes[-1], below.boxes[0]
        return (
            tree.frame[last] == tree.frame[first]
            and below.rect.y >= above.rect.y + above.rect.height / 2
            and not boxes.text[last].endswith("\n")
            and not any(boxes.tag[box] == "br" or boxes.display[box] == "block" for box in range(last + 1, first))
        )

    return list(_joined(lines, wraps, tree))


def styled_areas(layout: Layout, tree: Tree, *, multiline: bool) -> list[Line]:
    """As published: an area has one style, and takes in the neighbouring lines of that style."""
    runs = [run for line in layout.lines for run in _style_runs(line, tree)]

    def continues(above: Line, below: Line) -> bool:
        return tree.exact_look(above.boxes[0]) == tree.exact_look(below.boxes[0]) and stacked(above, below, tree)

    return list(_joined(runs, continues, tree)) if multiline else runs


def stacked(above: Line, below: Line, tree: Tree) -> bool:
    """Whether one stands right under the other, as the lines of a paragraph do."""
    one, other, em = above.rect, below.rect, tree.size[above.boxes[-1]]
    return one.x < other.right and other.x < one.right and -em / 2 <= other.y - one.bottom <= MAX_LEADING_EM * em


def media_areas(layout: Layout) -> list[Line]:
    """Lazy pictures are often transparent until they load, and so are links that cover a card."""
    boxes = layout.boxes
    shown = layout.readable | ((boxes.visibility == Visibility.TRANSPARENT) & layout.readable[boxes.parent])
    pictures = shown & np.fromiter(map(bool, boxes.image), np.bool_, len(boxes))
    pictures &= (boxes.kind == Kind.IMAGE) | (boxes.subtree_sums(layout.characters) == 0)
    filled = boxes.subtree_sums(layout.characters + pictures)
    links = [box for box in boxes.elements("a") if boxes.link[box] and shown[box] and not filled[box]]
    return [Line(NO_TEXT, boxes.rect(box), [box], [0]) for box in [*np.flatnonzero(pictures).tolist(), *links]]


def _style_runs(line: Line, tree: Tree) -> Iterator[Line]:
    stops = [*line.starts[1:], len(line.text)]
    for _, run in groupby(range(len(line.boxes)), lambda at: tree.exact_look(line.boxes[at])):
        members = list(run)
        boxes, start = [line.boxes[at] for at in members], line.starts[members[0]]
        text, starts = line.text[start : stops[members[-1]]].rstrip(), [line.starts[at] - start for at in members]
        yield Line(text, enclose(map(tree.boxes.rect, boxes)), boxes, starts)


def _joined(lines: list[Line], continues: Callable[[Line, Line], bool], tree: Tree) -> Iterator[Line]:
    first = 0
    for stop in range(1, len(lines) + 1):
        if stop == len(lines) or not continues(lines[stop - 1], lines[stop]):
            yield lines[first] if stop == first + 1 else _join(lines[first:stop], tree)
            first = stop


def _join(lines: list[Line], tree: Tree) -> Line:
    texts, text, boxes, starts = tree.boxes.text, "", list[int](), list[int]()
    for line in lines:
        if boxes:
            # A line also breaks after a hyphen, and anywhere in Chinese. That adds no space.
            last, first = boxes[-1], line.boxes[0]
            unbroken = first == last + 1 and not (texts[last][-1].isspace() or texts[first][0].isspace())
            text += "" if unbroken else " "
        boxes += line.boxes
        starts += [len(text) + start for start in line.starts]
        text += line.text
    return Line(text, enclose(line.rect for line in lines), boxes, starts)
