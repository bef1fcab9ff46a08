"""The Transformer, computed again in plain NumPy from its weights, and its heads in the lab."""

import numpy as np
import pytest
from test_papers import Weights
from toy import LONG, SHORT, batch_of, make_run, small_network, train

from nmt import Lab, NmtError, Translator
from nmt.inference.core import Core
from nmt.inference.live import LiveEngine
from nmt.lab import heads
from nmt.text.pieces import START
from nmt.training.plan import Request
from nmt.training.presets import RETRAIN

pytestmark = pytest.mark.slow
LAYERS, HEADS = 2, 4
TEXT = "我昨天买了三本书。"


@pytest.fixture(scope="module")
def network(vocabulary):
    return small_network(vocabulary, "transformer")


@pytest.fixture(scope="module")
def translator(network, vocabulary):
    return Translator(Core(network.config, vocabulary, LiveEngine(network)))


def by_hand(w, words, previous, silenced=()):
    """The probabilities, and each part's weights (layers, heads, queries, keys)."""
    found = {"encoder": [], "decoder": [], "cross": []}

    def embed(vectors):
        count, d = vectors.shape
        waves = [
            [(np.sin, np.cos)[k % 2](pos / 10000 ** (2 * (k // 2) / d)) for k in range(d)]
            for pos in range(count)
        ]
        return vectors * np.sqrt(d) + waves

    def attend(part, name, x, source):
        Q, K, V = (
            np.split(given @ w[f"{name}_W_{letter}/kernel"], HEADS, -1)
            for letter, given in zip("QKV", (x, source, source), strict=True)
        )
        found[part].append([])
        heads = []
        for head, (q, k, v) in enumerate(zip(Q, K, V, strict=True)):
            powers = np.exp(q @ k.T / np.sqrt(q.shape[-1]))
            powers = np.tril(powers) if part == "decoder" else powers
            found[part][-1].append(weights := powers / powers.sum(-1, keepdims=True))
            heads.append(weights @ v * ((part, len(found[part]) - 1, head) not in silenced))
        return np.hstack(heads) @ w[f"{name}_W_O/kernel"]

    def norm(name, x):
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-3)
        return x * w[f"{name}/gamma"] + w[f"{name}/beta"]

    def forward(name, x):
        hidden = np.maximum(0, x @ w[f"{name}/W_1/kernel"] + w[f"{name}/W_1/bias"])
        return hidden @ w[f"{name}/W_2/kernel"] + w[f"{name}/W_2/bias"]

    table = w["target_embedding/embeddings"]
    x, y = embed(w["source_embedding/embeddings"][words]), embed(table[previous])
    for name in (f"encoder_{n}" for n in range(LAYERS)):
        x = norm(f"{name}/norm_0", x + attend("encoder", f"{name}_self", x, x))
        x = norm(f"{name}/norm_1", x + forward(name, x))
    for name in (f"decoder_{n}" for n in range(LAYERS)):
        y = norm(f"{name}/norm_0", y + attend("decoder", f"{name}_self", y, y))
        y = norm(f"{name}/norm_1", y + attend("cross", f"{name}_cross", y, x))
        y = norm(f"{name}/norm_2", y + forward(name, y))
    powers = np.exp(y @ table.T)
    return powers / powers.sum(-1, keepdims=True), {k: np.array(v) for k, v in found.items()}


def test_numpy_gives_the_loss_with_and_without_padding(network, vocabulary):
    surprises = []
    for example in (SHORT, LONG):
        source, [target], *_ = batch_of(vocabulary, network, example)
        p, _ = by_hand(Weights(network), np.array(source.words[0]), [START, *np.array(target[:-1])])
        surprises += list(-np.log(p[range(len(p)), target]))
    loss, _ = network.loss(*batch_of(vocabulary, network, SHORT, LONG)[:3], RETRAIN, False)
    assert float(loss) == pytest.approx(np.mean(surprises), rel=1e-4)


def test_the_cached_steps_and_the_labs_heads_are_numpys(network, translator):
    lab = Lab(translator, TEXT, 2)
    tokens = [step.written.unit for step in lab.steps()]
    p, expected = by_hand(
        Weights(network), lab.decoded.given.source.ids.words, [START, *tokens[:-1]]
    )
    for part, weights in lab.heads()._asdict().items():
        np.testing.assert_allclose(weights, expected[part], atol=1e-4)
    written = [step.written.probability for step in lab.steps()]
    np.testing.assert_allclose(written, p[range(len(p)), tokens], rtol=1e-3)
    shown = expected["cross"][network.config.shown_layer].mean(0)
    np.testing.assert_allclose([step.attention for step in lab.steps()], shown, atol=1e-4)


def test_a_silenced_head_adds_nothing(network, translator):
    lab, silenced = (
        Lab(translator, TEXT, 1),
        [("encoder", 1, 2), ("cross", 0, 0), ("decoder", 1, 3)],
    )
    edited = lab.without_heads(silenced)
    p, _ = by_hand(Weights(network), lab.decoded.given.source.ids.words, [START], silenced)
    core = heads.silenced(lab.core, silenced)
    [step] = core.traces([lab.decoded.given.source], [0])
    np.testing.assert_allclose(np.exp(step["log_probabilities"][0, 50:]), p[0, 50:], rtol=1e-3)
    assert edited.edited and edited.attention != lab.sentence.attention
    assert lab.without_heads([]) == lab.sentence


@pytest.mark.parametrize("head", [("cross", 2, 0), ("cross", 0, -1), ("self", 0, 0), "cross", (1,)])
def test_a_head_that_there_is_not_is_named(translator, head):
    with pytest.raises(NmtError, match="There is no head"):
        Lab(translator, "猫", 1).without_heads([head])


def test_each_kind_of_network_refuses_the_others_questions(translator, shipped):
    for ask in (Lab(shipped, "猫").heads, lambda: Lab(shipped, "猫").without_heads([])):
        with pytest.raises(NmtError, match="Only a Transformer"):
            ask()
    with pytest.raises(NmtError, match="recurrent"):
        Lab(translator, "猫", 1).attend(lambda query, annotations, scores: scores)


@pytest.mark.parametrize("flag", [{"cell": "lstm"}, {"attention": False}])
def test_a_flag_of_the_recurrent_networks_is_refused(flag):
    with pytest.raises(NmtError, match="A Transformer has"):
        Request(architecture="transformer", **flag).config()


def test_it_learns_the_toy_task(live):
    status = train(make_run("transformer", architecture="transformer", epochs=14))
    assert status.scores["held_out"]["after"]["bleu"] > 90
    lab = Lab(Translator.load("transformer"), "ka mo ti su")
    assert lab.sentence.text == "Fish bird dog cat" and lab.heads().cross.shape == (2, 4, 5, 5)
