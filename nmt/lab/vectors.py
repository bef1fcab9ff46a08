"""Words as numbers."""

from typing import NamedTuple

import numpy as np

from nmt.directions.direction import Pairing
from nmt.errors import NmtError
from nmt.inference.core import Core
from nmt.inference.reader import Input
from nmt.text.characters import Word
from nmt.text.pieces import UNKNOWN
from nmt.text.vocabulary import END_MARKER, RESERVED, Source, SourceIds, stack

_PADDING = 2
_NEIGHBOURS = 8


class Journey(NamedTuple):
    """The sentence, as it stands in a batch beside one that is two words longer."""

    words: list[str]  # as the model reads them, then the end marker
    ids: list[int]  # with the padding
    known: list[bool]  # whether each of `words` has an embedding of its own
    mask: list[bool]  # false at the padding
    embeddings: np.ndarray  # (positions, width) each id's row
    annotations: np.ndarray  # (positions, width) h_j, from the encoder
    start: np.ndarray  # s_0, the decoder's first state; empty for a Transformer


class Neighbour(NamedTuple):
    word: str
    similarity: float  # cosine
    meaning: str


def journey(core: Core, given: Input) -> Journey:
    longer = SourceIds(
        *(np.concatenate([part, part[-1:].repeat(_PADDING, 0)]) for part in given.source.ids)
    )
    batch = [given.source, Source(longer, {}, [])]
    ids = stack(batch).words[0]
    encoded = core.encoded(batch)
    return Journey(
        [*(word.text for word in given.words), END_MARKER],
        ids.tolist(),
        (given.source.ids.words != UNKNOWN).tolist(),
        encoded["mask"][0].tolist(),
        core.engine.word_embeddings()[ids],
        encoded["annotations"][0],
        encoded["first_state"][0] if "first_state" in encoded else np.zeros(0),
    )


def neighbours(core: Core, word: str) -> list[Neighbour]:
    vocabulary = core.vocabulary
    read = vocabulary.source.key(core.whole(word[:100]).text)
    if (row := vocabulary.words.get(read, 0)) < len(RESERVED):
        raise NmtError(
            "“{word}” has no embedding of its own, since training saw it too seldom or never.",
            word=word[:40],
        )
    rows, words = core.engine.word_embeddings(), list(vocabulary.words)
    similarity = cosines(rows[row], rows)
    similarity[[row, *range(len(RESERVED))]] = -np.inf
    return [
        Neighbour(words[i], float(similarity[i]), _meaning(core, words[i]))
        for i in np.argsort(-similarity)[:_NEIGHBOURS]
        if similarity[i] > -np.inf
    ]


def cosines(vector: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Not scikit-learn's, whose import would cost the server two seconds and 150 MB."""
    vector, rows = vector.astype(np.float32), rows.astype(np.float32)
    lengths = np.linalg.norm(rows, axis=1) * np.linalg.norm(vector)
    return np.asarray(rows @ vector / np.maximum(lengths, 1e-12))


def _meaning(core: Core, word: str) -> str:
    [(_, meaning)] = core.direction.readings(
        Pairing([Word(word, word)], "", [], [[]]), core.vocabulary
    )
    return meaning
