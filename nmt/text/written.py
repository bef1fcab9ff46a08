"""The glosses in `glosses.tsv`: plain English for idioms and rare words, and the spelling of names.

The network copies a rare word's gloss, so "caviar to the general" would end up in its sentence.
"""

from functools import cache
from pathlib import Path

from nmt.text import pinyin
from nmt.text.dictionary import VERB, Dictionary, Entry

_FREQUENCY = 10  # of a word that CC-CEDICT lacks


@cache
def glosses() -> dict[str, list[str]]:
    _, *lines = Path(__file__).with_name("glosses.tsv").read_text(encoding="utf-8").splitlines()
    return {word: own.split("/") for word, own in (line.split("\t") for line in lines)}


def added(dictionary: Dictionary) -> Dictionary:
    """The dictionary with these glosses in place of its own, and with the words that it lacks."""
    entries = {}
    for word, senses in glosses().items():
        old = dictionary.stored(word) if word in dictionary else _new(word, senses)
        verbs = tuple(sense.removeprefix(VERB) for sense in senses if sense.startswith(VERB))
        own = tuple(dict.fromkeys(sense.removeprefix(VERB) for sense in senses))
        kind = "verb" if senses[0].startswith(VERB) else old.kind * (old.kind != "verb")
        entries[word] = old._replace(kind=kind, glosses=own, verbs=verbs)
    return dictionary.with_entries(entries)


def _new(word: str, senses: list[str]) -> Entry:
    from pypinyin import Style, lazy_pinyin  # slow to load

    kind = "name" if senses[0].istitle() else ""
    meaning = "; ".join(senses).replace(VERB, "to ")
    return Entry(_FREQUENCY, kind, pinyin.joined(lazy_pinyin(word, Style.TONE)), meaning=meaning)
