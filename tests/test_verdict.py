"""Cautions, evidence and verdicts. The sentences are model-written."""

import json
import math
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from toy import ROOT

from nmt import Lab, NmtError, Translator
from nmt.config import ModelConfig
from nmt.corpus import Pair, general_pairs
from nmt.directions import direction_of
from nmt.directions.checks import table
from nmt.directions.direction import Measure, Pairing
from nmt.directions.omissions import missing
from nmt.evaluation.meaning import read_checks
from nmt.evaluation.scores import Output, translate_pairs
from nmt.evaluation.verdicts import calibrated, fitted, refit
from nmt.inference.core import Core
from nmt.inference.verdict import Judgement, names_a_loss, weighed
from nmt.locale import NAMES, say
from nmt.storage import checkpoint
from nmt.text.characters import Word
from nmt.training import translations
from nmt.ui.lab.tour import STOPS, TOUR
from nmt.views.captions import MEASURES

CHECKS = ROOT / "data/meaning-checks.tsv"


@pytest.fixture(scope="module")
def compare(vocabulary):
    def found(chinese, english, languages="zh-en"):
        pairing = Pairing(vocabulary.split(chinese), english, [], [])
        return direction_of(languages).compare(pairing, vocabulary)

    return found


def rows(text):
    return [line.split(" | ") for line in text.replace("\n   ", "").strip().splitlines()]


# The Chinese, a right translation, a wrong one, and its caution's kind and words.
LOSSES = """
我今天不去学校。 | I'm not going to school today.
    | I'm going to school today. | lost a negation | 不去
他没吃早饭。 | He didn't eat breakfast.
    | He ate breakfast. | lost a negation | 没
他今天不高兴。 | He is unhappy today.
    | He is happy today. | lost a negation | 不高兴
天气不好。 | The weather is bad.
    | The weather is good. | lost a negation | 不好
请勿吸烟。 | No smoking, please.
    | Please smoke. | lost a negation | 勿吸烟
我看不懂这本书。 | I can't understand this book.
    | I can understand this book. | lost a negation | 不懂
别关窗户。 | Don't close the window.
    | Close the window. | lost a negation | 别
他絕不是壞人。 | He is no bad man.
    | He is a bad man. | lost a negation | 不
我不抽烟，也不喝酒。 | I don't smoke or drink.
    | I don't smoke, and I drink. | lost a negation | 不喝
我不是不喜欢你。 | It's not that I don't like you.
    | I don't like you. | lost a negation | 不是不喜欢
我不是不喜欢你。 | I do like you.
    | I don't like you. | lost a negation | 不是不喜欢
我不会不帮你。 | I will certainly help you.
    | I won't help you. | lost a negation | 不会不
我没有不喜欢他。 | I don't dislike him.
    | I didn't like him. | lost a negation | 没有不喜欢
没有人不认识她。 | Everyone knows her.
    | Nobody knows her. | lost a negation | 不认识
我不得不离开。 | I have no choice but to leave.
    | I can't leave. | lost a negation | 不得不
他不是没钱，只是很小气。 | He has money, but is stingy.
    | He has no money, but is stingy. | lost a negation | 不是没钱
我喜欢这部电影。 | I like this film.
    | I don't like this film. | negates | 喜欢
妈妈：你吃饭了吗？ | Mum: Have you eaten?
    | Have you eaten? | who speaks | 妈妈
老师问：“谁知道答案？” | "Who knows the answer?" the teacher asked.
    | Who knows the answer? | who speaks | 老师问
医生说我需要休息。 | The doctor says I need rest.
    | I need rest. | who speaks | 医生说
“快走！”警察喊道。 | "Go!" shouted the policeman.
    | "Go!" | who speaks | 警察喊道
我明天去上海。 | I'm going to Shanghai tomorrow.
    | I'm going to Beijing tomorrow. | lacks | 上海
王小明是我的同学。 | Wang Xiaoming is my classmate.
    | He is my classmate. | lacks | 王小明
我有三本书。 | I have three books.
    | I have four books. | lacks | 三
外面在下雨，我们在家看电视。 | It's raining outside, and we're watching TV at home.
    | We're watching TV at home. | leave out | 外面在下雨
老师笑着说：“明天考试。” | The teacher said with a smile, "The exam is tomorrow."
    | He said, "The exam is tomorrow." | who speaks | 老师笑着说
"""


