"""A class on one server: 30 tabs of Chromium, each translating its own sentence at once."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median

from measure import NMT, megabytes, processor_seconds
from playwright.async_api import Browser, Page, async_playwright, expect

from nmt import Translation, Translator
from nmt.corpus import general_pairs
from nmt.storage import store

_TABS = 30
_PATIENCE = 600_000  # milliseconds
_QUIET = "background-networking component-update sync quic".split()


@asynccontextmanager
async def _served() -> AsyncIterator[tuple[Browser, str, int]]:
    """A browser, the address of a new server on loopback, and the server's process."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        settings = os.environ | {"NMT_HOME": home, "STREAMLIT_SERVER_HEADLESS": "true"}
        server = subprocess.Popen(
            [*NMT, "app", f"--port={port}"], env=settings, stdout=subprocess.PIPE
        )
        try:
            next(line for line in server.stdout or [] if b"URL" in line)
            async with async_playwright() as playwright:
                browser = await playwright.chromium.launch(
                    executable_path=shutil.which("chromium"),
                    args=[*(f"--disable-{name}" for name in _QUIET), "--no-first-run"],
                )
                yield browser, f"http://127.0.0.1:{port}", server.pid
        finally:
            server.kill()


async def _open(browser: Browser, address: str) -> Page:
    page = await browser.new_page()
    page.set_default_timeout(_PATIENCE)
    await page.goto(address)
    await page.locator(".heatmaplayer image").wait_for()
    return page


async def _translate(page: Page, expected: Translation) -> float:
    """Seconds from Enter until the right translation stands on the page."""
    box = page.get_by_role("textbox").first
    await box.fill(expected.input)
    start = time.perf_counter()
    await box.press("Enter")
    await expect(page.locator(".st-key-translation")).to_have_text(expected.text, timeout=_PATIENCE)
    return time.perf_counter() - start


def _expected(sources: list[str]) -> list[Translation]:
    translator = Translator.load(store.SHIPPED)
    return [translator.translate(source) for source in sources]


def memory(sources: list[str]) -> None:
    """The server's memory as one tab translates sentence after sentence."""

    async def measure(translations: list[Translation]) -> None:
        async with _served() as (browser, address, server):
            page, sizes = await _open(browser, address), []
            for number, expected in enumerate(translations, 1):
                await _translate(page, expected)
                if number == 1 or number % (len(translations) // 4) == 0:
                    sizes.append(f"{megabytes(server):.0f} MB after {number:,}")
        print("The page's server:", ", ".join(sizes), "translations")

    asyncio.run(measure(_expected(sources)))


async def _classroom(translations: list[Translation]) -> None:
    async with _served() as (browser, address, server):
        pages = [await _open(browser, address) for _ in translations]
        before = processor_seconds(server)
        waits = await asyncio.gather(*map(_translate, pages, translations))
        for page, expected in zip(pages, translations, strict=True):
            rows = page.locator("g.ytick")
            await expect(rows).to_have_text(expected.sentences[0].target, timeout=_PATIENCE)
            await expect(page.get_by_test_id("stAlert")).to_have_count(0)
        spent = processor_seconds(server) - before
        print(
            f"{len(pages)} tabs, each with its own translation and heatmap. Wait: median "
            f"{median(waits):.1f} s, slowest {max(waits):.1f} s. Server: "
            f"{spent:.1f} processor seconds, {megabytes(server):.0f} MB"
        )


if __name__ == "__main__":
    asyncio.run(_classroom(_expected([pair.source for pair in general_pairs()[:_TABS]])))
