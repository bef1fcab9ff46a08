"""In a browser: the Document page stores what a person typed, for the sentence beside it.

`NMT_WALKS=20 python -m pytest -n0 tests/test_corrections.py -k walk` tries more seeds.
"""

import json
import os
import random
import shutil
from itertools import count

import openpyxl
import pytest
from browsing import choose, free_port, server
from document_page import (
    HELD,
    VISITOR,
    button,
    click,
    correct,
    download,
    glossary_box,
    open_tab,
    paste,
    row,
    settle,
    sources,
    text_box,
)
from playwright.sync_api import expect
from toy import ROOT

from nmt.documents import desk, edits
from nmt.storage import store

pytestmark = pytest.mark.slow

CATS, DOGS, BOOKS = "我喜欢猫。", "你有狗。", "他们需要书。"
SENTENCES = CATS, DOGS, BOOKS, "我们画鸟。", "你喜欢马。"
TERMS = "猫", "狗", "书"
ENGLISH = "lynx", "hound", "tome", "newt", "wombat"
ROLES = pytest.mark.parametrize("context", ["owner", "visitor"], indirect=True)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    home = tmp_path_factory.mktemp("runs")
    shutil.copytree(ROOT / "tests/formats/1/model", home / "tiny")
    return home


@pytest.fixture(scope="module")
def address(browser, runs):
    with server(free_port(), runs) as address:
        yield address


@pytest.fixture
def home(runs, monkeypatch):
    """The server's runs folder, with the tiny model active and no work."""
    monkeypatch.setenv("NMT_HOME", str(runs))
    shutil.rmtree(runs / ".document", ignore_errors=True)
    store.set_active("tiny")
    return runs


@pytest.fixture
def context(browser, request, home):
    visitor = getattr(request, "param", "") == "visitor"
    size, headers = {"width": 1280, "height": 1400}, VISITOR if visitor else {}
    with browser.new_context(viewport=size, extra_http_headers=headers) as context:
        context.set_default_timeout(60_000)
        yield context
    assert not (visitor and desk.load())


@pytest.fixture
def tab(context, address):
    return open_tab(context, address)


def stored(tab):
    settle(tab)
    return json.loads(tab.evaluate("localStorage['zhuyi-document'] ?? 'null'")) or desk.load()


def corrections(tab):
    return edits.corrections(stored(tab))


def terms_in(text):
    return dict(line.split(" = ") for line in text.splitlines() if line)


