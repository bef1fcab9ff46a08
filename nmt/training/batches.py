"""Examples as padded batches."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nmt.pieces import END, UNKNOWN
from nmt.training.examples import Example
from nmt.training.links import NO_LINK
from nmt.vocab import SourceIds, Vocabulary, pad, stack


class Batch(NamedTuple):
    source: SourceIds
    target: np.ndarray  # (B, T) units, ending in END
    links: np.ndarray  # (B, T) the source position that each unit should attend to
    seed: np.int64  # for dropout


def group(
    examples: Sequence[Example], vocabulary: Vocabulary, units: int, rng: random.Random
) -> list[list[Example]]:
    """Like lengths together, about `units` target units to a group, in random order."""
    sized = [(sum(map(len, _spell(example, vocabulary))) + 1, example) for example in examples]
    rng.shuffle(sized)
    # Target lengths in steps of a tenth, so that long sentences too meet sources like theirs.
    sized.sort(key=lambda pair: (round(10 * math.log(pair[0])), len(pair[1].source)))
    groups: list[list[Example]] = [[]]
    for size, example in sized:
        if len(groups[-1]) * max(size, len(example.source)) >= units:
            groups.append([])
        groups[-1].append(example)
    rng.shuffle(groups)
    return groups


def make_batch(
    examples: Sequence[Example], vocabulary: Vocabulary, word_dropout: float, seed: int
) -> Batch:
    targets, links = [], []
    for example in examples:
        spelled = _spell(example, vocabulary)
        targets.append([unit for units in spelled for unit in units] + [END])
        linked = zip(spelled, example.links, strict=True)
        links.append([link for units, link in linked for _ in units] + [len(example.source)])
    ids = stack([vocabulary.encode(example.source) for example in examples])
    # Hiding words teaches the encoder to get by on characters and glosses.
    hidden = np.random.default_rng(seed).random(ids.words.shape) < word_dropout
    ids.words[hidden & (ids.words > 2)] = UNKNOWN
    return Batch(ids, pad(targets), pad(links, NO_LINK), np.int64(seed))


def _spell(example: Example, vocabulary: Vocabulary) -> list[list[int]]:
    offered = vocabulary.offer(example.source)
    return [vocabulary.pieces.encode(chunk, offered) for chunk in example.target]
