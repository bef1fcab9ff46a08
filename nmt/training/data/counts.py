"""Fit the segmenter's counts to a corpus, with the translations as witnesses.

Counting the segmenter's own words would only confirm its mistakes. So each sentence is split with a
bonus for the words whose glosses its translation has: 吃豆腐 beside "eat tofu" counts as two words.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import regex

from nmt.corpus import Pair
from nmt.text.characters import simplify
from nmt.text.dictionary import Dictionary
from nmt.text.segmenter import Segmenter
from nmt.training.data.links import SMALL_WORDS
from nmt.training.data.workers import in_shares

# In log-probability. A single character has so many glosses that one is often met by chance.
_BONUS_ALONE, _BONUS_A_CHARACTER = 1.5, 3.5
_PRIOR_WORDS = 3 * 10**6  # the dictionary's own counts weigh as much as a corpus of this size
_FEWEST, _DISCOUNT, _UNSEEN = 5, 2, 10  # counts of two words in a row
_LEAST_LIFT = 1.5  # over the second word's own chance; a pair below it tells nothing
_RUN = regex.compile(r"\p{Han}+")
_WORD = regex.compile(r"[a-z]+")
_NOT = regex.compile(r"n['’]t\b|(?<=can)not")

_Counts = tuple[Counter[str], Counter[tuple[str, str]]]


def fitted(dictionary: Dictionary, pairs: Sequence[Pair]) -> Dictionary:
    """The dictionary, with the frequencies and followers that its words have in these pairs."""
    words, neighbours = Counter[str](), Counter[tuple[str, str]]()
    for own_words, own_neighbours in in_shares(_count, pairs, dictionary):
        words.update(own_words)
        neighbours.update(own_neighbours)
    prior = dictionary.frequencies()
    total, seen = sum(prior.values()), words.total() + _PRIOR_WORDS
    chances = {w: (words[w] + _PRIOR_WORDS * count / total) / seen for w, count in prior.items()}
    followers: dict[str, dict[str, float]] = defaultdict(dict)
    for (word, following), count in neighbours.items():
        share = (count - _DISCOUNT) / (words[word] + _UNSEEN)
        if count >= _FEWEST and word in prior and share > _LEAST_LIFT * chances.get(following, 1):
            followers[word][following] = share
    frequencies = {w: max(round(chances[w] * total), min(count, 1)) for w, count in prior.items()}
    return dictionary.with_counts(frequencies, followers)


def _count(pairs: Sequence[Pair], dictionary: Dictionary) -> _Counts:
    segmenter = Segmenter(dictionary)
    glossed = cache(lambda word: _stems(" ".join(dictionary.entry(word).glosses)))
    words, neighbours = Counter[str](), Counter[tuple[str, str]]()
    for source, target in pairs:
        written = _stems(target)

        def bonus(word: str, written: set[str] = written) -> float:
            if written.isdisjoint(glossed(word)):
                return 0
            return _BONUS_A_CHARACTER * len(word) if word[1:] else _BONUS_ALONE

        for run in _RUN.findall(simplify(source)):
            # Or 斯 would count as a common word, and 斯图尔特 would no longer be read as a name.
            cut = segmenter.with_names(segmenter.cut(run, bonus))
            words.update(cut)
            neighbours.update(pairwise(cut))
    return words, neighbours


def _stems(english: str) -> set[str]:
    """The beginnings of its telling words, which is as exact as a witness needs to be."""
    words = _WORD.findall(_NOT.sub(" not", english.lower()))
    return {word.removesuffix("s")[:5] for word in words if word not in SMALL_WORDS}
