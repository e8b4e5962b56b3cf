"""Maintenance of the lake: retention, compaction, and the removal of what killed tasks left behind."""

from datetime import UTC, datetime
from typing import NamedTuple

from pagesight.lake.housekeeping import ORPHAN_GRACE, compact, expire, remove_orphans
from pagesight.lake.ledger import read_ledger
from pagesight.lake.manifest import Run
from pagesight.publish.database import read_warehouse
from pagesight.publish.editions import delete_other_editions
from pagesight.schemas.source import Source
from pagesight.stages.workspace import Workspace

_BULK = {"screenshots": ("screenshots",), "html": ("html",), "boxes": ("boxes", "areas", "digests", "tags")}


class Maintained(NamedTuple):
    """How many files went, and why."""

    source: str
    expired: int
    compacted: int
    leftover: int


def maintain(workspace: Workspace, source: Source) -> Maintained:
    """Publish first: the warehouse says which captures are still current, and those are kept whatever their age."""
    lake, now = workspace.existing_lake, datetime.now(UTC)
    with read_warehouse(workspace.warehouse) as database:
        current = database.execute(
            "SELECT DISTINCT run_id, batch FROM current_pages WHERE source = ?", [source.name]
        ).fetchall()
    expired = compacted = 0
    for run in (Run(source.name, run_id) for run_id in read_ledger(lake, source.name)):
        age_days = (now - run.started_at).total_seconds() / 86_400
        due = [kind for kind, days in source.keep_days if days is not None and age_days >= days]
        spared = {batch for run_id, batch in current if run_id == run.id}
        if tables := [table for kind in due for table in _BULK.get(kind, ())]:
            expired += expire(lake, run, tables, spared)
        for entry in lake.store.entries(f"archive/{run.partition}/") if "archives" in due else ():
            lake.store.delete(entry.key)
            expired += 1
        compacted += compact(lake, run)
    delete_other_editions(lake.store, older_than=now - ORPHAN_GRACE)
    return Maintained(source.name, expired, compacted, remove_orphans(lake, source.name))
