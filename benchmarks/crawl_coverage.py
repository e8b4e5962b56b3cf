"""What a crawl finds: products among traps, and every page of a site that somebody else wrote.

    python -m benchmarks.crawl_coverage shop
    python -m benchmarks.crawl_coverage folder [/usr/share/doc/python3/html]

The shop has 300 products among 20,000 facet and calendar URLs, no sitemap and no markup. The folder is Debian's
`python3-doc` unless another is given; its reachable pages are worked out from the files, with no browser.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import lxml.html

from benchmarks import generated_shop
from tests.support.crawl import folder_pages, make_source, run_crawl
from tests.support.site import Site

PYTHON_DOC = Path("/usr/share/doc/python3/html")
SHOP_BUDGET = 500


def shop(home: Path) -> None:
    with Site() as site:
        site.fallback = lambda request: generated_shop.page_at(request.path)
        crawled = run_crawl(home, make_source(site.url(), max_pages=SHOP_BUDGET))
    products = set(map(generated_shop.product_path, range(generated_shop.PRODUCTS)))
    fetches = crawled.by_path()
    ranks = [rank for rank, path in enumerate(fetches, 1) if path in products and fetches[path].page]
    print(f"The site has {len(products)} products and {generated_shop.TRAP_URLS:,} facet and calendar URLs.")
    print(
        f"{len(ranks)} products ({len(ranks) / len(products):.1%}) in {len(fetches)} fetches; the last at {ranks[-1]}."
    )


def reachable_pages(folder: Path, origin: str) -> set[str]:
    found, waiting = set(), ["/index.html"]
    while waiting:
        if (path := waiting.pop()) in found or not (file := folder / unquote(path[1:])).is_file():
            continue
        found.add(path)
        for link in lxml.html.parse(file).xpath("//a[not(contains(@rel, 'nofollow'))]/@href"):
            target = urljoin(origin + path, link.strip())
            if target.startswith(origin) and urlsplit(target).path.endswith(".html"):
                waiting.append(urlsplit(target).path)
    return found


def folder(home: Path, root: Path) -> None:
    with Site() as site:
        site.fallback = folder_pages(root)
        crawled = run_crawl(home, make_source(site.url("/index.html"), max_pages=100_000, page_timeout=300))
    expected = reachable_pages(root, site.origin)
    outcomes = [("/" + fetch.url.split("/", 3)[3], fetch.status) for fetch in crawled.fetches()]
    captured = {path for path, status in outcomes if status == "ok"}
    requests = Counter(path for path in site.paths if path in expected)
    print(f"{len(expected)} pages are reachable by links; {len(captured)} were captured.")
    print("Missed:", sorted(expected - captured), "Extra:", sorted(captured - expected))
    print("Requested twice:", [path for path, count in requests.items() if count > 1])
    print("Other rows:", [outcome for outcome in outcomes if outcome[1] != "ok"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("site", choices=("shop", "folder"))
    parser.add_argument("root", nargs="?", type=Path, default=PYTHON_DOC)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        if options.site == "shop":
            shop(Path(home))
        else:
            folder(Path(home), options.root)


if __name__ == "__main__":
    main()
