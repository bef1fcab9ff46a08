"""Readings and meanings in context. The sentences are model-written."""

import pytest

from nmt.meanings import explain, look_up
from nmt.text.dictionary import Dictionary
from nmt.text.pinyin import marked

READINGS = """
我看见了一只刺猬。	只	zhī	classifier
百分之五的人同意。	五	wǔ	five
我只有一个问题。	只有	zhǐyǒu	only
他只喝水。	只	zhǐ	only
我在公园看见了她。	在	zài	at; in
我可以借这本书吗？	本	běn	classifier for books
她的头发很长。	长	cháng	long
这棵树长得很快。	长	zhǎng	grow
他跑得快。	得	de	particle
我得走了。	得	děi	must
他得了第一名。	得了	dé le	got
他买了书。	了	le	completed
这个问题我解决不了。	不了	bù liǎo	able to
别说话。	别	bié	don't
她慢慢地走。	地	de	adverb
我明天还钱。	还	huán	pay back
他还在家。	还	hái	still
请教我中文。	请教	qǐngjiào	consult
你能教我吗？	教	jiāo	teach
我睡不着。	着	zháo	asleep
门开着。	着	zhe	ongoing
我想买东西。	东西	dōngxi	thing
请告诉他。	告诉	gàosu	tell
我住在西安。	西安	Xī'ān	Xi'an
爷爷在种花。	种花	zhònghuā	flower
这种水果很甜。	这种	zhèzhǒng	kind
你明天有空吗？	空	kòng	time
他睡了一觉。	觉	jiào	sleep
请给我倒一杯水。	倒	dào	pour
"""


@pytest.mark.parametrize("row", READINGS.strip().splitlines(), ids=lambda row: row.split()[0])
def test_a_word_has_the_reading_and_the_meaning_of_its_sentence(shipped, row):
    text, word, pinyin, meaning = row.split("\t")
    [sentence] = shipped.translate(text).sentences
    place = sentence.source.index(word)
    assert sentence.pinyin[place] == pinyin and meaning in sentence.meanings[place]


def test_the_plain_sense_comes_first(vocabulary):
    [(_, meaning)] = explain(vocabulary.source, ["那个"], [["that"]])
    assert meaning.startswith("that") and "that one" in meaning and "sex" not in meaning


def test_a_name_with_an_unknown_character_gets_no_blank_gloss():
    assert Dictionary().entry("王小明").glosses == ()


def test_an_unsure_reading_shows_the_other(vocabulary):
    [(pinyin, meaning)] = explain(vocabulary.source, ["长"], [()])
    assert pinyin == "cháng" and "(or zhǎng: " in meaning
    [(pinyin, meaning)] = explain(vocabulary.source, ["长"], [["grows"]])
    assert pinyin == "zhǎng" and meaning.startswith("to grow") and "(or" not in meaning


@pytest.mark.parametrize("word", ["谁", "知道", "血", "书", "那", "丁丁", "小弟弟", "日"])
def test_no_scraps_and_no_vulgar_sense(word):
    senses = " ".join(sense for reading in look_up(word) for sense in reading.senses)
    assert senses and not any(s in senses for s in ("pr.", "CL:", "[", "|", "penis", "fuck"))


@pytest.mark.parametrize(
    ("numbered", "written"),
    [
        ("Xi1 an1", "Xī'ān"),
        ("nu:3 er2", "nǚ'ér"),
        ("liu2 shui3", "liúshuǐ"),
        ("na3 r5", "nǎr"),
        ("Mao2 Ze2 dong1", "Máo Zédōng"),
        ("gou3 xiong2", "gǒuxióng"),
    ],
)
def test_pinyin_as_it_is_written(numbered, written):
    assert marked(numbered) == written
