"""The Learn page and the choice of a lesson's model, without a browser."""

import re
import shutil

import pytest
from lxml import etree
from streamlit.testing.v1 import AppTest
from test_lab_page import link_of, opened
from test_page import english, heatmaps

from nmt import Translator
from nmt.corpus import Corpus, general_pairs
from nmt.drawing import svg
from nmt.runs import catalogue
from nmt.storage import checkpoint, store
from nmt.training.plan import Request, create_run
from nmt.ui import figure
from nmt.ui.learn.page import CHAPTERS
from nmt.views.figures import labels

PAGE = """
import streamlit as st
from nmt.ui.shared import link
from nmt.ui.learn import page
st.session_state.beam = 5
with link.followed():
    link.settle("lang", ["en", "zh"], "en")
    page.show()
"""
MARKUP = '猫<s>"$5$"&amp;</text>'


@pytest.fixture
def pictures(monkeypatch):
    drawn = []
    for name in "show", "show_at":
        monkeypatch.setattr(figure, name, lambda picture, *_: drawn.append(picture))
    return drawn


def learn(**link):
    test = AppTest.from_string(PAGE, default_timeout=120)
    test.query_params.update(link)
    return test.run()


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_draws_the_readers_text_as_text(chapter, pictures):
    test = learn(chapter=chapter, text=MARKUP, lang="zh")
    assert not test.exception and not test.error and "试一试" in test.info[0].value
    assert link_of(test) == {"chapter": chapter, "text": MARKUP, "lang": "zh"}
    if chapter not in ("mask", "language-model"):  # which draw the English alone
        assert {"猫", "<"} <= set("".join(etree.fromstring(pictures[0].svg).itertext()))
    for picture in pictures:
        root = etree.fromstring(picture.svg)
        layers = {int(layer) for layer in root.xpath("//@data-layer")}
        assert layers == {frame.layer for frame in picture.frames} - {-1}
        assert root.find(".//{*}s") is None


@pytest.mark.parametrize(("chapter", "frames"), [("bottleneck", 5), ("learned", 7)])
def test_a_slow_picture_shows_its_opening_first_and_only_once(chapter, frames, pictures):
    learn(chapter=chapter).run()
    assert [len(picture.frames) for picture in pictures] == [1, frames, frames]


@pytest.mark.parametrize("chapter", CHAPTERS)
@pytest.mark.parametrize(
    ("text", "cause"), [("123", "no Chinese"), ("猫，" * 31, "60 at most")], ids=["none", "long"]
)
def test_a_sentence_that_cannot_be_drawn_gets_its_cause(chapter, text, cause):
    test = learn(chapter=chapter, text=text)
    assert not test.exception and cause in test.error[0].value
    assert test.text_area[0].value == text


@pytest.mark.parametrize("model", [*store.LESSONS[:3], store.SHIPPED])
def test_every_part_of_the_diagram_has_its_equation(model, pictures):
    learn(chapter="network", network=model, text="他很高。")
    [diagram] = pictures
    root = etree.fromstring(diagram.svg)
    parts = set(root.xpath("//@data-part"))
    assert parts == set(diagram.equations) and ("weight" in parts) == (model != store.NO_ATTENTION)
    assert max(map(int, root.xpath("//@data-from"))) == len(diagram.frames) - 2
    for _, markup in (equation for own in diagram.equations.values() for equation in own):
        assert not re.search(r"[\\$]", "".join(etree.fromstring(markup).itertext()))


def layer_of(picture, layer):
    [found] = etree.fromstring(picture.svg).xpath(f"//*[@data-layer={layer}]")
    return found


def test_the_diagram_opens_on_its_first_frame_with_plain_numbers(pictures):
    learn(chapter="network", text="你住在哪里？")
    [diagram] = pictures
    fractions = etree.fromstring(diagram.svg).xpath("//*[@data-part='weight']/@data-value")
    assert diagram.opening == 0 and fractions
    for fraction in fractions:
        power, total, share = (float(n.replace(",", "")) for n in re.split(" [/=] ", fraction))
        assert "e" not in fraction and power / total == pytest.approx(share, abs=0.0051)


def test_the_count_of_words_is_the_count_of_filled_squares(pictures):
    learn(chapter="bottleneck")
    for frame in pictures[-1].frames:
        fills = layer_of(pictures[-1], frame.layer).xpath(".//*[@rx and @y='0']/@fill")
        count = int(re.match(r"Words: (\d+), and the hollow end marker", frame.caption)[1])
        assert fills == ([svg.GREY] * count + ["none"]) * 2


