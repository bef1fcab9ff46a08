"""The decoder's recurrence (section 3.1)."""

from typing import NamedTuple

from keras import layers, ops, tree

from nmt.config import ModelConfig
from nmt.model.attention import BahdanauAttention
from nmt.model.coverage import Coverage, look_back
from nmt.model.encoder import Tensor


class Memory(NamedTuple):
    """What the decoder may look at, computed once a sentence."""

    annotations: Tensor  # (B, S, E) h_j
    keys: Tensor  # (B, S, attention units) U_a h_j
    present: Tensor  # (B, S) false at padding
    glosses: Tensor  # (B, S, G, E) a vector for each gloss word
    gloss_ids: Tensor  # (B, S, G) its row of the target embedding
    gloss_places: Tensor  # (B, S, G) where it stands in the dictionary's entry
    gloss_units: Tensor  # (B, S, G) the unit that it writes; 0 for an empty slot


class State(NamedTuple):
    """What one step hands to the next."""

    hidden: list[Tensor]  # (B, decoder units) s_i; an LSTM adds its cell
    context: Tensor  # (B, E) c_i
    scores: Tensor  # (B, S) e_i
    attention: Tensor  # (B, S) alpha_i
    coverage: Coverage


class Decoder(layers.Layer):
    """A conditional GRU (or LSTM): read the last unit, attend, then read the context."""

    def __init__(self, config: ModelConfig, name: str = "decoder") -> None:
        # Attention stays float32 under mixed precision.
        super().__init__(name=name, autocast=False)
        cell = {"gru": layers.GRUCell, "lstm": layers.LSTMCell}[config.cell]
        self.attends = config.attention
        self.bridge = layers.Dense(config.decoder_units, "tanh", name="bridge")
        self.unit_cell = cell(config.decoder_units, name="unit_cell")
        self.attention = BahdanauAttention(config.attention_units)
        self.context_cell = cell(config.decoder_units, name="context_cell")

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""

    def start(self, memory: Memory) -> State:
        """s_0, from the mean annotation."""
        present = ops.cast(memory.present, "float32")
        mean = _read(present / ops.sum(present, -1, keepdims=True), memory)
        hidden = [self.bridge(mean)] * len(tree.flatten(self.unit_cell.state_size))
        nothing = ops.zeros_like(present)
        return State(hidden, mean, nothing, nothing, Coverage(nothing, nothing, nothing))

    def advance(
        self, state: State, last: Tensor, clues: Tensor, memory: Memory, instead: Tensor = None
    ) -> State:
        """s_i = f(s_i-1, y_i-1, c_i). `last` (B, E) embeds y_i-1; see `coverage` for `clues`.

        Weights in `instead` (S,), unless all 0, take the place of the step's own attention.
        """
        hidden, context, scores, attention, coverage = state
        if self.attends:  # or else the first context, one fixed vector, serves every step
            coverage, history = look_back(coverage, attention, clues, memory.present)
            context = _read(coverage.origin, memory)
        # The query has read the last unit; with s_i-1 alone, attention lags a word behind.
        query, hidden = self.unit_cell(last + 0.5 * context, hidden)
        if self.attends:
            attention, scores = self.attention(
                query, memory.keys, memory.present, history, return_scores=True
            )
            if instead is not None:
                attention = instead + (1 - ops.sum(instead)) * attention
            context = _read(attention, memory)
        _, hidden = self.context_cell(context, hidden)
        return State(hidden, context, scores, attention, coverage)

    def call(self, state: State, last: Tensor, clues: Tensor, memory: Memory) -> State:
        """Advance over T steps. The inputs and the states returned have an axis for T."""
        width = last.shape[-1]

        def step(state: State, both: Tensor) -> tuple[State, State]:
            vector = ops.cast(ops.reshape(both[:, :width], (-1, width)), last.dtype)
            state = self.advance(state, vector, both[:, width:], memory)
            return state, state

        # As one tensor: Keras's scan fails on a tuple when the number of steps is unknown.
        both = ops.concatenate([ops.cast(last, "float32"), clues], -1)
        _, states = ops.scan(step, state, _swap(both))
        return State(*tree.map_structure(_swap, states))


def _read(weights: Tensor, memory: Memory) -> Tensor:
    """c_i = sum over j of alpha_ij h_j, eq. 5."""
    weights = ops.cast(ops.expand_dims(weights, 1), memory.annotations.dtype)
    return ops.squeeze(ops.matmul(weights, memory.annotations), 1)


def _swap(tensor: Tensor) -> Tensor:
    return ops.swapaxes(tensor, 0, 1)
