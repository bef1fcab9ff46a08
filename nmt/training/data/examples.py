"""Sentence pairs as words with links."""

from collections.abc import Sequence
from typing import NamedTuple

from nmt.text.language import Chunk
from nmt.text.vocabulary import Vocabulary
from nmt.training.data.links import NO_LINK, find_links

_LINKED_TOGETHER = 60_000  # pairs; more would add little to the links, and much to the memory


class Example(NamedTuple):
    source: list[str]
    target: list[Chunk]
    links: list[int]  # for each target chunk


def make_examples(
    sources: Sequence[list[str]],
    targets: Sequence[list[Chunk]],
    vocabulary: Vocabulary,
    linked: bool = True,
) -> list[Example]:
    split = [
        vocabulary.pieces.uncapitalise(target, vocabulary.offer(source))
        for source, target in zip(sources, targets, strict=True)
    ]
    if not linked:
        return [Example(s, t, [NO_LINK] * len(t)) for s, t in zip(sources, split, strict=True)]
    words = [[chunk.text for chunk in target] for target in split]
    links: list[list[int]] = []
    parts = -(-len(words) // _LINKED_TOGETHER)
    for part in range(parts):
        span = slice(part * len(words) // parts, (part + 1) * len(words) // parts)
        links += find_links(sources[span], words[span], vocabulary.glosses)
    return list(map(Example, sources, split, links))
