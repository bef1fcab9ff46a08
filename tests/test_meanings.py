"""Meanings, the word list and its cards. The sentences are model-written. No network runs."""

import csv
import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import pytest

from nmt.meanings import explain, look_up, separable, tables, usage
from nmt.meanings.senses import senses_of
from nmt.storage import store
from nmt.text.cedict import Line, lines_of
from nmt.text.chinese import Chinese
from nmt.text.language import ENGLISH
from nmt.training import meanings as fitting
from nmt.views import word_list


@pytest.fixture(scope="module")
def chinese():
    return Chinese().load(store.folder_of(store.SHIPPED))


@pytest.fixture(scope="module")
def glossed(chinese):
    def sentence(text):
        """Spaces part the words."""
        words = [word.removesuffix("·") for word in text.split()]
        read = [chinese.words(w)[0].text if len(w) == 1 else w for w in text.split()]
        pinyin, meanings = zip(*explain(chinese, read, [()] * len(read)), ("", ""), strict=True)
        source = [*words, "</s>"]
        return SimpleNamespace(source=source, pinyin=pinyin, meanings=meanings, target_pinyin=[])

    return sentence


@pytest.mark.parametrize(
    ("text", "place", "pinyin", "first"),
    [
        ("二十 元", 1, "yuán", "yuan"),
        ("三 号", 1, "hào", "day of the month"),
        ("三 号 线", 1, "hào", "number"),
        ("我 不想 去", 1, "bùxiǎng", "to not want"),
        ("他 不是 老师", 1, "bùshì", "is not"),
        ("我 买 了 张 票", 3, "zhāng", "classifier"),
        ("她 花 了 很 多 钱", 1, "huā", "to spend"),
        ("这 朵 花 很 香", 2, "huā", "flower"),
        ("他们 打 篮球", 1, "dǎ", "to play"),
        ("单· 先生", 0, "Shàn", "surname Shan"),
        ("曾· 老师", 0, "Zēng", "surname Zeng"),
        ("仇· 女士", 0, "Qiú", "surname Qiu"),
        ("解· 医生", 0, "Xiè", "surname Xie"),
        ("单 小明 来 了", 0, "Shàn", "surname Shan"),
        ("解 建 华 来 了", 1, "jiàn", "Jianhua"),
        ("小曾 来 了", 0, "Xiǎo Zēng", "Xiao Zeng"),
        ("他 曾 来 过", 1, "céng", "once"),
    ],
)
def test_the_sense_of_the_sentence_comes_first(glossed, text, place, pinyin, first):
    sentence = glossed(text)
    assert sentence.pinyin[place] == pinyin and sentence.meanings[place].startswith(first)


def test_the_english_decides_where_the_chinese_cannot(chinese):
    for english, first in [("borrowed", "to borrow"), ("lent", "to lend")]:
        [(_, meaning)] = explain(chinese, ["借"], [[english]], [english])
        assert meaning.startswith(first)


def test_a_users_term_keeps_its_english(chinese):
    [(_, meaning)] = explain(chinese.with_terms({"东西": "widget"}), ["东西"], [()])
    assert meaning.startswith("widget")


def test_another_language_gets_blanks():
    assert explain(ENGLISH, ["cat"], [["猫"]]) == [("", "")]


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("我 请 了 三 天 假", "请…假 qǐngjià"),
        ("我 請 了 三 天 假", "请…假 qǐngjià"),
        ("帮 我 一 个 忙", "帮…忙 bāngmáng"),
        ("睡 了 两 个 小时 的 觉", "睡…觉 shuìjiào"),
        ("别 开 她 的 玩笑", "开…玩笑 kāiwánxiào"),
        ("请 了 个 假 导游", ""),
        ("见 他 在 吃 面", ""),
        ("等 下 一 班", ""),
    ],
)
def test_a_split_verb_is_one_entry(glossed, text, entry):
    items = word_list.items(glossed(text))
    assert [f"{item.word} {item.pinyin}" for item in items if "…" in item.word] == [entry][
        : bool(entry)
    ]
    assert not any("…" in item.meaning for item in items)


