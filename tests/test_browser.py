"""The app as a user meets it."""

import shutil
from urllib.parse import urlencode

import pytest
from browsing import SLOW, choose, free_port, press, server, translate, translation
from document_page import HELD, button, correct, open_tab, paste, row, settle
from playwright.sync_api import expect
from test_corpus import excel
from toy import ROOT, wait_for

from nmt.corpus import general_pairs
from nmt.documents import desk, edits
from nmt.runs import jobs
from nmt.storage import store
from nmt.views import captions

pytestmark = pytest.mark.slow
MARKUP = "<s>$5$*a*=1+1</script>"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    home = tmp_path_factory.mktemp("runs")
    shutil.copytree(ROOT / "tests/formats/1/model", home / "tiny")
    return home


@pytest.fixture(scope="module")
def address(browser, runs):
    with server(free_port(), runs) as address:
        yield address


@pytest.fixture(autouse=True)
def home(runs, monkeypatch):
    """The server's runs folder, with the tiny model active."""
    monkeypatch.setenv("NMT_HOME", str(runs))
    store.set_active("tiny")
    return runs


def test_the_first_screen_fits_and_a_hover_explains(page, address):
    store.set_active(store.SHIPPED)
    page.goto(address)
    chart = page.locator(".js-plotly-plot")
    expect(chart.locator("g.xtick").nth(2)).to_have_text("借jiè")
    expect(chart).to_be_in_viewport(ratio=1)

    store.set_active("tiny")
    translate(page, "我喜欢猫。")
    expect(chart.locator("g.ytick")).to_have_text(["I", "like", "cats", "."])

    def hovered():  # Plotly draws again as it settles, and a label is then briefly gone
        column, row = (chart.locator(axis).nth(2).bounding_box() for axis in ("g.xtick", "g.ytick"))
        if column and row:
            x, y = column["x"] + column["width"] / 2, row["y"] + row["height"] / 2
            page.mouse.move(x - 5, y)
            page.mouse.move(x, y, steps=3)
        page.wait_for_timeout(300)
        return chart.locator(".hovertext").count()

    wait_for(hovered, 60)
    for part in ("cats ← 猫 māo", "cat", "attention "):
        expect(chart.locator(".hovertext")).to_contain_text(part)


def test_enter_in_a_pinyin_input_method_does_not_translate(page, address):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    page.goto(address)
    expect(translation(page)).to_be_visible()
    box = page.get_by_role("textbox").first
    box.fill("我喜欢mao")
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229, "isComposing": True})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    translate(page, "我喜欢猫。")
    expect(translation(page)).to_have_text("I like cats.")
    assert sent and not any("我喜欢mao".encode() in frame for frame in sent)


def test_markup_stays_text_and_a_phone_does_not_scroll_sideways(page, address):
    page.set_viewport_size({"width": 390, "height": 780})
    page.goto(address)
    ticks = page.locator("g.xtick")
    expect(ticks.first).to_be_attached()
    translate(page, "猫<s>猫$5$*a*")
    expect(ticks).to_have_text([*"猫猫$5$*a*", "end"])
    expect(page.locator(".annotation-text")).to_have_text(["<s>"])  # turned on its side
    main = page.get_by_test_id("stMain")
    assert main.evaluate("element => element.scrollWidth <= element.clientWidth")


def test_hover_and_focus_light_a_words_lines_with_no_rerun(page, address):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    page.goto(f"{address}/?{urlencode({'text': '我喜欢猫。'})}")
    choose(page, "See")
    cats, mine = page.locator(".link.s2.t2"), page.locator(".link.s0.t0")
    expect(page.locator("svg.lines")).to_be_in_viewport(ratio=1)
    page.mouse.move(0, 0)
    expect(mine).to_have_css("opacity", "1")
    sent.clear()
    page.locator("[data-word=t2]").hover()
    expect(cats).to_have_css("stroke", "rgb(230, 159, 0)")
    expect(mine).to_have_css("opacity", "0.12")
    page.mouse.move(0, 0)
    page.locator("[data-word=s0]").focus()
    expect(mine).to_have_css("stroke", "rgb(230, 159, 0)")
    page.keyboard.press("Tab")
    expect(mine).to_have_css("opacity", "0.12")
    assert not sent


