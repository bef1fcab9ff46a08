"""Runs the network a step at a time, as two TensorFlow graphs that are traced once."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import joblib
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


def halve_threads() -> None:
    """Training and search run two batches side by side, which beats sharing small matrices.

    It leaves things alone if the calling program has set the threads or already used TensorFlow.
    """
    if not tf.config.threading.get_intra_op_parallelism_threads():
        with suppress(RuntimeError):
            tf.config.threading.set_intra_op_parallelism_threads(max(1, joblib.cpu_count() // 2))


class Inside(NamedTuple):
    """What the network holds between two steps."""

    memory: Memory  # a row for each sentence
    state: State  # a row for each hypothesis
    gate: Tensor  # the dictionary's share in the last step, for each hypothesis


class Engine:
    """Holds nothing of any one sentence, so threads can share it.

    An `Inside` travels as one opaque tensor. TensorFlow checks every argument of a graph in Python,
    and for so many that took a third of each step.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        self.start = tf.function(self._start, autograph=False).get_concrete_function(SOURCE_SPEC)
        self.advance = tf.function(self._advance, autograph=False).get_concrete_function(
            tf.TensorSpec((), tf.variant), tf.TensorSpec((5, None), tf.int32)
        )

    def stepper(self, sources: Sequence[Source], moved: tuple[int, int] | None = None) -> "Stepper":
        """`moved` is a step, and the source word on which all its attention is to be put."""
        return Stepper(self, sources, dict([moved] if moved else []))

    def unpack(self, packed: Tensor) -> Inside:
        specs = tf.nest.flatten(self._specs)
        parts = tf.raw_ops.OptionalGetValue(
            optional=packed,
            output_types=[spec.dtype for spec in specs],
            output_shapes=[spec.shape for spec in specs],
        )
        return Inside(*tf.nest.pack_sequence_as(self._specs, parts))

    def _start(self, source: SourceIds) -> Tensor:
        memory, state = self.network.encode(source)
        inside = Inside(memory, state, state.attention[:, 0])
        self._specs = tf.nest.map_structure(tf.TensorSpec.from_tensor, inside)
        return _pack(inside)

    def _advance(self, packed: Tensor, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Log-probabilities of the pieces and copies, the attention, and the new `Inside`."""
        sentences, parents, units, sizes, moved_to = tf.unstack(rows)
        whole, state, _ = self.unpack(packed)
        memory = Memory(*(tf.gather(part, sentences) for part in whole))
        state = tf.nest.map_structure(lambda part: tf.gather(part, parents), state)
        instead = tf.one_hot(moved_to[0], tf.shape(memory.present)[1])  # all 0 for -1
        (logits, _, pointer, gate), state = self.network.step(state, units, memory, instead)
        count, size = tf.size(units), sizes[0]
        slots = memory.gloss_units + size * tf.range(count)[:, None, None]
        pointed = tf.math.unsorted_segment_sum(pointer[:, 0], slots, count * size)
        generated = tf.nn.softmax(logits[:, 0]) * tf.maximum(1 - gate, 1e-6)
        generated = tf.pad(generated, [(0, 0), (0, size - self.network.config.pieces)])
        log_probabilities = tf.math.log(generated + tf.reshape(pointed, (count, size)))
        return log_probabilities, state.attention, _pack(Inside(whole, state, gate[:, 0]))


def _pack(inside: Inside) -> Tensor:
    return tf.raw_ops.OptionalFromValue(components=tf.nest.flatten(inside))


class Stepper:
    """The step function for search over some sentences."""

    def __init__(self, engine: Engine, sources: Sequence[Source], moved: dict[int, int]) -> None:
        self._engine = engine
        self._moved = moved
        self._size = engine.network.config.pieces + max(len(s.copies) for s in sources)
        self._sentences = np.arange(len(sources))
        self._steps = 0
        self._packed = engine.start(SourceIds(*map(tf.constant, stack(sources))))

    def __call__(self, parents: np.ndarray, units: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        self._sentences = self._sentences[parents]
        rows = np.empty((5, len(units)), np.int32)
        rows[:3] = self._sentences, parents, units
        rows[3], rows[4] = self._size, self._moved.get(self._steps, -1)
        result, attention, self._packed = self._engine.advance(self._packed, tf.constant(rows))
        self._steps += 1
        log_probabilities = result.numpy()
        log_probabilities[:, UNWRITABLE] = -np.inf
        log_probabilities[units == START, END] = -np.inf  # nothing is no translation
        return log_probabilities, attention.numpy()

    def inside(self) -> Inside:
        """As arrays, after the last step."""
        return Inside(
            *tf.nest.map_structure(lambda part: part.numpy(), self._engine.unpack(self._packed))
        )