class Walk:
    """Random steps in two tabs, beside a plain model of what must be stored.

    The model learns of an edit from the browser's input events, and not from the page's own code.
    """

    WATCH = """
    window.typed = [];
    for (const name of ["beforeinput", "input"]) addEventListener(name, (event) => {
      const area = event.composedPath()[0];
      if (name === "beforeinput") return (area.before = area.value);
      const heading = area.closest(".box").querySelector(".heading");
      typed.push([heading.textContent, area.before, area.value]);
    }, true);"""

    def __init__(self, context, address, seed):
        context.add_init_script(self.WATCH)
        self.rng, self.numbers = random.Random(seed), count()
        self.tab = open_tab(context, address)
        self.model = {}  # by "text", a sentence or a term
        self.displaced = {}
        self.paste()
        self.check()
        self.other = open_tab(context, address)

    def type(self, box, text):
        box.fill(text)
        for heading, before, after in self.tab.evaluate("typed.splice(0)"):
            if heading.startswith("Paste"):
                old, new = {"text": before}, {"text": after}
            elif heading.startswith("A term"):
                old, new = terms_in(before), terms_in(after)
            else:
                old, new = ({heading.split()[1]: s * ("Mine" in s)} for s in (before, after))
            for key in old | new:
                if (seen := old.get(key, "")) != (value := new.get(key, "")):
                    if self.model.get(key, "") not in ("", seen, value):
                        self.displaced[key] = self.model[key]
                    self.model[key] = value

    def press(self, target):
        self.rng.choice([target.click, target.dblclick])(delay=self.rng.choice([0, HELD]))

    def leave(self):
        """One of the ways in which an edit ends."""
        self.rng.choice([self.tab_key, self.translate, self.sort, self.download, self.reload])()

    def tab_key(self):
        self.tab.keyboard.press("Tab")

    def translate(self):
        self.press(button(self.tab, "Translate"))

    def sort(self):
        name = self.rng.choice(["In order", "Most doubtful first"])
        self.press(self.tab.get_by_role("radio", name=name))

    def reload(self):
        self.tab.reload()
        settle(self.tab)

    def paste(self):
        self.type(text_box(self.tab), "\n".join(self.rng.choices(SENTENCES, k=3)))
        self.translate()

    def edit(self):
        text = f"Mine {next(self.numbers)}." if self.rng.random() < 0.8 else ""
        self.type(row(self.tab, self.rng.randint(1, 3)), text)
        self.leave()

    def term(self):
        box = glossary_box(self.tab)
        terms = terms_in(box.input_value())
        terms[self.rng.choice(TERMS)] = self.rng.choice([*ENGLISH, ""])
        self.type(box, "\n".join(f"{zh} = {en}" for zh, en in terms.items() if en))
        self.leave()

    def switch(self):
        self.check()
        self.tab, self.other = self.other, self.tab
        self.tab.bring_to_front()

    def download(self):
        lines = download(self.tab).splitlines()
        for sentence, line in zip(self.model["text"].splitlines(), lines, strict=True):
            if self.model.get(sentence):
                assert line == self.model[sentence]
            else:
                wanted = [self.model[t] for t in TERMS if t in sentence and self.model.get(t)]
                assert "Mine" not in line and [en for en in ENGLISH if en in line] == wanted

    def answer(self):
        key, value = self.displaced.popitem()
        expect(self.tab.get_by_text("Two tabs changed")).to_have_count(1)
        if earlier := self.rng.random() < 0.5:
            self.model[key] = value
        self.press(button(self.tab, "Keep the earlier one" if earlier else "Keep the later one"))
        expect(self.tab.get_by_text("Two tabs changed")).to_have_count(0)

    def check(self):
        work = stored(self.tab)
        found = (
            {"text": work["text"]} | edits.corrections(work) | terms_in(work.get("glossary", ""))
        )
        assert found == {key: value for key, value in self.model.items() if value}
        assert not edits.conflicts(work)

    def go(self, steps):
        for _ in range(steps):
            step = self.rng.choice([self.paste, self.term, self.switch, *[self.edit] * 2])
            print(step.__name__, self.model)
            step()
            if self.displaced:
                self.answer()
        self.check()
        self.reload()
        self.download()


@ROLES
@pytest.mark.parametrize("seed", range(int(os.environ.get("NMT_WALKS", 1))))
def test_a_random_walk_stores_what_was_typed_and_nothing_else(context, address, seed, request):
    Walk(context, address, request.node.name).go(20)


@ROLES
def test_a_held_click_on_translate_corrects_nothing(tab):
    paste(tab, CATS, DOGS)
    correct(tab, 2, "Mine.")
    paste(tab, DOGS, BOOKS)
    expect(row(tab, 2)).to_have_value("They need books.")
    expect(tab.get_by_text("Corrected", exact=True)).to_have_count(1)
    assert corrections(tab) == {DOGS: "Mine."}


def test_a_download_has_what_was_typed_without_enter(tab):
    paste(tab, CATS, DOGS, DOGS)
    glossary_box(tab).fill("书\n猫 = lynx")
    assert "lynx" in download(tab) and corrections(tab) == {}
    expect(tab.get_by_text("Line 1 of the glossary is skipped")).to_be_visible()
    row(tab, 2).fill("Mine.")
    assert download(tab).splitlines()[1:] == ["Mine.", "Mine."]
    glossary_box(tab).fill("猫 = newt")
    click(tab, "Apply the glossary")
    expect(row(tab, 1)).to_contain_text("newt")
    assert corrections(tab) == {DOGS: "Mine."}


def test_a_double_click_closes_the_file_and_corrects_nothing(tab, tmp_path):
    paste(tab, CATS, DOGS)
    (file := tmp_path / "a.txt").write_text(f"{BOOKS}\n{CATS}", "utf-8")
    tab.locator(".st-key-document-file input").set_input_files(file)
    expect(sources(tab).first).to_contain_text(BOOKS)
    button(tab, "Close the file").dblclick(delay=HELD)
    expect(row(tab, 1)).to_have_value("I like cats.")
    assert corrections(tab) == {} and "file" not in stored(tab)


@ROLES
def test_an_edit_stays_with_its_sentence_while_another_tab_opens_a_text(tab, context, address):
    paste(tab, CATS, DOGS)
    row(tab, 1).fill("Mine.")
    paste(other := open_tab(context, address), BOOKS)
    settle(other)
    row(tab, 1).press("Enter")
    expect(row(tab, 1)).to_have_value("They need books.")
    assert corrections(tab) == {CATS: "Mine."}


