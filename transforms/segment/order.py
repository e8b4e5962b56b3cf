"""Reading order: rows from the top, columns in the direction of the script, by recursive XY cut."""

import re
from collections.abc import Sequence
from math import inf

from pagesight.transforms.segment.spatial import CONTAINMENT_SLACK_PX, LEFT, TOP

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LETTER = re.compile(r"[^\W\d_]")
# Enough letters to tell the script of a page.
_SAMPLE_CHARS = 2000
# Only a spiral needs more cuts than this, and a spiral has no reading order to find.
_MAX_CUTS = 24

Sides = Sequence[Sequence[float]]


def reads_right_to_left(text: str) -> bool:
    sample = "" if text.isascii() else text[:: len(text) // _SAMPLE_CHARS + 1]
    leftward = len(_RIGHT_TO_LEFT.findall(sample))
    return leftward > 0 and 2 * leftward > len(_LETTER.findall(sample))


def reading_order(items: list[int], edges: Sides, position: Sequence[int], *, leftward: bool) -> list[int]:
    """Where no gap divides some rectangles, their `position` in the document decides."""
    ordered, stack = [], [(items, 0)]
    while stack:
        group, cuts = stack.pop()
        parts = [group]
        if len(group) > 1 and cuts < _MAX_CUTS:
            rows = cut_at_gaps(group, edges, TOP)
            parts = _join_columns(rows, position)
            if len(parts) == 1:
                columns = cut_at_gaps(group, edges, LEFT)[:: -1 if leftward else 1]
                parts = columns if len(columns) > 1 else rows
        if len(parts) == 1:
            ordered += sorted(group, key=position.__getitem__)
        else:
            stack += [(part, cuts + 1) for part in reversed(parts)]
    return ordered


def cut_at_gaps(group: list[int], edges: Sides, axis: int) -> list[list[int]]:
    """The strips between the gaps along an axis that no rectangle crosses."""
    parts: list[list[int]] = []
    reach = -inf
    for item in sorted(group, key=lambda item: edges[item][axis]):
        if edges[item][axis] >= reach - CONTAINMENT_SLACK_PX:
            parts.append([])
        parts[-1].append(item)
        reach = max(reach, edges[item][axis + 2])
    return parts


def _join_columns(rows: list[list[int]], position: Sequence[int]) -> list[list[int]]:
    """Undoes a cut through columns whose gaps line up by chance: there the document goes back up the page."""
    joined: list[list[int]] = []
    latest = -1
    for row in rows:
        places = [position[item] for item in row]
        if min(places) < latest and len(joined[-1]) > 1:
            joined[-1] += row
            latest = max(latest, *places)
        else:
            joined.append([*row])
            latest = max(places)
    return joined
