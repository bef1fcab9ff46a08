"""What training minimises."""

from nmt.config import Recipe
from nmt.model.encoder import Tensor
from nmt.model.network import Network
from nmt.pieces import PAD, START
from nmt.quiet import tf
from nmt.training.batches import Batch
from nmt.training.links import NO_LINK


def batch_loss(
    network: Network, batch: Batch, recipe: Recipe, training: bool = False
) -> tuple[Tensor, Tensor]:
    """The loss to minimise, and the cross-entropy within it, each as a mean over target units."""
    source, target, links, _ = batch
    previous = tf.pad(target[:, :-1], [(0, 0), (1, 0)], constant_values=START)  # teacher forcing
    (logits, readout, pointer, gate), states = network(source, previous, training=training)

    is_piece = target < network.config.pieces
    piece = tf.where(is_piece, target, PAD)
    surprise = tf.nn.sparse_softmax_cross_entropy_with_logits(piece, logits)
    generated = tf.where(is_piece, tf.exp(-surprise), 0.0) * tf.maximum(1 - gate, 1e-6)
    writes = source.units[:, None] == target[..., None, None]
    pointed = tf.reduce_sum(tf.where(writes, pointer, 0.0), axis=(2, 3))
    cross_entropy = -tf.math.log(generated + pointed + 1e-12)

    # Label smoothing needs the mean of -log softmax over all pieces: the surprise, plus the lead
    # of the right piece's logit over the mean logit. This finds it without a pass over the logits.
    table, bias = network.pieces.embeddings.value, network.writer.bias.value
    lead = tf.reduce_sum(readout * (tf.gather(table, piece) - tf.reduce_mean(table, 0)), -1)
    uniform = surprise + lead + tf.gather(bias, piece) - tf.reduce_mean(bias)
    total = (1 - recipe.label_smoothing) * cross_entropy + recipe.label_smoothing * uniform
    if network.config.attention:
        missed = _missed(states.attention, links)
        # A unit's origin is found at the next step, and the last unit has none.
        followed = tf.where(target[:, 1:] != PAD, links[:, :-1], NO_LINK)
        missed += tf.pad(_missed(states.coverage.origin[:, 1:], followed), [(0, 0), (0, 1)]) / 2
        total += recipe.guidance * missed

    real = tf.cast(target != PAD, tf.float32)
    real /= tf.reduce_sum(real)
    return tf.reduce_sum(total * real), tf.reduce_sum(cross_entropy * real)


def _missed(weights: Tensor, links: Tensor) -> Tensor:
    """-log of the weight on the linked word; 0 where there is no link."""
    linked = tf.reduce_sum(weights * tf.one_hot(links, tf.shape(weights)[-1]), -1)
    return tf.where(links >= 0, -tf.math.log(linked + 1e-9), 0.0)
