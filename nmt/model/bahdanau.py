"""The model of Bahdanau, Cho and Bengio (2015), "Neural Machine Translation by Jointly Learning to
Align and Translate", arXiv:1409.0473. The symbols, equations and sections are the paper's.

    x_1 .. x_S   the source words      h_j   the annotation of x_j         (encoder)
    y_1 .. y_T   the target tokens     s_i   the state that predicts y_i   (decoder)

In the shapes, B is the batch, m the embedding's width, n the decoder's and V the vocabulary.
"""

from typing import NamedTuple

from keras import layers, ops, tree
from keras.initializers import RandomNormal

from nmt.config import Recipe, RecurrentConfig
from nmt.model.network import MASKED, Network, Tensor, Trace, overruled, shifted, token_mean
from nmt.text.pieces import PAD
from nmt.text.vocabulary import SourceIds


class Memory(NamedTuple):
    h: Tensor  # (B, S, width) the annotations
    keys: Tensor  # (B, S, units) the part of the score that is the same at every step
    mask: Tensor  # (B, S) false at padding
    summary: Tensor  # (B, width) the whole sentence as one vector


class State(NamedTuple):
    s: list[Tensor]  # [(B, n)] s_i; an LSTM adds its memory cell
    c: Tensor  # (B, width) the context
    e: Tensor  # (B, S) the scores
    alpha: Tensor  # (B, S) the attention


