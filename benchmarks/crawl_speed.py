"""CPU per page of crawl and capture, beside a bare load in a reused tab and beside stock scrapy-playwright.

    python -m benchmarks.crawl_speed [FOLDER] [--pages N] [--rounds N]

In each round a contender runs twice in processes of its own, over a few pages and over all. The difference is divided
by the pages between them, which leaves out the start.
"""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from statistics import fmean

from benchmarks.peers import measure_peer
from benchmarks.process_tree import Cost, cost_of_children
from benchmarks.served_pages import copies_of, serve_pages
from pagesight.spiders.crawl.scope import host_of
from tests.support.crawl import make_source, run_crawl

WARM_UP_PAGES_PER_SITE = 12


def measure_crawl(urls: list[str]) -> Cost:
    """The whole stage, with its links, page types and Parquet. `max_pages` keeps it to the given pages."""
    with tempfile.TemporaryDirectory() as home:
        with cost_of_children() as cost:
            crawled = run_crawl(Path(home), make_source(urls, max_pages=len(urls), sitemaps=False))
        statuses = crawled.details["statuses"]
    if statuses != {"ok": len(urls)}:
        print(f"Not every page gave a capture: {statuses}", file=sys.stderr)
    return cost


def _report(costs: dict[str, list[tuple[Cost, Cost]]], pages: int, warm_up_pages: int) -> None:
    rounds = {name: [(many.cpu_s - few.cpu_s) / pages for few, many in runs] for name, runs in costs.items()}
    print(f"{'':10} {'CPU ms a page':>14} {'pages a second':>15} {'CPU s to start':>15}   × floor (in each round)")
    for name, runs in costs.items():
        page_s = fmean(rounds[name])
        rate = pages / fmean(many.wall_s - few.wall_s for few, many in runs)
        start_s = fmean(few.cpu_s for few, _ in runs) - warm_up_pages * page_s
        ratios = ", ".join(f"{own / floor:.2f}" for own, floor in zip(rounds[name], rounds["floor"], strict=True))
        ratio = page_s / fmean(rounds["floor"])
        print(f"{name:10} {1000 * page_s:14.0f} {rate:15.1f} {start_s:15.1f}   {ratio:.2f} ({ratios})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--pages", type=int, help="by default, each page once")
    parser.add_argument("--rounds", type=int, default=2, help="the contenders take turns, which evens out noise")
    parser.add_argument("--without-stock", action="store_true")
    options = parser.parse_args()
    contenders = {"floor": lambda urls: measure_peer("bare_load", urls), "pagesight": measure_crawl}
    if not options.without_stock:
        contenders["stock"] = lambda urls: measure_peer("stock_handler", urls)
    with ExitStack() as servers:
        originals = serve_pages(servers, options.folder)
        sites = [list(pages) for _, pages in groupby(originals, host_of)]
        warm_up = [url for pages in sites for url in pages[:WARM_UP_PAGES_PER_SITE]]
        measured = copies_of(originals, options.pages or len(originals))
        costs = {name: [] for name in contenders}
        for name in [*costs] * options.rounds:
            costs[name].append((contenders[name](warm_up), contenders[name](warm_up + measured)))
    _report(costs, len(measured), len(warm_up))


if __name__ == "__main__":
    main()
