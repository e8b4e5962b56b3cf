"""The tables that are stored with a verdict. They hold all that publishing needs but the links."""

import json
from datetime import timedelta
from typing import Any

import pyarrow as pa

from pagesight.lake.records import name_records
from pagesight.quality.facts import Row, RunFacts
from pagesight.quality.judge import Judgement
from pagesight.quality.rows import JudgedRows
from pagesight.schemas.extraction import EVIDENCE
from pagesight.schemas.page import Status
from pagesight.schemas.values import as_text
from pagesight.schemas.verdict import BASELINE, OUTCOMES, REJECTS, RunStatus

# A page that has not been fetched for this long is no longer compared with.
BASELINE_LIFE = timedelta(days=90)


def verdict_tables(facts: RunFacts, judgement: Judgement) -> tuple[dict[str, pa.Table], dict[str, Any]]:
    """The tables and the details to commit."""
    rejects = [row for judged in judgement.rows for row in _rejects(judged)]
    tables = {
        OUTCOMES.name: pa.Table.from_pylist(facts.outcomes, OUTCOMES.arrow_schema),
        REJECTS.name: pa.Table.from_pylist(rejects, REJECTS.arrow_schema),
    }
    details = judgement.verdict.model_dump(mode="json")
    if judgement.verdict.status != RunStatus.PUBLISHED:
        return tables, details
    records, declarations = name_records({judged.table: judged.accepted for judged in judgement.rows})
    baseline = pa.Table.from_pylist(_next_baseline(facts, judgement.rows), BASELINE.arrow_schema)
    return {**tables, **records, EVIDENCE.name: facts.all_evidence(), BASELINE.name: baseline}, details | declarations


def _rejects(judged: JudgedRows) -> list[Row]:
    positions = sorted(judged.reasons)
    rows = judged.records.take(pa.array(positions, pa.int64())).to_pylist()
    return [
        {
            **row,
            "type": judged.table.name,
            "url": str(row["record"].get("url") or row["page_url"]),
            "reason": "; ".join(judged.reasons[at]),
            "record": json.dumps(row["record"], ensure_ascii=False, default=as_text),
        }
        for at, row in zip(positions, rows, strict=True)
    ]


def _next_baseline(facts: RunFacts, judged_rows: list[JudgedRows]) -> list[Row]:
    pages = {page["page_id"]: page for page in facts.outcomes}
    baseline = {}
    for old in facts.history.baseline:
        page = pages.get(old["page_id"], {"status": None})
        row = {**old, "fetched_at": page["fetched_at"]} if page["status"] == Status.UNCHANGED and old["live"] else old
        if facts.run.started_at - row["fetched_at"] < BASELINE_LIFE:
            ended = page["status"] in (Status.OK, Status.NOT_FOUND, Status.DUPLICATE)
            baseline[old["page_id"], old["type"], old["key"]] = {**row, "live": row["live"] and not ended}
    for judged in judged_rows:
        for at, row in enumerate(judged.rows):
            place = row["page_id"], judged.table.name, row["key"]
            # The last good price stays the one to compare with, through a rejected row or a day without one.
            if place in baseline and (at in judged.reasons or row["record"].get("price", 0) is None):
                baseline[place] |= {"live": True, "fetched_at": row["fetched_at"]}
            elif at not in judged.reasons:
                baseline[place] = {**row, **row["record"], "type": judged.table.name, "live": True}
    return list(baseline.values())
