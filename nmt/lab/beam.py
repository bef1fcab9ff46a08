"""What the search tried."""

import math
from typing import NamedTuple

from nmt.inference.core import Core, Decoded
from nmt.inference.search import Found


class Candidate(NamedTuple):
    text: str
    log_probability: float
    score: float  # what the search ranks by: the log-probability for its length, less the penalty
    penalty: float  # for the words of the source that it lacks


class Branch(NamedTuple):
    parent: int | None  # its place in the tree's list
    label: str
    probability: float  # given its parent
    fate: str  # the best that it led to: "won", "ended" or "lost"


def candidates(core: Core, decoded: Decoded) -> list[Candidate]:
    return [
        Candidate(
            core.assembled(decoded.given, Found([each], [])).sentence.text,
            each.log_probability,
            each.score,
            each.penalty,
        )
        for each in core.ranked(decoded.given, decoded.found, every=True).ended
    ]


def tree(core: Core, decoded: Decoded) -> list[Branch]:
    given, found = decoded.given, decoded.found
    places: dict[tuple[int, ...], int] = {}
    branches: list[Branch] = []
    leaves = {"won": found.ended[:1], "ended": found.ended[1:], "lost": found.lost}
    for fate, hypotheses in leaves.items():
        for tokens, _, steps, *_ in hypotheses:
            for depth, token in enumerate(tokens):
                if tokens[: depth + 1] not in places:
                    places[tokens[: depth + 1]] = len(branches)
                    label = core.vocabulary.pieces.label(token, given.source.copies)
                    parent = places.get(tokens[:depth])
                    branches.append(Branch(parent, label, math.exp(steps[depth]), fate))
    return branches