def test_the_tables_have_no_unknown_verb_and_no_row_twice():
    assert all(map(look_up, separable._VERBS))
    readings = Counter((word, pinyin) for word, pinyin, _ in tables.rows("senses.tsv"))
    assert max(readings.values()) == 1


def test_the_usage_was_fitted_to_todays_senses():
    for word in (word for word, *_ in tables.rows("senses.tsv") if usage._row(word)):
        assert set(usage._row(word)[-1]) <= {sense.text for sense in senses_of(word)}, word


def test_fitting_learns_a_sense_from_its_neighbours():
    pairs = [(["花", "钱"], "He spends money."), (["红", "花"], "Red flowers."), (["好"], "Yes.")]
    rows = fitting.fit(pairs * 20, lambda word: "")
    labelled, uses, senses = rows["花"]
    assert (labelled, uses, rows["spends"]) == (40, 40, ["spend"])
    assert senses["to spend; to take (time); to cost"][">钱"] > 0 > senses["flower; blossom"][">钱"]


def test_a_headword_is_found_whole():
    assert lines_of("刺猬") == [Line("刺猬", "ci4 wei5", ["hedgehog"])]
    assert {line.pinyin for line in lines_of("还")} == {"Huan2", "hai2", "huan2"}
    assert lines_of("刺猬猬") == lines_of("") == lines_of("\ud800") == []


def test_levels_are_those_of_the_2025_syllabus(glossed):
    items = word_list.items(glossed("我 喜欢 刺猬 , 我 一一"))
    assert [(item.word, item.level) for item in items] == [
        *(("我", "1"), ("喜欢", "1"), ("刺猬", ""), ("一一", "6"))  # 一一 was 7-9 in 2021
    ]


def test_each_reading_and_sense_has_its_own_card(glossed):
    def cards(text):
        lines = word_list.anki(word_list.items(glossed(text))).decode().splitlines()
        assert lines[2:4] == ["#tags column:3", "#guid column:4"]
        return [row for row in csv.reader(lines[4:], delimiter="\t") if row[0][0] in "还花"]

    rows = cards("他 还 没 还 钱") + cards("她 花 了 很 多 钱") + cards("这 朵 花 很 香")
    assert rows[1][:2] == [
        "还（他还没【还】钱）",
        "huán: to return (something); to pay back; to repay",
    ]
    assert len({row[0] for row in rows}) == len({row[3] for row in rows}) == 4
    assert cards("我 明天 还 钱")[0][3] == rows[1][3]  # so a second import adds no twin


def test_a_word_of_two_readings_is_spoken_with_its_neighbours(glossed):
    items = word_list.items(glossed("我 明天 还 钱"))
    assert [item.spoken for item in items] == ["我", "明天", "明天还钱", "钱"]


@pytest.mark.slow
def test_meanings_load_nothing_slow():
    code = """if True:
        import sys
        from nmt.meanings import explain
        from nmt.text.chinese import Chinese, Dictionary
        assert explain(Chinese("zh", Dictionary()), ["跑步"], [["ran"]], ["ran"])[0][0] == "pǎobù"
        assert not {"lemminflect", "pypinyin", "sklearn", "jieba"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_rare_word_gives_way_to_its_halves_if_the_english_has_them(chinese):
    def meaning(*english):
        return explain(chinese, ["花都", "开", "了"], [english, (), ()], english)[0][1]

    assert meaning("flowers").startswith("花 flower + 都 all")
    assert meaning("Huadu").startswith("Huadu")


def test_a_short_form_has_its_level_and_a_surname_none(glossed):
    items = word_list.items(glossed("单· 先生 , 还 没 来"))
    assert [item.level for item in items] == ["", "1", "1", "1", "1"]
    assert items[2].spoken == "还没"
