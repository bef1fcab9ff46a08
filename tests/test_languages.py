"""Each side's language: English endings, and Chinese as the target."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_lab_page import opened
from test_page import heatmap_layouts
from toy import RECIPE, SIZES, train

from nmt import Lab, Translator
from nmt.config import BahdanauConfig
from nmt.corpus import Pair, hold_out, open_corpus
from nmt.runs import catalogue
from nmt.storage import store
from nmt.text import cedict
from nmt.text.inflection import ENDINGS
from nmt.text.language import ENGLISH, Chunk
from nmt.text.languages import Languages
from nmt.training.run import Plan, Run


@pytest.mark.parametrize(
    "row",
    [
        *("knife s knives", "die ing dying", "begin ing beginning", "firefly s fireflies"),
        *("child s children", "sheep s sheep", "say s says", "box s boxes", "potato s potatoes"),
        *("buy ed bought", "lie ed lied", "can ed canned", "stop ed stopped", "sting ing stinging"),
        *("snarfberry s snarfberries", "vlog ing vlogging", "snarfum s snarfums", "DVD s DVDs"),
    ],
)
def test_english_endings(row):
    stem, ending, word = row.split()
    assert ENGLISH.inflect(stem, ending) == word
    assert (stem, ending) in ENGLISH.stems(word, {stem})


@given(st.text("abesyth", min_size=3, max_size=7), st.sampled_from(ENDINGS))
def test_an_ending_can_be_taken_off_again(stem, ending):
    assert (stem, ending) in ENGLISH.stems(ENGLISH.inflect(stem, ending), {stem})


@pytest.mark.parametrize(
    "row", ["bite ed bit", "go ed went", "make ing making", "sing ed singed", "wick ed wicked"]
)
def test_a_piece_that_is_spelled_like_an_ending_makes_a_true_form(row):
    stem, letters, word = row.split()
    pieces = Translator.load(store.BAHDANAU).core.vocabulary.pieces
    first, last = (pieces.encode(Chunk(own), {}) for own in (stem, "it"))
    tokens = [*first, *pieces.spelling(letters), *last]
    assert [(chunk.text, steps) for chunk, steps in pieces.decode(tokens, [])] == [
        (word, list(range(len(first) + 1))),
        ("it", [len(tokens) - 1]),
    ]


def test_a_learners_false_form_stays_as_it_was_typed():
    lab = Lab(Translator.load(store.BAHDANAU), "狗咬了人")
    assert "biteed" not in lab.sentence.text
    assert lab.force("The dog biteed and goed.").target[2:5] == ["biteed", "and", "goed"]


def test_another_language_gets_no_irregular_english():
    french = Languages.of("en-fr").target
    assert [french.inflect(word, "s") for word in ("police", "chef")] == ["polices", "chefs"]


def test_chinese_is_joined_without_spaces_but_between_latin_words(vocabulary):
    chinese, text = vocabulary.source, "我們在New York有3只猫，你呢？"
    assert [
        c.text for c in chinese.chunks(text)
    ] == "我們 在 New York 有 3 只 猫 ， 你 呢 ？".split()
    assert chinese.join(chinese.chunks(text)) == text


def test_the_built_in_pairs_serve_both_directions():
    forward, backward = (open_corpus("hsk", codes).pairs for codes in ("zh-en", "en-zh"))
    assert [pair[::-1] for pair in forward] == backward


def test_a_model_into_chinese_writes_whole_words_and_is_scored_as_chinese(
    home, live, vocabulary, monkeypatch
):
    people = {"I": "我", "We": "我们", "They": "他们", "You": "你们"}
    verbs = {"like": "喜欢", "need": "需要", "want": "想要", "have": "有"}
    things = {"hedgehogs": "刺猬", "cats": "猫", "apples": "苹果", "computers": "电脑", "tea": "茶"}
    pairs = [
        Pair(f"{who} {does} {what}{stop}", f"{people[who]}{verbs[does]}{things[what]}{mark}")
        for who in people
        for does in verbs
        for what in things
        for stop, mark in ((".", "。"), (" too!", "呀！"))
    ]
    monkeypatch.setattr(cedict, "build_dictionary", lambda: vocabulary.source.dictionary)
    config = BahdanauConfig(languages="en-zh", attention_units=32, dropout=0.05, **SIZES)
    data = {"name": "pairs", "pairs": 136, "held_out_pairs": 16}
    plan = Plan(config, replace(RECIPE, epochs=15), None, data)
    home.mkdir()
    status = train(Run.create(store.folder_of("into"), plan, hold_out(pairs), None))
    scores = status.scores["held_out"]["after"]
    assert "tok:zh" in scores["bleu_signature"] and scores["bleu"] > 90

    translator = Translator.load("into")
    translation = translator.translate("We like hedgehogs too! They need tea.")
    assert translation.text == "我们喜欢刺猬呀！他们需要茶。"
    assert translation.sentences[0].target == ["我们", "喜欢", "刺猬", "呀", "！"]
    assert Lab(translator, "We like cats.").begin("他们").text.startswith("他们")
    catalogue.use("into")
    [layout] = heatmap_layouts(opened({"text": "We like hedgehogs."}))
    assert layout["yaxis"]["ticktext"] == ["wǒmen 我们", "xǐhuan 喜欢", "cìwei 刺猬", "。"]
