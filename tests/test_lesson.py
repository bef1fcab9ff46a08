"""What the Learn page and the teacher's guide say of the shipped models."""

import json
import re
from dataclasses import asdict
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from lxml import etree

from nmt import Lab, Translator
from nmt.corpus import Pair, general_pairs, hsk_corpus
from nmt.evaluation.scores import Output, evaluate, score
from nmt.lab.flow import flow
from nmt.lesson import measurements
from nmt.lesson.contexts import Contexts
from nmt.lesson.growing import lengths
from nmt.lesson.snapshots import Snapshots
from nmt.storage import checkpoint, store
from nmt.storage.store import BAHDANAU, LESSONS, LUONG, NO_ATTENTION, SHIPPED
from nmt.text.language import ENGLISH
from nmt.ui.learn.beyond import on_transformers
from nmt.ui.learn.page import EXAMPLES
from nmt.ui.learn.reading import CAN, WILL
from nmt.views.figures.network import diagram

PARK, BOOK, WHERE = EXAMPLES
STORED = measurements.stored()
load = cache(Translator.load)


def peaks(sentence):
    rows = zip(sentence.target, sentence.attention, strict=True)
    return {word: sentence.source[np.argmax(row)] for word, row in rows}


def test_the_three_were_trained_alike_with_no_guidance_and_no_dictionary():
    folders = list(map(store.find, LESSONS[:3]))
    configs = [checkpoint.read_config(folder) for folder in folders]
    assert [(c.architecture, c.attention, c.dictionary) for c in configs] == [
        ("bahdanau", False, False),
        ("bahdanau", True, False),
        ("luong", True, False),
    ]
    own = {"architecture": "luong", "attention": True, "fair_from": None, "good_from": None}
    assert all(asdict(config) | own == asdict(configs[0]) | own for config in configs)
    records = [json.loads((f / "model.json").read_bytes())["record"] for f in folders]
    for key in ("data", "recipe", "steps", "parent"):
        assert records[0][key] == records[1][key] == records[2][key]
    recipe = records[0]["recipe"]
    assert not any(recipe[key] for key in ("guidance", "swapped", "dictionary_pairs", "frames"))


@pytest.mark.parametrize("name", [*LESSONS, SHIPPED])
def test_the_stored_scores_are_those_of_these_weights(name):
    assert STORED.models[name].sha256 == measurements.digest(store.find(name))


def test_the_papers_model_translates():
    assert STORED.models[BAHDANAU].bleu >= 22
    plain, attending = (evaluate(load(name), general_pairs()).bleu for name in LESSONS[:2])
    assert attending > max(30, plain + 3)


@pytest.mark.parametrize(("word", "near"), [("昨天", "昨晚"), ("可以", "能"), ("妈妈", "母亲")])
def test_words_that_are_used_alike_have_similar_vectors(word, near):
    assert Lab(load(BAHDANAU), PARK).neighbours(word)[0].word == near


def test_unknown_words_are_all_one_to_the_small_models():
    journey = Lab(load(BAHDANAU), "貔貅和鸬鹚").journey()
    assert journey.known == [False, True, False, True] and journey.ids[0] == journey.ids[2]


@pytest.mark.parametrize("name", [BAHDANAU, LUONG, SHIPPED])
def test_the_diagrams_numbers_follow_from_each_other(name):
    found = flow(Lab(load(name), PARK))
    powers = np.exp(found.scores)
    np.testing.assert_allclose(found.attention, powers / powers.sum(1, keepdims=True), atol=1e-5)
    np.testing.assert_allclose(found.contexts, found.attention @ found.annotations, atol=1e-4)
    if name != SHIPPED:
        np.testing.assert_array_equal(found.annotations, np.hstack([found.forward, found.backward]))
    if name == LUONG:  # query times key
        np.testing.assert_allclose(found.scores, found.states[1:] @ found.annotations.T, atol=1e-3)


def test_each_direction_knows_only_its_own_side():
    her, him = (flow(Lab(load(BAHDANAU), text)) for text in (PARK, PARK.replace("她", "他")))

    def changed(part):
        return list(np.flatnonzero(np.abs(getattr(her, part) - getattr(him, part)).max(1) > 1e-5))

    assert changed("embeddings") == [6] and changed("forward") == [6, 7, 8]
    assert changed("backward") == list(range(7))


def test_the_readout_of_an_annotation_shows_only_its_forward_half():
    """The guide's second answer."""
    config = checkpoint.read_config(store.find(BAHDANAU))

    def readouts(text):
        found = flow(Lab(load(BAHDANAU), text))
        root = etree.fromstring(diagram(found, config, 860, lambda message, **_: message).svg)
        parts = "forward", "backward", "annotation"
        return found, *(root.xpath(f"//*[@data-part='{part}']/@data-value") for part in parts)

    (her, *hers), (him, *his) = readouts(PARK), readouts(PARK.replace("她", "他"))
    assert all(np.abs(her.annotations - him.annotations).max(1) > 1e-5)
    assert hers[2] == hers[0] and hers[2][:6] == his[2][:6] and hers[2][6] != his[2][6]
    assert hers[1][5] != his[1][5] and hers[1][7:] == his[1][7:]


def test_a_word_in_pieces_has_the_mean_of_its_steps():
    """So chapter 8, which shows steps, has other numbers than chapter 5, and says so."""
    found = flow(Lab(load(LUONG), "我去看奶奶。"))
    starts = [i for i, token in enumerate(found.written) if not token.startswith("-")]
    means = [found.attention[start:end].mean(0) for start, end in pairwise(starts)]
    assert len(starts) < len(found.written) and "shows their mean" in on_transformers()
    np.testing.assert_allclose(means, found.sentence.attention, atol=1e-4)


