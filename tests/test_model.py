"""What must hold for every network. Most of these tests guard against a known trap."""

import numpy as np
import pytest
from toy import LONG, SHORT, batch_of, small_network

from nmt.config import ARCHITECTURES
from nmt.inference.core import Core
from nmt.inference.live import LiveEngine
from nmt.model.architectures import NETWORKS, create_network
from nmt.model.luong import Luong
from nmt.model.pointer.cell import GRUCell
from nmt.model.pointer.network import Pointer
from nmt.quiet import keras, tf
from nmt.text.pieces import END, START
from nmt.training.presets import RETRAIN
from nmt.views.equations import ACCOUNTS

pytestmark = pytest.mark.slow


@pytest.fixture(
    scope="module",
    params=[
        (n, cell)
        for n, kind in ARCHITECTURES.items()
        for cell in ("gru", "lstm")
        if kind.cell or cell == "gru"
    ],
    ids="-".join,
)
def network(request, vocabulary):
    architecture, cell = request.param
    return small_network(vocabulary, architecture=architecture, cell=cell)


@pytest.fixture
def recurrent(network):
    return network if network.config.cell else pytest.skip("A Transformer has no cell.")


def core_of(network, vocabulary):
    return Core(network.config, vocabulary, LiveEngine(network))


def loss_of(network, batch):
    return np.array(network.loss(batch.source, batch.target, batch.links, RETRAIN, False))


def test_every_architecture_has_a_network_and_equations():
    assert ARCHITECTURES.keys() == NETWORKS.keys() == ACCOUNTS.keys()


def test_every_weight_has_a_name_of_its_own(network):
    assert len(network.arrays()) == len(network.trainable_variables)


def test_padding_changes_no_loss(network, vocabulary):
    def summed(*examples):
        batch = batch_of(vocabulary, network, *examples)
        return loss_of(network, batch) * np.count_nonzero(batch.target)

    np.testing.assert_allclose(summed(SHORT, LONG), summed(SHORT) + summed(LONG), rtol=1e-5)


def test_a_sentence_is_the_same_alone_and_beside_a_longer_one(network, vocabulary):
    def first_step(*examples):
        encoded, memory, state = network.encode(batch_of(vocabulary, network, *examples).source)
        step, _ = network.step(state, tf.fill([len(examples)], START), memory)
        return [np.array(a[0]) for a in (encoded["annotations"], step["attention"], step["state"])]

    (annotations, attention, state), beside = first_step(SHORT), first_step(SHORT, LONG)
    np.testing.assert_allclose(beside[0][:3], annotations, atol=1e-5)
    np.testing.assert_allclose(beside[1], [*attention, *[0] * 6], atol=1e-6)
    np.testing.assert_allclose(beside[2], state, atol=1e-5)
    # A softmax, where the tutorial's LSTM variant has an argmax.
    assert attention.sum() == pytest.approx(1) and attention.min() > 0


def test_training_and_search_compute_the_same(network, vocabulary):
    batch = batch_of(vocabulary, network, LONG)
    [target] = np.array(batch.target)
    steps = list(core_of(network, vocabulary).traces([vocabulary.encode(LONG.source)], target))
    if isinstance(network, Pointer):
        attention = network(batch.source, np.array([[START, *target[:-1]]], np.int32))[1].attention
        np.testing.assert_allclose([s["attention"][0] for s in steps], attention[0], atol=1e-5)
    surprise = -np.mean([s["log_probabilities"][0, t] for s, t in zip(steps, target, strict=True)])
    assert surprise == pytest.approx(loss_of(network, batch)[1], rel=1e-4)


@pytest.mark.parametrize("attention", [True, False])
def test_the_decoder_remembers_earlier_words(recurrent, vocabulary, attention):
    """Of what a step hands on, only the recurrent state differs between the rows."""
    network = small_network(
        vocabulary, recurrent.config.architecture, cell=recurrent.config.cell, attention=attention
    )
    _, memory, state = network.encode(batch_of(vocabulary, network, LONG, LONG).source)
    _, state = network.step(state, tf.constant([500, 600]), memory)
    hidden, *rest = state
    rest = tf.nest.map_structure(lambda part: tf.gather(part, [0, 0]), rest)
    if isinstance(network, Luong):  # its input feeding would carry the state past the cell
        network.attentional = lambda state: tf.zeros((2, network.config.embedding))
    step, _ = network.step(
        type(state)(hidden, *rest), tf.constant([700, 700]), memory, np.eye(9)[[0, 0]]
    )
    assert np.abs(np.subtract(*step["state"])).max() > 1e-3


def test_the_encoder_keeps_to_what_cudnn_needs(recurrent, vocabulary):
    network = recurrent
    rnn = getattr(network.encoder, "rnn", network.encoder).forward_layer
    assert (rnn.recurrent_dropout, rnn.unroll, rnn.use_bias) == (0, False, True)
    assert (rnn.activation.__name__, rnn.recurrent_activation.__name__) == ("tanh", "sigmoid")
    assert getattr(rnn, "reset_after", True)
    present = np.array(batch_of(vocabulary, network, SHORT, LONG).source.words) > 0
    assert present[:, 0].all() and (np.diff(present.astype(int)) <= 0).all()


def test_mixed_precision_gives_nearly_the_same_loss(network, vocabulary):
    keras.config.set_dtype_policy("mixed_bfloat16")
    try:
        mixed = create_network(network.config)
    finally:
        keras.config.set_dtype_policy("float32")
    mixed.assign(network.arrays())
    batch = batch_of(vocabulary, network, SHORT, LONG)
    np.testing.assert_allclose(loss_of(mixed, batch), loss_of(network, batch), rtol=0.02)
    for step in core_of(mixed, vocabulary).traces([vocabulary.encode(SHORT.source)], [500, END]):
        assert step["attention"].sum() == pytest.approx(1) and step["state"].dtype == np.float32


def test_our_gru_cell_computes_what_that_of_keras_does():
    rng = np.random.default_rng(0)
    inputs, state = (rng.normal(size=(3, width)).astype("float32") for width in (5, 4))
    ours, theirs = GRUCell(4), keras.layers.GRUCell(4, bias_initializer="random_normal")
    expected, _ = theirs(inputs, [state])
    ours.build(inputs.shape)
    ours.set_weights(theirs.get_weights())
    output, [new_state] = ours(inputs, [state])
    np.testing.assert_allclose([output, new_state], [expected, expected], atol=1e-6)


def test_the_live_engine_is_traced_once_for_all_lengths(vocabulary, monkeypatch):
    core = core_of(small_network(vocabulary), vocabulary)
    for name in ("encode", "step"):
        monkeypatch.setattr(Pointer, name, lambda *_: pytest.fail("traced again"))
    for clauses, beam in (1, 1), (3, 4):
        assert core.translate(["猫，" * clauses], beam)[0].sentence.text
