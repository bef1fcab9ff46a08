"""Which words of each side the other side accounts for, and the measures that this gives."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from nmt.directions.checks import table
from nmt.directions.direction import Measure, Pairing
from nmt.text.characters import Word
from nmt.text.dictionary import TERM
from nmt.text.language import Language

_BREAK = regex.compile(r'[,;:。?!"…—]+')
_LISTED = 0.6  # the share of a translation that only the dictionary knows
_SAYING = 4  # characters, from which one English word seldom translates a word
_REWORDED = 0.5  # the part of a saying that is taken as kept, where no gloss of it is used
_COMMONEST = 200_000  # uses, from which a word tells nothing
_NAMED, _SLIGHT = 5, 0.03  # words behind a measure, and the least part that one has in it


class Match(NamedTuple):
    """A Chinese word, and its translations that the English has."""

    word: Word
    found: frozenset[str]  # stems
    usage: table.Chinese
    kind: str
    glosses: tuple[str, ...]

    @property
    def is_word(self) -> bool:
        return self.word.text[0].isalnum()

    @property
    def weight(self) -> float:
        """How surprising it is, in nats, if the English has no translation of it."""
        return -math.log(1 - self.usage.reliability) if self.is_word else 0

    @property
    def kept(self) -> float:
        """How much of it is translated. "Two" is a quarter of "two birds with one stone"."""
        if len(self.word.text) < _SAYING or not self.found:
            return bool(self.found)
        glosses = filter(None, (set(table.stems(gloss)) for gloss in self.glosses))
        return max((len(own & self.found) / len(own) for own in glosses), default=0) or _REWORDED

    @property
    def share(self) -> float:
        """The share of its uses that are translated as it is here."""
        if self.kind == TERM:  # a user's own translation is the right one
            return bool(self.found)
        uses, shares = self.usage.uses, self.usage.translations
        counted = min(1, sum(shares.get(stem, 0) for stem in self.found))
        return (uses * counted + table.PRIOR * _LISTED * bool(self.found)) / (uses + table.PRIOR)


class Coverage:
    def __init__(self, pairing: Pairing, chinese: Language) -> None:
        self.text = pairing.text
        self.english = table.words(pairing.text)
        self.stems = list(map(table.stem, self.english))  # "" for a word of grammar
        present = frozenset(self.stems)
        self.matches = []
        for word in pairing.words:
            entry = chinese.entry(word.text)
            found = present & _translations(word.text, entry.glosses)
            self.matches.append(
                Match(word, found, table.chinese(word.text), entry.kind, entry.glosses)
            )
        explained = {"", *(stem for match in self.matches for stem in match.found)}
        # The English words that translate no Chinese one, each with its stem.
        self.spare = {
            w: s for w, s in zip(self.english, self.stems, strict=True) if s not in explained
        }

    def clauses(self) -> Iterator[list[Match]]:
        """Each ends with its punctuation."""
        clause: list[Match] = []
        for match, after in zip(self.matches, [*self.matches[1:], None], strict=False):
            clause.append(match)
            if not after or (
                _BREAK.fullmatch(match.word.text) and not _BREAK.fullmatch(after.word.text)
            ):
                yield clause
                clause = []

    def measures(self) -> dict[str, Measure]:
        """Each is a share of one side's words, in which a rare word counts for more."""
        chinese = [(m, _rarity(m.usage.uses) ** 2) for m in self.matches if m.weight]
        english = [
            (word, _rarity(table.english(stem).uses))
            for word, stem in zip(self.english, self.stems, strict=True)
            if stem
        ]
        return {
            "missing": _mean([(m.word.typed, 1 - m.kept, w) for m, w in chinese]),
            "unusual": _mean(
                [(m.word.typed, bool(m.found) * (1 - m.share), w) for m, w in chinese]
            ),
            "unsupported": _mean([(word, word in self.spare, w) for word, w in english]),
        }


def _rarity(uses: int) -> float:
    return max(0.2, math.log(_COMMONEST / (uses + 100)))


def _mean(words: list[tuple[str, float, float]]) -> Measure:
    """Of words, each with a value from 0 to 1 and a weight."""
    total = sum(weight for _, _, weight in words)
    parts = sorted(((value * weight / total, word) for word, value, weight in words if value > 0.5))
    named = list(dict.fromkeys(word for part, word in reversed(parts) if part >= _SLIGHT))[:_NAMED]
    return Measure(sum(value * weight / total for _, value, weight in words), named)


def typed(matches: Iterable[Match]) -> str:
    return "".join(match.word.typed for match in matches)


def read(matches: Iterable[Match]) -> str:
    return "".join(match.word.text for match in matches)


@lru_cache(20_000)
def _translations(word: str, glosses: tuple[str, ...]) -> frozenset[str]:
    """A model's own `glosses` have the names, the numbers and the user's terms."""
    learned = table.chinese(word).translations
    return table.listed(word).union(learned, *map(table.stems, glosses))
