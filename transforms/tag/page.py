"""The taggers that the pipeline runs on every page."""

from collections.abc import Callable, Iterable

from pagesight.schemas.tag import Tag
from pagesight.transforms.layout.page import Layout

TAGGERS: dict[str, Callable[[Layout], Iterable[Tag]]] = {}


def tag_page(layout: Layout) -> list[Tag]:
    return [tag for tagger in TAGGERS.values() for tag in tagger(layout)]