def test_the_lab_comes_into_view_however_late_it_is_drawn_until_the_reader_scrolls(page, address):
    store.set_active(store.SHIPPED)
    page.goto(address)
    expect(page.locator(".heatmaplayer image")).to_be_attached()
    expect(page.get_by_role("radio", name="See", exact=True)).to_be_visible()
    held = []  # Streamlit fetches an element's code when it first draws one
    page.route("**/static/js/*", lambda route: held.append(route))
    choose(page, "See")
    expect(page.get_by_text("A thicker line is more attention")).to_be_visible()
    page.wait_for_timeout(2000)
    assert held and not page.get_by_role("button", name="Picture as SVG").count()
    page.route("**/static/js/*", lambda route: route.continue_())  # the later rule wins
    for route in held:
        route.continue_()
    expect(page.get_by_role("button", name="Picture as SVG")).to_be_in_viewport(ratio=1)
    expect(page.locator("svg.lines")).to_be_in_viewport(ratio=1)

    def at_the_top():  # Chromium drops a turn of the wheel while a smooth scroll is going
        page.mouse.wheel(0, -5000)
        page.wait_for_timeout(300)
        return page.get_by_test_id("stMain").evaluate("main => main.scrollTop == 0")

    wait_for(at_the_top, 60)
    page.locator(".st-key-lab-part").evaluate("part => part.style.minHeight = '2000px'")
    page.wait_for_timeout(1000)
    expect(translation(page)).to_be_in_viewport(ratio=1)


def test_no_equation_loses_its_top(page, address):
    store.set_active(store.SHIPPED)
    page.goto(f"{address}/?lab=see&see=steps")
    equations = page.locator(".katex-display")
    expect(equations.nth(3)).to_be_visible()
    rises = equations.evaluate_all("""all => all.map(one =>
        one.closest("[data-testid=stMarkdownContainer]").getBoundingClientRect().top
        - one.getBoundingClientRect().top)""")
    assert max(rises) <= 0


def test_a_forced_word_is_marked_and_two_tabs_keep_their_own(page, address):
    page.goto(f"{address}/?{urlencode({'text': '我喜欢猫。', 'lab': 'what-if'})}")
    choose(page, "2 like")
    choices = page.locator(".st-key-choice").get_by_role("radio")
    expect(choices.first).to_contain_text("like")  # and so no longer those of the first step
    second = choices.nth(1)
    word = second.inner_text().split()[1]  # after its number
    second.click()
    result = page.locator(".st-key-edited")
    expect(result).to_contain_text(f"{captions.EDITED}I {word}")

    other = page.context.new_page()
    page.wait_for_url("**choice=1*")
    other.goto(page.url)
    expect(other.locator(".st-key-edited")).to_contain_text(f"I {word}")
    choose(other, "An opening")
    other.get_by_role("textbox", name="Begin the translation with").fill(MARKUP)
    other.keyboard.press("Enter")
    expect(other.locator(".st-key-edited", has_text=MARKUP)).to_be_visible()
    page.reload()
    expect(result).to_contain_text(f"I {word}")
    expect(translation(page)).to_have_text("I like cats.")


