import os
import time
from contextlib import suppress

import psutil
import pytest

from infra.cluster import LAKE, native_cluster
from tests.support.cli import json_lines, pagesight
from tests.support.shop import shop_pages, write_sources
from tests.support.site import Site

pytestmark = [pytest.mark.cluster, pytest.mark.timeout(1500)]

QUERIES = (
    "SELECT source, item_id, url, name, price, stale FROM products",
    "SELECT source, item_id, price FROM price_history",
    "SELECT source, url, status, page_type FROM pages",
    "SELECT source, status, pages, items, complete FROM runs",
)


def tables(*options, **environment):
    return [
        json_lines(pagesight("sql", f"{query} ORDER BY ALL", *options, env=os.environ | environment))
        for query in QUERIES
    ]


def test_a_cluster_that_loses_a_worker_in_mid_crawl_gives_what_one_process_does(tmp_path):
    with Site(shop_pages(79)) as large, Site(shop_pages(5)) as small:
        sources = write_sources(
            tmp_path / "sources.yaml", large={"start": [large.url()], "delay": 0.2}, small=small.url()
        )
        with native_cluster(tmp_path / "cluster", sources) as cluster:
            airflow = cluster.airflow
            runs = [airflow.trigger(f"pagesight_source_{name}") for name in ("large", "small")]
            airflow.wait_for("half of the crawl", lambda: len(large.requests) > 45, 600)
            worker = airflow.get(f"{runs[0]}/taskInstances/crawl/0")["pid"]
            trees = [process_tree(each.pid) for each in cluster.workers.values()]
            (victim,) = (tree for tree in trees if worker in {process.pid for process in tree})
            for process in victim:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            time.sleep(1)
            assert len(set(large.paths)) < 80

            airflow.wait_for("the runs", lambda: all(map(airflow.has_ended, runs)), 900)
            assert [airflow.get(run)["state"] for run in runs] == ["success", "success"]
            assert airflow.get(f"{runs[0]}/taskInstances/crawl/0")["try_number"] == 2
            analyst = ("--lake", LAKE, "--home", tmp_path / "analyst")

            def is_published():
                done = airflow.get("dags/pagesight_publish/dagRuns?state=success")["dag_runs"]
                return done and len(tables(*analyst, **cluster.credentials)[-1]) == 2

            airflow.wait_for("the publish", is_published, 600)
            on_the_cluster = tables(*analyst, **cluster.credentials)
        assert large.paths.count("/") == 1
        pagesight("run", sources, "--home", tmp_path / "alone")
    assert len(on_the_cluster[0]) == 84
    assert on_the_cluster == tables("--home", tmp_path / "alone")


def process_tree(pid):
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
