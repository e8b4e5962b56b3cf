"""Joins a PDF's runs of text into lines, paragraphs and groups, which the file itself does not mark."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from pagesight.schemas.boxes import Box
from pagesight.schemas.geometry import Rect, enclose

# Text further apart than this is in another cell; lines further apart, in another paragraph.
MAX_WORD_GAP_EM, MAX_LEADING_EM = 0.6, 0.6
# A title or a table's cell wraps onto this many lines at most. More lines that start with capitals are a list.
MAX_WRAPPED_LINES = 4

_LABELLED = re.compile(r"[^\W\d][\w ]{0,20}:")
Runs = list[Box]


def find_groups(runs: Runs) -> list[list[Runs]]:
    """The paragraphs, in groups that no blank line parts: a table's row, an address, a card."""
    groups: list[list[Runs]] = []
    around = Rect(0, 0, 0, 0)
    for paragraph in _paragraphs(_lines(runs)):
        rect = rect_of(paragraph)
        if groups and (_level(around, rect) or _under(around, rect, paragraph[0].font_size)):
            groups[-1].append(paragraph)
            around = enclose((around, rect))
        else:
            groups.append([paragraph])
            around = rect
    return groups


def style_of(run: Box) -> Box:
    return run._replace(text="", x=0, y=0, width=0, height=0)


def rect_of(runs: Runs) -> Rect:
    return enclose(Rect(run.x, run.y, run.width, run.height) for run in runs)


def _lines(runs: Runs) -> list[Runs]:
    lines = [runs[:1]] if runs else []
    for before, run in pairwise(runs):
        gap_em = (run.x - before.x - before.width) / run.font_size
        if -1 < gap_em < MAX_WORD_GAP_EM and _level(rect_of([before]), rect_of([run])):
            lines[-1].append(run)
        else:
            lines.append([run])
    return lines


def _level(one: Rect, other: Rect) -> bool:
    return min(one.bottom, other.bottom) - max(one.y, other.y) > min(one.height, other.height) / 2


def _under(one: Rect, other: Rect, em: float) -> bool:
    return one.x < other.right and other.x < one.right and -em / 2 < other.y - one.bottom < MAX_LEADING_EM * em


def _stacks(lines: list[Runs]) -> list[list[Runs]]:
    """Lines of one style right under each other."""
    stacks = [lines[:1]] if lines else []
    for above, below in pairwise(lines):
        if style_of(above[-1]) == style_of(below[0]) and _under(rect_of(above), rect_of(below), below[0].font_size):
            stacks[-1].append(below)
        else:
            stacks.append([below])
    return stacks


def _paragraphs(lines: list[Runs]) -> Iterator[Runs]:
    """Text wraps before a small letter. A full line also wraps in a cell, and in a style that mostly has one line."""
    stacks = _stacks(lines)
    rects = [rect_of([run for line in stack for run in line]) for stack in stacks]
    fonts = [(stack[0][0].font_size, stack[0][0].font_weight, stack[0][0].color) for stack in stacks]
    alone = Counter((font, len(stack) == 1) for font, stack in zip(fonts, stacks, strict=True))
    for at, (stack, rect, font) in enumerate(zip(stacks, rects, fonts, strict=True)):
        is_cell = any(_level(rect, each) for each in (*rects[max(0, at - 1) : at], *rects[at + 1 : at + 2]))
        may_wrap = len(stack) <= MAX_WRAPPED_LINES and (is_cell or alone[font, True] >= alone[font, False])
        paragraph = list(stack[0])
        for above, line in pairwise(stack):
            first = line[0]
            word = first.width * (len(first.text.split()[0]) + 1) / len(first.text)
            is_full = rect_of(above).width + word > rect.width
            if is_full and not _LABELLED.match(first.text) and (may_wrap or first.text[0].islower()):
                last = paragraph[-1]
                paragraph[-1] = last if last.text.endswith(("-", " ")) else last._replace(text=last.text + " ")
                paragraph += line
            else:
                yield paragraph
                paragraph = list(line)
        yield paragraph
