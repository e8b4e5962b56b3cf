"""A browser that shows saved HTML and MHTML, and can reach nothing else."""

import asyncio
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from playwright.async_api import Browser, CDPSession, Playwright, Route
from playwright.async_api import Error as BrowserError
from playwright.async_api import Page as Tab

from pagesight.schemas.errors import PageError
from pagesight.schemas.page import Fetch, Status
from pagesight.spiders.browser import launch_failure, launch_options
from pagesight.spiders.capture.tab import capture_tab, is_blank, screenshot_tab
from pagesight.spiders.saved.files import Format, read_file
from pagesight.spiders.saved.html import decode_html, has_resources, resource_file, saved_from
from pagesight.spiders.saved.mhtml import read_mhtml

PAGE_DEADLINE_S = 60
# A reused context grows without bound.
PAGES_PER_CONTEXT = 50

_ORIGIN = "http://saved.invalid/"
# The policy stops requests inside the browser, which saves a trip to Python for each. `sandbox` stops meta refreshes.
_POLICY = (
    "sandbox allow-same-origin; default-src data: {0}; style-src 'unsafe-inline' data: {0}; "
    "frame-src 'none'; base-uri 'none'"
)


async def launch_offline(playwright: Playwright) -> Browser:
    try:
        return await playwright.chromium.launch(**launch_options("--host-resolver-rules=MAP * ~NOTFOUND"))
    except BrowserError as error:
        raise launch_failure(error) from None


class SavedPageTab:
    """Renders one page at a time, and replaces its browser context after a failure."""

    def __init__(self, viewport: tuple[int, int], screenshots: bool) -> None:
        self._viewport, self._screenshots = viewport, screenshots
        self._open: tuple[Tab, CDPSession] | None = None
        self._pages = 0
        self._html, self._folder = "", Path()
        self._resources = False

    async def render(self, browser: Browser, path: Path, file_format: Format, url: str | None) -> Fetch:
        try:
            async with asyncio.timeout(PAGE_DEADLINE_S):
                return await self._render(browser, path, file_format, url)
        except TimeoutError:
            await self.close()
            raise PageError(Status.TIMEOUT, f"the page did not render within {PAGE_DEADLINE_S} s") from None
        except BrowserError as error:
            await self.close()
            raise PageError(Status.BROKEN, f"the browser could not show it: {error.message.splitlines()[0]}") from None

    async def close(self) -> None:
        if self._open:
            (tab, _), self._open = self._open, None
            with suppress(BrowserError):
                await tab.context.close()

    async def _render(self, browser: Browser, path: Path, file_format: Format, url: str | None) -> Fetch:
        data = read_file(path)
        tab, session = await self._tab(browser)
        fetched_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        if file_format is Format.MHTML:
            archive = read_mhtml(data)
            url, fetched_at = url or archive.url, archive.saved_at or fetched_at
            with tempfile.TemporaryDirectory() as scratch:
                copy = Path(scratch, "page.mhtml")
                copy.write_bytes(archive.data)
                await tab.goto(copy.as_uri(), timeout=0)
        else:
            self._html, self._folder = decode_html(data), path.parent
            self._resources = has_resources(self._html, self._folder)
            url = url or saved_from(self._html)
            await tab.goto(f"{_ORIGIN}?{self._pages}", timeout=0)
        page = await capture_tab(tab, session, url or path.resolve().as_uri(), fetched_at)
        if is_blank(page):
            raise PageError(Status.EMPTY, "the page shows nothing")
        screenshot = await screenshot_tab(tab, page) if self._screenshots else None
        return Fetch(page.url, Status.OK, fetched_at, page, screenshot=screenshot)

    async def _tab(self, browser: Browser) -> tuple[Tab, CDPSession]:
        self._pages += 1
        if self._pages % PAGES_PER_CONTEXT == 0 or (self._open and self._open[0].is_closed()):
            await self.close()
        if self._open is None:
            width, height = self._viewport
            context = await browser.new_context(
                viewport={"width": width, "height": height},
                java_script_enabled=False,
                offline=True,
                accept_downloads=False,
            )
            await context.route(_ORIGIN + "**", self._answer)
            tab = await context.new_page()
            self._open = tab, await context.new_cdp_session(tab)
        return self._open

    async def _answer(self, route: Route) -> None:
        with suppress(BrowserError):
            if route.request.is_navigation_request():
                policy = _POLICY.format(_ORIGIN if self._resources else "")
                headers = {"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy}
                await route.fulfill(body=self._html.encode(errors="replace"), headers=headers)
            elif file := resource_file(self._folder, route.request.url):
                await route.fulfill(path=file)
            else:
                await route.abort()
