"""Word links for guided attention (Chen et al. 2016): IBM Model 1 with the dictionary as a prior.

The links only train. What the product shows is always the decoder's own attention.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from nmt.text.language import ENGLISH
from nmt.training.data.sentences import Sentences

NO_LINK = -1
_ARTICLES = {"a", "an", "the"}
SMALL_WORDS = _ARTICLES | {"to", "of", "be", "is", "in", "on", "for", "at", "it", "and", "with"}
_ITERATIONS = 6
_WITH_NEIGHBOURS = 2  # the last of them
_NEIGHBOUR_PRIOR = 8.0
_DICTIONARY_PRIOR = 8.0
_NULL = 0.02  # how well "no word" explains a word; a link must do better

_LookUp = Callable[[str], Sequence[str]]  # a source word's glosses


def find_links(
    sources: Sequence[Sequence[str]], targets: Sequence[Sequence[str]], look_up: _LookUp
) -> list[list[int]]:
    """For each word of each target, the position of its source word, or NO_LINK."""
    lowered = [[word.lower() for word in target] for target in targets]
    source, target = Sentences.of(sources), Sentences.of(lowered)

    # One cell for each source word and target word that meet in a pair, a target word to a row.
    width = np.repeat(source.lengths, target.lengths)  # of each row
    target_token = np.repeat(np.arange(len(width)), width)
    column = np.arange(len(target_token)) - np.repeat(np.cumsum(width) - width, width)
    source_token = np.repeat(np.repeat(source.starts[:-1], target.lengths), width) + column
    codes = source.ids[source_token] * np.int64(len(target.types)) + target.ids[target_token]
    kinds, kind = np.unique(codes, return_inverse=True)
    kind_source, kind_target = np.divmod(kinds, len(target.types))

    given = np.array(_listed(source.types, target.types, look_up), np.int64)
    places = np.searchsorted(kinds, given).clip(max=len(kinds) - 1)
    listed = np.zeros(len(kinds), bool)
    listed[places[kinds[places] == given]] = True
    offset = np.abs(_places(source)[source_token] - _places(target)[target_token])
    alone = np.exp(-2 * offset) * np.where(listed, _DICTIONARY_PRIOR, 1).astype(np.float32)[kind]
    del codes, offset

    # Both directions learn from the links on which they agree (Liang et al. 2006).
    prior, counts = alone, np.bincount(kind, alone).astype(float)
    for left in reversed(range(_ITERATIONS)):
        forward = _posterior(counts, kind_source, kind, prior, target_token)
        agreed = np.sqrt(forward * _posterior(counts, kind_target, kind, prior, source_token))
        counts = np.bincount(kind, agreed) + 1e-9
        if 0 < left <= _WITH_NEIGHBOURS:
            near = _neighbours(agreed, column, width, target)
            prior = alone * (1 + _NEIGHBOUR_PRIOR * near)

    links = np.full(len(width), NO_LINK)
    sure = forward > 0.5
    links[target_token[sure]] = column[sure]
    flat = links.tolist()
    return [_link_articles(words, flat[target.span(n)]) for n, words in enumerate(lowered)]


def _places(sentences: Sentences[str]) -> np.ndarray:
    """Where each word stands in its sentence, from 0 to 1."""
    lengths = sentences.lengths
    index = np.arange(len(sentences.ids)) - np.repeat(sentences.starts[:-1], lengths)
    return np.asarray((index + 0.5) / np.repeat(lengths, lengths), np.float32)


def _listed(sources: list[str], targets: list[str], look_up: _LookUp) -> list[int]:
    """The code of each source word with each target word that the dictionary gives for it."""
    glosses = []
    for word in sources:
        senses = [sense.lower() for sense in look_up(word)]
        glosses.append((set(" ".join(senses).split()) - SMALL_WORDS) | set(senses))
    known = set().union(*glosses)
    forms = defaultdict(list)
    for number, word in enumerate(targets if known else ()):
        for form in {word, *(stem for stem, _ in ENGLISH.stems(word, known))}:
            forms[form].append(number)
    return [
        number * len(targets) + target
        for number, own in enumerate(glosses)
        for gloss in own
        for target in forms.get(gloss, ())
    ]


def _posterior(
    counts: np.ndarray, given: np.ndarray, kind: np.ndarray, prior: np.ndarray, token: np.ndarray
) -> np.ndarray:
    """For each cell, the chance that it is the one that explains its token."""
    # The added count keeps a rare word from explaining every word around it (Moore 2004).
    scores = (counts / (np.bincount(given, counts) + 3)[given]).astype(np.float32)[kind] * prior
    return np.asarray(scores / (np.bincount(token, scores) + _NULL).astype(np.float32)[token])


def _neighbours(
    linked: np.ndarray, column: np.ndarray, width: np.ndarray, target: Sentences[str]
) -> np.ndarray:
    """For each cell, the links of the target words before and after it, to its own source word or
    one beside that. Words move in phrases: this stands in for an HMM's jumps (Vogel et al. 1996).
    """
    beside = linked.copy()
    beside[1:] += linked[:-1] * (column[1:] > 0)
    beside[:-1] += linked[1:] * (column[1:] > 0)
    has_above = np.ones(len(width), bool)
    has_above[target.starts[:-1]] = False
    below = np.flatnonzero(np.repeat(has_above, width))
    above = below - np.repeat(width, width * has_above)
    near = np.zeros_like(linked)
    near[below] = beside[above]
    near[above] += beside[below]
    return near


def _link_articles(target: Sequence[str], links: list[int]) -> list[int]:
    """Link each article to the source of the word after it, since Chinese has none."""
    for position in range(len(target) - 1):
        if target[position] in _ARTICLES and (
            target[position] == "the" or links[position] == NO_LINK
        ):
            links[position] = links[position + 1]
    return links
