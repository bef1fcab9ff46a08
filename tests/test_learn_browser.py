"""The Learn page, as a student meets it."""

import re
from urllib.parse import urlencode

import pytest
from browsing import LAPTOP, choose, press, translate
from lxml import etree
from PIL import Image
from playwright.sync_api import expect
from toy import wait_for

pytestmark = pytest.mark.slow

SHOWN = "[data-layer][display=inline]"
LONG = "我的哥哥和我一起坐火车去北京看奶奶，她给我们做了很多好吃的菜，我们都非常高兴。"
PHONE, PROJECTOR = {"width": 390, "height": 780}, {"width": 1024, "height": 768}
# Steps through every frame. Gives the captions whose word, or whose rows' names, are out of view.
OUT_OF_VIEW = """(figure, row) => {
  const [holder, slider] = [".picture", ".slider"].map((one) => figure.querySelector(one));
  const all = [...holder.querySelectorAll("text")];
  const texts = (words) => all.filter((one) => one.textContent === words);
  const naming = /(\\S+) gets the most|key of (\\S+) best|writes “(.+)”/;
  const missed = [];
  let checked = 0;
  for (let frame = 0; frame <= slider.max; frame++, figure.querySelector(".step").click()) {
    const caption = figure.querySelector("figcaption").textContent;
    const named = caption.match(naming)?.slice(1).find(Boolean);
    if (!named) continue;
    const view = holder.getBoundingClientRect();
    const within = (left) => (text) => {
      const box = text.getBoundingClientRect();
      return !text.closest("[display=none]") && box.left >= left - 2 && box.right <= view.right + 2;
    };
    const backing = texts(row)[0].closest("[data-pinned]")?.querySelector("rect");
    const covered = Math.max(view.left, backing?.getBoundingClientRect().right ?? 0);
    const words = texts(named).filter((one) => !one.closest("[data-pinned]"));
    if (!words.some(within(covered)) || !texts(row).some(within(view.left))) missed.push(caption);
    checked += 1;
  }
  return [checked, missed];
}"""
SCALE = "svg => svg.getBoundingClientRect().width / svg.viewBox.baseVal.width"
# Each call of a figure's script is followed by the first again, as when imports end out of order.
FIRST_COMES_LAST = """
const LATE = `
  let first;
  export default function (component) {
    inOrder(component);
    inOrder((first ??= component));
    window.firstCameLast = true;
  }`;
window.Blob = new Proxy(Blob, {
  construct(Real, [[part], options]) {
    const figure = part.includes?.("zhuyiFrames");
    const named = () => part.replace("export default function", "function inOrder");
    return new Real([figure ? named() + "\\n" + LATE : part], options);
  },
});
"""


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path()


def chapter(page, address, name, **link):
    page.goto(f"{address}/learn?{urlencode({'chapter': name, **link})}")
    expect(page.locator(".picture svg").first).to_be_visible()
    expect(page.locator("[data-test-script-state=notRunning]")).to_have_count(1)


def test_play_runs_in_the_browser_and_a_part_shows_its_equation(page, address):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    page.clock.install()
    chapter(page, address, "network")
    caption = page.locator("figcaption")
    rows = page.locator("g[data-from][data-i]:not([opacity]):has(rect)")  # the heatmap's
    expect(caption).to_contain_text("split into words")  # so Step forward has somewhere to go
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    before = len(sent)

    press(page, "Play")
    expect(caption).to_contain_text("split into words")
    expect(rows).to_have_count(0)
    page.clock.run_for(28_400)
    press(page, "Pause")
    page.clock.run_for(5_000)
    expect(caption).to_have_text(re.compile("Step 2: a softmax.* 看见 gets the most"))
    expect(rows).to_have_count(2)
    press(page, "Step back")
    expect(rows).to_have_count(1)
    page.get_by_role("button", name="Step forward").press("Enter")
    expect(rows).to_have_count(2)

    page.locator(f"{SHOWN} [data-part=weight][data-j='5']").click()
    expect(page.locator("math")).to_have_text(re.compile(r"α2,5=.* = 0\.78"))
    page.get_by_role("button", name="Softmax").press("ArrowLeft")
    expect(page.locator("math")).to_contain_text("α2,4=")
    assert len(sent) == before

    page.clock.resume()
    choose(page, "中文")
    expect(caption).to_contain_text("第 2 步：softmax")


def test_caption_numbers_equation_and_file_are_of_one_step(page, address):
    chapter(page, address, "network")
    caption, equation = page.locator("figcaption"), page.locator("math")
    page.get_by_role("slider", name="Position").press("End")
    expect(caption).to_contain_text("I saw her in the park yesterday.")
    step = int(re.search(r"step (\d+)", caption.inner_text())[1])
    assert page.locator(SHOWN).get_attribute("data-layer") == str(step - 1)

    page.locator("[data-part=probability][data-i='6']").click(delay=100)
    expect(caption).to_have_text("Step 6: the decoder writes “park”.")
    page.locator(f"{SHOWN} [data-part=weight][data-j='4']").click(delay=100)
    expect(equation).to_have_text(re.compile(r"α6,4=.*=[\d,.]+ / [\d,.]+ = 0\.\d\d$"))
    page.locator("[data-part=probability][data-i='2']").hover()  # on the way to the button
    assert page.locator(SHOWN).get_attribute("data-layer") == "5"
    file = etree.parse(saved(page, page.get_by_role("button", name="Picture as SVG")))
    assert file.xpath("//@data-layer") == ["5"]
    assert "Step 6: the decoder writes" in "".join(file.getroot().itertext())

    press(page, "Step forward")
    expect(caption).to_contain_text("Step 7")
    expect(equation).to_have_count(0)