@pytest.mark.parametrize(("chinese", "right", "wrong", "kind", "words"), rows(LOSSES))
def test_a_caution_names_what_was_lost(compare, chinese, right, wrong, kind, words):
    assert compare(chinese, right).cautions == []
    found = compare(chinese, wrong)
    [caution] = [caution for caution in found.cautions if kind in caution]
    assert names_a_loss(caution) and words in caution and words in say(caution, "zh") != caution
    assert found.measures["losses"].value == 1


KEPT = """
你去不去？ | Are you going?
你喜不喜欢猫？ | Do you like cats?
她心情不好。 | She is in a bad mood.
号码不对。 | The number is wrong.
老师表示同意。 | The teacher agreed.
你有没有时间？ | Do you have time?
你吃饭了没有？ | Have you eaten?
你不是去过北京吗？ | You've been to Beijing, right?
这家饭馆不错。 | This restaurant is good.
这家饭馆不错。 | This restaurant isn't bad.
我非常高兴。 | I'm very happy.
别人都走了。 | The others have all left.
没想到你来了。 | I'm surprised that you came.
我不得不走。 | I have to go.
他非去不可。 | He insists on going.
我不喜欢他。 | I dislike him.
他几乎不说话。 | He hardly speaks.
他十点才起床。 | He didn't get up until ten.
我差点儿没摔倒。 | I nearly fell.
这不可能。 | That's impossible.
禁止吸烟。 | No smoking.
别哭了。 | Stop crying.
对不起，我来晚了。 | Sorry, I'm late.
他不但会唱歌，还会跳舞。 | He can both sing and dance.
千万别迟到。 | Never be late.
他说英语。 | He speaks English.
"""


@pytest.mark.parametrize(("chinese", "english"), rows(KEPT))
def test_a_right_translation_gets_no_caution(compare, chinese, english):
    assert compare(chinese, english).cautions == []


def test_few_references_get_a_caution(compare):
    for pairs in (general_pairs(), [check.pair for check in read_checks(CHECKS)]):
        assert sum(bool(compare(*pair).cautions) for pair in pairs) < 0.05 * len(pairs)


@pytest.mark.parametrize(
    ("words", "english", "lost"),
    [
        ("三 本 书", "Three books", ""),
        ("三 本 书", "Some books", "三"),
        ("一 本 书", "The book", ""),
        ("两 个 人", "Both people", ""),
        ("第二十一 天", "The twenty-first day", ""),
        ("一百 年", "A hundred years", ""),
        ("6194", "Room 619", "6194"),
        ("12", "Room 120", "12"),
        ("1200万", "12 million", ""),
        ("1200万", "12,000,000", ""),
        ("1200万", "12 people", "1200万"),
        ("3", "3 million", "3"),
        ("3.5 公斤", "3.5 kilos", ""),
        ("八点半", "Half past eight", ""),
        ("八点半", "At eight", "八点半"),
        ("七点五十", "At ten to eight", ""),
        ("15 点", "At 3 p.m.", ""),
        ("5月", "In May", ""),
        ("5月", "You may go", "5月"),
        ("5月", "May I go?", "5月"),
        ("5 个 人", "You may go", "5"),
        ("5 个 人", "People came in May", "5"),
        ("三 个 士兵", "The soldiers march", "三"),
        ("两 个 人", "People waited a second.", "两"),
        ("三十 个 人", "Half of the people", "三十"),
        ("三十 分钟", "Half an hour", ""),
        ("十二 本 书", "Books came at noon", "十二"),
        ("三 分 之 二", "two-thirds", ""),
        ("三分之二", "Two thirds of them", ""),
        ("三分之二", "One third of them", "三分之二"),
        ("四分之三", "three-quarters", ""),
        ("五分之一", "a fifth", ""),
        ("八 年", "An eight-year search", ""),
        ("二十 年", "Two decades", ""),
        ("七 成", "70%", ""),
        ("几 十 个", "Dozens", ""),
        ("一米八二", "1.82 metres", ""),
        ("一米八二", "82 metres", "一米八二"),
        ("20 世纪 70 年代", "The 1970s", ""),
        ("iPhone 和 Anna", "iPhones", "Anna"),
        ("AI", "He said", "AI"),
        ("Jose", "José", ""),
        ("100km", "100 km", ""),
    ],
)
def test_what_the_english_lacks(words, english, lost):
    assert missing([Word(word, word) for word in words.split()], english) == lost.split()


