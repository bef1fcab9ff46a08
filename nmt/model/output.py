"""The choice of the next unit: the paper's softmax (eq. 4), and a pointer into the dictionary."""

from typing import NamedTuple

from keras import layers, ops

from nmt.config import ModelConfig
from nmt.model.coverage import remaining
from nmt.model.decoder import Memory, State
from nmt.model.encoder import Tensor
from nmt.vocab import PLACES


class Prediction(NamedTuple):
    """p(y_i) = (1 - gate) * softmax(logits) + what `pointer` gives to the slots that write y_i."""

    logits: Tensor  # (B, T, V)
    readout: Tensor  # (B, T, E) the vector that the logits came from
    pointer: Tensor  # (B, T, S, G)
    gate: Tensor  # (B, T) the dictionary's share: the sum of `pointer`


class Output(layers.Layer):
    """p(y_i) = g(y_i-1, s_i, c_i). It is not recurrent, so it takes T steps at once."""

    def __init__(self, config: ModelConfig, name: str = "output") -> None:
        super().__init__(name=name, autocast=False)
        self.readout = layers.Dense(config.embedding, name="readout")
        self.norm = layers.LayerNormalization(name="norm")
        self.dropout = layers.Dropout(config.dropout)
        self.bias = self.add_weight(shape=(config.pieces,), initializer="zeros", name="bias")
        self.gloss_query = layers.Dense(config.embedding, name="gloss_query")
        self.leanings = layers.Dense(PLACES + 3, kernel_initializer="zeros", name="leanings")

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""

    def call(
        self,
        states: State,
        last: Tensor,
        matches: Tensor,
        memory: Memory,
        table: Tensor,
        training: bool = False,
    ) -> Prediction:
        """`matches` (B, T, S, G) marks the gloss slots that hold y_i-1; `table` embeds pieces."""
        unsaid = remaining(states.coverage, memory.annotations, memory.present)
        readout = ops.concatenate([states.hidden[0], states.context, last, unsaid], -1)
        readout = self.readout(readout)
        readout = self.dropout(self.norm(ops.gelu(readout) + states.context), training=training)
        table, bias = ops.cast(table, readout.dtype), ops.cast(self.bias, readout.dtype)
        logits = _products(readout, table) + bias

        # Each source word spends its attention on its gloss words, or on none of them.
        leanings = ops.split(self.leanings(readout), [PLACES, PLACES + 1, PLACES + 2], -1)
        by_place, by_order, for_none, if_written = leanings
        places = ops.one_hot(memory.gloss_places, PLACES, dtype=readout.dtype)
        opened = matches * ops.cast(1 - memory.gloss_places % 2, matches.dtype)[:, None]
        follows = ops.pad(opened[..., :-1], [(0, 0), (0, 0), (0, 0), (1, 0)])  # "giant", "panda"
        scores = ops.einsum("bte,bsge->btsg", self.gloss_query(readout), memory.glosses)
        scores += ops.einsum("btp,bsgp->btsg", by_place, places)
        scores += follows * (4 + ops.expand_dims(by_order, -1))
        for_none += if_written * ops.cast(ops.tanh(states.coverage.written), readout.dtype)
        scores = ops.cast(scores - ops.expand_dims(for_none, -1), "float32")
        scores = ops.where(ops.expand_dims(memory.gloss_units > 0, 1), scores, -1e9)
        choice = ops.softmax(ops.pad(scores, [(0, 0), (0, 0), (0, 0), (0, 1)]))[..., :-1]
        pointer = ops.expand_dims(states.attention, -1) * choice
        logits, readout = ops.cast(logits, "float32"), ops.cast(readout, "float32")
        return Prediction(logits, readout, pointer, ops.sum(pointer, axis=(2, 3)))


def _products(readout: Tensor, table: Tensor) -> Tensor:
    """Each readout's dot product with each piece's embedding (B, T, V)."""
    if readout.shape[1] == 1:  # for the few rows of a search, a CPU is four times as fast this way
        return ops.transpose(ops.matmul(table, ops.transpose(readout[:, 0])))[:, None]
    return ops.matmul(readout, ops.transpose(table))
