"""The decoder as a language model: the next token's distribution, and texts drawn from it."""

from collections.abc import Sequence

import numpy as np

from nmt.inference.core import Core, Decoded
from nmt.inference.engine import Decoding
from nmt.inference.reader import Input, Prefix
from nmt.lab.steps import Choice
from nmt.text.pieces import END, START


def tempered(scores: np.ndarray, temperature: float) -> np.ndarray:
    """softmax(scores / temperature), along the last axis."""
    powers = np.exp((scores - scores.max(-1, keepdims=True)).astype(np.float64) / temperature)
    return np.asarray(powers / powers.sum(-1, keepdims=True))


def next_tokens(core: Core, decoded: Decoded, temperature: float, count: int) -> list[list[Choice]]:
    """The likeliest tokens at each step, when `core` is fed this translation."""
    source, found = decoded.given.source, []
    for trace in core.traces([source], decoded.best.tokens):
        shares = tempered(trace["log_probabilities"][0], temperature)
        found.append(
            [
                Choice(t, core.vocabulary.pieces.label(t, source.copies), float(shares[t]))
                for t in np.argsort(-shares)[:count].tolist()
            ]
        )
    return found


def samples(core: Core, given: Input, temperature: float, count: int, seed: int) -> list[str]:
    """Each token is drawn by its probability. A text that does not end in time ends in dots."""
    decoding, rng = (
        Decoding(core.engine, [given.source], core.switches),
        np.random.default_rng(seed),
    )
    parents, written = np.zeros(count, int), [np.full(count, START)]
    for _ in range(core.task(given, Prefix()).limit):
        shares = tempered(decoding.advance(parents, written[-1])["log_probabilities"], temperature)
        drawn = [rng.choice(len(row), p=row) for row in shares]
        parents = np.arange(count)
        written.append(np.where(written[-1] == END, END, drawn))
        if all(written[-1] == END):
            break
    return [_text(core, given, tokens) for tokens in np.transpose(written[1:]).tolist()]


def _text(core: Core, given: Input, tokens: Sequence[int]) -> str:
    language = core.vocabulary.target
    chunks = [chunk for chunk, _ in core.vocabulary.pieces.decode(tokens, given.source.copies)]
    return language.join(language.capitalise(chunks, ())) + " …" * (END not in tokens)
