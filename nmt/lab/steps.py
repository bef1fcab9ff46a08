"""The decoder, step by step."""

from typing import NamedTuple

import numpy as np

from nmt.inference.core import Core, Input
from nmt.inference.search import Hypothesis

_CHOICES = 5


class Choice(NamedTuple):
    unit: int  # the token's id
    label: str
    probability: float


class Step(NamedTuple):
    written: Choice  # with a beam over 1, not always the likeliest
    choices: list[Choice]  # the likeliest tokens
    scores: list[float]  # e_ij; empty without attention
    attention: list[float]  # alpha_ij; empty without attention
    context: np.ndarray  # c_i
    state: np.ndarray  # s_i
    dictionary_share: float | None  # of all the probability; None without a dictionary


def trace(core: Core, given: Input, best: Hypothesis) -> list[Step]:
    config, pieces = core.config, core.vocabulary.pieces
    found = []
    passes = core.force([given.source], best.tokens)
    for token, step in zip(best.tokens, passes, strict=True):
        log_probabilities, attention, scores, context, state, share = (part[0] for part in step)
        likeliest = np.argsort(-log_probabilities)[:_CHOICES].tolist()
        written, *choices = (
            Choice(u, pieces.label(u, given.source.copies), float(np.exp(log_probabilities[u])))
            for u in (token, *likeliest)
        )
        found.append(
            Step(
                written,
                choices,
                scores.tolist() if config.attention else [],
                attention.tolist() if config.attention else [],
                context,
                state,
                float(share) if config.dictionary else None,
            )
        )
    return found
