"""Resolves the addresses that a page names."""

import re
from functools import lru_cache
from urllib.parse import urljoin

_LAZY_SOURCES = ("data-src", "data-lazy-src", "data-original", "src", "data-srcset", "srcset", "poster")
# Nearly every reference is a whole URL or a path from the root, with nothing in it for `urljoin` to tidy.
_PLAIN = re.compile(r"(https?://[\w.:-]+)?(?=/)(?:/[\w%~,+=@-][\w%~,+=@.-]*)*/?(?:\?[!$-~]+)?(?:#[!-~]+)?", re.ASCII)


def absolute(base_url: str, reference: str) -> str:
    """Empty if it is not a URL."""
    if plain := _PLAIN.fullmatch(reference):
        return reference if plain[1] else _joined(base_url, "/").removesuffix("/") + reference
    return _joined(base_url, reference.strip())


def image_source(attributes: dict[str, str]) -> str:
    """The picture's address, even while a lazy loader still shows a placeholder."""
    for name in _LAZY_SOURCES:
        value = attributes.get(name, "").strip()
        if value and not value.startswith("data:"):
            return value.split()[0].rstrip(",") if name.endswith("srcset") else value
    return ""


@lru_cache(maxsize=1024)
def _joined(base_url: str, reference: str) -> str:
    try:
        return urljoin(base_url, reference)
    except ValueError:
        return ""
