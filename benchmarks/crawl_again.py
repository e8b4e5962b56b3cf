"""What a second crawl of an unchanged site costs, and whether it still sees a price that changed behind a request.

    python -m benchmarks.crawl_again

The site is the generated shop's 300 products, with `ETag`, and one more whose price comes from a JSON request.
"""

import tempfile
from hashlib import blake2b
from pathlib import Path

from benchmarks import generated_shop
from benchmarks.process_tree import cost_of_children
from tests.support.crawl import make_source, run_crawl, shown_text
from tests.support.site import Reply, Site

LATE_PRICE = """<h1>Copper kettle</h1><p id=price style="font-size:30px"></p><button>Add to cart</button>
<script>fetch("/price.json").then((answer) => answer.json()).then((text) => (price.textContent = text))</script>"""


def with_etag(html: str):
    etag = f'"{blake2b(html.encode(), digest_size=8).hexdigest()}"'
    unchanged, whole = Reply("", 304), Reply(html, headers={"ETag": etag})
    return lambda request: unchanged if request.headers.get("If-None-Match") == etag else whole


def main() -> None:
    paths = [generated_shop.product_path(number) for number in range(generated_shop.PRODUCTS)]
    pages = {path: generated_shop.page_at(path) for path in paths} | {"/late": LATE_PRICE}
    pages["/"] = "".join(f'<p><a href="{path}">{path}</a>' for path in pages)
    costs = []
    with tempfile.TemporaryDirectory() as home, Site({path: with_etag(html) for path, html in pages.items()}) as site:
        for price in ("€40.00", "€35.00"):
            site.pages["/price.json"] = f'"{price}"'
            with cost_of_children() as cost:
                crawled = run_crawl(Path(home), make_source(site.url(), max_depth=1)).conclude()
            costs.append(cost)
            seen = price in shown_text(crawled.by_path()["/late"])
            print(f"{cost.cpu_s:5.1f} CPU s {cost.wall_s:5.1f} s  {crawled.details['statuses']}  {price} seen: {seen}")
    first, second = costs
    print(f"Second over first: CPU {second.cpu_s / first.cpu_s:.2f}, wall time {second.wall_s / first.wall_s:.2f}")


if __name__ == "__main__":
    main()
