"""A pair of languages of which nothing in particular is known, and what every direction offers."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

import regex

from nmt.text.characters import Word
from nmt.text.vocabulary import Source, Vocabulary

# A source that repeats itself may be translated so. The digits of 2020 or 1000 do not count.
_REPEATS = regex.compile(r"(.{1,29}\D)\1|(\D)\2\2")
_LARGE = regex.compile(r"[\p{N}百千万亿]")  # with nothing to copy, 10亿 is spelled 1,000,000,000

# check(tokens, their log-probabilities) says whether a translation may go so.
Check = Callable[[Sequence[int], Sequence[float]], bool]


class Rules(NamedTuple):
    """What search may write for one sentence."""

    may_repeat: bool = True  # whether a phrase may come twice in a row
    digits: Container[int] = ()  # tokens that always may
    allow: Check | None = None


class Pairing(NamedTuple):
    """A sentence and its translation, word by word."""

    words: list[Word]
    text: str  # the translation
    target: list[str]  # its words
    linked: list[list[str]]  # for each source word, the target words that attended to it


class Measure(NamedTuple):
    """One piece of evidence for the verdict. The larger it is, the likelier is a mistake."""

    value: float
    words: Sequence[str] = ()  # that account for it, the weightiest first


class Findings(NamedTuple):
    """What a comparison of the two sides shows."""

    cautions: list[str]  # each names source words whose meaning was lost
    measures: dict[str, Measure]  # by name


class Direction:
    has_dictionary = False  # whether a network can be given the source words' glosses
    finds_terms = False  # whether fine-tuning looks for new terms in its pairs
    examples: tuple[str, ...] = ()

    def rules(self, text: str, source: Source, vocabulary: Vocabulary, given: int) -> Rules:
        """For the sentence `text`, of whose translation a user has `given` so many tokens."""
        return Rules(may_repeat=repeats_itself(text) or bool(_LARGE.search(text)))

    def readings(self, pairing: Pairing, vocabulary: Vocabulary) -> list[tuple[str, str]]:
        """Each source word's pronunciation, and its meaning in this sentence."""
        return [("", "")] * len(pairing.words)

    def target_readings(self, pairing: Pairing, vocabulary: Vocabulary) -> list[tuple[str, str]]:
        """The same for each target word, or nothing."""
        return []

    def compare(self, pairing: Pairing, vocabulary: Vocabulary) -> Findings:
        return Findings([], {})


def repeats_itself(text: str) -> bool:
    return bool(_REPEATS.search(text))
