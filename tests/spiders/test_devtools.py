"""A tab that ends, in whatever way, must fail what waits for it instead of leaving it to a timeout."""

import asyncio

import pytest
from playwright.async_api import Error, async_playwright

from pagesight.spiders.devtools import Context
from pagesight.spiders.saved.renderer import launch_offline
from pagesight.spiders.tab import Tab

ENDS = {
    "crash": lambda context, tab: tab.session.send("Page.crash"),
    "tab": lambda context, tab: context.close_tab(tab.session.id),
    "context": lambda context, tab: context.close(),
    "browser": lambda context, tab: context.browser.close(),
}


def with_tab(test):
    async def run():
        async with async_playwright() as playwright:
            browser = await launch_offline(playwright)
            context = await Context.open(browser, "http://nowhere.invalid")
            await test(context, await Tab.open(context, (800, 600)))
            await browser.close()

    asyncio.run(run())


@pytest.mark.parametrize("end", ENDS)
def test_the_end_of_a_tab_fails_its_waits_and_later_commands(end):
    async def test(context, tab):
        waits = asyncio.gather(tab.call("() => new Promise(() => {})", 0), tab.reach("never"), return_exceptions=True)
        assert await tab.call("n => n + 1", 1) == 2
        await asyncio.gather(ENDS[end](context, tab), return_exceptions=True)
        assert [isinstance(outcome, Error) for outcome in await waits] == [True, True]
        with pytest.raises(Error):
            await tab.call("() => 1", 0)

    with_tab(test)


def test_closes_the_pop_ups_of_its_own_context_only():
    async def test(context, tab):
        other = await (await Context.open(context.browser, "http://nowhere.invalid")).open_tab()
        await context.send("Target.createTarget", {"url": "about:blank"})
        await context.close_popups()
        while len(pages := await page_ids(context)) > 2:
            await asyncio.sleep(0.05)
        assert pages == {tab.session.id, other.id}

    async def page_ids(context):
        targets = (await context.browser.send("Target.getTargets"))["targetInfos"]
        return {target["targetId"] for target in targets if target["type"] == "page"}

    with_tab(test)
