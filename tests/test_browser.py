"""The app as a user meets it: a real server, and Chromium."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from test_corpus import excel
from toy import ROOT, wait_for

from nmt import jobs, store
from nmt.corpus import hsk_corpus
from nmt.ui import words

QUIET = "background-networking component-update sync quic".split()
LAPTOP = {"width": 1366, "height": 680}  # what a 1366 x 768 screen leaves to the page
SLOW = 180_000  # milliseconds

expect.set_options(timeout=60_000)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def server(port, home):
    flags = [f"--server.port={port}", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", "streamlit_app.py", *flags]
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | {"NMT_HOME": str(home)}) as process:
        try:
            wait_for(lambda: listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        flags = [*(f"--disable-{name}" for name in QUIET), "--no-first-run"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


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
    assert [url for url in asked if url.startswith("http") and "//127.0.0.1:" not in url] == []


def translate(page, text):
    box = page.get_by_role("textbox").first
    box.fill(text)
    box.press("Enter")


def translation(page):
    return page.locator(".st-key-translation")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def test_the_first_screen_fits_and_a_hover_explains(page, address):
    page.goto(address)
    expect(translation(page)).to_contain_text("borrow this book?")
    chart = page.locator(".js-plotly-plot")
    expect(chart.locator("g.xtick").nth(2)).to_have_text("借jiè")
    expect(chart).to_be_in_viewport(ratio=1)

    translate(page, "我喜欢猫。")
    expect(chart.locator("g.ytick")).to_have_text(["I", "like", "cats", "."])
    column, row = (chart.locator(axis).nth(2).bounding_box() for axis in ("g.xtick", "g.ytick"))
    page.mouse.move(column["x"] + column["width"] / 2, row["y"] + row["height"] / 2, steps=3)
    for part in ("cats ← 猫 māo", "cat", "attention "):
        expect(chart.locator(".hovertext")).to_contain_text(part)


def test_enter_in_a_pinyin_input_method_does_not_translate(page, address):
    page.goto(address)
    expect(translation(page)).to_contain_text("book")
    box = page.get_by_role("textbox").first
    box.fill("我喜欢猫。")
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229, "isComposing": True})
    page.wait_for_timeout(1500)
    expect(translation(page)).to_contain_text("book", timeout=1)
    box.press("Enter")
    expect(translation(page)).to_have_text("I like cats.")


def test_markup_stays_text_and_a_phone_does_not_scroll_sideways(page, address):
    page.set_viewport_size({"width": 390, "height": 780})
    page.goto(address)
    expect(translation(page)).to_contain_text("book")
    translate(page, "猫<s>猫$5$*a*")
    ticks = page.locator("g.xtick")
    expect(ticks).to_have_text(["猫māo", *"<s>", "猫māo", *"$5$*a*", words.END])
    main = page.get_by_test_id("stMain")
    assert main.evaluate("element => element.scrollWidth <= element.clientWidth")


def test_retrain_is_one_click_and_the_page_still_translates(page, home):
    with server(free_port(), home) as address:
        page.goto(address)
        sidebar = page.get_by_test_id("stSidebar")
        press(sidebar, words.RETRAIN)
        expect(sidebar).to_contain_text("Training:", timeout=SLOW)
        translate(page, "我喜欢猫。")
        expect(translation(page)).to_have_text("I like cats.")
        press(sidebar, words.STOP)
        expect(sidebar).to_contain_text("Stopped:")
    assert jobs.latest().plan.data["name"] == "HSK sentences" and store.active() == "zh-en"


def test_an_upload_is_audited_trained_stopped_resumed_compared_and_used(page, home, tmp_path):
    (file := tmp_path / "课本.csv").write_bytes(excel(hsk_corpus().pairs[-600:]).encode("gb18030"))
    main, port = page.get_by_test_id("stMain"), free_port()
    with server(port, home) as address:
        page.goto(f"{address}/training")
        main.get_by_text(words.SOURCES["upload"]).click()
        main.locator("input[type=file]").set_input_files(file)
        expect(main.get_by_test_id("stMetricValue").first).to_have_text("600")
        main.get_by_role("textbox", name=words.NAME).fill("mine")
        press(main, words.START)
        press(main, words.STOP)
        expect(main).to_contain_text("Stopped:", timeout=SLOW)
        press(main, words.RESUME)
        expect(main.get_by_role("button", name=words.STOP, exact=True)).to_be_visible()
    with server(port, home):  # the run outlives the server
        page.goto(f"{address}/compare")
        wait_for(lambda: not jobs.status_of(jobs.latest()).going)
        page.reload()
        expect(page.get_by_test_id("stSidebar")).to_contain_text("held-out pairs")
        press(main, words.COMPARE)
        expect(main).to_contain_text(words.P_VALUE)
        expect(main.locator(".heatmaplayer image").nth(1)).to_be_attached()
        press(main, "Use mine")
        wait_for(lambda: store.active() == "mine")
        press(page.get_by_test_id("stSidebar"), "Go back to zh-en")
        wait_for(lambda: store.active() == "zh-en")
