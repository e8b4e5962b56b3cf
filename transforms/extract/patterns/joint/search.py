"""Searches the proposed units for the list that suits a class best."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, median

import numpy as np

from pagesight.schemas.models.model import Property, RecordClass
from pagesight.transforms.extract.patterns.joint.assign import assign
from pagesight.transforms.extract.patterns.joint.cues import FieldCues, words_of
from pagesight.transforms.extract.patterns.joint.fill import Chosen
from pagesight.transforms.extract.patterns.joint.loose import attach_loose
from pagesight.transforms.extract.patterns.joint.main_list import SIDE_WEIGHT, main_sections, without_headers
from pagesight.transforms.extract.patterns.joint.options import Wish, rank_options
from pagesight.transforms.extract.patterns.joint.places import MAX_CAPTION_CHARS, Places
from pagesight.transforms.extract.patterns.joint.quality import Judge
from pagesight.transforms.extract.patterns.joint.slots import ByPiece, find_slots
from pagesight.transforms.extract.patterns.joint.units import (
    MAX_CELL_PIECES,
    SAMPLE_UNITS,
    Roots,
    Unit,
    propose,
    propose_lone,
    spread,
    typical_size,
    units_of,
    with_lookalikes,
)
from pagesight.transforms.extract.patterns.page.chunk import Chunk
from pagesight.transforms.extract.patterns.page.chunker import Chunker
from pagesight.transforms.extract.patterns.page.sheet import Sheet
from pagesight.transforms.extract.patterns.published.metrics import metric_weights
from pagesight.transforms.extract.patterns.settings import Settings

# A list's worth is records^a × (area of one)^b × fit^c. More records beat larger ones, so that a card beats its row of
# the grid; a good fit beats both, so that a row beats its cells.
COUNT_POWER, AREA_POWER, FIT_POWER = 0.6, 0.25, 3
# What is left of a field's fit without a label, so that a table whose headers name the fields beats a longer one.
UNLABELLED_FIT = 0.7
# Every list has links and most have pictures, so they say less about it than the other fields.
WEAK_WEIGHT = 0.4
# Without a second field in this share of its units, a list is not of the class.
MIN_DEPENDENT_SHARE = 0.3
# The most promising proposals are tried; one whose promise is below this share of the best list's worth cannot win.
MAX_TRIED, MIN_PROMISE = 14, 1.5
MAX_LONE_ANCHORS = 12
# Any one element holds something for each field, so a list of one counts for little beside a real one.
LONE_WEIGHT = 0.1


@dataclass
class Found:
    units: list[Unit]
    worth: float
    fit: float
    weight: float
    """How much its place on the page speaks for it."""
    chosen: Chosen
    """Solved on a sample of the units."""


class ListSearch:
    def __init__(
        self, chunker: Chunker, record_class: RecordClass, settings: Settings, among: set[int] | None = None
    ) -> None:
        """`among` limits the search to some pieces."""
        self.sheet, self._among = chunker.sheet, among
        fields = sorted(record_class.properties, key=lambda field: field is not record_class.identifying)
        self._by_piece = [self._index(chunker, field) for field in fields]
        all_cues = [FieldCues(field) for field in fields]
        self._label_pieces = [self._find_labels(cues) for cues in all_cues]
        titled = next((cues for cues in all_cues if cues.is_text and cues.is_named("title")), None)
        self.wishes = [
            Wish(
                cues,
                identifying=at == 0,
                prominent=1.0 if cues is titled else 0.4 if at == 0 and not titled else 0.0,
                weights=metric_weights(settings.metrics, cues.field.metrics),
                label_on_page=bool(self._label_pieces[at]),
                examples=self._find_examples(cues.field, self._by_piece[at]),
                rivals=sum(other.tagger == cues.tagger for other in all_cues),
            )
            for at, cues in enumerate(all_cues)
        ]
        self._needed = [at for at, field in enumerate(fields) if not field.optional]

    def _index(self, chunker: Chunker, field: Property) -> ByPiece:
        by_piece: ByPiece = defaultdict(list)
        for chunk in chunker.chunks(field):
            if self._among is None or chunk.piece in self._among:
                by_piece[chunk.piece].append(chunk)
        return dict(by_piece)

    def _find_labels(self, cues: FieldCues) -> list[int]:
        """The pieces that could be the field's header or label. Looking for its longest word first is quick."""
        sheet, found = self.sheet, set()
        for label in cues.field.labels or (cues.field.name,):
            word, at = max(label.lower().replace("_", " ").split(), key=len, default=" ").removesuffix("s"), -1
            while len(found) < 50 and (at := self._lower_text.find(word, at + 1)) >= 0:
                piece = sheet.piece_at(at)
                text = sheet.pieces[piece].text
                if (cues.field.labels or len(text) <= MAX_CAPTION_CHARS) and cues.label_match(text):
                    found.add(piece)
                at = max(at, sheet.pieces[piece].end - 1)
        return sorted(found)

    @cached_property
    def _lower_text(self) -> str:
        # The one letter whose small form is longer would shift every offset.
        return self.sheet.text.replace("İ", "I").lower()

    @staticmethod
    def _find_examples(field: Property, by_piece: ByPiece) -> frozenset[Chunk]:
        wanted = set(map(words_of, field.examples))
        chunks = (chunk for held in by_piece.values() for chunk in held) if wanted else ()
        return frozenset(
            chunk for chunk in chunks if words_of(chunk.text) in wanted or words_of(str(chunk.value)) in wanted
        )

    def best(self, extra: list[list[Unit]] | None = None, *, nested: bool = False) -> Found | None:
        """`extra` are lists of units to try beside the proposed ones."""
        found = [self.judge(units, 1.0) for units in extra or ()]
        tried: set[Roots] = set()
        for promise, roots in sorted(self._proposals(), reverse=True):
            worth = max((each.worth for each in found if each), default=0)
            if len(tried) >= MAX_TRIED or promise < MIN_PROMISE * worth:
                break
            roots = roots if nested else with_lookalikes(self.sheet, roots)
            if roots not in tried:
                tried.add(roots)
                found.append(self._try(roots, nested))
        return max(filter(None, found), key=lambda each: each.worth, default=None)

    def _proposals(self) -> Iterator[tuple[float, Roots]]:
        if not self._by_piece[0]:
            return
        wanted = [at for at in self._needed if self.wishes[at].cues.tagger not in ("link", "image") or at == 0]
        selective = min(wanted, key=lambda at: len(self._by_piece[at]) or np.inf)
        proposed: dict[Roots, None] = {}
        for at in dict.fromkeys((0, selective)):
            proposed |= dict.fromkeys(propose(self.sheet, self._by_piece[at]))
        if len(self._by_piece[selective]) <= MAX_LONE_ANCHORS:
            proposed |= dict.fromkeys(propose_lone(self.sheet, self._by_piece[selective], len(wanted)))
        for roots in proposed:
            yield self._promise(roots), roots

    @cached_property
    def _chunk_boxes(self) -> list[list[int]]:
        return [sorted(self.sheet.pieces[at].box for at in by_piece) for by_piece in self._by_piece]

    def _promise(self, roots: Roots) -> float:
        """Roughly the most that a proposal could be worth, by how many chunks of each field lie in and around it."""
        sheet, tree, boxes = self.sheet, self.sheet.tree, self.sheet.boxes
        sample, container = spread(roots, 5), tree.common_ancestor(roots[0], roots[-1])
        area, around = median(boxes.rect(root).area for root in sample), container
        if self._is_cell(roots):
            while around > 0 and sheet.count_in(around) < len(roots) * len(self._needed):
                around = tree.parent[around]
            area = max(area, min(boxes.rect(around).area / len(roots), area * 2 * len(self._needed)))
        shares = []
        for at in self._needed:
            starts = self._chunk_boxes[at]
            inside = fmean(bisect_left(starts, tree.end[root]) > bisect_left(starts, root) for root in sample)
            near = (bisect_left(starts, tree.end[around]) - bisect_left(starts, around)) / len(roots)
            cued = [*self._label_pieces[at], *(chunk.piece for chunk in self.wishes[at].examples)]
            top = tree.parent[around] if around > 0 else 0
            named = any(tree.holds(top, sheet.pieces[piece].box) for piece in cued)
            shares.append(max(inside, 0.8 * min(1, near)) * (1 if named else UNLABELLED_FIT))
        crowding = min(1, sheet.count_in(around) / len(roots) / len(self._needed))
        weight = SIDE_WEIGHT if tree.aside[roots[0]] else 1
        return 2 * weight * _worth(len(roots), area, self._mean(shares) * crowding)

    def _is_cell(self, roots: Roots) -> bool:
        size = typical_size(self.sheet, roots)
        return size <= MAX_CELL_PIECES or size < len(self._needed) or self.sheet.boxes.display[roots[0]] == "table-cell"

    def _try(self, roots: Roots, nested: bool) -> Found | None:
        units = units_of(self.sheet, roots)
        if self._among is not None:
            units = [Unit(each.root, each.rect, [at for at in each.pieces if at in self._among]) for each in units]
            units = [unit for unit in units if unit.pieces]
        if len(self.wishes) > 1 and units:
            attach_loose(self.sheet, units, distant=self._is_cell(roots), among=self._among)
        if not (units := without_headers(self.sheet, units, [wish.cues for wish in self.wishes])):
            return None
        return self.judge(*((units, 1.0) if nested else main_sections(self.sheet, units)))

    def judge(self, units: list[Unit], weight: float) -> Found | None:
        examples = {chunk.piece for wish in self.wishes for chunk in wish.examples}
        shown = (
            [number for number, unit in enumerate(units) if not examples.isdisjoint(unit.pieces)] if examples else []
        )
        sample = [units[number] for number in sorted({*spread(range(len(units)), SAMPLE_UNITS), *shown[:4]})]
        if not (chosen := self.solve(sample)):
            return None
        by_field = {wish.cues.field: option for wish, option in chosen}
        options = [by_field.get(self.wishes[at].cues.field) for at in self._needed]
        telling = [
            each for at, each in zip(self._needed, options, strict=True) if at and self.wishes[at].cues.tagger != "link"
        ]
        if telling and max((each.coverage if each else 0) for each in telling) < MIN_DEPENDENT_SHARE:
            return None
        fit = self._mean(
            [
                min(1, each.quality) * (UNLABELLED_FIT + (1 - UNLABELLED_FIT) * each.label) if each else 0
                for each in options
            ]
        )
        records = len(units) * chosen[0][1].coverage * _values_per_record(chosen, sample, self.sheet)
        return Found(
            units, weight * _worth(records, median(unit.rect.area for unit in sample), fit), fit, weight, chosen
        )

    def solve(self, units: list[Unit]) -> Chosen:
        """Each field that found a slot, with that slot. Empty if the identifying field found none."""
        judge = Judge(Places(self.sheet, units))
        options = []
        for wish, by_piece in zip(self.wishes, self._by_piece, strict=True):
            options.append(rank_options(judge, find_slots(judge.places, by_piece, wish.cues), wish))
            if not options[0]:
                return []
        return [
            (wish, each)
            for wish, each in zip(self.wishes, assign(self.sheet, self.wishes, options), strict=True)
            if each
        ]

    def _mean(self, shares: list[float]) -> float:
        taggers = [self.wishes[at].cues.tagger for at in self._needed]
        return fmean(shares, [WEAK_WEIGHT if tagger in ("link", "image") else 1 for tagger in taggers])


def _worth(records: float, area: float, fit: float) -> float:
    return float(records**COUNT_POWER * max(area, 1) ** AREA_POWER * fit**FIT_POWER)


def _values_per_record(chosen: Chosen, units: list[Unit], sheet: Sheet) -> float:
    """A day with 24 hours counts as 24, or each hour would pass for a day. A row of four cards does not count as 4."""
    role = chosen[0][1].slot.place.role
    titles = fmean(sum(sheet.pieces[at].role == role for at in unit.pieces) for unit in units)
    counts = [fmean(map(len, option.slot.chunks.values())) for wish, option in chosen if wish.cues.field.limit != 1]
    return max(1, max(counts, default=1) / max(titles, 1))
