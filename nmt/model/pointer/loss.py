"""The two terms that training adds to the cross-entropy. Each has a value for each token (B, T)."""

from keras import ops

from nmt.model.network import Tensor
from nmt.model.pointer.decoder import State
from nmt.text.pieces import PAD

_POSTERIOR_WEIGHT = 0.5  # of the posterior's guidance, beside the attention's
_TINY = 1e-9  # keeps the logarithm finite


def label_smoothing(
    piece_loss: Tensor, pieces: Tensor, readout: Tensor, table: Tensor, bias: Tensor
) -> Tensor:
    """The mean of -log p_pieces over the whole vocabulary.

    That is the right piece's loss, plus its logit's lead over the mean logit. The mean logit is
    that of the mean embedding, which saves a pass over all the logits.
    """
    lead = ops.sum(readout * (ops.take(table, pieces, axis=0) - ops.mean(table, 0)), -1)
    return piece_loss + lead + ops.take(bias, pieces, axis=0) - ops.mean(bias)


def guidance(states: State, target: Tensor, links: Tensor) -> Tensor:
    """Guided alignment (Chen et al. 2016): -log of the weight on each token's linked word."""
    # A token's posterior is found at the next step, so the last token has none.
    followed = ops.where(target[:, 1:] != PAD, links[:, :-1], -1)
    posterior = ops.pad(_missed(states.coverage.posterior[:, 1:], followed), [(0, 0), (0, 1)])
    return _missed(states.attention, links) + _POSTERIOR_WEIGHT * posterior


def _missed(weights: Tensor, links: Tensor) -> Tensor:
    is_linked = links[..., None] == ops.arange(ops.shape(weights)[-1], dtype="int32")
    linked = ops.sum(ops.where(is_linked, weights, 0.0), -1)
    return ops.where(links >= 0, -ops.log(linked + _TINY), 0.0)
