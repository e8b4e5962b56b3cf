"""Takes apart the addresses that a page holds. Any of them may be malformed, and none raises an error."""

from contextlib import suppress
from urllib.parse import urljoin


def host_of(url: str) -> str:
    """With the port, if there is one."""
    return url.partition("//")[2].partition("/")[0]


def after_host(url: str) -> str:
    """The path without its first slash, the query and the fragment."""
    return url.partition("//")[2].partition("/")[2]


def file_name(url: str) -> str:
    return url.partition("?")[0].rpartition("/")[2]


def absolute_url(base: str, url: str, schemes: tuple[str, ...] = ("http://", "https://")) -> str | None:
    """None unless it comes to an address with one of the schemes."""
    with suppress(ValueError):
        if (absolute := urljoin(base, url.strip())).startswith(schemes):
            return absolute
    return None
