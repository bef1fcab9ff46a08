"""What a Transformer's heads do: where each one's attention peaks, over many sentences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nmt.corpus import Pair
from nmt.inference.core import Core, Decoded
from nmt.lab.heads import head_weights

NAMED_FROM = 0.5  # a head is named after where most of its peaks are


class Role(NamedTuple):
    part: str
    layer: int
    head: int
    name: str  # previous, itself, next, start, end or alignment
    share: float  # of the queries whose attention peaks there


def measure(core: Core, pairs: Sequence[Pair]) -> list[Role]:
    """Each head's commonest kind of peak, when the model is fed the pairs' own translations."""
    hits: dict[str, dict[str, list[np.ndarray]]] = defaultdict(lambda: defaultdict(list))
    for source, target in pairs:
        given = core.read_sentence(source)
        forced = core.force(given, core.spell(target, given))
        heads = head_weights(core, forced)._asdict()
        for part, name, query, key in _expected(core, forced):
            hits[part][name].append(heads[part][:, :, query].argmax(-1) == key)
    roles = []
    for part, by_name in hits.items():
        names, shares = list(by_name), np.array([np.mean(own, 0) for own in by_name.values()])
        for layer, head in np.ndindex(shares.shape[1:]):
            own = shares[:, layer, head]
            roles.append(Role(part, layer, head, names[own.argmax()], round(float(own.max()), 3)))
    return roles


def _expected(core: Core, forced: Decoded) -> Iterator[tuple[str, str, int, int]]:
    """For each part and role, a query and the key on which it would peak."""
    words, tokens = forced.given.words, forced.best.tokens
    end = len(words)
    # Not at an edge, where two roles would be the same.
    for j in range(1, end - 1):
        for name, key in {"previous": j - 1, "itself": j, "next": j + 1, "end": end}.items():
            yield "encoder", name, j, key
    for i in range(2, len(tokens)):
        for name, key in {"previous": i - 1, "itself": i, "start": 0}.items():
            yield "decoder", name, i, key
    glosses = [set(core.vocabulary.source.entry(word.text).glosses) for word in words]
    for chunk, steps in core.vocabulary.pieces.decode(tokens, forced.given.source.copies):
        yield "cross", "end", steps[0], end
        if len(partners := [j for j, own in enumerate(glosses) if chunk.text in own]) == 1:
            yield "cross", "alignment", steps[0], partners[0]
