"""The encoder: one annotation h_j for each source word (section 3.2)."""

from keras import initializers, layers, ops

from nmt.config import PointerConfig
from nmt.model.network import Tensor


def embedding(count: int, width: int, name: str) -> layers.Embedding:
    # Small at rest and scaled up in use, so that each optimiser step moves it further.
    return layers.Embedding(count, width, initializers.RandomNormal(stddev=width**-0.5), name=name)


def weighted_mean(vectors: Tensor, weights: Tensor) -> Tensor:
    """Average (B, S, N, E) over N. Padding has the weight 0."""
    weights = ops.cast(weights, vectors.dtype)
    shares = weights / ops.maximum(ops.sum(weights, -1, keepdims=True), 1e-3)  # never by 0
    return ops.squeeze(ops.matmul(ops.expand_dims(shares, 2), vectors), 2)


def _bidirectional(config: PointerConfig) -> layers.Bidirectional:
    # With these defaults and right-padded masks, Keras uses cuDNN on a GPU.
    kind = {"gru": layers.GRU, "lstm": layers.LSTM}[config.cell]
    one_way = kind(config.encoder_units, return_sequences=True, name=config.cell)
    return layers.Bidirectional(one_way, name="rnn")


class UpperLayer(layers.Layer):
    """A further recurrent layer and a feed-forward one, each added to its input.

    Both start by adding 0, so a trained encoder can be given one and lose nothing.
    """

    def __init__(self, config: PointerConfig, name: str) -> None:
        super().__init__(name=name)
        self.rnn_norm = layers.LayerNormalization(name="rnn_norm")
        self.rnn = _bidirectional(config)
        self.project = layers.Dense(config.embedding, kernel_initializer="zeros", name="project")
        self.dense_norm = layers.LayerNormalization(name="dense_norm")
        self.widen = layers.Dense(4 * config.embedding, "relu", name="widen")
        self.narrow = layers.Dense(config.embedding, kernel_initializer="zeros", name="narrow")

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""

    def call(self, vectors: Tensor, present: Tensor) -> Tensor:
        """`vectors` (B, S, E) keep their shape. `present` (B, S) is the padding mask."""
        vectors += self.project(self.rnn(self.rnn_norm(vectors), mask=present))
        return vectors + self.narrow(self.widen(self.dense_norm(vectors)))


class Encoder(layers.Layer):
    """A bidirectional GRU (or LSTM) over word vectors."""

    def __init__(self, config: PointerConfig, name: str = "encoder") -> None:
        super().__init__(name=name)
        self.words = embedding(config.words, config.embedding, "word_embedding")
        self.characters = embedding(config.characters, config.embedding, "character_embedding")
        self.mix = layers.LayerNormalization(name="mix")
        self.rnn = _bidirectional(config)
        self.project = layers.Dense(config.embedding, name="project")
        self.upper = [UpperLayer(config, f"layer_{n + 1}") for n in range(1, config.encoder_layers)]
        self.norm = layers.LayerNormalization(name="norm")
        self.dropout = layers.Dropout(config.dropout)

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""

    def call(
        self, words: Tensor, characters: Tensor, meanings: Tensor, training: bool = False
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The annotations (B, S, E), and the first GRU's inputs and states.

        `meanings` (B, S, E) embeds each word's glosses.
        """
        # A word that training never saw still has characters and a meaning.
        spelling = weighted_mean(self.characters(characters), characters > 0)
        vectors = self.mix(self.words(words) + spelling + meanings)  # (B, S, E)
        inputs = self.dropout(vectors, training=training)
        states = self.rnn(inputs, mask=words > 0)  # h_j = [forward h_j; backward h_j], eq. 7
        # Adding the word's own vector keeps position j about word j, so attention can be read.
        summed = self.project(states) + vectors
        for layer in self.upper:
            summed = layer(summed, words > 0)
        annotations = self.dropout(self.norm(summed), training=training)
        return annotations, inputs, states
