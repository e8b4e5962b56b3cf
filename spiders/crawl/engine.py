"""Starts Scrapy. These functions run in the crawl's own process."""

import gc
import logging
import math
from typing import Any

from scrapy.crawler import AsyncCrawlerProcess

from pagesight.lake.lake import open_lake
from pagesight.lake.manifest import Run, Stage
from pagesight.schemas.errors import PagesightError
from pagesight.spiders.crawl.handler import RENDER_SCHEME, PooledHandler
from pagesight.spiders.crawl.job import Job
from pagesight.spiders.crawl.journal import Journal, LakeJournal
from pagesight.spiders.crawl.process import Send, last_words
from pagesight.spiders.crawl.report import Report
from pagesight.spiders.crawl.spider import MAX_VISITS_AT_ONCE, SourceSpider

OBJECTS_BETWEEN_COLLECTIONS = 50_000

_MIDDLEWARE = "scrapy.downloadermiddlewares"


def crawl_into_lake(send: Send, job: Job, lake_url: str, run: Run, group: str) -> None:
    """Sends its progress as `(done, total)`, and ends by committing the group's manifest."""
    lake = open_lake(lake_url)
    journal = LakeJournal(send, job, lake, run, group)
    if not journal.lease.acquire(math.inf if job.deadline_s is None else job.deadline_s):
        raise PagesightError(f"Another task is still crawling {run.source}.")
    last_words.append(journal.lease.release)
    try:
        if not lake.manifest(run, Stage.CRAWLED, group):
            report = _run_spider(job, journal)
            journal.lease.check()
            lake.commit(run, Stage.CRAWLED, group, details=report.details)
    finally:
        journal.lease.release()


def crawl_to_parent(send: Send, job: Job) -> None:
    """Sends each `Fetch`, and last the report's details."""
    send(_run_spider(job, Journal(send)).details)


def _run_spider(job: Job, journal: Journal) -> Report:
    report = Report()
    # At lower levels Scrapy logs requests, and with them a source's secrets.
    logging.disable(logging.WARNING)
    process = AsyncCrawlerProcess(_scrapy_settings(job), install_root_handler=False)
    task = process.crawl(SourceSpider, job, journal, report)
    # A snapshot is some 100,000 short-lived lists, and each 700 of them would set off a search for cycles.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    process.start(install_signal_handlers=False)
    task.result()
    if not report.finished:
        raise report.failure or PagesightError("Scrapy stopped before the crawl was done.")
    return report


def _scrapy_settings(job: Job) -> dict[str, Any]:
    locale = job.settings.locale
    languages = locale + (f",{locale.partition('-')[0]};q=0.9" if "-" in locale else "")
    return {
        "DOWNLOAD_HANDLERS": {RENDER_SCHEME: PooledHandler, **dict.fromkeys(("data", "file", "ftp", "s3"))},
        # Redirects, retries, cookies and robots.txt are the spider's own work, because each must keep the host's pace.
        "DOWNLOADER_MIDDLEWARES_BASE": {
            f"{_MIDDLEWARE}.defaultheaders.DefaultHeadersMiddleware": 400,
            f"{_MIDDLEWARE}.httpcompression.HttpCompressionMiddleware": 590,
        },
        "DEFAULT_REQUEST_HEADERS": {
            "User-Agent": job.user_agent,
            "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
            "Accept-Language": languages,
        },
        "SPIDER_MIDDLEWARES_BASE": {},
        # Two of the stock extensions listen on local ports.
        "EXTENSIONS_BASE": {},
        "CONCURRENT_REQUESTS": 0,
        "CONCURRENT_REQUESTS_PER_DOMAIN": MAX_VISITS_AT_ONCE,
        "DOWNLOAD_DELAY": 0,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
    }
