"""The buttons that speak, in Chromium with stand-in voices."""

import json

import pytest
from playwright.sync_api import expect
from toy import ROOT

pytestmark = pytest.mark.slow

ONLINE = {"lang": "zh-CN", "localService": False}
CANTONESE = {"lang": "zh-HK", "localService": True}
ENGLISH = {"lang": "en-US", "localService": True}
TAIWAN = {"lang": "zh-TW", "localService": True}
MAINLAND = {"lang": "zh_CN", "localService": True}
STAND_IN = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => VOICES;
speechSynthesis.speak = ({ text, voice }) => spoken.push([text, voice]);
"""


@pytest.mark.parametrize(
    ("voices", "chosen"),
    [
        ([ONLINE, CANTONESE, TAIWAN, MAINLAND], MAINLAND),
        ([ONLINE, TAIWAN], TAIWAN),
        ([ONLINE, CANTONESE, ENGLISH], None),
        ([], None),
    ],
)
def test_only_a_mandarin_voice_on_the_device_speaks(page, voices, chosen):
    page.set_content("<main><p></p></main>")
    page.add_script_tag(content=STAND_IN.replace("VOICES", json.dumps(voices)))
    page.add_script_tag(path=ROOT / "nmt/ui/shared/speech.js")
    data = {"texts": [["<b>Hear</b>", "你好"]], "missing": "No voice."}
    page.evaluate("data => render({ data, parentElement: document.querySelector('main') })", data)
    page.get_by_role("button", name="<b>Hear</b>").click(delay=100)
    expect(page.get_by_role("status")).to_have_text("" if chosen else "No voice.")
    assert page.evaluate("spoken") == ([["你好", chosen]] if chosen else [])
