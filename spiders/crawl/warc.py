"""Writes a batch of a crawl as WARC: each page as served, as rendered and as captured, with its scripts and styles."""

from dataclasses import replace
from http.client import responses
from io import BytesIO
from mimetypes import guess_type
from typing import Any
from urllib.parse import urlsplit

from scrapy.http import Response

from pagesight.lake.archive import REQUESTED_URI
from pagesight.lake.capture_file import pack_capture
from pagesight.schemas.page import Fetch
from pagesight.spiders.crawl.visit import Visit
from pagesight.spiders.saved.warc import CAPTURE_TYPE, RENDERED_TYPE

MAX_KEPT_CODE_BYTES = 64 * 2**20

# The body is stored unpacked, and a cookie may be a login.
_LEFT_OUT = frozenset({b"content-encoding", b"content-length", b"transfer-encoding", b"set-cookie"})


class WarcBatch:
    """No request is recorded, because requests carry a source's secrets."""

    def __init__(self, software: str) -> None:
        self._software = software
        self._code: dict[str, bytes] = {}
        self._begin()

    def add(self, fetch: Fetch, visit: Visit) -> None:
        page, response = fetch.page, visit.response
        # A page that asks not to be archived has lost its HTML by now.
        if not page or not page.html or not response:
            return
        fields = {"WARC-Date": f"{fetch.fetched_at:%Y-%m-%dT%H:%M:%S.%fZ}", REQUESTED_URI: fetch.url}
        served = self._write(page.url, "response", response.body, fields, http_headers=_http_headers(response))
        fields["WARC-Refers-To"] = served
        self._write(page.url, "conversion", page.html.encode(), fields, warc_content_type=RENDERED_TYPE)
        self._write(page.url, "metadata", pack_capture(replace(page, html="")), fields, warc_content_type=CAPTURE_TYPE)
        for url, content in visit.rendered.code.items():
            if content and sum(map(len, self._code.values())) < MAX_KEPT_CODE_BYTES:
                self._code[url] = content
            if (content := content or self._code.get(url)) and url not in self._written:
                self._written.add(url)
                kind = guess_type(urlsplit(url).path)[0] or "application/octet-stream"
                self._write(url, "resource", content, {"WARC-Date": fields["WARC-Date"]}, warc_content_type=kind)

    def take(self) -> bytes:
        """The file so far, or nothing if it holds no page. The next record begins a new one."""
        data = self._file.getvalue()
        self._begin()
        return data

    def _begin(self) -> None:
        from warcio.warcwriter import WARCWriter

        self._file = BytesIO()
        self._writer = WARCWriter(self._file, gzip=True, warc_version="1.1")
        self._written: set[str] = set()

    def _write(self, url: str, kind: str, content: bytes, fields: dict[str, str], **options: Any) -> str:
        if not self._file.tell():
            self._writer.write_record(self._writer.create_warcinfo_record("", {"software": self._software}))
        record = self._writer.create_warc_record(
            url, kind, BytesIO(content), len(content), warc_headers_dict=dict(fields), **options
        )
        self._writer.write_record(record)
        return str(record.rec_headers.get_header("WARC-Record-ID"))


def _http_headers(response: Response) -> Any:
    from warcio.statusandheaders import StatusAndHeaders

    headers = [
        (name.decode("latin-1"), value.decode("latin-1"))
        for name, values in response.headers.items()
        for value in values
        if name.lower() not in _LEFT_OUT
    ]
    headers.append(("Content-Length", str(len(response.body))))
    return StatusAndHeaders(f"{response.status} {responses.get(response.status, '')}", headers, protocol="HTTP/1.1")
