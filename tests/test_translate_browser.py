"""The Translate page in a browser: its connection, its history, its player and its contrast."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from browsing import choose, press, translate, translation
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

# The third protocol names the session to resume. Without it the server starts a new one, as it
# does after a restart or a long disconnection.
LOSES_ITS_SESSION = """
window.WebSocket = new Proxy(WebSocket, {
  construct(Real, [url, protocols]) {
    window.connections = (window.connections ?? 0) + 1;
    return (window.socket = new Real(url, protocols.slice(0, 2)));
  },
});
"""
# WCAG's contrast of each visible text, with its opacity and its backgrounds mixed in.
CONTRASTS = """() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  function luminance(layers) {
    for (const [colour, opacity] of layers) {
      Object.assign(canvas, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1);
    }
    const linear = (c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  }
  const found = {};
  const faint =
    "[data-testid=stCaptionContainer] :is(p, a), .stMarkdownColoredText, .stMarkdownBadge";
  for (const one of document.querySelectorAll(faint)) {
    if (!one.checkVisibility()) continue;
    const behind = [];
    let opacity = 1;
    for (let above = one; above; above = above.parentElement) {
      behind.unshift([getComputedStyle(above).backgroundColor, 1]);
      opacity *= getComputedStyle(above).opacity;
    }
    const [a, b] = [luminance(behind), luminance([[getComputedStyle(one).color, opacity]])];
    found[one.textContent] = Math.max(a / b, b / a);
  }
  return found;
}"""


def settled(page):
    expect(page.locator("[data-test-script-state=notRunning]")).to_have_count(1)


def opened(page, address, **link):
    page.goto(f"{address}/?{urlencode(link)}")
    expect(page.locator(".nmt-english")).to_be_visible()
    settled(page)


def link_of(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def lose_session(page):
    count = page.evaluate("socket.close(), connections")
    page.wait_for_function(f"connections > {count} && socket.readyState === WebSocket.OPEN")
    expect(page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(1)


def test_what_is_typed_or_chosen_after_a_lost_session_is_kept(page, address):
    page.add_init_script(LOSES_ITS_SESSION)
    opened(page, address, text="他很高。", lesson="lesson:bahdanau", beam=3)
    box, source = page.get_by_role("textbox").first, page.locator(".nmt-source")
    lose_session(page)
    translate(page, "你住在哪里？")
    expect(translation(page)).to_have_text("Where do you live?")
    page.wait_for_url(lambda url: urlencode({"text": "你住在哪里？"}) in url)
    assert link_of(page) == {"text": "你住在哪里？", "lesson": "lesson:bahdanau", "beam": "3"}

    box.fill("我喜欢咖啡。")  # typed before the cut, and sent after it
    lose_session(page)
    box.press("Enter")
    expect(source).to_contain_text("咖啡")
    expect(box).to_have_value("我喜欢咖啡。")

    lose_session(page)
    choose(page, "See")
    expect(page.locator("svg.lines")).to_contain_text("咖啡")


def test_one_step_holds_for_the_diagram_the_tables_and_the_address(page, address):
    opened(page, address, text="你住在哪里？", lesson="lesson:bahdanau", lab="see", see="steps")
    caption, entries = page.locator("figcaption"), page.evaluate("history.length")

    def shows(step, word):
        expect(caption).to_contain_text(f"Step {step}:")
        expect(page.get_by_role("row").filter(has_text="← written")).to_contain_text(word)
        expect(page.locator(".katex annotation").first).to_contain_text(f"e_{{{step},")
        expect(page.locator(".st-key-step").get_by_role("radio").nth(step - 1)).to_be_checked()
        page.wait_for_function(f"+new URLSearchParams(location.search).get('step') == {step - 1}")

    shows(1, "where")
    press(page, "Step forward")
    shows(2, "do")
    press(page, "Step back")
    shows(1, "where")
    press(page, "Play")
    shows(6, "(end)")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert page.evaluate("history.length") == entries
    page.locator(".st-key-step").get_by_text("you").click(delay=100)
    shows(3, "you")
    page.locator("[data-part=probability][data-i='2']").click(delay=100)
    shows(2, "do")
    page.reload()
    shows(2, "do")


def test_each_back_undoes_something(page, address):
    entries = page.evaluate("history.length")
    opened(page, address)
    page.wait_for_url("**text=*")
    assert page.evaluate("history.length") == entries + 1
    for count, (name, url) in enumerate([("Learn", "chapter="), ("Translate", r"/\?text=")], 2):
        page.get_by_role("link", name=name, exact=True).click(delay=100)
        expect(page).to_have_url(re.compile(url))
        settled(page)
        assert page.evaluate("history.length") == entries + count
    page.go_back()
    expect(page.get_by_role("heading", name="1. Words become vectors")).to_be_visible()
    page.go_back()
    expect(translation(page)).to_be_visible()
    settled(page)
    page.go_forward()
    expect(page.get_by_role("heading", name="1. Words become vectors")).to_be_visible()
    assert page.evaluate("history.length") == entries + 3


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_captions_have_the_contrast_that_wcag_asks_for(page, address, theme):
    page.emulate_media(color_scheme=theme)
    opened(page, address, lab="what-if")
    expect(page.locator(".st-key-choice .stMarkdownColoredText").first).to_be_visible()
    contrasts = page.evaluate(CONTRASTS)
    assert len(contrasts) > 5 and not {text: c for text, c in contrasts.items() if c < 4.5}
