"""Numbers, addresses, names and quotation marks, as people write them. All are model-written."""

from decimal import Decimal

import cn2an
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmt import Lab
from nmt.corpus import Pair
from nmt.directions.omissions import missing
from nmt.text.chinese import Chinese
from nmt.text.dictionary import Dictionary, Entry
from nmt.text.inflection import inflect
from nmt.text.language import ENGLISH
from nmt.text.margins import Margins, peel
from nmt.text.segmenter import Segmenter
from nmt.training.data.counts import fitted

SMALL = {w: n for n, w in enumerate("one two three four five six seven eight nine".split(), 1)}
SCALES = {"": 1, "million": 10**6, "billion": 10**9, "trillion": 10**12}


def read(vocabulary, text):
    """Each word's first gloss, by the word as it was typed."""
    return {w.typed: next(iter(vocabulary.glosses(w.text)), "") for w in vocabulary.split(text)}


def amount(gloss):
    figure, _, scale = gloss.partition(" ")
    return Decimal(SMALL.get(figure) or figure.replace(",", "")) * SCALES[scale]


@pytest.mark.parametrize(
    ("text", "word", "gloss"),
    [
        ("三点五公斤", "三点五", "3.5"),
        ("他身高一点八米。", "一点八", "1.8"),
        ("零点零五克", "零点零五", "0.05"),
        ("涨了百分之三点二十五", "三点二十五", "3.25"),
        ("百分之二的人", "二", "2"),
        ("减少了百分之十。", "十", "10"),
        ("只有百分之一", "一", "1"),
        ("涨了百分之二到三", "三", "3"),
        ("有二到三个", "三", "three"),
        ("重三点二十五公斤", "三点二十五", "3.25"),
        ("重八点零五公斤", "八点零五", "8.05"),
        ("二点五倍", "二点五", "2.5"),
        ("等了两个半小时", "两", "2.5"),
        ("一個半月", "一", "1.5"),
        ("住了十二年半", "十二", "12.5"),
        ("一天半夜", "半夜", "midnight"),
        ("三个半成品", "三", "three"),
        ("这支笔五毛钱。", "五毛钱", "0.5 yuan"),
        ("鸡蛋八毛一个", "八毛", "0.8 yuan"),
        ("梨六块五一斤", "六块五", "6.5 yuan"),
        ("一共十二块八毛五。", "十二块八毛五", "12.85 yuan"),
        ("票价3元5角", "3元5角", "3.5 yuan"),
        ("她一米六五，不算高", "一米六五", "1.65 meters"),
        ("一米四以下免票", "一米四", "1.4 meters"),
        ("三点五万人", "三点五万", "35,000"),
        ("花了3万5", "3万5", "35,000"),
        ("一百五", "一百五", "150"),
        ("一百零五", "一百零五", "105"),
        ("两千三块钱", "两千三", "2300"),
        ("有1亿2000万人", "1亿2000万", "120 million"),
        ("一亿五", "一亿五", "150 million"),
        ("三百万人", "三百万", "three million"),
        ("1,200万", "1,200万", "12 million"),
        ("约 120 万人", "120 万", "1.2 million"),
        ("十四亿人", "十四亿", "1.4 billion"),
        ("3.2万亿元", "3.2万亿", "3.2 trillion"),
        ("七十万年前", "七十万", "700,000"),
        ("七八百本书", "七八百", "seven or eight hundred"),
        ("两三千人", "两三千", "two or three thousand"),
        ("他十七八岁", "十七八", "17 or 18"),
        ("三四十万", "三四十万", "300,000 or 400,000"),
        ("今天-5度", "-5", "-5"),
        ("气温是−3.5度", "−3.5", "-3.5"),
        ("今天12℃", "℃", "°C"),
        ("面积是10²", "10²", "10²"),
        ("加3½杯", "3½", "3½"),
        ("现在一点十分。", "一点十分", "1:10"),
        ("他三点十分离开", "三点十分", "3:10"),
        ("我们三点二十五出发", "三点二十五", "3:25"),
        ("八点零五上课", "八点零五", "8:05"),
        ("星期三三点半见", "三点半", "3:30"),
        ("差五分八点", "差五分八点", "7:55"),
        ("3月底", "3月", "March"),
        ("全场八折", "八折", "20% off"),
        ("打8.5折", "8.5折", "15% off"),
        ("我们3比1赢了", "3比1", "3-1"),
        ("15世纪80年代", "15世纪80年代", "1480s"),
        ("上世纪九十年代", "上世纪九十年代", "1990s"),
        ("第57届大会", "第57", "57th"),
        ("第一百一十二名", "第一百一十二", "112th"),
        ("三分之二的人", "三分之二", "two-thirds"),
        ("请访问 https://example.com/docs 。", "https://example.com/docs", None),
        ("请看http://example.com/a_(b)?x=1&y=2#z。", "http://example.com/a_(b)?x=1&y=2#z", None),
        ("网址（www.example.com/a），对吗？", "www.example.com/a", None),
        ("写信给li+news@example.com吧", "li+news@example.com", None),
        ("西米诺夫笑了", "西米诺夫", "Ximinuofu"),
        ("我们让胡纳先说", "胡纳", "Huna"),
        ("记者谭岐琛说", "谭岐琛", "Tan Qichen"),
    ],
)
def test_one_word_with_its_value(vocabulary, text, word, gloss):
    assert Chinese().sentences(text) == [text]
    assert read(vocabulary, text).get(word) == (gloss or word)


