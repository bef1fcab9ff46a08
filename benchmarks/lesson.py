"""The Learn page: the time to each chapter's first picture, and a class of 30 tabs."""

import asyncio
import logging
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial
from statistics import median
from unittest.mock import patch

from measure import megabytes, seconds
from playwright.async_api import Browser, Page, expect
from serving import PATIENCE, TABS, served

from nmt import Translator
from nmt.config import DEFAULT_BEAM
from nmt.corpus import general_pairs
from nmt.storage import store
from nmt.ui import figure
from nmt.ui.learn.page import CHAPTERS
from nmt.ui.learn.reader import Reader
from nmt.ui.shared import models

_SENTENCES = [pair.source for pair in general_pairs() if len(pair.source) >= 9][:TABS]
_ROUNDS = 9
_MARK = "element => element.dataset.old = 1"


def _first_picture(chapter: str, text: str) -> None:
    with patch.object(figure, "show", side_effect=StopIteration), suppress(StopIteration):
        CHAPTERS[chapter].pictures(Reader(text, DEFAULT_BEAM))


def _computing() -> None:
    """The chapters' own code, with no browser, against `Translator.translate`."""
    logging.disable(logging.WARNING)  # Streamlit's, that there is no server
    translator, times = Translator.load(store.SHIPPED), defaultdict(list)
    for text in _SENTENCES:
        times["plain"].append(seconds(partial(translator.translate, text)))
        for chapter in CHAPTERS:
            models._lab.clear()  # or a chapter would gain from the one before it
            times[chapter].append(seconds(partial(_first_picture, chapter, text)))
    _report("Computing and drawing", times)


def _report(title: str, times: dict[str, list[float]]) -> None:
    plain, *chapters = (median(own[1:]) for own in times.values())  # the first loads the models
    ratios = (f"{name} {own / plain:.1f}" for name, own in zip(CHAPTERS, chapters, strict=True))
    print(f"{title}, in plain translations of {1000 * plain:.0f} ms:", ", ".join(ratios))


async def _open(browser: Browser, address: str) -> Page:
    page = await browser.new_page()
    page.set_default_timeout(PATIENCE)
    await page.goto(address)
    await page.locator(".picture svg, .nmt-english").first.wait_for()
    return page


async def _enter(page: Page, text: str) -> float:
    """Seconds from Enter until the chapter's first picture is a new one."""
    box, picture = page.get_by_role("textbox").first, page.locator(".picture svg").first
    await picture.evaluate(_MARK)
    await box.fill(text)
    start = time.perf_counter()
    await box.press("Enter")
    await page.wait_for_function(
        "holder => !holder.querySelector('[data-old]') || !holder.isConnected",
        arg=await page.locator(".picture").first.element_handle(),
    )
    await picture.wait_for()
    return time.perf_counter() - start


async def _translate(page: Page, text: str) -> float:
    """The same on the first page, until the translation is a new one."""
    box, old = page.get_by_role("textbox").first, await page.locator(".nmt-english").inner_text()
    await box.fill(text)
    start = time.perf_counter()
    await box.press("Enter")
    await page.wait_for_function(
        "old => (document.querySelector('.nmt-english')?.innerText ?? old) !== old", arg=old
    )
    return time.perf_counter() - start


async def _in_browser() -> None:
    async with served() as (browser, address, server):
        first, times = await _open(browser, address), defaultdict(list)
        pages = {c: await _open(browser, f"{address}/learn?chapter={c}") for c in CHAPTERS}
        others = iter(pair.source for pair in general_pairs())  # none comes from a cache
        for _ in range(_ROUNDS):
            times["plain"].append(await _translate(first, next(others)))
            for chapter, page in pages.items():
                await asyncio.sleep(1)  # the page before has finished
                times[chapter].append(await _enter(page, next(others)))
        _report("From Enter to the picture", times)
        print(f"The server, after every chapter: {megabytes(server):.0f} MB")
        for page in (first, *pages.values()):
            await page.close()
        chapters = (list(CHAPTERS) * TABS)[:TABS]
        tabs = [await _open(browser, f"{address}/learn?chapter={c}") for c in chapters]
        waits = await asyncio.gather(*map(_enter, tabs, _SENTENCES))
        for tab in tabs:
            await tab.locator("[data-test-script-state=notRunning]").wait_for()
            faults = "[data-testid=stAlertContentError], [data-testid=stException]"
            await expect(tab.locator(faults)).to_have_count(0, timeout=PATIENCE)
        print(
            f"{len(waits)} tabs, with no error. Wait: median {median(waits):.1f} s, slowest "
            f"{max(waits):.1f} s. Server: {megabytes(server):.0f} MB"
        )


if __name__ == "__main__":
    _computing()
    asyncio.run(_in_browser())
