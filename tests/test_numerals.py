"""Search keeps a number's digits. The sentences are model-written."""

import math

import pytest

from nmt.text.pieces import END


def rules(shipped, chinese, prefix=""):
    given = shipped.core.read_sentence(chinese)
    return shipped.core.task(given, shipped.core.spell(prefix, given)).rules


def allowed(shipped, vocabulary, chinese, english, end=(END,), probability=0.1, prefix=""):
    spelled = (vocabulary.pieces.encode(chunk, {}) for chunk in vocabulary.target.chunks(english))
    tokens = [*(token for word in spelled for token in word), *end]
    check, steps = rules(shipped, chinese, prefix).allow, [math.log(probability)] * len(tokens)
    return all(check(tokens[:n], steps[:n]) for n in range(1, len(tokens) + 1))


@pytest.mark.parametrize(
    ("chinese", "right", "wrong"),
    [
        ("山高3200米。", ["3200 meters", "3,200 meters"], ["30,300", "320", "32000", "3,2", "00"]),
        ("山高３２００米。", ["3200 meters"], ["3300 meters"]),
        ("来了10,000人。", ["10,000 came", "10000 came"], ["100,0010 came", "1,000 came"]),
        ("这是第23届。", ["the 23rd", "the twenty-third"], ["the 32nd", "the 2nd"]),
        ("这是第五届。", ["the 5th"], ["the 6th"]),
        ("有三万五。", ["35,000"], ["3,500"]),
        ("鱼重3.75公斤。", ["3.75 kg"], ["3.7 kg", "375 kg"]),
        ("八点开门。", ["at 8:00"], ["at 8:30", "at 9:00"]),
        ("那是19世纪70年代。", ["the 1870s"], ["the 1860s"]),
    ],
)
def test_only_the_sources_figures_are_written(shipped, vocabulary, chinese, right, wrong):
    assert [e for e in right + wrong if allowed(shipped, vocabulary, chinese, e)] == right


def test_a_number_may_be_half_written_until_the_end(shipped, vocabulary):
    assert allowed(shipped, vocabulary, "山高3200米。", "32", end=())
    assert not allowed(shipped, vocabulary, "山高3200米。", "32")


def test_a_conversion_that_the_model_is_sure_of_is_written(shipped, vocabulary):
    assert allowed(shipped, vocabulary, "他有三打鸡蛋。", "36 eggs", probability=0.95)
    assert not allowed(shipped, vocabulary, "他有三打鸡蛋。", "36 eggs")


@pytest.mark.parametrize(
    ("chinese", "may_repeat"),
    [("2020年他走了。", False), ("他有1000本书。", False), ("快跑，快跑，2个人来了。", True)],
)
def test_a_number_does_not_let_the_words_loop(shipped, chinese, may_repeat):
    assert rules(shipped, chinese).may_repeat == may_repeat


@pytest.mark.parametrize(
    ("chinese", "figure"), [("这是第23届运动会。", "23rd"), ("他是第44届总统。", "44th")]
)
def test_a_spelled_number_keeps_its_value(shipped, chinese, figure):
    assert figure in shipped.translate(chinese).sentences[0].target


def test_a_prefix_may_have_any_number(shipped, vocabulary):
    assert allowed(shipped, vocabulary, "我有3本书。", "I have 47 books", prefix="I have 47")
    assert not allowed(shipped, vocabulary, "我有3本书。", "I have 47 books", prefix="I have")
