"""A task that a tiny model learns in seconds: translate word for word, in reverse order."""

import random
import subprocess
import sys
import time
from dataclasses import fields, replace
from pathlib import Path

import numpy as np

from nmt.config import ARCHITECTURES, Recipe
from nmt.corpus import Pair, hold_out
from nmt.runs import jobs
from nmt.storage import store
from nmt.text.language import ENGLISH
from nmt.text.vocabulary import Vocabulary
from nmt.training.data.batches import make_batch
from nmt.training.data.examples import Example
from nmt.training.run import Plan, Run

ROOT = Path(__file__).resolve().parent.parent
WORDS = dict(
    zip(
        "ka mo ti su ne ro bi fu le za po gu".split(),
        "cat dog bird fish horse cow goat duck frog bear wolf fox".split(),
        strict=True,
    )
)
SIZES = {"pieces": 400, "embedding": 32, "encoder_units": 24, "decoder_units": 48}
RECIPE = Recipe(epochs=2, learning_rate=1e-2, warmup=5, batch_units=300, word_dropout=0, checks=3)
SMALL = {"embedding": 16, "encoder_units": 6, "decoder_units": 12, "attention_units": 8}
SHORT = Example(["刺猬", "睡觉"], ENGLISH.chunks("hedgehogs sleep"), [0, 1])
LONG = Example(
    "我 昨天 买 了 6194 本 书 。".split(),
    ENGLISH.chunks("I bought 6194 books yesterday."),
    [0, 2, 4, 6, 1, 7],
)


def pairs(count=1200, seed=0):
    rng = random.Random(seed)
    sources = [rng.sample(list(WORDS), rng.randint(3, 6)) for _ in range(count)]
    return [Pair(" ".join(s), " ".join(WORDS[w] for w in s[::-1]).capitalize()) for s in sources]


def config_of(architecture, **settings):
    """With those of the settings that the architecture has."""
    kind = ARCHITECTURES[architecture]
    settings = {"layers": 2, "feed_forward_units": 2 * settings["embedding"]} | settings
    return kind(**{f.name: settings[f.name] for f in fields(kind) if f.name in settings})


def make_run(name, cell="gru", attention=True, architecture="pointer", **recipe):
    split = hold_out(pairs())
    data = {"name": "toy pairs", "pairs": len(split.train), "held_out_pairs": len(split.held_out)}
    own = {"cell": cell, "attention": attention, "attention_units": 32, **SIZES}
    config = config_of(architecture, languages="xx-en", dropout=0.05, **own)
    config = replace(config, dictionary=False) if config.dictionary else config
    plan = Plan(config, replace(RECIPE, **recipe), None, data)
    store.folder_of(name).parent.mkdir(parents=True, exist_ok=True)
    return Run.create(store.folder_of(name), plan, split, None)


def train(run, watch=lambda status: None):
    return jobs.resume(run.name, lambda _: watch)


def small_network(vocabulary, architecture="pointer", **changes):
    """Untrained, with weights large enough that each one tells."""
    from nmt.model.architectures import create_network

    config = vocabulary.sized(config_of(architecture, **SMALL | changes))
    if config.dictionary and not config.attention:
        config = replace(config, dictionary=False)
    network = create_network(config)
    rng = np.random.default_rng(0)
    network.assign({k: rng.normal(0, 0.4, v.shape) for k, v in network.arrays().items()})
    return network


def batch_of(vocabulary, network, *examples):
    from nmt.quiet import tf

    lists = list(vocabulary.words), list(vocabulary.characters)
    own = Vocabulary(vocabulary.source, network.config.dictionary, vocabulary.pieces, *lists)
    return tf.nest.map_structure(tf.constant, make_batch(examples, own, 0, 0))


def spawn(*arguments, before="", **options):
    """The command in a process of its own, after the Python statements in `before`."""
    code = f"{before}\nfrom nmt.__main__ import run\nrun()"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, "-c", code, *arguments], cwd=ROOT, **pipes, **options)


def wait_for(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
