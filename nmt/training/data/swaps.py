"""Swap a linked word, on both sides of a pair, for another from the dictionary."""

import random
import string
from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import cn2an

from nmt.text import names, numbers
from nmt.text.dictionary import Dictionary
from nmt.text.inflection import ENDINGS, inflect
from nmt.text.language import ENGLISH, Chunk
from nmt.text.names import GIVEN, PHONETIC, SURNAMES
from nmt.training.data.examples import Example
from nmt.training.data.links import NO_LINK

_SMALL_NUMBERS = "two three four five six seven eight nine ten twenty thirty forty fifty".split()
_THINGS = ("noun", "name")
_ENDINGS = {"noun": ("", "s"), "verb": ("", *ENDINGS), "adjective": ("",)}
_CALENDAR = {"点", "点钟", "月", "月份", "号", "日", "点半", "年级"}


class Slot(NamedTuple):
    link: int  # in the source
    position: int  # in the target
    kind: str
    ending: str


class Swapper:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._entry = cache(dictionary.entry)
        self._words: dict[str, list[str]] = defaultdict(list)
        for word in dictionary:
            entry = self._entry(word)
            if len(word) > 1 and entry.glosses and entry.glosses[0].count(" ") < 3:
                # Short verbs are often irregular, and a phrase takes its ending inside.
                plain = entry.glosses[0].isalpha() and len(entry.glosses[0]) > 5
                self._words[entry.kind if plain or entry.kind in _THINGS else ""].append(word)
        # Common words more often, but far less so than in running text.
        self._odds = {
            kind: list(accumulate(min(self._entry(word).frequency, 3000) ** 0.4 for word in words))
            for kind, words in self._words.items()
        }

    def with_written_names(self, example: Example) -> Example:
        """Write in pinyin each foreign name that the dictionary lacks, as translating would."""
        source, target, links = example
        for link, word in enumerate(source):
            if word not in self._dictionary and len(names.parts(word)) == 1:
                linked = [
                    n for n, to in enumerate(links) if to == link and target[n].text.istitle()
                ]
                if len(linked) == 1 and (glosses := self._entry(word).glosses):
                    target = target.copy()
                    target[linked[0]] = target[linked[0]]._replace(text=glosses[0])
        return Example(source, target, links)

    def slots(self, example: Example) -> list[Slot]:
        """The source words that became exactly one English word, and by the dictionary."""
        content = [
            (position, chunk.text, link)
            for position, (chunk, link) in enumerate(zip(*example[1:], strict=True))
            if link != NO_LINK and chunk.text not in ("a", "an", "the")
        ]
        uses = Counter(link for _, _, link in content)
        slots = []
        for position, english, link in content:
            word = example.source[link]
            if uses[link] > 1 or example.source.count(word) > 1:
                continue
            entry = self._entry(word)
            following = "".join(example.source[link + 1 : link + 2])
            if (word == english and word[0].isdigit()) or (
                english in _SMALL_NUMBERS and english in entry.glosses and following != "个"
            ):
                if following not in _CALENDAR:
                    slots.append(Slot(link, position, "number", ""))
            elif english[0].isupper() and english in entry.glosses and len(word) > 1:
                if word == english or entry.kind == "name":
                    slots.append(Slot(link, position, "name", ""))
            elif entry.kind == "noun" or (entry.kind in _ENDINGS and _is_free(example, position)):
                senses = entry.verbs if entry.kind == "verb" else entry.glosses
                for stem, ending in ((english, ""), *ENGLISH.stems(english, senses)):
                    if stem in senses and ending in _ENDINGS[entry.kind]:
                        slots.append(Slot(link, position, entry.kind, ending))
                        break
        return slots

    def swap(self, example: Example, slots: list[Slot], rng: random.Random) -> Example:
        numeric = [slot for slot in slots if slot.kind == "number"]
        chosen = {rng.choice(numeric or slots), *(s for s in slots if rng.random() < 0.4)}
        phrases = {s.link: self._phrase(s, example.source[s.link], rng) for s in sorted(chosen)}
        return _splice(example, {slot.position for slot in chosen}, phrases)

    def lone_word(self, rng: random.Random) -> Example:
        """A pair of one dictionary word and its gloss, since people type single words too."""
        return self._draw(rng.choice(("noun", "noun", "name", "verb", "", "")), rng)

    def _phrase(self, slot: Slot, old: str, rng: random.Random) -> Example:
        if slot.kind == "number":
            chinese, english = _number(old, rng)
            return Example([chinese], [Chunk(english)], [0])
        if slot.kind == "name":
            return self._name(rng)
        return self._draw(slot.kind, rng, slot.ending)

    def _draw(self, kind: str, rng: random.Random, ending: str = "") -> Example:
        kind = kind if kind in self._odds else next(iter(self._odds))  # a very small dictionary
        word = rng.choices(self._words[kind], cum_weights=self._odds[kind])[0]
        *first, last = self._entry(word).glosses[0].replace("'s", "").split()
        if ending and (kind == "verb" or not last.endswith("s")):
            last = inflect(last, ending)
        return one_word(word, " ".join([*first, last]))

    def _name(self, rng: random.Random) -> Example:
        if rng.random() < 0.5:
            words = [self._latin_name(rng) for _ in range(1 + (rng.random() < 0.2))]
            return Example(words, list(map(Chunk, words)), list(range(len(words))))
        person = rng.choice(SURNAMES) + "".join(rng.sample(GIVEN, rng.randint(1, 2)))
        if (chance := rng.random()) > 0.25:
            person = "".join(rng.sample(PHONETIC, len(person) + (chance > 0.35))) * (chance < 0.45)
        if glosses := self._entry(person).glosses:
            return one_word(person, glosses[0])
        return self._draw("name", rng)

    def _latin_name(self, rng: random.Random) -> str:
        style = rng.random()
        if style < 0.1:
            return "".join(rng.choices(string.ascii_uppercase, k=rng.randint(2, 4)))
        if style > 0.94:
            site = "".join(rng.choices(string.ascii_lowercase, k=6)) + ".com"
            return rng.choice((f"https://{site}/a", f"www.{site}", f"me@{site}"))
        return self._wordlike_name(style, rng)

    def _wordlike_name(self, style: float, rng: random.Random) -> str:
        if style < 0.2:  # a brand that is also an everyday word
            noun = self._draw("noun", rng).target[0].text
            return rng.choice(("", "", "i", "e")) + noun.capitalize()
        return self._draw("name", rng).target[0].text


