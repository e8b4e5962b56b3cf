"""The tables of current items: `products`, `articles`, and one for each class of a model file."""

from dataclasses import replace
from itertools import count

from duckdb import DuckDBPyConnection

from pagesight.lake.records import BUILT_IN_TABLES, DECLARATION
from pagesight.publish.database import column_types, declare_table
from pagesight.schemas.lake_views import LAKE_VIEWS
from pagesight.schemas.table import Table, sql_name
from pagesight.schemas.warehouse import TABLES, item_table
from pagesight.schemas.warehouse_views import VIEWS

_RESERVED_TABLES = {table.name for table in (*TABLES, *LAKE_VIEWS, *(view.table for view in VIEWS))}
_RESERVED_COLUMNS = item_table(Table("", "", ())).names


def place_records(database: DuckDBPyConnection, source: str, record: Table) -> Table:
    """Makes room for a record type, and gives it the names that the warehouse uses for it.

    Classes of one name share a table. A field whose name is taken, by Pagesight's own columns or by a field of another
    type, gets `_2` after it.
    """
    if record in BUILT_IN_TABLES.values():
        return record
    name = f"model_{record.name}" if record.name.lower() in _RESERVED_TABLES else record.name
    present, taken, fields = column_types(database, name), set(_RESERVED_COLUMNS), []
    for field in record.fields:
        kind = str(database.sqltype(field.sql_type))
        names = (field.name if number == 1 else f"{field.name}_{number}" for number in count(1))
        column = next(each for each in names if each.lower() not in taken and present.get(each.lower(), kind) == kind)
        taken.add(column.lower())
        fields.append(replace(field, name=column))
    placed = replace(record, name=name, fields=tuple(fields))
    declare_table(database, item_table(placed))
    database.execute("DELETE FROM internal.declarations WHERE source = ? AND type = ?", [source, name])
    database.execute(
        "INSERT INTO internal.declarations VALUES (?, ?, ?)", [source, name, DECLARATION.dump_json(placed).decode()]
    )
    return placed


def model_tables(database: DuckDBPyConnection) -> list[tuple[str, Table]]:
    """Each source that has a model file, with each of its record types."""
    rows = database.execute("SELECT source, declaration FROM internal.declarations ORDER BY ALL").fetchall()
    return [(source, DECLARATION.validate_json(declaration)) for source, declaration in rows]


def item_table_names(database: DuckDBPyConnection) -> list[str]:
    declared = database.execute("SELECT DISTINCT type FROM internal.declarations").fetchall()
    return [*(table.name for table in BUILT_IN_TABLES.values()), *(name for (name,) in declared)]


def retire_items(database: DuckDBPyConnection, name: str) -> None:
    """Drops the rows that are gone or about to be replaced, and says of the others whether they are stale."""
    table = f"warehouse.main.{sql_name(name)}"
    database.execute(f"""
        DELETE FROM {table} t
        USING (SELECT source, item_id FROM gone UNION ALL SELECT source, item_id FROM seen WHERE news = 'whole') o
        WHERE (t.source, t.item_id) = (o.source, o.item_id);
        UPDATE {table} t SET stale = r.status <> 'published' FROM staged_runs r
        WHERE t.source = r.source AND t.stale <> (r.status <> 'published');
        UPDATE {table} t SET stale = true FROM unconfirmed u WHERE (t.source, t.item_id) = (u.source, u.item_id);
        UPDATE {table} t SET stale = true FROM asked WHERE (t.source, t.page_id) = (asked.source, asked.page_id);
        UPDATE {table} t SET stale = t.stale AND seen.news = 'name', last_seen_at = seen.fetched_at FROM seen
        WHERE (t.source, t.item_id) = (seen.source, seen.item_id)
    """)


def insert_items(database: DuckDBPyConnection, record: Table, placed: Table) -> None:
    """From `staged_records`, which holds records of one type."""
    values = (
        f"r.record.{sql_name(own.name)} AS {sql_name(column.name)}"
        for own, column in zip(record.fields, placed.fields, strict=True)
    )
    database.execute(f"""
        INSERT INTO warehouse.main.{sql_name(placed.name)} BY NAME
        SELECT seen.item_id, r.source, {", ".join(values)}, seen.first_seen_at, r.fetched_at AS last_seen_at,
            false AS stale, r.listed, r.page_url, r.page_id, r.run_id, r.model AS model_version
        FROM staged_records r JOIN seen USING (source, page_id, position) WHERE seen.news = 'whole'
        ORDER BY r.source, r.key
    """)


def update_listed_prices(database: DuckDBPyConnection) -> None:
    """From `staged_records`, which holds products."""
    database.execute("""
        UPDATE products SET price = r.record.price, regular_price = r.record.regular_price
        FROM staged_records r JOIN seen USING (source, page_id, position)
        WHERE (products.source, products.item_id) = (seen.source, seen.item_id) AND seen.news = 'price'
    """)
