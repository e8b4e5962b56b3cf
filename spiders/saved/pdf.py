"""Reads a PDF into the box tree of a web page, its pages one under another. No browser is needed."""

from datetime import datetime
from io import BytesIO
from itertools import groupby
from threading import Lock

import pypdfium2 as pdfium
from PIL import Image

from pagesight.schemas.boxes import Box, Boxes, Kind
from pagesight.schemas.errors import PageError
from pagesight.schemas.geometry import Rect
from pagesight.schemas.page import PDF_ROOT_TAG, Fetch, Page, Status
from pagesight.spiders.capture.page import MAX_SCREENSHOT_HEIGHT_PX, SCREENSHOT_QUALITY
from pagesight.spiders.saved.pdf_content import PX_PER_POINT, PdfPage
from pagesight.spiders.saved.pdf_layout import find_groups, rect_of, style_of

MAX_PAGES, MAX_CHARACTERS = 1000, 2_000_000
MAX_PICTURE_WIDTH_PX = 4000

# PDFium keeps global state, and must be called from one thread at a time.
_pdfium = Lock()


def pdf_to_fetch(data: bytes, url: str, fetched_at: datetime, screenshot: bool = False) -> Fetch:
    try:
        with _pdfium, pdfium.PdfDocument(data) as document:
            page = _read(document, url, fetched_at)
            return Fetch(url, Status.OK, fetched_at, page, screenshot=_picture(document, page) if screenshot else None)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise PageError(Status.UNSUPPORTED, "the PDF needs a password") from None
        raise PageError(Status.BROKEN, f"the PDF is damaged: {error}") from None


def _read(document: pdfium.PdfDocument, url: str, fetched_at: datetime) -> Page:
    if len(document) > MAX_PAGES:
        raise PageError(Status.TOO_LARGE, f"the PDF has {len(document):,} pages, and the limit is {MAX_PAGES:,}")
    rows, top, width, characters = [Box()], 0.0, 0.0, 0
    for number in range(len(document)):
        sheet = PdfPage(document, number, top, url)
        if (characters := characters + sheet.characters) > MAX_CHARACTERS:
            raise PageError(Status.TOO_LARGE, f"the PDF has more than the limit of {MAX_CHARACTERS:,} characters")
        holder = _add_block(rows, 0, "section", sheet.rect)
        for group in find_groups(sheet.runs()):
            around = _add_block(rows, holder, "div", rect_of([run for paragraph in group for run in paragraph]))
            for paragraph in group:
                _add_paragraph(rows, around, paragraph)
        rows += (picture._replace(parent=holder, block=holder) for picture in sheet.pictures)
        top, width = sheet.rect.bottom, max(width, sheet.rect.width)
        sheet.close()
    if not any(row.kind == Kind.TEXT for row in rows):
        raise PageError(Status.EMPTY, "the PDF holds no text; a scan needs OCR first")
    rows[0] = Box(tag=PDF_ROOT_TAG, width=width, height=top, display="block", position="static")
    title = " ".join(document.get_metadata_value("Title").split())
    return Page(url, fetched_at, Boxes.from_rows(rows), title, width=round(width), height=round(top))


def _add_block(rows: list[Box], parent: int, tag: str, rect: Rect) -> int:
    rows.append(Box(Kind.ELEMENT, parent, tag, "", *rect, block=len(rows), display="block", position="static"))
    return len(rows) - 1


def _add_paragraph(rows: list[Box], parent: int, runs: list[Box]) -> None:
    """Each stretch of one style is a span, as it would be in HTML."""
    block = _add_block(rows, parent, "p", rect_of(runs))
    for _, group in groupby(runs, style_of):
        members, span = list(group), len(rows)
        element = members[0]._replace(kind=Kind.ELEMENT, text="", display="inline", position="static")
        rows.append(element._replace(parent=block, block=block, **rect_of(members)._asdict()))
        rows += (run._replace(parent=span, block=block) for run in members)


def _picture(document: pdfium.PdfDocument, page: Page) -> bytes:
    size = min(page.width, MAX_PICTURE_WIDTH_PX), min(page.height, MAX_SCREENSHOT_HEIGHT_PX)
    picture, top = Image.new("RGB", size, "white"), 0.0
    for sheet in document:
        if top >= size[1]:
            break
        width, height = sheet.get_size()
        cut = 0, max(0, height - size[1] / PX_PER_POINT), max(0, width - size[0] / PX_PER_POINT), 0
        picture.paste(sheet.render(scale=PX_PER_POINT, crop=cut).to_pil(), (0, round(top)))
        top += height * PX_PER_POINT
    picture.save(buffer := BytesIO(), "JPEG", quality=SCREENSHOT_QUALITY)
    return buffer.getvalue()
