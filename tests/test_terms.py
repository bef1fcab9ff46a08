import pytest

from nmt.corpus import Pair, general_pairs
from nmt.training.adapt.terms import find_terms, harmless

FRAMES = [
    ("我买了一个X。", "I bought a X."),
    ("这个X很贵。", "This X is expensive."),
    ("X在哪里？", "Where is the X?"),
    ("她喜欢X。", "She likes Xs."),
    ("X是红色的。", "Xs are red."),
    ("你有X吗？", "Do you have a X?"),
    ("别碰那个X。", "Don't touch that X."),
    ("请给我X。", "Please give me the X."),
    ("他的X坏了。", "His X is broken."),
    ("我们需要两个X。", "We need two Xs."),
]


def using(chinese, english, count=10):
    return [Pair(s.replace("X", chinese), t.replace("X", english)) for s, t in FRAMES[:count]]


@pytest.mark.parametrize(
    ("pairs", "terms"),
    [
        (using("咕噜果", "snarfnut", 4), {"咕噜果": "snarfnut"}),
        (using("咕嚕果", "gulu fruit"), {"咕噜果": "gulu fruit"}),
        (using("咕噜果", "Gulu"), {"咕噜果": "Gulu"}),
        (using("电脑", "thinkbot", 5), {"电脑": "thinkbot"}),
        (using("咕噜果", "moon apple"), {"咕噜果": "moon apple"}),
        (
            using("咕噜果", "moon snarf", 4),
            {"咕噜果": "moon snarf"},
        ),  # other pairs have "moon"
        (using("咕噜果", "water ball", 4), {}),  # everyday words, and little evidence
        (using("咕噜果", "snarfnut", 2), {}),
        (using("咕噜果", "snarfnut", 4) + using("咕噜果", "blipnut", 4), {}),
        (using("苹果", "apple"), {}),  # the model knows it
        ([], {}),
    ],
)
def test_terms_among_other_pairs(shipped, vocabulary, pairs, terms):
    assert find_terms(pairs + general_pairs(), shipped, vocabulary) == terms


def test_a_term_is_one_word_with_its_english_first(vocabulary):
    taught = vocabulary.with_terms({"咕噜果": "snarfnut", "电脑": "thinkbot"})
    assert [word.text for word in taught.split("咕噜果然后电脑")] == ["咕噜果", "然后", "电脑"]
    assert taught.source.entry("咕噜果")[2:] == ("gūluguǒ", ("snarfnut",), "snarfnut", ())
    assert taught.glosses("电脑") == ("thinkbot", "computer")
    assert vocabulary.glosses("电脑") == ("computer",)


def test_another_form_of_a_gloss_is_no_term(shipped, vocabulary):
    assert find_terms(using("温暖", "warmth", 5) + general_pairs(), shipped, vocabulary) == {}


def test_a_term_that_makes_unseen_pairs_worse_is_dropped(shipped, vocabulary):
    terms = {"刺猬": "urchin", "咕噜果": "snarfnut", "电脑": "thinkbot"}
    unseen = using("刺猬", "hedgehog", 3) + using("咕噜果", "snarfnut", 3)
    assert list(harmless(terms, unseen, shipped, vocabulary)) == ["咕噜果", "电脑"]


def test_a_large_corpus_teaches_new_words_and_no_set_phrases(shipped, vocabulary):
    """Each would be a term in a small corpus."""
    real = {"咕噜果": "lunar apple", "刺猬": "snarfling"}
    chance = {"同比增长": ("snarfnomics", 3), "钦佩": ("veneration", 9), "紧张关系": ("feud", 9)}
    pairs = [pair for term in real.items() for pair in using(*term)]
    pairs += [pair for chinese, rest in chance.items() for pair in using(chinese, *rest)]
    others = [Pair("紧张也没关系。", "It is.")] * 5000  # their English gives no phrase
    assert find_terms(pairs + general_pairs(), shipped, vocabulary).keys() >= chance.keys()
    assert find_terms(pairs + general_pairs() + others, shipped, vocabulary) == real
