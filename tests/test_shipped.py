"""The shipped model, on model-written sentences."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from test_text import texts

from nmt import NmtError
from nmt.corpus import general_pairs
from nmt.directions import direction_of
from nmt.evaluation.scores import evaluate
from nmt.storage import store
from nmt.text.characters import tidy

EXAMPLES = direction_of("zh-en").examples


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("我可以借这本书吗?", ("Can I borrow this book?", "May I borrow this book?")),
        ("我喜欢猫。", ("I like cats.",)),
        ("妳為什麼不喜歡牠？", ("Why don't you like it?",)),
    ],
)
def test_sentences(shipped, chinese, english):
    assert shipped.translate(chinese).text in english


@pytest.mark.parametrize(
    ("chinese", "source", "target"),
    [
        ("我看见了一只刺猬。", "刺猬", "hedgehog"),
        ("那只犀牛很大。", "犀牛", "rhinoceros"),
        ("我抓到了一只萤火虫。", "萤火虫", "firefly"),
        ("我的号码是6194。", "6194", "6194"),
        ("这本书要$19。", "19", "19"),
        ("这条鱼重3.75公斤。", "3.75", "3.75"),
        ("他有１２３本书。", "１２３", "123"),
        ("这件衣服三百五十块。", "三百五十", "350"),
        ("电影八点二十分开始。", "八点二十分", "8:20"),
        ("José是我的朋友。", "José", "José"),
        ("我昨天给McKenzie写了信。", "McKenzie", "McKenzie"),
        ("我的iPhone坏了。", "iPhone", "iPhone"),
        ("王小明想喝水。", "王小明", "Xiaoming"),
        ("我昨天在公园看见了她。", "昨天", "yesterday"),
    ],
)
def test_a_word_comes_through_whole_by_attention(shipped, chinese, source, target):
    [sentence] = shipped.translate(chinese).sentences
    assert target in sentence.target, sentence.text
    assert sentence.source[np.argmax(sentence.attention[sentence.target.index(target)])] == source


def test_general_sentences(shipped):
    assert evaluate(shipped, general_pairs()).bleu > 45


def test_alone_in_a_batch_and_in_threads_is_the_same(shipped):
    alone = [shipped.translate(text) for text in EXAMPLES]
    with ThreadPoolExecutor(4) as threads:
        for others in (shipped.translate_all(EXAMPLES), threads.map(shipped.translate, EXAMPLES)):
            for one, other in zip(alone, others, strict=True):
                assert one.text == other.text
                np.testing.assert_allclose(
                    one.sentences[0].attention, other.sentences[0].attention, atol=1e-4
                )


@settings(max_examples=40)
@given(texts)
def test_no_text_makes_it_fail(shipped, text):
    translation = shipped.translate(text + "好", beam=2)
    assert translation.text == tidy(translation.text) != ""
    assert not any(
        mark in translation.text and mark not in text for mark in ("⁇", "<unk>", "\ufffd")
    )
    for sentence in translation.sentences:
        assert np.shape(sentence.attention) == (len(sentence.target), len(sentence.source))
        np.testing.assert_allclose(np.sum(sentence.attention, axis=1), 1, atol=1e-4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no text"),
        (" \n\u200b", "no text"),
        ("hello 123", "no Chinese"),
        ("猫，" * 101, "202 words, and the limit is 200"),
        pytest.param("猫" * 10**6, "limit of 200 words", id="huge"),
    ],
)
def test_bad_text(shipped, text, cause):
    with pytest.raises(NmtError, match=cause):
        shipped.translate(text)


def test_a_very_long_sentence_has_a_caution(shipped):
    [sentence] = shipped.translate("我喜欢猫，他喜欢狗，" * 8).sentences
    assert sentence.text and "64 words" in sentence.cautions[0]
    assert shipped.translate("我喜欢猫。").sentences[0].cautions == []


def test_the_folder_is_small_and_tells_its_origin():
    folder = store.folder_of(store.SHIPPED)
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 40 * 10**6
    record = json.loads((folder / "model.json").read_text(encoding="utf-8"))["record"]
    assert record["data"]["pairs"] > 50_000
    # The card counts all the stages on these pairs.
    steps = sum(stage["steps"] for stage in (*record["data"].get("earlier_stages", []), record))
    assert f"{steps:,} steps" in (folder / "README.md").read_text(encoding="utf-8")


def test_all_shipped_models_together_stay_small():
    root = store.folder_of(store.SHIPPED).parent
    files = (p for name in ("zh-en", "en-zh", "lesson", "graphs") for p in (root / name).rglob("*"))
    sizes = [path.stat().st_size for path in files]
    assert sum(sizes) <= 120 * 10**6 and max(sizes) <= 40 * 10**6


def test_a_call_with_the_wrong_kind_of_argument(shipped):
    for call, cause in (
        (lambda: shipped.translate_all("我喜欢猫。"), "list of texts"),
        (lambda: shipped.align("我 喜欢 猫", ["I"]), "two lists of words"),
        (lambda: shipped.align(["我"], "I like"), "two lists of words"),
        (lambda: shipped.align(["我"], [None]), "not None"),
        (lambda: shipped.translate("猫".encode()), "Expected text"),
        (lambda: shipped.translate("猫", beam=2.5), "from 1 to 20"),
    ):
        with pytest.raises(NmtError, match=cause):
            call()
    first, missing, last = shipped.translate_all(["我喜欢猫。", float("nan"), "我喜欢猫。"])
    assert first.text == last.text == "I like cats." and str(missing) == "Expected text, not nan."