def _is_free(example: Example, position: int) -> bool:
    """Whether any verb or adjective could stand here: not so for "want" in "want to go"."""
    following = [chunk.text for chunk in example.target[position + 1 : position + 2]]
    return len(example.source[example.links[position]]) > 1 and following not in (["to"], ["that"])


def _number(old: str, rng: random.Random) -> tuple[str, str]:
    """A number to stand in for `old`, in Chinese and in English."""
    if (old.isascii() and not old.isdigit()) or (len(old) == 4 and old[:2] in ("19", "20")):
        new = other_figures(old, rng)
        if new.isdigit() and rng.random() < 0.3:  # a year, digit by digit
            return cn2an.an2cn(new, "direct"), new
        return new, new
    value = rng.randint(2, 10 ** rng.choice((2, 2, 3, 3, 4)))
    style = rng.random()
    if style < 0.55:
        spelled = cn2an.an2cn(value * rng.choice((1, 1, 10, 100, 1000)))
        if style > 0.4:
            spelled = _unusual(value, rng)
        if written := numbers.glosses(spelled):
            return spelled, written[0]
    new = f"{value / 100:g}" if style > 0.9 else str(value * rng.choice((1, 1, 1, 7919)))
    new = "-" * (style > 0.98) + new
    return new, new


def other_figures(old: str, rng: random.Random) -> str:
    """A year, a time or a code of the same form."""
    return old[:1] + "".join(rng.choice(string.digits) if c.isdigit() else c for c in old[1:])


def _unusual(value: int, rng: random.Random) -> str:
    """A large number, a rough one or a decimal, as a corpus has too few of."""
    digit, unit = value % 8 + 1, rng.choice("万万亿")
    rough = "一两三四五六七八九"[digit - 1 : digit + 1] + rng.choice(("十", "百", "千", "万"))
    mixed = f"{value}{unit}", f"{value / 10:g}{unit}", f"{digit}亿{value}万", f"{value}万{digit}"
    return rng.choice((*mixed, rough, cn2an.an2cn(f"{value / 10:g}"), cn2an.an2cn(value) + unit))


def one_word(chinese: str, english: str) -> Example:
    target = list(map(Chunk, english.split()))
    return Example([chinese], target, [0] * len(target))


def _splice(example: Example, positions: set[int], phrases: dict[int, Example]) -> Example:
    """Put the phrases in place of their source words, and of the target words at `positions`."""
    parts = [phrases[i].source if i in phrases else [w] for i, w in enumerate(example.source)]
    starts = [0, *accumulate(map(len, parts))]
    target: list[Chunk] = []
    links: list[int] = []
    for position, (chunk, link) in enumerate(zip(example.target, example.links, strict=True)):
        own = phrases[link].links if link in phrases else [0]
        if position in positions:
            first, *rest = phrases[link].target
            if target and target[-1].text in ("a", "an"):
                article = "an" if first.text[0].lower() in "aeiou" else "a"
                target[-1] = target[-1]._replace(text=article)
            target += [chunk._replace(text=first.text), *rest]
            links += [starts[link] + inner for inner in own]
        else:
            target.append(chunk)
            links.append(link if link == NO_LINK else starts[link] + own[0])
    return Example([word for part in parts for word in part], target, links)
