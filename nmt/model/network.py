"""Encoder, decoder and output, joined by the target embedding that all three use."""

import keras
import numpy as np
from keras import layers, ops, tree

from nmt.config import ModelConfig
from nmt.model.coverage import Clues
from nmt.model.decoder import Decoder, Memory, State
from nmt.model.encoder import Encoder, Tensor, embedding, weighted_mean
from nmt.model.output import Output, Prediction
from nmt.pieces import UNKNOWN
from nmt.vocab import PLACES, SourceIds


class Network(keras.Model):
    """`call` is teacher forcing. Search uses `encode`, then `step`."""

    def __init__(self, config: ModelConfig) -> None:
        super().__init__(name="network", autocast=False)
        self.config = config
        self.pieces = embedding(config.pieces, config.embedding, "piece_embedding")
        self.places = layers.Embedding(PLACES, 1, "zeros", name="place_embedding")
        self.meaning = layers.Dense(config.embedding, use_bias=False, name="meaning")
        self.encoder = Encoder(config)
        self.clues = Clues(config.embedding)
        self.decoder = Decoder(config)
        self.writer = Output(config)
        self.dropout = layers.Dropout(config.dropout)
        # Keras makes a layer's weights when it first runs.
        words, slots = ops.ones((1, 2), "int32"), ops.ones((1, 2, 1), "int32")
        self(SourceIds(words, slots, slots, slots, slots), words[:, :1])

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""

    def arrays(self) -> dict[str, np.ndarray]:
        return {variable.path: variable.numpy() for variable in self.trainable_variables}

    def assign(self, arrays: dict[str, np.ndarray]) -> None:
        for variable in self.trainable_variables:
            variable.assign(arrays[variable.path].astype(np.float32))

    def encode(self, source: SourceIds, training: bool = False) -> tuple[Memory, State]:
        glosses = self.pieces(source.glosses)  # (B, S, G, E)
        # How much a gloss word says of its word is learned from its place in the entry.
        weights = ops.sigmoid(4 * ops.squeeze(self.places(source.places), -1))
        meanings = self.meaning(weighted_mean(glosses, ops.where(source.units > 0, weights, 0)))
        annotations = self.encoder(source.words, source.characters, meanings, training=training)
        keys = self.decoder.attention.keys(annotations)
        slots = source.glosses, source.places, source.units
        memory = Memory(annotations, keys, source.words > 0, glosses, *slots)
        return memory, self.decoder.start(memory)

    def call(
        self, source: SourceIds, previous: Tensor, training: bool = False
    ) -> tuple[Prediction, State]:
        """Given the units y_0 .. y_T-1 (B, T): predictions of y_1 .. y_T, and their states."""
        memory, state = self.encode(source, training)
        last, matches = self._embed(previous, memory, training)
        clues = self.clues(last, matches, memory.annotations, memory.gloss_places)
        states = self.decoder(state, last, clues, memory)
        table = self.pieces.embeddings
        return self.writer(states, last, matches, memory, table, training=training), states

    def step(
        self, state: State, previous: Tensor, memory: Memory, instead: Tensor = None
    ) -> tuple[Prediction, State]:
        """One step from the unit `previous` (B,). The prediction has T = 1."""
        last, matches = self._embed(previous[:, None], memory)
        clues = self.clues(last, matches, memory.annotations, memory.gloss_places)
        state = self.decoder.advance(state, last[:, 0], clues[:, 0], memory, instead)
        states = tree.map_structure(lambda part: ops.expand_dims(part, 1), state)
        return self.writer(states, last, matches, memory, self.pieces.embeddings), state

    def _embed(
        self, units: Tensor, memory: Memory, training: bool = False
    ) -> tuple[Tensor, Tensor]:
        """Vectors (B, T, E) for the units, and the gloss slots that hold each (B, T, S, G)."""
        slots = memory.gloss_units[:, None]
        matches = ops.logical_and(slots == units[..., None, None], slots > 0)
        # A copy has no row of its own, and borrows that of its slot.
        borrowed = ops.max(ops.where(matches, memory.gloss_ids[:, None], 0), axis=(2, 3))
        vectors = self.pieces(ops.where(units < self.config.pieces, units, borrowed))
        vectors = self.dropout(vectors * self.config.embedding**0.5, training=training)
        return vectors, ops.cast(matches, vectors.dtype)


def grow(arrays: dict[str, np.ndarray], config: ModelConfig) -> dict[str, np.ndarray]:
    """The same model for larger vocabularies: each new row starts as the unknown one was."""
    grown = dict(arrays)
    for name, size in (("word", config.words), ("character", config.characters)):
        path = f"network/encoder/{name}_embedding/embeddings"
        table = arrays[path]
        grown[path] = np.concatenate([table, table[[UNKNOWN] * (size - len(table))]])
    return grown
