"""Captures the page that a browser tab shows. Crawled and saved pages both come through here."""

from base64 import b64decode
from datetime import datetime
from typing import Any

import numpy as np
import orjson
from playwright.async_api import CDPSession
from playwright.async_api import Page as Tab

from pagesight.schemas.boxes import Boxes, Kind, Visibility
from pagesight.schemas.errors import PageError
from pagesight.schemas.page import DEFAULT_VIEWPORT, Page, Status
from pagesight.spiders.capture.markup import read_markup
from pagesight.spiders.capture.snapshot import SNAPSHOT_PARAMETERS, decode_snapshot

# The largest real pages have some 30,000 elements and are 100,000 px tall.
MAX_ELEMENTS = 200_000
MAX_HEIGHT_PX = 2_000_000
# The HTML parser stops nesting at 512; only a script goes deeper.
MAX_DEPTH = 1000
# JPEG cannot be taller than 65,535 px, and Chromium's memory grows with the picture.
MAX_SCREENSHOT_HEIGHT_PX = 12_000
SCREENSHOT_QUALITY = 60

_READ_DOCUMENT = """([maxElements, maxDepth]) => {
  const root = document.documentElement, count = document.getElementsByTagName("*").length;
  let depth = 0;
  for (let level = root && count > maxDepth ? [root] : []; level.length && depth <= maxDepth; depth++) {
    const next = [];
    for (const parent of level) {
      for (let child = parent.firstElementChild; child; child = child.nextElementSibling) next.push(child);
    }
    level = next;
  }
  if (!root || count > maxElements || depth > maxDepth) return [count, depth, 0, ""];
  const doctype = document.compatMode === "CSS1Compat" ? "<!DOCTYPE html>" : "";
  return [count, depth, root.scrollHeight, (doctype + root.outerHTML).toWellFormed()];
}"""
_ADOPT_STYLE = """css => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}"""
_LAY_OUT_EVERYTHING = "* { content-visibility: visible !important }"
# Pages hide themselves until a script has run, to avoid a flicker.
_REVEAL_PAGE = """:is(html, body):not(#a#a) {
  display: block !important; visibility: visible !important; opacity: 1 !important; animation: none !important }"""


async def capture_tab(tab: Tab, session: CDPSession, url: str, fetched_at: datetime) -> Page:
    """`url` is where the page came from, which for a saved page is not where the tab is."""
    elements, depth, height, html = await call_in_page(session, _READ_DOCUMENT, [MAX_ELEMENTS, MAX_DEPTH])
    if elements > MAX_ELEMENTS:
        raise PageError(Status.TOO_LARGE, f"the page has {elements:,} elements; the limit is {MAX_ELEMENTS:,}")
    if depth > MAX_DEPTH:
        raise PageError(Status.TOO_LARGE, f"the page nests its elements deeper than the limit of {MAX_DEPTH:,}")
    if height > MAX_HEIGHT_PX:
        raise PageError(Status.TOO_LARGE, f"the page is {height:,} px tall; the limit is {MAX_HEIGHT_PX:,}")
    head = read_markup(html, url)
    decoded = decode_snapshot(await _snapshot(session), head.base_url)
    if css := _LAY_OUT_EVERYTHING * decoded.deferred + _REVEAL_PAGE * _hides_itself(decoded.boxes):
        await call_in_page(session, _ADOPT_STYLE, css)
        decoded = decode_snapshot(await _snapshot(session), head.base_url)
    size = tab.viewport_size
    return Page(
        url=url,
        fetched_at=fetched_at,
        boxes=decoded.boxes,
        title=decoded.title,
        language=head.language,
        width=decoded.width,
        height=decoded.height,
        viewport=(size["width"], size["height"]) if size else DEFAULT_VIEWPORT,
        markup=head.markup,
        html=html,
    )


async def call_in_page(session: CDPSession, function: str, argument: Any) -> Any:
    """Playwright's `evaluate` would first install a script of its own in each document."""
    expression = f"({function})({orjson.dumps(argument).decode()})"
    answer = await session.send(
        "Runtime.evaluate", {"expression": expression, "returnByValue": True, "awaitPromise": True}
    )
    if "exceptionDetails" in answer:
        cause = answer["result"].get("description", "an error").partition("\n")[0][:200]
        raise PageError(Status.BROKEN, f"the page's scripts broke the capture: {cause}")
    return answer["result"].get("value")


async def screenshot_tab(tab: Tab, page: Page) -> bytes:
    """A JPEG of the captured page from its top, one pixel to a CSS pixel."""
    width, height = min(page.width, 2 * page.viewport[0]), min(page.height, MAX_SCREENSHOT_HEIGHT_PX)
    return await tab.screenshot(
        type="jpeg",
        quality=SCREENSHOT_QUALITY,
        full_page=True,
        caret="initial",
        clip={"x": 0, "y": 0, "width": max(width, 1), "height": max(height, 1)},
    )


async def screenshot_session(session: CDPSession, page: Page) -> bytes:
    width, height = min(page.width, 2 * page.viewport[0]), min(page.height, MAX_SCREENSHOT_HEIGHT_PX)
    clip = {"x": 0, "y": 0, "width": max(width, 1), "height": max(height, 1), "scale": 1}
    options = {"format": "jpeg", "quality": SCREENSHOT_QUALITY, "clip": clip, "captureBeyondViewport": True}
    return b64decode((await session.send("Page.captureScreenshot", options))["data"])


def is_blank(page: Page) -> bool:
    """Whether the page has no text, no picture and no markup."""
    return not (np.any(page.boxes.kind != Kind.ELEMENT) or page.markup.json_ld or page.markup.microdata)


async def _snapshot(session: CDPSession) -> Any:
    """Playwright's public method copies the answer number by number, which costs more than decoding it."""
    try:
        answer = session._impl_obj.send("DOMSnapshot.captureSnapshot", SNAPSHOT_PARAMETERS, timeout=None)
    except (AttributeError, TypeError):
        answer = session.send("DOMSnapshot.captureSnapshot", SNAPSHOT_PARAMETERS)
    return await answer


def _hides_itself(boxes: Boxes) -> bool:
    return any(boxes.visibility[body] >= Visibility.TRANSPARENT for body in boxes.elements("body")[:1])
