"""Picks out of a page's markup what it states about the page's own product, and not about others that it shows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from urllib.parse import parse_qsl, urljoin, urlsplit

from pagesight.schemas.page import Page
from pagesight.schemas.product import AVAILABILITIES
from pagesight.transforms.markup import Item, Items, local_name, meta_text, types_of
from pagesight.transforms.spelling import plain
from pagesight.transforms.tag.amounts import parse_number
from pagesight.transforms.tag.currency import is_currency, minor_digits
from pagesight.transforms.tag.title import likeness, tokens

# An item whose name is less like the page's product than this, and is on the screen elsewhere, is another product.
MIN_NAME_LIKENESS = 0.5

_PRODUCT_TYPES = frozenset({"product", "productgroup", "individualproduct", "productmodel", "someproducts", "book"})
_LEADS_TO_OTHERS = frozenset({"isRelatedTo", "isSimilarTo", "isAccessoryOrSparePartFor", "itemListElement", "addOn"})
_FORMER_PRICE_TYPES = frozenset({"ListPrice", "StrikethroughPrice", "MSRP", "SRP", "RegularPrice"})
_PLAIN_NUMBER = re.compile(r"\d+(\.\d+)?")
_AVAILABILITY = {name.lower(): name for name in AVAILABILITIES} | {"oos": "OutOfStock", "availablefororder": "InStock"}


@dataclass(frozen=True, slots=True)
class Offer:
    price: Decimal | None
    text: str
    currency: str | None
    availability: str | None
    former_price: Decimal | None
    item: Item
    product: Item


def product_items(items: Items) -> list[Item]:
    """Those that could be the page's own: not the ones that a list or another product points to."""
    found = [item for item in items.all if not _PRODUCT_TYPES.isdisjoint(types_of(item)) or "offers" in item]
    return [
        item
        for item in found
        if "aggregateoffer" not in types_of(item) and not any(key in _LEADS_TO_OTHERS for _, key in items.holders(item))
    ]


