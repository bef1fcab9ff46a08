"""Vary the pairs each epoch, to teach what a corpus of short everyday sentences rarely shows."""

import random
import string
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import cn2an

from nmt.compounds import GIVEN, SURNAMES, number_value
from nmt.config import Recipe
from nmt.english import inflect, stems
from nmt.lexicon import Lexicon
from nmt.pieces import Chunk
from nmt.training.examples import Example
from nmt.training.links import NO_LINK

_STOPS = {"。", ".", "?", "!"}
_EMOJI = "😀👍❤🎉🐱★"
_SMALL_NUMBERS = "two three four five six seven eight nine ten twenty thirty forty fifty".split()
_CALENDAR = {"点", "点钟", "月", "月份", "号", "日", "点半", "年级"}

_Slot = tuple[int, int, str, str]  # source position, target position, kind, ending


class Augmenter:
    """Swaps linked nouns, names and numbers for rare ones, and joins short pairs into long ones."""

    def __init__(
        self, examples: Sequence[Example], lexicon: Lexicon | None, recipe: Recipe
    ) -> None:
        """Without a `lexicon` it only joins: the rest needs a dictionary to be learned."""
        self._examples = examples
        self._recipe = recipe
        self._slots: list[list[_Slot]] = [[] for _ in examples]
        self._has_dictionary = lexicon is not None
        if lexicon is None:
            return
        self._entry = cache(lexicon.entry)
        self._slots = [self._find_slots(example) for example in examples]
        self._words: dict[str, list[str]] = {"noun": [], "name": [], "": []}
        for word in lexicon:
            entry = self._entry(word)
            if len(word) > 1 and entry.glosses and entry.glosses[0].count(" ") < 3:
                self._words[entry.kind].append(word)
        # Common words more often, but far less so than in running text.
        self._odds = {
            kind: list(accumulate(min(self._entry(word).frequency, 3000) ** 0.4 for word in words))
            for kind, words in self._words.items()
        }

    def epoch(self, rng: random.Random) -> list[Example]:
        recipe = self._recipe
        swappable = sum(map(bool, self._slots)) / len(self._slots)
        examples = [
            self._swap(example, slots, rng)
            if slots and rng.random() * swappable < recipe.swapped
            else example
            for example, slots in zip(self._examples, self._slots, strict=True)
        ]
        rng.shuffle(examples)
        joinable: list[Example] = []
        rest: list[Example] = []
        for example in examples:
            ends = example.source[-1] in _STOPS and example.target[-1].text in _STOPS
            (joinable if ends and rng.random() < recipe.joined else rest).append(example)
        while joinable:
            size = min(len(joinable), rng.choice((2, 2, 3, 4)))
            commas = self._has_dictionary and rng.random() < 0.6  # these add English words
            rest.append(_join([joinable.pop() for _ in range(size)], commas, rng))
        if not self._has_dictionary:
            return rest
        count = round(recipe.dictionary_pairs * len(examples))
        return [_vary_ending(e, rng) for e in rest] + [self._lone_word(rng) for _ in range(count)]

    def _find_slots(self, example: Example) -> list[_Slot]:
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
                    slots.append((link, position, "number", ""))
            elif english[0].isupper() and english in entry.glosses and len(word) > 1:
                if word == english or entry.kind == "name":
                    slots.append((link, position, "name", ""))
            elif entry.kind == "noun":
                for stem, ending in ((english, ""), *stems(english)):
                    if stem in entry.glosses and ending in ("", "s"):
                        slots.append((link, position, "noun", ending))
                        break
        return slots

    def _swap(self, example: Example, slots: list[_Slot], rng: random.Random) -> Example:
        source, target, links = list(example.source), list(example.target), list(example.links)
        numbers = [slot for slot in slots if slot[2] == "number"]
        chosen = {rng.choice(numbers or slots), *(s for s in slots if rng.random() < 0.4)}
        for link, position, kind, ending in sorted(chosen, key=lambda slot: -slot[1]):
            if kind == "number":
                source[link], english = _number(source[link], rng)
            elif kind == "name" and rng.random() < 0.5:
                source[link] = english = self._latin_name(rng)
            else:
                source[link] = self._draw(kind, rng)
                person = rng.choice(SURNAMES) + "".join(rng.sample(GIVEN, rng.randint(1, 2)))
                if kind == "name" and rng.random() < 0.25 and self._entry(person).glosses:
                    source[link] = person
                english = self._entry(source[link]).glosses[0].replace("'s", "")
            words = english.split()
            if ending and not words[-1].endswith("s"):
                words[-1] = inflect(words[-1], ending)
            first = target[position]._replace(text=words[0])
            target[position : position + 1] = [first, *map(Chunk, words[1:])]
            links[position : position + 1] = [link] * len(words)
            if position and target[position - 1].text in ("a", "an"):
                article = "an" if english[0].lower() in "aeiou" else "a"
                target[position - 1] = target[position - 1]._replace(text=article)
            if kind == "name" and source[link] == english and rng.random() < 0.2:
                surname = self._latin_name(rng)
                source[link] += " " + surname
                target.insert(position + 1, Chunk(surname))
                links.insert(position + 1, link)
        return _part_names(Example(source, target, links))

    def _draw(self, kind: str, rng: random.Random) -> str:
        return rng.choices(self._words[kind], cum_weights=self._odds[kind])[0]

    def _latin_name(self, rng: random.Random) -> str:
        name = self._entry(self._draw("name", rng)).glosses[0].split()[0].removesuffix("'s")
        style = rng.random()
        if style < 0.1:
            return "".join(rng.choices(string.ascii_uppercase, k=rng.randint(2, 4)))
        if style < 0.2:  # a brand that is also an everyday word
            noun = self._entry(self._draw("noun", rng)).glosses[0].split()[0].removesuffix("'s")
            return rng.choice(("", "", "i", "e")) + noun.capitalize()
        return name

    def _lone_word(self, rng: random.Random) -> Example:
        """People type single words too."""
        word = self._draw(rng.choice(("noun", "noun", "name", "", "")), rng)
        english = self._entry(word).glosses[0].replace("'s", "").split()
        return Example([word], list(map(Chunk, english)), [0] * len(english))