@pytest.mark.parametrize(
    "text",
    [
        "这一点十分重要。",
        "有两点十分重要。",
        "最后一点十分关键。",
        "第三点十分有意思",
        "这一点半天也说不清",
        "一点一点地学",
        "我们三点一起去",
        "三点一个人去",
        "三点一位客人来了",
        "买一点五花肉",
        "八点四个人来了",
        "三块一个",
        "要一块五花肉",
        "两米一根",
        "三毛的书",
        "画个三角",
        "千万别去",
        "万一下雨呢",
    ],
)
def test_no_time_or_decimal_where_there_is_none(vocabulary, text):
    assert not any(set(":.,") & set(gloss) for gloss in read(vocabulary, text).values())


@pytest.mark.parametrize("text", ["3-5度", "2010年-2015年", "A-5型", "10 -20个"])
def test_a_dash_in_a_range_is_no_minus(vocabulary, text):
    assert not any(word[0] == "-" and word[1:] for word in read(vocabulary, text))


def test_a_wave_between_figures_is_a_range(vocabulary):
    assert [word.text for word in vocabulary.split("2~3天")] == ["2", "到", "3", "天"]


@pytest.mark.parametrize("text", ["我喜\u200d欢猫", "我喜\ufe00欢猫", "我\u200c喜欢\u2060猫"])
def test_what_cannot_be_seen_changes_no_word(vocabulary, text):
    assert vocabulary.split(text) == vocabulary.split("我喜欢猫")


@pytest.fixture(scope="module")
def fresh():
    """With the dictionary that a new model starts from."""
    return Chinese()


@pytest.mark.parametrize(
    ("text", "word", "gloss"),
    [
        ("阿拉伯数字", "阿拉伯数字", "Arabic numerals"),
        ("单先生来了", "单", "Shan"),
        ("曾老师来了", "曾", "Zeng"),
        ("他姓仇", "仇", "Qiu"),
        ("解医生来了", "解", "Xie"),
        ("小黄是我的朋友", "小黄", "Xiao Huang"),
        ("小雪是我的朋友", "小雪", "Xiaoxue"),
        ("欧阳娜娜是歌手", "欧阳", "Ouyang"),
    ],
)
def test_a_gloss_is_a_translation_and_no_note(fresh, text, word, gloss):
    assert {w.typed: fresh.entry(w.text).glosses[:1] for w in fresh.words(text)}[word] == (gloss,)


def test_a_gloss_is_not_cut_at_a_comma_within_it(fresh):
    assert "one move" not in fresh.entry("一举两得").glosses


