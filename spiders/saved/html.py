"""Decodes a saved HTML file, and finds the style sheets and pictures that were saved beside it."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from w3lib.encoding import html_body_declared_encoding, resolve_encoding

from pagesight.spiders.saved.files import utf16_encoding

_CHARSET = re.compile(rb"<meta[^<>]{0,200}?charset\s*=\s*[\"']?\s*([\w:.-]+)", re.IGNORECASE)
_SAVED_FROM = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url:\s*)(https?://\S+)")
_RELATIVE_REFERENCE = re.compile(
    r"""(?:href|src)\s*=\s*["']?(?![a-z]+:|//|#)([^"'<>?#\n]{1,300}?\.\w{3,5})["'?#\s>]""", re.IGNORECASE
)
_RESOURCE_SUFFIXES = frozenset(
    {".css", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico", ".woff", ".woff2", ".ttf", ".otf"}
)


def decode_html(data: bytes) -> str:
    """Valid UTF-8 wins over a declared encoding: tools re-encode pages and leave the declaration as it was."""
    if utf16 := utf16_encoding(data):
        return data.decode(utf16, "replace")
    late = _CHARSET.search(data)
    declared = html_body_declared_encoding(data) or (late and resolve_encoding(late[1].decode()))
    if not (declared and declared.startswith("iso2022")):
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    if declared and not declared.startswith(("utf-16", "utf-32", "utf-8")):
        with suppress(LookupError, UnicodeError):
            return data.decode(declared, "replace")
    return _decode_undeclared(data)


def _decode_undeclared(data: bytes) -> str:
    from charset_normalizer import from_bytes

    text = data.decode("utf-8-sig", "replace")
    damaged = text.count("\ufffd")
    if sum(character > "\x7f" for character in text) > 2 * damaged:
        return text
    # Western text has single accented letters among plain ones, too few to guess an encoding from.
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}", data)))
    guess = from_bytes(data).best() if 2 * in_runs > damaged else None
    return str(guess) if guess else data.decode("cp1252", "replace")


def saved_from(html: str) -> str | None:
    """The address that the browser noted when it saved the page."""
    match = _SAVED_FROM.search(html, 0, 4096)
    return match[1] if match else None


def has_resources(html: str, folder: Path) -> bool:
    return any(resource_file(folder, reference) for reference in set(_RELATIVE_REFERENCE.findall(html)))


def resource_file(folder: Path, url: str) -> Path | None:
    """The style sheet, picture or font that `url` names, provided that it lies inside the page's folder."""
    with suppress(OSError, ValueError):
        file = folder / unquote(urlsplit(url).path).lstrip("/")
        if file.suffix.lower() in _RESOURCE_SUFFIXES and file.is_file():
            return file if file.resolve().is_relative_to(folder.resolve()) else None
    return None
