"""The usual tutorial's design, with random weights, to be timed beside ours.

It has 1,024 units, pads every pair to 46 x 38, and projects the keys again at every step. It
translates eagerly, and trains as one unrolled graph.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from nmt.quiet import keras, tf

BATCH = 64
_SOURCE_LENGTH, _TARGET_LENGTH = 46, 38
_SOURCE_WORDS, _TARGET_WORDS = 9394, 6082
_EMBEDDING, _UNITS = 256, 1024


class Textbook(keras.Model):
    def __init__(self) -> None:
        super().__init__()
        layers = keras.layers
        self.read = keras.Sequential([layers.Embedding(_SOURCE_WORDS, _EMBEDDING)])
        self.read.add(layers.GRU(_UNITS, return_sequences=True))
        self.w1, self.w2, self.v = layers.Dense(_UNITS), layers.Dense(_UNITS), layers.Dense(1)
        self.embed = layers.Embedding(_TARGET_WORDS, _EMBEDDING)
        self.gru = layers.GRU(_UNITS)
        self.write = layers.Dense(_TARGET_WORDS)

    def call(self, source: Any, previous: Any) -> list[Any]:
        """The logits after each of the `previous` words."""
        annotations = self.read(source)
        hidden, logits = annotations[:, -1], []
        for word in tf.unstack(previous, axis=1):
            energies = self.v(tf.tanh(self.w1(annotations) + self.w2(hidden)[:, None]))
            context = tf.reduce_sum(tf.nn.softmax(energies, axis=1) * annotations, axis=1)
            hidden = self.gru(tf.concat([context, self.embed(word)], -1)[:, None])
            logits.append(self.write(hidden))
        return logits


@cache
def _built() -> Textbook:
    model, one = Textbook(), tf.ones((1, 1), tf.int32)
    model(one, one)
    return model


def translate(words: int) -> None:
    """The work of a greedy translation that comes to so many words."""
    _built()(*(tf.ones((1, length), tf.int32) for length in (_SOURCE_LENGTH, words)))


def training_step() -> Callable[[], object]:
    model, optimizer = _built(), keras.optimizers.Adam()
    source, target = (tf.ones((BATCH, n), tf.int32) for n in (_SOURCE_LENGTH, _TARGET_LENGTH))

    def step() -> Any:
        with tf.GradientTape() as tape:
            logits = tf.stack(model(source, target[:, :-1]), axis=1)
            loss = tf.reduce_mean(
                tf.nn.sparse_softmax_cross_entropy_with_logits(target[:, 1:], logits)
            )
        optimizer.apply(tape.gradient(loss, model.trainable_variables), model.trainable_variables)
        return loss

    traced = tf.function(step, autograph=False)
    return lambda: traced().numpy()
