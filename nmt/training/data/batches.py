"""Examples as padded batches."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nmt.text.pieces import END, UNKNOWN
from nmt.text.vocabulary import SourceIds, Vocabulary, pad, stack
from nmt.training.data.examples import Example
from nmt.training.data.links import NO_LINK


class Batch(NamedTuple):
    source: SourceIds
    target: np.ndarray  # (B, T) tokens, ending in END
    links: np.ndarray  # (B, T) the source position that each token should attend to
    seed: np.int64  # for dropout


def group(
    examples: Sequence[Example],
    vocabulary: Vocabulary,
    tokens: int,
    rng: random.Random,
) -> list[list[Example]]:
    """Like lengths together, about `tokens` target tokens to a group, in random order."""
    sized = [(sum(map(len, _spell(example, vocabulary))) + 1, example) for example in examples]
    rng.shuffle(sized)
    sized.sort(key=lambda pair: _order(pair[0], len(pair[1].source)))
    groups: list[list[Example]] = [[]]
    for size, example in sized:
        if groups[-1] and len(groups[-1]) * max(size, len(example.source)) >= tokens:
            groups.append([])
        groups[-1].append(example)
    rng.shuffle(groups)
    return groups


def _order(target: int, source: int) -> tuple[int, int]:
    """The key to sort by. Target lengths within a tenth count as equal, and the source decides."""
    step = round(10 * math.log(target))
    return step, -source if step % 2 else source  # in a zigzag, which leaves less padding


def make_batch(
    examples: Sequence[Example], vocabulary: Vocabulary, word_dropout: float, seed: int
) -> Batch:
    targets, links = [], []
    for example in examples:
        spelled = _spell(example, vocabulary)
        targets.append([token for tokens in spelled for token in tokens] + [END])
        linked = zip(spelled, example.links, strict=True)
        links.append([link for tokens, link in linked for _ in tokens] + [len(example.source)])
    ids = stack([vocabulary.encode(example.source) for example in examples])
    # Hiding words teaches the encoder to get by on characters and glosses.
    hidden = np.random.default_rng(seed).random(ids.words.shape) < word_dropout
    ids.words[hidden & (ids.words > 2)] = UNKNOWN
    return Batch(ids, pad(targets), pad(links, NO_LINK), np.int64(seed))


def _spell(example: Example, vocabulary: Vocabulary) -> list[list[int]]:
    offered = vocabulary.offer(example.source)
    return [vocabulary.pieces.encode(chunk, offered) for chunk in example.target]
