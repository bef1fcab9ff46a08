"""What each target word depends on, found by hiding source words (Li et al. 2016)."""

from typing import NamedTuple

import numpy as np

from nmt.inference.core import Core, Decoded
from nmt.text.pieces import UNKNOWN
from nmt.text.vocabulary import Source, SourceIds

_NOTICEABLE = 0.05  # a fall in probability


class Occlusion(NamedTuple):
    falls: list[list[float]]  # [target word][source word], without the end marker; may be below 0
    # For each target word: whether its attention peaks on the word whose loss hurts it most.
    # None if no word's loss hurts it noticeably, or the model has no attention.
    agrees: list[bool | None]


def occlude(core: Core, decoded: Decoded) -> Occlusion:
    """Hide each source word in turn, and measure how far each target word's probability falls.

    The translation is forced, so a fall never comes from an earlier word having changed.
    """
    given, best, sentence = decoded.given, decoded.best, decoded.sentence
    sources = [_hidden(given.source, position) for position in range(len(given.words))]
    # The whole sentence goes along, so that the batch offers every copy that was written.
    passes = zip(best.tokens, core.traces([*sources, given.source], best.tokens), strict=True)
    by_step = np.array([trace["log_probabilities"][:-1, token] for token, trace in passes])
    written = core.vocabulary.pieces.decode(best.tokens, given.source.copies)
    falls = [
        (probability - np.exp(by_step[steps].sum(axis=0))).tolist()
        for (_, steps), probability in zip(written, sentence.probabilities, strict=True)
    ]
    agrees = [
        bool(np.argmax(row) == np.argmax(sentence.attention[index]))
        if sentence.attention and max(row) >= _NOTICEABLE
        else None
        for index, row in enumerate(falls)
    ]
    return Occlusion(falls, agrees)


def _hidden(source: Source, position: int) -> Source:
    """The source with one word as an unknown one, with no characters and no glosses."""
    ids = SourceIds(*(np.array(part) for part in source.ids))
    for part in ids:
        part[position] = 0
    ids.words[position] = UNKNOWN
    return source._replace(ids=ids)
