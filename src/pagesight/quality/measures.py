"""The numbers that describe a run. They are stored with its verdict, for later runs to be compared with."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from statistics import fmean

import pyarrow as pa
import pyarrow.compute as pc

from pagesight.quality.facts import RunFacts
from pagesight.quality.rows import JudgedRows
from pagesight.schemas.article import ARTICLE
from pagesight.schemas.page import Status
from pagesight.schemas.product import PRODUCT
from pagesight.schemas.source import Source

# A share of fewer rows than this says nothing.
MIN_ROWS_FOR_A_SHARE = 3
ANSWERED = (Status.OK, Status.UNCHANGED)
FAILURES = (Status.UNREACHABLE, Status.TIMEOUT, Status.HTTP_ERROR, Status.DEFERRED, Status.EMPTY, Status.BROKEN)
_WATCHED = {PRODUCT: ("name", "price", "currency"), ARTICLE: ("headline", "body", "date_published")}


def measure(facts: RunFacts, judged: list[JudgedRows], source: Source) -> dict[str, float]:
    measures = dict(_of_pages(facts, source)) | dict(_of_items(facts, judged))
    for rows in judged:
        measures |= _of_fields(rows, source)
        if rows.table == PRODUCT:
            measures |= _of_prices(rows, facts.price_evidence)
    return {name: round(float(value), 4) for name, value in measures.items()}


def _of_pages(facts: RunFacts, source: Source) -> Iterator[tuple[str, float]]:
    statuses = Counter(page["status"] for page in facts.outcomes)
    yield "budget", min(source.max_pages, len(source.start)) if source.scope == "urls" else source.max_pages
    yield "pages", len(facts.outcomes)
    yield "answered", sum(statuses[status] for status in ANSWERED)
    yield "blocked", statuses[Status.BLOCKED]
    yield "failed", sum(statuses[status] for status in FAILURES)
    known = {row["page_id"] for row in facts.history.baseline if row["live"]}
    revisits = [page for page in facts.outcomes if page["page_id"] in known]
    yield "lost_to_errors", sum(page["status"] in FAILURES for page in revisits)
    yield "lost_to_extraction", sum(page["status"] == Status.OK and not page["record_count"] for page in revisits)
    unchanged = sum(page["status"] == Status.UNCHANGED for page in revisits)
    yield "fruitful", unchanged + sum(bool(page["record_count"]) for page in facts.outcomes)
    if facts.structure_changes:
        yield "structure_change", fmean(facts.structure_changes.values())


def _of_items(facts: RunFacts, judged: list[JudgedRows]) -> Iterator[tuple[str, float]]:
    unchanged = {page["page_id"] for page in facts.outcomes if page["status"] == Status.UNCHANGED}
    items = {(row["type"], row["key"]) for row in facts.history.baseline if row["live"] and row["page_id"] in unchanged}
    items |= {(rows.table.name, row["key"]) for rows in judged for row in rows.rows}
    yield "items", len(items)
    yield "articles", sum(table == ARTICLE.name for table, _ in items)
    yield "records", sum(len(rows.rows) for rows in judged)
    yield "rejected", sum(len(rows.reasons) for rows in judged)


def _of_fields(judged: JudgedRows, source: Source) -> dict[str, float]:
    """Items' own pages and lists are measured apart: a list has fewer fields, and their mix changes from day to day."""
    measures = {}
    watched = source.gates.watched_fields
    names = _WATCHED.get(judged.table, judged.table.names) if watched is None else watched
    for listed in (False, True):
        rows = judged.records.filter(pc.field("listed") == listed)
        if len(rows) < MIN_ROWS_FOR_A_SHARE:
            continue
        group = f"listed {judged.table.name}" if listed and judged.table in _WATCHED else judged.table.name
        if (confidence := pc.mean(rows["confidence"]).as_py()) is not None:
            measures[f"confidence:{group}"] = confidence
        for name in (name for name in judged.table.names if name in names):
            measures[f"coverage:{group}:{name}"] = 1 - pc.struct_field(rows["record"], name).null_count / len(rows)
    return measures


def _of_prices(judged: JudgedRows, evidence: pa.Table) -> dict[str, float]:
    pairs = zip(judged.rows, judged.moves, strict=True)
    # An item's own page comes last, and so stands for it.
    priced = {
        row["key"]: (row, move)
        for row, move in sorted(pairs, key=lambda pair: not pair[0]["listed"])
        if row["record"]["price"] is not None
    }
    measures: dict[str, float] = {
        "compared_prices": sum(move.old_price is not None for _, move in priced.values()),
        "moved_prices": sum(move.price_factor is not None for _, move in priced.values()),
    }
    if len(priced) < MIN_ROWS_FOR_A_SHARE:
        return measures
    # A clearance at one price strikes the old ones through.
    prices = Counter(row["record"]["price"] for row, _ in priced.values() if row["record"]["regular_price"] is None)
    disputed = evidence.filter(
        (pc.field("field") == "price") & (pc.field("origin") != "correction") & pc.field("disagreement").is_valid()
    )
    other = {(row["page_id"], row["position"]): _number(row["disagreement"]) for row in disputed.to_pylist()}
    # Markup that still states the struck-through price is a sale, not a dispute.
    disputes = sum(
        (place := (row["page_id"], row["position"])) in other and (other[place] or -1) != row["record"]["regular_price"]
        for row, _ in priced.values()
    )
    return measures | {
        "same_price": max(prices.values(), default=0) / len(priced),
        "disagreement": disputes / len(priced),
    }


def _number(text: str) -> Decimal | None:
    try:
        return number if (number := Decimal(text)).is_finite() else None
    except InvalidOperation:
        return None
