"""Whether the memory of the crawl's whole process tree levels off.

    python -m benchmarks.crawl_memory [--pages 2000]

Each page holds a megabyte of script state, sends a request in the background and keeps a timer running. A figure
is the mean of the samples from the 100 pages before its mark, since garbage collection makes single ones jump.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import fmean

from benchmarks.process_tree import children_memory_mb
from tests.support.crawl import make_source, run_crawl
from tests.support.site import Site

EARLY_PAGE, WINDOW_PAGES, SAMPLE_EVERY = 200, 100, 10
_SCRIPT = """<script>window.kept = new Array(250000).fill(location.href);
fetch("/data" + location.pathname); setInterval(() => fetch("/data"), 4000)</script>"""


def reply(request) -> str:
    if not request.path[1:].isdigit():
        return "{}"
    number = int(request.path[1:])
    links = "".join(f'<li><a href="/{2 * number + step}">Page {2 * number + step}</a>' for step in (1, 2))
    return f"<h1>Page {number}</h1>{f'<p>A paragraph of page {number}, to give it a size.</p>' * 20}{links}{_SCRIPT}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--pages", type=int, default=2000)
    pages, samples = parser.parse_args().pages, {}

    def sample(done: int, total: int) -> None:
        if done % SAMPLE_EVERY == 0 and done < pages:
            samples[done] = children_memory_mb()

    with tempfile.TemporaryDirectory() as home, Site() as site:
        site.fallback = reply
        crawled = run_crawl(Path(home), make_source(site.url("/0"), max_pages=pages, sitemaps=False), progress=sample)
        print(crawled.details["statuses"])
    means = {
        mark: fmean(size for done, size in samples.items() if mark - WINDOW_PAGES < done <= mark)
        for mark in (*range(EARLY_PAGE, pages, EARLY_PAGE), pages)
    }
    print("  ".join(f"{mark}: {size:.0f} MB" for mark, size in means.items()))
    print(f"End over page {EARLY_PAGE}: {means[pages] / means[EARLY_PAGE]:.2f}; peak {max(samples.values()):.0f} MB")


if __name__ == "__main__":
    main()