@pytest.mark.parametrize("languages", ["zh-en", "zh-fr"])
@pytest.mark.parametrize(
    ("text", "japanese"),
    [
        ("私は学生です。", True),
        ("頑張って！", True),
        ("目的は何ですか？", True),
        ("彼は「行く」と言った。", True),
        ("奈雪の茶很好喝。", False),
        ("我喜欢ドラえもん。", False),
        ("她的名字叫さくら。", False),
        ("电影《となりのトトロ》很好看。", False),
        ("“ありがとう”表示感谢。", False),
    ],
)
def test_japanese_is_named(compare, languages, text, japanese):
    assert any("Japanese" in c for c in compare(text, "Text", languages).cautions) == japanese


def configured(shipped, **changes):
    core = shipped.core
    return Translator(Core(replace(core.config, **changes), core.vocabulary, core.engine))


def test_a_loss_is_never_good(shipped):
    trusting = configured(shipped, fair_from=0.0, good_from=0.0)
    lab = Lab(trusting, "我有三本书。")
    whole, cut = lab.force("I have three books."), lab.force("I have four books.")
    assert (whole.verdict, whole.cautions) == ("good", [])
    assert (cut.verdict, cut.cautions) == ("fair", ["The English lacks 三."])
    assert trusting.translate("私は学生です。").sentences[0].verdict == "fair"


def test_a_saying_is_missing_as_far_as_its_gloss_is(compare):
    def lacking(english):
        return compare("一举两得", english).measures["missing"].value

    assert lacking("Kill two birds with one stone") == 0 < 0.5 < lacking("Two") < lacking("Hi") == 1


def test_the_beam_prefers_the_translation_that_loses_less(shipped):
    sources = [check.pair.source for check in read_checks(CHECKS)[:70]]
    unpenalised = configured(shipped, penalties={}).core.translate(sources, 5)
    penalised = shipped.core.translate(sources, 5)
    changed = [
        (a, b)
        for a, b in zip(unpenalised, penalised, strict=True)
        if a.best.tokens != b.best.tokens
    ]
    assert changed
    for likeliest, chosen in changed:
        first, *rest = Lab(shipped, "".join(chosen.given.typed)).candidates()
        [other] = [each for each in rest if each.text == likeliest.sentence.text]
        assert first.text == chosen.sentence.text and first.penalty < other.penalty


def test_a_model_without_weights_trusts_its_confidence(shipped):
    [old] = configured(shipped, evidence_weights={}).core.translate(["我喜欢猫。"], 1)
    assert old.judgement.trust == old.sentence.confidence


def test_every_measure_has_a_name_for_the_lab(shipped):
    named = set()
    for model, text in (shipped, "我喜欢猫。"), (Translator.load("en-zh"), "I like cats."):
        evidence = Lab(model, text).decoded.judgement.evidence
        assert set(model.core.config.evidence_weights) - {"bias"} <= set(evidence)
        named |= set(evidence)
    assert named == set(MEASURES)


