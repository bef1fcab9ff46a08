"""A class on one server: 30 tabs of Chromium, each translating its own sentence at once."""

import asyncio
import time
from statistics import median

from measure import megabytes, processor_seconds
from playwright.async_api import Browser, Page, expect
from serving import PATIENCE, TABS, served

from nmt import Translation, Translator
from nmt.corpus import general_pairs
from nmt.storage import store


async def _open(browser: Browser, address: str) -> Page:
    page = await browser.new_page()
    page.set_default_timeout(PATIENCE)
    await page.goto(address)
    await page.locator(".heatmaplayer image").wait_for()
    return page


async def _translate(page: Page, expected: Translation) -> float:
    """Seconds from Enter until the right translation stands on the page."""
    box = page.get_by_role("textbox").first
    await box.fill(expected.input)
    start = time.perf_counter()
    await box.press("Enter")
    await expect(page.locator(".st-key-translation")).to_have_text(expected.text, timeout=PATIENCE)
    return time.perf_counter() - start


def _expected(sources: list[str]) -> list[Translation]:
    translator = Translator.load(store.SHIPPED)
    return [translator.translate(source) for source in sources]


def memory(sources: list[str]) -> None:
    """The server's memory as one tab translates sentence after sentence."""

    async def measure(translations: list[Translation]) -> None:
        async with served() as (browser, address, server):
            page, sizes = await _open(browser, address), []
            for number, expected in enumerate(translations, 1):
                await _translate(page, expected)
                if number == 1 or number % (len(translations) // 4) == 0:
                    sizes.append(f"{megabytes(server):.0f} MB after {number:,}")
        print("The page's server:", ", ".join(sizes), "translations")

    asyncio.run(measure(_expected(sources)))


async def _classroom(translations: list[Translation]) -> None:
    async with served() as (browser, address, server):
        pages = [await _open(browser, address) for _ in translations]
        before = processor_seconds(server)
        waits = await asyncio.gather(*map(_translate, pages, translations))
        for page, expected in zip(pages, translations, strict=True):
            rows = page.locator("g.ytick")
            await expect(rows).to_have_text(expected.sentences[0].target, timeout=PATIENCE)
            await expect(page.get_by_test_id("stAlert")).to_have_count(0)
        spent = processor_seconds(server) - before
        print(
            f"{len(pages)} tabs, each with its own translation and heatmap. Wait: median "
            f"{median(waits):.1f} s, slowest {max(waits):.1f} s. Server: "
            f"{spent:.1f} processor seconds, {megabytes(server):.0f} MB"
        )


if __name__ == "__main__":
    asyncio.run(_classroom(_expected([pair.source for pair in general_pairs()[:TABS]])))
