"""Runs the network a step at a time, as TensorFlow graphs traced once."""

from collections.abc import Sequence

import numpy as np

from nmt.model.decoder import Memory, State
from nmt.model.encoder import Tensor
from nmt.model.network import Network
from nmt.pieces import END, START, UNWRITABLE
from nmt.quiet import tf
from nmt.vocab import Source, SourceIds, stack

SOURCE_SPEC = SourceIds(
    tf.TensorSpec((None, None), tf.int32),
    *[tf.TensorSpec((None, None, None), tf.int32)] * 4,
)
_ROWS_SPEC = tf.TensorSpec((3, None), tf.int32)
_SETTINGS_SPEC = tf.TensorSpec((2,), tf.int32)


class Engine:
    """Holds nothing of any one sentence, so threads can share it."""

    def __init__(self, network: Network) -> None:
        self.network = network
        encode = tf.function(lambda source: network.encode(source), autograph=False)
        self.encode = encode.get_concrete_function(SOURCE_SPEC)
        memory, state = tf.nest.map_structure(
            lambda tensor: tf.TensorSpec.from_tensor(tensor, ""), self.encode.structured_outputs
        )
        self.advance = tf.function(self._advance, autograph=False).get_concrete_function(
            memory, state, _ROWS_SPEC, _SETTINGS_SPEC
        )

    def stepper(self, sources: Sequence[Source], moved: tuple[int, int] | None = None) -> "Stepper":
        """`moved` is a step, and the source word on which all its attention is to be put."""
        return Stepper(self, sources, dict([moved] if moved else []))

    def _advance(
        self, memory: Memory, state: State, rows: Tensor, settings: Tensor
    ) -> tuple[Tensor, Tensor, State]:
        """Log-probabilities of the pieces and copies, the dictionary's share, and the new state."""
        sentences, parents, units = tf.unstack(rows)
        size, moved_to = tf.unstack(settings)
        memory = Memory(*(tf.gather(part, sentences) for part in memory))
        state = tf.nest.map_structure(lambda part: tf.gather(part, parents), state)
        instead = tf.one_hot(moved_to, tf.shape(memory.present)[1])  # all 0 for -1
        (logits, _, pointer, gate), state = self.network.step(state, units, memory, instead)
        count = tf.size(units)
        slots = memory.gloss_units + size * tf.range(count)[:, None, None]
        pointed = tf.math.unsorted_segment_sum(pointer[:, 0], slots, count * size)
        generated = tf.nn.softmax(logits[:, 0]) * tf.maximum(1 - gate, 1e-6)
        generated = tf.pad(generated, [(0, 0), (0, size - self.network.config.pieces)])
        return tf.math.log(generated + tf.reshape(pointed, (count, size))), gate[:, 0], state


class Stepper:
    """The step function for search over some sentences. Its fields are those of its last step."""

    def __init__(self, engine: Engine, sources: Sequence[Source], moved: dict[int, int]) -> None:
        self._engine = engine
        self._moved = moved
        self._size = engine.network.config.pieces + max(len(s.copies) for s in sources)
        self._sentences = np.arange(len(sources))
        self._steps = 0
        self.memory, self.state = engine.encode(SourceIds(*map(tf.constant, stack(sources))))

    def __call__(self, parents: np.ndarray, units: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        self._sentences = self._sentences[parents]
        rows = tf.constant(np.array([self._sentences, parents, units], np.int32))
        settings = tf.constant(np.array([self._size, self._moved.get(self._steps, -1)], np.int32))
        result, self.gate, self.state = self._engine.advance(
            self.memory, self.state, rows, settings
        )
        self._steps += 1
        log_probabilities = result.numpy()
        log_probabilities[:, UNWRITABLE] = -np.inf
        log_probabilities[units == START, END] = -np.inf  # nothing is no translation
        self.attention: np.ndarray = self.state.attention.numpy()
        return log_probabilities, self.attention
