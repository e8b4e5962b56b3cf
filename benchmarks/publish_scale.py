"""Publishing one day into a long history, and the cookbook's queries on the result.

    python -m benchmarks.publish_scale [--shops 200] [--products 500] [--days 100]

One shop's run is judged for real, and copied under the other shops' names. The history before it is made in SQL. The
search index is left out: its cost follows the day's text, not the history, and `search_speed` measures it.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.process_tree import cost_of_children
from pagesight.lake.lake import manifest_key
from pagesight.lake.ledger import enter_verdict
from pagesight.lake.manifest import Run, Stage
from pagesight.publish.database import read_warehouse, write_warehouse
from pagesight.publish.editions import WAREHOUSE_FILE, read_pointer
from tests.support.runs import Pipeline, product

LINKS_PER_PAGE = 50
_PUBLISH = """
import sys
from pagesight.stages.publish import publish_warehouse
from pagesight.stages.workspace import Workspace
publish_warehouse(Workspace.locate(sys.argv[1]))
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""
_HISTORY = """
    INSERT INTO price_history
    SELECT h.* REPLACE (h.run_id || day AS run_id, observed_at - to_days(day::INTEGER) AS observed_at)
    FROM range(1, {days}) days(day), price_history h ORDER BY day DESC, source, item_id;
    INSERT INTO pages SELECT p.* REPLACE (p.run_id || day AS run_id)
    FROM range(1, {days}) days(day), pages p ORDER BY day DESC, source;
"""


def add_day(pipeline: Pipeline, shops: int, products: int, day: int) -> None:
    details = {"brand": "Acme", "availability": "InStock", "description": "Made of steel, and built to last. " * 8}
    pages = {}
    for n in range(products):
        name, price = f"Product {n}" if n else "Steel kettle", 20 + n - day * (n % 50 == 0)
        was = price + 10 if n % 10 == 1 else None
        pages[f"/products/{n}"] = product(name, price, was, sku=f"K-{n}", gtin=f"{n:013}", **details)
    pipeline.judge(pages, "shop0")
    lake = pipeline.lake
    manifests = [each for each in lake.manifests(pipeline.run) if each.stage in (Stage.CRAWL, Stage.VALIDATE)]
    for run in (Run(f"shop{number}", pipeline.run.id) for number in range(1, shops)):
        for manifest in manifests:
            key = manifest_key(run, manifest.stage, manifest.batch)
            lake.store.write(key, manifest.model_copy(update={"run": run}).model_dump_json().encode())
        enter_verdict(lake, run, "published")


def timed_publish(home: Path, label: str) -> None:
    with cost_of_children() as cost:
        peak_kb = subprocess.run([sys.executable, "-c", _PUBLISH, home], check=True, stdout=subprocess.PIPE).stdout
    print(f"{label}: {cost.wall_s:.1f} s, {cost.cpu_s:.1f} CPU s, peak {int(peak_kb) / 2**20:.2f} GB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for name, default in (("--shops", 200), ("--products", 500), ("--days", 100)):
        parser.add_argument(name, type=int, default=default)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        pipeline = Pipeline(Path(home), menu=[f"/products/{number}" for number in range(LINKS_PER_PAGE)])
        add_day(pipeline, options.shops, options.products, 0)
        timed_publish(Path(home), f"{options.shops * options.products:,} products into an empty warehouse")
        with write_warehouse(
            Path(home, "lake", read_pointer(pipeline.lake.store).edition.key(WAREHOUSE_FILE))
        ) as database:
            database.execute(_HISTORY.format(days=options.days))
        add_day(pipeline, options.shops, options.products, 1)
        timed_publish(Path(home), f"the next day into {options.shops * options.products * options.days:,} observations")
        cookbook = (Path(__file__).parents[1] / "docs/cookbook.md").read_text("utf-8")
        with read_warehouse(pipeline.workspace.warehouse) as database:
            for title, query in re.findall(r"## ([^\n]*)\n\n```sql\n(.*?)```", cookbook, re.DOTALL):
                started = time.perf_counter()
                database.sql(query).to_arrow_table()
                print(f"{time.perf_counter() - started:6.2f} s  {title}")


if __name__ == "__main__":
    main()
