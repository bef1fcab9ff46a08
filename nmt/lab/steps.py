"""The decoder, step by step."""

from typing import NamedTuple

import numpy as np

from nmt.inference.core import Core, Decoded

_CHOICES = 5


class Choice(NamedTuple):
    unit: int  # the token's id
    label: str
    probability: float


class Step(NamedTuple):
    written: Choice  # with a beam over 1, not always the likeliest
    choices: list[Choice]  # the likeliest tokens
    scores: list[float]  # e_ij; empty without attention, and for a Transformer
    attention: list[float]  # alpha_ij; empty without attention
    context: np.ndarray  # c_i; empty for a Transformer, whose every head has its own
    state: np.ndarray  # s_i
    dictionary_share: float | None  # of all the probability; None without a dictionary


def trace(core: Core, decoded: Decoded) -> list[Step]:
    source, tokens, found = decoded.given.source, decoded.best.tokens, []
    for token, batch in zip(tokens, core.traces([source], tokens), strict=True):
        own = {name: rows[0] for name, rows in batch.items()}
        log_p = own["log_probabilities"]
        written, *choices = (
            Choice(t, core.vocabulary.pieces.label(t, source.copies), float(np.exp(log_p[t])))
            for t in (token, *np.argsort(-log_p)[:_CHOICES].tolist())
        )
        scores, attention = (own.get(n, np.zeros(0)).tolist() for n in ("scores", "attention"))
        context = own.get("context", np.zeros(0))
        share = float(own["dictionary_share"]) if "dictionary_share" in own else None
        found.append(Step(written, choices, scores, attention, context, own["state"], share))
    return found
