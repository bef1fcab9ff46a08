"""What the chapters on the Transformer, and the guide's answers, say of `lesson:transformer`."""

import json
import re

import numpy as np
import pytest
from lxml import etree
from test_lab_page import link_of
from test_learn_page import layer_of, learn, pictures  # noqa: F401

from nmt import Lab, NmtError, Translator
from nmt.corpus import general_pairs
from nmt.evaluation.scores import evaluate
from nmt.lab import heads, sampling
from nmt.lab.flow import transformer_flow
from nmt.lesson import measurements, roles
from nmt.lesson.orders import orders
from nmt.storage import store
from nmt.ui.learn.page import EXAMPLES

# ruff: noqa: F811
PARK, BOOK, WHERE = EXAMPLES
STORED = measurements.stored()
ALIGNING = [own[:3] for own in STORED.heads if own.share >= roles.NAMED_FROM]


@pytest.fixture(scope="module")
def model():
    return Translator.load(store.TRANSFORMER)


@pytest.fixture(scope="module")
def lab(model):
    return Lab(model, PARK)


def texts(element):
    return element.xpath(".//*[@font-size]/text()")


def test_it_had_the_same_pairs_and_is_no_worse_than_the_papers_model(model):
    own, other = (
        json.loads((store.find(name) / "model.json").read_bytes())["record"]
        for name in (store.TRANSFORMER, store.BAHDANAU)
    )
    assert own["data"] == other["data"] and own["recipe"]["epochs"] == other["recipe"]["epochs"]
    assert (model.core.config.layers, model.core.config.heads) == (3, 4)
    assert STORED.models[store.TRANSFORMER].bleu >= STORED.models[store.BAHDANAU].bleu


def test_the_pictures_numbers_follow_from_each_other(model, lab):
    flow, weights = transformer_flow(lab.core, lab.decoded), model.weights()
    scores = flow.queries @ flow.keys.swapaxes(2, 3)
    np.testing.assert_allclose(sampling.tempered(scores, 32**0.5), flow.heads.encoder, atol=1e-5)
    np.testing.assert_allclose(flow.positions[3, :2], [np.sin(3), np.cos(3)], atol=1e-5)
    journey = lab.journey()
    embedded = journey.embeddings[journey.mask] * 128**0.5
    np.testing.assert_allclose(flow.encoder[0] - flow.positions, embedded, atol=1e-4)
    np.testing.assert_allclose(flow.encoder[-1], journey.annotations[journey.mask], atol=1e-4)
    second = flow.encoder[2] @ weights["network/encoder_1_self_W_K/kernel"]
    np.testing.assert_allclose(second, np.hstack(flow.keys[1]), atol=1e-4)
    p = sampling.tempered(flow.decoder[-1] @ weights["network/target_embedding/embeddings"].T, 1)
    written = p[range(len(p)), lab.decoded.best.tokens]
    np.testing.assert_allclose(written, flow.probabilities, atol=1e-4)


def test_scaling_keeps_the_softmax_soft(pictures):
    """The guide's seventh answer."""
    for scaling in "on", "off":
        learn(chapter="self-attention", text=WHERE, scaling=scaling)
    scaled, unscaled = (texts(layer_of(picture, 0)) for picture in pictures)
    assert scaled[1:7] == ["2.7", "0.5", "6%", "16.5", "2.9", "69%"]
    assert unscaled[1:5] == ["2.7", "0%", "16.5", "100%"]
    assert "if it did not scale" in pictures[1].frames[0].caption


def test_the_named_heads_align_other_sentences_too(model):
    measured = {own[:3]: own for own in roles.measure(model.core, general_pairs())}
    assert len(measured) == len(STORED.heads) == 36 and len(ALIGNING) == 6
    assert all(measured[head][3:] > ("alignment", roles.NAMED_FROM) for head in ALIGNING)
    assert {measured[head].name for head in ALIGNING} == {"alignment"}


def test_each_head_has_a_frame_and_only_a_measured_one_a_name(pictures):
    learn(chapter="heads")
    [picture] = pictures
    assert len(etree.fromstring(picture.svg).xpath("//@data-frame")) == len(picture.frames) == 36
    assert sum("Alignment" in frame.caption for frame in picture.frames) == len(ALIGNING)
    assert picture.frames[picture.opening].caption.startswith("Cross-attention, layer 3, head 3")


