import networkx
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pagesight.search.pagerank import pagerank

NAMES = st.sampled_from("abcdefghij")


def ranks(links, pages=None):
    table = pa.table({"url": [link[0] for link in links], "target": [link[1] for link in links]})
    return {row["url"]: row["pagerank"] for row in pagerank(table, pages and pa.array(pages)).to_pylist()}


@given(st.lists(st.tuples(NAMES, NAMES), max_size=30))
def test_it_agrees_with_networkx(links):
    graph = networkx.DiGraph(links)
    graph.remove_edges_from(list(networkx.selfloop_edges(graph)))
    assert ranks(links) == pytest.approx(networkx.pagerank(graph, tol=1e-12, max_iter=1000), abs=1e-8)


def test_only_the_given_pages_are_ranked():
    found = ranks([("a", "b"), ("a", "elsewhere"), ("elsewhere", "a")], ["a", "b", "alone"])
    assert found.keys() == {"a", "b", "alone"}
    assert found["b"] > found["a"] == pytest.approx(found["alone"])
    assert sum(found.values()) == pytest.approx(1)
