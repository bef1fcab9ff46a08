"""Parts of the training loss: a cheaper softmax, and two terms with a value for each token."""

import math

from keras import ops

from nmt.model.network import Tensor
from nmt.model.pointer.decoder import State
from nmt.text.pieces import PAD

_POSTERIOR_WEIGHT = 0.5  # of the posterior's guidance, beside the attention's
_TINY = 1e-9  # keeps the logarithm finite


def sampled_logits(
    pieces: Tensor, readout: Tensor, table: Tensor, bias: Tensor, stride: int
) -> tuple[Tensor, Tensor]:
    """Logits for a sampled softmax (Jean et al. 2015), and the column of each of `pieces` (B, T).

    The batch's own pieces are all scored. Of the others one in `stride` is, and counts so many
    times, which keeps the softmax's sum right on average.
    """
    count = table.shape[0]
    own = ops.bincount(ops.reshape(pieces, (-1,)), minlength=count) > 0
    drawn = ops.mod(ops.arange(count, dtype="int32") + ops.sum(pieces), stride) == 0
    scored = ops.logical_or(own, drawn)
    rows = ops.nonzero(scored)[0]
    bias = ops.take(bias + ops.where(own, 0.0, math.log(stride)), rows)
    logits = ops.matmul(readout, ops.cast(ops.transpose(ops.take(table, rows, 0)), readout.dtype))
    columns = ops.cumsum(ops.cast(scored, "int32")) - 1
    return ops.cast(logits, "float32") + bias, ops.take(columns, pieces)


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
