"""Judges the records of one type, row by row."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pagesight.quality.engine import validate_frame
from pagesight.quality.facts import Row, RunFacts
from pagesight.quality.price_moves import Move, price_moves
from pagesight.quality.row_rules import Rule, row_rules
from pagesight.schemas.gate_settings import GateSettings
from pagesight.schemas.product import PRODUCT
from pagesight.schemas.table import Table
from pagesight.schemas.values import plain_decimal
from pagesight.schemas.verdict import Check

_PRICE_COLUMNS = ("price", "regular_price", "currency", "gtin", "sku")


@dataclass
class JudgedRows:
    table: Table
    records: pa.Table
    rows: list[Row]
    """Each record's context and, for a product, its price and identifiers. Long texts stay in `records`."""
    moves: list[Move] = field(default_factory=list)
    reasons: dict[int, list[str]] = field(default_factory=dict)
    """Why each rejected row is."""
    checks: list[Check] = field(default_factory=list)
    """The user's expectations on the records as a whole."""
    result: Any = None

    @property
    def accepted(self) -> pa.Table:
        return self.records.filter(pa.array([at not in self.reasons for at in range(len(self.rows))], pa.bool_()))


def judge_rows(table: Table, facts: RunFacts, settings: GateSettings, *, released: bool) -> JudgedRows:
    records = facts.records[table]
    values = pa.Table.from_struct_array(records["record"])
    brief = values.select(_PRICE_COLUMNS).to_pylist() if table == PRODUCT else [{}] * len(records)
    rows = [
        {**row, "record": own}
        for row, own in zip(records.drop_columns(["record", "model"]).to_pylist(), brief, strict=True)
    ]
    rules = row_rules(table, settings)
    extras = [each for each in settings.expectations if applies_to(each, table)]
    # Great Expectations copies its frame several times, so it gets only the columns that are looked at.
    checked = {table.names[0], *(rule.expectation["column"] for rule in rules)}
    judged = JudgedRows(table, records, rows)
    frame = _frame(values.select([name for name in table.names if extras or name in checked]))
    if table == PRODUCT:
        judged.moves = price_moves(rows, facts.history.baseline, _corrected_prices(facts.price_evidence))
        moves = pd.DataFrame(judged.moves).astype({"price_factor": float, "change_confidence": float})
        frame = frame.join(moves.drop(columns="old_price"))
    name = f"{facts.run.source}.{table.name}"
    outcomes, judged.result = validate_frame(name, frame, [*(rule.expectation for rule in rules), *extras])
    for rule, outcome in zip(rules, outcomes, strict=False):
        if outcome.bad_rows is None and not outcome.passed:
            judged.checks.append(
                Check(
                    name=rule.expectation["type"],
                    passed=False,
                    finding=f"A check on {rule.expectation['column']} gave {outcome.observed}.",
                    expected="no error",
                )
            )
        for at in (outcome.bad_rows or ()) if rule.binding or not released else ():
            judged.reasons.setdefault(at, []).append(_reason(rule, judged, at))
    for extra, outcome in zip(extras, outcomes[len(rules) :], strict=True):
        arguments = ", ".join(f"{key}={value}" for key, value in extra.items() if key != "type")
        # With `mostly`, the user says how many rows may fail, and so is speaking of the run.
        if outcome.bad_rows is None or "mostly" in extra:
            finding = f"{extra['type']} on {table.name} found {outcome.observed}."
            judged.checks.append(Check(name=extra["type"], passed=outcome.passed, finding=finding, expected=arguments))
        elif not released:
            for at in outcome.bad_rows:
                judged.reasons.setdefault(at, []).append(f"it fails {extra['type']} ({arguments})")
    return judged


def applies_to(expectation: dict[str, Any], table: Table) -> bool:
    """A source may give both products and articles; an expectation is for those that have its columns."""
    columns = [expectation[key] for key in ("column", "column_A", "column_B") if key in expectation]
    return all(column in table.names for column in [*columns, *expectation.get("column_list", ())])


def _frame(values: pa.Table) -> Any:
    """Great Expectations compares numbers as floats."""
    columns = [column.cast(pa.float64()) if pa.types.is_decimal(column.type) else column for column in values.columns]
    return pa.table(columns, values.column_names).to_pandas()


def _corrected_prices(evidence: pa.Table) -> set[tuple[str, int]]:
    rows = evidence.filter(pc.field("origin") == "correction")
    return set(zip(rows["page_id"].to_pylist(), rows["position"].to_pylist(), strict=True))


def _reason(rule: Rule, judged: JudgedRows, at: int) -> str:
    if rule.binding:
        return rule.reason
    columns = judged.rows[at]["record"] | judged.moves[at]._asdict()
    return rule.reason.format_map(
        {key: plain_decimal(value) if isinstance(value, Decimal) else value for key, value in columns.items()}
    )
