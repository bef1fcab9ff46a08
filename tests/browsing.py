"""A real server, and Chromium."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from toy import ROOT, wait_for

QUIET = "background-networking component-update sync quic".split()
LAPTOP = {"width": 1366, "height": 680}  # what a 1366 x 768 screen leaves to the page
SLOW = 180_000  # milliseconds

# The shell draws no window around a page, which saves a fifth of the processor time.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")

expect.set_options(timeout=60_000)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def server(port, home, *arguments):
    """By default as the README starts it; or else `python -m` with these arguments."""
    arguments = arguments or ("streamlit", "run", "streamlit_app.py", f"--server.port={port}")
    settings = os.environ | {"NMT_HOME": str(home), "STREAMLIT_SERVER_HEADLESS": "true"}
    with subprocess.Popen([sys.executable, "-m", *arguments], cwd=ROOT, env=settings) as process:
        try:
            wait_for(lambda: listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = [*(f"--disable-{name}" for name in QUIET), "--no-first-run"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("chromium is not on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    with server(free_port(), tmp_path_factory.mktemp("served")) as address:
        yield address


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=LAPTOP) as context:
        page, asked = context.new_page(), []
        page.set_default_timeout(60_000)
        page.on("request", lambda request: asked.append(request.url))
        yield page
    hosts = {urlsplit(url).hostname for url in asked if url.startswith("http")}
    assert hosts <= {"127.0.0.1", "class.localhost"}


def translate(page, text):
    box = page.get_by_role("textbox").first
    box.fill(text)
    box.press("Enter")


def translation(page):
    return page.locator(".st-key-translation")


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).click()


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()
