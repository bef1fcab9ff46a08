"""In a browser: what a user chose stays until the user changes it."""

import shutil
from urllib.parse import urlencode

import pytest
from browsing import choose, free_port, press, server, translate, translation
from playwright.sync_api import expect
from test_corpus import excel
from test_corpus_exports import CARDS
from toy import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    home = tmp_path_factory.mktemp("runs")
    for name in ("one", "two", "three", "spare"):
        shutil.copytree(ROOT / "tests/formats/1/model", home / name)
    (home / ".active").write_text("one")
    return home


@pytest.fixture(scope="module")
def address(browser, runs):
    with server(free_port(), runs) as address:
        yield address


def select(page, label, option):
    box = page.get_by_test_id("stMain").get_by_role("combobox", name=label)
    box.hover()  # scrolls to it first, since scrolling closes an open list
    box.click(delay=100)
    page.get_by_role("option", name=option, exact=True).click()
    holds(page, label, option)


def holds(page, label, option):
    expect(page.get_by_test_id("stMain").get_by_role("combobox", name=label)).to_have_value(option)


def visit(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_back_and_forward_give_the_earlier_sentence_and_lab_part(page, address):
    page.goto(address)
    page.wait_for_url("**text=*")
    first = translation(page).inner_text()
    translate(page, "我喜欢猫。")
    page.wait_for_url(f"**{urlencode({'text': '我喜欢猫。'})}*")
    choose(page, "See")
    page.wait_for_url("**lab=see*")
    choose(page, "The beam")
    page.wait_for_url("**see=beam*")
    page.go_back()
    expect(page.locator("svg.lines")).to_be_visible()
    page.go_back()
    expect(page.locator(".st-key-lab-part")).to_have_count(0)
    page.go_back()
    expect(translation(page)).to_have_text(first)
    for _ in range(3):
        page.go_forward()
    expect(page.locator(".st-key-tree svg").first).to_be_visible()
    expect(translation(page)).to_have_text("I like cats.")
    with page.expect_download() as download:
        press(page, "Picture as SVG")
    assert ">cat" in download.value.path().read_text(encoding="utf-8")


def test_the_new_run_form_outlives_a_language_and_a_page(page, address, tmp_path):
    (file := tmp_path / "cards.csv").write_text(excel(CARDS), encoding="utf-8")
    main = page.get_by_test_id("stMain")
    page.goto(f"{address}/training")
    select(page, "Start from", "Scratch")
    main.get_by_text("Luong: dot-product attention").click()
    main.get_by_role("textbox", name="Name").fill("mine")
    main.get_by_text("A file of mine").click()
    main.locator("input[type=file]").set_input_files(file)
    expect(main).to_contain_text("could each be the Chinese")
    select(page, "Source column", "4 Example")
    select(page, "Target column", "5 Translation")
    expect(main).to_contain_text("needs 10 pairs")
    expect(main.get_by_role("button", name="Start training")).to_be_disabled()
    choose(page, "中文")
    holds(page, "起点", "从零开始")
    visit(page, "比较")
    expect(main).to_contain_text("模型 A")
    visit(page, "训练")
    expect(main).to_contain_text("你的文件：cards.csv")
    expect(main).to_contain_text("The rain has stopped.")
    holds(page, "起点", "从零开始")
    expect(main.get_by_role("textbox", name="名称")).to_have_value("mine")
    expect(main.get_by_role("radio", name="Luong")).to_be_checked()


def test_the_runs_picker_takes_every_choice_and_a_deletion_ends(page, address, runs):
    main = page.get_by_test_id("stMain")
    page.goto(f"{address}/training")
    page.get_by_role("tab", name="Runs").click()
    for name in ("two", "three", "spare"):
        select(page, "Run", name)
        expect(main.locator(f".st-key-delete-{name}-menu")).to_be_visible()
    choose(page, "中文")
    holds(page, "训练任务", "spare")
    press(main, "删除…")
    page.get_by_role("button", name="永久删除 spare").dblclick(delay=150)
    expect(main).to_contain_text("已删除 spare。")
    expect(page.get_by_role("button", name="永久删除")).to_have_count(0)
    expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
    assert {path.name for path in runs.glob("[!.]*")} == {"one", "two", "three"}


def test_a_comparison_outlives_a_new_model_and_a_language(page, address, runs):
    main = page.get_by_test_id("stMain")
    page.goto(f"{address}/compare")
    select(page, "Model A", "three")
    select(page, "Model B", "one")
    press(main, "Compare")
    expect(main).to_contain_text("Paired bootstrap p")
    shutil.copytree(runs / "one", runs / "added")  # as when a run ends
    choose(page, "中文")
    expect(main).to_contain_text("配对自助法")
    holds(page, "模型 A", "three")
    holds(page, "模型 B", "one")
    shutil.rmtree(runs / "added")


def test_an_edited_heatmap_has_its_own_download_and_take_it_away_keeps_it(page, address):
    link = {"text": "我喜欢猫。", "lab": "what-if", "what-if": "own", "own": "I adore cats."}
    page.goto(f"{address}/?{urlencode(link)}")
    page.locator(".st-key-download-edited button").first.click()
    # A picture comes last, since saving one closes the menu.
    for button, encoding in ("Weights as CSV", "utf-8-sig"), ("Heatmap as SVG", "utf-8"):
        with page.expect_download() as download:
            press(page, button)
        saved = download.value.path().read_text(encoding=encoding)
        assert "-edited." in download.value.suggested_filename
        assert "adore" in saved and "Edited: not the model" in saved
    page.keyboard.press("Escape")
    choose(page, "Take it away")
    page.wait_for_url("**lab=save*own=I*")
    expect(page.locator(".st-key-lab-part")).to_contain_text("I adore cats.")
