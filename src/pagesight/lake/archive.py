"""Where a crawl's WARC files lie, and how a page is taken out of them."""

from collections.abc import Set
from io import BytesIO

from pagesight.lake.lake import Lake
from pagesight.lake.manifest import Run

REQUESTED_URI = "Pagesight-Requested-URI"
"""The WARC field that names the URL which the crawl asked for, before any redirect."""


def archive_key(run: Run, batch: str) -> str:
    return f"archive/{run.partition}/{batch}.warc.gz"


def forget_in_archives(lake: Lake, source: str, urls: Set[str]) -> None:
    """Each record is a gzip member of its own, so the others are copied as they are."""
    from warcio.archiveiterator import ArchiveIterator

    for entry in lake.store.entries(f"archive/source={source}/"):
        data, kept = lake.store.read(entry.key), []
        records = ArchiveIterator(BytesIO(data))
        for record in records:
            if urls.isdisjoint(map(record.rec_headers.get_header, ("WARC-Target-URI", REQUESTED_URI))):
                start = records.get_record_offset()
                kept.append(data[start : start + records.get_record_length()])
        if sum(map(len, kept)) < len(data):
            lake.store.write(entry.key, b"".join(kept))