def test_downloads_keep_text_as_text_and_open_offline(page, address, tmp_path):
    page.goto(f"{address}/?{urlencode({'text': f'猫{MARKUP}', 'lab': 'save'})}")
    expect(page.locator(".heatmaplayer image")).to_be_attached()
    for name in ("Heatmap as PNG", "Heatmap as SVG", "Weights as CSV", "Interactive HTML file"):
        with page.expect_download() as download:
            press(page, name)
        download.value.save_as(tmp_path / download.value.suggested_filename)
    assert (tmp_path / "attention.png").read_bytes().startswith(b"\x89PNG")
    assert "[1] 猫" in (tmp_path / "attention.csv").read_text(encoding="utf-8-sig")
    page.context.set_offline(True)
    for kind in ("svg", "html"):
        page.goto((tmp_path / f"attention.{kind}").as_uri())
        expect(page.locator("g.xtick")).to_have_text(
            ["猫māo", "<s>", *"$5$*a*=1+", "1</script>", "end"]
        )
    page.locator("[data-word=s0]").hover()
    expect(page.locator(".link.s0").first).to_have_css("stroke", "rgb(230, 159, 0)")


def test_the_page_follows_the_browsers_language_and_has_a_switch(browser, address):
    with browser.new_context(locale="zh-CN") as context:
        page = context.new_page()
        page.goto(address)
        expect(page.get_by_role("textbox", name="输入中文，按回车键")).to_be_visible()
        translate(page, "我喜欢猫。")
        expect(page.locator("g.xtick")).to_have_text(["我wǒ", "喜欢xǐhuan", "猫māo", "。", "句末"])
        choose(page, "EN")
        expect(page.get_by_role("textbox", name="Type Chinese and press Enter")).to_have_value(
            "我喜欢猫。"
        )


def test_an_upload_is_audited_and_ready_to_train(page, address, tmp_path):
    (file := tmp_path / "课本.csv").write_bytes(excel(general_pairs()).encode("gb18030"))
    main = page.get_by_test_id("stMain")
    page.goto(f"{address}/training")
    main.get_by_text("A file of mine").click()
    main.locator("input[type=file]").set_input_files(file)
    expect(main.get_by_test_id("stMetricValue").first).to_have_text("100")
    expect(button(main, "Start training")).to_be_enabled()


def test_a_retraining_is_stopped_resumed_used_compared_and_left(page, address, home):
    tab = open_tab(page.context, address)
    panel, sidebar = tab.locator(".st-key-retraining"), tab.get_by_test_id("stSidebar")
    paste(tab, "我喜欢狗。")
    correct(tab, 1, "Dogs are my joy.")
    button(tab, "Retrain on my corrections").dblclick(delay=HELD)
    expect(button(panel, "Stop")).to_be_visible(timeout=SLOW)
    run = jobs.latest()
    assert store.names() == [*store.BUILT_IN, run.name, "tiny"] and jobs.status_of(run).going
    press(panel, "Stop")
    paste(tab, "我喜欢猫。", "你喜欢狗。")  # the page still translates
    expect(row(tab, 1)).to_have_value("I like cats.")
    expect(panel).to_contain_text("Stopped:", timeout=SLOW)

    with server(free_port(), home) as other:  # the run outlives the server that resumed it
        page.goto(f"{other}/compare")
        press(page.get_by_test_id("stSidebar"), "Resume")
        expect(button(page.get_by_test_id("stSidebar"), "Stop")).to_be_visible(timeout=SLOW)
    tab.reload()
    expect(panel).to_contain_text("held-out pairs", timeout=SLOW)
    press(panel, "Use the new model")
    expect(tab.get_by_text(f"Translated by {run.name}")).to_be_visible(timeout=SLOW)
    settle(tab)
    assert edits.corrections(desk.load()) == {"我喜欢狗。": "Dogs are my joy."}

    press(sidebar, "Go back to tiny")
    expect(tab.get_by_text("Translated by tiny")).to_be_visible()
    main = page.get_by_test_id("stMain")
    page.goto(f"{address}/compare")
    press(main, "Compare")
    expect(main).to_contain_text("Paired bootstrap p")
    expect(main.locator(".heatmaplayer image").nth(1)).to_be_attached()
    press(main, f"Use {run.name}")
    wait_for(lambda: store.active() == run.name)
