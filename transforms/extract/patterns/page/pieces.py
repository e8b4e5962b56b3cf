"""Cuts areas into pieces: a title from its year, a value from its label, but no bold word from its sentence."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from pagesight.transforms.extract.patterns.page.tree import Tree, same_size
from pagesight.transforms.layout.lines import Line

# A style or a label that this share of like areas has in one place belongs to the template, not to the text.
TEMPLATE_SHARE = 0.6
# Several labels may share one style, so each needs a smaller share.
MIN_LABEL_SHARE = 0.1

_LABEL = re.compile(r"[^\W\d_][^\d:：]{0,28}(?:: |： ?)(?=\S)")


@dataclass(slots=True)
class Run:
    """A stretch of an area's text, by offsets into it."""

    start: int
    end: int
    box: int
    owner: int
    """The element that holds all of it."""
    is_label: bool = False
    emphasis: list["Run"] = field(default_factory=list)
    """The runs that were merged into it."""


def cut_areas(areas: list[Line], tree: Tree) -> list[list[Run]]:
    cuts = [_element_runs(area, tree) for area in areas]
    alike: defaultdict[int, list[int]] = defaultdict(list)
    for at, area in enumerate(areas):
        alike[tree.path[tree.frame[area.boxes[0]]]].append(at)
    for group in alike.values():
        if mixed := [at for at in group if len(cuts[at]) > 1]:
            habits = Counter(habit for at in mixed for habit in set(_habits(areas[at], cuts[at], tree)))
            template = {habit for habit, count in habits.items() if count >= max(2, TEMPLATE_SHARE * len(group))}
            for at in mixed:
                cuts[at] = _merge_emphasis(areas[at], cuts[at], template, tree)
    _split_labels(areas, cuts, tree)
    return cuts


def _element_runs(area: Line, tree: Tree) -> list[Run]:
    runs: list[Run] = []
    for box, start, stop in zip(area.boxes, area.starts, [*area.starts[1:], len(area.text)], strict=True):
        end, owner = stop - (area.text[stop - 1] == " "), tree.parent[box]
        if runs and runs[-1].owner == owner:
            runs[-1].end = end
        else:
            runs.append(Run(start, end, box, owner))
    return runs


def _habits(area: Line, runs: list[Run], tree: Tree) -> list[tuple[int, str]]:
    """Each run's path, and where it stands: first, last, or after which word."""
    places = ["first", *(area.text[run.start : run.end].rpartition(" ")[2] for run in runs[:-2]), "last"]
    return [(tree.path[run.owner], place) for run, place in zip(runs, places, strict=True)]


def _merge_emphasis(area: Line, runs: list[Run], template: set[tuple[int, str]], tree: Tree) -> list[Run]:
    habits, merged = _habits(area, runs, tree), [runs[0]]
    for at, (before, run) in enumerate(pairwise(runs), 1):
        inner_at = at if tree.holds(before.owner, run.owner) else at - 1
        inner, outer = runs[inner_at], runs[2 * at - 1 - inner_at]
        flanked = 0 < inner_at < len(runs) - 1 and runs[inner_at - 1].owner == runs[inner_at + 1].owner
        is_value = inner_at > 0 and area.text[runs[inner_at - 1].end - 1] in ":："
        if _is_mark(area, inner, outer, tree) or (
            habits[inner_at] not in template and not is_value and _is_emphasis(area, inner, outer, flanked, tree)
        ):
            last = merged[-1]
            kept = last.emphasis + ([] if inner in last.emphasis else [inner])
            merged[-1] = Run(last.start, run.end, last.box, min(last.owner, outer.owner), emphasis=kept)
        else:
            merged.append(run)
    return merged


def _is_mark(area: Line, inner: Run, outer: Run, tree: Tree) -> bool:
    """A trade mark, or the 2 of a square metre."""
    is_script = tree.boxes.tag[inner.owner] in ("sup", "sub") and inner.end - inner.start <= 2
    return tree.holds(outer.owner, inner.owner) and (is_script or area.text[inner.start : inner.end] in ("™", "®"))


def _is_emphasis(area: Line, inner: Run, outer: Run, flanked: bool, tree: Tree) -> bool:
    boxes = tree.boxes
    return (
        tree.holds(outer.owner, inner.owner)
        and tree.frame[inner.owner] == tree.frame[outer.owner]
        and same_size(tree.size[inner.owner], tree.size[outer.owner])
        and tree.struck[inner.owner] == tree.struck[outer.owner]
        and area.text[inner.end - 1] not in ":："
        and any(map(str.isalpha, area.text[outer.start : outer.end]))
        and (flanked or (boxes.link[inner.box] == boxes.link[outer.box] and not _is_badge(inner, outer, tree)))
    )


def _is_badge(inner: Run, outer: Run, tree: Tree) -> bool:
    """At the edge of a text, a word in another colour is "New" or "Sale" rather than a part of it."""
    return tree.boxes.tag[inner.owner] not in ("b", "strong", "em", "i", "mark") and bool(
        tree.boxes.color[inner.box] != tree.boxes.color[outer.box]
    )


def _split_labels(areas: list[Line], cuts: list[list[Run]], tree: Tree) -> None:
    """`Author: Ann` becomes two runs where the label repeats. A linked title or a heading keeps its colon."""
    labelled: defaultdict[int, list[tuple[int, Run, str]]] = defaultdict(list)
    for at, area in enumerate(areas):
        for run in cuts[at] if ":" in area.text or "：" in area.text else ():
            found = _LABEL.match(area.text, run.start, run.end)
            if found and not tree.in_heading[run.owner]:
                labelled[tree.path[run.owner]].append((at, run, found[0]))
    sizes = Counter(tree.path[run.owner] for runs in cuts for run in runs) if labelled else Counter[int]()
    for path, group in labelled.items():
        counts = Counter(label for *_, label in group)
        linked = all(tree.boxes.link[run.box] and tree.boxes.tag[run.owner] == "a" for _, run, _ in group)
        least = max(2, MIN_LABEL_SHARE * sizes[path])
        repeated = sum(count for count in counts.values() if count >= least)
        for at, run, label in group if 2 * repeated >= len(group) and not linked else ():
            head = Run(run.start, run.start + len(label.rstrip()), run.box, run.owner, is_label=True)
            run.start += len(label)
            cuts[at].insert(cuts[at].index(run), head)