def test_the_table_learns_translations_and_what_negates():
    made = [
        ("猫 睡觉", "The cat sleeps"),
        ("狗 睡觉", "The dog sleeps"),
        ("猫 不 吃", "The cat won't eat"),
    ]
    made += [
        ("狗 不 吃", "The dog does not eat"),
        ("猫 吃", "Kitty eats"),
        ("狗 不错", "A good dog"),
    ]
    found = translations.fit([(chinese.split(), english) for chinese, english in made * 10])
    assert set(found["猫"].translations) == {"cat", "kitty"} and found["猫"].reliability > 0.9
    assert (found[table.PHRASE + "不"].negative, found[table.PHRASE + "不错"].negative) == (1, 0)


@pytest.mark.slow
def test_translating_loads_no_library_for_fitting():
    script = (
        "import sys, nmt; nmt.Translator.load('zh-en').translate('我不是不喜欢你。');"
        "assert not {'sklearn', 'lemminflect'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def judged(count, seed=0):
    """Outputs that are equally confident, and mostly wrong where "missing" is high."""
    draw, outputs, kept = random.Random(seed), [], []
    for _ in range(count):
        lacking, confidence = draw.uniform(0, 4), draw.uniform(0.6, 0.7)
        kept.append(draw.random() < 1 / (1 + math.exp(3 * (lacking - 2))))
        evidence = {"missing": Measure(lacking), "backwards": Measure(kept[-1] + draw.random())}
        judgement = Judgement(confidence, evidence, confidence, [], "")
        outputs.append(Output(REFERENCE.target if kept[-1] else "zzz", confidence, [judgement]))
    return outputs, kept


REFERENCE = Pair("", "the cat sleeps on the sofa")


def trusts(config, outputs):
    return [weighed(output.judgements[0].evidence, config.evidence_weights) for output in outputs]


def test_a_verdict_fitted_on_checks_holds_on_others():
    config, _ = fitted(ModelConfig(), *judged(600))
    assert set(config.evidence_weights) == {"missing", "bias"}
    outputs, kept = judged(2000, seed=1)
    rated = list(zip(trusts(config, outputs), kept, strict=True))
    good = [own for trust, own in rated if trust > config.good_from]
    poor = [own for trust, own in rated if trust <= config.fair_from]
    assert min(len(good), len(poor)) > 300
    assert sum(good) > 0.9 * len(good) and sum(poor) < 0.35 * len(poor)


def test_evidence_that_tells_nothing_vouches_for_nothing():
    outputs, kept = judged(600)
    blurred = [own if n % 3 else not own for n, own in enumerate(kept)]
    _, verdicts = fitted(ModelConfig(), outputs, blurred)
    assert len(verdicts["good"]) < 30


def test_few_pairs_set_thresholds_on_the_confidence():
    texts = ["zzz", "the cat sleeps", REFERENCE.target]
    outputs = [
        Output(texts[n // 10], n / 30, [Judgement(n / 30, {}, 0, [], "")]) for n in range(30)
    ]
    config = calibrated(ModelConfig(), outputs, [REFERENCE] * 30)
    assert (config.fair_from, config.good_from, config.evidence_weights) == (0.333, 0.667, {})
    assert calibrated(ModelConfig(), outputs[:10] * 3, [REFERENCE] * 30).fair_from == 1
    assert calibrated(ModelConfig(), outputs[:5], [REFERENCE] * 5) == ModelConfig()


def test_many_pairs_fit_the_weights_too():
    outputs, kept = judged(400)
    config = calibrated(ModelConfig(), outputs, [REFERENCE] * 400)
    good = [
        own for t, own in zip(trusts(config, outputs), kept, strict=True) if t > config.good_from
    ]
    assert config.evidence_weights["missing"] < -1 and sum(good) > 0.8 * len(good) > 100


def test_a_parents_verdict_stays_unless_many_pairs_refute_it():
    outputs, _ = judged(400)
    sound = ModelConfig(
        evidence_weights={"missing": -2.0, "bias": 4.0}, fair_from=0.5, good_from=0.9
    )
    careless, hopeless = replace(sound, fair_from=0.01), replace(sound, good_from=1.0)
    assert calibrated(sound, outputs, [REFERENCE] * 400) == sound
    for parent in (careless, hopeless):
        assert calibrated(parent, outputs[:100], [REFERENCE] * 100) == parent
        config = calibrated(parent, outputs, [REFERENCE] * 400)
        assert 0.2 < config.fair_from <= config.good_from < 0.9


@pytest.mark.slow
def test_each_model_stores_its_own_thresholds(toy, lstm):
    stored = [json.loads((f / "model.json").read_text("utf-8"))["config"] for f in (toy, lstm)]
    assert 0 < stored[0]["good_from"] <= 1 and stored[0]["good_from"] != stored[1]["good_from"]
    assert Translator.load("toy").translate("ka mo ti").sentences[0].verdict


def test_each_reference_passes_its_check():
    checks = read_checks(CHECKS)
    assert all(check.passes(check.pair.target) and not check.passes("Hm.") for check in checks)


@pytest.mark.slow
def test_the_shipped_verdict_sorts_translations(shipped):
    checks = read_checks(CHECKS)[::2]
    outputs = translate_pairs(shipped, [check.pair for check in checks])
    rated = [(o.judgements[0], c.passes(o.text)) for c, o in zip(checks, outputs, strict=True)]
    best = [kept for _, kept in sorted(rated, key=lambda row: -row[0].trust)[: len(rated) // 5]]
    poor = [kept for judgement, kept in rated if judgement.verdict == "poor"]
    assert sum(best) > 0.8 * len(best) and sum(poor) < 0.4 * len(poor)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a\tb\n", "Line 1"),
        ("\nA\t好\tchat\t(\t-\n", "Line 2"),
        ("A\t好\tchat\ta\t-\n", "200 checks"),
    ],
)
def test_bad_checks_leave_the_model_as_it_was(tiny, tmp_path, content, cause):
    before = (tiny / checkpoint.DESCRIPTION).read_bytes()
    (tmp_path / "checks.tsv").write_text(content, encoding="utf-8")
    with pytest.raises(NmtError, match=cause):
        refit("tiny", tmp_path / "checks.tsv")
    assert (tiny / checkpoint.DESCRIPTION).read_bytes() == before


CAPTIONS = {
    "order": {"saw": "看见", "park": "公园", "yesterday": "昨天"},
    "measure": {"three": "三", "books": "书"},
    "dictionary": {"hedgehog": "刺猬"},
    "question": {"Where": "哪里"},
    "failure": {"didn't": "没有"},
}


@pytest.mark.parametrize("stop", STOPS)
def test_the_tours_captions_are_true(shipped, vocabulary, stop):
    lab = Lab(shipped, STOPS[stop])
    rows = zip(lab.sentence.target, lab.sentence.attention, strict=True)
    found = {word: lab.sentence.source[row.index(max(row))] for word, row in rows}
    named = CAPTIONS[stop]
    assert [(w, s) for w, s in found.items() if w in named] == list(named.items())
    for caption in (say(TOUR[stop][1], language) for language in NAMES):
        assert all(w in caption and s in caption for w, s in named.items())
    match stop:
        case "order":
            assert sorted(named.values(), key=STOPS[stop].index) == list(named.values())[::-1]
        case "measure":
            assert "本" in lab.sentence.source and "本" not in found.values()
        case "dictionary":
            [step] = [step for step in lab.steps() if step.written.label == "hedgehog"]
            assert not vocabulary.pieces.word_id("hedgehog") and step.dictionary_share > 0.5
        case "question":
            assert lab.sentence.target[0] == "Where" and lab.sentence.source[-3] == "哪里"
        case "failure":
            assert lab.sentence.text == "I didn't believe you." and lab.sentence.confidence > 0.7
            assert "negation" in lab.sentence.cautions[0] and lab.sentence.verdict != "good"
            assert "不" in lab.sentence.source and "不" not in found.values()
