"""Gathers from the lake what a run is judged on: its own output, its plan, and the source's history."""

from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from pagesight.lake.lake import Lake
from pagesight.lake.ledger import read_ledger, read_verdict
from pagesight.lake.manifest import Manifest, Run, Stage
from pagesight.lake.records import read_records
from pagesight.schemas.crawl import PAGES
from pagesight.schemas.extraction import EVIDENCE, PAGE_KINDS
from pagesight.schemas.page import Status
from pagesight.schemas.table import Table
from pagesight.schemas.verdict import BASELINE, OUTCOMES, Decision, RunStatus, Verdict

# "Usual" is the median of this many published runs: one odd day does not move it, and a week of change does.
USUAL_RUNS = 7
TREND_RUNS = 20

Row = dict[str, Any]


@dataclass(frozen=True)
class History:
    recent: list[tuple[Run, Verdict]]
    """The runs just before this one, oldest first."""
    published: list[Verdict]
    """Those that set what is usual, newest first."""
    last_published: Manifest | None
    baseline: list[Row]

    def usual(self, measure: str) -> float | None:
        values = [verdict.measures[measure] for verdict in self.published if measure in verdict.measures]
        return median(values) if values else None


def read_history(lake: Lake, run: Run) -> History:
    earlier = {run_id: entry for run_id, entry in read_ledger(lake, run.source).items() if run_id < run.id}
    recent = list(earlier)[-TREND_RUNS:]
    passed = [run_id for run_id, entry in earlier.items() if entry.status == RunStatus.PUBLISHED][-USUAL_RUNS:]
    verdicts = {run_id: read_verdict(lake, Run(run.source, run_id)) for run_id in {*recent, *passed}}
    published = []
    for run_id in reversed(passed):
        published.append(verdicts[run_id][1])
        # Releasing a run says that it is the new normal.
        if published[-1].decision == Decision.RELEASED:
            break
    last = verdicts[passed[-1]][0] if passed else None
    baseline = lake.read(last, BASELINE.name).to_pylist() if last else []
    return History([(Run(run.source, run_id), verdicts[run_id][1]) for run_id in recent], published, last, baseline)


class RunFacts:
    def __init__(self, lake: Lake, run: Run) -> None:
        self._lake, self.run = lake, run
        self._manifests: dict[str, dict[str, Manifest]] = {stage: {} for stage in Stage}
        for manifest in lake.manifests(run):
            self._manifests.setdefault(manifest.stage, {})[manifest.batch] = manifest
        self.extractions = list(self._manifests[Stage.EXTRACT].values())
        self.crawl_ends = [manifest.details for manifest in self._manifests[Stage.CRAWLED].values()]
        self.plan = next((manifest.details for manifest in self._manifests[Stage.PLAN].values()), {})

    @cached_property
    def history(self) -> History:
        return read_history(self._lake, self.run)

    @property
    def unfinished(self) -> list[str]:
        """Tasks that left no manifest. Airflow shows one that a timeout skipped much like one that succeeded."""
        crawls = [
            f"crawl {group}"
            for group in self.plan.get("groups", ["plan"])
            if group not in self._manifests[Stage.CRAWLED]
        ]
        return crawls + [
            f"extract {batch}" for batch in self._manifests[Stage.CRAWL] if batch not in self._manifests[Stage.EXTRACT]
        ]

    @cached_property
    def outcomes(self) -> list[Row]:
        kinds = {row["page_id"]: row for row in self._read(Stage.EXTRACT, PAGE_KINDS.name)}
        columns = [name for name in OUTCOMES.names if name in PAGES.names]
        outcomes = []
        for batch, crawl in self._manifests[Stage.CRAWL].items():
            for page in self._lake.read(crawl, PAGES.name, columns).to_pylist():
                kind = kinds.get(page["page_id"], {})
                row = {
                    **page,
                    "batch": batch,
                    "page_type": kind.get("page_type"),
                    "record_count": kind.get("record_count"),
                }
                if row["page_type"] == "blocked" or row["status"] == Status.BLOCKED:
                    row |= {"status": Status.BLOCKED, "page_type": "blocked"}
                outcomes.append(row)
        return outcomes

    @cached_property
    def records(self) -> dict[Table, pa.Table]:
        return read_records(self._lake, self.extractions)

    @cached_property
    def price_evidence(self) -> pa.Table:
        """That of prices and currencies, which is all that the checks look at."""
        wanted = pc.field("field").isin(["price", "currency"])
        parts = (self._lake.read(manifest, EVIDENCE.name).filter(wanted) for manifest in self.extractions)
        return pa.concat_tables([EVIDENCE.arrow_schema.empty_table(), *parts])

    def all_evidence(self) -> pa.RecordBatchReader:
        """Read a batch at a time, because it is the bulk of what a verdict stores."""
        parts = (self._lake.read(manifest, EVIDENCE.name) for manifest in self.extractions)
        return pa.RecordBatchReader.from_batches(
            EVIDENCE.arrow_schema, (rows for part in parts for rows in part.to_batches())
        )

    @cached_property
    def structure_changes(self) -> dict[str, float]:
        """For each page that was captured before, how far its structure has changed since, from 0 to 1."""
        return {row["page_id"]: row["structure"] for row in self._read(Stage.SEGMENT, "changes")}

    def _read(self, stage: Stage, table: str) -> list[Row]:
        manifests = (manifest for manifest in self._manifests[stage].values() if table in manifest.files)
        return [row for manifest in manifests for row in self._lake.read(manifest, table).to_pylist()]
