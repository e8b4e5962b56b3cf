"""Compares each price of a run with the one last published for the same product."""

from collections import Counter, defaultdict
from decimal import Decimal
from typing import Any, NamedTuple

from pagesight.quality.facts import Row
from pagesight.schemas.product import PRODUCT

# A sale can explain a fall to a tenth or so. A hundredth is a lost decimal mark, whatever is struck through.
MAX_SALE_FACTOR = 25
# This many different prices do not turn into one and the same by chance: the extractor is reading a banner.
MIN_CONVERGING_PRICES = 4
_FROM_OR_TO_ZERO = 1e9


class Move(NamedTuple):
    """The columns that the row expectations on prices look at. None is not applicable."""

    old_price: Decimal | None = None
    old_currency: str | None = None
    price_factor: float | None = None
    """By how much it moved either way, unless a sale explains it."""
    currency_changed: bool = False
    change_confidence: float | None = None
    converged: bool = False


def price_moves(rows: list[Row], baseline: list[Row], corrected: set[tuple[str, int]]) -> list[Move]:
    """One per row. A price that a user's correction gave is not doubted."""
    earlier = _Earlier([row for row in baseline if row["type"] == PRODUCT.name and row["price"] is not None])
    moves = [
        Move() if (row["page_id"], row["position"]) in corrected else _move(row, earlier.find(row)) for row in rows
    ]
    origins: dict[Any, set[Decimal | None]] = defaultdict(set)
    for row, move in zip(rows, moves, strict=True):
        if move.price_factor:
            origins[row["record"]["price"]].add(move.old_price)
    return [
        move._replace(
            converged=bool(move.price_factor) and len(origins[row["record"]["price"]]) >= MIN_CONVERGING_PRICES
        )
        for row, move in zip(rows, moves, strict=True)
    ]


class _Earlier:
    def __init__(self, baseline: list[Row]) -> None:
        self._rows: dict[tuple[str, Any], Row] = {}
        owners = Counter(
            (name, value) for name in ("gtin", "sku") for value, _ in {(row[name], row["key"]) for row in baseline}
        )
        for row in sorted(baseline, key=lambda row: (row["live"], row["fetched_at"])):
            self._rows["listed" if row["listed"] else "own", row["key"]] = row
            self._rows |= {
                (name, row[name]): row for name in ("gtin", "sku") if row[name] and owners[name, row[name]] == 1
            }

    def find(self, row: Row) -> Row | None:
        """Like with like first, since a list may show another price than the product's own page."""
        kinds = ("listed", "own") if row["listed"] else ("own", "listed")
        keys = [*((kind, row["key"]) for kind in kinds), *((name, row["record"][name]) for name in ("gtin", "sku"))]
        return next((self._rows[key] for key in keys if key in self._rows), None)


def _move(row: Row, old: Row | None) -> Move:
    new = row["record"]
    if old is None or new["price"] is None:
        return Move()
    currency_changed = bool(new["currency"] and old["currency"] and new["currency"] != old["currency"])
    move = Move(old["price"], old["currency"], currency_changed=currency_changed)
    if new["price"] == old["price"]:
        return move
    low, high = sorted((new["price"], old["price"]))
    factor = float(high / low) if low > 0 else _FROM_OR_TO_ZERO
    on_sale = new["regular_price"] is not None and new["regular_price"] in (old["price"], old["regular_price"])
    explained = (on_sale or new["price"] == old["regular_price"]) and factor <= MAX_SALE_FACTOR
    return move._replace(price_factor=None if explained else factor, change_confidence=row["confidence"])
