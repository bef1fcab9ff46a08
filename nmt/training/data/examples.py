"""Sentence pairs as words with links. A run makes them once, and stores them for a resume."""

import json
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nmt.corpus import Pair
from nmt.paths import replacing
from nmt.text.language import Chunk
from nmt.text.languages import Languages
from nmt.text.vocabulary import Vocabulary
from nmt.training.data.links import NO_LINK, find_links
from nmt.training.data.sentences import Sentences

# Word pairs that are linked together. More would add little to the links, and much to the memory.
_LINKED_TOGETHER = 10**7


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


def split_pairs(
    pairs: Sequence[Pair], languages: Languages
) -> tuple[Sentences[str], Sentences[Chunk]]:
    source, target = languages

    def cores(side: int) -> Iterable[str]:
        """Margins that both sides have are left off, as they are in translating."""
        for pair in pairs:
            core, margins = source.peel(pair.source)
            other, theirs = source.peel(pair.target) if margins.before else ("", margins)
            yield (core, other)[side] if other and margins == theirs else pair[side]

    return (
        Sentences.of([word.text for word in source.words(text)] for text in cores(0)),
        Sentences.of(map(target.chunks, cores(1))),
    )


def make_examples(
    sources: Sentences[str],
    targets: Sentences[Chunk],
    vocabulary: Vocabulary,
    linked: bool = True,
    files: Sequence[int] = (),
) -> Examples:
    targets = Sentences.of(
        vocabulary.pieces.uncapitalise(target, vocabulary.offer(source))
        for source, target in zip(sources, targets, strict=True)
    )
    links = np.full(len(targets.ids), NO_LINK, np.int16)
    cells = np.cumsum(sources.lengths.astype(np.int64) * targets.lengths)
    even = np.linspace(0, cells[-1], -(-cells[-1] // _LINKED_TOGETHER) + 1)
    for first, last in pairwise(np.searchsorted(cells, even, "right") if linked else ()):
        found = find_links(
            [sources[index] for index in range(first, last)],
            [[chunk.text for chunk in targets[index]] for index in range(first, last)],
            vocabulary.glosses,
        )
        links[targets.starts[first] : targets.starts[last]] = [n for row in found for n in row]
    numbers = np.full(len(sources), -1, np.int32)
    numbers[: len(files)] = files
    return Examples(sources, targets, links, numbers)
