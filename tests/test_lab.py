from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from nmt import Lab, NmtError, Translator
from nmt.corpus import general_pairs
from nmt.evaluation.scores import score, translate_pairs
from nmt.inference.assembly import _as_typed
from nmt.lab import doubts, steering
from nmt.storage import checkpoint, store
from nmt.text.language import ENGLISH

TEXT = "我昨天在公园看见了一只刺猬。"


@pytest.fixture(scope="module")
def lab(shipped):
    return Lab(shipped, TEXT)


def peaks(sentence):
    return {
        word: sentence.source[np.argmax(row)]
        for word, row in zip(sentence.target, sentence.attention, strict=True)
    }


def test_the_lab_studies_the_very_translation(lab, shipped):
    assert [lab.sentence] == shipped.translate(TEXT).sentences and not lab.sentence.edited


def test_the_steps_hold_the_papers_equations(lab):
    steps, annotations = lab.steps(), lab.journey().annotations[: len(lab.sentence.source)]
    assert [step.written.label for step in steps][1:] == [*lab.sentence.target[1:], "</s>"]
    for step, row in zip(steps, lab.sentence.attention, strict=False):
        np.testing.assert_allclose(step.attention, row, atol=1e-4)
        np.testing.assert_allclose(np.exp(step.scores) / np.exp(step.scores).sum(), row, atol=1e-4)
        np.testing.assert_allclose(step.context, row @ annotations, atol=1e-3)
        chances = [choice.probability for choice in step.choices]
        assert len(chances) == 5 and chances == sorted(chances)[::-1] and sum(chances) < 1.001
    chances = [step.written.probability for step in steps]
    assert lab.sentence.probabilities == pytest.approx(chances[:-1], abs=1e-3)
    assert lab.sentence.confidence == pytest.approx(np.exp(np.log(chances).mean()), abs=1e-3)


def test_a_copied_word_comes_mostly_from_the_dictionary(shipped):
    steps = Lab(shipped, "刺猬在睡觉。").steps()
    shares = {step.written.label: step.dictionary_share for step in steps}
    assert shares["hedgehog"] > 0.5 > shares["</s>"]


def test_the_tree_has_the_winner_the_other_candidates_and_the_losers(lab):
    tree, candidates = lab.tree(), lab.candidates()
    assert [b.label for b in tree if b.fate == "won"] == [s.written.label for s in lab.steps()]
    assert {branch.fate for branch in tree} == {"won", "ended", "lost"}
    assert all(b.parent is None or b.parent < place for place, b in enumerate(tree))
    assert len(candidates) == sum(branch.label == "</s>" for branch in tree) == 5
    assert candidates[0].text == lab.sentence.text
    assert [c.score for c in candidates] == sorted((c.score for c in candidates), reverse=True)


def test_the_journey_pads_and_masks(lab):
    journey = lab.journey()
    assert journey.words == lab.sentence.source and journey.ids[-3:] == [2, 0, 0]
    assert journey.mask == [True] * len(journey.words) + [False] * 2
    assert journey.known == [word != "刺猬" for word in journey.words]
    assert journey.embeddings.shape == journey.annotations.shape == (len(journey.ids), 256)


def test_neighbours_are_the_nearest_by_cosine(lab, vocabulary):
    table = checkpoint.load(store.find("zh-en")).weights[
        "network/encoder/word_embedding/embeddings"
    ]
    table = table.astype(float) / np.linalg.norm(table.astype(float), axis=1, keepdims=True)
    nearest = np.argsort(-table[3:] @ table[vocabulary.words["爸爸"]])[1:9] + 3
    assert [vocabulary.words[n.word] for n in lab.neighbours("爸爸")] == list(nearest)
    assert lab.neighbours("貓") == lab.neighbours("猫")


