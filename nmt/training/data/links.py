"""Word links for guided attention (Chen et al. 2016): IBM Model 1 with the dictionary as a prior.

The links only train. What the product shows is always the decoder's own attention.
"""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from nmt.text.language import ENGLISH

NO_LINK = -1
_ARTICLES = {"a", "an", "the"}
_SMALL_WORDS = _ARTICLES | {"to", "of", "be", "is", "in", "on", "for", "at", "it", "and", "with"}
_ITERATIONS = 6
_DICTIONARY_PRIOR = 8.0
_NULL = 0.02  # how well "no word" explains a word; a link must do better

_LookUp = Callable[[str], Sequence[str]]  # a source word's glosses


def find_links(
    sources: Sequence[Sequence[str]], targets: Sequence[Sequence[str]], look_up: _LookUp
) -> list[list[int]]:
    """For each word of each target, the position of its source word, or NO_LINK."""
    lowered = [[word.lower() for word in target] for target in targets]
    source_types, source_ids = np.unique([w for s in sources for w in s], return_inverse=True)
    target_types, target_ids = np.unique([w for t in lowered for w in t], return_inverse=True)

    # One cell for each source word and target word that meet in a pair.
    widths, heights = np.array([len(s) for s in sources]), np.array([len(t) for t in targets])
    pair = np.repeat(np.arange(len(sources)), widths * heights)
    row, column = np.divmod(np.arange(len(pair)) - _starts(widths * heights)[pair], widths[pair])
    source_token, target_token = _starts(widths)[pair] + column, _starts(heights)[pair] + row
    codes = source_ids[source_token] * len(target_types) + target_ids[target_token]
    kinds, kind = np.unique(codes, return_inverse=True)
    kind_source, kind_target = np.divmod(kinds, len(target_types))

    listed = _listed(source_types[kind_source], target_types[kind_target], look_up)
    offset = np.abs((column + 0.5) / widths[pair] - (row + 0.5) / heights[pair])
    prior = np.exp(-2 * offset) * np.where(listed, _DICTIONARY_PRIOR, 1.0)[kind]

    # Both directions learn from the links on which they agree (Liang et al. 2006).
    counts = np.bincount(kind, prior)
    for _ in range(_ITERATIONS):
        forward = _posterior(counts, kind_source, kind, prior, target_token)
        backward = _posterior(counts, kind_target, kind, prior, source_token)
        counts = np.bincount(kind, np.sqrt(forward * backward) + 1e-9)

    links = np.full(heights.sum(), NO_LINK)
    sure = forward > 0.5
    links[target_token[sure]] = column[sure]
    split = np.split(links, np.cumsum(heights)[:-1])
    return [_link_articles(t, found.tolist()) for t, found in zip(lowered, split, strict=True)]


def _starts(lengths: np.ndarray) -> np.ndarray:
    return np.asarray(np.cumsum(lengths) - lengths)


def _listed(sources: np.ndarray, targets: np.ndarray, look_up: _LookUp) -> list[bool]:
    """Whether the dictionary gives each target word for the source word beside it."""

    @cache
    def glosses(word: str) -> set[str]:
        senses = [sense.lower() for sense in look_up(word)]
        return (set(" ".join(senses).split()) - _SMALL_WORDS) | set(senses)

    known = set().union(*map(glosses, set(sources.tolist())))

    @cache
    def forms(word: str) -> set[str]:
        return {word, *(stem for stem, _ in ENGLISH.stems(word, known))} if known else {word}

    pairs = zip(sources.tolist(), targets.tolist(), strict=True)
    return [not glosses(source).isdisjoint(forms(target)) for source, target in pairs]


def _posterior(
    counts: np.ndarray, given: np.ndarray, kind: np.ndarray, prior: np.ndarray, token: np.ndarray
) -> np.ndarray:
    """For each cell, the chance that it is the one that explains its token."""
    # The added count keeps a rare word from explaining every word around it (Moore 2004).
    scores = (counts / (np.bincount(given, counts) + 3)[given])[kind] * prior
    return np.asarray(scores / (np.bincount(token, scores) + _NULL)[token])


def _link_articles(target: Sequence[str], links: list[int]) -> list[int]:
    """Chinese has no articles. Choosing one means looking at the word that comes next."""
    for position in range(len(target) - 1):
        if target[position] in _ARTICLES and (
            target[position] == "the" or links[position] == NO_LINK
        ):
            links[position] = links[position + 1]
    return links
