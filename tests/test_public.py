"""All that a program may rely on. Nothing here may be removed or changed, only added to."""

import inspect
import json
import re
import typing

import pytest

import nmt as package
import nmt.model
from nmt import Lab, Translator
from nmt.ui.lab.panel import PARTS
from nmt.ui.learn.page import CHAPTERS

READING = "--encoding --columns --sheet"
FLAGS = {
    "app": "--port --classroom --allow-training",
    "translate": f"--json --prefix --html --file --output --glossary --model --beam {READING}",
    "align": "--model --encoding",
    "evaluate": f"--model --beam {READING}",
    "corpus": f"--pairs --languages {READING}",
    "train": "--corpus --weights --final-weights --dev --preset --minutes --from --name --resume "
    "--seed --exclude-hsk "
    f"--languages --cell --no-dictionary --no-attention --architecture {READING}",
    "lessons": "--corpus --long --dev --test --links --output --measure-only",
    "models": "",
    "models use": "",
    "models delete": "",
    "models compare": READING,
}
METHODS = {
    Translator: {
        "load": "model=None",
        "translate": "text, beam=5, *, prefix=''",
        "translate_all": "texts, beam=5, *, prefix=''",
        "align": "source, target",
    },
    Lab: {
        **dict.fromkeys("steps candidates tree journey occlusion doubts".split(), ""),
        "neighbours": "word",
        "choose": "step, unit",
        "begin": "prefix",
        "move": "step, word",
        "split": "spaced",
        "force": "translation",
    },
}
RESULTS = {
    "steps": "written choices scores attention context state dictionary_share",
    "candidates": "text log_probability score",
    "tree": "parent label probability fate",
    "journey": "words ids known mask embeddings annotations start",
    "neighbours": "word similarity meaning",
    "occlusion": "falls agrees",
    "doubts": "doubtful neglected",
}


def arguments(function):
    found = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    return str(inspect.Signature([p.replace(annotation=p.empty) for p in found]))[1:-1]


def test_names():
    assert package.__all__ == ["Lab", "NmtError", "Sentence", "Translation", "Translator"]
    assert nmt.model.__all__ == ["BahdanauAttention", "Decoder", "Encoder", "ModelConfig"]


@pytest.mark.parametrize("kind", METHODS)
def test_methods(kind):
    found = {name: arguments(getattr(kind, name)) for name in vars(kind) if name[0] != "_"}
    assert found == METHODS[kind]


def test_constructors(shipped):
    assert arguments(Lab) == "translator, text, beam=5"
    assert [name for name in vars(Lab(shipped, "猫")) if name[0] != "_"] == ["text", "sentence"]
    assert arguments(nmt.model.Encoder.__init__) == "config, name='encoder'"
    assert arguments(nmt.model.Decoder.__init__) == "config, name='decoder'"
    attention = nmt.model.BahdanauAttention
    assert arguments(attention.__init__) == "units, name='attention'"
    assert arguments(attention.keys) == "annotations"
    assert arguments(attention.call) == "state, keys, present, history=None, return_scores=False"


def test_the_configuration():
    assert list(inspect.signature(nmt.model.ModelConfig).parameters) == [
        *"languages cell attention dictionary words characters pieces embedding".split(),
        *"encoder_units decoder_units attention_units dropout".split(),
        *"usual_words fair_from good_from architecture".split(),
    ]


def test_what_a_configuration_tells():
    config = nmt.model.ModelConfig(fair_from=0.5, good_from=0.7)
    assert (config.chinese, config.summary, config.verdict(0.6)) == (True, "zh-en, GRU", "fair")


@pytest.mark.parametrize("method", RESULTS)
def test_the_labs_results(method):
    returned = inspect.signature(getattr(Lab, method)).return_annotation
    [result] = typing.get_args(returned) or [returned]
    assert result._fields == tuple(RESULTS[method].split())


@pytest.mark.parametrize("command", FLAGS)
def test_flags(nmt, command):
    code, out, _ = nmt(*command.split(), "--help")
    assert code == 0 and re.findall(r"(?m)^  (--[\w-]+)", out) == FLAGS[command].split()


def test_json_keys(nmt):
    translation = json.loads(nmt("translate", "--json", "猫")[1])
    assert list(translation) == ["input", "text", "sentences"]
    assert list(translation["sentences"][0]) == [
        *"text source target attention pinyin meanings cautions".split(),
        *"probabilities confidence verdict edited".split(),
    ]


def test_the_parts_that_links_name():
    assert {group: list(parts) for group, parts in PARTS.items()} == {
        "see": ["lines", "steps", "beam", "numbers"],
        "what-if": ["word", "opening", "own", "split", "move"],
        "trust": ["trust"],
        "save": ["save"],
    }
    assert [
        *CHAPTERS
    ] == "vectors network bottleneck learned scores context proof transformers".split()
