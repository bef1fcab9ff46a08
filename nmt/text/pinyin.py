"""Pinyin as it is written: tone marks, apostrophes and capitals."""

import unicodedata
from collections.abc import Iterable
from functools import cache

import regex

_MARKS = {"1": "\u0304", "2": "\u0301", "3": "\u030c", "4": "\u0300"}
_BEARER = regex.compile(r"(?i)[ae]|o(?=u)|[iouü](?![aeiouü])|^[mn](?=g?$)")


@cache
def marked(numbered: str) -> str:
    """CC-CEDICT's "Xi1 an1" as "Xī'ān". pypinyin could do this, but is slow to load."""
    return joined(map(_syllable, numbered.replace("u:", "ü").split()))


def joined(syllables: Iterable[str]) -> str:
    text = ""
    for syllable in filter(None, syllables):
        if text and syllable[0].isupper():
            text += " "
        elif text and unicodedata.normalize("NFD", syllable)[0] in "aeo":
            text += "'"
        text += syllable
    return text


def _syllable(numbered: str) -> str:
    letters, mark = numbered.rstrip("12345"), _MARKS.get(numbered[-1], "")
    return unicodedata.normalize("NFC", _BEARER.sub(lambda vowel: vowel[0] + mark, letters, 1))
