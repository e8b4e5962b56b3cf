"""Talks to the contexts and tabs of a browser that Playwright has started, in Chromium's DevTools protocol.

Playwright follows every request, console line and frame of a page that it opens, and rebuilds each answer object by
object. That costs more than capturing the page. It leaves alone the contexts that it did not open, so these are opened
here, and their messages pass through its pipe as text. Failures are Playwright's `Error`.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from itertools import count
from typing import Any, Self

import orjson
from playwright.async_api import Browser as Launched
from playwright.async_api import CDPSession
from playwright.async_api import Error as BrowserError

from pagesight.spiders.surrogates import without_lone_surrogates

Message = dict[str, Any]
Listener = Callable[[Message], Coroutine[None, None, None]]


class Session:
    """The commands and events of one tab. Its main frame has the same `id`."""

    def __init__(self, browser: CDPSession, target_id: str, session_id: str) -> None:
        self.id, self._browser, self._session_id = target_id, browser, session_id
        self._numbers = count(1)
        self._waiting: dict[int, asyncio.Future[Message]] = {}
        self._listeners: dict[str, Listener] = {}
        self._listening: set[asyncio.Task[None]] = set()
        self._ended: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    @property
    def is_open(self) -> bool:
        return not self._ended.done()

    def on(self, event: str, listener: Listener) -> None:
        self._listeners[event] = listener

    async def send(self, method: str, parameters: Message | None = None) -> Message:
        number = next(self._numbers)
        self._waiting[number] = answered = asyncio.get_running_loop().create_future()
        try:
            message = orjson.dumps({"id": number, "method": method, "params": parameters or {}}).decode()
            await self._browser.send("Target.sendMessageToTarget", {"sessionId": self._session_id, "message": message})
            answer = await self.wait_for(answered)
        finally:
            del self._waiting[number]
        if "error" in answer:
            raise BrowserError(f"{method}: {answer['error']['message']}")
        result: Message = answer["result"]
        return result

    async def wait_for(self, message: asyncio.Future[Message]) -> Message:
        """Raises if the tab ends first."""
        await asyncio.wait((message, self._ended), return_when=asyncio.FIRST_COMPLETED)
        if not message.done():
            raise BrowserError(self._ended.result())
        return message.result()

    def receive(self, text: str) -> None:
        try:
            message = orjson.loads(text)
        except orjson.JSONDecodeError:
            message = orjson.loads(without_lone_surrogates(text))
        if answered := self._waiting.get(message.get("id")):
            answered.set_result(message)
        elif (event := message.get("method")) == "Inspector.targetCrashed":
            self.end("the tab crashed")
        elif listener := self._listeners.get(event):
            task = asyncio.create_task(_unless_tab_ends(listener(message["params"])))
            self._listening.add(task)
            task.add_done_callback(self._listening.discard)

    def end(self, cause: str) -> None:
        if self.is_open:
            self._ended.set_result(cause)


class Browser:
    """Hands each message to its tab's session."""

    def __init__(self, launched: Launched, session: CDPSession) -> None:
        self._launched, self._session = launched, session
        self._tabs: dict[str, Session] = {}
        session.on("Target.receivedMessageFromTarget", self._on_message)
        session.on("Target.detachedFromTarget", self._on_detached)
        launched.on("disconnected", self._on_disconnected)

    @classmethod
    async def connect(cls, launched: Launched) -> Self:
        return cls(launched, await launched.new_browser_cdp_session())

    @property
    def is_alive(self) -> bool:
        return self._launched.is_connected()

    async def send(self, method: str, parameters: Message | None = None) -> Message:
        return await self._session.send(method, parameters)

    async def attach(self, target_id: str) -> Session:
        # Playwright would take the messages of a "flat" session for its own, and drop them.
        key = (await self.send("Target.attachToTarget", {"targetId": target_id, "flatten": False}))["sessionId"]
        self._tabs[key] = Session(self._session, target_id, key)
        return self._tabs[key]

    async def close(self) -> None:
        await self._launched.close()

    def _on_message(self, event: Message) -> None:
        if tab := self._tabs.get(event["sessionId"]):
            tab.receive(event["message"])

    def _on_detached(self, event: Message) -> None:
        if tab := self._tabs.pop(event["sessionId"], None):
            tab.end("the tab was closed")

    def _on_disconnected(self, _: Launched) -> None:
        for tab in self._tabs.values():
            tab.end("the browser ended")


class Context:
    """Tabs that share a cache and cookies, and download no file."""

    def __init__(self, browser: Browser, context_id: str) -> None:
        self.browser, self._own = browser, {"browserContextId": context_id}
        self.tab_ids: set[str] = set()

    @classmethod
    async def open(cls, browser: Browser, proxy: str) -> Self:
        # Chromium sends loopback past a proxy unless told otherwise.
        options = {"proxyServer": proxy, "proxyBypassList": "<-loopback>"}
        context = cls(browser, (await browser.send("Target.createBrowserContext", options))["browserContextId"])
        await context.send("Browser.setDownloadBehavior", {"behavior": "deny"})
        return context

    async def send(self, method: str, parameters: Message | None = None) -> Message:
        return await self.browser.send(method, {**self._own, **(parameters or {})})

    async def open_tab(self) -> Session:
        target_id = (await self.send("Target.createTarget", {"url": "about:blank"}))["targetId"]
        self.tab_ids.add(target_id)
        return await self.browser.attach(target_id)

    async def close_tab(self, target_id: str) -> None:
        self.tab_ids.discard(target_id)
        with suppress(BrowserError):
            await self.browser.send("Target.closeTarget", {"targetId": target_id})

    async def close_popups(self) -> None:
        for target in (await self.browser.send("Target.getTargets", {"filter": [{"type": "page"}]}))["targetInfos"]:
            if self._own.items() <= target.items() and target["targetId"] not in self.tab_ids:
                await self.close_tab(target["targetId"])

    async def close(self) -> None:
        with suppress(BrowserError):
            await self.send("Target.disposeBrowserContext")


async def _unless_tab_ends(listening: Coroutine[None, None, None]) -> None:
    with suppress(BrowserError):
        await listening
