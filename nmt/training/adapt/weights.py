"""The parent's weights, in a model that goes on from it."""

import numpy as np

from nmt.storage.checkpoint import Weights
from nmt.text.pieces import UNKNOWN
from nmt.text.vocabulary import CHARACTER_TABLES, WORD_TABLES, Vocabulary


def inherited(parent: Weights, old: Vocabulary, new: Vocabulary, fresh: Weights) -> Weights:
    """The `fresh` weights, with all of the parent's in their places.

    A new word or character starts as the unknown one was, and a new piece as the mean of the pieces
    that spelled it. A layer that the parent lacks stays fresh.
    """
    words = [[old.words.get(word, UNKNOWN)] for word in new.words]
    characters = [[old.characters.get(character, UNKNOWN)] for character in new.characters]
    pieces = [old.pieces.spelling(piece) for piece in new.pieces]
    # The ends of the names of the weights that have a row, or a column, for each of them.
    tables = {
        WORD_TABLES: (0, words),
        CHARACTER_TABLES: (0, characters),
        ("piece_embedding/embeddings", "target_embedding/embeddings"): (0, pieces),
        ("output/bias", "W_o/bias", "W_o/kernel"): (-1, pieces),
    }
    weights = fresh | parent
    for name, array in parent.items():
        for endings, (axis, sources) in tables.items():
            if name.endswith(endings):
                rows = [array.take(own, axis).mean(axis) for own in sources]
                weights[name] = np.stack(rows, axis)
    return weights


def blended(start: Weights, learned: Weights, share: float) -> Weights:
    """Average the weights, with this `share` of the starting ones (Wortsman et al. 2022)."""
    return {
        name: share * start[name].astype(array.dtype) + (1 - share) * array
        for name, array in learned.items()
    }
