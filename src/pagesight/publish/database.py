"""Opens the warehouse, and declares its tables, views and comments."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.resources import files
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from pagesight.schemas.errors import PagesightError, UsageError
from pagesight.schemas.table import Field, Table, sql_name
from pagesight.schemas.warehouse import TABLES, WAREHOUSE_FORMAT
from pagesight.schemas.warehouse_views import VIEWS


@contextmanager
def read_warehouse(file: Path) -> Iterator[DuckDBPyConnection]:
    """A read-only connection to the file as it is now, even if this process still has an earlier one open."""
    if not file.is_file():
        raise UsageError(
            f"There is no warehouse at {file}. Make one with `pagesight run`, or name its folder with --home."
        )
    with ExitStack() as stack:
        database = stack.enter_context(_connect())
        try:
            _attach(database, file, "(READ_ONLY)")
        except duckdb.IOException as error:
            if "lock" not in str(error):
                raise PagesightError(
                    f"{file} is damaged; `pagesight publish` fetches it from the lake again."
                ) from None
            # Another program, such as a notebook, has it open for writing.
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), file.name)
            _attach(database, Path(shutil.copyfile(file, copy)), "(READ_ONLY)")
        yield database


@contextmanager
def write_warehouse(file: Path) -> Iterator[DuckDBPyConnection]:
    """Opens or creates a private working copy, with today's tables and views."""
    with _connect() as database:
        database.execute(f"SET temp_directory = {sql_text(str(file.parent / 'spill'))}; SET memory_limit = '1GB'")
        _attach(database, file)
        run_script(database, "internal", format=WAREHOUSE_FORMAT)
        (stored,) = database.execute("FROM internal.format").fetchall()[0]
        if stored > WAREHOUSE_FORMAT:
            raise UsageError(
                f"The warehouse has format {stored}; this release writes {WAREHOUSE_FORMAT}. Upgrade Pagesight."
            )
        database.execute("BEGIN")
        for table in TABLES:
            declare_table(database, table)
        for view, query in VIEWS:
            database.execute(f"CREATE OR REPLACE VIEW {view.name} AS {query}")
            _comment(database, "VIEW", view)
        database.execute("COMMIT")
        yield database
        database.execute("USE memory; DETACH warehouse")


def copy_live_data(file: Path, copy: Path) -> None:
    """Deleted rows linger in a DuckDB file's free blocks, but do not reach a copy made this way."""
    with _connect() as database:
        _attach(database, file, "(READ_ONLY)")
        database.execute(f"ATTACH {sql_text(str(copy))} AS copy; COPY FROM DATABASE warehouse TO copy; DETACH copy")


def declare_table(database: DuckDBPyConnection, table: Table) -> None:
    """Creates the table, or adds the columns that it lacks."""
    name, present = sql_name(table.name), column_types(database, table.name)
    if not present:
        database.execute(f"CREATE TABLE {name} ({table.sql_columns})")
    for field in table.fields if present else ():
        if field.name.lower() not in present:
            database.execute(f"ALTER TABLE {name} ADD COLUMN {sql_name(field.name)} {field.sql_type}")
    _comment(database, "TABLE", table)


def column_types(database: DuckDBPyConnection, table: str) -> dict[str, str]:
    """By lower-case name; empty if there is no such table."""
    query = """SELECT lower(column_name), data_type FROM duckdb_columns()
        WHERE (database_name, schema_name, lower(table_name)) = ('warehouse', 'main', lower(?))"""
    return dict(database.execute(query, [table]).fetchall())


def run_script(database: DuckDBPyConnection, name: str, **numbers: int) -> None:
    script = files("pagesight.publish").joinpath("sql", f"{name}.sql").read_text(encoding="utf-8")
    for key, number in numbers.items():
        script = script.replace(f"${key}", str(number))
    database.execute(script)


def describe(field: Field) -> str:
    return field.description + (f" One of: {', '.join(field.choices)}." if field.choices else "")


def sql_text(text: str) -> str:
    """A string literal, for the statements that take no parameters."""
    return "'" + text.replace("'", "''") + "'"


def _connect() -> DuckDBPyConnection:
    database = duckdb.connect(config={"autoinstall_known_extensions": False})
    database.execute("SET GLOBAL TimeZone = 'UTC'; SET enable_progress_bar = false")
    return database


def _attach(database: DuckDBPyConnection, file: Path, options: str = "") -> None:
    database.execute(f"ATTACH {sql_text(str(file))} AS warehouse {options}; USE warehouse")


def _comment(database: DuckDBPyConnection, kind: str, table: Table) -> None:
    name = sql_name(table.name)
    comments = [f"COMMENT ON {kind} {name} IS {sql_text(table.description)}"]
    comments += (
        f"COMMENT ON COLUMN {name}.{sql_name(field.name)} IS {sql_text(describe(field))}" for field in table.fields
    )
    database.execute("; ".join(comments))
