"""What every network offers. Search, training, the replay and the lab know no more of one.

In the shapes, B is the batch, S the source words, T the target tokens and V the target vocabulary.
"""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from keras import layers, ops

from nmt.config import ModelConfig, Recipe
from nmt.text.pieces import PAD, START
from nmt.text.vocabulary import SourceIds

Tensor = Any
# Nests of tensors with a row for each sentence or hypothesis. Only their network looks inside.
Memory = Any  # what the decoder may read, computed once for a sentence
State = Any  # what one step hands to the next

# What a network shows of itself, by name. It leaves out what it does not have.
#
# From `encode`:
#     mask               (B, S)         false at padding
#     inputs             (B, S, width)  x_j, the vectors that the encoder read
#     states             (B, S, width)  those of the forward pass, then of the backward one
#     annotations        (B, S, width)  h_j
#     first_state        (B, width)     s_0
#     encoder_heads      (B, layers, heads, S, S), and likewise encoder_queries, _keys and _values
#     encoder_stream     (B, 1 + sublayers, S, width)  the inputs, then each sublayer's output
#
# From `step`:
#     log_probabilities  (B, V)         of the next token; every network has them
#     query              (B, width)     the state that asked where to look
#     scores             (B, S)         e_ij
#     attention          (B, S)         alpha_ij
#     context            (B, width)     c_i
#     state              (B, width)     s_i
#     dictionary_share   (B,)           of all the probability
#     decoder_heads      (B, layers, heads, steps so far)
#     cross_heads        (B, layers, heads, S)
#     decoder_stream     (B, 1 + sublayers, width)
Trace = dict[str, Tensor]

MASKED = -1e9  # a score that the softmax turns into 0


class Network(layers.Layer, ABC):
    # Parts of the weights' names. Adam trains these, where Muon would take any other matrix.
    adam_weights: tuple[str, ...] = ()

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(name="network", autocast=False)
        self.config = config

    @abstractmethod
    def encode(self, source: SourceIds, training: bool = False) -> tuple[Trace, Memory, State]:
        """Read a batch of sentences."""

    def encode_switched(self, source: SourceIds, switches: Tensor) -> tuple[Trace, Memory, State]:
        """Without the parts whose `switches` are 0. The configuration says which there are."""
        return self.encode(source)

    @abstractmethod
    def step(
        self, state: State, previous: Tensor, memory: Memory, forced: Tensor = None
    ) -> tuple[Trace, State]:
        """Decode one step, after the tokens `previous` (B,). See `overruled` for `forced`."""

    @abstractmethod
    def loss(
        self, source: SourceIds, target: Tensor, links: Tensor, recipe: Recipe, training: bool
    ) -> tuple[Tensor, Tensor]:
        """The loss to minimise and the cross-entropy within it, as means over the tokens.

        `target` (B, T) ends in END. `links` (B, T) gives each token's source word, or is negative.
        """

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""

    def arrays(self) -> dict[str, np.ndarray]:
        return {variable.path: variable.numpy() for variable in self.trainable_variables}

    def assign(self, arrays: dict[str, np.ndarray]) -> None:
        for variable in self.trainable_variables:
            variable.assign(arrays[variable.path].astype(np.float32))


def overruled(attention: Tensor, forced: Tensor) -> Tensor:
    """The lab's weights `forced` (B, S) replace the attention, in each row that is not all 0."""
    if forced is None:
        return attention
    forced = ops.cast(forced, attention.dtype)
    return forced + (1 - ops.sum(forced, -1, keepdims=True)) * attention


def shifted(target: Tensor) -> Tensor:
    """Teacher forcing: each step's input is the true token before it."""
    return ops.pad(target[:, :-1], [(0, 0), (1, 0)], constant_values=START)


def token_mean(values: Tensor, target: Tensor) -> Tensor:
    """The mean of `values` (B, T), without the padding."""
    real = ops.cast(target != PAD, "float32")
    return ops.sum(values * real) / ops.sum(real)
