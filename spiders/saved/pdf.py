"""Reads a PDF into the box tree of a web page, its pages one under another. No browser is needed."""

from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from itertools import groupby
from threading import Lock

import pypdfium2 as pdfium
from PIL import Image

from pagesight.schemas.boxes import Box, Boxes, Kind
from pagesight.schemas.errors import PageError
from pagesight.schemas.geometry import Rect, enclose
from pagesight.schemas.page import PDF_ROOT_TAG, Fetch, Page, Status
from pagesight.spiders.capture.tab import MAX_SCREENSHOT_HEIGHT_PX, SCREENSHOT_QUALITY
from pagesight.spiders.saved.pdf_content import PX_PER_POINT, PdfPage

MAX_PAGES, MAX_CHARACTERS = 1000, 2_000_000
MAX_PICTURE_WIDTH_PX = 4000

# Text further apart than this is in another cell; lines further apart, in another paragraph.
MAX_WORD_GAP_EM, MAX_LEADING_EM = 0.6, 0.6
# A table's cell wraps onto this many lines at most. More lines that start with capitals are a list.
MAX_CELL_LINES = 4

# PDFium keeps global state, and must be called from one thread at a time.
_pdfium = Lock()
Line = list[Box]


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
        for paragraph in _paragraphs(_lines(sheet.runs())):
            _add_paragraph(rows, holder, paragraph)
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
    block = _add_block(rows, parent, "p", _rect(runs))
    for _, group in groupby(runs, _style):
        members, span = list(group), len(rows)
        element = members[0]._replace(kind=Kind.ELEMENT, text="", display="inline", position="static")
        rows.append(element._replace(parent=block, block=block, **_rect(members)._asdict()))
        rows += (run._replace(parent=span, block=block) for run in members)


def _style(run: Box) -> Box:
    return run._replace(text="", x=0, y=0, width=0, height=0)


def _rect(runs: list[Box]) -> Rect:
    return enclose(Rect(run.x, run.y, run.width, run.height) for run in runs)


def _lines(runs: list[Box]) -> list[Line]:
    lines: list[Line] = []
    for before, run in zip([None, *runs], runs, strict=False):
        if (
            before
            and _level([before], [run])
            and -1 < (run.x - before.x - before.width) / run.font_size < MAX_WORD_GAP_EM
        ):
            lines[-1].append(run)
        else:
            lines.append([run])
    return lines


def _level(one: Line, other: Line) -> bool:
    first, second = _rect(one), _rect(other)
    return min(first.bottom, second.bottom) - max(first.y, second.y) > min(first.height, second.height) / 2


def _paragraphs(lines: list[Line]) -> Iterator[list[Box]]:
    """A PDF does not say where text wraps. It is taken to do so in a cell, and before a small letter."""
    first = 0
    for stop in range(1, len(lines) + 1):
        if stop < len(lines) and _stacked(lines[stop - 1], lines[stop]):
            continue
        stack, whole = lines[first:stop], [run for line in lines[first:stop] for run in line]
        beside = any(_level(whole, each) for each in (*lines[max(0, first - 1) : first], *lines[stop : stop + 1]))
        is_cell, paragraph = beside and len(stack) <= MAX_CELL_LINES, list(stack[0])
        for line in stack[1:]:
            if is_cell or line[0].text[0].islower():
                last = paragraph[-1]
                paragraph[-1] = last if last.text.endswith(("-", " ")) else last._replace(text=last.text + " ")
                paragraph += line
            else:
                yield paragraph
                paragraph = list(line)
        yield paragraph
        first = stop


def _stacked(above: Line, below: Line) -> bool:
    one, other, em = _rect(above), _rect(below), above[-1].font_size
    close = one.x < other.right and other.x < one.right and -em / 2 < other.y - one.bottom < MAX_LEADING_EM * em
    return close and _style(above[-1]) == _style(below[0])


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