def _number(old: str, rng: random.Random) -> tuple[str, str]:
    """A number to stand in for `old`, in Chinese and in English."""
    if (old.isascii() and not old.isdigit()) or (len(old) == 4 and old[:2] in ("19", "20")):
        new = old[:1] + "".join(rng.choice(string.digits) if c.isdigit() else c for c in old[1:])
        if new.isdigit() and rng.random() < 0.3:  # a year, digit by digit
            return cn2an.an2cn(new, "direct"), new
        return new, new
    value = rng.randint(2, 10 ** rng.choice((2, 2, 3, 3, 4)))
    style = rng.random()
    if style < 0.45:
        spelled = cn2an.an2cn(value * rng.choice((1, 1, 10, 100, 1000)))
        if digits := number_value(spelled):
            return spelled, digits
    new = f"{value / 100:g}" if style > 0.9 else str(value * rng.choice((1, 1, 1, 7919)))
    return new, new


def _part_names(example: Example) -> Example:
    """Make two source words of a first name and a surname."""
    parts = [word.split() for word in example.source]
    starts = [0, *accumulate(map(len, parts))]
    links = [
        link if link == NO_LINK else starts[link] + (parts[link][1:] == [chunk.text])
        for chunk, link in zip(example.target, example.links, strict=True)
    ]
    return Example([word for part in parts for word in part], example.target, links)


def _join(examples: list[Example], commas: bool, rng: random.Random) -> Example:
    source: list[str] = []
    target: list[Chunk] = []
    links: list[int] = []
    for example in examples:
        if commas and target and target[-1].text == ".":
            source[-1], target[-1], links[-1] = ",", Chunk(",", spaced=False), len(source) - 1
            if example is examples[-1] and example.target[-1].text == "." and rng.random() < 0.6:
                target.append(Chunk("and"))
                links.append(len(source) - 1)
        links += [link if link == NO_LINK else link + len(source) for link in example.links]
        source += example.source
        target += example.target
    return Example(source, target, links)


def _vary_ending(example: Example, rng: random.Random) -> Example:
    """People leave off the full stop, or add an emoji."""
    source, target, links = example
    chance = rng.random()
    if chance < 0.06 and len(source) > 2 and source[-1] in ("。", "?"):
        example = Example(source[:-1], target, links)  # the mark's link now meets the end marker
    if chance < 0.003 or chance > 0.996:
        emoji = rng.choice(_EMOJI)
        source = example.source
        return Example([*source, emoji], [*target, Chunk(emoji)], [*links, len(source)])
    return example
