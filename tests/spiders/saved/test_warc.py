"""Archives that other tools wrote. The crawl's own are replayed in the crawl's tests."""

import gzip
from io import BytesIO

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from pagesight.schemas.errors import PageError
from pagesight.spiders.saved.pages import SavedFile, render_files
from pagesight.spiders.saved.warc import read_warc
from tests.support.crawl import shown_text

PAGE = '<link rel=stylesheet href="/s.css?v=1"><script type=application/ld+json>{"name": "Чай"}</script><p>Чай</p>'
RECORDS = [
    ("https://shop.example/tea", "200 OK", "text/html; charset=koi8-r", PAGE.encode("koi8-r")),
    ("https://shop.example/gone", "404 Not Found", "text/html", b"<p>Gone</p>"),
    ("https://shop.example/s.css?v=1", "200 OK", "text/css", b"p { font-size: 33px }"),
    ("https://shop.example/last", "200 OK", "text/html", b"<p>" + bytes(range(65, 91)) * 40),
]


def archive(zipped):
    file = BytesIO()
    writer = WARCWriter(file, gzip=zipped)
    for url, status, kind, body in RECORDS:
        headers = StatusAndHeaders(status, [("Content-Type", kind), ("Content-Encoding", "gzip")], "HTTP/1.1")
        fields = {"WARC-Date": "2021-02-03T04:05:06Z"}
        payload = BytesIO(gzip.compress(body))
        writer.write_record(
            writer.create_warc_record(url, "response", payload, http_headers=headers, warc_headers_dict=fields)
        )
    return file.getvalue()


def test_renders_each_page_with_its_archived_styles(tmp_path):
    (file := tmp_path / "site.warc.gz").write_bytes(archive(zipped=True))
    tea, last = (fetch for _, fetch in render_files([SavedFile(file)]))
    assert (tea.page.url, last.page.url) == (RECORDS[0][0], RECORDS[3][0])
    assert (shown_text(tea), tea.page.boxes.font_size.max()) == ("Чай", 33)
    assert (tea.page.markup.json_ld, tea.page.fetched_at.year) == ([{"name": "Чай"}], 2021)


@pytest.mark.parametrize("data", [archive(zipped=False), gzip.compress(archive(zipped=False))], ids=["plain", "gzip"])
def test_reads_a_file_however_it_was_packed(tmp_path, data):
    (file := tmp_path / "site.warc").write_bytes(data)
    assert len(list(read_warc(file, None))) == 2


@pytest.mark.parametrize("zipped", [False, True])
def test_a_cut_off_file_gives_its_whole_pages_and_then_an_error(tmp_path, zipped):
    (file := tmp_path / "site.warc").write_bytes(archive(zipped)[:-40])
    pages = read_warc(file, None)
    assert b"shop.example/tea" in next(pages)
    with pytest.raises(PageError, match="damaged"):
        next(pages)
