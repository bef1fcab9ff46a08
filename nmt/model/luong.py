"""Global attention with the dot score, from Luong, Pham and Manning (2015), "Effective Approaches
to Attention-based Neural Machine Translation", arXiv:1508.04025.

The encoder, the loss and the symbols are those of `bahdanau.py`. The paper writes h_t for our s_i.
"""

from keras import layers, ops

from nmt.config import RecurrentConfig
from nmt.model.bahdanau import Bahdanau, Memory, State
from nmt.model.network import Tensor


class Luong(Bahdanau):
    def __init__(self, config: RecurrentConfig) -> None:
        super().__init__(config)
        self.W_c = layers.Dense(config.embedding, "tanh", name="W_c")

    def keys(self, h: Tensor) -> Tensor:
        return h

    def score(self, s: Tensor, keys: Tensor) -> Tensor:
        """e_ij = s_i . h_j. It has no weights, so s and h must be equally wide."""
        return ops.matmul(keys, s[..., None])[..., 0]

    def attentional(self, state: State) -> Tensor:
        """Eq. 5: tanh(W_c [c_i; s_i])."""
        return self.W_c(ops.concatenate([state.c, state.s[0]], -1))

    def advance(self, state: State, y: Tensor, memory: Memory, forced: Tensor = None) -> State:
        # Input feeding (section 3.3): the decoder is told what the last step made of its context.
        _, s = self.f(ops.concatenate([y, self.attentional(state)], -1), state.s)
        return State(s, *self.attend(s[0], memory, forced))  # the new state asks where to look

    def query(self, old: State, new: State) -> Tensor:
        return new.s[0]

    def logits(self, state: State, y: Tensor, training: bool = False) -> Tensor:
        return self.W_o(self.dropout(self.attentional(state), training=training))  # eq. 6
