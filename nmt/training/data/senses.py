"""Rank each word's glosses by how often the corpus links them to it, and add those it lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from nmt.text import names
from nmt.text.dictionary import Dictionary, Entry, is_vulgar
from nmt.text.language import ENGLISH
from nmt.training.data.examples import Examples
from nmt.training.data.links import NO_LINK, SMALL_WORDS

_FEWEST_TO_RANK = 2  # links; one may be chance
_FEWEST_TO_ADD, _SHARE_TO_ADD = 5, 0.08  # links, and their share of the word's uses
_MOST_GLOSSES = 10
_NO_GLOSS = SMALL_WORDS | {"are", "was", "were"}
_FEWEST_TO_DROP = 60  # uses of a word, without one of a gloss
_NEGATIONS = tuple("不没无未别")  # "want" is linked to 不想, and is no gloss of it
_FEWEST_FOR_A_NAME, _NAME_FREQUENCY = 3, 10


def ranked_entries(examples: Examples, dictionary: Dictionary) -> dict[str, Entry]:
    """The entries that the corpus changes."""
    entries = {}
    for word, uses, linked in linked_words(examples):
        old = dictionary.entry(word)
        if word in dictionary:
            if (new := _ranked(word, old, uses, linked)) != old:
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


def _ranked(source: str, entry: Entry, uses: int, linked: Counter[str]) -> Entry:
    listed = {part.lower() for gloss in entry.glosses for part in gloss.split()}
    seen = {word.lower() for word in linked}
    # Each word counts for its stem: the dictionary's if it has one, or else the corpus's.
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for word, count in linked.most_common():
        lower = word.lower()
        stems = (stem for known in (listed, seen) for stem, _ in ENGLISH.stems(lower, known))
        stem = lower if lower in listed else next(stems, lower)
        counts[stem] += count
        spellings.setdefault(stem, word if stem == lower else stem)

    def support(gloss: str) -> int:
        parts = set(gloss.lower().split())
        count = min(counts[part] for part in parts - {"a", "an", "the"} or parts)
        return count * (count >= _FEWEST_TO_RANK)

    offered = {gloss.lower() for gloss in entry.glosses}
    added = [
        spellings[stem]
        for stem, count in counts.items()
        if count >= max(_FEWEST_TO_ADD, _SHARE_TO_ADD * uses) and stem not in offered
        if stem.isalpha() and stem.isascii() and stem not in _NO_GLOSS and not is_vulgar(stem)
        # "giant" and "panda" are no news beside "giant panda".
        if not any(stem in g.lower().split() and 2 * support(g) > count for g in entry.glosses)
    ]
    if (source.startswith(_NEGATIONS) and len(source) > 1) or source.endswith(names.SURNAME):
        added = []
    glosses = sorted((*entry.glosses, *added), key=lambda gloss: -support(gloss))[:_MOST_GLOSSES]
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
