"""Reads the warehouse's current items, whichever model they came from."""

from typing import NamedTuple

from pagesight.publish.item_tables import model_tables
from pagesight.schemas.article import ARTICLE
from pagesight.schemas.product import PRODUCT
from pagesight.schemas.table import Table, sql_name
from pagesight.web.holdings import Row, Tables
from pagesight.web.responses import not_found


class Listing(NamedTuple):
    table: Table
    total: int
    items: list[Row]


def item_tables(warehouse: Tables, source: str | None = None) -> dict[str, Table]:
    """By name. Sources that share a table may each declare other fields for it."""
    declared = (table for owner, table in model_tables(warehouse.connection) if source in (None, owner))
    return {table.name: table for table in (PRODUCT, ARTICLE, *declared)}


def item_table(warehouse: Tables, name: str, source: str | None = None) -> Table:
    tables = item_tables(warehouse, source)
    if name not in tables:
        raise not_found(f"There are no records called {name}. There are: {', '.join(tables)}.")
    return tables[name]


def name_field(table: Table) -> str:
    return (table.identity or table.names)[0]


def list_items(warehouse: Tables, table: Table, source: str | None, page: int, limit: int) -> Listing:
    chosen = f"FROM {sql_name(table.name)} WHERE source = coalesce(?, source)"
    total = warehouse.rows(f"SELECT count(*) AS total {chosen}", source)[0]["total"]
    order = "date_published DESC" if table == ARTICLE else sql_name(name_field(table))
    items = warehouse.rows(f"{chosen} ORDER BY {order}, item_id LIMIT ? OFFSET ?", source, limit, (page - 1) * limit)
    return Listing(table, total, items)


def find_item(warehouse: Tables, table: Table, item_id: str) -> Row:
    """With `evidence`, by field."""
    item = warehouse.one(
        f"There is no such item in {table.name}.", f"FROM {sql_name(table.name)} WHERE item_id = ?", item_id
    )
    evidence = warehouse.rows("SELECT * EXCLUDE (item_id, source, url) FROM evidence WHERE item_id = ?", item_id)
    return {**item, "evidence": {row.pop("field"): row for row in evidence}}


def items_of_page(warehouse: Tables, source: str, page_id: str) -> list[tuple[Table, str]]:
    return [
        (table, row["item_id"])
        for table in item_tables(warehouse, source).values()
        for row in warehouse.rows(
            f"SELECT item_id FROM {sql_name(table.name)} WHERE source = ? AND page_id = ? AND (NOT listed OR ?)",
            source,
            page_id,
            table not in (PRODUCT, ARTICLE),
        )
    ]
