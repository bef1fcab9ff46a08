"""p(y): a softmax over the pieces, mixed with a pointer into the glosses (See et al. 2017)."""

from typing import NamedTuple

from keras import layers, ops

from nmt.config import PointerConfig
from nmt.model.network import MASKED, Tensor
from nmt.model.pointer.coverage import uncovered
from nmt.model.pointer.decoder import Memory, State
from nmt.text.pieces import PAD
from nmt.text.vocabulary import GLOSS_POSITIONS, ends_gloss

_CONTINUE_BONUS = 4  # the score that "panda" starts training with, once "giant" is written
_LEAST_GENERATED = 1e-6  # the softmax's share, where the pointer's rounds to 1


class Prediction(NamedTuple):
    logits: Tensor  # (B, T, V)
    readout: Tensor  # (B, T, E) the vector that the logits came from
    pointer: Tensor  # (B, T, S, G) alpha_ij p_gloss(slot | j)
    gate: Tensor  # (B, T) the dictionary's share g_i: the sum of `pointer`


def _mix(generated: Tensor, copied: Tensor, gate: Tensor) -> Tensor:
    """p(y) = (1 - g) p_pieces(y) + the pointer's weight on the slots that write y."""
    return ops.maximum(1 - gate, _LEAST_GENERATED) * generated + copied


def distribution(prediction: Prediction, slots: Tensor) -> Tensor:
    """For search: p(y) of every piece and then every copy (B, V + copies), at a single step."""
    logits, _, pointer, gate = prediction
    rows, pieces = ops.shape(logits)[0], logits.shape[-1]
    size = ops.maximum(pieces, ops.max(slots) + 1)
    generated = ops.pad(ops.softmax(logits[:, 0]), [(0, 0), (0, size - pieces)])
    mixed = ops.reshape(_mix(generated, 0.0, gate), (-1,))
    cells = ops.reshape(slots + size * ops.arange(rows, dtype="int32")[:, None, None], (-1, 1))
    added = ops.scatter_update(mixed, cells, ops.reshape(pointer, (-1,)), reduction="add")
    return ops.reshape(added, (rows, size))


def probability(
    prediction: Prediction, slots: Tensor, target: Tensor, piece_loss: Tensor
) -> Tensor:
    """For training: p(y) of the `target` alone (B, T). `piece_loss` is its -log p_pieces."""
    logits, _, pointer, gate = prediction
    generated = ops.where(target < logits.shape[-1], ops.exp(-piece_loss), 0.0)
    writes = slots[:, None] == target[..., None, None]
    copied = ops.sum(ops.where(writes, pointer, 0.0), axis=(2, 3))
    return _mix(generated, copied, gate)


def as_pieces(tokens: Tensor, pieces: int) -> Tensor:
    """A copy has no row in the softmax, and stands as padding."""
    return ops.where(tokens < pieces, tokens, PAD)


class Output(layers.Layer):
    """g(y_i-1, s_i, c_i) of eq. 4. It is not recurrent, so it takes T steps at once."""

    def __init__(self, config: PointerConfig, name: str = "output") -> None:
        super().__init__(name=name, autocast=False)
        self.readout = layers.Dense(config.embedding, name="readout")
        self.norm = layers.LayerNormalization(name="norm")
        self.dropout = layers.Dropout(config.dropout)
        self.bias = self.add_weight(shape=(config.pieces,), initializer="zeros", name="bias")
        self.gloss_query = layers.Dense(config.embedding, name="gloss_query")
        self.gloss_biases = layers.Dense(
            GLOSS_POSITIONS + 3, kernel_initializer="zeros", name="gloss_biases"
        )

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""

    def call(
        self,
        states: State,
        embedded: Tensor,
        matches: Tensor,
        memory: Memory,
        table: Tensor,
        training: bool = False,
    ) -> Prediction:
        """`matches` (B, T, S, G) marks the gloss slots that hold y_i-1; `table` embeds pieces."""
        left = uncovered(states.coverage, memory.annotations, memory.mask)
        readout = ops.concatenate([states.hidden[0], states.context, embedded, left], -1)
        readout = ops.gelu(self.readout(readout)) + states.context
        readout = self.dropout(self.norm(readout), training=training)
        table, bias = ops.cast(table, readout.dtype), ops.cast(self.bias, readout.dtype)
        logits = ops.matmul(readout, ops.transpose(table)) + bias
        choice = self._gloss_choice(readout, states, matches, memory, table)
        pointer = states.attention[..., None] * choice
        logits, readout = ops.cast(logits, "float32"), ops.cast(readout, "float32")
        return Prediction(logits, readout, pointer, ops.sum(pointer, axis=(2, 3)))

    def _gloss_choice(
        self, readout: Tensor, states: State, matches: Tensor, memory: Memory, table: Tensor
    ) -> Tensor:
        """p_gloss (B, T, S, G): each word's softmax over its gloss words and "none of them"."""
        by_position, to_continue, for_none, for_none_if_copied = ops.split(
            self.gloss_biases(readout), [GLOSS_POSITIONS + n for n in range(3)], -1
        )
        begun = matches * ops.cast(1 - ends_gloss(memory.gloss_positions), matches.dtype)[:, None]
        continues = ops.pad(begun[..., :-1], [(0, 0), (0, 0), (0, 0), (1, 0)])  # the next slot
        scores = _slot_products(self.gloss_query(readout), table, memory.gloss_ids)
        scores += _chosen(by_position, memory.gloss_positions)
        scores += continues * (_CONTINUE_BONUS + to_continue[..., None])
        for_none += for_none_if_copied * ops.cast(ops.tanh(states.coverage.copied), readout.dtype)
        # The scores are relative to that of "none", which is then the 0 in the added last slot.
        scores = ops.cast(scores - for_none[..., None], "float32")
        scores = ops.where((memory.gloss_tokens != PAD)[:, None], scores, MASKED)
        return ops.softmax(ops.pad(scores, [(0, 0), (0, 0), (0, 0), (0, 1)]))[..., :-1]


def _slot_products(query: Tensor, table: Tensor, ids: Tensor) -> Tensor:
    """Each query's (B, T, E) dot product with the embedding of each of its slots (B, T, S, G)."""
    if query.shape[1] != 1:
        return ops.einsum("bte,bsge->btsg", query, ops.take(table, ids, 0))
    # The rows of a search offer the same few pieces, so no row needs a copy of its embeddings.
    flat = ops.reshape(ids, (-1,))
    offered = ops.scatter_update(ops.zeros(table.shape[:1], "int32"), flat[:, None], flat * 0 + 1)
    products = ops.matmul(query, ops.transpose(ops.take(table, ops.nonzero(offered)[0], 0)))
    return _chosen(products, ops.take(ops.cumsum(offered) - 1, ids))


def _chosen(values: Tensor, ids: Tensor) -> Tensor:
    """Of `values` (B, T, N), those that `ids` (B, S, G) name, as (B, T, S, G)."""
    if values.shape[1] != 1:  # in training, a product has a cheaper gradient than a lookup
        chosen = ops.one_hot(ids, values.shape[-1], dtype=values.dtype)
        return ops.einsum("btn,bsgn->btsg", values, chosen)
    firsts = ops.shape(values)[-1] * ops.arange(ops.shape(ids)[0], dtype="int32")
    return ops.take(ops.reshape(values, (-1,)), ids + firsts[:, None, None])[:, None]
