"""The Document page in a browser, used as a person does: a click is held for a while."""

from playwright.sync_api import expect

HELD = 110  # milliseconds
VISITOR = {"X-Forwarded-For": "192.0.2.1"}  # behind a proxy, everyone is a visitor
_IDLE = """() => window.zhuyiSaved?.outbox.length === 0
    && document.querySelector("[data-test-script-state=notRunning]")
    && !document.querySelector("[data-stale=true]")"""


def open_tab(context, address):
    tab = context.new_page()
    tab.goto(f"{address}/document")
    settle(tab)
    return tab


def settle(tab):
    """Wait until the page is drawn and every edit is stored."""
    expect(tab.locator(".st-key-glossary-box")).to_be_visible()
    tab.wait_for_function(_IDLE, polling=50)


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True).locator("visible=true")


def click(tab, name):
    button(tab, name).click(delay=HELD)


def row(tab, number):
    return tab.locator(f".st-key-english-{number} textarea")


def sources(tab):
    return tab.locator(".box.row .heading")


def text_box(tab):
    return tab.locator(".st-key-document-text textarea")


def paste(tab, *sentences):
    text_box(tab).fill("\n".join(sentences))
    click(tab, "Translate")
    expect(sources(tab)).to_have_text([f"{n}. {s}" for n, s in enumerate(sentences, 1)])


def correct(tab, number, text):
    row(tab, number).fill(text)
    row(tab, number).press("Enter")


def glossary_box(tab):
    box = tab.locator(".st-key-document-glossary textarea")
    if not tab.locator(".st-key-glossary-box details[open]").count():
        tab.locator(".st-key-glossary-box summary").click()
    return box


def download(tab, name="The translation as .txt"):
    tab.locator(".st-key-document-download button:visible").click(delay=HELD)
    with tab.expect_download() as saved:
        click(tab, name)
    tab.keyboard.press("Escape")
    expect(button(tab, name)).to_have_count(0)
    return saved.value.path().read_text("utf-8-sig")
