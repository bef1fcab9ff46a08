"""The decoder's recurrence (section 3.1)."""

from typing import NamedTuple

from keras import layers, ops, tree

from nmt.config import ModelConfig
from nmt.model.attention import BahdanauAttention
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
    attention: Tensor  # (B, S) alpha_i
    attended: Tensor  # (B, S) how much each word has been looked at
    written: Tensor  # (B, S) how much of that led to one of its glosses


class Decoder(layers.Layer):
    """A conditional GRU (or LSTM): read the last unit, attend, then read the context."""

    def __init__(self, config: ModelConfig, name: str = "decoder") -> None:
        # Attention stays float32 under mixed precision.
        super().__init__(name=name, autocast=False)
        cell = {"gru": layers.GRUCell, "lstm": layers.LSTMCell}[config.cell]
        self.attends = config.attention
        self.bridge = layers.Dense(config.decoder_units, "tanh", name="bridge")
        self.trust = layers.Dense(1, kernel_initializer="zeros", dtype="float32", name="trust")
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
        return State(hidden, mean, nothing, nothing, nothing)

    def advance(self, state: State, last: Tensor, glossed: Tensor, memory: Memory) -> State:
        """s_i = f(s_i-1, y_i-1, c_i).

        `last` (B, E) embeds y_i-1, and `glossed` (B, S) marks the words that have it as a gloss.
        """
        # The query has read the last unit; with s_i-1 alone, attention lags a word behind.
        query, hidden = self.unit_cell(last + 0.5 * state.context, state.hidden)
        if self.attends:  # or else the first context, one fixed vector, serves every step
            state = self._attend(state, query, last, ops.cast(glossed, "float32"), memory)
        _, hidden = self.context_cell(state.context, hidden)
        return state._replace(hidden=hidden)

    def call(self, state: State, last: Tensor, glossed: Tensor, memory: Memory) -> State:
        """Advance over T steps. The inputs and the states returned have an axis for T."""
        width = last.shape[-1]

        def step(state: State, both: Tensor) -> tuple[State, State]:
            vector = ops.reshape(both[:, :width], (-1, width))
            state = self.advance(state, vector, both[:, width:], memory)
            return state, state

        # As one tensor: Keras's scan fails on a tuple when the number of steps is unknown.
        _, states = ops.scan(step, state, _swap(ops.concatenate([last, glossed], -1)))
        return State(*tree.map_structure(_swap, states))

    def _attend(
        self, state: State, query: Tensor, last: Tensor, glossed: Tensor, memory: Memory
    ) -> State:
        # Where the last unit came from: its attention, leaning to the words that it glosses.
        origin = state.attention * ops.exp(glossed * 12 * ops.sigmoid(self.trust(last)))
        origin = origin / (ops.sum(origin, -1, keepdims=True) + 1e-6)
        attended, written = state.attended + origin, state.written + origin * glossed
        history = _history(origin, attended, written)
        attention = self.attention(query, memory.keys, memory.present, history)
        return State(state.hidden, _read(attention, memory), attention, attended, written)


def _read(weights: Tensor, memory: Memory) -> Tensor:
    """c_i = sum over j of alpha_ij h_j, eq. 5."""
    weights = ops.cast(ops.expand_dims(weights, -1), memory.annotations.dtype)
    return ops.sum(weights * memory.annotations, axis=1)


def _history(origin: Tensor, attended: Tensor, written: Tensor) -> Tensor:
    """For each source word: how it lies to the last unit's origin, and whether it is done."""
    padded = ops.pad(origin, [(0, 0), (1, 1)])
    positions = ops.cumsum(ops.ones_like(origin), axis=-1)
    distance = ops.abs(positions - ops.sum(origin * positions, -1, keepdims=True))
    features = [origin, padded[:, :-2], padded[:, 2:], ops.cumsum(origin, axis=-1)]
    features += [ops.log1p(distance) / 2, ops.tanh(attended), ops.tanh(written)]
    return 3 * ops.stack(features, axis=-1)  # (B, S, 7), on the scale of the keys


def _swap(tensor: Tensor) -> Tensor:
    return ops.swapaxes(tensor, 0, 1)