def test_a_colour_before_a_noun_is_no_surname(fresh):
    assert "黄云" not in [word.text for word in fresh.words("天上的黄云很美")]


def test_the_corpus_decides_between_a_rare_entry_and_the_plain_words():
    counts = {"吃豆腐": 300, "吃": 9000, "豆腐": 2000, "我": 9000, "他": 9000, "的": 3 * 10**6}
    glosses = {"吃豆腐": "flirt", "吃": "eat", "豆腐": "tofu"}
    entries = {w: Entry(n, glosses=(glosses.get(w, "the"),)) for w, n in counts.items()}
    old = Dictionary().with_entries(entries)
    new = fitted(old, [Pair("我吃豆腐", "I eat tofu")] * 900 + [Pair("他吃豆腐", "He flirts")] * 2)
    assert Segmenter(old).cut("我吃豆腐") == ["我", "吃豆腐"]
    assert Segmenter(new).cut("我吃豆腐") == ["我", "吃", "豆腐"]
    assert new.followers("吃").keys() == {"豆腐"}
    assert new.entry("豆腐").frequency > old.entry("豆腐").frequency
    assert new.entry("吃豆腐").frequency < old.entry("吃豆腐").frequency + 3


def test_the_characters_of_a_name_do_not_count_as_words():
    old = Dictionary().with_entries(
        {"的": Entry(3 * 10**6), **dict.fromkeys("斯图尔特", Entry(50))}
    )
    new = fitted(old, [Pair("斯图尔特", "Stewart")] * 900)
    assert new.entry("斯").frequency <= 50 and not new.followers("斯")


@pytest.mark.parametrize("text", ["马拉着车", "他拿了一张大纸", "王说了什么", "我爱大海", "米多了"])
def test_everyday_words_are_no_name(vocabulary, text):
    assert all(word.text in set(vocabulary.source.dictionary) for word in vocabulary.split(text))


@given(
    st.integers(11, 10**4 - 1) | st.integers(11, 10**12),
    st.sampled_from([1, 100, 10**4]),
    st.sampled_from(["", ".5", ".07", ".25"]),
    st.sampled_from(["{}", "有{}人", "花了{}元。", "{}年", "大约{}公里"]),
)
def test_a_number_in_characters_keeps_its_value(vocabulary, whole, scale, decimals, frame):
    number = f"{whole * scale % 10**13 or 11}{decimals * (whole * scale < 10**4)}"
    spelled = cn2an.an2cn(number)
    assert amount(read(vocabulary, frame.format(spelled))[spelled]) == Decimal(number)


@given(st.integers(1, 9999), st.integers(10, 9999), st.sampled_from(["", ","]))
def test_figures_with_characters_keep_their_value(vocabulary, high, low, comma):
    for spelled, number in (
        (f"{high:{comma}}万", high * 10**4),
        (f"{high:{comma}}亿{low}万", high * 10**8 + low * 10**4),
        (f"{high}.{low}亿", Decimal(f"{high}.{low}") * 10**8),
        (f"{high}万{low % 9 + 1}", high * 10**4 + (low % 9 + 1) * 1000),
    ):
        assert amount(read(vocabulary, f"有{spelled}人")[spelled]) == number


@given(st.text("零一两二五九十百千万亿点半分差月03.,- ℃㈠㎡½西米王", max_size=14))
def test_any_run_of_numerals_is_covered_once(vocabulary, text):
    words = vocabulary.split(text)
    assert "".join(word.typed for word in words).replace(" ", "") == text.replace(" ", "")
    assert vocabulary.encode([word.text for word in words]).ids.words.all()


def test_english_has_the_same_whole_words():
    chunks = ENGLISH.chunks("At -5°C, see https://example.com/a?b=1 or a+b@example.com.")
    expected = "At -5 °C , see https://example.com/a?b=1 or a+b@example.com ."
    assert [chunk.text for chunk in chunks] == expected.split()


