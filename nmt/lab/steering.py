"""Attention that a user puts in place of the model's own."""

from collections.abc import Callable

import numpy as np

from nmt.errors import NmtError
from nmt.inference.core import Steer
from nmt.inference.engine import Decoding
from nmt.lab.sampling import tempered

Attend = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
_SLACK = 1e-3  # in the sum of the weights


def moved(step: int, word: int) -> Steer:
    """All the attention of one step goes to one source word."""

    def steer(now: int, decoding: Decoding, parents: np.ndarray, _: np.ndarray) -> np.ndarray:
        forced = np.zeros((len(parents), decoding.encoded["mask"].shape[1]), np.float32)
        forced[:, word] = now == step
        return forced

    return steer


def uniform(query: np.ndarray, annotations: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.full(len(scores), 1 / len(scores))


def hard(query: np.ndarray, annotations: np.ndarray, scores: np.ndarray) -> np.ndarray:
    return np.asarray(np.arange(len(scores)) == scores.argmax())


def with_temperature(temperature: float) -> Attend:
    return lambda query, annotations, scores: tempered(scores, temperature)


def by_function(function: Attend) -> Steer:
    """Each step is run once for its query and scores, and again with the function's weights."""

    def steer(_: int, decoding: Decoding, parents: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        trace, [annotations] = decoding.peek(parents, tokens), decoding.encoded["annotations"]
        rows = zip(trace["query"], trace["scores"], strict=True)
        return np.array([_checked(function(q, annotations.copy(), e), len(e)) for q, e in rows])

    return steer


def _checked(given: object, count: int) -> np.ndarray:
    try:
        weights = np.asarray(given, np.float32)
    except (TypeError, ValueError):
        weights = np.array(np.nan)
    if weights.shape != (count,):
        raise NmtError(
            "The function must return one weight for each source word and the end marker: an "
            "array of shape ({count},), not {found}.",
            count=count,
            found=weights.shape or type(given).__name__,
        )
    if not np.isfinite(weights).all() or weights.min() < 0:
        raise NmtError(
            "Each weight must be a number from 0 to 1. For a softmax that does not overflow, "
            "subtract the largest score first."
        )
    if abs(weights.sum() - 1) > _SLACK:
        raise NmtError(
            "The weights must sum to 1, not to {total:.3g}. Divide them by their sum.",
            total=float(weights.sum()),
        )
    return np.asarray(weights / weights.sum())
