"""From English to Chinese: the shipped model, and every page in that direction."""

import json
import shutil

import pytest
from lxml import etree
from test_lab_page import EDITS, VIEWS, link_of, opened
from test_learn_page import learn, pictures  # noqa: F401
from test_page import english, heatmap_layouts
from toy import ROOT

from nmt import Lab, NmtError, Translator
from nmt.corpus import Pair, general_pairs
from nmt.documents.glossary import Glossary
from nmt.documents.opened import Opened
from nmt.evaluation.scores import evaluate
from nmt.runs import catalogue, corrections
from nmt.storage import store
from nmt.text.characters import simplify
from nmt.text.language import ENGLISH
from nmt.text.languages import Languages
from nmt.training.plan import Request
from nmt.training.preparation import read_pairs
from nmt.training.presets import RETRAIN
from nmt.views import word_list

# ruff: noqa: F811


@pytest.fixture(scope="module")
def model():
    return Translator.load(store.REVERSE)


def test_it_is_a_gru_that_writes_simplified_chinese(model):
    assert model.core.config.summary == "en-zh, GRU"
    pairs = general_pairs("en-zh")
    assert evaluate(model, pairs).bleu > 45
    written = "".join(t.text for t in model.translate_all(pair.source for pair in pairs))
    assert simplify(written) == written


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Zorvath has 4,817 books.", ["Zorvath", "4"]),
        ("The meeting with Quillby is in room 6194.", ["Quillby", "6194"]),
        ("About 3.5 million people live here.", ["350万"]),
        ("She was born on Jan. 17, 1987.", ["1987年", "月17日"]),
        ("He is a 7-year-old boy.", ["岁"]),
        ("Write to kim@example.org.", ["kim@example.org"]),
        ("Your code is {{code}}.", ["{{code}}"]),
    ],
)
def test_numbers_and_names_are_copied(model, text, kept):
    translation = model.translate(text)
    assert all(part in translation.text for part in kept), translation.text
    assert not translation.sentences[0].cautions


@pytest.mark.parametrize(
    "sentences",
    [
        ("I like it.", "So do I.", "Mr. Smith met Dr. J. Brown on Jan. 5.", "Why?"),
        ('He said, "Go home."', '"No!" she cried.', "12 people left, e.g. Tom."),
        ("1. See Fig. 3 and No. 7.", "It costs 3.5 dollars."),
    ],
)
def test_english_sentences(sentences):
    assert ENGLISH.sentences(" ".join(sentences)) == list(sentences)


def test_the_chinese_side_has_its_readings_in_context(model):
    sentence = Lab(model, "I still have to return the book.").force("我还得还书。")
    assert "".join(sentence.target_pinyin).replace(" ", "") == "wǒháiděihuánshū"
    assert len(sentence.target_meanings) == len(sentence.target) and not any(sentence.pinyin)
    assert [item.word for item in word_list.items(sentence)] == sentence.target[:-1]


@pytest.mark.parametrize(
    ("text", "chinese", "caution"),
    [
        ("I don't like coffee.", "我喜欢咖啡。", "The Chinese does not negate 喜欢."),
        ("I like coffee.", "我不喜欢咖啡。", "The Chinese adds a negation: 不喜欢."),
        ("I have 25 books.", "我有书。", "The Chinese lacks 25."),
        ("I saw Zorvath.", "我看见了他。", "The Chinese lacks Zorvath."),
        ("I have books.", "我有七本书。", "The English does not have 七."),
        ("I don't have 25 books.", "我没有二十五本书。", None),
        ("It costs 1,250 dollars.", "这要1250美元。", None),
    ],
)
def test_a_loss_is_named_and_is_never_good(model, text, chinese, caution):
    sentence = Lab(model, text).force(chinese)
    assert sentence.cautions == [caution] * bool(caution)
    assert not caution or sentence.verdict != "good"


def test_only_a_chinese_translation_has_readings_in_the_json(nmt):
    [sentence] = json.loads(nmt("translate", "--json", "--model", "en-zh", "I like cats.")[1])[
        "sentences"
    ]
    assert (sentence["text"], sentence["target_pinyin"][0]) == ("我喜欢猫。", "wǒ")


def test_one_glossary_serves_both_directions(model):
    terms = [Pair("Neural Network", "类神经网"), Pair("狸奴", "cat"), Pair("dog", "hound")]
    glossary = Glossary(model, terms)
    assert (
        glossary.terms == {"neural network": "类神经网", "cat": "狸奴"} and len(glossary.notes) == 1
    )
    text = "Cats don't need neural networks."
    assert len(glossary.within(text.replace(" ", ""))) == 2
    assert all(term in glossary.translator.translate(text).text for term in ("狸奴", "类神经网"))


def test_a_glossarys_terms_come_through(model):
    terms = {"book": "典籍", "teacher": "夫子", "school": "学堂", "car": "座驾", "friend": "友人"}
    translator = Glossary(model, list(map(Pair._make, terms.items()))).translator
    used = [
        chinese in translator.translate(frame.format(term)).text
        for term, chinese in terms.items()
        for frame in ("Where is my {}?", "He saw two {}s there.", "I like this {} very much.")
    ]
    assert sum(used) >= 14


