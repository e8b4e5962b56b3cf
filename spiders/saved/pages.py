"""Turns saved files of any supported format into pages, several at a time and in the order given."""

import asyncio
import os
from collections import deque
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from playwright.async_api import Browser, Playwright, async_playwright

from pagesight.schemas.errors import PageError
from pagesight.schemas.page import DEFAULT_VIEWPORT, Fetch, Status
from pagesight.spiders.saved.files import Format, file_format
from pagesight.spiders.saved.renderer import SavedPageTab, launch_offline

MAX_TABS = 4


class SavedFile(NamedTuple):
    path: Path
    url: str | None = None
    """Where it came from, if the file does not say."""


def render_files(
    files: Iterable[SavedFile], viewport: tuple[int, int] = DEFAULT_VIEWPORT, *, screenshots: bool = False
) -> Iterator[tuple[SavedFile, Fetch]]:
    """Each file gives one outcome, and a WARC one for each of its pages. A bad file does not stop the rest."""
    with asyncio.Runner() as runner:
        renderer = _Renderer(viewport, screenshots)
        pending: deque[tuple[SavedFile, asyncio.Task[Iterable[Fetch]]]] = deque()

        def oldest() -> Iterator[tuple[SavedFile, Fetch]]:
            file, task = pending.popleft()
            return ((file, fetch) for fetch in runner.get_loop().run_until_complete(task))

        try:
            for file in files:
                pending.append((file, runner.get_loop().create_task(renderer.render(file))))
                if len(pending) >= renderer.tab_count:
                    yield from oldest()
            while pending:
                yield from oldest()
        finally:
            runner.run(renderer.close([task for _, task in pending]))


class _Renderer:
    """Starts the browser when the first file needs it, and again if it dies."""

    def __init__(self, viewport: tuple[int, int], screenshots: bool) -> None:
        self.tab_count = min(MAX_TABS, os.cpu_count() or 1)
        self._idle = [SavedPageTab(viewport, screenshots) for _ in range(self.tab_count)]
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._starting = asyncio.Lock()

    async def render(self, file: SavedFile) -> Iterable[Fetch]:
        try:
            found = file_format(file.path)
            if found in (Format.PDF, Format.WARC):
                raise PageError(Status.UNSUPPORTED, f"{found.name} files cannot be read")
            return [await self._in_browser(file, found)]
        except PageError as error:
            return [Fetch(file.url or file.path.resolve().as_uri(), error.status, datetime.now(UTC), error=str(error))]

    async def _in_browser(self, file: SavedFile, found: Format) -> Fetch:
        async with self._starting:
            self._playwright = self._playwright or await async_playwright().start()
            if self._browser is None or not self._browser.is_connected():
                self._browser = await launch_offline(self._playwright)
        tab = self._idle.pop()
        try:
            return await tab.render(self._browser, file.path, found, file.url)
        finally:
            self._idle.append(tab)

    async def close(self, unfinished: list[asyncio.Task[Iterable[Fetch]]]) -> None:
        await asyncio.gather(*unfinished, return_exceptions=True)
        if self._browser:
            await self._browser.close()
        if self._playwright:
            await self._playwright.stop()
