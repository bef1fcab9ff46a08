"""Keeps search from misspelling a number.

The decoder copies most numbers whole. It spells others digit by digit, as 3,200 or 19th, and
then often gets a digit wrong.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import regex

from nmt.text import numbers
from nmt.text.pieces import END, Pieces
from nmt.text.vocabulary import Source

_FIGURE = regex.compile(r"[0-9]+(?:[.,][0-9]+)*")
_NUMERALS = regex.compile(f"{numbers.NUMERAL}+")
_NUMBER = rf"[0-9]{{1,2}}|{numbers.NUMERAL}{{1,3}}"
_DECADE = regex.compile(rf"(?:(?<century>{_NUMBER})世纪的?)?(?<decade>{_NUMBER})年代")
_HOUR = regex.compile(f"(?:{_NUMBER})[点时]")
_SURE = math.log(0.5)  # a model that has learned a conversion, as 三打 to 36, may write it


class Numerals:
    """The numbers that the translation of one sentence may have."""

    def __init__(self, text: str, source: Source, pieces: Pieces, given: int) -> None:
        """The first `given` tokens are the user's, and may say anything."""
        self._text, self._source, self._pieces, self._given = text, source, pieces, given

    @cached_property
    def _allowed(self) -> set[str]:
        return _spellings(self._text, self._source)

    def allow(self, tokens: Sequence[int], steps: Sequence[float]) -> bool:
        """Whether each number is the source's, or can still become one. `steps` are each log p."""
        if self._pieces.digits.isdisjoint(tokens[-3:]):
            return True
        # Joined, because a half-written 3,200 is three chunks.
        text = ""
        writers: list[list[int]] = []  # for each character, its chunk's steps
        for chunk, own in self._pieces.decode(tokens, self._source.copies):
            text += " " * chunk.spaced + chunk.text
            writers += [own] * (len(text) - len(writers))
        for figure in _FIGURE.finditer(text):
            spent = set().union(*writers[slice(*figure.span())])
            exempt = min(spent) < self._given or sum(steps[step] for step in spent) > _SURE
            begun = text[figure.start() :]
            growing = tokens[-1] != END and any(a.startswith(begun) for a in self._allowed)
            if not (exempt or growing or figure[0] in self._allowed):
                return False
        return True


def _spellings(chinese: str, source: Source) -> set[str]:
    """With and without commas."""
    found = {*_FIGURE.findall(" ".join([chinese, *source.offered])), *_values(chinese)}
    plain = {figure.replace(",", "") for figure in found}
    return found | plain | {regex.sub(r"(?<=^\d+)(?=(\d{3})+(\.|$))", ",", each) for each in plain}


def _values(chinese: str) -> Iterator[str]:
    """Those that no gloss has in figures: the 5 of 第五, the 00 of 八点, the 1980 of 80年代."""
    if _HOUR.search(chinese):
        yield "00"
    for numeral in _NUMERALS.findall(chinese):
        with suppress(ValueError):
            yield f"{numbers.value(numeral):f}"
    for century, decade in _DECADE.findall(chinese):
        with suppress(ValueError):
            yield f"{100 * (numbers.value(century or '20') - 1) + numbers.value(decade):f}"
