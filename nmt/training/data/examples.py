"""Sentence pairs as words with links. A run makes them once, and stores them for a resume."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain, pairwise, starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nmt.corpus import Pair
from nmt.paths import replacing
from nmt.text.language import Chunk, Language
from nmt.text.languages import Languages
from nmt.text.vocabulary import Vocabulary
from nmt.training.data.links import NO_LINK, find_links
from nmt.training.data.sentences import Sentences
from nmt.training.data.workers import in_shares

# Word pairs that are linked together. More would add little to the links, and much to the memory.
_LINKED_TOGETHER = 7 * 10**6

_Sides = tuple[Sentences[str], Sentences[Chunk]]


class Example(NamedTuple):
    source: list[str]
    target: list[Chunk]
    links: list[int]  # for each target chunk


class Examples:
    def __init__(
        self,
        sources: Sentences[str],
        targets: Sentences[Chunk],
        links: np.ndarray,
        files: np.ndarray,
    ) -> None:
        """`links` lies beside the targets' ids. `files` numbers each pair's corpus, or is -1."""
        self.sources, self.targets, self.links, self.files = sources, targets, links, files

    def __len__(self) -> int:
        return len(self.sources)

    def __getitem__(self, index: int) -> Example:
        links = self.links[self.targets.span(index)].tolist()
        return Example(self.sources[index], self.targets[index], links)

    def save(self, path: Path) -> None:
        sides = self.sources, self.targets
        types = np.frombuffer(json.dumps([side.types for side in sides]).encode(), np.uint8)
        arrays = [array for side in sides for array in (side.ids, side.lengths)]
        with replacing(path) as file:
            np.savez(file, *arrays, types=types, links=self.links, files=self.files)

    @classmethod
    def load(cls, path: Path) -> "Examples":
        with np.load(path) as stored:
            words, chunks = json.loads(stored["types"].tobytes())
            sources = Sentences(words, stored["arr_0"], stored["arr_1"])
            targets = Sentences([Chunk(*c) for c in chunks], stored["arr_2"], stored["arr_3"])
            return cls(sources, targets, stored["links"], stored["files"])


def split_pairs(pairs: Sequence[Pair], languages: Languages) -> _Sides:
    sources, targets = zip(*in_shares(_split, pairs, languages), strict=True)
    return Sentences.joined(sources), Sentences.joined(targets)


def _split(pairs: Sequence[Pair], languages: Languages) -> _Sides:
    source, target = languages
    bare = [_bare(pair, source) for pair in pairs]
    return (
        Sentences.of([word.text for word in source.words(text)] for text, _ in bare),
        Sentences.of(target.chunks(text) for _, text in bare),
    )


def _bare(pair: Pair, source: Language) -> Pair:
    """The pair without the margins that both sides have, as the model sees it in translating."""
    inner, margins = source.peel(pair.source)
    if not margins.before:
        return pair
    other, theirs = source.peel(pair.target)
    return Pair(inner, other) if margins == theirs else pair


def make_examples(
    sources: Sentences[str],
    targets: Sentences[Chunk],
    vocabulary: Vocabulary,
    linked: bool = True,
    files: Sequence[int] = (),
) -> Examples:
    glosses = cache(vocabulary.glosses)
    # A first word keeps its capital if it is offered so, which only these words can do.
    capitalised = {w for w in sources.types if any(g != g.lower() for g in glosses(w))}

    def uncapitalised(source: list[str], target: list[Chunk]) -> list[Chunk]:
        offered = vocabulary.offer([word for word in source if word in capitalised])
        if any(chunk.text in offered for chunk in target[:3]):
            offered = vocabulary.offer(source)
        return vocabulary.pieces.uncapitalise(target, offered)

    targets = Sentences.of(map(uncapitalised, sources, targets))
    links = np.full(len(targets.ids), NO_LINK, np.int16)

    def link(part: range) -> None:
        words = [[chunk.text for chunk in targets[index]] for index in part]
        found = find_links([sources[index] for index in part], words, glosses)
        links[targets.starts[part.start] : targets.starts[part.stop]] = list(chain(*found))

    if linked:
        cells = np.cumsum(sources.lengths.astype(np.int64) * targets.lengths)
        even = np.linspace(0, cells[-1], -(-cells[-1] // _LINKED_TOGETHER) + 1)
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(link, starmap(range, pairwise(np.searchsorted(cells, even, "right")))))
    numbers = np.full(len(sources), -1, np.int32)
    numbers[: len(files)] = files
    return Examples(sources, targets, links, numbers)
