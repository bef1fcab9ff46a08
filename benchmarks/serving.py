"""A server and a browser, for the benchmarks of the pages."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from measure import NMT
from playwright.async_api import Browser, async_playwright

TABS = 30
PATIENCE = 600_000  # milliseconds
_QUIET = "background-networking component-update sync quic".split()


@asynccontextmanager
async def served() -> AsyncIterator[tuple[Browser, str, int]]:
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
