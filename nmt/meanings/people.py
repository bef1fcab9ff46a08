"""The readings of people's names. As a surname, 单 is Shàn and not dān."""

from collections.abc import Iterator, Sequence

import regex

from nmt.meanings.headwords import look_up
from nmt.meanings.senses import Gloss
from nmt.text import names
from nmt.text.dictionary import Dictionary

# These surnames have a reading of their own, and names.py finds them only before titles.
_FULL_NAME = regex.compile(f"[单曾仇解朴区][小{names.GIVEN}国文春海][{names.GIVEN}国文东平生]")


def surname(character: str) -> Gloss | None:
    senses = ((own.pinyin, sense) for own in look_up(character) for sense in own.senses)
    return next((sense for sense in senses if sense[1].startswith("surname ")), None)


def full_names(words: Sequence[str], dictionary: Dictionary) -> Iterator[tuple[int, Gloss]]:
    """The places and glosses of the words in 曾 伟 明, which the segmenter has left apart."""
    for place, word in enumerate(words):
        for end in (place + 2, place + 3) if len(word) == 1 else ():
            if _FULL_NAME.fullmatch("".join(words[place:end])) and (found := surname(word)):
                yield place, found
                given = dictionary.romanise(["".join(words[place + 1 : end])])
                for later, part in enumerate(words[place + 1 : end], place + 1):
                    yield later, (dictionary.entry(part).pinyin, f"{given} (a given name)")


def nickname(word: str, aligned: set[str], dictionary: Dictionary) -> Gloss | None:
    """小雪 is light snow, unless the translation has taken it for a person."""
    if word[0] in "小老" and names.USUAL.fullmatch(word):
        name = dictionary.romanise(names.parts(word))
        if name and set(name.lower().split()) <= aligned:
            return dictionary.entry(word).pinyin.capitalize(), f"{name} (a name)"
    return None


def unlisted(word: str, dictionary: Dictionary) -> Gloss | None:
    """A name that is one word. An older model's dictionary lacks the surnames' own readings."""
    entry, parts = dictionary.entry(word), names.parts(word)
    spelled, latin = entry.pinyin.split(), entry.meaning.split()
    if word in dictionary or not len(parts) == len(spelled) == len(latin) == 2:
        return None
    place = int(parts[0] in "小老")
    if (found := surname(parts[place])) and found[0] != spelled[place]:
        spelled[place], latin[place] = found[0], found[1].split()[1]
    return " ".join(spelled), " ".join(latin)
