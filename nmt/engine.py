"""Runs the network for search and for forced decoding, as TensorFlow graphs traced once."""

from collections.abc import Sequence

import numpy as np

from nmt.model.decoder import Memory, State
from nmt.model.encoder import Tensor
from nmt.model.network import Network
from nmt.pieces import END, START, UNWRITABLE
from nmt.quiet import tf
from nmt.search import Step
from nmt.vocab import Source, SourceIds, pad, stack

SOURCE_SPEC = SourceIds(
    tf.TensorSpec((None, None), tf.int32),
    *[tf.TensorSpec((None, None, None), tf.int32)] * 4,
)
_ROWS = tf.TensorSpec((None,), tf.int32)


class Engine:
    """Holds nothing of any one sentence, so threads can share it."""

    def __init__(self, network: Network) -> None:
        self.network = network
        encode = tf.function(lambda source: network.encode(source), autograph=False)
        self._encode = encode.get_concrete_function(SOURCE_SPEC)
        memory, state = tf.nest.map_structure(
            lambda tensor: tf.TensorSpec.from_tensor(tensor, ""), self._encode.structured_outputs
        )
        self._step = tf.function(self._advance, autograph=False).get_concrete_function(
            memory, state, _ROWS, _ROWS, _ROWS, tf.TensorSpec((), tf.int32)
        )

    def stepper(self, sources: Sequence[Source]) -> Step:
        """A step function for search over these sentences."""
        memory, state = self._encode(SourceIds(*map(tf.constant, stack(sources))))
        size = tf.constant(self.network.config.pieces + max(len(s.copies) for s in sources))
        sentences = np.arange(len(sources))

        def step(parents: np.ndarray, units: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            nonlocal state, sentences
            sentences = sentences[parents]
            rows = (tf.constant(ids, tf.int32) for ids in (sentences, parents, units))
            result, state = self._step(memory, state, *rows, size)
            log_probabilities = result.numpy()
            log_probabilities[:, UNWRITABLE] = -np.inf
            log_probabilities[units == START, END] = -np.inf  # nothing is no translation
            return log_probabilities, state.attention.numpy()

        return step

    def force(self, sources: Sequence[Source], targets: Sequence[Sequence[int]]) -> np.ndarray:
        """The attention (sentence, step, source) with which the decoder comes to each unit."""
        step = self.stepper(sources)
        previous = pad([[START, *target[:-1]] for target in targets])
        return np.stack([step(np.arange(len(sources)), units)[1] for units in previous.T], axis=1)

    def _advance(
        self,
        memory: Memory,
        state: State,
        sentences: Tensor,
        parents: Tensor,
        units: Tensor,
        size: Tensor,
    ) -> tuple[Tensor, State]:
        memory = Memory(*(tf.gather(part, sentences) for part in memory))
        state = tf.nest.map_structure(lambda part: tf.gather(part, parents), state)
        (logits, _, pointer, gate), state = self.network.step(state, units, memory)
        rows = tf.size(units)
        slots = memory.gloss_units + size * tf.range(rows)[:, None, None]
        pointed = tf.math.unsorted_segment_sum(pointer[:, 0], slots, rows * size)
        generated = tf.nn.softmax(logits[:, 0]) * tf.maximum(1 - gate, 0.0)
        generated = tf.pad(generated, [(0, 0), (0, size - self.network.config.pieces)])
        return tf.math.log(generated + tf.reshape(pointed, (rows, size))), state