def test_silencing_heads(lab, pictures):
    """The guide's eighth answer."""
    changed = {
        head: text
        for head in heads.every_head(lab.core.config)
        if (text := lab.without_heads([head]).text) != lab.sentence.text
    }
    assert changed.keys() == {("cross", 2, 0), ("cross", 2, 1)}
    assert changed["cross", 2, 0] == "I saw her in the park."
    test = learn(chapter="heads", silenced="cross-2-0,nonsense,cross-2-0")
    assert link_of(test)["silenced"] == "cross-2-0"
    assert "I saw her in the park." in texts(etree.fromstring(pictures[-1].svg))
    next(button for button in test.button if button.label == "The alignment heads").click().run()
    assert len(link_of(test)["silenced"].split(",")) == len(ALIGNING)
    assert not {"saw", "park", "her"} & {*lab.without_heads(ALIGNING).target}


def test_without_positions_every_order_is_one_sentence(model, lab):
    (own, bag), *others = orders(lab, 5)
    assert len(others) == 3
    for placed, unplaced in others:
        assert sorted(placed.places) == own.places and placed.places[-1] == 7
        assert unplaced.text == bag.text
        np.testing.assert_allclose(unplaced.annotations, bag.annotations[placed.places], atol=1e-4)
        assert not np.allclose(placed.annotations, own.annotations[placed.places], atol=0.1)
    blind = Translator(heads.without_positions(model.core))
    assert evaluate(blind, general_pairs()).bleu < evaluate(model, general_pairs()).bleu - 10
    # The guide's ninth answer.
    found = [
        [one.text for one in orders(Lab(model, t), 5)[0]] for t in ("她看见了他。", "他看见了她。")
    ]
    assert found == [["She saw him.", "She saw him."], ["He saw her.", "She saw him."]]
    with pytest.raises(NmtError, match="two different words"):
        orders(Lab(model, "猫。"), 5)


def test_a_later_word_changes_no_earlier_row(pictures):
    """The guide's tenth answer."""
    for fed in "", "I saw her at the park today.":
        learn(chapter="mask", fed=fed)
    own, other = (etree.fromstring(p.svg).xpath("//*[@data-from][*[@fill]]") for p in pictures)
    assert [len(row.xpath("*[@fill='#bbbbbb']")) for row in own] == list(range(8, -1, -1))
    numbers = (
        [re.findall(r"[\d.]{3,}", " ".join(r.itertext())) for r in rows] for rows in (own, other)
    )
    assert [a == b for a, b in zip(*numbers, strict=True)] == [True] * 6 + [False] * 3


@pytest.mark.parametrize("layer", ["0", "2"])
def test_every_part_of_the_block_has_its_equation(layer, pictures):
    learn(chapter="block", **{"shown-layer": layer})
    diagram, four = pictures
    root = etree.fromstring(diagram.svg)
    assert set(root.xpath("//@data-part")) == set(root.xpath("//@data-row")) == {*diagram.equations}
    assert max(map(int, root.xpath("//@data-from"))) == len(diagram.frames) - 2
    assert f"Decoder {int(layer) + 1} of 3" in texts(root)
    for _, markup in (equation for own in diagram.equations.values() for equation in own):
        assert not {"\\", "$"} & {*"".join(etree.fromstring(markup).itertext())}
    assert {*store.LESSONS} <= {*texts(etree.fromstring(four.svg))}


def test_the_temperature_and_the_samples(model, lab):
    """With the guide's last answer."""
    for temperature, expected in (1, [0.53, 0.3]), (0.5, [0.75, 0.23]):
        step = sampling.next_tokens(lab.core, lab.decoded, temperature, 2)[3]
        assert [(c.label, round(c.probability, 2)) for c in step] == [
            *zip(["at", "in"], expected, strict=True)
        ]
    given = lab.decoded.given
    assert {*sampling.samples(lab.core, given, 0.01, 5, 0)} == {model.translate(PARK, 1).text}
    drawn = sampling.samples(lab.core, given, 1, 300, 0)
    assert drawn == sampling.samples(lab.core, given, 1, 300, 0)
    begun = [text.split()[3:4] for text in drawn if text.startswith("I saw her ")]
    assert begun.count(["at"]) / len(begun) == pytest.approx(0.53, abs=0.1)


def test_without_the_encoder_the_sentence_makes_no_difference(model, lab):
    cross = [head for head in heads.every_head(lab.core.config) if head[0] == "cross"]
    assert (
        lab.without_heads(cross).text == Lab(model, "你明天几点去学校？").without_heads(cross).text
    )


def test_a_lecture_opens_on_its_first_chapter_and_follows_the_chapter():
    test = learn(chapter="transformers").button(key="next-chapter").click().run()
    assert test.button_group(key="lecture").value == link_of(test)["chapter"] == "self-attention"
    assert len(test.button_group(key="chapter").options) == 6
    test.button_group(key="lecture").set_value("vectors").run()
    assert link_of(test)["chapter"] == "vectors" and "lecture" not in link_of(test)
