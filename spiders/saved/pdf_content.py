"""What one page of a PDF shows: runs of text with their style, strokes, fills, links and pictures."""

import ctypes
import re
from collections.abc import Callable
from contextlib import suppress
from math import hypot
from typing import Any
from urllib.parse import urljoin

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pagesight.schemas.boxes import Box, Kind
from pagesight.schemas.geometry import Rect

PX_PER_POINT = 96 / 72
# A gap this wide is a space, and one this wide ends a run.
MIN_SPACE_EM, MAX_RUN_GAP_EM = 0.15, 0.6
# A path this thin is a stroke under or through text. One much longer than the text is a table's rule.
MAX_STROKE_PX, MAX_STROKE_OVERHANG_EM = 3, 1.0

_BOLD, _ITALIC = re.compile("bold|black|heavy", re.IGNORECASE), re.compile("italic|oblique", re.IGNORECASE)
_ITALIC_FLAG = 1 << 6
# PDFium writes a hyphen at a line's end as one of these.
_HYPHENS = {0x02: "-", 0xFFFE: "-"}
_Edges = tuple[float, float, float, float]


class PdfPage:
    """All rectangles are in CSS pixels, on a canvas where this page starts at `top`."""

    def __init__(self, document: pdfium.PdfDocument, number: int, top: float, url: str) -> None:
        self._page = document[number]
        self._text = self._page.get_textpage()
        self.characters: int = self._text.count_chars()
        self.rect = Rect(0, top, *(side * PX_PER_POINT for side in self._page.get_size()))
        self._crop, self._turn = self._page.get_bbox(), self._page.get_rotation()
        self._links = self._find_links(document, url)
        self._styles: dict[int, Box] = {}
        self.pictures: list[Box] = []
        fills, strokes = [], []
        for each in self._page.get_objects((raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE), max_depth=1):
            left, upper, right, lower = edges = self._placed(*each.get_bounds())
            if each.type == raw.FPDF_PAGEOBJ_IMAGE:
                self.pictures.append(Box(Kind.IMAGE, -1, "img", "", left, upper, right - left, lower - upper))
            elif lower - upper <= MAX_STROKE_PX:
                strokes.append(edges)
            elif (color := _fill_color(each)) is not None:
                fills.append((*edges, color))
        self._strokes, self._fills = np.array(strokes).reshape(-1, 4), np.array(fills).reshape(-1, 5)

    def close(self) -> None:
        self._text.close()
        self._page.close()

    def runs(self) -> list[Box]:
        """Stretches of one style on one line, in the order in which the file draws them."""
        runs: list[tuple[Box, list[str], list[float]]] = []
        box, spaced = raw.FS_RECTF(), False
        for at in range(self.characters):
            code = raw.FPDFText_GetUnicode(self._text, at)
            character = _HYPHENS.get(code) or chr(min(code, 0x10FFFF))
            if character.isspace() or character < " " or not raw.FPDFText_GetLooseCharBox(self._text, at, box):
                spaced = True
                continue
            style, (left, top, right, bottom) = self._style(at), self._placed(box.left, box.bottom, box.right, box.top)
            if runs:
                last, letters, edges = runs[-1]
                gap = (left - edges[2]) / style.font_size
                letters += " " * (spaced or gap > MIN_SPACE_EM)
                if last == style and -1 < gap < MAX_RUN_GAP_EM and edges[1] < (top + bottom) / 2 < edges[3]:
                    letters.append(character)
                    edges[2], spaced = max(edges[2], right), False
                    continue
            runs.append((style, [character], [left, top, right, bottom]))
            spaced = False
        return [self._finished(*run) for run in runs]

    def _finished(self, style: Box, letters: list[str], edges: list[float]) -> Box:
        left, top, right, bottom = edges
        x, y, slack = (left + right) / 2, (top + bottom) / 2, MAX_STROKE_OVERHANG_EM * style.font_size
        strokes, fills = self._strokes, self._fills
        along = (np.abs(strokes[:, 0] - left) < slack) & (np.abs(strokes[:, 2] - right) < slack)
        depths = (strokes[along, 1::2].mean(axis=1) - top) / max(bottom - top, 1)
        behind = fills[(fills[:, 0] <= x) & (x <= fills[:, 2]) & (fills[:, 1] <= y) & (y <= fills[:, 3]), 4]
        return style._replace(
            text="".join(letters).encode("utf-16", "surrogatepass").decode("utf-16", "replace"),
            x=left,
            y=top,
            width=right - left,
            height=bottom - top,
            struck=bool(((depths > 0.3) & (depths < 0.7)).any()),
            underline=bool(((depths >= 0.7) & (depths < 1.1)).any()),
            background=int(behind[-1]) if len(behind) else style.background,
            link=next((link for (a, b, c, d), link in self._links if a <= x <= c and b <= y <= d), ""),
        )

    def _style(self, at: int) -> Box:
        """One look-up for each text object, as its characters share a font and a colour."""
        key = ctypes.cast(raw.FPDFText_GetTextObject(self._text, at), ctypes.c_void_p).value or 0
        if key not in self._styles:
            matrix, flags, name = raw.FS_MATRIX(), ctypes.c_int(), ctypes.create_string_buffer(256)
            raw.FPDFText_GetMatrix(self._text, at, matrix)
            raw.FPDFText_GetFontInfo(self._text, at, name, len(name), flags)
            font = name.value.decode(errors="replace").rpartition("+")[2]
            size = abs(raw.FPDFText_GetFontSize(self._text, at)) * hypot(matrix.c, matrix.d) * PX_PER_POINT
            self._styles[key] = Box(
                Kind.TEXT,
                tag="span",
                font_size=max(round(size, 1), 1),
                font_weight=700 if _BOLD.search(font) else 400,
                font_family=font,
                italic=bool(_ITALIC.search(font) or flags.value & _ITALIC_FLAG),
                color=_color(lambda *parts: raw.FPDFText_GetFillColor(self._text, at, *parts)) or 0,
            )
        return self._styles[key]

    def _placed(self, left: float, bottom: float, right: float, top: float) -> _Edges:
        """From the page's own coordinates, which run upwards and ignore its rotation."""
        crop_left, crop_bottom, crop_right, crop_top = self._crop
        rightwards, leftwards = (left - crop_left, right - crop_left), (crop_right - right, crop_right - left)
        downwards, upwards = (crop_top - top, crop_top - bottom), (bottom - crop_bottom, top - crop_bottom)
        axes = rightwards, upwards, leftwards, downwards
        (x0, x1), (y0, y1) = axes[self._turn // 90], axes[self._turn // 90 - 1]
        return x0 * PX_PER_POINT, y0 * PX_PER_POINT + self.rect.y, x1 * PX_PER_POINT, y1 * PX_PER_POINT + self.rect.y

    def _find_links(self, document: pdfium.PdfDocument, url: str) -> list[tuple[_Edges, str]]:
        links, position, link, box = [], ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
        while raw.FPDFLink_Enumerate(self._page, position, link):
            action = raw.FPDFLink_GetAction(link)
            if action and (size := raw.FPDFAction_GetURIPath(document, action, None, 0)) > 1:
                raw.FPDFAction_GetURIPath(document, action, target := ctypes.create_string_buffer(size), size)
                raw.FPDFLink_GetAnnotRect(link, box)
                low, high = sorted((box.bottom, box.top))
                with suppress(ValueError):
                    links.append((self._placed(box.left, low, box.right, high), urljoin(url, target.value.decode())))
        return links


def _fill_color(path: Any) -> int | None:
    mode, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, mode, stroked)
    return _color(lambda *parts: raw.FPDFPageObj_GetFillColor(path, *parts)) if mode.value else None


def _color(read: Callable[..., int]) -> int | None:
    red, green, blue, alpha = parts = [ctypes.c_uint() for _ in range(4)]
    return red.value << 16 | green.value << 8 | blue.value if read(*parts) and alpha.value else None