class Stated:
    """`name` is the product's name on the screen, and `others` the rest of the page's lines."""

    def __init__(self, page: Page, items: Items, name: str, others: frozenset[str]) -> None:
        self.page, self.items = page, items
        products = product_items(items)
        alike = {id(item): _name_likeness(items.text(item, "name"), name) for item in products}
        best = max(alike.values(), default=0.0)
        if best >= MIN_NAME_LIKENESS:
            own = [item for item in products if alike[id(item)] >= best or self._is_variant(item, name, others)]
        else:
            own = [item for item in products if items.text(item, "name").casefold() not in others]
            names = {items.text(item, "name") for item in own} - {""}
            own = own if len(names) <= 1 else [item for item in own if self._is_here(item)]
        own += [variant for item in own for variant in items.children(item, "hasVariant")]
        own += [holder for item in own for holder, key in items.holders(item) if key == "hasVariant"]
        distinct = {id(item): item for item in own}
        self.products = list(distinct.values())
        self._foreign = [item for item in items.all if "offers" in item and id(item) not in distinct]

    def _is_variant(self, item: Item, name: str, others: frozenset[str]) -> bool:
        """Its name is the product's, with a size or a colour added; or it has none and adds to another item."""
        stated = self.items.text(item, "name")
        return not stated or (tokens(name) <= tokens(stated) and stated.casefold() not in others)

    def _is_here(self, item: Item) -> bool:
        with suppress(ValueError):
            stated = self.items.text(item, "url", "@id")
            return bool(stated) and urlsplit(urljoin(self.page.url, stated)).path == urlsplit(self.page.url).path
        return False

    @cached_property
    def all_offers(self) -> list[Offer]:
        offers = [offer for product in self.products for offer in self._offers_of(product)]
        if not offers and not self._foreign:
            loose = [
                item for item in self.items.of_type("Offer", "AggregateOffer") if not any(self.items.holders(item))
            ]
            offers = [self._read_offer(item, item) for item in loose] if len(loose) == 1 else []
        return offers or self._meta_offers()

    @cached_property
    def offers(self) -> list[Offer]:
        """Those of the variant that the address asks for, or else all of them."""
        asked = set(_query(self.page.url))
        scores = [self._agreement(offer, asked) for offer in self.all_offers]
        best = max(scores, default=0)
        return [offer for offer, score in zip(self.all_offers, scores, strict=True) if score == best]

    @cached_property
    def price(self) -> Offer | None:
        """The cheapest offer that can be had."""
        priced = [offer for offer in self.offers if offer.price]
        return min(priced, key=lambda offer: (offer.availability == "OutOfStock", offer.price), default=None)

    @cached_property
    def foreign_prices(self) -> set[Decimal | None]:
        return {offer.price for product in self._foreign for offer in self._offers_of(product)}

    def offers_at(self, price: Decimal | None) -> list[Offer]:
        """The offers that the page means when it shows this price."""
        for offers in (self.offers, self.all_offers):
            if matching := [offer for offer in offers if offer.price == price]:
                return matching
        return self.offers

    def text(self, price: Decimal | None, *names: str) -> str:
        """A property of the variant on show, or else of the product."""
        offers = self.offers_at(price)
        ours = [*(item for offer in offers[:1] for item in (offer.product, offer.item)), *self.products]
        return next((text for item in ours if (text := self.items.text(item, *names))), "")

    def _agreement(self, offer: Offer, asked: set[tuple[str, str]]) -> int:
        values = {value.casefold() for _, value in asked}
        score = 0
        for item in (offer.item, offer.product):
            stated = set(_query(self.items.text(item, "url") or str(item.get("@id", ""))))
            marks = {self.items.text(item, name).casefold() for name in ("sku", "name", "size", "color", "productID")}
            score += 2 * len(stated & asked) + len(marks & values) if asked else 0
        return score

    def _offers_of(self, product: Item) -> Iterator[Offer]:
        offers = self.items.children(product, "offers")
        for offer in offers:
            yield self._read_offer(offer, product)
            yield from (self._read_offer(inner, product) for inner in self.items.children(offer, "offers"))
        if not offers and self.items.text(product, "price"):
            yield self._read_offer(product, product)

    def _read_offer(self, offer: Item, product: Item) -> Offer:
        items, former = self.items, ""
        text, currency = items.text(offer, "price", "lowPrice"), items.text(offer, "priceCurrency")
        for detail in items.children(offer, "priceSpecification"):
            if local_name(items.text(detail, "priceType")) in _FORMER_PRICE_TYPES:
                former = items.text(detail, "price")
            elif not text and "validForMemberTier" not in detail:
                text = items.text(detail, "price", "minPrice")
            currency = currency or items.text(detail, "priceCurrency")
        return _offer(text, former, currency, items.text(offer, "availability"), offer, product)

    def _meta_offers(self) -> list[Offer]:
        def stated(name: str) -> str:
            return meta_text(self.page.markup, f"product:{name}", f"og:{name}", f"og:product:{name}")

        sale, usual = stated("sale_price:amount"), stated("price:amount")
        former = stated("original_price:amount") or stated("price:standard_amount") or (sale and usual)
        price, stock = sale or usual, stated("availability")
        return [_offer(price, former, stated("price:currency"), stock, {}, {})] if price or stock else []


def _offer(price: str, former: str, currency: str, stock: str, item: Item, product: Item) -> Offer:
    code = currency.upper() if is_currency(currency.upper()) else None
    availability = _AVAILABILITY.get(plain(local_name(stock)))
    return Offer(stated_number(price, code), price, code, availability, stated_number(former, code), item, product)


def stated_number(text: str, currency: str | None = None) -> Decimal | None:
    """Markup should write a plain decimal, but often copies the screen: `24.990` is thousands of Chilean pesos."""
    has_fractions = not currency or minor_digits(currency) > 0
    return parse_number(text, "." if has_fractions and _PLAIN_NUMBER.fullmatch(text) else None)


def _name_likeness(stated: str, shown: str) -> float:
    ours, theirs = tokens(stated), tokens(shown)
    nested = bool(ours and theirs) and (ours <= theirs or theirs <= ours)
    score = likeness(stated, shown)
    return (1 + score) / 2.5 if nested and score < 2 / 3 else score


def _query(url: str) -> list[tuple[str, str]]:
    return parse_qsl(url.partition("#")[0].partition("?")[2])
