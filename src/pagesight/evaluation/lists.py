"""Compares the records of a list page with the true ones, each with at most one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

from pagesight.evaluation.matching import letters, same_name, same_number, same_shown_value, same_text
from pagesight.evaluation.tally import Tally
from pagesight.evaluation.truth import is_shop_list

Json = Mapping[str, Any]


def compare_lists(true: Sequence[Json], found: Sequence[Json]) -> Iterator[Tally]:
    """Products are matched by name and price, articles by headline, and other records by their values."""
    fields = {field for record in true for field in record}
    if fields and not (is_shop_list(true) or "headline" in fields):
        right = sum(_shared_values(true[i], found[j]) for i, j in _pairs(true, found, _shared_values))
        filled = [sum(bool(letters(record.get(key))) for record in side for key in fields) for side in (found, true)]
        yield Tally("values", right, filled[0], filled[1], f"{filled[1]} values", f"{filled[0]}, {right} right")
        return
    pairs = _pairs(true, found, _same_headline if "headline" in fields else _same_offer)
    missing, extra = _without(true, {i for i, _ in pairs}), _without(found, {j for _, j in pairs})
    yield Tally("records", len(pairs), len(found), len(true), missing, extra)
    if "regular_price" in fields:
        right = sum(same_number(true[i].get("regular_price"), found[j].get("regular_price")) for i, j in pairs)
        given, wanted = (sum(bool(record.get("regular_price")) for record in side) for side in (found, true))
        yield Tally("regular_price", right, given, wanted, f"{wanted} regular prices", f"{given}, {right} right")
    if links := [(true[i]["url"], found[j].get("url")) for i, j in pairs if true[i].get("url")]:
        wrong = [(link, got) for link, got in links if urlsplit(link).path != urlsplit(got or "").path]
        given = sum(bool(got) for _, got in links)
        yield Tally("url", len(links) - len(wrong), given, len(links), [w[0] for w in wrong], [w[1] for w in wrong])


def _without(records: Sequence[Json], matched: set[int]) -> list[Json]:
    return [record for at, record in enumerate(records) if at not in matched]


def _pairs(true: Sequence[Json], found: Sequence[Json], likeness: Callable[[Json, Json], int]) -> list[tuple[int, int]]:
    """Greedily, the most alike first."""
    alike = [(likeness(one, other), i, j) for i, one in enumerate(true) for j, other in enumerate(found)]
    partner: dict[int, int] = {}
    for score, i, j in sorted(alike, key=lambda pair: -pair[0]):
        if score and i not in partner and j not in partner.values():
            partner[i] = j
    return list(partner.items())


def _same_offer(true: Json, found: Json) -> int:
    prices = true.get("price"), found.get("price")
    if not (prices == (None, None) or same_number(*prices)) or not same_name(true.get("name"), found.get("name")):
        return 0
    return 1 + same_text(true["name"], found["name"])


def _same_headline(true: Json, found: Json) -> int:
    return same_text(true.get("headline"), found.get("headline"))


def _shared_values(true: Json, found: Json) -> int:
    return sum(
        bool(letters(value)) and found.get(key) is not None and same_shown_value(value, found[key])
        for key, value in true.items()
    )
