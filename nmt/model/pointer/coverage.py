"""Coverage: which source words have been translated (after Tu et al. 2016).

Attention is chosen before a token is written. Once the token is known, Bayes's rule tells better
which word it came from. That is the posterior attention of Shankar and Sarawagi (2019). It guides
the next step, and is never shown as attention.
"""

from typing import NamedTuple

from keras import layers, ops

from nmt.model.network import MASKED, Tensor
from nmt.text.vocabulary import ends_gloss

# Stored weights were trained with these values, so a change to one needs a new format.
_SIMILARITY_WEIGHT = 0.5  # of the learned similarity, in the log-likelihood
_GLOSS_BONUS = 12  # the most that being in a word's glosses adds to it
_PRIOR_FLOOR = 1e-3  # so that a word with no attention can still prove to be the source
_FEATURE_SCALE = 3  # brings features of about 0 to 1 to the size of the attention's keys


class Coverage(NamedTuple):
    posterior: Tensor  # (B, S) where the last token came from
    total: Tensor  # (B, S) the sum of all posteriors so far
    copied: Tensor  # (B, S) the part of that sum in which the token was one of the word's glosses


class Evidence(layers.Layer):
    """What a token says about each source word. It is not recurrent, so takes T steps at once."""

    def __init__(self, width: int, name: str = "evidence") -> None:
        super().__init__(name=name, autocast=False)
        self.query = layers.Dense(width, use_bias=False, name="query")
        self.gate = layers.Dense(1, kernel_initializer="zeros", dtype="float32", name="gate")

    def build(self) -> None:
        """Each part makes its own weights when it first runs."""

    def call(
        self, embedded: Tensor, matches: Tensor, annotations: Tensor, positions: Tensor
    ) -> Tensor:
        """Three rows side by side (B, T, 3 S): the token's log-likelihood given each word, whether
        it is in one of the word's glosses, and whether that gloss goes on, as in "giant" "panda".
        """
        matches = ops.cast(matches, "float32")  # (B, T, S, G)
        in_gloss = ops.max(matches, -1)
        finished = ops.max(matches * ops.cast(ends_gloss(positions), "float32")[:, None], -1)
        similarity = ops.einsum("bte,bse->bts", self.query(embedded), annotations)
        similarity = ops.cast(similarity * embedded.shape[-1] ** -0.5, "float32")
        # The gate learns that "panda" in a gloss says much, and "the" says little.
        bonus = _GLOSS_BONUS * ops.sigmoid(self.gate(embedded))
        log_likelihood = _SIMILARITY_WEIGHT * similarity + in_gloss * bonus
        return ops.concatenate([log_likelihood, in_gloss, in_gloss - finished], -1)


def update(
    coverage: Coverage, attention: Tensor, evidence: Tensor, mask: Tensor
) -> tuple[Coverage, Tensor]:
    """The coverage after the last token, and the features f_ij (B, S, 8) for the next attention."""
    log_likelihood, in_gloss, unfinished = ops.split(evidence, 3, -1)
    log_prior = ops.log(attention + _PRIOR_FLOOR)
    posterior = ops.softmax(ops.where(mask, log_prior + log_likelihood, MASKED))
    posterior *= ops.stop_gradient(ops.sum(attention, -1, keepdims=True))  # 0 before any token
    total, copied = coverage.total + posterior, coverage.copied + posterior * in_gloss

    padded = ops.pad(posterior, [(0, 0), (1, 1)])
    positions = ops.cumsum(ops.ones_like(posterior), axis=-1)
    distance = ops.abs(positions - ops.sum(posterior * positions, -1, keepdims=True))
    features = [
        posterior,  # word j is the last aligned word
        padded[:, :-2],  # it is just after that word
        padded[:, 2:],  # it is just before that word
        ops.cumsum(posterior, axis=-1),  # it is that word or any later one
        ops.log(1 + distance) / 2,  # how far it is from that word: about 1 at 6 words
        ops.tanh(total),  # it has been translated
        ops.tanh(copied),  # it has been translated by one of its glosses
        posterior * unfinished,  # its gloss has more words to come
    ]
    return Coverage(posterior, total, copied), _FEATURE_SCALE * ops.stack(features, axis=-1)


def uncovered(coverage: Coverage, annotations: Tensor, mask: Tensor) -> Tensor:
    """The annotations that are still to be translated, summed (B, T, E), at each of T steps."""
    left = ops.relu(1 - coverage.total) * ops.cast(mask, "float32")[:, None]
    left /= ops.sqrt(ops.sum(left, -1, keepdims=True) + 1)  # the same size at any length
    return ops.matmul(ops.cast(left, annotations.dtype), annotations)
