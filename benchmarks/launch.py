"""From the launch to the first heatmap, and from Enter to the next."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from statistics import median

from measure import command, ratio, seconds
from playwright.sync_api import Browser, sync_playwright

from nmt.corpus import general_pairs
from nmt.paths import bundled

_ROUNDS = 3
_DRAWN = "word => document.querySelector('g.xtick')?.textContent.startsWith(word)"


def launch(browser: Browser) -> tuple[float, float]:
    """The browser is open already, and asks as soon as the server listens."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    run = [sys.executable, "-m", "streamlit", "run", str(bundled("streamlit_app.py"))]
    with tempfile.TemporaryDirectory() as home, browser.new_page() as page:
        settings = os.environ | {"NMT_HOME": home, "STREAMLIT_SERVER_HEADLESS": "true"}
        start = time.perf_counter()
        server = subprocess.Popen(
            [*run, f"--server.port={port}"], env=settings, stdout=subprocess.PIPE
        )
        try:
            next(line for line in server.stdout or [] if b"URL" in line)
            page.goto(f"http://127.0.0.1:{port}")
            page.wait_for_function("document.querySelector('.heatmaplayer image')")
            first, waits = time.perf_counter() - start, []
            for word, pair in zip("甲乙丙丁戊己庚", general_pairs(), strict=False):
                page.wait_for_timeout(500)
                page.get_by_role("textbox").first.fill(f"{word} {pair.source}")
                start = time.perf_counter()
                page.keyboard.press("Enter")
                page.wait_for_function(_DRAWN, arg=word)
                waits.append(time.perf_counter() - start)
            return first, median(waits)
        finally:
            server.kill()


def main() -> None:
    bare = [sys.executable, "-c", "import tensorflow, keras"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        rounds = [(*launch(browser), seconds(lambda: command(bare))) for _ in range(_ROUNDS)]
    first, enter, imported = map(median, zip(*rounds, strict=True))
    ratio("From launch to the first heatmap", first, "importing TensorFlow and Keras", imported)
    print(f"From Enter to the heatmap: {enter:.2f} s")


if __name__ == "__main__":
    main()
