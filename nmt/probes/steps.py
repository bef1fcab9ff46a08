"""The decoding, step by step."""

from typing import NamedTuple

import numpy as np

from nmt.decoding import Decoding, Input
from nmt.search import Hypothesis

_CHOICES = 5


class Choice(NamedTuple):
    unit: int
    label: str
    probability: float


class Step(NamedTuple):
    written: Choice  # with a beam over 1, not always the likeliest
    choices: list[Choice]  # the likeliest units
    scores: list[float]  # e_ij; empty without attention
    attention: list[float]  # alpha_ij; empty without attention
    context: np.ndarray  # c_i
    state: np.ndarray  # s_i
    dictionary_share: float | None  # of all the probability; None without a dictionary


def trace(decoding: Decoding, given: Input, best: Hypothesis) -> list[Step]:
    config, pieces = decoding.config, decoding.vocabulary.pieces
    found = []
    passes = decoding.force([given.source], best.units)
    for unit, ([log_probabilities], [attention], inside) in zip(best.units, passes, strict=True):
        _, state, gate = inside()
        likeliest = np.argsort(-log_probabilities)[:_CHOICES].tolist()
        written, *choices = (
            Choice(u, pieces.label(u, given.source.copies), float(np.exp(log_probabilities[u])))
            for u in (unit, *likeliest)
        )
        found.append(
            Step(
                written,
                choices,
                state.scores[0].tolist() if config.attention else [],
                attention.tolist() if config.attention else [],
                state.context[0],
                state.hidden[0][0],
                float(gate[0]) if config.dictionary else None,
            )
        )
    return found
