"""Stored models run on exported graphs, which must compute what the Keras networks do."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from toy import ROOT, small_network

from nmt import NmtError, Translator
from nmt.config import ARCHITECTURES
from nmt.inference import exported, graphs
from nmt.inference.core import Core
from nmt.inference.reader import Prefix
from nmt.lab.steering import moved
from nmt.storage import checkpoint, store
from nmt.text.pieces import END

TEXTS = ["刺猬睡觉。", "我昨天买了6194本书。", "Anna和王小明都不喜欢北京的冬天。"]


def same_results(one, other):
    inputs = list(map(one.read_sentence, TEXTS))
    for steer in (None, moved(1, 0)) if one.config.attention else (None,):
        results = (core.decode(inputs, 3, steer=steer) for core in (one, other))
        for first, second in zip(*results, strict=True):
            assert first.best.tokens == second.best.tokens
            np.testing.assert_allclose(first.best.attention, second.best.attention, atol=1e-4)
    sources = [given.source for given in inputs]
    traces = ([c.encoded(sources), *c.traces(sources, [500, 600, END])] for c in (one, other))
    for first, second in zip(*traces, strict=True):
        assert first.keys() == second.keys()
        for name in first:
            np.testing.assert_allclose(first[name], second[name], rtol=1e-3, atol=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["zh-en", "lesson:bahdanau", "lesson:luong", "lesson:no-attention"]
)
def test_the_shipped_graphs_give_what_keras_gives(name):
    from nmt.inference.live import LiveEngine
    from nmt.model.architectures import create_network

    config, vocabulary, weights = checkpoint.load(store.find(name))
    network = create_network(config)
    network.assign(weights)
    same_results(Translator.load(name).core, Core(config, vocabulary, LiveEngine(network)))


@pytest.mark.slow
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_an_exported_lstm_or_transformer_gives_what_keras_gives(
    vocabulary, architecture, monkeypatch
):
    """The shipped models cover each architecture's GRU."""
    from nmt.inference.export import export
    from nmt.inference.live import LiveEngine

    network = small_network(vocabulary, architecture, cell="lstm")
    monkeypatch.setattr(exported, "graphs_for", lambda _: export(network))
    engines = exported.ExportedEngine(network.config, network.arrays()), LiveEngine(network)
    same_results(*(Core(network.config, vocabulary, engine) for engine in engines))


def test_the_shipped_graphs_are_those_of_this_code_and_hold_no_weights():
    """If not, run `python -m nmt.inference.export`."""
    configs = (checkpoint.read_config(store.find(name)) for name in store.BUILT_IN)
    files = list(graphs.SHIPPED.iterdir())
    assert {path.name for path in files} == set(map(graphs.file_name, configs))
    assert all(path.stat().st_size < 100_000 for path in files)


def test_a_retrained_model_needs_no_new_graphs(shipped):
    config = shipped.core.config
    retrained = replace(config, words=config.words + 5, characters=7, good_from=0.9)
    assert graphs.file_name(retrained) == graphs.file_name(config)
    assert graphs.file_name(replace(config, cell="lstm")) != graphs.file_name(config)


@pytest.fixture
def exports(tmp_path, monkeypatch):
    """The shipped graphs are out of sight. An export gives them at once, and is counted."""
    config, done = checkpoint.read_config(store.find("lesson:luong")), []
    real = graphs.graphs_for(config)
    monkeypatch.setattr(graphs, "SHIPPED", tmp_path / "none")
    monkeypatch.setattr(graphs, "exported", lambda config: done.append(config) or real)
    monkeypatch.setattr(graphs, "cache_folder", lambda: tmp_path / "cache")
    return done


def translates():
    return Translator.load("lesson:luong").translate("我喜欢猫。").text == "I like cats."


@pytest.mark.parametrize("fault", ["empty", "cut", "flipped", "stale"])
def test_a_cache_is_made_once_and_again_if_it_is_damaged_or_stale(
    exports, tmp_path, monkeypatch, fault
):
    assert translates() and translates() and len(exports) == 1
    [path] = (tmp_path / "cache").iterdir()
    data = path.read_bytes()
    if fault == "stale":
        monkeypatch.setattr(graphs, "_code", lambda: ["an edited network"])
    else:
        flipped = data[:2000] + bytes([data[2000] ^ 1]) + data[2001:]
        path.write_bytes({"empty": b"", "cut": data[:-99], "flipped": flipped}[fault])
    assert translates() and translates() and len(exports) == 2


def test_a_cache_that_cannot_be_written_costs_only_time(exports, tmp_path):
    (tmp_path / "cache").touch()
    assert translates()


def test_a_failed_export_is_told_in_one_line(monkeypatch, shipped):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    with pytest.raises(NmtError, match=r"could not be exported: 1$"):
        graphs.exported(shipped.core.config)


@pytest.mark.slow
def test_no_stored_model_loads_tensorflow(toy):
    code = f"""
import json, sys
from nmt import Lab, Translator
from nmt.inference import graphs
Translator.load({str(ROOT / "tests/formats/1/model")!r}).translate("猫")
graphs.exported = None  # the shipped models, and one that has just been trained, have their graphs
for name in {[*store.BUILT_IN]}:
    Lab(Translator.load(name), "cat" if name == "en-zh" else "猫").occlusion()
Translator.load("toy").translate("ka")
print(json.dumps([name for name in ("tensorflow", "keras") if name in sys.modules]))
"""
    assert json.loads(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT)) == []


def test_the_winners_attention_is_that_of_a_forced_decode(shipped):
    for decoded in shipped.core.translate(TEXTS, 5):
        *tokens, last = decoded.best.tokens
        forced = shipped.core.force(decoded.given, Prefix(tokens=tuple(tokens)))
        assert last == END and forced.sentence.target == decoded.sentence.target
        np.testing.assert_allclose(forced.sentence.attention, decoded.sentence.attention, atol=1e-4)
