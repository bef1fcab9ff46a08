"""What the user docs show keeps working."""

import json
import re

import pytest
from toy import ROOT

from nmt.ui.lab.panel import PARTS
from nmt.ui.learn.page import CHAPTERS

DOCS = [*ROOT.glob("README*.md"), *(p for p in ROOT.glob("docs/*.md") if p.stem != "developing")]
EXAMPLES = [
    pytest.param(code, id=path.name)
    for path in sorted(DOCS)
    for code in re.findall(r"(?s)```python\n(.*?)```", path.read_text(encoding="utf-8"))
    if not code.startswith("%")  # a cell for a hosted notebook
]
READING = "--encoding --columns --sheet"
FLAGS = {
    "app": "--port --classroom --allow-training",
    "translate": f"--json --prefix --html --file --output --glossary --model --beam {READING}",
    "align": "--model --encoding",
    "evaluate": f"--model --beam {READING}",
    "corpus": f"--pairs --languages {READING}",
    "train": "--corpus --weights --final-weights --dev --preset --minutes --from --name --resume "
    "--seed --exclude-hsk --simplified --batch "
    f"--languages --cell --no-dictionary --no-attention --architecture {READING}",
    "lessons": "--corpus --long --dev --test --links --output --measure-only",
    "models": "",
    "models use": "",
    "models delete": "",
    "models compare": READING,
}


@pytest.mark.parametrize("code", EXAMPLES)
def test_the_docs_examples_run(code, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out.strip()


@pytest.mark.parametrize("command", FLAGS)
def test_flags(nmt, command):
    code, out, _ = nmt(*command.split(), "--help")
    assert code == 0 and {*re.findall(r"(?m)^  (--[\w-]+)", out)} >= {*FLAGS[command].split()}


def test_json_keys(nmt):
    translation = json.loads(nmt("translate", "--json", "猫")[1])
    assert list(translation) == ["input", "text", "sentences"]
    assert list(translation["sentences"][0]) == [
        *"text source target attention pinyin meanings cautions".split(),
        *"probabilities confidence verdict edited".split(),
    ]


def test_the_parts_that_links_name():
    assert {group: list(parts) for group, parts in PARTS.items()} == {
        "see": ["lines", "steps", "beam", "numbers", "heads"],
        "what-if": ["word", "opening", "own", "split", "move", "attention"],
        "trust": ["trust"],
        "save": ["save"],
    }
    assert [*CHAPTERS] == [
        *"vectors network bottleneck learned scores context proof transformers".split(),
        *"self-attention heads positions mask block language-model".split(),
    ]
