import gzip

import pytest

from pagesight.publish import graph_store
from pagesight.publish.sparql import query_graph
from pagesight.schemas.errors import UsageError
from tests.support.runs import catalogue

TURTLE = """@prefix schema: <https://schema.org/> .
<urn:a> schema:name "Tea service"@en; schema:price 24.50; schema:reviewCount 3 . <urn:b> schema:name "Mug" ."""


def test_select_ask_and_construct_over_files_as_people_save_them(tmp_path):
    file = tmp_path / "Graph.TTL.gz"
    file.write_bytes(gzip.compress(TURTLE.encode("utf-8-sig")))
    query = """SELECT ?name ?price ?count {
        ?s schema:name ?name OPTIONAL { ?s schema:price ?price; schema:reviewCount ?count } }"""
    assert query_graph(query + " ORDER BY ?s", [file]).rows == [["Tea service", "24.5", 3], ["Mug", None, None]]
    assert query_graph("ASK { ?service schema:name 'Tea service'@en } # SERVICE {", [file]).rows == [[True]]
    answer = query_graph("CONSTRUCT WHERE { ?s ?p ?o }", turtle=TURTLE, max_rows=3)
    assert (answer.columns, len(answer.rows), answer.truncated) == (["subject", "predicate", "object"], 3, True)


@pytest.mark.parametrize(
    "pattern",
    [
        "SERVICE <{}> {{ ?s ?p ?o }}",
        "sErViCeSILENT<{}>{{?s ?p ?o}}",
        "FILTER(1<2)#>\nSERVICE <{}> {{}}",
        r"\u0053ERVICE <{}> {{}}",
    ],
)
def test_no_spelling_of_service_reaches_a_server(site, pattern):
    with pytest.raises(UsageError):
        query_graph(f"ASK {{ {pattern.format(site.url('/sparql'))} }}", turtle=TURTLE)
    assert site.requests == []


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("INSERT DATA { <urn:a> <urn:b> <urn:c> }", "read-only"),
        ("SELECT * { SERVICE ?endpoint { ?s ?p ?o } }", "SERVICE is not available"),
        ("SELEC *", "not valid SPARQL"),
        (" " * 100_001, "longer than the limit"),
    ],
    ids=["update", "service", "syntax", "length"],
)
def test_a_refusal_names_its_cause(query, message):
    with pytest.raises(UsageError, match=message):
        query_graph(query)


def test_an_endless_query_is_stopped():
    product = " ".join(f"?s{number} ?p{number} ?o{number} ." for number in range(24))
    with pytest.raises(UsageError, match="did not finish within 1 s"):
        query_graph(f"SELECT (COUNT(*) AS ?n) {{ {product} }}", turtle=TURTLE, timeout_s=1)


def test_a_damaged_graph_is_named(tmp_path):
    (file := tmp_path / "graph.nt.gz").write_bytes(gzip.compress(b"<urn:a> <urn:b> <urn:c> .\n" * 99)[:-9])
    with pytest.raises(UsageError, match=r"graph\.nt\.gz cannot be read"):
        query_graph("ASK {}", [file])


def test_a_large_graph_is_loaded_once_for_each_edition(pipeline, monkeypatch):
    monkeypatch.setattr(graph_store, "MIN_STORED_BYTES", 0)
    count, graph = "SELECT (COUNT(*) AS ?n) { ?item a schema:Product }", pipeline.workspace.graph
    pipeline.day(catalogue(2))
    store = graph_store.queryable_graph(graph)
    with monkeypatch.context() as patch:
        patch.setattr(graph_store, "load_graph", lambda *_: pytest.fail("It was loaded again."))
        assert graph_store.queryable_graph(graph) == store != graph
    assert query_graph(count, [store]).rows == [[2]]
    pipeline.day(catalogue(3))
    assert not store.exists()
    assert query_graph(count, [graph_store.queryable_graph(graph)]).rows == [[3]]
