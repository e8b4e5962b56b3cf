"""CPU per page of crawl and capture, beside a bare load in a reused tab and beside stock scrapy-playwright.

    python -m benchmarks.crawl_speed [FOLDER] [--pages N] [--rounds N]

It serves the demo sites, or a folder's HTML and MHTML files, on loopback. Each contender runs twice in processes of
its own, over a few pages and over all. The difference is divided by the pages between them, which leaves out the start.
"""

import argparse
import email
import gzip
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from itertools import count, groupby, islice
from pathlib import Path
from statistics import fmean

from benchmarks.process_tree import Cost, cost_of_children
from pagesight.spiders.browser import launch_options
from pagesight.spiders.crawl.scope import host_of
from tests.support.site import Reply, Site

WARM_UP_PAGES_PER_SITE = 12
LOAD_LIMIT_S = 15
_REFERENCE = re.compile(rb"""(?:https?|cid):[^\s"'()<>]+""")
# The peers have no guard, so this keeps a real page's requests on this machine.
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def bare_load(urls: list[str]) -> None:
    """Prints the URLs that do not load."""
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**_peer_options())
        tab = browser.new_page(viewport={"width": 1280, "height": 800})
        for url in urls:
            try:
                tab.goto(url, timeout=1000 * LOAD_LIMIT_S)
            except Error:
                print(url)
        browser.close()


def stock_script(urls: list[str]) -> None:
    """What a user would write without Pagesight."""
    import extruct
    import trafilatura

    def extract(html: str) -> None:
        trafilatura.extract(html, with_metadata=True, output_format="json")
        extruct.extract(html, syntaxes=["json-ld", "microdata", "opengraph"], errors="ignore")

    stock_handler(urls, extract)


def stock_handler(urls: list[str], extract: Callable[[str], None] = lambda html: None) -> None:
    from scrapy import Request, Spider
    from scrapy.crawler import AsyncCrawlerProcess

    class Stock(Spider):
        name = "stock"

        async def start(self):
            for url in urls:
                yield Request(url, meta={"playwright": True})

        def parse(self, response):
            extract(response.text)

    settings = {
        "DOWNLOAD_HANDLERS": {"http": "scrapy_playwright.handler.ScrapyPlaywrightDownloadHandler"},
        "PLAYWRIGHT_LAUNCH_OPTIONS": _peer_options(),
        "CONCURRENT_REQUESTS": 4,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 4,
        "DOWNLOAD_DELAY": 0,
        "EXTENSIONS_BASE": {},
        "LOG_LEVEL": "CRITICAL",
    }
    process = AsyncCrawlerProcess(settings)
    process.crawl(Stock)
    process.start()


def _peer_options() -> dict:
    # A proxy that cannot be resolved also stops requests to bare addresses.
    return launch_options(_LOOPBACK_ONLY, "--proxy-server=http://none.invalid", "--proxy-bypass-list=127.0.0.1")


def run_peer(name: str, urls: list[str]) -> str:
    code = f"import sys; from benchmarks.crawl_speed import {name}; {name}(sys.stdin.read().split())"
    command = [sys.executable, "-c", code]
    return subprocess.run(command, input="\n".join(urls), stdout=subprocess.PIPE, text=True, check=True).stdout


def measure_peer(name: str, urls: list[str]) -> Cost:
    with cost_of_children() as cost:
        run_peer(name, urls)
    return cost


def loading_pages(urls: list[str]) -> list[str]:
    """Offline, some real pages retry a missing resource for ever. A peer would spend its whole timeout on each."""
    with cost_of_children():
        stuck = run_peer("bare_load", urls).split()
    print(f"{len(stuck)} of {len(urls)} pages never fire their load event, and are left out.", file=sys.stderr)
    return [url for url in urls if url not in stuck]


def measure_crawl(urls: list[str]) -> Cost:
    """The whole stage, with its links, page types and Parquet. `max_pages` keeps it to the given pages."""
    from tests.support.crawl import make_source, run_crawl

    with tempfile.TemporaryDirectory() as home:
        with cost_of_children() as cost:
            crawled = run_crawl(Path(home), make_source(urls, max_pages=len(urls), sitemaps=False))
        statuses = crawled.details["statuses"]
    if statuses != {"ok": len(urls)}:
        print(f"Not every page gave a capture: {statuses}", file=sys.stderr)
    return cost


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


def _report(costs: dict[str, list[tuple[Cost, Cost]]], pages: int, warm_up_pages: int) -> None:
    page_s = {name: fmean(many.cpu_s - few.cpu_s for few, many in runs) / pages for name, runs in costs.items()}
    print(f"{'':10} {'CPU ms a page':>14} {'× floor':>8} {'pages a second':>15} {'CPU s to start':>15}")
    for name, runs in costs.items():
        ratio = f"{page_s[name] / page_s['floor']:.2f}" if "floor" in costs else ""
        rate = pages / fmean(many.wall_s - few.wall_s for few, many in runs)
        start_s = fmean(few.cpu_s for few, _ in runs) - warm_up_pages * page_s[name]
        print(f"{name:10} {1000 * page_s[name]:14.0f} {ratio:>8} {rate:15.1f} {start_s:15.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--pages", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=1, help="the contenders take turns, which evens out noise")
    parser.add_argument("--only", nargs="+", choices=("floor", "pagesight", "stock"))
    options = parser.parse_args()
    contenders = {
        "floor": lambda urls: measure_peer("bare_load", urls),
        "pagesight": measure_crawl,
        "stock": lambda urls: measure_peer("stock_handler", urls),
    }
    with ExitStack() as servers:
        originals = loading_pages(serve_folder(servers, options.folder)) if options.folder else serve_demo(servers)
        copies = (f"{url}{'&' if '?' in url else '?'}z-copy={copy}" for copy in count() for url in originals)
        sites = [list(pages) for _, pages in groupby(originals, host_of)]
        warm_up = [url for pages in sites for url in pages[:WARM_UP_PAGES_PER_SITE]]
        urls = warm_up + list(islice(copies, options.pages))
        costs = {name: [] for name in options.only or contenders}
        for name in [*costs] * options.rounds:
            costs[name].append((contenders[name](warm_up), contenders[name](urls)))
    _report(costs, options.pages, len(warm_up))


if __name__ == "__main__":
    main()
