"""Pasted text and documents, in the browser."""

from urllib.parse import urlencode

import openpyxl
from browsing import choose, free_port, press, server, translate, translation
from playwright.sync_api import expect
from test_documents import SRT

from nmt.documents import desk

LONG = (
    "虽然今天早上下了很大的雨，但是我和我的朋友还是决定坐火车去北京，"
    "因为我们想在春节以前看看那里的博物馆和公园，并且给家里的孩子们买一些书和礼物。"
)
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}


def row(page, number):
    return page.locator(f".st-key-english-{number} textarea")


def paste(page, text):
    page.locator(".st-key-document-text textarea").fill(text)
    press(page, "Translate")


def correct(page, number, text):
    row(page, number).fill(text)
    row(page, number).press("Enter")
    expect(page.locator(f".st-key-row-{number}")).to_contain_text("Corrected")


def test_a_pasted_paragraph_keeps_its_lines_and_words_light_their_partners(page, address):
    page.goto(address)
    expect(translation(page)).to_contain_text("book")
    box = page.get_by_role("textbox").first
    low = box.bounding_box()["height"]
    box.fill("我喜欢猫。\nSee you\n")
    box.press("Shift+Enter")
    page.keyboard.insert_text("我喜欢狗。")
    box.press("Enter")
    expect(translation(page)).to_contain_text("dogs")
    assert translation(page).inner_text() == "I like cats.\nSee you\n\nI like dogs."
    assert box.bounding_box()["height"] > 2 * low
    page.locator(".nmt-source span", has_text="狗").hover()
    expect(page.locator(".nmt-lit")).to_have_text(["dogs", "狗", "dogs"])
    translation(page).get_by_text("cats").hover()
    expect(page.locator(".nmt-lit")).to_have_text(["cats", "猫", "cats"])

    page.get_by_role("button", name="New example").click()
    page.get_by_role("menuitem", name="HSK 2").click()
    expect(page.get_by_text("Reference translation")).to_be_visible()
    page.get_by_text("Word list").first.click()
    expect(page.get_by_role("button", name="Cards for Anki")).to_be_visible()
    choose(page, "中文")
    expect(page.get_by_role("button", name="下载 Anki 卡片")).to_be_visible()


def test_a_long_sentence_fits_a_laptop(page, address):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{address}/?{urlencode({'text': LONG})}")
    expect(page.locator("g.xtick").nth(45)).to_be_attached()
    expect(page.get_by_text("(confidence")).to_be_in_viewport()
    chart = page.locator(".st-key-heatmap-1")
    chart.evaluate("chart => chart.scrollIntoView({block: 'end'})")
    expect(chart.locator(".js-plotly-plot")).to_be_in_viewport(ratio=0.99)
    assert chart.bounding_box()["y"] > 60  # below the page's header


def test_on_a_phone_a_swipe_scrolls_and_a_long_sentence_gets_lines(browser, address):
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.goto(address)
        expect(page.locator("g.xtick").first).to_have_text("我")
        expect(page.locator(".colorbar")).to_be_in_viewport(ratio=0.99)
        box = page.locator(".js-plotly-plot").bounding_box()
        touch, top = context.new_cdp_session(page), box["y"] + box["height"] / 2
        for kind, rise in [("Start", 0), *(("Move", 20 * n) for n in range(1, 9))]:
            point = {"x": 200, "y": top - rise}
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 50")
        translate(page, LONG)
        expect(page.locator("svg.lines")).to_be_visible()


def test_a_file_is_corrected_studied_and_downloaded(page, address, tmp_path):
    (file := tmp_path / "片.srt").write_text(SRT, "utf-8")
    page.goto(f"{address}/document")
    page.locator(".st-key-document-file input").set_input_files(file)
    expect(row(page, 1)).to_have_value("I like cats.")
    page.get_by_text("Glossary", exact=True).click()
    page.locator(".st-key-document-glossary textarea").fill("猫 = lynx")
    page.keyboard.press("Tab")
    expect(row(page, 1)).to_contain_text("lynx")
    correct(page, 2, "=Hi")
    page.locator(".st-key-open-1 button").first.click()
    choose(page, "See")
    expect(page.locator("svg.lines")).to_contain_text("lynx")
    page.get_by_role("button", name="Download").first.click()
    for name in ("The translation as .srt", "Both languages as .xlsx"):
        with page.expect_download() as download:
            press(page, name)
        download.value.save_as(tmp_path / download.value.suggested_filename)
    assert "00:00:04,000\n=Hi\n- OK" in (tmp_path / "片.en.srt").read_text("utf-8")
    assert openpyxl.load_workbook(tmp_path / "片.en.xlsx").active["B3"].value == "=Hi"


def test_a_correction_outlives_a_language_and_a_restart(page, home, tiny):
    port = free_port()
    with server(port, home) as address:
        page.goto(f"{address}/document")
        paste(page, "我喜欢猫。\n我喜欢狗。")
        correct(page, 2, "Dogs are my joy.")
        choose(page, "中文")
        expect(page.locator(".st-key-row-2")).to_contain_text("已修改")
    with server(port, home):
        page.goto(f"{address}/document")
        expect(row(page, 2)).to_have_value("Dogs are my joy.")


def test_a_visitors_corrections_stay_with_that_visitor(page, browser, home, tiny):
    port = free_port()
    classroom = "nmt", "app", f"--port={port}", "--classroom", "127.0.0.1"
    with server(port, home, *classroom) as address:
        page.goto(f"{address}/document")
        paste(page, "我喜欢猫。")
        correct(page, 1, "Mine alone.")
        with browser.new_context() as context:
            other = context.new_page()
            other.goto(f"{address}/document")
            paste(other, "我喜欢猫。")
            expect(row(other, 1)).to_have_value("I like cats.")
            assert not other.locator("input[type=file], .st-key-document-retrain").count()
    with server(port, home, *classroom):
        page.reload()
        expect(row(page, 1)).to_have_value("Mine alone.")
    assert desk.load() == {}
