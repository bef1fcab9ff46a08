"""A translation as words and marks, each with its attention on the characters of the source."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import regex

from nmt.results import Sentence
from nmt.text.markup.paragraph import Run, Spans

_LETTERS = r"[[\p{L}\p{M}\p{N}]--\p{Han}]+"
_UNIT = regex.compile(rf"{_LETTERS}(?:[-'’.,:/@_]{_LETTERS})*%?|(?=\S)\X", regex.V1)
_CHINESE = regex.compile(r"\p{Han}+")

_Cut = tuple[int, int, str]  # a unit's start and end, and the stand-in that it is


@dataclass(eq=False, slots=True)
class Unit:
    text: str
    spaced: bool  # whether a space stands before it
    weights: np.ndarray  # for each source character, the attention on that character's word
    spans: Spans = ()
    runs: Sequence[Run] | None = None  # of an atom, which keeps its own spans
    stands_for: str = ""  # the stand-in word that it is

    @property
    def is_word(self) -> bool:
        return any(map(str.isalnum, self.text))

    def edge(self, side: int) -> Spans:
        """The spans at its start (0) or at its end (-1)."""
        return self.runs[side].spans if self.runs else self.spans


def pattern(stand_ins: Sequence[str], exact: bool) -> regex.Pattern[str]:
    """Finds the stand-ins, a group for each. The model may have written 37th or x1s."""
    options = []
    for word in stand_ins:
        before = r"(?<![A-Za-z0-9]|[0-9][.,])" * (word[0].isascii() and word[0].isalnum())
        after = r"(?![A-Za-z0-9]|(?<=[0-9])[.,][0-9])" * (word[-1].isascii() and word[-1].isalnum())
        ending = "(?:st|nd|rd|th|s)?" * (bool(after) and not exact)
        options.append(f"{before}({regex.escape(word)}){ending}{after}")
    return regex.compile("|".join(options) or "(?!)", 0 if exact else regex.I)


def divide(
    sentence: Sentence, source: str, stand_ins: Sequence[str], exact: bool
) -> tuple[list[Unit], np.ndarray]:
    """The units, and each source character's share of its word."""
    text, words = sentence.text, _located(sentence.source[:-1], source)
    first = min((start for start, end in words if end > start), default=0)
    words.append((0, first))  # a label that the model did not read
    spread, share = np.zeros((len(words), len(source))), np.zeros(len(source))
    for row, (start, end) in zip(spread, words, strict=True):
        row[start:end], share[start:end] = 1, 1 / max(end - start, 1)
    spellings = [source[start:end].lower() for start, end in words]
    written = np.array(_located(sentence.target, text), int).reshape(-1, 2)
    cuts = _whole_words(_cuts(text, stand_ins, exact), written, text)
    ranges = np.array([cut[:2] for cut in cuts], int).reshape(-1, 2)
    # (units, target words): whether they share a character
    overlap = np.minimum(ranges[:, 1:], written[:, 1]) > np.maximum(ranges[:, :1], written[:, 0])

    # (units, source words). With no attention, the order of the words is all that is known.
    middles = np.array(words).mean(axis=1) / max(len(source), 1)
    weights = np.exp(-20 * abs(middles - ranges.mean(axis=1, keepdims=True) / max(len(text), 1)))
    known, alone = overlap.any(axis=1), np.eye(len(words))
    if sentence.attention:
        attention = np.array(sentence.attention)
        attention[:, -1] = 0  # the end marker's column now stands for the label
        weights[known] = overlap[known] @ attention + 1e-6
    if first and known.any():
        weights[: known.argmax()] = alone[-1]
    for row, (start, end, _) in zip(weights, cuts, strict=True):
        if (own := text[start:end].lower()).isalnum() and spellings.count(own) == 1:  # a copy
            row[:] = alone[spellings.index(own)]
    weights *= spread.any(axis=1)
    weights /= weights.sum(axis=1, keepdims=True) + 1e-12
    units = [
        Unit(text[start:end], text[:start][-1:].isspace(), row, stands_for=stand_in)
        for (start, end, stand_in), row in zip(cuts, weights @ spread, strict=True)
    ]
    return units, share


def _cuts(text: str, stand_ins: Sequence[str], exact: bool) -> Iterator[_Cut]:
    words, done = sorted(set(stand_ins) - {""}, key=lambda word: (-len(word), word)), 0
    for found in pattern(words, exact).finditer(text):
        yield from ((*unit.span(), "") for unit in _UNIT.finditer(text, done, found.start()))
        yield *found.span(), words[(found.lastindex or 1) - 1]
        done = found.end()
    yield from ((*unit.span(), "") for unit in _UNIT.finditer(text, done))


def _whole_words(cuts: Iterable[_Cut], written: np.ndarray, text: str) -> list[_Cut]:
    """Join the characters of each Chinese word, so that no span or line ends within it."""
    inner = {place for start, end in written.tolist() for place in range(start + 1, end)}
    joined: list[_Cut] = []
    for start, end, stand_in in cuts:
        if start in inner and _CHINESE.fullmatch(text, start - 1, end) and not stand_in:
            start = joined.pop()[0]
        joined.append((start, end, stand_in))
    return joined


def _located(words: Sequence[str], text: str) -> list[tuple[int, int]]:
    """From the end, since a label that is no word may stand in front."""
    found, limit = [], len(text)
    folded = _folded(text)
    for word in reversed(words):
        start = folded.rfind(_folded(word), 0, limit)
        found.append((start, start + len(word)) if start >= 0 else (limit, limit))
        limit = found[-1][0]
    return found[::-1]


def _folded(text: str) -> str:
    return text.replace("İ", "i").lower()  # the one letter that would become two


def best_stretch(scores: Sequence[float] | np.ndarray) -> range:
    """The neighbouring units whose scores have the highest sum. There is at least one."""
    best, found, total, start = -np.inf, range(0), 0.0, 0
    for end, score in enumerate(scores):
        if total <= 0:
            total, start = 0.0, end
        total += score
        if total > best:
            best, found = total, range(start, end + 1)
    return found
