"""How likely each sense is among its neighbours, as `nmt.training.meanings` fitted it."""

import gzip
import json
import math
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from nmt.meanings.context import Context
from nmt.meanings.senses import english_words, everyday, keywords

# A line for each word: the word, a tab and JSON. A Chinese word has the counts of its labelled
# uses and of all, and for each sense the weights of a logistic regression, with "" for the bias.
# An English word has its lemmas.
FILE = Path(__file__).with_name("usage.tsv.gz")
_UNEXPLAINED = 0.15  # the share of the unlabelled uses that counts for the first sense


@cache
def _lines() -> dict[str, str]:
    lines = gzip.decompress(FILE.read_bytes()).decode().splitlines()
    return dict(line.split("\t") for line in lines)


@lru_cache(20_000)
def _row(word: str) -> Any:
    return json.loads(_lines().get(word, "[]"))


def lemmas(english: Iterable[str]) -> set[str]:
    """The words, and their plain forms. LemmInflect itself is too slow to load."""
    words = [word for word in english_words(" ".join(english)) if word.isascii()]
    return {lemma for word in words for lemma in (word, *_row(word))}


def is_known(word: str) -> bool:
    """Whether the corpus has shown any sense of a word that has several."""
    return word in _lines()


def log_chances(word: str, context: Context) -> list[float]:
    """Of the context's senses. All are 0 for a word that the corpus lacks."""
    if not context.cues and word in everyday():  # their order says more than the bias does
        return [0.0] * len(context.senses)
    labelled, uses, fitted = _row(word) or (0, 0, {})
    odds = {
        sense: math.exp(sum(weights.get(cue, 0) for cue in ("", *context.cues)))
        for sense, weights in fitted.items()
    }
    total = sum(odds.values()) or 1
    # Where the English showed no sense, it had most likely put the first one in other words.
    counts = [
        1
        + labelled * sum(odds[text] for text in _alike(word, sense.text)) / total
        + (uses - labelled) * _UNEXPLAINED * (sense is context.senses[0] and not sense.rare)
        for sense in context.senses
    ]
    return [math.log(count / (uses + 1)) for count in counts]


@lru_cache(50_000)
def _alike(word: str, sense: str) -> list[str]:
    """The fitted senses that the English could not tell from this one: "a strike", "to strike"."""
    *_, fitted = _row(word) or (0, 0, {})
    own = set(keywords(sense))
    listed = word in everyday()  # those senses were written to differ
    return [t for t in fitted if t == sense or (not listed and own.intersection(keywords(t)))]
