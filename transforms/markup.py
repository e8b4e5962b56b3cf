"""Walks a page's JSON-LD and microdata: items by schema.org type, their references and the text of their values."""

import html
import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from pagesight.schemas.page import Markup

Item: TypeAlias = dict[str, Any]

_HTML_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


class Items:
    """Every item of a page, nested ones and those of a `@graph` included: JSON-LD first, each in document order."""

    def __init__(self, markup: Markup) -> None:
        self.all: list[Item] = []
        self._by_id: dict[str, Item] = {}
        self._holders: dict[int, tuple[Item, str]] = {}
        for item in (*markup.json_ld, *markup.microdata):
            self._add(item)

    def _add(self, item: Item) -> None:
        self.all.append(item)
        if isinstance(name := item.get("@id"), str) and len(item) > len(self._by_id.get(name, ())):
            self._by_id[name] = item
        for key, value in item.items():
            if key != "@context" and not isinstance(value, str):
                for child in _flat(value):
                    if isinstance(child, dict):
                        self._holders[id(child)] = item, key
                        self._add(child)

    def of_type(self, *types: str) -> list[Item]:
        """The items of any of these types, whatever their case and namespace."""
        wanted = {name.lower() for name in types}
        return [item for item in self.all if not wanted.isdisjoint(types_of(item))]

    def holders(self, item: Item) -> Iterator[tuple[Item, str]]:
        """The items that this one is nested in, innermost first, each with the property that leads down."""
        while holder := self._holders.get(id(item)):
            yield holder
            item = holder[0]

    def values(self, item: Item, name: str) -> list[Any]:
        """A property's values, with each `@id` reference replaced by the item that it names."""
        found = item.get(name)
        if found is None:
            found = next((value for key, value in item.items() if local_name(key).lower() == name.lower()), None)
        return [self._resolve(value) for value in _flat(found)]

    def _resolve(self, value: Any) -> Any:
        name = value.get("@id") if isinstance(value, dict) else value
        target = self._by_id.get(name) if isinstance(name, str) else None
        if target is None or value is target:
            return value
        if isinstance(value, dict):
            return target if len(value) == 1 else target | value
        # A bare string may be an address that happens to equal an `@id`; a fragment marks a reference.
        return target if "#" in value else value

    def children(self, item: Item, name: str) -> list[Item]:
        """The values of a property that are items."""
        return [value for value in self.values(item, name) if isinstance(value, dict)]

    def texts(self, item: Item, name: str) -> list[str]:
        return [text for value in self.values(item, name) if (text := text_of(value))]

    def text(self, item: Item, *names: str) -> str:
        """The first text of the first of these properties that has one, or an empty string."""
        return next((text for name in names for text in self.texts(item, name)), "")

    def images(self, item: Item) -> list[str]:
        """The addresses of an item's pictures, as the page wrote them."""
        found = (
            self.text(each, "contentUrl", "url") if isinstance(each, dict) else text_of(each)
            for each in self.values(item, "image")
            if isinstance(each, dict | str)
        )
        return list(filter(None, found))


def types_of(item: Item) -> set[str]:
    """In lower case, without a namespace."""
    return {local_name(name).lower() for name in _flat(item.get("@type")) if isinstance(name, str)}


def local_name(term: str) -> str:
    """`InStock` from `https://schema.org/InStock` or `schema:InStock`."""
    return term.strip().rstrip("/").rpartition("/")[2].rpartition("#")[2].rpartition(":")[2]


def text_of(value: Any) -> str:
    """Plain text on one line. An item stands for its `@value` or its name; tags and entities are resolved."""
    if isinstance(value, list):
        return next(filter(None, map(text_of, value)), "")
    if isinstance(value, dict):
        return text_of(value.get("@value") or value.get("name") or value.get("value"))
    if value is None or isinstance(value, bool):
        return ""
    # Content systems often escape a value twice.
    return " ".join(html.unescape(_HTML_TAG.sub(" ", html.unescape(str(value)))).split())


def meta_text(markup: Markup, *names: str) -> str:
    """The first content of the first of these meta tags that the page has, or an empty string."""
    return next((text for name in names for content in markup.meta.get(name, ()) if (text := text_of(content))), "")


def _flat(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for each in value:
            yield from _flat(each)
    elif value is not None:
        yield value
