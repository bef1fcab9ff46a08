"""The parent's weights, in a model that goes on from it."""

import numpy as np

from nmt.storage.checkpoint import Weights
from nmt.text.pieces import UNKNOWN


def grown(parent: Weights, like: Weights) -> Weights:
    """For larger vocabularies: each new row of an embedding starts as the unknown word's was."""
    return {
        name: np.concatenate([array, array[[UNKNOWN] * (len(like[name]) - len(array))]])
        for name, array in parent.items()
    }


def blended(start: Weights, learned: Weights, share: float) -> Weights:
    """With this `share` of the starting weights, against forgetting (Wortsman et al. 2022)."""
    return {
        name: share * start[name].astype(array.dtype) + (1 - share) * array
        for name, array in learned.items()
    }
