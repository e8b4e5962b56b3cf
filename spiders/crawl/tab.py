"""A reusable tab that shows a document which Scrapy has downloaded, and lets it load its own resources."""

import asyncio
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import Any

from playwright.async_api import CDPSession
from playwright.async_api import Error as BrowserError
from playwright.async_api import Page as Tab
from scrapy.http import Response

from pagesight.schemas.errors import PageError
from pagesight.schemas.page import Page, Status
from pagesight.spiders.capture.tab import call_in_page, capture_tab, screenshot_session
from pagesight.spiders.crawl.answers import content_type_for_browser
from pagesight.spiders.crawl.credentials import Credentials
from pagesight.spiders.crawl.job import Job
from pagesight.spiders.crawl.words import words

# The rest of a page's deadline is kept for the capture, so a page that never settles still gives one.
SETTLE_SHARE = 0.6
# A page that polls never leaves the network idle.
NETWORK_WAIT_S = 3
SURFACE_PX = 8

_HEADERS_FOR_BROWSER = ("Content-Language", "Content-Security-Policy", "Link", "Referrer-Policy", "Refresh")


@cache
def script(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


@dataclass
class Order:
    """One document to render."""

    url: str
    response: Response
    fetched_at: datetime
    timeout_s: float
    cookies: dict[str, str]
    screenshot: bool
    known_code: dict[str, Any]
    """The scripts and style sheets that need not be read out of the browser again, by URL."""


@dataclass
class Rendered:
    """A page, the URL that it sends its visitor on to, or both."""

    page: Page | None = None
    screenshot: bytes | None = None
    leaving_for: str | None = None
    cookies: list[tuple[str, str]] = field(default_factory=list)
    """For `leaving_for`."""
    links: list[str] = field(default_factory=list)
    """Seen while lists unfolded. A list that recycles its rows shows only some of them in the end."""
    feeds: list[str] = field(default_factory=list)
    has_live_data: bool = False
    """Some of its content may come from a request that cannot be repeated without the page."""
    code: dict[str, bytes | None] = field(default_factory=dict)
    """Its scripts and style sheets by URL: empty if missing on the server, None if known or unreadable."""
    seconds: float = 0


class CrawlTab:
    """Only documents and media make a trip to Python, and the requests that are due a source's own headers."""

    def __init__(self, tab: Tab, session: CDPSession, job: Job, loads_from: Callable[[str], bool]) -> None:
        self.tab, self._session, self._job, self._loads_from = tab, session, job, loads_from
        self._credentials = Credentials(job)
        self._order: Order | None = None
        self._idle = asyncio.Event()
        self._frame = self._loader = ""

    async def prepare(self, origin: str) -> None:
        self._frame = (await self._session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        await self._shrink_surface()
        self._session.on("Fetch.requestPaused", self._on_request)
        self._session.on("Page.lifecycleEvent", self._on_lifecycle)
        patterns = [{"resourceType": "Document"}, {"resourceType": "Media"}]
        patterns += [{"urlPattern": f"{origin}/*"}] if self._credentials.headers(origin) else []
        await self._session.send("Fetch.enable", {"patterns": patterns})

    async def render(self, order: Order) -> Rendered:
        settle_by = asyncio.get_running_loop().time() + SETTLE_SHARE * order.timeout_s
        if "#" in order.url:
            # From the same document, the browser would only scroll.
            await self.tab.goto("about:blank")
        self._order = order
        navigation = await self._session.send("Page.navigate", {"url": order.url})
        if failure := navigation.get("errorText"):
            raise PageError(Status.BROKEN, f"the browser could not show it: {failure}")
        self._loader = navigation["loaderId"]
        found = await self._settle(settle_by)
        if found.get("waitForNetwork"):
            await self._wait_for_network(settle_by)
            found = await self._settle(settle_by)
        if found.get("unfinished"):
            raise PageError(Status.TIMEOUT, "a script or a style sheet that the page needs did not arrive in time")
        if target := found.get("leavingFor"):
            cookies = [(cookie["name"], cookie["value"]) for cookie in await self.tab.context.cookies(order.url)]
            left = await self._capture(order) if found.get("hasContent") else None
            return Rendered(left, leaving_for=str(target), cookies=cookies, has_live_data=True)
        page = await self._capture(order)
        return Rendered(
            page,
            await self._screenshot(page) if order.screenshot else None,
            links=_texts(found["links"]),
            feeds=_texts(found["feeds"]),
            has_live_data=found["live"] or any(map(self._loads_from, found["data"])),
            code=await self._read_code({url: status for url, status in found["code"] if self._loads_from(url)}, order),
        )

    async def _capture(self, order: Order) -> Page:
        page = await capture_tab(self.tab, self._session, order.url, order.fetched_at)
        return replace(page, viewport=self._job.settings.viewport)

    async def _shrink_surface(self) -> None:
        """The page is laid out for the whole window, but only a corner of it is painted."""
        width, height = self._job.settings.viewport
        metrics = {"width": width, "height": height, "screenWidth": width, "screenHeight": height}
        metrics |= {"deviceScaleFactor": 1, "mobile": False, "dontSetVisibleSize": True}
        await self._session.send("Emulation.setDeviceMetricsOverride", metrics)
        with suppress(BrowserError):
            await self._session.send("Emulation.setVisibleSize", {"width": SURFACE_PX, "height": SURFACE_PX})

    async def _screenshot(self, page: Page) -> bytes:
        picture = await screenshot_session(self._session, page)
        await self._shrink_surface()
        return picture

    async def _settle(self, settle_by: float) -> dict[str, Any]:
        options = {
            "waitLevel": self._job.wait_level,
            "waitMs": 1000 * (settle_by - asyncio.get_running_loop().time()),
            "loadMore": sorted(words("load_more")),
            "decline": sorted(words("decline")),
            "consent": sorted(words("consent")),
        }
        found: dict[str, Any] = await call_in_page(self._session, script("settle.js"), options)
        return found

    async def _wait_for_network(self, settle_by: float) -> None:
        """Chromium replays the events that the page has already passed."""
        if self._job.wait_level is None:
            settle_by = min(settle_by, asyncio.get_running_loop().time() + NETWORK_WAIT_S)
        self._idle.clear()
        await self._session.send("Page.enable")
        await self._session.send("Page.setLifecycleEventsEnabled", {"enabled": True})
        with suppress(TimeoutError):
            async with asyncio.timeout_at(settle_by):
                await self._idle.wait()
        await self._session.send("Page.disable")

    def _on_lifecycle(self, event: dict[str, Any]) -> None:
        awaited = "networkAlmostIdle" if self._job.wait_level == 2 else "networkIdle"
        if event["name"] == awaited and event["loaderId"] == self._loader:
            self._idle.set()

    async def _read_code(self, statuses: dict[str, int], order: Order) -> dict[str, bytes | None]:
        code: dict[str, bytes | None] = {url: b"" if status >= 400 else None for url, status in statuses.items()}
        if unread := [url for url, content in code.items() if content is None and url not in order.known_code]:
            await self._session.send("Page.enable")
            for url in unread:
                with suppress(BrowserError):
                    found = await self._session.send("Page.getResourceContent", {"frameId": self._frame, "url": url})
                    text = found["content"]
                    code[url] = (b64decode(text) if found["base64Encoded"] else text.encode(errors="replace")) or None
            await self._session.send("Page.disable")
        return code

    async def _on_request(self, event: dict[str, Any]) -> None:
        request, reply = event["request"], {"requestId": event["requestId"]}
        is_main = event["resourceType"] == "Document" and event["frameId"] == self._frame
        with suppress(BrowserError):
            if is_main and (order := self._order):
                self._order = None
                await self._session.send("Fetch.fulfillRequest", reply | _document(order.response))
            elif is_main or event["resourceType"] == "Media":
                await self._session.send("Fetch.failRequest", reply | {"errorReason": "Aborted"})
            else:
                # Unlike Playwright's extra headers, these do not follow a redirect to another host.
                if extra := self._credentials.headers(request["url"]):
                    reply["headers"] = _header_list({**request["headers"], **extra})
                await self._session.send("Fetch.continueRequest", reply)


def _document(response: Response) -> dict[str, Any]:
    headers = {name: value.decode("latin-1") for name in _HEADERS_FOR_BROWSER if (value := response.headers.get(name))}
    return {
        "responseCode": 200,
        "responseHeaders": _header_list({**headers, "Content-Type": content_type_for_browser(response)}),
        "body": b64encode(response.body).decode(),
    }


def _texts(values: list[Any]) -> list[str]:
    return [value for value in values if isinstance(value, str)]


def _header_list(headers: dict[str, str]) -> list[dict[str, str]]:
    return [{"name": name, "value": value} for name, value in headers.items()]