def test_the_last_snapshot_writes_what_the_other_chapters_show(pictures):
    text = "我的哥哥和我一起坐火车去北京看奶奶。"
    model = Translator.load(store.BAHDANAU)
    searched, greedy = (model.translate(text, beam).text for beam in (5, 1))
    learn(chapter="learned", text=text)
    last = layer_of(pictures[-1], pictures[-1].frames[-1].layer)
    assert searched != greedy and "".join(last.itertext()).endswith(f"would write:{searched}")


def test_the_chapter_on_context_opens_on_a_word_that_has_uses(pictures):
    def uses(test):
        found = re.fullmatch(
            r"Uses of (.+) in the HSK sentences\\: (\d+).*", test.caption[-1].value
        )
        return found[1], int(found[2]) > 0

    test = learn(chapter="context", text="貔貅和鸬鹚。")
    assert uses(test) == ("和", True)
    assert uses(test.button_group(key="word").set_value(0).run()) == ("貔貅", False)
    assert uses(test.text_area[0].set_value("她会游泳。").run()) == ("会", True)
    assert uses(test.button_group(key="word").set_value(0).run()) == ("她", True)
    assert uses(test.button[0].click().run()) == ("会", True)  # the same sentence's button
    test.button_group(key="chapter").set_value("vectors").run()
    test.button_group(key="word").set_value(2).run()
    assert uses(test.button_group(key="chapter").set_value("context").run()) == ("会", True)


@pytest.mark.parametrize(
    "chapter", ["vectors", "network", "scores", "transformers", "self-attention", "block"]
)
def test_a_latin_name_is_drawn_whole(chapter, pictures):
    learn(chapter=chapter, text="Christopher和我一起坐火车去北京看奶奶，她给我们做了很多好吃的菜。")
    assert "Christopher" in etree.fromstring(pictures[0].svg).xpath("//*[@font-size]/text()")


def test_the_chapters_follow_each_other_with_the_same_sentence():
    test = learn(text="他很高。我喜欢猫。").button(key="next-chapter").click().run()
    assert link_of(test) == {"chapter": "network", "text": "他很高。我喜欢猫。"}
    assert "first sentence" in test.caption[0].value


def test_a_visitor_chooses_a_lessons_model_for_one_tab(monkeypatch, pictures):
    monkeypatch.setenv("NMT_CLASSROOM", "1")
    mine = opened({"text": "我看见了一只刺猬。", "lab": "see", "see": "steps"})
    mine.button_group(key="lab-lesson").set_value(store.NO_ATTENTION).run()
    assert not heatmaps(mine) and "hedgehog" not in english(mine)
    assert "weight" in pictures[0].equations and "weight" not in pictures[-1].equations
    assert link_of(mine)["lesson"] == mine.button_group(key="lesson").value == store.NO_ATTENTION
    assert "hedgehog" in english(opened({"text": "我看见了一只刺猬。"}))
    assert store.active() == store.SHIPPED


def test_a_run_from_a_lessons_model_is_whole_in_itself(tmp_path):
    catalogue.use(store.BAHDANAU)
    run = create_run(Request(), tmp_path / "run", Corpus("general", general_pairs(), []))
    start = shutil.copytree(run.start, tmp_path / "elsewhere")
    assert checkpoint.load(start).config == checkpoint.read_config(store.find(store.BAHDANAU))
    assert Translator.load(start).translate("你住在哪里？").text == "Where do you live?"


@pytest.mark.parametrize(
    ("meaning", "gloss"),
    [
        ("to see; to catch sight of", "see"),
        ("(marks a completed action, or a change of state)", "(completed action)"),
        ("(bound form) tree; wood", "tree"),
        ("", ""),
    ],
)
def test_a_gloss_is_short(meaning, gloss):
    assert labels.gloss(meaning) == gloss


@pytest.mark.parametrize(
    "words", ["“你好”，他说。Anna住在北京 3.5 公里外。" * 3, "one two, three " * 9]
)
def test_wrapped_text_loses_nothing(words):
    lines = [line.text for line in etree.fromstring(svg.paragraph(words, 150).body)]
    assert len(lines) > 3 and "".join(lines) == words
