import gzip

import rdflib

from tests.support.runs import SITE, article, product

HOSTILE = 'Kettle" . <urn:x> <urn:y> "z\n\\'


def test_the_graph_holds_the_records_as_schema_org_with_provenance(pipeline):
    kettle = product(HOSTILE, 24, 30, availability="InStock", brand="Acme", image="https://site.example/a b>[1].png")
    pipeline.day({"/kettle": kettle, "/story": article("Rain", authors=["A. Writer", "B. Editor"])}, model="auto")
    graph = rdflib.Graph().parse(data=gzip.decompress(pipeline.workspace.graph.read_bytes()), format="nt")
    rows = graph.query("""
        PREFIX s: <https://schema.org/> PREFIX prov: <http://www.w3.org/ns/prov#>
        SELECT ?item ?name ?price ?was ?brand ?page ?source WHERE {
            ?item a s:Product; s:name ?name; s:brand/s:name ?brand; s:image ?image; prov:wasDerivedFrom ?page;
                prov:wasGeneratedBy/prov:used/s:name ?source;
                s:offers [ a s:Offer; s:price ?price; s:availability s:InStock; s:priceSpecification/s:price ?was ]
        }""")
    ((item_id,),) = pipeline.sql("SELECT item_id FROM products")
    expected = [f"urn:pagesight:item:{item_id}", HOSTILE, "24.00", "30.00", "Acme", f"{SITE}/kettle", "shop"]
    assert [list(map(str, row)) for row in rows] == [expected]
    authors = graph.query("PREFIX s: <https://schema.org/> SELECT ?name { [] a s:Article; s:author/s:name ?name }")
    assert sorted(str(name) for (name,) in authors) == ["A. Writer", "B. Editor"]