def test_a_chosen_word_is_written_and_the_model_finishes(lab):
    steps = lab.steps()
    other = next(c for c in steps[1].choices if c != steps[1].written and c.label.isalpha())
    chosen = lab.choose(1, other.unit)
    assert chosen.target[:2] == [lab.sentence.target[0], other.label]
    assert chosen.edited and chosen.text.endswith(".")
    assert chosen.probabilities[1] == pytest.approx(other.probability, abs=1e-3)


@pytest.mark.parametrize(
    "prefix",
    [
        "Yesterday",
        "Yesterday,",
        "in the park",
        "I didn’t",
        "Zorglub",
        "A hedgehog",
        "<s> $5$",
        "猫 😀",
    ],
)
def test_a_translation_begins_with_its_prefix_as_typed(shipped, lab, prefix):
    first, second = shipped.translate(TEXT + "我喜欢猫。", prefix=prefix).sentences
    assert first.text == lab.begin(prefix).text and first.edited and not second.edited
    assert first.text.startswith(prefix) and not first.text[len(prefix) :][:1].isalnum()
    assert np.shape(first.attention) == (len(first.target), len(first.source))


def test_a_prefix_that_the_model_lengthens_loses_nothing():
    text, target = _as_typed(ENGLISH.chunks("Well-known cats"), "well", ENGLISH)
    assert (text, [chunk.text for chunk in target]) == ("well-known cats", ["Well-known", "cats"])


def test_forcing_the_models_own_translation_gives_its_own_numbers(lab):
    forced = lab.force(lab.sentence.text)
    assert not forced.edited and forced.target == lab.sentence.target
    np.testing.assert_allclose(forced.attention, lab.sentence.attention, atol=1e-4)
    assert forced.confidence == pytest.approx(lab.sentence.confidence, abs=1e-4)
    wrong = lab.force("I saw a banana in the park yesterday.")
    assert min(wrong.probabilities) == wrong.probabilities[3] < 0.01


@pytest.mark.parametrize("spaced", ["研究 生命", "研究生 命", "研究生命"])
def test_spaces_make_the_words(shipped, spaced):
    split = Lab(shipped, "研究生命").split(spaced)
    assert split.source[:-1] == spaced.split() and split.edited == (spaced != "研究 生命")


def test_moved_attention_changes_the_word(shipped):
    lab = Lab(shipped, "我有猫和狗。", beam=1)
    step = next(n for n, s in enumerate(lab.steps()) if s.written.label.startswith("cat"))
    moved = lab.move(step, lab.sentence.source.index("狗"))
    assert moved.edited and moved.target[:step] == lab.sentence.target[:step]
    assert moved.target[step].startswith("dog")
    # Of the steps themselves, since a word that takes two shows their mean.
    steer = steering.moved(step, lab.sentence.source.index("狗"))
    [decoded] = lab.core.decode([lab.decoded.given], 1, steer=steer)
    assert decoded.sentence.attention == moved.attention
    assert decoded.best.attention[step].tolist() == [word == "狗" for word in moved.source]


def test_hiding_a_word_takes_its_translation_away(lab):
    falls, agrees = lab.occlusion()
    source, target = lab.sentence.source, lab.sentence.target
    assert np.shape(falls) == (len(target), len(source) - 1)
    for english, chinese in ("hedgehog", "刺猬"), ("park", "公园"), ("yesterday", "昨天"):
        row = target.index(english)
        assert source[np.argmax(falls[row])] == chinese and agrees[row]
        assert max(falls[row]) == pytest.approx(lab.sentence.probabilities[row], abs=0.1)


def test_doubts(lab):
    sentence = replace(
        lab.sentence,
        source=["猫", "呢", "？", "</s>"],
        attention=[[0.9, 0.05, 0, 0.05], [0.96, 0.04, 0, 0]],
        probabilities=[0.31, 0.29],
    )
    assert doubts.find(sentence) == ([1], [1])


