"""What the pictures are drawn from, and what they come to."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from nmt.results import Sentence

Words = Callable[..., str]  # gettext, in the reader's language


class Flow(NamedTuple):
    """The numbers of one translation, from end to end. S counts words, and T steps."""

    sentence: Sentence
    embeddings: np.ndarray  # (S, width) x_j
    forward: np.ndarray  # (S, width)
    backward: np.ndarray  # (S, width)
    annotations: np.ndarray  # (S, width) h_j
    scores: np.ndarray  # (T, S); no columns without attention
    attention: np.ndarray  # the same
    contexts: np.ndarray  # (T, width) c_i
    states: np.ndarray  # (T + 1, width) s_0, then s_i
    written: list[str]  # each step's token; the last one ends the sentence
    probabilities: list[float]


Head = tuple[str, int, int]  # its part, layer and number


class Heads(NamedTuple):
    """Each is (layers, heads, queries, keys). The decoder has a query for each step."""

    encoder: np.ndarray  # source words on source words, with the end marker
    decoder: np.ndarray  # steps on the start token and the tokens written before
    cross: np.ndarray  # steps on source words


class TransformerFlow(NamedTuple):
    """The numbers of one translation by a Transformer."""

    sentence: Sentence
    positions: np.ndarray  # (S, width)
    encoder: np.ndarray  # (1 + sublayers, S, width) the inputs, then each sublayer's output
    decoder: np.ndarray  # (1 + sublayers, T, width)
    queries: np.ndarray  # (layers, heads, S, a head's width) of the encoder
    keys: np.ndarray
    values: np.ndarray
    heads: Heads
    written: list[str]
    probabilities: list[float]


class Order(NamedTuple):
    """A sentence's words in some order."""

    places: list[int]  # that each has in the sentence
    annotations: np.ndarray
    text: str  # the translation


class Guesses(NamedTuple):
    """What one decoder expects."""

    title: str
    steps: list[list[tuple[str, float]]]  # the likeliest tokens, with their probabilities
    samples: list[str]


class Length(NamedTuple):
    """A sentence with some clauses before it."""

    text: str
    added: str  # the English of those clauses
    no_attention: Sentence
    summary: np.ndarray  # all that this model's decoder got of it
    attending: Sentence


class Use(NamedTuple):
    """A word in a sentence."""

    words: list[str]
    place: int
    english: str
    state: np.ndarray  # its annotation
    similarity: float  # the cosine to the reader's own


class Frame(NamedTuple):
    caption: str
    layer: int = 0  # the one that shows
    seconds: float = 2.5
    focus: Sequence[tuple[float, float]] = ()  # spans of x to keep in view; the first matters most


class Figure(NamedTuple):
    """In the SVG, `data-from` names an element's first frame, and `data-layer` its layer.

    A click on a `data-i` goes to that step, and one on a `data-part` shows its equations.
    One on a `data-frame` goes to that frame.
    A `data-pinned` stays at the left edge when the picture scrolls, and gives its own width.
    """

    svg: str
    frames: Sequence[Frame] = ()
    opening: int = 0  # the frame
    equations: Mapping[str, list[tuple[str, str]]] | None = None  # captions and MathML, by part
    stage: float = 0  # the height of the part that the captions are about, if that is not all