class Bahdanau(Network):
    adam_weights = ("v_a", "W_o")

    def __init__(self, config: RecurrentConfig) -> None:
        super().__init__(config)
        m, n = config.embedding, config.decoder_units
        rnn, cell = {"gru": (layers.GRU, layers.GRUCell), "lstm": (layers.LSTM, layers.LSTMCell)}[
            config.cell
        ]
        one_way = rnn(config.encoder_units, return_sequences=True, return_state=True, name="rnn")
        self.E_x = layers.Embedding(
            config.words, m, RandomNormal(stddev=0.3), name="source_embedding"
        )
        self.encoder = layers.Bidirectional(one_way, name="encoder")
        self.W_s = layers.Dense(n, name="W_s")
        self.W_a = layers.Dense(config.attention_units, name="W_a")
        self.U_a = layers.Dense(config.attention_units, use_bias=False, name="U_a")
        self.v_a = layers.Dense(1, use_bias=False, name="v_a")
        self.E_y = layers.Embedding(
            config.pieces, m, RandomNormal(stddev=0.3), name="target_embedding"
        )
        self.f = cell(n, name="f")
        self.UVC_o = layers.Dense(2 * m, name="UVC_o")  # U_o, V_o and C_o, as one matrix
        self.W_o = layers.Dense(config.pieces, dtype="float32", name="W_o")
        self.dropout = layers.Dropout(config.dropout)  # not in the paper, whose corpus is vast

    # The encoder (sections 3.2 and A.2.1)

    def encode(self, source: SourceIds, training: bool = False) -> tuple[Trace, Memory, State]:
        mask = source.words != PAD
        x = self.dropout(self.E_x(source.words), training=training)  # (B, S, m)
        # Eq. 7: h_j = [forward h_j; backward h_j], so it knows the words on both sides of x_j.
        h, *last_states = self.encoder(x, mask=mask)
        h = self.dropout(h, training=training)
        forward_h_S, backward_h_1 = last_states[0], last_states[len(last_states) // 2]
        summary = ops.concatenate([forward_h_S, backward_h_1], -1)
        s_0 = ops.tanh(self.W_s(backward_h_1))  # section A.2.2
        nothing = ops.zeros_like(mask, "float32")
        state = State([s_0] * (len(last_states) // 2), summary, nothing, nothing)
        keys = self.keys(h) if self.config.attention else h
        trace = {"mask": mask, "inputs": x, "states": h, "annotations": h, "first_state": s_0}
        return trace, Memory(h, keys, mask, summary), state

    # Attention (sections 3.1 and A.1.2)

    def keys(self, h: Tensor) -> Tensor:
        return self.U_a(h)

    def score(self, s: Tensor, keys: Tensor) -> Tensor:
        """The alignment model: e_ij = v_a . tanh(W_a s + U_a h_j)."""
        return self.v_a(ops.tanh(self.W_a(s)[:, None] + keys))[..., 0]  # (B, S)

    def attend(self, s: Tensor, memory: Memory, forced: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The context c_i for the state s, with its scores and weights."""
        if not self.config.attention:  # section 2.1: one fixed vector c serves every step
            nothing = ops.zeros_like(memory.mask, "float32")
            return memory.summary, nothing, nothing
        e = ops.where(memory.mask, ops.cast(self.score(s, memory.keys), "float32"), MASKED)
        alpha = overruled(ops.softmax(e), forced)  # eq. 6: exp(e_ij) / sum over k of exp(e_ik)
        # Eq. 5: the sum over j of alpha_ij h_j.
        c = ops.matmul(ops.cast(alpha, s.dtype)[:, None], memory.h)[:, 0]
        return c, e, alpha

    # The decoder (sections 3.1 and A.2.2). In both methods, y is the embedding of y_i-1.

    def advance(self, state: State, y: Tensor, memory: Memory, forced: Tensor = None) -> State:
        c, e, alpha = self.attend(state.s[0], memory, forced)  # s_i-1 asks where to look
        _, s = self.f(ops.concatenate([y, c], -1), state.s)  # s_i = f(s_i-1, y_i-1, c_i)
        return State(s, c, e, alpha)

    def logits(self, state: State, y: Tensor, training: bool = False) -> Tensor:
        """Eq. 4: p(y_i | y_1 .. y_i-1, x) = g(y_i-1, s_i, c_i) is the softmax of these."""
        t = self.UVC_o(ops.concatenate([state.s[0], y, state.c], -1))
        t = ops.maximum(*ops.split(t, 2, -1))  # maxout: the larger of each pair of units
        return self.W_o(self.dropout(t, training=training))  # (..., V)

    # Translating: the search feeds each step a token that the step before proposed.

    def step(
        self, state: State, previous: Tensor, memory: Memory, forced: Tensor = None
    ) -> tuple[Trace, State]:
        y = self.E_y(previous)
        new = self.advance(state, y, memory, forced)
        log_p = ops.log_softmax(self.logits(new, y))
        trace = {"log_probabilities": log_p, "context": new.c, "state": new.s[0]}
        if self.config.attention:
            trace |= {"query": self.query(state, new), "scores": new.e, "attention": new.alpha}
        return trace, new

    def query(self, old: State, new: State) -> Tensor:
        """The state that `advance` attended with."""
        return old.s[0]

    # Training: each step is fed the true token before it.

    def call(self, source: SourceIds, previous: Tensor, training: bool = False) -> Tensor:
        """The logits of y_1 .. y_T (B, T, V), given y_0 .. y_T-1 (B, T)."""
        _, memory, first = self.encode(source, training)
        y = self.dropout(self.E_y(previous), training=training)  # (B, T, m)
        # A for loop over i that keeps every state. It wants T as the first axis.
        _, states = ops.scan(
            lambda state, y_i: (self.advance(state, y_i, memory),) * 2, first, ops.swapaxes(y, 0, 1)
        )
        states = tree.map_structure(lambda part: ops.swapaxes(part, 0, 1), states)
        return self.logits(states, y, training)

    def loss(
        self, source: SourceIds, target: Tensor, links: Tensor, recipe: Recipe, training: bool
    ) -> tuple[Tensor, Tensor]:
        """The mean of -log p(y_i), and nothing else: no one tells the attention where to look."""
        logits = self(source, shifted(target), training=training)
        losses = ops.sparse_categorical_crossentropy(target, logits, from_logits=True)
        return (token_mean(losses, target),) * 2
