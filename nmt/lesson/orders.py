"""A sentence with its words shuffled, as a Transformer reads it with positions and without."""

import random

from nmt.errors import NmtError
from nmt.inference.core import Core
from nmt.inference.reader import Input
from nmt.lab.heads import without_positions
from nmt.lab.lab import Lab
from nmt.views.figures.data import Order

_SHUFFLES, _TRIES = 3, 30


def orders(lab: Lab, beam: int) -> list[tuple[Order, Order]]:
    """The reader's own order, then the shuffles. A closing mark and the end marker stay last."""
    given, rng = lab.decoded.given, random.Random(0)
    count = len(given.words)
    moving = count - (not given.words[-1].text.isalnum())
    found = {tuple(word.text for word in given.words): list(range(count))}
    for _ in range(_TRIES):
        places = [*rng.sample(range(moving), moving), *range(moving, count)]
        found.setdefault(tuple(given.words[j].text for j in places), places)
    if len(found) < 2:
        raise NmtError("A shuffle needs at least two different words.")
    chosen = list(found.values())[: 1 + _SHUFFLES]
    cores = lab.core, without_positions(lab.core)
    with_them, without = (_read(core, given, chosen, beam) for core in cores)
    return list(zip(with_them, without, strict=True))


def _read(core: Core, given: Input, orders: list[list[int]], beam: int) -> list[Order]:
    inputs = [core.encode([given.words[j] for j in places], given.margins) for places in orders]
    inputs = [given._replace(words=own.words, source=own.source) for own in inputs]
    annotations = core.encoded([own.source for own in inputs])["annotations"][:, :-1]
    texts = (decoded.sentence.text for decoded in core.decode(inputs, beam))
    return list(map(Order, orders, annotations, texts))
