import pytest

from pagesight.web.routes import sparql

NAMES = "SELECT ?name { ?item a schema:Product; schema:name ?name FILTER(CONTAINS(?name, 'Enamel')) }"


def test_a_query_by_get_by_form_and_by_body(client):
    for response in (
        client.get("/sparql", params={"query": NAMES}),
        client.post("/sparql", data={"query": NAMES}),
        client.post("/sparql", content=NAMES, headers={"Content-Type": "application/sparql-query"}),
    ):
        assert [row["name"]["value"] for row in response.json()["results"]["bindings"]] == ["Enamel Kettle in Sage"]
    assert client.get("/sparql", params={"query": "ASK { ?s ?p ?o }"}).json()["boolean"] is True


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"query": "DELETE WHERE { ?s ?p ?o }"}, "read-only"),
        ({"update": "CLEAR ALL"}, "read-only"),
        ({"query": "SELECT {"}, "not valid SPARQL"),
        ({"query": "#" * 100_001}, "limit"),
        ({"query": " "}, "empty"),
    ],
)
def test_a_bad_query_gets_a_400(client, form, message):
    response = client.post("/sparql", data=form)
    assert response.status_code == 400
    assert message in response.json()["error"]


def test_service_reaches_nobody(client, site):
    response = client.get("/sparql", params={"query": f"SELECT * {{ SERVICE <{site.url()}> {{ ?s ?p ?o }} }}"})
    assert (response.status_code, site.requests) == (400, [])


def test_an_endless_query_is_stopped(client, monkeypatch):
    monkeypatch.setattr(sparql, "TIMEOUT_S", 1)
    patterns = " . ".join(f"?s{number} ?p{number} ?o{number}" for number in range(8))
    response = client.get("/sparql", params={"query": f"SELECT (COUNT(*) AS ?all) {{ {patterns} }}"})
    assert (response.status_code, response.json()["error"]) == (400, "The query did not finish within 1 s.")
