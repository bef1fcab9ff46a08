"""A task that a tiny model learns in seconds: translate word for word, in reverse order."""

import random
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

from nmt.runs import jobs
from nmt.storage import store
from nmt.config import ModelConfig, Recipe
from nmt.corpus import Pair, hold_out
from nmt.training.run import Plan, Run

ROOT = Path(__file__).resolve().parent.parent
WORDS = dict(
    zip(
        "ka mo ti su ne ro bi fu le za po gu".split(),
        "cat dog bird fish horse cow goat duck frog bear wolf fox".split(),
        strict=True,
    )
)
CONFIG = ModelConfig(
    languages="xx-en",
    dictionary=False,
    pieces=400,
    embedding=32,
    encoder_units=32,
    decoder_units=48,
    attention_units=32,
    dropout=0.05,
)
RECIPE = Recipe(epochs=2, learning_rate=1e-2, warmup=5, batch_units=300, word_dropout=0, checks=3)


def pairs(count=1200, seed=0):
    rng = random.Random(seed)
    sources = [rng.sample(list(WORDS), rng.randint(3, 6)) for _ in range(count)]
    return [Pair(" ".join(s), " ".join(WORDS[w] for w in s[::-1]).capitalize()) for s in sources]


def make_run(name, cell="gru", attention=True, **recipe):
    split = hold_out(pairs())
    data = {"name": "toy pairs", "pairs": len(split.train), "held_out_pairs": len(split.held_out)}
    plan = Plan(
        replace(CONFIG, cell=cell, attention=attention), replace(RECIPE, **recipe), None, data
    )
    store.folder_of(name).parent.mkdir(parents=True, exist_ok=True)
    return Run.create(store.folder_of(name), plan, split, None)


def train(run, watch=lambda status: None):
    return jobs.resume(run.name, lambda _: watch)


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
