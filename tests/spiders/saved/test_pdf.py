import gzip
from datetime import UTC, datetime
from io import BytesIO

import pypdfium2 as pdfium
import pytest
from PIL import Image

from pagesight.schemas.errors import PageError
from pagesight.spiders.saved import pdf
from pagesight.spiders.saved.pages import SavedFile, render_files
from pagesight.transforms.layout.page import Layout
from tests.support.lists import records
from tests.support.pdf import make_pdf, text

NOW = datetime(2025, 6, 1, tzinfo=UTC)


def read(data, **options):
    return pdf.pdf_to_fetch(data, "https://shop.example/list.pdf", NOW, **options)


def test_text_keeps_its_place_style_stroke_and_link():
    content = (
        "1 1 0 rg 20 190 300 40 re f 1 0 0 rg " + text(30, 200, "Kettle", 2, 18) + "0 g " + text(200, 200, "$30.00")
    )
    link = "/Annots[<</Subtype/Link/Rect[30 195 90 220]/A<</S/URI/URI(/kettle)>>>>]"
    page = read(make_pdf(content + "200 204 37 0.5 re f", extra=link)).page
    boxes, (name, price) = page.boxes, (line.boxes[0] for line in Layout(page).lines)
    assert (boxes.text[name].strip(), boxes.font_size[name], boxes.font_weight[name]) == ("Kettle", 24, 700)
    assert (boxes.color[name], boxes.background[name]) == (0xFF0000, 0xFFFF00)
    assert (boxes.link[name], boxes.link[price]) == ("https://shop.example/kettle", "")
    assert (boxes.struck[name], boxes.struck[price]) == (False, True)
    assert boxes.x[name] == pytest.approx(40, abs=1)
    assert boxes.y[name] < 100 * 4 / 3 < boxes.rect(name).bottom


@pytest.mark.parametrize(("turn", "corner"), [(0, (0, 1)), (90, (0, 0)), (180, (1, 0)), (270, (1, 1))])
def test_a_turned_page(turn, corner):
    page = read(make_pdf(text(20, 20, "x"), extra=f"/Rotate {turn}")).page
    rect = Layout(page).lines[0].rect
    assert (round(rect.x / page.width), round(rect.y / page.height)) == corner


@pytest.mark.parametrize("by_column", [False, True])
def test_a_table_over_two_pages_gives_its_records(by_column):
    def sheet(first):
        rows = [
            ("Item", "Stock", "Price"),
            *((f"Copper kettle {at}", at * 7, f"${at}.50") for at in range(first, first + 6)),
        ]
        cells = [
            (x, 260 - 15 * at, cell) for at, row in enumerate(rows) for x, cell in zip((30, 300, 400), row, strict=True)
        ]
        return "".join(text(*cell) for cell in (sorted(cells, key=lambda cell: cell[0]) if by_column else cells))

    page = read(make_pdf(text(30, 280, "Price list", 2, 16) + sheet(1), sheet(7) + text(30, 10, "Page 2", size=8))).page
    found = records(page, "fields: {item: text, price: price, stock: integer}", "item", "stock", "price")
    assert found == [(f"Copper kettle {at}", at * 7, f"{at}.50") for at in range(1, 13)]


def test_a_cell_that_wraps_is_one_text():
    rows = (
        text(30, y, "Copper Kettle With") + text(30, y - 14, f"Lid {y}") + text(300, y, "$5.00")
        for y in (250, 200, 150)
    )
    assert records(read(make_pdf("".join(rows))).page, "fields: {item: text, price: price}", "item") == [
        (f"Copper Kettle With Lid {y}",) for y in (250, 200, 150)
    ]


def test_a_saved_pdf_needs_no_browser_and_has_a_picture(tmp_path, monkeypatch):
    monkeypatch.setenv("PAGESIGHT_CHROMIUM", str(tmp_path / "none"))
    (path := tmp_path / "list.pdf.gz").write_bytes(gzip.compress(make_pdf(text(30, 200, "One"), text(30, 200, "Two"))))
    [(_, fetch)] = render_files([SavedFile(path)], screenshots=True)
    assert [line.text for line in Layout(fetch.page).lines] == ["One", "Two"]
    assert Image.open(BytesIO(fetch.screenshot)).size == (800, 800)


def test_bad_files_are_refused_by_their_cause(monkeypatch):
    scan = pdfium.PdfDocument.new()
    scan.new_page(100, 100)
    scan.save(blank := BytesIO())
    monkeypatch.setattr(pdf, "MAX_PAGES", 1)
    for data, status in ((b"%PDF-1.4 junk", "broken"), (blank.getvalue(), "empty"), (make_pdf("", ""), "too_large")):
        with pytest.raises(PageError) as raised:
            read(data)
        assert raised.value.status == status
