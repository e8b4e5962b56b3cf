"""Makes `areas` and `page_changes` available to a query that names them, from the Parquet files of the lake."""

import re

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from pagesight.lake.captures import split_by_page
from pagesight.lake.lake import Lake
from pagesight.lake.manifest import Run, Stage
from pagesight.publish.database import column_types
from pagesight.schemas.area import AREAS
from pagesight.schemas.change import CHANGES
from pagesight.schemas.lake_views import AREAS_VIEW, CHANGES_VIEW, LAKE_VIEWS
from pagesight.schemas.table import Table, sql_name

# For each view: the lake's table, and the warehouse's list of the pages that it covers.
_ORIGINS = {AREAS_VIEW.name: (AREAS, "current_pages"), CHANGES_VIEW.name: (CHANGES, "pages")}
_LITERAL = re.compile(r"'[^']*'")


def named_lake_views(database: DuckDBPyConnection, query: str) -> list[Table]:
    """A table of the same name, from a user's model, wins."""
    words = set(re.findall(r"\w+", _LITERAL.sub("", query).lower()))
    return [view for view in LAKE_VIEWS if view.name in words and not column_types(database, view.name)]


def load_lake_view(database: DuckDBPyConnection, lake: Lake, view: Table) -> None:
    """As a temporary table, filled one batch at a time. Batches that retention has removed are left out."""
    table, pages = _ORIGINS[view.name]
    database.execute(f"CREATE TEMP TABLE {view.name} ({view.sql_columns})")
    listed = database.execute(
        f"SELECT source, run_id, batch, list(page_id), list(url) FROM {pages} GROUP BY ALL ORDER BY 1, 2, 3"
    )
    for source, run_id, batch, page_ids, urls in listed.fetchall():
        manifest = lake.manifest(Run(source, run_id), Stage.SEGMENT, batch) if batch else None
        if manifest is None or table.name not in manifest.files:
            continue
        rows = lake.read(manifest, table.name)
        positions = [np.arange(len(of_page)) for of_page in split_by_page(rows).values()]
        database.register("stored", rows.append_column("position", [np.concatenate([np.arange(0), *positions])]))
        database.register("listed", pa.table({"page_id": page_ids, "url": urls}))
        derived = {"source": "$1", "run_id": "$2", "is_block": "len(boxes) > 0"}
        columns = ", ".join(derived.get(name, sql_name(name)) for name in view.names)
        database.execute(
            f"INSERT INTO {view.name} SELECT {columns} FROM stored JOIN listed USING (page_id)", [source, run_id]
        )
    database.unregister("stored").unregister("listed")
