"""The encoder-decoder of Vaswani et al. (2017), "Attention Is All You Need", arXiv:1706.03762. The
symbols, equations and sections are the paper's.

In the shapes, B is the batch, S the source words, T the target tokens, d the model's width, L its
layers, h its heads, d_k = d / h the width of one head and V the vocabulary.
"""

from typing import NamedTuple

from keras import layers, ops
from keras.initializers import RandomNormal

from nmt.config import Recipe, TransformerConfig
from nmt.model.network import MASKED, Network, Tensor, Trace, overruled, shifted, token_mean
from nmt.text.pieces import PAD
from nmt.text.vocabulary import SourceIds


class KeysValues(NamedTuple):
    K: Tensor  # (B, h, positions, d_k)
    V: Tensor  # (B, h, positions, d_k)


class Memory(NamedTuple):
    cross: list[KeysValues]  # for each layer of the decoder, those of the encoder's output
    mask: Tensor  # (B, S) false at padding
    heads: Tensor  # (B, 3, L, h) 0 for a head that the lab has silenced, or else 1


State = list[KeysValues]  # for each layer of the decoder, those of the tokens written so far


def positional_encoding(positions: Tensor, d: int) -> Tensor:
    """Section 3.5: PE(pos, 2i) = sin(pos / 10000^(2i/d)), and PE(pos, 2i+1) is the cosine."""
    angles = ops.cast(positions, "float32")[:, None] / 10000 ** (ops.arange(0.0, d, 2) / d)
    return ops.reshape(ops.stack([ops.sin(angles), ops.cos(angles)], -1), (-1, d))


class Part(layers.Layer):
    def __init__(self, name: str) -> None:
        super().__init__(name=name, autocast=False)

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""


# Attention (section 3.2)


class MultiHead(Part):
    def __init__(self, config: TransformerConfig, name: str) -> None:
        super().__init__(name)
        self.h, self.d_k = config.heads, config.embedding // config.heads
        self.W_Q, self.W_K, self.W_V, self.W_O = (
            layers.Dense(config.embedding, use_bias=False, name=f"{name}_W_{x}") for x in "QKVO"
        )

    def split(self, x: Tensor) -> Tensor:
        """(B, T, d) as (B, h, T, d_k): each head takes its own columns of a projection."""
        return ops.stack(ops.split(x, self.h, -1), 1)

    def keys_values(self, x: Tensor) -> KeysValues:
        return KeysValues(self.split(self.W_K(x)), self.split(self.W_V(x)))

    def call(
        self, x: Tensor, given: KeysValues, visible: Tensor, on: Tensor, forced: Tensor = None
    ) -> tuple[Tensor, Tensor]:
        """What the queries of x (B, T, d) gather, and their weights (B, h, T, keys).

        `visible` (B, T, keys) is the mask, and `on` (B, h) is 0 for a silenced head.
        """
        Q, (K, V) = self.split(self.W_Q(x)), given
        # Eq. 1: softmax(Q K^T / sqrt(d_k)) V. Unscaled, the scores would grow with d_k.
        scores = ops.cast(ops.matmul(Q, ops.swapaxes(K, 2, 3)), "float32") / self.d_k**0.5
        weights = ops.softmax(ops.where(visible[:, None], scores, MASKED))
        weights = overruled(weights, None if forced is None else forced[:, None, None])
        heads = ops.matmul(ops.cast(weights * on[..., None, None], V.dtype), V)  # (B, h, T, d_k)
        # Section 3.2.2: Concat(head_1, ..., head_h) W_O.
        return self.W_O(ops.concatenate(ops.unstack(heads, self.h, 1), -1)), weights


# The layers (sections 3.1, 3.3 and 5.4)


class Layer(Part):
    """Self-attention, in the decoder attention to the source, and then a feed-forward network."""

    def __init__(self, config: TransformerConfig, decodes: bool, name: str) -> None:
        super().__init__(name)
        self.own = MultiHead(config, f"{name}_self")
        self.cross = MultiHead(config, f"{name}_cross") if decodes else None
        self.W_1 = layers.Dense(config.feed_forward_units, "relu", name="W_1")
        self.W_2 = layers.Dense(config.embedding, name="W_2")
        self.norms = [layers.LayerNormalization(name=f"norm_{n}") for n in range(2 + decodes)]
        self.dropout = layers.Dropout(config.dropout)

    def add_and_norm(self, number: int, x: Tensor, sublayer: Tensor, training: bool) -> Tensor:
        """LayerNorm(x + Sublayer(x))."""
        return self.norms[number](x + self.dropout(sublayer, training=training))

    def call(
        self, x: Tensor, own: tuple[Tensor, ...], cross: tuple[Tensor, ...], training: bool = False
    ) -> tuple[list[Tensor], list[Tensor]]:
        """x after each sublayer, and each attention's weights.

        `own` and `cross` are the other arguments of each attention.
        """
        gathered, *weights = self.own(x, *own)
        after = [x := self.add_and_norm(0, x, gathered, training)]
        if self.cross:
            gathered, on_source = self.cross(x, *cross)
            after.append(x := self.add_and_norm(1, x, gathered, training))
            weights.append(on_source)
        after.append(self.add_and_norm(-1, x, self.W_2(self.W_1(x)), training))  # eq. 2
        return after, weights


