"""Keeping the place: which source words are done (after Tu et al. 2016). The paper has none.

Attention chooses before a unit is written. Once it is written, the decoder can tell better where it
came from, as in Shankar and Sarawagi (2019). That origin guides the next step, and is never shown
as attention.
"""

from typing import NamedTuple

from keras import layers, ops

from nmt.model.encoder import Tensor


class Coverage(NamedTuple):
    origin: Tensor  # (B, S) where the last unit came from
    attended: Tensor  # (B, S) the sum of all origins so far
    written: Tensor  # (B, S) how much of that was one of the word's glosses


class Clues(layers.Layer):
    """What a unit says about each source word. It is not recurrent, so it takes T steps at once."""

    def __init__(self, width: int, name: str = "clues") -> None:
        super().__init__(name=name, autocast=False)
        self.likeness = layers.Dense(width, use_bias=False, name="likeness")
        self.trust = layers.Dense(1, kernel_initializer="zeros", dtype="float32", name="trust")

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""

    def call(self, last: Tensor, matches: Tensor, annotations: Tensor, places: Tensor) -> Tensor:
        """Three rows side by side (B, T, 3 S): how well the unit fits each word, whether it is in
        one of the word's glosses, and whether that gloss goes on, as "giant" does to "panda".
        """
        matches = ops.cast(matches, "float32")  # (B, T, S, G)
        glossed = ops.max(matches, -1)
        finished = ops.max(matches * ops.cast(places % 2, "float32")[:, None], -1)
        fit = ops.einsum("bte,bse->bts", self.likeness(last), annotations) * last.shape[-1] ** -0.5
        fit = 0.5 * ops.cast(fit, "float32") + glossed * 12 * ops.sigmoid(self.trust(last))
        return ops.concatenate([fit, glossed, glossed - finished], -1)


def look_back(
    coverage: Coverage, attention: Tensor, clues: Tensor, present: Tensor
) -> tuple[Coverage, Tensor]:
    """The coverage after the last unit, and its features (B, S, 8) for the next attention."""
    fit, glossed, unfinished = ops.split(clues, 3, -1)
    origin = ops.softmax(ops.where(present, ops.log(attention + 1e-3) + fit, -1e9))
    origin *= ops.stop_gradient(ops.sum(attention, -1, keepdims=True))  # 0 before the first unit
    attended, written = coverage.attended + origin, coverage.written + origin * glossed

    padded = ops.pad(origin, [(0, 0), (1, 1)])
    positions = ops.cumsum(ops.ones_like(origin), axis=-1)
    distance = ops.abs(positions - ops.sum(origin * positions, -1, keepdims=True))
    features = [origin, padded[:, :-2], padded[:, 2:], ops.cumsum(origin, axis=-1)]
    features += [ops.log1p(distance) / 2, ops.tanh(attended), ops.tanh(written)]
    features += [origin * unfinished]
    history = 3 * ops.stack(features, axis=-1)  # on the scale of the keys
    return Coverage(origin, attended, written), history


def remaining(coverage: Coverage, annotations: Tensor, present: Tensor) -> Tensor:
    """What is still to be said (B, T, E), from the coverage of T steps."""
    left = ops.relu(1 - coverage.attended) * ops.cast(present, "float32")[:, None]
    left /= ops.sqrt(ops.sum(left, -1, keepdims=True) + 1)
    return ops.matmul(ops.cast(left, annotations.dtype), annotations)