def test_edits_in_threads_leave_each_other_and_the_lab_alone(lab):
    edits = [lambda: lab.move(2, 0), lambda: lab.begin("He"), lambda: lab.force("A cat.")] * 3
    before, alone = lab.sentence, [edit().text for edit in edits]
    with ThreadPoolExecutor(4) as threads:
        assert [s.text for s in threads.map(lambda edit: edit(), edits)] == alone
    assert lab.sentence == before


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda lab: lab.choose(99, 500), "no step 99"),
        (lambda lab: lab.choose(0, 10**6), "cannot write"),
        (lambda lab: lab.move(0, -1), "no source word"),
        (lambda lab: lab.begin(" \u200b"), "at least one word"),
        (lambda lab: lab.force("cat " * 201), "201 words"),
        (lambda lab: lab.force("a" * 10**6), "limit of 200"),
        (lambda lab: lab.split("你 好"), "spaces only"),
        (lambda lab: lab.neighbours("刺猬"), "no embedding of its own"),
    ],
)
def test_a_bad_question(lab, ask, cause):
    with pytest.raises(NmtError, match=cause):
        ask(lab)


@pytest.mark.parametrize(
    ("text", "cause"), [("好。好。", "one sentence"), ("猫，" * 31, "62 words")]
)
def test_bad_text(shipped, text, cause):
    with pytest.raises(NmtError, match=cause):
        Lab(shipped, text)


def test_what_does_not_apply_says_so(lstm):
    lab = Lab(Translator.load("lstm"), "ka mo ti")
    assert all(s.attention == [] and s.dictionary_share is None for s in lab.steps())
    assert set(lab.occlusion().agrees) == {None} and lab.doubts().neglected == []
    for ask, cause in (
        (lambda: lab.move(0, 0), "no attention"),
        (lambda: lab.split("ka"), "no segm"),
    ):
        with pytest.raises(NmtError, match=cause):
            ask()


def test_confident_translations_are_better(shipped):
    pairs = general_pairs()
    ranked = sorted(zip(translate_pairs(shipped, pairs), pairs, strict=True), key=lambda r: r[0][1])
    least, most = (
        score(*zip(*third, strict=True), ENGLISH).chrf for third in (ranked[:33], ranked[-33:])
    )
    assert most > least + 10


def test_an_edit_that_changes_nothing_is_not_marked(lab):
    same = lab.choose(0, lab.steps()[0].written.unit), lab.begin(lab.sentence.target[0])
    assert same == (lab.sentence, lab.sentence)


def test_a_step_shows_a_character_not_its_byte(shipped):
    labels = [step.written.label for step in Lab(shipped, "百分之六十的人同意。").steps()]
    assert "%" in labels


def softmax(query, annotations, scores):
    powers = np.exp(scores - scores.max())
    return powers / powers.sum()


@pytest.mark.parametrize("model", ["zh-en", "lesson:bahdanau", "lesson:luong"])
def test_a_students_attention_is_what_translates(model):
    lab = Lab(Translator.load(model), "我有猫和狗。")
    assert lab.attend(softmax) == lab.sentence
    uniform = lab.attend(lambda query, annotations, scores: np.ones_like(scores) / len(scores))
    assert uniform.edited and np.allclose(uniform.attention, 1 / len(uniform.source))


def test_the_query_and_the_annotations_are_those_that_gave_the_scores():
    lab = Lab(Translator.load("lesson:luong"), "我有猫和狗。")
    assert lab.attend(lambda s, h, _: softmax(s, h, h @ s)) == lab.sentence


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda query, annotations, scores: None, r"shape \(3,\), not NoneType"),
        (lambda query, annotations, scores: scores[None], r"shape \(3,\), not \(1, 3\)"),
        (lambda query, annotations, scores: np.ones(3), "sum to 1, not to 3"),
        (lambda query, annotations, scores: [2, -1, 0], "from 0 to 1"),
        (lambda query, annotations, scores: scores * np.nan, "subtract the largest"),
    ],
)
def test_a_wrong_attention_function_is_told_why(shipped, function, cause):
    with pytest.raises(NmtError, match=cause):
        Lab(shipped, "猫。").attend(function)
