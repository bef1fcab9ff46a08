"""How each Chinese word is usually translated, by the dictionary and by a corpus.

`nmt.training.translations` fits the table. English words are compared by their stems.
"""

import gzip
import json
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import regex

from nmt.meanings.senses import english_words, keywords, senses_of
from nmt.meanings.usage import lemmas

# A sorted line for each Chinese word, English stem and negated phrase: the key, a tab and JSON.
FILE = Path(__file__).with_name("table.tsv.gz")
PHRASE = "!"  # before the key of a phrase
NOT = "not"  # the stem of every plain negation
NEGATOR = regex.compile("[不没别未无非勿莫甭否]")
RELIABILITY = 0.7  # of a word that the corpus lacks
PRIOR = 3  # uses as of such a word, which smooth a rare word's counts
_NEGATIONS = frozenset("not no never none nobody nothing nowhere neither nor without non".split())
_GRAMMAR = frozenset("a an the to of be do have it that will would and get s".split())
_STEM = 6  # letters, so that "reliable" is "reliability"


class Chinese(NamedTuple):
    uses: int = 0
    reliability: float = RELIABILITY  # the share of its uses whose English has a translation of it
    negative: float = 0  # the share whose English has a negation that no other word explains
    translations: dict[str, float] = {}  # noqa: RUF012  # each stem's share of its uses


class English(NamedTuple):
    uses: int = 0
    reliability: float = RELIABILITY  # the share of its uses that a Chinese word explains
    negative: float = 0  # the share in which it stands for a negation, as "dislike" does


class Phrase(NamedTuple):
    """A word that holds a negator, alone or with a neighbour."""

    negative: float  # the share of its uses whose English has a plain negation
    instead: list[str]  # the stems that translate it without one, as "cheap" does 不 贵


@cache
def _lines() -> list[bytes]:
    return gzip.decompress(FILE.read_bytes()).split(b"\n")


def _row(key: str) -> Any:
    lines, start = _lines(), key.encode(errors="replace") + b"\t"
    line = lines[bisect_left(lines, start, hi=len(lines) - 1)]
    return json.loads(line[len(start) :]) if line.startswith(start) else []


@lru_cache(20_000)
def chinese(word: str) -> Chinese:
    return Chinese() if word.isascii() else Chinese(*_row(word))


@lru_cache(20_000)
def english(stem: str) -> English:
    return English(*_row(stem)) if stem.isascii() else English()


@lru_cache(20_000)
def phrase(*parts: str) -> Phrase | None:
    return Phrase(*row) if (row := _row(PHRASE + " ".join(parts))) else None


@lru_cache(50_000)
def stem(word: str) -> str:
    """Of a word in lower case. A word of grammar has none."""
    if word in _NEGATIONS:
        return NOT
    others = lemmas([word]) - {word}
    lemma = min(others, key=lambda each: (len(each), each), default=word)
    return "" if word in _GRAMMAR or lemma in _GRAMMAR else lemma[:_STEM]


def words(text: str) -> list[str]:
    """In lower case, with contractions spelled out."""
    return english_words(text.replace("’", "'"))


def stems(text: str) -> list[str]:
    return list(filter(None, map(stem, words(text))))


@lru_cache(20_000)
def listed(word: str) -> frozenset[str]:
    """The stems in the dictionary's senses."""
    parts = (part for sense in senses_of(word) for part in keywords(sense.text))
    return frozenset(filter(None, (stem(key) for part in parts for key in part)))


@lru_cache(20_000)
def affirmative(word: str) -> frozenset[str]:
    """The senses of a negated word that are one word with no negation: 不对 is "wrong"."""
    senses = senses_of(word) if NEGATOR.match(word) and word[1:] else ()
    parts = (stems(part) for sense in senses for part in sense.text.split(";"))
    return frozenset(own[0] for own in parts if len(own) == 1) - {NOT}