FILES = {
    "a.md": (
        "# Chapter 2: Cats\n\nI like **coffee**. Type `ls -l` now.\n",
        ["# 第2章 猫", "我喜欢**咖啡**。", "`ls -l`"],
    ),
    "a.txt": (
        "Yesterday my mother and my father went to the big old\npark.\n\n3.5 million people came\n",
        ["公园", "。\n\n", "350万"],
    ),
    "a.srt": (
        "1\n00:00:01,000 --> 00:00:02,000\nI like\ncoffee.\n",
        ["00:00:02,000\n我喜欢\n咖啡。"],
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_documents(nmt, tmp_path, name):
    text, expected = FILES[name]
    (file := tmp_path / name).write_text(text, encoding="utf-8")
    output = tmp_path / f"out-{name}"
    assert nmt("translate", "--model", "en-zh", "--file", file, "--output", output)[0] == 0
    written = output.read_text(encoding="utf-8-sig")
    assert all(part in written for part in expected), written
    assert written.count("\n") == text.count("\n") - (name == "a.txt")


def test_a_correction_trains_only_its_own_direction():
    long = Pair("word " * 60, "词" * 60)
    assert corrections.fits(long, "en-zh") and not corrections.fits(long, "zh-en")
    assert not corrections.fits(Pair("猫", "cat"), "en-zh")


@pytest.mark.slow
def test_new_pairs_get_the_dictionary_turned_round():
    config = Request(languages="en-zh", preset="quick").config()
    vocabulary, examples = read_pairs(general_pairs("en-zh"), config, RETRAIN)
    assert len(examples) >= 100 and "刺猬" in vocabulary.glosses("hedgehogs")
    assert vocabulary.glosses("Zorvath") == ("Zorvath",)


def test_targets_become_simplified():
    assert Languages.of("en-zh").target.simplified("他看著「書」,對嗎?") == "他看着“书”，对吗？"


def test_the_swap_button_carries_the_translation_over():
    test = opened({"text": "我喜欢猫。\n\n你呢？"})
    shown = english(test)
    test.button(key="swap").click().run()
    assert link_of(test) == {"lesson": "en-zh", "text": shown} and store.active() == store.SHIPPED
    assert english(test).startswith("我喜欢猫。\n\n")
    assert heatmap_layouts(test)[0]["yaxis"]["ticktext"] == ["wǒ 我", "xǐhuan 喜欢", "māo 猫", "。"]
    assert english(opened(link_of(test))) == english(test)
    assert "lesson" not in link_of(test.button(key="swap").click().run())


@pytest.mark.parametrize(
    ("link", "result"),
    [
        ({"text": "I like cats."}, "我喜欢猫。"),
        ({"text": "我喜欢猫。", "lesson": "en-zh"}, "I like cats."),
    ],
)
def test_the_other_language_gets_an_offer(link, result, monkeypatch):
    monkeypatch.setenv("NMT_CLASSROOM", "1")
    test = opened(link)
    assert not test.error and "This looks like" in test.info[0].value
    assert english(test.button(key="offer").click().run()) == result
    assert link_of(test)["text"] == link["text"]


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view[view["lab"]])
def test_the_lab(view):
    edits = EDITS | {"prefix": "他们", "own": "我爱猫。"}
    test = opened({"text": "I like Cats.", "lesson": "en-zh", **view, **edits})
    assert not test.exception and not test.error


def test_the_lesson_teaches_on_the_chinese_of_a_students_english(pictures):
    test = learn(chapter="vectors", text="I like cats. And you?")
    assert english(test) == "我喜欢猫。" and "wǒ xǐhuan māo" in [c.value for c in test.caption]
    assert "喜欢" in etree.fromstring(pictures[0].svg).itertext()
    assert link_of(test)["text"] == "I like cats. And you?"


def test_a_users_own_model_of_that_name_keeps_it(home):
    with pytest.raises(NmtError, match="is taken"):
        Request(name="en-zh").new_name()
    with pytest.raises(NmtError, match="cannot be deleted"):
        catalogue.delete("en-zh")
    own = shutil.copytree(ROOT / "tests/formats/2/model", home / "en-zh")
    assert store.find("en-zh") == own and store.names().count("en-zh") == 1
    assert Translator.load(store.reverse()).translate("I like cats.").text == "我喜欢猫。"
    test = opened({"text": "I like cats."}).button(key="offer").click().run()
    assert link_of(test)["lesson"] == "shipped:en-zh" and english(test) == "我喜欢猫。"
    catalogue.delete("en-zh")
    assert not own.exists() and store.find("en-zh") == store.find("shipped:en-zh")


def test_a_chinese_word_does_not_keep_an_english_line_from_the_model():
    text = "She said 你好 to me.\n这是 Python 的书。"
    assert [s.source for s in Opened.text(text, "en-zh").segments] == ["She said 你好 to me."]


def test_an_unlisted_compound_is_read_in_parts(model):
    words = model.core.vocabulary.split("a 13-year plan for cat-loving COVID-19 x86-ish")
    assert [word.text for word in words] == "a 13 year plan for cat loving COVID-19 x86-ish".split()
