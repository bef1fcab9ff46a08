import pytest
from hypothesis import given
from hypothesis import strategies as st

from nmt.text.characters import HAN, tidy
from nmt.text.chinese import Chinese
from nmt.text.language import ENGLISH
from nmt.text.pieces import UNWRITABLE, Pieces

PARTS = (
    "我 你 看著 貓 三百 五十 点 半 5 月 王 小 明 。 ？ ！ “ ” … ， 3.14 José ｗ ㍿ 👩‍🚀 <s> $ ' ¨ ﷺ"
).split()
texts = st.lists(st.sampled_from([*PARTS, " ", "\n", "\u200b"]) | st.characters(), max_size=25).map(
    "".join
)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("我可以借这本书吗？", "我 可以 借 这 本 书 吗 ?"),
        ("他看著我", "他 看 着 我"),
        ("效果显著", "效果 显著"),
        ("原著", "原著"),
        ("妳說甚麼", "你 说 什么"),
        ("牠是貓", "它 是 猫"),
        ("Ｔｏｍ有１２３本书", "Tom 有 123 本 书"),
        ("我买了T恤", "我 买 了 T恤"),
        ("研究 生命", "研究 生命"),
        ("研究生 命", "研究生 命"),
        ("José在7:30付了$1,200.50", "José 在 7:30 付 了 $ 1,200.50"),
        ("四百八十一元", "四百八十一 元"),
        ("十一点一刻到", "十一点一刻 到"),
        ("王小明来了", "王小明 来 了"),
        ("一张红纸", "一 张 红 纸"),
        ("好👩‍🚀", "好 👩‍🚀"),
    ],
)
def test_words(vocabulary, typed, read):
    assert [word.text for word in vocabulary.split(typed)] == read.split()


def test_words_keep_the_characters_that_were_typed(vocabulary):
    assert [word.typed for word in vocabulary.split("妳看著Ｔｏｍ？")] == [
        "妳",
        "看",
        "著",
        "Ｔｏｍ",
        "？",
    ]


@pytest.mark.parametrize(
    ("word", "gloss"),
    [
        ("刺猬", "hedgehog"),
        ("三百五十", "350"),
        ("两万五千", "25,000"),
        ("一九八七", "1987"),
        ("3万", "30,000"),
        ("八点零五分", "8:05"),
        ("两点半", "2:30"),
        ("5月", "May"),
        ("王小明", "Wang Xiaoming"),
        ("6194", "6194"),
        ("iPhone", "iPhone"),
    ],
)
def test_first_gloss(vocabulary, word, gloss):
    assert vocabulary.glosses(word)[0] == gloss


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("你好。再见！", ["你好。", "再见！"]),
        ("他说：“好。”我走了。", ["他说：“好。”", "我走了。"]),
        ("真的吗？！是的", ["真的吗？！", "是的"]),
        ("它是3.14。好.走吧", ["它是3.14。", "好.", "走吧"]),
        ("你好\r\n\r\n再见", ["你好", "再见"]),
        ("你好！😀", ["你好！😀"]),
        ("我读了《谁？》这本书。", ["我读了《谁？》这本书。"]),
    ],
)
def test_sentences(text, sentences):
    assert Chinese().sentences(text) == sentences


def test_sentences_of_a_spaced_language():
    assert ENGLISH.sentences("Mrs. Li sings. Who? Me") == [
        "Mrs. Li sings.",
        "Who?",
        "Me",
    ]


@given(texts)
def test_splitting_sentences_loses_nothing(text):
    sentences = Chinese().sentences(text)
    assert "".join("".join(sentences).split()) == "".join(
        "".join(map(tidy, text.splitlines())).split()
    )
    assert not HAN.search(tidy(text)) or all(map(HAN.search, sentences))


@given(texts)
def test_any_text_has_words_and_ids(vocabulary, text):
    words = vocabulary.split(text)
    assert all(word.text and word.typed in tidy(text) for word in words)
    ids = vocabulary.encode([word.text for word in words]).ids
    assert ids.words.shape == (len(words) + 1,) and ids.words.all()


@given(st.text("我看著貓三百五十点半月王小明。，ｗ5A$", max_size=30))
def test_words_cover_the_text_once(vocabulary, text):
    assert "".join(word.typed for word in vocabulary.split(text)) == text


@given(
    st.lists(
        st.sampled_from(
            [*"José flies stopped don't Tom's 3.14 $5 (a) 猫 😀 , . ? \" -".split(), " "]
        )
    )
)
def test_english_survives_its_pieces(vocabulary, parts):
    pieces, written = vocabulary.pieces, ENGLISH.chunks("".join(parts))
    tokens = [token for chunk in written for token in pieces.encode(chunk, {})]
    assert not set(tokens) & set(UNWRITABLE)
    assert [chunk for chunk, _ in pieces.decode(tokens, [])] == written


def test_new_pieces_can_write_a_letter_that_they_never_saw():
    pieces = Pieces.learn([ENGLISH.chunks("The cat sat on the mat.")], 320, ENGLISH)
    [name] = ENGLISH.chunks("José")
    assert [chunk for chunk, _ in pieces.decode(pieces.encode(name, {}), [])] == [name]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("hi. it's me", "Hi. It's me"),
        ('"why?" he asked.', '"Why?" he asked.'),
        ("at 5 p.m. today", "At 5 p.m. today"),
        ("iPhone is new", "iPhone is new"),
        ("numpy is old", "numpy is old"),
    ],
)
def test_capitals(written, shown):
    assert ENGLISH.capitalise(ENGLISH.chunks(written), keep={"numpy"}) == ENGLISH.chunks(shown)
