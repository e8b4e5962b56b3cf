"""Solves a class: its best list, the records in it, and then the records nested in those."""

from collections import defaultdict

import numpy as np

from pagesight.schemas.models.model import Property, RecordClass
from pagesight.transforms.extract.patterns.joint.fill import fill
from pagesight.transforms.extract.patterns.joint.search import Found, ListSearch
from pagesight.transforms.extract.patterns.joint.units import SAMPLE_UNITS, Unit
from pagesight.transforms.extract.patterns.page.chunk import Match
from pagesight.transforms.extract.patterns.page.chunker import Chunker
from pagesight.transforms.extract.patterns.published.reducers import reduce_pairs, reducer_steps
from pagesight.transforms.extract.patterns.settings import Settings

Filled = list[tuple[Unit, Match]]


class JointSolver:
    def __init__(self, chunker: Chunker, settings: Settings) -> None:
        self._chunker, self._sheet, self._settings = chunker, chunker.sheet, settings

    def solve(self, record_class: RecordClass) -> list[Match]:
        search = ListSearch(self._chunker, record_class, self._settings)
        found = search.best()
        return [match for _, match in self._records(record_class, search, found)] if found else []

    def _records(self, record_class: RecordClass, search: ListSearch, found: Found) -> Filled:
        chosen = found.chosen if len(found.units) <= SAMPLE_UNITS else search.solve(found.units)
        filled = fill(self._sheet, found.units, chosen) if chosen else []
        for field in record_class.properties:
            if field is not record_class.identifying:
                self._reduce(field, [match for _, match in filled])
            if field.nested:
                self._nest(record_class, field, field.nested, filled)
        return filled

    def _reduce(self, field: Property, matches: list[Match]) -> None:
        """Units make the reducers needless, so only those run that the user switched on."""
        steps = reducer_steps((), self._settings.reducers, field.reducers)
        pairs = [(match, chunk) for match in matches for chunk in match.chunks.get(field.name, ())] if steps else []
        if pairs:
            first, second = np.array([(match.anchor.piece, chunk.piece) for match, chunk in pairs]).T
            kept = set(reduce_pairs(first, second, self._sheet.edges, steps, field.limit).tolist())
            for at, (match, chunk) in enumerate(pairs):
                if at not in kept:
                    match.chunks[field.name] = [each for each in match.chunks[field.name] if each is not chunk]

    def _nest(self, parent: RecordClass, field: Property, child: RecordClass, filled: Filled) -> None:
        """The child class is solved on what the parents' plain fields left of their units."""
        owners: dict[int, int] = {}
        plain = [each.name for each in parent.properties if each.tagger and each.tagger.name not in ("link", "image")]
        for number, (unit, match) in enumerate(filled):
            chunks = [chunk for name in plain for chunk in match.chunks.get(name, ())]
            used = {chunk.piece for chunk in chunks if chunk.text == self._sheet.pieces[chunk.piece].text}
            owners |= dict.fromkeys(set(unit.pieces) - used, number)
        rest = [Unit(unit.root, unit.rect, [at for at in unit.pieces if at in owners]) for unit, _ in filled]
        search = ListSearch(self._chunker, child, self._settings, set(owners))
        whole = [unit for unit in rest if unit.pieces]
        found = (field.limit == 1 and whole and search.judge(whole, 1.0)) or search.best(
            [whole] if whole else [], nested=True
        )
        children: defaultdict[int, list[Match]] = defaultdict(list)
        for _, match in self._records(child, search, found) if found else ():
            children[owners[match.anchor.piece]].append(match)
        for number, (_, match) in enumerate(filled):
            match.nested[field.name] = children[number][: field.limit]
            match.chunks[field.name] = [each.anchor for each in match.nested[field.name]]
