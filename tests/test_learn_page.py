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
from nmt.runs import catalogue
from nmt.storage import checkpoint, store
from nmt.training.plan import Request, create_run
from nmt.ui import figure
from nmt.ui.learn.page import CHAPTERS
from nmt.views.figures import labels, svg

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
    monkeypatch.setattr(figure, "show", lambda picture, *_: drawn.append(picture))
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
    ("text", "cause"), [("hello", "no Chinese"), ("猫，" * 31, "60 at most")], ids=["en", "long"]
)
def test_a_sentence_that_cannot_be_drawn_gets_its_cause(chapter, text, cause):
    test = learn(chapter=chapter, text=text)
    assert not test.exception and cause in test.error[0].value
    assert test.text_area[0].value == text


@pytest.mark.parametrize("model", store.BUILT_IN)
def test_every_part_of_the_diagram_has_its_equation(model, pictures):
    learn(chapter="network", network=model, text="他很高。")
    [diagram] = pictures
    root = etree.fromstring(diagram.svg)
    parts = set(root.xpath("//@data-part"))
    assert parts == set(diagram.equations) and ("weight" in parts) == (model != store.NO_ATTENTION)
    assert max(map(int, root.xpath("//@data-from"))) == len(diagram.frames) - 2
    for _, markup in (equation for own in diagram.equations.values() for equation in own):
        assert not re.search(r"[\\$]", "".join(etree.fromstring(markup).itertext()))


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
