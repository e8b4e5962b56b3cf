"""Writes the warehouse's current items as gzipped N-Triples, each with where, when and by what it was extracted."""

import gzip
from collections.abc import Iterator
from pathlib import Path

from duckdb import DuckDBPyConnection
from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from pagesight.lake.records import BUILT_IN_TABLES
from pagesight.publish.database import sql_text
from pagesight.publish.item_tables import model_tables
from pagesight.publish.namespaces import PAGESIGHT, PROV, SCHEMA
from pagesight.publish.rdf import RDF_TYPE, iri_or_text, named, record_triples, term_of
from pagesight.schemas.table import Table, Type, sql_name

ROWS_AT_A_TIME = 2000


def write_graph(database: DuckDBPyConnection, file: Path) -> None:
    types: list[tuple[str | None, Table]] = [
        *((None, table) for table in BUILT_IN_TABLES.values()),
        *model_tables(database),
    ]
    with gzip.open(file, "wb", compresslevel=1) as output:
        for source, table in types:
            query = f"FROM {sql_name(table.name)} WHERE source = {sql_text(source) if source else 'source'}"
            for batch in database.sql(query).to_arrow_reader(ROWS_AT_A_TIME):
                triples = (triple for row in batch.to_pylist() for triple in _item_triples(table, row))
                output.write(serialize(triples, format=RdfFormat.N_TRIPLES) or b"")
        output.write(serialize(_run_triples(database), format=RdfFormat.N_TRIPLES) or b"")


def _item_triples(table: Table, row: dict[str, object]) -> Iterator[Triple]:
    item = NamedNode(f"{PAGESIGHT}item:{row['item_id']}")
    yield from record_triples(item.value, table, row)
    yield Triple(item, named(PROV + "wasDerivedFrom"), iri_or_text(str(row["page_url"])))
    yield Triple(item, named(PROV + "wasGeneratedBy"), named(f"{PAGESIGHT}run:{row['source']}:{row['run_id']}"))
    yield Triple(item, named(PROV + "generatedAtTime"), term_of(Type.TIMESTAMP, row["last_seen_at"]))
    yield Triple(item, named(PAGESIGHT + "modelVersion"), Literal(str(row["model_version"])))
    if row["stale"]:
        yield Triple(item, named(PAGESIGHT + "stale"), Literal(True))


def _run_triples(database: DuckDBPyConnection) -> Iterator[Triple]:
    sources = set()
    for name, run_id, started_at in database.execute(
        "SELECT source, run_id, started_at FROM runs WHERE status = 'published'"
    ).fetchall():
        run, source = NamedNode(f"{PAGESIGHT}run:{name}:{run_id}"), NamedNode(f"{PAGESIGHT}source:{name}")
        yield Triple(run, RDF_TYPE, named(PROV + "Activity"))
        yield Triple(run, named(PROV + "startedAtTime"), term_of(Type.TIMESTAMP, started_at))
        yield Triple(run, named(PROV + "used"), source)
        if name not in sources:
            sources.add(name)
            yield Triple(source, named(SCHEMA + "name"), Literal(name))
