"""In a browser: a long document is translated behind a progress bar, and files come back."""

import re

import pytest
from browsing import free_port, server
from document_page import VISITOR, button, click, correct, download, open_tab, row, text_box
from playwright.sync_api import expect
from toy import wait_for

pytestmark = pytest.mark.slow


def done(tab):
    """The bar's label is drawn a moment after its button."""
    label = tab.locator(".st-key-once-progress").get_by_text("of 5,000")
    return int(re.search(r"([\d,]+) of", label.inner_text())[1].replace(",", ""))


def test_a_long_file_is_corrected_stopped_and_taken_up_after_a_restart(browser, home, tmp_path):
    lines = "".join(f"<p>我喜欢<b>猫</b>{number}。</p>\n" for number in range(5000))
    (file := tmp_path / "a.html").write_text(f"{lines}<pre>狗</pre>", "utf-8")
    with browser.new_context() as context:
        context.set_default_timeout(120_000)
        with server(port := free_port(), home) as address:
            tab = open_tab(context, address)
            tab.locator(".st-key-document-file input").set_input_files(file)
            correct(tab, 2, "Mine.")
            expect(tab.get_by_text(re.compile(r"Translating: [\d,]{3,} of 5,000"))).to_be_visible()
            click(tab, "Stop translating")
            expect(button(tab, "Go on")).to_be_visible()
            reached = done(tab)
            assert 100 <= reached < 5000
            expect(tab.get_by_text("Not translated: Code, formulas and fields")).to_be_visible()
            both = download(tab, "Both languages as .html").splitlines()
            assert both[1].startswith('<p>我喜欢<b>猫</b>1。<br/><span lang="en"><b>Mine</b>.')
            assert both[-2] == "<p>我喜欢<b>猫</b>4999。</p>"

            with browser.new_context(extra_http_headers=VISITOR) as other:
                visitor = open_tab(other, address)
                text_box(visitor).fill("猫。" * 50_001)
                click(visitor, "Translate")
                expect(visitor.get_by_text("past the limit of 100,000 characters")).to_be_visible()
        with server(port, home):
            tab.reload()
            expect(row(tab, 2)).to_have_value("Mine.")
            expect(button(tab, "Stop translating")).to_be_visible()
            wait_for(lambda: done(tab) > reached)