def test_without_attention_every_step_gets_the_one_vector_that_is_drawn():
    found = flow(Lab(load(NO_ATTENTION), PARK))
    first, *_ = lengths(load(NO_ATTENTION), load(BAHDANAU), PARK, 5)
    np.testing.assert_allclose(found.contexts, [first.summary] * len(found.written), atol=1e-5)


@pytest.mark.parametrize("text", EXAMPLES)
def test_attention_keeps_more_of_a_growing_sentence(text):
    own, *longer = lengths(load(NO_ATTENTION), load(BAHDANAU), text, 5)
    pairs = [Pair(one.text, f"{one.added} {own.attending.text}") for one in longer]
    plain, attending = (
        score([Output(getattr(one, side).text) for one in longer], pairs, ENGLISH).chrf
        for side in ("no_attention", "attending")
    )
    assert plain + 10 < attending < 90


def test_length_costs_both_models_and_the_one_without_attention_more():
    plain, attending = (np.array([*STORED.models[m].bleu_by_length.values()]) for m in LESSONS[:2])
    shares, gaps = plain / attending, attending - plain
    assert all(np.diff(attending) < 0) and shares[0] > 0.8 and shares[-1] < 0.55
    assert 0 < gaps[-1] - gaps[0] < 3


def test_attention_starts_even_and_is_learned():
    finished = load(BAHDANAU).translate(PARK).sentences[0]
    stages = Snapshots(store.find(BAHDANAU)).stages(PARK, finished.text, 5)
    assert [stage.steps for stage in stages] == [growth.steps for growth in STORED.snapshots]
    np.testing.assert_allclose(stages[0].forced.attention, 1 / len(finished.source), atol=0.05)
    np.testing.assert_allclose(stages[-1].forced.attention, finished.attention, atol=1e-4)
    for part in (1, 2):  # BLEU, and pointing accuracy
        assert all(np.diff([growth[part] for growth in STORED.snapshots]) > 0)
    assert STORED.snapshots[-1].pointing < 35
    # The guide's fourth exercise.
    links = {"saw": "看见", "her": "她", "park": "公园", "yesterday": "昨天"}
    aligned = next(stage for stage in stages if links.items() <= peaks(stage.forced).items())
    assert (aligned.steps, aligned.own) == (691, "I saw her park yesterday.")


def test_only_the_additive_score_has_weights():
    config = checkpoint.read_config(store.find(BAHDANAU))
    inputs = config.decoder_units + 2 * config.encoder_units
    assert STORED.models[BAHDANAU].scoring_weights == (inputs + 2) * config.attention_units == 65792
    assert STORED.models[LUONG].scoring_weights == 0


def test_the_dot_product_translates_as_well_and_points_better():
    additive, dot = STORED.models[BAHDANAU], STORED.models[LUONG]
    assert abs(additive.bleu - dot.bleu) < 1 and dot.pointing > additive.pointing + 5


def test_can_mostly_parts_from_will():
    def sense(use):
        found = re.search(r"(?i)\b(can)|\bwill|'ll|won't", use.english)
        return found and ("can" if found[1] else "will")

    contexts = Contexts(load(SHIPPED), [pair for pair in hsk_corpus().pairs if "会" in pair.source])
    can, will = contexts.ranked(CAN, 1)[1:], contexts.ranked(WILL, 2)[1:]
    assert {*map(sense, can[:5])} - {None} == {"can"} and "can" not in map(sense, will[:5])
    same = [
        sense(use) == next(filter(None, map(sense, contexts.ranked("".join(use.words), use.place))))
        for use in filter(sense, can)
    ]
    assert len(same) > 20 and 0.7 < np.mean(same) < 1


def test_guided_attention_is_tidier_and_neither_map_is_proof():
    assert STORED.models[SHIPPED].pointing > STORED.models[BAHDANAU].pointing + 30
    labs = {m: [Lab(load(m), text) for text in EXAMPLES] for m in (BAHDANAU, SHIPPED)}
    soft, guided = (
        np.mean([max(row) for lab in own for row in lab.sentence.attention])
        for own in labs.values()
    )
    assert soft < 0.65 and guided > 0.8
    for own in labs.values():
        assert any(False in lab.occlusion().agrees for lab in own)


def test_the_guides_answers():
    lab = Lab(load(BAHDANAU), WHERE)
    assert (lab.sentence.text, peaks(lab.sentence)["Where"]) == ("Where do you live?", "哪里")
    scores, attention = lab.steps()[0][2:4]
    assert (shown := [round(e, 1) for e in scores]) == [7.5, 9.2, 8.8, 11.9, 7.8, 6.1]
    assert [round(a, 2) for a in (np.exp(11.9) / np.exp(shown).sum(), attention[3])] == [0.87, 0.88]
    *_, longest, _ = lengths(load(NO_ATTENTION), load(BAHDANAU), PARK, 5)
    assert len(longest.no_attention.source) == 31 and longest.summary.shape == (256,)
    for word in ("coffee", "car"):
        assert word in longest.attending.text and word not in longest.no_attention.text
    assert "friend" not in longest.attending.text
    park = Lab(load(BAHDANAU), PARK)
    assert park.move(0, 6).text == "She saw her in the park yesterday."
    (falls, agrees), words = park.occlusion(), park.sentence.target
    assert [w for w, same in zip(words, agrees, strict=True) if not same] == ["in", "the", "."]
    assert peaks(park.sentence)["the"] == "昨天"
    assert park.sentence.source[np.argmax(falls[words.index("the")])] == "公园"
