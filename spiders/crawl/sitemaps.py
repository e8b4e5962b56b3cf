"""Reads sitemaps (XML, text, indexes, news, gzipped) and RSS and Atom feeds, whatever their name or media type."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from io import BytesIO
from itertools import islice
from typing import NamedTuple
from urllib.parse import urljoin

import lxml.etree

from pagesight.schemas.errors import PageError
from pagesight.schemas.page import Status

# Twice what the sitemap protocol allows.
MAX_SITEMAP_BYTES = 100 * 2**20
MAX_SITEMAP_URLS = 100_000

_GZIP = b"\x1f\x8b"
_SNIFFED_BYTES = 4096
_FIRST_TAG = re.compile(rb"<!--.*?-->|<(?:\w+:)?(\w+)", re.DOTALL)
_ROOTS = (b"urlset", b"sitemapindex", b"rss", b"feed", b"RDF")
_URL_LINE = re.compile(rb"(?:\xef\xbb\xbf)?\s*https?://\S+\s*(?:\n|\Z)")
_DATES = ("lastmod", "publication_date", "updated", "published", "pubDate", "date")


class Listed(NamedTuple):
    url: str
    changed_at: float = 0
    """Seconds since 1970, or 0 if the list does not say."""
    is_sitemap: bool = False
    is_news: bool = False


def is_sitemap(body: bytes) -> bool:
    """Whether it is any of the lists that `read_sitemap` reads."""
    try:
        head = _unzipped(body, _SNIFFED_BYTES)[:_SNIFFED_BYTES]
    except PageError:
        return False
    root = next(filter(None, _FIRST_TAG.findall(head)), None)
    return root in _ROOTS if root else bool(_URL_LINE.match(head))


def read_sitemap(body: bytes, url: str) -> list[Listed]:
    """The most recently changed come first. A damaged file gives the URLs before the damage."""
    body = _unzipped(body, MAX_SITEMAP_BYTES + 1)
    if len(body) > MAX_SITEMAP_BYTES:
        raise PageError(Status.TOO_LARGE, f"it unpacks to more than the limit of {MAX_SITEMAP_BYTES // 2**20} MiB")
    body = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    if body.startswith(b"<"):
        listed = _from_xml(body, url)
    else:
        listed = (Listed(line.decode(errors="replace").strip()) for line in BytesIO(body) if _URL_LINE.match(line))
    return sorted(islice(listed, MAX_SITEMAP_URLS), key=lambda item: -item.changed_at)


def _unzipped(body: bytes, size: int) -> bytes:
    try:
        return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(body, size) if body.startswith(_GZIP) else body
    except zlib.error:
        raise PageError(Status.BROKEN, "its gzip data is damaged") from None


def _from_xml(body: bytes, url: str) -> Iterator[Listed]:
    # Sites forget to escape the `&` of a query, and a recovering parser would drop what follows it.
    if b"<![CDATA[" not in body:
        body = re.sub(rb"&(?!#?\w+;)", b"&amp;", body)
    tags = ("{*}url", "{*}sitemap", "{*}item", "{*}entry")
    events = lxml.etree.iterparse(BytesIO(body), tag=tags, recover=True, resolve_entities=False, no_network=True)
    with suppress(lxml.etree.XMLSyntaxError):
        for _, element in events:
            if target := _target(element):
                texts = {_name(child): child.text or "" for child in element.iter("{*}*")}
                changed_at = max(_seconds(texts.get(name, "")) for name in _DATES)
                is_news = "news" in texts or _name(element) in ("item", "entry")
                with suppress(ValueError):
                    yield Listed(urljoin(url, target), changed_at, _name(element) == "sitemap", is_news)
                element.clear()


def _target(element: lxml.etree._Element) -> str:
    for child in element.iterchildren("{*}loc", "{*}link"):
        if child.get("rel", "alternate") == "alternate" and (target := (child.get("href") or child.text or "").strip()):
            return target
    guid = element.findtext("{*}guid", "").strip()
    return guid if guid.startswith(("http://", "https://")) else ""


def _name(element: lxml.etree._Element) -> str:
    return element.tag.rpartition("}")[2].rpartition(":")[2]


def _seconds(text: str) -> float:
    for parse in (datetime.fromisoformat, parsedate_to_datetime) if text else ():
        with suppress(ValueError, OverflowError):
            moment = parse(text.strip())
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return 0
