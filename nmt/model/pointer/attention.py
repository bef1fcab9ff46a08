"""The paper's additive attention (sections 3.1 and A.1.2), with a term for coverage."""

from keras import layers, ops

from nmt.model.network import MASKED, Tensor


class BahdanauAttention(layers.Layer):
    """Weighs the source words for one decoding step."""

    def __init__(self, units: int, name: str = "attention") -> None:
        super().__init__(name=name)
        self.query = layers.Dense(units, name="query")  # W_a
        self.key = layers.Dense(units, use_bias=False, name="key")  # U_a
        self.history = layers.Dense(units, use_bias=False, name="history")  # F
        self.score = layers.Dense(1, use_bias=False, name="score")  # v_a

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""

    def keys(self, annotations: Tensor) -> Tensor:
        """U_a h_j does not depend on the step, so it is computed once a sentence."""
        return self.key(annotations)  # (B, S, units)

    def call(
        self, state: Tensor, keys: Tensor, present: Tensor, history: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The weights alpha_ij (B, S) and their scores. `present` (B, S) is the padding mask.

        `history` (B, S, features) holds the coverage features f_ij, which the paper lacks.
        """
        hidden = keys + ops.expand_dims(self.query(state), 1) + self.history(history)
        scores = ops.squeeze(self.score(ops.tanh(hidden)), -1)  # e_ij = v_a tanh(W_a s + U_a h_j)
        scores = ops.where(present, ops.cast(scores, "float32"), MASKED)
        return ops.softmax(scores), scores  # eq. 6
