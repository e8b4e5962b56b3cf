"""Searches the proposed units for the list that suits a class best."""

from collections.abc import Iterator
from typing import NamedTuple

from pagesight.transforms.extract.patterns.joint.assign import assign
from pagesight.transforms.extract.patterns.joint.loose import attach_loose
from pagesight.transforms.extract.patterns.joint.main_list import main_sections, without_headers
from pagesight.transforms.extract.patterns.joint.options import Chosen, rank_options
from pagesight.transforms.extract.patterns.joint.places import Places
from pagesight.transforms.extract.patterns.joint.quality import Judge
from pagesight.transforms.extract.patterns.joint.shared import add_spanning_cells
from pagesight.transforms.extract.patterns.joint.slots import find_slots
from pagesight.transforms.extract.patterns.joint.teasers import are_headlines
from pagesight.transforms.extract.patterns.joint.units import (
    SAMPLE_UNITS,
    Roots,
    Unit,
    is_cell,
    propose,
    propose_lone,
    spread,
    units_of,
    with_lookalikes,
)
from pagesight.transforms.extract.patterns.joint.wishes import Wish
from pagesight.transforms.extract.patterns.joint.worth import fit_of, promise_of, worth_of

# The most promising proposals are tried, until one promises no more than this many times the best list's worth.
MAX_TRIED, MIN_PROMISE = 14, 1.2
MAX_ANCHOR_FIELDS, MAX_LONE_ANCHORS = 3, 12


class Found(NamedTuple):
    units: list[Unit]
    worth: float
    fit: float
    weight: float
    """How much its place on the page speaks for it."""
    chosen: Chosen
    """Solved on a sample of the units."""


class ListSearch:
    def __init__(self, wishes: list[Wish], among: set[int] | None = None) -> None:
        """`among` limits the search to some pieces."""
        self.sheet, self.wishes, self._among = wishes[0].sheet, wishes, among
        self._needed = [wish for wish in wishes if not wish.field.optional]

    def best(self, *, nested: bool = False) -> Found | None:
        """The lists of a nested class are all wanted, and not only the main one."""
        best: Found | None = None
        tried: set[Roots] = set()
        for promise, roots in sorted(self._proposals(), reverse=True):
            if len(tried) >= MAX_TRIED or (best and promise < MIN_PROMISE * best.worth):
                break
            roots = roots if nested else with_lookalikes(self.sheet, roots)
            if roots not in tried:
                tried.add(roots)
                found = self._try(roots, nested)
                best = found if found and not (best and best.worth >= found.worth) else best
        return best

    def judge(self, units: list[Unit], weight: float, *, alone: bool = False) -> Found | None:
        """`alone` says that these would be the main list, with no other to vouch for them."""
        examples = {chunk.piece for wish in self.wishes for chunk in wish.examples}
        shown = [at for at, unit in enumerate(units) if examples and not examples.isdisjoint(unit.pieces)]
        sample = [units[at] for at in sorted({*spread(range(len(units)), SAMPLE_UNITS), *shown[:4]})]
        chosen = self.solve(sample)
        if not (chosen and (fit := fit_of(self.wishes, chosen))):
            return None
        if self.wishes[0].cues.is_named("headline") and not are_headlines(
            self.sheet, sample, self.wishes, chosen, alone=alone
        ):
            return None
        return Found(units, weight * worth_of(self.sheet, len(units), sample, chosen, fit), fit, weight, chosen)

    def solve(self, units: list[Unit]) -> Chosen:
        """Each field that found a slot, with that slot. Empty if the identifying field found none."""
        judge, options = Judge(Places(self.sheet, units)), []
        for wish in self.wishes:
            options.append(rank_options(judge, find_slots(judge.places, wish), wish))
            if not options[0]:
                return []
        assigned = zip(self.wishes, assign(self.sheet, self.wishes, options), strict=True)
        return [(wish, option) for wish, option in assigned if option]

    def _proposals(self) -> Iterator[tuple[float, Roots]]:
        """The anchors are the identifying field's chunks, and those of the fields that have the fewest."""
        wanted = [wish for wish in self._needed if wish.identifying or not wish.is_address]
        if not wanted[0].by_piece:
            return
        by_count = sorted((wish for wish in wanted if wish.by_piece), key=lambda wish: len(wish.by_piece))
        rarest, typed = by_count[0], [wish for wish in by_count if not wish.cues.is_text]
        anchors = {wanted[0], rarest, *typed[:MAX_ANCHOR_FIELDS]}
        proposed = {roots for wish in anchors for roots in propose(self.sheet, wish.by_piece)}
        if len(rarest.by_piece) <= MAX_LONE_ANCHORS:
            proposed.update(propose_lone(self.sheet, rarest.by_piece, sum(bool(wish.by_piece) for wish in wanted)))
        yield from ((promise_of(self.sheet, roots, self.wishes), roots) for roots in proposed)

    def _try(self, roots: Roots, nested: bool) -> Found | None:
        units, among = units_of(self.sheet, roots), self._among
        if among is not None:
            units = [Unit(each.root, each.rect, [at for at in each.pieces if at in among]) for each in units]
            units = [unit for unit in units if unit.pieces]
        if len(self.wishes) > 1 and units:
            attach_loose(self.sheet, units, distant=is_cell(self.sheet, roots, len(self._needed)), among=among)
        if not (units := without_headers(self.sheet, units, [wish.cues for wish in self.wishes])):
            return None
        add_spanning_cells(self.sheet, units)
        return self.judge(*((units, 1.0) if nested else main_sections(self.sheet, units)), alone=not nested)
