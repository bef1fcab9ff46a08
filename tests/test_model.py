from dataclasses import replace

import numpy as np
import pytest

from nmt.config import RETRAIN, ModelConfig
from nmt.inference.engine import Engine
from nmt.model import BahdanauAttention
from nmt.model.pointer.network import Network
from nmt.text.pieces import END, START, chunks
from nmt.quiet import keras, tf
from nmt.inference.search import Task, beam_search
from nmt.training.data.batches import make_batch
from nmt.training.data.examples import Example
from nmt.model.pointer.loss import batch_loss
from nmt.text.vocabulary import stack

SHORT = Example(["刺猬", "睡觉"], chunks("hedgehogs sleep"), [0, 1])
LONG = Example(
    "我 昨天 买 了 6194 本 书 。".split(),
    chunks("I bought 6194 books yesterday."),
    [0, 2, 4, 6, 1, 7],
)
SMALL = ModelConfig(embedding=16, encoder_units=8, decoder_units=12, attention_units=8)


def batch_of(vocabulary, *examples):
    return tf.nest.map_structure(tf.constant, make_batch(examples, vocabulary, 0, 0))


@pytest.fixture(scope="module", params=["gru", "lstm"])
def network(request, vocabulary):
    return Network(replace(vocabulary.sized(SMALL), cell=request.param))


def test_attention_is_bahdanaus_equation():
    rng, layer = np.random.default_rng(0), BahdanauAttention(5)
    state, annotations = rng.normal(size=(1, 4)).astype("f"), rng.normal(size=(1, 3, 6)).astype("f")
    weights = layer(state, layer.keys(annotations), np.array([[True, True, False]]))
    w, b, u, v = (
        np.array(x)
        for x in (layer.query.kernel, layer.query.bias, layer.key.kernel, layer.score.kernel)
    )
    scores = np.exp(np.tanh(state @ w + b + annotations[0, :2] @ u) @ v)[:, 0]
    np.testing.assert_allclose(weights[0], [*scores / scores.sum(), 0], atol=1e-6)


def test_padding_changes_no_loss(network, vocabulary):
    def summed(*examples):
        batch = batch_of(vocabulary, *examples)
        return np.array(batch_loss(network, batch, RETRAIN)) * np.count_nonzero(batch.target)

    np.testing.assert_allclose(summed(SHORT, LONG), summed(SHORT) + summed(LONG), rtol=1e-5)


def test_training_and_search_compute_the_same(network, vocabulary):
    source, target, _, _ = batch = batch_of(vocabulary, LONG)
    previous = np.array([[START, *target[0, :-1]]], np.int32)
    attention = network(source, previous)[1].attention
    step = Engine(network).stepper([vocabulary.encode(LONG.source)])
    steps = [step(np.array([0]), token) for token in previous.T]
    np.testing.assert_allclose([row[0] for _, row in steps], attention[0], atol=1e-5)
    surprise = -np.mean([log_p[0, token] for (log_p, _), token in zip(steps, target[0], strict=True)])
    assert surprise == pytest.approx(float(batch_loss(network, batch, RETRAIN)[1]), rel=1e-4)


def test_the_decoder_remembers_earlier_words(network, vocabulary):
    source = batch_of(vocabulary, LONG, LONG).source
    prediction, _ = network(source, np.array([[START, 500, 700], [START, 600, 700]], np.int32))
    assert not np.allclose(*prediction.logits[:, -1], atol=1e-3)


def test_the_encoder_keeps_to_what_cudnn_needs(network, vocabulary):
    rnn = network.encoder.rnn.forward_layer
    assert (rnn.recurrent_dropout, rnn.unroll, rnn.use_bias) == (0, False, True)
    assert (rnn.activation.__name__, rnn.recurrent_activation.__name__) == ("tanh", "sigmoid")
    assert getattr(rnn, "reset_after", True)
    present = np.array(batch_of(vocabulary, SHORT, LONG).source.words) > 0
    assert present[:, 0].all() and (np.diff(present.astype(int)) <= 0).all()


def test_mixed_precision_gives_nearly_the_same_loss(network, vocabulary):
    keras.config.set_dtype_policy("mixed_bfloat16")
    try:
        mixed = Network(network.config)
    finally:
        keras.config.set_dtype_policy("float32")
    mixed.assign(network.arrays())
    batch = batch_of(vocabulary, SHORT, LONG)
    np.testing.assert_allclose(
        batch_loss(mixed, batch, RETRAIN), batch_loss(network, batch, RETRAIN), rtol=0.02
    )
    [found] = beam_search(Engine(mixed).stepper([vocabulary.encode(SHORT.source)]), [Task(3)], 2)
    np.testing.assert_allclose(np.sum(found.ended[0].attention, -1), 1, atol=1e-5)


def test_the_winners_attention_is_that_of_a_forced_decode(shipped, vocabulary):
    sources = [vocabulary.encode(example.source) for example in (SHORT, LONG)]
    found = beam_search(shipped._decoding.engine.stepper(sources), [Task(30)] * 2, 5)
    for source, ((best, *_), _) in zip(sources, found, strict=True):
        forced = np.array([s.attention[0] for s in shipped._decoding.force([source], best.tokens)])
        rows = np.array(best.attention)
        assert best.tokens[-1] == END and not rows[:, forced.shape[1] :].any()
        np.testing.assert_allclose(rows[:, : forced.shape[1]], forced, atol=1e-4)


def test_a_new_length_needs_no_new_trace(shipped, monkeypatch):
    for name in ("encode", "step"):
        monkeypatch.setattr(Network, name, lambda *_: pytest.fail("traced again"))
    for clauses, beam in (1, 1), (3, 4), (7, 20):
        assert shipped.translate("我喜欢猫，" * clauses + "你呢？", beam).text


def test_clues_tell_a_gloss_that_goes_on_from_one_that_has_ended(network, vocabulary):
    source = vocabulary.encode(["哥斯达黎加", "猫"])
    memory, _ = network.encode(tf.nest.map_structure(tf.constant, stack([source])))
    last, matches = network._embed(
        tf.constant([[source.offered[w] for w in ("Costa", "Rica", "cat")]]), memory
    )
    [clues] = network.clues(last, matches, memory.annotations, memory.gloss_places)
    _, glossed, unfinished = np.split(np.array(clues), 3, -1)
    assert glossed.tolist() == [[1, 0, 0], [1, 0, 0], [0, 1, 0]]
    assert unfinished.tolist() == [[1, 0, 0], [0, 0, 0], [0, 0, 0]]
