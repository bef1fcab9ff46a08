"""The papers' networks, computed again in plain NumPy from their weights."""

from dataclasses import replace

import numpy as np
import pytest
from toy import LONG, batch_of, small_network

from nmt.corpus import Corpus, general_pairs
from nmt.model.architectures import create_network
from nmt.quiet import keras, tf
from nmt.text.pieces import START
from nmt.training.data.feed import Place
from nmt.training.plan import Request, create_run
from nmt.training.preparation import prepare
from nmt.training.presets import RETRAIN

pytestmark = pytest.mark.slow


def softmax(x):
    return np.exp(x) / np.exp(x).sum()


class Weights:
    def __init__(self, network):
        self.arrays = network.arrays()

    def __getitem__(self, ending):
        [array] = [a for name, a in self.arrays.items() if name.endswith(f"/{ending}")]
        return array.astype(np.float64)

    def dense(self, name, *inputs):
        return np.concatenate(inputs) @ self[f"{name}/kernel"] + self[f"{name}/bias"]

    def gru(self, name, state, *inputs):
        bias = self[f"{name}/bias"]
        x_z, x_r, x_h = np.split(np.concatenate(inputs) @ self[f"{name}/kernel"] + bias[0], 3)
        s_z, s_r, s_h = np.split(state @ self[f"{name}/recurrent_kernel"] + bias[1], 3)
        z, r = 1 / (1 + np.exp(-x_z - s_z)), 1 / (1 + np.exp(-x_r - s_r))
        return z * state + (1 - z) * np.tanh(x_h + r * s_h)

    def one_way(self, name, x):
        states = [np.zeros(len(self[f"{name}/gru_cell/recurrent_kernel"]))]
        for x_j in x:
            states.append(self.gru(f"{name}/gru_cell", states[-1], x_j))
        return np.array(states[1:])


def by_hand(w, config, words, previous):
    """Each step's probabilities and attention."""
    x = w["source_embedding/embeddings"][words]
    forward, backward = w.one_way("forward_rnn", x), w.one_way("backward_rnn", x[::-1])[::-1]
    h = np.hstack([forward, backward])
    s, c = np.tanh(w.dense("W_s", backward[0])), np.concatenate([forward[-1], backward[0]])
    alpha = np.zeros(len(words))
    for y in w["target_embedding/embeddings"][previous]:
        if config.architecture == "bahdanau":
            if config.attention:
                e = np.tanh(w.dense("W_a", s) + h @ w["U_a/kernel"]) @ w["v_a/kernel"][:, 0]
                c = (alpha := softmax(e)) @ h
            s = w.gru("f", s, y, c)
            t = w.dense("UVC_o", s, y, c).reshape(2, -1).max(0)
        else:
            s = w.gru("f", s, y, np.tanh(w.dense("W_c", c, s)))
            if config.attention:
                c = (alpha := softmax(h @ s)) @ h
            t = np.tanh(w.dense("W_c", c, s))
        yield softmax(w.dense("W_o", t)), alpha


@pytest.mark.parametrize("attention", [True, False])
@pytest.mark.parametrize("architecture", ["bahdanau", "luong"])
def test_numpy_gives_the_same_probabilities_attention_and_loss(vocabulary, architecture, attention):
    network = small_network(vocabulary, architecture=architecture, attention=attention)
    # Sharper scores, so that the attention moves from step to step.
    network.assign({k: v * 3 if "/v_a/" in k else v for k, v in network.arrays().items()})
    source, target, links, _ = batch_of(vocabulary, network, LONG)
    [words], [tokens] = np.array(source.words), np.array(target)
    previous = [START, *tokens[:-1]]
    expected = list(by_hand(Weights(network), network.config, words, previous))
    _, memory, state = network.encode(source)
    for token, (probabilities, alpha) in zip(previous, expected, strict=True):
        step, state = network.step(state, tf.constant([token], tf.int32), memory)
        np.testing.assert_allclose(np.exp(step["log_probabilities"][0]), probabilities, rtol=1e-3)
        np.testing.assert_allclose(step.get("attention", [0])[0], alpha, atol=1e-5)
    # Whatever the recipe says of smoothing and guidance.
    loss = -np.mean([np.log(p[token]) for (p, _), token in zip(expected, tokens, strict=True)])
    np.testing.assert_allclose(network.loss(source, target, links, RETRAIN, False), loss, rtol=1e-4)
    assert not attention or np.ptp([alpha for _, alpha in expected], axis=0).max() > 0.05


@pytest.mark.parametrize("architecture", ["bahdanau", "luong"])
def test_no_attention_changes_nothing_else(vocabulary, architecture):
    requests = [Request(architecture=architecture, attention=on) for on in (True, False)]
    with_it, without = (request.config() for request in requests)
    assert replace(with_it, attention=False) == without and not with_it.dictionary
    assert requests[0].recipe() == requests[1].recipe()
    weights = []
    for config in (with_it, without):
        keras.utils.set_random_seed(1)
        weights.append(create_network(config).arrays())
    lost = {name.split("/")[-2] for name in weights[0].keys() - weights[1].keys()}
    assert lost == {"bahdanau": {"W_a", "U_a", "v_a"}, "luong": set()}[architecture]
    np.testing.assert_equal({name: weights[0][name] for name in weights[1]}, weights[1])


def test_the_papers_learn_from_the_given_pairs_alone(tmp_path):
    corpus = Corpus("general", general_pairs(), [])
    run = create_run(Request(architecture="bahdanau", preset="quick"), tmp_path / "run", corpus)
    feed = prepare(run).feed
    batches = [b for step in range(feed.steps(Place(), 1)) for b in feed.batches(Place(), step, 1)]
    assert sum(len(batch.target) for batch in batches) == len(run.pairs().train)
    assert not any(batch.source.tokens.any() for batch in batches)  # no glosses
    assert run.plan.summary == "zh-en, Bahdanau, GRU, from scratch, on general"
