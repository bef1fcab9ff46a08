"""From choosing a file on the Document page to its first translated rows."""

import asyncio
import tempfile
import time
from pathlib import Path

from document_size import document
from serving import PATIENCE, served

_FILES = (".txt", 1_000_000), (".md", 1_000_000), (".docx", 100_000), (".docx", 1_000_000)


async def main(folder: Path) -> None:
    for suffix, size in _FILES:
        (file := folder / f"a{suffix}").write_bytes(document(size, suffix))
        async with served() as (browser, address, _):
            page = await browser.new_page()
            page.set_default_timeout(PATIENCE)
            await page.goto(f"{address}/document")
            await page.locator(".st-key-glossary-box").wait_for()
            await asyncio.sleep(2)  # as long as it takes to find a file
            start = time.perf_counter()
            await page.locator(".st-key-document-file input").set_input_files(file)
            await page.locator(".st-key-english-1 textarea").wait_for()
            print(f"{suffix}, {size:,} characters: {time.perf_counter() - start:.1f} s", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