@pytest.mark.parametrize(
    ("name", "row"), [("network", "Scores"), ("transformers", "Keys"), ("block", "Annotations")]
)
def test_the_word_that_a_caption_names_is_in_view_with_the_rows_names(page, address, name, row):
    chapter(page, address, name, text=LONG)
    figure = page.locator("figure").first
    for screen in LAPTOP, PHONE:
        wide = figure.locator("svg").get_attribute("viewBox")
        page.set_viewport_size(screen)
        if screen is PHONE:
            expect(figure.locator("svg")).not_to_have_attribute("viewBox", wide)
        page.get_by_role("slider", name="Position").press("Home")
        checked, missed = figure.evaluate(OUT_OF_VIEW, row)
        assert checked > 25 and not missed


@pytest.mark.parametrize("text", ["我昨天在公园看见了她。", LONG[:17] + "。", LONG], ids=len)
def test_full_screen_fills_a_projector_and_a_clicker_steps(page, address, text):
    page.set_viewport_size(PROJECTOR)
    chapter(page, address, "network", text=text)
    picture, slider = page.locator(".picture svg"), page.get_by_role("slider", name="Position")
    on_page = picture.evaluate(SCALE)
    press(page, "Full screen")
    least = max(1.1, on_page)  # at 1.1, the numbers are 14 pixels
    filled = f"svg => ({SCALE})(svg) > {least} && svg.getBoundingClientRect().width > 800"
    wait_for(lambda: picture.evaluate(filled), 60)  # by its locator, as it may be drawn again
    expect(picture.get_by_text("Next word")).to_be_in_viewport()
    for key, frame in ("PageDown", 1), ("ArrowRight", 2), ("PageUp", 1), ("ArrowLeft", 0):
        page.keyboard.press(key)
        assert slider.input_value() == str(frame)


def test_a_small_picture_opens_its_head_and_the_file_is_of_that_head(page, address):
    chapter(page, address, "heads")
    caption = page.locator("figcaption")
    page.locator("[data-frame='17']").click(delay=100)
    expect(caption).to_have_text("Decoder, layer 2, head 2")
    expect(page.locator(SHOWN)).to_contain_text("(start)")
    page.get_by_role("slider", name="Position").press("ArrowRight")
    expect(caption).to_have_text("Decoder, layer 2, head 3")
    file = etree.parse(saved(page, page.get_by_role("button", name="Picture as SVG")))
    assert file.xpath("//@data-layer") == ["18"] and len(file.xpath("//@data-frame")) == 36
    press(page, "The alignment heads")
    expect(page.locator(".picture").nth(1)).to_contain_text("Heads silenced: 6")
    page.go_back()
    expect(page.locator(".picture")).to_have_count(1)


def test_the_comparison_grows_and_downloads_for_a_slide(page, address):
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    page.goto(f"{address}/learn?chapter=bottleneck")
    expect(page.locator(SHOWN).get_by_text("I saw her in the park yesterday.")).to_have_count(2)
    expect(page.locator("[data-layer]")).to_have_count(5)
    for _ in range(3):
        press(page, "Step forward")
    expect(page.locator(SHOWN)).to_contain_text(
        re.compile("256 numbers.*7,936 numbers.*drink coffee")
    )
    expect(page.locator(".scatterlayer .trace")).to_have_count(2)
    for button in page.get_by_role("button", name="Picture as PNG").all():
        image = Image.open(saved(page, button)).convert("RGB")
        assert image.width >= 1920 and image.getpixel((2, 2)) == (255, 255, 255)
        assert image.convert("L").getextrema()[0] < 100
    own, chart = (
        "".join(etree.parse(saved(page, button)).getroot().itertext())
        for button in page.get_by_role("button", name="Picture as SVG").all()
    )
    assert own.count("Without attention") == 1 and "7,936" in own and "21–30" in chart


def test_a_picture_ends_on_its_newest_data_though_older_data_comes_late(page, address):
    page.add_init_script(FIRST_COMES_LAST)
    page.goto(f"{address}/learn?chapter=network")
    expect(page.locator(".picture")).to_contain_text("公园")
    assert page.evaluate("window.firstCameLast")
    translate(page, "我喜欢咖啡。")
    expect(page.locator(".picture")).to_contain_text("咖啡")


def test_the_scrubber_on_a_phone_and_back_to_it(page, address):
    page.set_viewport_size(PHONE)
    page.goto(f"{address}/learn?chapter=learned")
    stage, slider = page.locator(SHOWN), page.get_by_role("slider", name="Position")
    expect(page.locator(".picture svg")).to_have_attribute("viewBox", re.compile("-4,-4,3"))
    expect(stage).to_contain_text("Before training")
    expect(stage).to_contain_text("saw ← 看见 see: 0.1")
    expect(slider).to_have_attribute("max", "6")
    slider.press("End")
    expect(stage).to_contain_text("After 3,593 steps")
    expect(stage).to_contain_text("saw ← 看见 see: 0.78")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    press(page, "Ways to score →")
    expect(page.get_by_role("heading", name="5. Ways to score")).to_be_in_viewport()
    expect(page).to_have_url(re.compile("chapter=scores"))
    page.go_back()
    expect(stage).to_contain_text("After 3,593 steps")
