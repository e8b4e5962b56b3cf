"""Records as RDF: schema.org for products and articles, and a model file's own terms for its classes."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Triple

from pagesight.publish.namespaces import RDF, SCHEMA, XSD
from pagesight.schemas.table import Field, Table, Type
from pagesight.schemas.values import as_text

RDF_TYPE = NamedNode(RDF + "type")

_DATATYPES = {
    kind: NamedNode(XSD + name)
    for kind, name in (
        (Type.DECIMAL, "decimal"),
        (Type.INTEGER, "integer"),
        (Type.FLOAT, "double"),
        (Type.TIMESTAMP, "dateTime"),
        (Type.DATE, "date"),
        (Type.TIME, "time"),
    )
}
# schema.org puts these properties on a node of their own: the property that leads to it, and its class.
_OFFER, _RATING = ("offers", "Offer"), ("aggregateRating", "AggregateRating")
_ON_A_PART = {
    **dict.fromkeys(("price", "priceCurrency", "availability", "priceSpecification"), _OFFER),
    **dict.fromkeys(("ratingValue", "reviewCount"), _RATING),
}
_NAMED_THINGS = {"brand": "Brand", "author": "Person"}


def record_triples(subject: str, table: Table, values: Mapping[str, Any]) -> Iterator[Triple]:
    """`values` are typed as their columns are. Parts get IRIs under the subject's, so that they too stay the same."""
    node = NamedNode(subject)
    if table.term:
        yield Triple(node, RDF_TYPE, named(table.term))
    is_built_in = table.name in ("products", "articles") and (table.term or "").startswith(SCHEMA)
    parts: dict[tuple[str, str], NamedNode] = {}
    for field in table.fields:
        if field.term is None or (value := values.get(field.name)) is None:
            continue
        owner, term = node, field.term.removeprefix(SCHEMA) if is_built_in else ""
        if part := _ON_A_PART.get(term):
            if part not in parts:
                parts[part] = NamedNode(f"{subject}/{part[0]}")
                yield Triple(node, named(SCHEMA + part[0]), parts[part])
                yield Triple(parts[part], RDF_TYPE, named(SCHEMA + part[1]))
            owner = parts[part]
        if term == "category":
            value = [" > ".join(value)]
        for position, each in enumerate(value if field.many else [value], 1):
            yield from _value_triples(owner, field, term, each, position)


def term_of(kind: Type, value: Any) -> NamedNode | Literal:
    if kind == Type.IRI:
        return iri_or_text(value)
    return Literal(as_text(value), datatype=_DATATYPES.get(kind))


def iri_or_text(url: str) -> NamedNode | Literal:
    """Pages link to addresses that are no valid IRIs."""
    for attempt in (url, quote(url, safe="%/:?#@!$&'()*+,;=")):
        try:
            return NamedNode(attempt)
        except ValueError:
            continue
    return Literal(url)


@lru_cache(maxsize=1024)
def named(term: str) -> NamedNode:
    return NamedNode(term)


def _value_triples(owner: NamedNode, field: Field, term: str, value: Any, position: int) -> Iterator[Triple]:
    predicate = named(field.term or "")
    if not (field.nested or term in _NAMED_THINGS or term == "priceSpecification"):
        yield Triple(owner, predicate, named(SCHEMA + value) if term == "availability" else term_of(field.type, value))
        return
    part = NamedNode(f"{owner.value}/{quote(field.name, safe='')}" + (f"/{position}" if field.many else ""))
    yield Triple(owner, predicate, part)
    if field.nested:
        yield from record_triples(part.value, field.nested, value)
    elif term in _NAMED_THINGS:
        yield Triple(part, RDF_TYPE, named(SCHEMA + _NAMED_THINGS[term]))
        yield Triple(part, named(SCHEMA + "name"), Literal(value))
    else:
        yield Triple(part, RDF_TYPE, named(SCHEMA + "UnitPriceSpecification"))
        yield Triple(part, named(SCHEMA + "priceType"), named(SCHEMA + "StrikethroughPrice"))
        yield Triple(part, named(SCHEMA + "price"), term_of(field.type, value))