@pytest.mark.parametrize(
    "sentences",
    [
        ['他说"你好。"', "然后走了。"],
        ["他走了。", '"再见。"', '"再见！"'],
        ["他说：“你好。请坐。”", "我坐下了。"],
        ["“你好。", "请坐。”", "他说。"],
        ["他叫“小虎”。", "他五岁。"],
        ["A：你好！", "B：你好！"],
        ["他说：“" + "很长。" * 1, *["很长。"] * 30, "完了。”"],
    ],
)
def test_marks_stay_with_their_sentence(sentences):
    assert Chinese().sentences("".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("typed", "core", "shown"),
    [
        ("“你去哪儿？”", "你去哪儿？", '"X"'),
        ("「你好。", "你好。", '"X'),
        ("请坐。”", "请坐。", 'X"'),
        ("A：你好！", "你好！", "A: X"),
        ('Speaker 2: "你好！"', "你好！", 'Speaker 2: "X"'),
        ("1、打开门", "打开门", "1. X"),
        ("（2）打开门", "打开门", "(2) X"),
        ("- 牛奶", "牛奶", "- X"),
        ("甲：你好！", "你好！", "A: X"),
        *(
            (text, text, "X")
            for text in ("7:30开门", "3.5元", "-5度", "http://a.cn很好", "C:/是盘")
        ),
        *((text, text, "X") for text in ("“猫”和“狗”", "他叫“小虎”")),
    ],
)
def test_margins(typed, core, shown):
    found, margins = peel(typed)
    assert (found, margins.around("X")) == (core, shown)


def test_a_single_mark_gets_its_partner():
    paired = Margins(paired=True)
    assert paired.around('He said, "Hello.') == 'He said, "Hello."'
    assert paired.around('Hello," he said.') == '"Hello," he said.'
    assert paired.around('A "cat" came.') == 'A "cat" came.'


def test_the_margins_stand_around_the_translation_and_outside_the_heatmap(shipped):
    [plain] = shipped.translate("你去哪儿？").sentences
    [quoted] = shipped.translate("A：“你去哪儿？”").sentences
    assert quoted.text == f'A: "{plain.text}"'
    assert (quoted.source, quoted.attention) == (plain.source, plain.attention)
    lab = Lab(shipped, "A：“你去哪儿？”")
    assert lab.force(quoted.text) == lab.force(plain.text) == lab.sentence
    assert lab.split("A：“你 去 哪 儿 ？”").text.startswith('A: "')


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("这个国家有1亿2000万人。", "120 million"),
        ("他有七八百本书。", "seven or eight hundred"),
        ("他身高一点八米。", "1.8"),
        ("今天是-5度。", "-5"),
    ],
)
def test_a_number_is_copied_whole(shipped, text, english):
    assert english in shipped.translate(text).text


def test_both_words_of_a_number_are_aligned_to_it(shipped):
    links = shipped.align("他 花 了 49亿 美元".split(), "he spent 4.9 billion dollars".split())
    assert links == [0, 1, 3, 3, 4]


def test_an_address_is_copied_whole(shipped):
    assert (
        "https://example.com/docs" in shipped.translate("请访问 https://example.com/docs 。").text
    )


@pytest.mark.parametrize("word", ["cooking", "tenths", "finished", "slowly"])
def test_a_word_takes_no_second_ending(word):
    assert inflect(word, "s") == word


@pytest.mark.parametrize(
    ("english", "lost"),
    [("an hour and a half", []), ("one and a half hours", []), ("half an hour", ["一"])],
)
def test_a_figure_keeps_its_half(vocabulary, english, lost):
    assert missing(vocabulary.split("一个半小时"), english) == lost


def test_a_unit_with_a_half_has_both_readings(shipped):
    [sentence] = shipped.translate("三岁半").sentences
    assert sentence.pinyin[:2] == ["sān", "suì bàn"] and "half" in sentence.meanings[1]


def test_a_spoken_decimal_keeps_its_value_as_its_meaning(shipped):
    [sentence] = shipped.translate("重三点二十五公斤").sentences
    assert sentence.meanings[sentence.source.index("三点二十五")] == "3.25"
