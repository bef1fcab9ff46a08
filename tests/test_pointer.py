from dataclasses import replace

import numpy as np
import pytest
from toy import LONG, RECIPE, batch_of, small_network

from nmt.model.pointer.attention import BahdanauAttention
from nmt.model.pointer.loss import sampled_logits
from nmt.quiet import tf
from nmt.text.pieces import START
from nmt.text.vocabulary import stack

pytestmark = pytest.mark.slow


def test_attention_is_bahdanaus_equation():
    rng, layer = np.random.default_rng(0), BahdanauAttention(5)
    state, annotations = rng.normal(size=(1, 4)).astype("f"), rng.normal(size=(1, 3, 6)).astype("f")
    present, no_coverage = np.array([[True, True, False]]), np.zeros((1, 3, 8), "f")
    weights, _ = layer(state, layer.keys(annotations), present, no_coverage)
    w, b, u, v = (
        np.array(x)
        for x in (layer.query.kernel, layer.query.bias, layer.key.kernel, layer.score.kernel)
    )
    scores = np.exp(np.tanh(state @ w + b + annotations[0, :2] @ u) @ v)[:, 0]
    np.testing.assert_allclose(weights[0], [*scores / scores.sum(), 0], atol=1e-6)


def test_the_query_has_read_the_last_token(vocabulary):
    """At the first step there is no coverage, so only the query can tell two tokens apart."""
    network = small_network(vocabulary)
    _, memory, state = network.encode(batch_of(vocabulary, network, LONG, LONG).source)
    step, _ = network.step(state, tf.constant([START, 600]), memory)
    assert np.abs(np.subtract(*step["attention"])).max() > 1e-3


def test_evidence_tells_a_gloss_that_goes_on_from_one_that_has_ended(vocabulary):
    network, source = small_network(vocabulary), vocabulary.encode(["哥斯达黎加", "猫"])
    _, memory, _ = network.encode(tf.nest.map_structure(tf.constant, stack([source])))
    tokens = tf.constant([[source.offered[word] for word in ("Costa", "Rica", "cat")]])
    _, _, [evidence] = network._read(tokens, memory)
    _, in_gloss, unfinished = np.split(np.array(evidence), 3, -1)
    assert in_gloss.tolist() == [[1, 0, 0], [1, 0, 0], [0, 1, 0]]
    assert unfinished.tolist() == [[1, 0, 0], [0, 0, 0], [0, 0, 0]]


def test_the_sampled_softmax_has_the_whole_ones_sum_on_average():
    rng = np.random.default_rng(0)
    readout, table, bias = (rng.normal(size=s).astype("f") for s in ((1, 2, 5), (42, 5), 42))
    whole, sums = readout @ table.T + bias, []
    for repeats in range(1, 5):  # the same pieces, with each of the four draws
        pieces = np.array([[8, 5] + [5] * repeats], np.int32)
        logits, columns = map(np.array, sampled_logits(pieces, readout, table, bias, 4))
        assert logits.shape[-1] <= 13
        np.testing.assert_allclose(logits[..., columns[0, :2]], whole[..., [8, 5]], atol=1e-5)
        sums.append(np.exp(logits).sum(-1))
    np.testing.assert_allclose(np.mean(sums, 0), np.exp(whole).sum(-1), rtol=1e-4)


def test_only_training_samples_the_softmax(vocabulary):
    network = small_network(vocabulary, dropout=0)
    batch = batch_of(vocabulary, network, LONG)[:3]

    def loss(stride, training):
        return float(network.loss(*batch, replace(RECIPE, softmax_stride=stride), training)[1])

    assert loss(4, training=False) == loss(1, training=False) != loss(4, training=True)
    assert loss(4, training=True) == pytest.approx(loss(1, training=True), rel=0.05)


def test_the_sampled_softmax_takes_mixed_precision():
    readout, table, bias = tf.ones((1, 1, 4), tf.bfloat16), tf.ones((8, 4)), tf.zeros(8)
    logits, _ = sampled_logits(tf.constant([[4]]), readout, table, bias, 4)
    np.testing.assert_allclose(logits, [[[4 + np.log(4), 4]]], rtol=1e-6)
