"""Serves the demo sites, or a folder's HTML and MHTML files, on loopback."""

import email
import gzip
import re
from contextlib import ExitStack
from itertools import count, islice
from pathlib import Path

from benchmarks.peers import loading_pages
from tests.support.site import Reply, Site

_REFERENCE = re.compile(rb"""(?:https?|cid):[^\s"'()<>]+""")


def serve_pages(servers: ExitStack, folder: Path | None) -> list[str]:
    return loading_pages(serve_folder(servers, folder)) if folder else serve_demo(servers)


def copies_of(urls: list[str], number: int) -> list[str]:
    """That many other URLs, which give the same pages in turn."""
    return list(islice((f"{url}{'&' if '?' in url else '?'}z-copy={copy}" for copy in count() for url in urls), number))


def serve_demo(servers: ExitStack) -> list[str]:
    from pagesight.demo.sites.pages import render_site
    from pagesight.demo.sites.server import SITES

    urls = []
    for name in SITES:
        site = servers.enter_context(Site())
        files = render_site(name, 1, site.origin)
        replies = {path: Reply(text, headers={"Content-Type": kind}) for path, (kind, text) in files.items()}
        site.fallback = lambda request, replies=replies: replies.get(_original(request.path), Reply("", 404))
        pages = [path for path, (kind, _) in files.items() if kind == "text/html"]
        urls += [site.url(path) for path in pages if not path.startswith(("/basket", "/account"))]
    return urls


def serve_folder(servers: ExitStack, folder: Path) -> list[str]:
    site, replies, pages = servers.enter_context(Site()), {}, []
    for number, file in enumerate(sorted(filter(Path.is_file, folder.rglob("*.*htm*")))):
        data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        parts = _unpacked(data, f"/{number}/") if ".mht" in file.name else [("text/html", data)]
        for index, (kind, body) in enumerate(parts):
            replies[f"/{number}/{index}"] = Reply(body, headers={"Content-Type": kind})
        pages.append(site.url(f"/{number}/0"))
    if not pages:
        raise SystemExit(f"{folder} holds no HTML or MHTML file.")
    site.fallback = lambda request: replies.get(_original(request.path), Reply("", 404))
    return pages


def _unpacked(mhtml: bytes, prefix: str) -> list[tuple[str, bytes]]:
    """The archive's parts, with its references to them rewritten to `prefix` and the part's number."""
    parts = [part for part in email.message_from_bytes(mhtml).walk() if not part.is_multipart()]
    places = {str(part["Content-Location"]).encode(): f"{prefix}{index}".encode() for index, part in enumerate(parts)}

    def local(reference: re.Match[bytes]) -> bytes:
        return places.get(reference[0].replace(b"&amp;", b"&"), reference[0])

    bodies = [(part.get_content_type(), part.get_payload(decode=True)) for part in parts]
    return [(kind, _REFERENCE.sub(local, body) if kind.startswith("text/") else body) for kind, body in bodies]


def _original(path: str) -> str:
    return path.partition("z-copy=")[0].rstrip("?&")
