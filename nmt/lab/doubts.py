"""The words to be wary of."""

from typing import NamedTuple

import numpy as np

from nmt.results import Sentence

DOUBTFUL = 0.3  # a target word's probability
NEGLECTED = 0.1  # a source word's attention, summed over the target words


class Doubts(NamedTuple):
    doubtful: list[int]  # places in `target`
    neglected: list[int]  # places in `source`; never a punctuation mark


def find(sentence: Sentence) -> Doubts:
    totals = np.sum(sentence.attention, axis=0)[:-1] if sentence.attention else []
    return Doubts(
        [place for place, p in enumerate(sentence.probabilities) if p < DOUBTFUL],
        [
            place
            for place, total in enumerate(totals)
            if total < NEGLECTED and any(map(str.isalnum, sentence.source[place]))
        ],
    )
