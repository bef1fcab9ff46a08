"""What the shipped model does with model-written sentences of the kinds that learners try.

A row of behaviour.tsv lists patterns that the translation must all have. A row marked "fails" is a
known weakness, which stands in the model card. A model that gets it right passes too.
"""

import re
from pathlib import Path

import pytest

from nmt.storage import store

LINES = Path(__file__).with_name("behaviour.tsv").read_text(encoding="utf-8").splitlines()
ROWS = [line.split("\t") for line in LINES[1:]]


@pytest.mark.parametrize("row", ROWS, ids=[f"{row[0]} {n}" for n, row in enumerate(ROWS, 2)])
def test_behaviour(shipped, row):
    _, chinese, patterns, *known = row
    english = shipped.translate(chinese).text
    missing = [p for p in patterns.split("; ") if not re.search(rf"(?:{p})(?!\w)", english, re.I)]
    assert not re.search(r"\b(\w+ \w+(?: \w+)*),? \1\b", english, re.I), "a phrase loops"
    card = (store.folder_of(store.SHIPPED) / "README.md").read_text(encoding="utf-8")
    assert not missing or (known and f"| {chinese} |" in card), english
