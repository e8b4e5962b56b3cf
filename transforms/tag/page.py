"""The taggers that the pipeline runs on every page."""

from collections.abc import Callable, Iterable

from pagesight.schemas.tag import Tag
from pagesight.transforms.layout.page import Layout
from pagesight.transforms.tag.date import tag_dates
from pagesight.transforms.tag.identifier import tag_identifiers
from pagesight.transforms.tag.person import tag_persons
from pagesight.transforms.tag.price import tag_prices
from pagesight.transforms.tag.title import tag_titles

TAGGERS: dict[str, Callable[[Layout], Iterable[Tag]]] = {
    "date": tag_dates,
    "person": tag_persons,
    "price": tag_prices,
    "identifier": tag_identifiers,
    "title": tag_titles,
}