@ROLES
def test_two_tabs_merge_their_glossaries_and_ask_about_one_term(tab, context, address):
    other = open_tab(context, address)
    glossary_box(other).fill("狗 = hound\n书 = newt")
    glossary_box(tab).fill("猫 = lynx\n书 = tome")
    for one in (tab, other):
        click(one, "Apply the glossary")
        settle(one)
    expect(other.get_by_text("Two tabs changed the translation of “书”")).to_be_visible()
    click(other, "Keep the earlier one")
    expect(glossary_box(other)).to_have_value("狗 = hound\n书 = tome\n猫 = lynx")


def save_again(tab, make_room):
    """Room comes in mid-click, since any earlier run would save and take the button away."""
    button(tab, "Save again").hover()
    tab.mouse.down()
    make_room()
    tab.mouse.up()


def test_an_edit_is_marked_until_it_is_saved(tab, home):
    paste(tab, CATS)
    settle(tab)
    (home / ".document/work.json").chmod(0o444)
    correct(tab, 1, "Mine.")
    expect(tab.locator(".st-key-row-1")).to_contain_text("Not saved")
    tab.reload()
    expect(tab.locator(".st-key-row-1")).to_contain_text("Not saved")
    assert download(tab) == "Mine." and not edits.corrections(desk.load())
    save_again(tab, lambda: (home / ".document/work.json").chmod(0o644))
    expect(tab.locator(".st-key-row-1")).to_contain_text("Corrected")
    assert corrections(tab) == {CATS: "Mine."}


@pytest.mark.parametrize("context", ["visitor"], indirect=True)
def test_a_visitors_edit_is_marked_while_the_browser_is_full(tab):
    paste(tab, CATS)
    settle(tab)
    tab.evaluate("""() => { for (let size = 2 ** 22; size; size >>= 1)
        try { localStorage["filler" + size] = "x".repeat(size) } catch {} }""")
    correct(tab, 1, "Mine, and longer than what is left.")
    expect(tab.locator(".st-key-row-1")).to_contain_text("Not saved")
    save_again(tab, lambda: tab.evaluate("localStorage.removeItem('filler' + 2 ** 22)"))
    expect(tab.locator(".st-key-row-1")).to_contain_text("Corrected")
    assert list(corrections(tab)) == [CATS]


@ROLES
def test_a_releases_corrections_are_listed_searched_deleted_and_saved(tab):
    work = {"text": CATS, f"correction {CATS}": "=Mine", f"correction {DOGS}": "A false one."}
    if tab.get_by_role("link", name="Training").count():
        for item in work.items():
            desk.put(*item)
    else:
        tab.evaluate("work => localStorage['zhuyi-document'] = JSON.stringify(work)", work)
    tab.reload()
    expect(row(tab, 1)).to_have_value("=Mine")
    tab.get_by_text("Stored corrections (2)").click()
    with tab.expect_download() as saved:
        click(tab, "All corrections as .xlsx")
    with saved.value.path().open("rb") as file:
        cells = list(openpyxl.load_workbook(file).active.values)
    assert cells[1:] == [(DOGS, "A false one."), (CATS, "=Mine")]
    tab.get_by_label("Search in both languages").fill("FALSE")
    tab.keyboard.press("Enter")
    click(tab, "Select all 1")
    expect(button(tab, "Select none")).to_be_visible()
    button(tab, "Delete the selected").dblclick(delay=HELD)
    expect(tab.get_by_text("Stored corrections (1)")).to_be_visible()
    assert corrections(tab) == {CATS: "=Mine"}
    click(tab, "Restore the 1 deleted")
    expect(tab.get_by_text("Stored corrections (2)")).to_be_visible()
    assert corrections(tab) == edits.corrections(work)


def test_a_change_of_model_or_language_corrects_nothing(tab, home):
    shutil.copytree(ROOT / "tests/formats/2/model", home / "other", dirs_exist_ok=True)
    tab.reload()
    paste(tab, *SENTENCES)
    correct(tab, 2, "Mine.")
    tab.get_by_test_id("stSidebar").get_by_role("combobox").click(delay=HELD)
    tab.get_by_role("option", name="other").click(delay=HELD)
    expect(tab.get_by_text("Translated by other")).to_be_visible()
    choose(tab, "中文")
    expect(tab.locator(".st-key-row-2")).to_contain_text("已修改")
    assert corrections(tab) == {DOGS: "Mine."}
