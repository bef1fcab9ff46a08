"""Swap a linked English word and its Chinese for another number, name or noun."""

import random
from collections import Counter
from functools import cache

from nmt.text.dictionary import Entry
from nmt.text.language import Chunk, Language
from nmt.training.data.examples import Example
from nmt.training.data.links import NO_LINK
from nmt.training.data.swaps import Slot, Swapper, one_word, other_figures

_SMALL_NUMBERS = frozenset("three four five six seven eight nine ten twenty thirty".split())
_CALENDAR = tuple("点月号日")


class EnglishSwapper(Swapper):
    """It teaches the network to copy numbers and unknown names, and to trust rare glosses."""

    def __init__(self, language: Language) -> None:
        self._entry = cache(language.entry)
        dictionary = language.dictionary
        kinds = {word: e.kind for word in dictionary if (e := dictionary.stored(word)).glosses}
        self._words = {
            kind: [word for word in kinds if kinds[word] == kind] or list(kinds)
            for kind in ("noun", "name", "verb", "adjective")
        }

    def with_written_names(self, example: Example) -> Example:
        """Leave in Latin letters each name that the dictionary lacks, as translating would."""
        source, target, links = example
        for link, word in enumerate(source):
            unknown = link and word.istitle() and self._entry(word).glosses == (word,)
            if unknown and links.count(link) == 1 and all(chunk.text != word for chunk in target):
                target = target.copy()
                target[links.index(link)] = Chunk(word)
        return Example(source, target, links)

    def slots(self, example: Example) -> list[Slot]:
        source, target, links = example
        uses, slots = Counter(links), []
        for position, (chunk, link) in enumerate(zip(target, links, strict=True)):
            if link != NO_LINK and uses[link] == 1 and source.count(word := source[link]) == 1:
                dated = any(c.text.startswith(_CALENDAR) for c in target[position + 1 :][:1])
                if kind := _kind(word, self._entry(word), chunk.text, dated):
                    slots.append(Slot(link, position, kind, ""))
        return slots

    def lone_word(self, rng: random.Random) -> Example:
        return self._draw(rng.choice(("noun", "noun", "name", "verb", "adjective")), rng)

    def _phrase(self, slot: Slot, old: str, rng: random.Random) -> Example:
        if slot.kind == "number":
            return self._number(old, rng)
        if slot.kind == "name" and rng.random() < 0.6:
            name = self._latin_name(rng)
            return one_word(name, self._entry(name).glosses[0])
        return self._draw(slot.kind, rng)

    def _number(self, old: str, rng: random.Random) -> Example:
        value = rng.randint(3, 10 ** rng.choice((2, 2, 3, 3, 4, 6)))
        scaled = f"{value % 999 / rng.choice((1, 10)) + 1:g} {rng.choice(('million', 'billion'))}"
        new = rng.choice((*[str(value)] * 5, f"{value:,}", f"{value / 100:g}", scaled))
        if old[0].isdigit() and " " not in old and (len(old) == 4 or not old.isdigit()):
            new = other_figures(old, rng)
        return one_word(new, self._entry(new).glosses[0])

    def _draw(self, kind: str, rng: random.Random, ending: str = "") -> Example:
        word = rng.choice(self._words[kind])
        return one_word(word, self._entry(word).glosses[0])

    def _wordlike_name(self, style: float, rng: random.Random) -> str:
        first, last = (
            "".join(filter(str.isalpha, rng.choice(self._words["name"]))) for _ in range(2)
        )
        return (first[: rng.randint(2, 4)] + last[-rng.randint(2, 4) :]).capitalize()


def _kind(word: str, entry: Entry, chinese: str, dated: bool) -> str:
    """What may stand in the word's place, if anything."""
    if chinese not in entry.glosses:
        return ""
    if (word[0].isdigit() and chinese == entry.glosses[0]) or word in _SMALL_NUMBERS:
        return "" if dated else "number"
    if word[0].isupper():
        return "name" * (entry.kind == "name" or chinese == word)
    return "noun" * (entry.kind == "noun" and len(chinese) > 1)
