"""What every network offers. Search, training, the replay and the lab know no more of one.

In the shapes, B is the batch, S the source words, T the target tokens and V the target vocabulary.
"""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
from keras import layers, ops

from nmt.config import ModelConfig, Recipe
from nmt.text.pieces import PAD, START
from nmt.text.vocabulary import SourceIds

Tensor = Any
# Nests of tensors with a row for each sentence or hypothesis. Only their network looks inside.
Memory = Any  # what the decoder may read, computed once for a sentence
State = Any  # what one step hands to the next

MASKED = -1e9  # a score that the softmax turns into 0


class Encoding(NamedTuple):
    """What the encoder computed."""

    annotations: Tensor  # (B, S, width) h_j
    mask: Tensor  # (B, S) false at padding
    first_state: Tensor  # (B, decoder units) s_0
    inputs: Tensor  # (B, S, embedding) x_j, the vectors that it read
    states: Tensor  # (B, S, 2 encoder units) those of the forward pass, then of the backward one


class Step(NamedTuple):
    """What one step of the decoder computed. A part that the network lacks is 0."""

    log_probabilities: Tensor  # (B, V) of the next token
    attention: Tensor  # (B, S) alpha_ij
    scores: Tensor  # (B, S) e_ij
    context: Tensor  # (B, width) c_i
    state: Tensor  # (B, decoder units) s_i
    dictionary_share: Tensor  # (B,) of all the probability


class Network(layers.Layer, ABC):
    # Parts of the weights' names. Adam trains these, where Muon would take any other matrix.
    adam_weights: tuple[str, ...] = ()

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(name="network", autocast=False)
        self.config = config

    @abstractmethod
    def encode(self, source: SourceIds, training: bool = False) -> tuple[Encoding, Memory, State]:
        """Read a batch of sentences."""

    @abstractmethod
    def step(
        self, state: State, previous: Tensor, memory: Memory, forced: Tensor = None
    ) -> tuple[Step, State]:
        """Decode one step, after the tokens `previous` (B,). See `overruled` for `forced`."""

    @abstractmethod
    def loss(
        self, source: SourceIds, target: Tensor, links: Tensor, recipe: Recipe, training: bool
    ) -> tuple[Tensor, Tensor]:
        """The loss to minimise and the cross-entropy within it, as means over the tokens.

        `target` (B, T) ends in END. `links` (B, T) gives each token's source word, or is negative.
        """

    @property
    @abstractmethod
    def word_embeddings(self) -> Tensor:
        """A row for each source word."""

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""

    def arrays(self) -> dict[str, np.ndarray]:
        return {variable.path: variable.numpy() for variable in self.trainable_variables}

    def assign(self, arrays: dict[str, np.ndarray]) -> None:
        for variable in self.trainable_variables:
            variable.assign(arrays[variable.path].astype(np.float32))


def overruled(attention: Tensor, forced: Tensor) -> Tensor:
    """The lab's weights `forced` (S,) in place of the attention, unless they are None or all 0."""
    if forced is None:
        return attention
    forced = ops.cast(forced, attention.dtype)
    return forced + (1 - ops.sum(forced)) * attention


def shifted(target: Tensor) -> Tensor:
    """Teacher forcing: each step's input is the true token before it."""
    return ops.pad(target[:, :-1], [(0, 0), (1, 0)], constant_values=START)


def token_mean(values: Tensor, target: Tensor) -> Tensor:
    """The mean of `values` (B, T), without the padding."""
    real = ops.cast(target != PAD, "float32")
    return ops.sum(values * real) / ops.sum(real)
