"""Rank each word's glosses by how often the corpus links them to it, and add those it lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np
import regex

from nmt.text import names, written
from nmt.text.cedict import lines_of
from nmt.text.dictionary import Dictionary, Entry, is_vulgar
from nmt.text.language import ENGLISH
from nmt.training.data.examples import Examples
from nmt.training.data.links import NO_LINK, SMALL_WORDS

_FEWEST_TO_RANK = 2  # links; one may be chance
_FEWEST_TO_ADD, _SHARE_TO_ADD = 3, 0.08  # links, and their share of the word's uses
_IN_PARTS = 0.1  # the weight of a gloss whose words are linked, though not as a whole
_MOST_GLOSSES, _LONGEST_PHRASE = 10, 5
_NO_GLOSS = SMALL_WORDS | {"are", "was", "were"}
_GLOSS = regex.compile(r"[A-Za-z]+(?: [A-Za-z]+)*")
_FEWEST_TO_DROP = 60  # uses of a word, without one of a gloss
_NEGATIONS = tuple("不没无未别")  # "want" is linked to 不想, and is no gloss of it
_FEWEST_FOR_A_NAME, _NAME_FREQUENCY = 3, 10


def ranked_entries(examples: Examples, dictionary: Dictionary) -> dict[str, Entry]:
    """The entries that the corpus changes."""
    entries = {}
    phrases = _linked_phrases(examples)
    for word, uses, linked in linked_words(examples):
        old = dictionary.entry(word)
        if word in dictionary:
            fixed = word in written.glosses()
            if not fixed and (new := _ranked(word, old, uses, linked, phrases[word])) != old:
                entries[word] = new
        elif len(names.parts(word)) == 1:  # 鲍勃 is Bob, if the corpus agrees on that
            [(name, count)] = linked.most_common(1)
            if name.istitle() and name.isalpha() and count >= max(_FEWEST_FOR_A_NAME, uses / 2):
                entries[word] = Entry(_NAME_FREQUENCY, "name", old.pinyin, (name,), name)
    return entries


def linked_words(examples: Examples) -> Iterator[tuple[str, int, Counter[str]]]:
    """Each source word, how often it is used, and the target words that are linked to it."""
    sources, targets, links = examples.sources, examples.targets, examples.links
    linked = links != NO_LINK
    words = sources.ids[(np.repeat(sources.starts[:-1], targets.lengths) + links)[linked]]
    codes, counts = np.unique(
        words * np.int64(len(targets.types)) + targets.ids[linked], return_counts=True
    )
    found: dict[int, Counter[str]] = defaultdict(Counter)
    for code, count in zip(codes.tolist(), counts.tolist(), strict=True):
        word, chunk = divmod(code, len(targets.types))
        found[word][targets.types[chunk].text] += count
    uses = np.bincount(sources.ids)
    return ((sources.types[word], int(uses[word]), own) for word, own in found.items())


def _linked_phrases(examples: Examples) -> dict[str, Counter[str]]:
    """All that one use of a source word is linked to, where it stands together: "birth rate"."""
    sources, targets, links = examples.sources, examples.targets, examples.links
    texts = [chunk.text for chunk in targets.types]
    telling = np.array([text.lower() not in _NO_GLOSS for text in texts])[targets.ids]
    places = np.flatnonzero(telling & (links != NO_LINK))
    owners = (np.repeat(sources.starts[:-1], targets.lengths) + links)[places]
    places = places[np.argsort(owners, kind="stable")]
    owners, starts, sizes = np.unique(np.sort(owners), return_index=True, return_counts=True)
    first, last, before = places[starts], places[starts + sizes - 1], np.cumsum(telling)
    whole = (before[last] - before[first] < sizes) & (last - first < _LONGEST_PHRASE)
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for word, start, end in np.stack([sources.ids[owners], first, last + 1], 1)[whole]:
        found[sources.types[word]][" ".join(texts[n] for n in targets.ids[start:end])] += 1
    return found


def _ranked(
    source: str, entry: Entry, uses: int, linked: Counter[str], phrases: Counter[str]
) -> Entry:
    listed = {part.lower() for gloss in entry.glosses for part in gloss.split()}
    seen = {word.lower() for word in linked}

    @cache
    def stem(word: str) -> str:
        """The dictionary's if it has one, or else the corpus's."""
        stems = (stem for known in (listed, seen) for stem, _ in ENGLISH.stems(word, known))
        return word if word in listed else next(stems, word)

    def key(phrase: str) -> str:
        return " ".join(map(stem, phrase.lower().split()))

    counts, whole = Counter[str](), Counter[str]()
    spellings: dict[str, str] = {}
    for word, count in linked.items():
        counts[key(word)] += count
    for phrase, count in phrases.most_common():
        whole[own := key(phrase)] += count
        plain = own != phrase.lower() and (" " not in own or own in phrases)
        spellings.setdefault(own, own if plain else phrase)

    def support(gloss: str) -> int:
        parts = set(key(gloss).split())
        count = min(counts[part] for part in parts - {"a", "an", "the"} or parts)
        return count * (count >= _FEWEST_TO_RANK)

    def strength(gloss: str) -> float:
        count = whole[key(gloss)]
        return count * (count >= _FEWEST_TO_RANK) + _IN_PARTS * support(gloss)

    offered = set(map(key, entry.glosses))
    # A character of a foreign name is linked to that name, and does not mean it.
    senses = " ".join(sense for line in lines_of(source) for sense in line.senses)
    added = [
        gloss
        for own, gloss in spellings.items()
        if whole[own] >= max(_FEWEST_TO_ADD, _SHARE_TO_ADD * uses) and own not in offered
        if _GLOSS.fullmatch(gloss) and not is_vulgar(own)
        if len(source) > 1 or gloss.islower() or gloss in senses
    ]
    if (source.startswith(_NEGATIONS) and len(source) > 1) or source.endswith(names.SURNAME):
        added = []
    glosses = sorted((*entry.glosses, *added), key=strength, reverse=True)[:_MOST_GLOSSES]
    if uses >= _FEWEST_TO_DROP:  # a name is kept, since no corpus has them all
        glosses[1:] = [gloss for gloss in glosses[1:] if support(gloss) or gloss.istitle()]
    if glosses[:1] != list(entry.glosses[:1]):
        entry = _led_by(entry, glosses[0])
    return entry._replace(glosses=tuple(glosses))


def _led_by(entry: Entry, first: str) -> Entry:
    """The entry with the kind and the order of meanings that fit a new first gloss."""
    old = next(iter(entry.glosses), "")
    alike = first in entry.glosses and first.islower() == old.islower() and old not in entry.verbs
    alike = alike or (entry.kind == "noun" and old.endswith(f" {first}"))  # a tour guide is a guide
    kind = "verb" if first in entry.verbs else entry.kind * alike
    senses = sorted(entry.meaning.split("; "), key=lambda sense: first not in sense)
    # A word of grammar, such as 的, is better explained than translated.
    if first not in senses[0] and first in entry.glosses:
        senses.insert(0, "to " * (kind == "verb") + first)
    return entry._replace(kind=kind, meaning="; ".join(filter(None, senses)))
