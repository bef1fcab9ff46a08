"""The Learn page, as a student meets it."""

import re

from browsing import choose, press, translate
from lxml import etree
from PIL import Image
from playwright.sync_api import expect

SHOWN = "[data-layer][display=inline]"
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


def test_play_runs_in_the_browser_and_a_part_shows_its_equation(page, address):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    page.clock.install()
    page.goto(f"{address}/learn?chapter=network")
    caption, rows = (
        page.locator("figcaption"),
        page.locator("g[data-from][data-peek]:not([opacity])"),
    )
    expect(caption).to_contain_text("I saw her in the park yesterday.")
    expect(page.locator("[data-test-script-state=notRunning]")).to_have_count(1)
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
    page.set_viewport_size({"width": 390, "height": 780})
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