class Transformer(Network):
    config: TransformerConfig

    def __init__(self, config: TransformerConfig) -> None:
        super().__init__(config)
        d, small = config.embedding, {"stddev": config.embedding**-0.5}
        self.E_x = layers.Embedding(config.words, d, RandomNormal(**small), name="source_embedding")
        self.E_y = layers.Embedding(
            config.pieces, d, RandomNormal(**small), name="target_embedding"
        )
        self.encoder = [Layer(config, False, f"encoder_{n}") for n in range(config.layers)]
        self.decoder = [Layer(config, True, f"decoder_{n}") for n in range(config.layers)]
        self.dropout = layers.Dropout(config.dropout)

    def embed(self, vectors: Tensor, first: Tensor, training: bool, on: Tensor = 1.0) -> Tensor:
        """Sections 3.4 and 3.5. `first` is the first position, and `on` is 0 for no positions."""
        d = self.config.embedding
        positions = on * positional_encoding(first + ops.arange(ops.shape(vectors)[1]), d)
        return self.dropout(
            vectors * d**0.5 + ops.cast(positions, vectors.dtype), training=training
        )

    # The encoder reads all the words at once.

    def encode(self, source: SourceIds, training: bool = False) -> tuple[Trace, Memory, State]:
        return self.encode_switched(source, ops.ones(self.config.switches), training)

    def encode_switched(
        self, source: SourceIds, switches: Tensor, training: bool = False
    ) -> tuple[Trace, Memory, State]:
        mask, on = source.words != PAD, ops.reshape(switches[1:], (1, 3, -1, self.config.heads))
        heads = on * ops.ones_like(mask[:, :1, None, None], "float32")
        x = inputs = self.embed(self.E_x(source.words), 0, training, switches[0])  # (B, S, d)
        shown, stream = [], [x]
        for n, layer in enumerate(self.encoder):
            own = layer.own.keys_values(x), mask[:, None], heads[:, 0, n]
            after, [weights] = layer(x, own, (), training=training)
            shown.append((weights, layer.own.split(layer.own.W_Q(x)), *own[0]))
            x, stream = after[-1], stream + after
        names = "encoder_heads", "encoder_queries", "encoder_keys", "encoder_values"
        trace = {name: ops.stack(each, 1) for name, *each in zip(names, *shown, strict=True)}
        cross = [layer.cross.keys_values(x) for layer in self.decoder if layer.cross]
        nothing = [KeysValues(K[:, :, :0], V[:, :, :0]) for K, V in cross]
        trace |= {"mask": mask, "inputs": inputs, "annotations": x}
        trace["encoder_stream"] = ops.stack(stream, 1)
        return trace, Memory(cross, mask, heads), nothing

    # The decoder takes T tokens after those that `state` holds.

    def decode(
        self, state: State, tokens: Tensor, memory: Memory, training: bool, forced: Tensor = None
    ) -> tuple[list[Tensor], State, list[list[Tensor]]]:
        """y (B, T, d) at first and after each sublayer, the longer state, and the weights."""
        first, count = ops.shape(state[0].K)[2], ops.shape(tokens)[1]
        y = self.embed(self.E_y(tokens), first, training)
        # Section 3.2.3: a position sees only itself and those before it.
        earlier = (ops.arange(first + count) <= first + ops.arange(count)[:, None])[None]
        stream, longer, weights = [y], [], []
        for n, layer in enumerate(self.decoder):
            both = zip(state[n], layer.own.keys_values(y), strict=True)
            longer.append(KeysValues(*(ops.concatenate(pair, 2) for pair in both)))
            own = longer[n], earlier, memory.heads[:, 1, n]
            cross = memory.cross[n], memory.mask[:, None], memory.heads[:, 2, n], forced
            after, found = layer(y, own, cross, training=training)
            y, stream = after[-1], stream + after
            weights.append(found)
        return stream, longer, weights

    def logits(self, y: Tensor) -> Tensor:
        """Section 3.4: the last linear layer shares its weights with the target's embedding."""
        table = ops.cast(self.E_y.embeddings, y.dtype)
        return ops.cast(ops.matmul(y, ops.transpose(table)), "float32")  # (..., V)

    # Translating: one token at a time. Keys and values are cached, so no token is read twice.

    def step(
        self, state: State, previous: Tensor, memory: Memory, forced: Tensor = None
    ) -> tuple[Trace, State]:
        stream, state, weights = self.decode(state, previous[:, None], memory, False, forced)
        y = stream[-1]
        own, cross = (ops.stack(each, 1)[:, :, :, 0] for each in zip(*weights, strict=True))
        # The one heatmap is the mean of one layer's heads, without any that are silenced.
        layer = self.config.shown_layer
        shares = memory.heads[:, 2, layer, :, None] + 1e-9
        trace = {"log_probabilities": ops.log_softmax(self.logits(y[:, 0])), "state": y[:, 0]}
        trace["attention"] = ops.sum(shares * cross[:, layer], 1) / ops.sum(shares, 1)
        trace["decoder_stream"] = ops.concatenate(stream, 1)
        return trace | {"decoder_heads": own, "cross_heads": cross}, state

    # Training: all the true tokens are known, so every position is computed at once.

    def call(self, source: SourceIds, previous: Tensor, training: bool = False) -> Tensor:
        """The logits of y_1 .. y_T (B, T, V), given y_0 .. y_T-1 (B, T)."""
        _, memory, nothing = self.encode(source, training)
        return self.logits(self.decode(nothing, previous, memory, training)[0][-1])

    def loss(
        self, source: SourceIds, target: Tensor, links: Tensor, recipe: Recipe, training: bool
    ) -> tuple[Tensor, Tensor]:
        """The mean of -log p(y_i), and nothing else."""
        logits = self(source, shifted(target), training=training)
        losses = ops.sparse_categorical_crossentropy(target, logits, from_logits=True)
        return (token_mean(losses, target),) * 2
