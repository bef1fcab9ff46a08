"""Encoder, decoder and output, joined by the target embedding that all three use."""

from keras import layers, ops, tree

from nmt.config import PointerConfig, Recipe
from nmt.model.network import Network, Tensor, Trace, shifted, token_mean
from nmt.model.pointer.coverage import Evidence
from nmt.model.pointer.decoder import Decoder, Memory, State
from nmt.model.pointer.encoder import Encoder, embedding, weighted_mean
from nmt.model.pointer.loss import guidance, label_smoothing, sampled_logits
from nmt.model.pointer.output import Output, Prediction, as_pieces, distribution, probability
from nmt.text.pieces import PAD
from nmt.text.vocabulary import GLOSS_POSITIONS, SourceIds

_POSITION_GAIN = 4  # so that these few weights, which start at 0, move far enough in a short run
_TINY = 1e-12  # keeps the logarithm finite


class Pointer(Network):
    adam_weights = ("gate", "gloss_biases", "score", "history")  # too narrow for Muon

    def __init__(self, config: PointerConfig) -> None:
        super().__init__(config)
        self.pieces = embedding(config.pieces, config.embedding, "piece_embedding")
        self.positions = layers.Embedding(GLOSS_POSITIONS, 1, "zeros", name="position_embedding")
        self.meaning = layers.Dense(config.embedding, use_bias=False, name="meaning")
        self.encoder = Encoder(config)
        self.evidence = Evidence(config.embedding)
        self.decoder = Decoder(config)
        self.generator = Output(config)
        self.dropout = layers.Dropout(config.dropout)

    def encode(self, source: SourceIds, training: bool = False) -> tuple[Trace, Memory, State]:
        glosses = self.pieces(source.glosses)  # (B, S, G, E)
        # How much a gloss word says of its word is learned from its position in the entry.
        weights = ops.sigmoid(_POSITION_GAIN * ops.squeeze(self.positions(source.positions), -1))
        meanings = self.meaning(weighted_mean(glosses, ops.where(source.tokens != PAD, weights, 0)))
        annotations, inputs, states = self.encoder(
            source.words, source.characters, meanings, training=training
        )
        keys = self.decoder.attention.keys(annotations)
        slots = source.glosses, source.positions, source.tokens
        memory = Memory(annotations, keys, source.words != PAD, *slots)
        state = self.decoder.start(memory)
        trace = {"mask": memory.mask, "inputs": inputs, "states": states}
        return trace | {"annotations": annotations, "first_state": state.hidden[0]}, memory, state

    def step(
        self, state: State, previous: Tensor, memory: Memory, forced: Tensor = None
    ) -> tuple[Trace, State]:
        embedded, matches, evidence = self._read(previous[:, None], memory)  # T is 1
        state, query = self.decoder.advance(state, embedded[:, 0], evidence[:, 0], memory, forced)
        states = tree.map_structure(lambda part: ops.expand_dims(part, 1), state)
        prediction = self.generator(states, embedded, matches, memory, self.pieces.embeddings)
        log_p = ops.log(distribution(prediction, memory.gloss_tokens))
        trace = {"log_probabilities": log_p, "context": state.context, "state": state.hidden[0]}
        if self.config.attention:
            trace |= {"query": query, "scores": state.scores, "attention": state.attention}
        if self.config.dictionary:
            trace["dictionary_share"] = prediction.gate[:, 0]
        return trace, state

    def call(
        self, source: SourceIds, previous: Tensor, training: bool = False
    ) -> tuple[Prediction, State]:
        """Given the tokens y_0 .. y_T-1 (B, T): predictions of y_1 .. y_T, and their states."""
        _, memory, state = self.encode(source, training)
        embedded, matches, evidence = self._read(previous, memory, training)
        states = self.decoder(state, embedded, evidence, memory)
        table = self.pieces.embeddings
        return self.generator(states, embedded, matches, memory, table, training=training), states

    def loss(
        self, source: SourceIds, target: Tensor, links: Tensor, recipe: Recipe, training: bool
    ) -> tuple[Tensor, Tensor]:
        prediction, states = self(source, shifted(target), training=training)
        pieces = as_pieces(target, self.config.pieces)
        weights = self.pieces.embeddings, self.generator.bias
        logits, rows = prediction.logits, pieces
        if training and recipe.softmax_stride > 1:  # the graph then drops the whole softmax
            readout = ops.cast(prediction.readout, self.compute_dtype)
            logits, rows = sampled_logits(pieces, readout, *weights, recipe.softmax_stride)
        piece_loss = ops.sparse_categorical_crossentropy(rows, logits, from_logits=True)
        cross_entropy = -ops.log(probability(prediction, source.tokens, target, piece_loss) + _TINY)
        uniform = label_smoothing(piece_loss, pieces, prediction.readout, *weights)
        total = (1 - recipe.label_smoothing) * cross_entropy + recipe.label_smoothing * uniform
        if self.config.attention:
            total += recipe.guidance * guidance(states, target, links)
        return token_mean(total, target), token_mean(cross_entropy, target)

    def _read(
        self, tokens: Tensor, memory: Memory, training: bool = False
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The tokens' vectors (B, T, E), the gloss slots that hold each, and their `Evidence`."""
        slots = memory.gloss_tokens[:, None]
        matches = ops.logical_and(slots == tokens[..., None, None], slots != PAD)  # (B, T, S, G)
        # A copy has no embedding of its own, and borrows that of its slot.
        borrowed = ops.max(ops.where(matches, memory.gloss_ids[:, None], 0), axis=(2, 3))
        vectors = self.pieces(ops.where(tokens < self.config.pieces, tokens, borrowed))
        vectors = self.dropout(vectors * self.config.embedding**0.5, training=training)
        matches = ops.cast(matches, vectors.dtype)
        evidence = self.evidence(vectors, matches, memory.annotations, memory.gloss_positions)
        return vectors, matches, evidence
