"""The senses that a word can have, and the English words by which each is recognised."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from nmt.meanings import tables
from nmt.meanings.headwords import look_up

_ASIDES = regex.compile(r"\((?:[^()]|(?R))*\)")
_FRAME = regex.compile(
    r"^\W*(?:(?:lit|fig)\. )?(?:to (?=\w)(?:be (?=\w))?|surname )|\bone's\b|\bs(?:b|th)\b(?:'s)?"
)
_SMALL = frozenset("a an the this that one to of be is it in on at for and or etc".split())
_CONTRACTED = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not"}
_CONTRACTED |= {
    "'ll": " will",
    "'re": " are",
    "'m": " am",
    "'ve": " have",
    "'d": " would",
    "'s": "",
}
_WORD, _BETWEEN = regex.compile(r"\w+"), regex.compile("[;,]")
_CONTRACTION = regex.compile(r"\L<forms>\b", forms=list(_CONTRACTED))
_CLASSIFIER = regex.compile(r"\(?classifier ")
_RARE = regex.compile(
    r"surname |^abbr\. "
    r"|\((?:literary|archaic|old|dialect|Tw|onom\.|(?:Internet )?slang|math\.|Buddhism)\)"
)

Gloss = tuple[str, str]  # the pinyin and the meaning that a word shows


class Sense(NamedTuple):
    pinyin: str
    text: str
    counted: bool = False  # whether it is the word's sense after a number
    free: bool = True  # whether it can stand without one

    @property
    def rare(self) -> bool:
        return bool(_RARE.search(self.text))


@cache
def everyday() -> dict[str, list[Sense]]:
    senses: dict[str, list[Sense]] = defaultdict(list)
    for word, pinyin, listed in tables.rows("senses.tsv"):
        senses[word] += [
            Sense(pinyin, text.lstrip("#~"), text[0] in "#~", text[0] != "#")
            for text in listed.split("/")
        ]
    return dict(senses)


@lru_cache(20_000)
def senses_of(word: str) -> list[Sense]:
    return everyday().get(word) or [
        Sense(pinyin, text, counted := bool(_CLASSIFIER.match(text)), not counted)
        for pinyin, texts in look_up(word)
        for text in texts
    ]


def english_words(text: str) -> list[str]:
    spelled_out = _CONTRACTION.sub(lambda form: _CONTRACTED[form[0]], text.lower())
    return _WORD.findall(spelled_out)


@lru_cache(50_000)
def keywords(sense: str) -> list[frozenset[str]]:
    """The telling words of each translation within a sense. A note on grammar has none."""
    if _CLASSIFIER.match(sense):
        return []
    parts = _BETWEEN.split(_ASIDES.sub("", sense))
    found = (frozenset(english_words(_FRAME.sub("", part))) for part in parts)
    return [words - _SMALL or words for words in found if words]
