"""The decoder's recurrence."""

from typing import NamedTuple

from keras import layers, ops, tree

from nmt.config import PointerConfig
from nmt.model.network import Tensor, overruled
from nmt.model.pointer.attention import BahdanauAttention
from nmt.model.pointer.cell import GRUCell
from nmt.model.pointer.coverage import Coverage, update

_FEEDBACK = 0.5  # the weight of the last aligned word's annotation, beside the last token


class Memory(NamedTuple):
    """What the decoder may read, computed once for a sentence."""

    annotations: Tensor  # (B, S, E) h_j
    keys: Tensor  # (B, S, attention units) U_a h_j
    mask: Tensor  # (B, S) false at padding
    gloss_ids: Tensor  # (B, S, G) each gloss word's row of the target embedding
    gloss_positions: Tensor  # (B, S, G) where it stands in the dictionary's entry
    gloss_tokens: Tensor  # (B, S, G) the token that it writes; 0 for an empty slot


class State(NamedTuple):
    """What one step hands to the next."""

    hidden: list[Tensor]  # [(B, decoder units)] s_i; an LSTM adds its memory cell
    context: Tensor  # (B, E) c_i
    scores: Tensor  # (B, S) e_i
    attention: Tensor  # (B, S) alpha_i
    coverage: Coverage


class Decoder(layers.Layer):
    """A conditional GRU (or LSTM): read the last token, attend, then read the context."""

    def __init__(self, config: PointerConfig, name: str = "decoder") -> None:
        # Attention stays float32 under mixed precision.
        super().__init__(name=name, autocast=False)
        cell = {"gru": GRUCell, "lstm": layers.LSTMCell}[config.cell]
        self.attends = config.attention
        self.bridge = layers.Dense(config.decoder_units, "tanh", name="bridge")
        self.token_cell = cell(config.decoder_units, name="token_cell")
        self.attention = BahdanauAttention(config.attention_units)
        self.context_cell = cell(config.decoder_units, name="context_cell")

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""

    def start(self, memory: Memory) -> State:
        """s_0, from the mean annotation."""
        mask = ops.cast(memory.mask, "float32")
        mean = _context(mask / ops.sum(mask, -1, keepdims=True), memory)
        hidden = [self.bridge(mean)] * len(tree.flatten(self.token_cell.state_size))
        nothing = ops.zeros_like(mask)
        return State(hidden, mean, nothing, nothing, Coverage(nothing, nothing, nothing))

    def advance(
        self,
        state: State,
        embedded: Tensor,
        evidence: Tensor,
        memory: Memory,
        forced: Tensor = None,
    ) -> tuple[State, Tensor]:
        """s_i = f(s_i-1, y_i-1, c_i), and the query that chose c_i.

        `embedded` (B, E) and `evidence` (B, 3 S) are of y_i-1.
        """
        hidden, context, scores, attention, coverage = state
        if self.attends:  # or else the first context, one fixed vector, serves every step
            coverage, features = update(coverage, attention, evidence, memory.mask)
            context = _context(coverage.posterior, memory)
        # The query has read the last token; with s_i-1 alone, attention lags a word behind.
        query, hidden = self.token_cell(embedded + _FEEDBACK * context, hidden)
        if self.attends:
            attention, scores = self.attention(query, memory.keys, memory.mask, features)
            attention = overruled(attention, forced)
            context = _context(attention, memory)
        _, hidden = self.context_cell(context, hidden)
        return State(hidden, context, scores, attention, coverage), query

    def call(self, state: State, embedded: Tensor, evidence: Tensor, memory: Memory) -> State:
        """Advance over T steps. The inputs and the states returned have an axis for T."""
        width = embedded.shape[-1]

        def step(state: State, both: Tensor) -> tuple[State, State]:
            vector = ops.cast(ops.reshape(both[:, :width], (-1, width)), embedded.dtype)
            state, _ = self.advance(state, vector, both[:, width:], memory)
            return state, state

        # As one tensor: Keras's scan fails on a tuple when the number of steps is unknown.
        both = ops.concatenate([ops.cast(embedded, "float32"), evidence], -1)
        _, states = ops.scan(step, state, _swap(both))
        return State(*tree.map_structure(_swap, states))


def _context(weights: Tensor, memory: Memory) -> Tensor:
    """c_i = sum over j of alpha_ij h_j, eq. 5."""
    weights = ops.cast(ops.expand_dims(weights, 1), memory.annotations.dtype)
    return ops.squeeze(ops.matmul(weights, memory.annotations), 1)


def _swap(tensor: Tensor) -> Tensor:
    return ops.swapaxes(tensor, 0, 1)
