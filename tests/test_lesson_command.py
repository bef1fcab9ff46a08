"""`nmt lessons`, with tiny networks."""

import json
from dataclasses import replace
from itertools import pairwise

import pytest
from toy import SMALL, config_of

from nmt import NmtError, Translator
from nmt.corpus import Corpus, Pair, general_pairs
from nmt.evaluation.pointing import read_links
from nmt.lesson.training import choose
from nmt.storage import store
from nmt.training import presets

pytestmark = pytest.mark.slow
GENERAL = general_pairs()
LONG = [
    Pair(f"{a.source[:-1]}，{b.source}", f"{a.target[:-1]}, and {b.target}")
    for a, b in pairwise(GENERAL[:70])
]
LINKS = "我 喜欢 猫\tI like cats\t0-0 1-1 2p2\n"


def test_no_scored_pair_is_trained_on():
    train, held_out = choose(Corpus("short", GENERAL, []), LONG, GENERAL[:10])
    assert held_out and set(held_out) < set(LONG) and set(train.pairs) & set(LONG)
    assert not set(train.pairs) & {*held_out, *GENERAL[:10]}


def test_one_command_makes_all_four(nmt, live, tmp_path, monkeypatch):
    for name in ("bahdanau", "luong", "transformer"):
        recipe = replace(presets.PRESETS[name]["lesson"][1], epochs=2, checks=2)
        tiny = config_of(name, **SMALL, pieces=400), recipe
        monkeypatch.setitem(presets.PRESETS[name], "lesson", tiny)
    files = {"corpus": GENERAL[:90], "long": LONG, "dev": GENERAL[90:95], "test": GENERAL[95:]}
    texts = {name: "".join(f"{s}\t{t}\n" for s, t in pairs) for name, pairs in files.items()}
    flags = []
    for name, text in (texts | {"links": LINKS}).items():
        (tmp_path / f"{name}.tsv").write_text(text, encoding="utf-8")
        flags += [f"--{name}", tmp_path / f"{name}.tsv"]
    code, _, notes = nmt("lessons", *flags, "--output", folder := tmp_path / "made")
    assert code == 0, notes
    made = json.loads((folder / "lesson.json").read_bytes())
    assert list(made["models"]) == [*store.LESSONS, store.SHIPPED]
    assert made["models"][store.SHIPPED]["pointing"] == 100
    assert made["snapshots"][0]["steps"] == 0 and len(made["snapshots"]) > 1
    assert Translator.load(folder / "luong").translate("猫").sentences[0].source == ["猫", "</s>"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_links_are_read_however_they_were_saved(tmp_path, encoding):
    (file := tmp_path / "links.tsv").write_text(LINKS + "\n", encoding=encoding, newline="\r\n")
    assert read_links(file) == [
        (["我", "喜欢", "猫"], ["I", "like", "cats"], {(0, 0), (1, 1), (2, 2)})
    ]


@pytest.mark.parametrize("line", ["猫\tcat", "猫\tcat\t0-1", "猫\tcat\t0-0 x"])
def test_a_bad_line_of_links_is_named(tmp_path, line):
    (file := tmp_path / "links.tsv").write_text(LINKS + line, encoding="utf-8")
    with pytest.raises(NmtError, match=r"Line 2 of links\.tsv"):
        read_links(file)
