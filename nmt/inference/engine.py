"""Runs a network a step at a time, as two TensorFlow graphs that are traced once."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import joblib
import numpy as np

from nmt.model.network import Encoding, Memory, Network, State, Step, Tensor
from nmt.quiet import tf
from nmt.text.pieces import END, START, UNWRITABLE
from nmt.text.vocabulary import Source, SourceIds, stack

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


def traced(function: Any, *specs: Any) -> Any:
    """One graph for every batch size and length."""
    return tf.function(function, autograph=False).get_concrete_function(*specs)


class Engine:
    """Holds nothing of any one sentence, so threads can share it.

    On a CPU, the memory and the state travel as one opaque tensor: TensorFlow checks each argument
    of a graph in Python, and for so many that takes a third of a step. The ops that pack them
    prefer the CPU, so with a GPU they travel loose, and stay on it.
    """

    def __init__(self, network: Network) -> None:
        self.network = network
        self._packs = not tf.config.get_visible_devices("GPU")
        self.start = traced(self._start, SOURCE_SPEC)
        carried = tf.TensorSpec((), tf.variant) if self._packs else self._specs
        self.advance = traced(self._advance, carried, tf.TensorSpec((4, None), tf.int32))

    def encode(self, sources: Sequence[Source]) -> Encoding:
        """As arrays."""
        return Encoding(*map(np.asarray, self.start(_tensors(sources))[0]))

    def stepper(self, sources: Sequence[Source], moved: tuple[int, int] | None = None) -> "Stepper":
        """`moved` is a step, and the source word on which all its attention is to be put."""
        return Stepper(self, sources, dict([moved] if moved else []))

    def _start(self, source: SourceIds) -> tuple[Encoding, Any]:
        encoding, memory, state = self.network.encode(source)
        carried = memory, state, encoding.mask
        self._specs = tf.nest.map_structure(tf.TensorSpec.from_tensor, carried)
        return encoding, self._pack(carried)

    def _advance(self, carried: Any, rows: Tensor) -> tuple[Step, Any]:
        sentences, parents, tokens, moved_to = tf.unstack(rows)
        memory, state, mask = self._unpack(carried)
        forced = tf.one_hot(moved_to[0], tf.shape(mask)[1])  # all 0 for -1
        step, state = self.network.step(
            _rows(state, parents), tokens, _rows(memory, sentences), forced
        )
        return Step(*(tf.cast(part, tf.float32) for part in step)), self._pack(
            (memory, state, mask)
        )

    # Not `tf.experimental.Optional`, whose every part would be checked in Python again.
    def _pack(self, carried: tuple[Memory, State, Tensor]) -> Any:
        if not self._packs:
            return carried
        return tf.raw_ops.OptionalFromValue(components=tf.nest.flatten(carried))

    def _unpack(self, carried: Any) -> Any:
        if not self._packs:
            return carried
        specs = tf.nest.flatten(self._specs)
        parts = tf.raw_ops.OptionalGetValue(
            optional=carried,
            output_types=[spec.dtype for spec in specs],
            output_shapes=[spec.shape for spec in specs],
        )
        return tf.nest.pack_sequence_as(self._specs, parts)


def _rows(nest: Any, rows: Tensor) -> Any:
    return tf.nest.map_structure(lambda part: tf.gather(part, rows), nest)


def _tensors(sources: Sequence[Source]) -> SourceIds:
    return SourceIds(*map(tf.constant, stack(sources)))


class Stepper:
    """The step function for search over some sentences."""

    def __init__(self, engine: Engine, sources: Sequence[Source], moved: dict[int, int]) -> None:
        self._engine = engine
        self._moved = moved
        self._sentences = np.arange(len(sources))
        self._steps = 0
        _, self._carried = engine.start(_tensors(sources))

    def __call__(self, parents: np.ndarray, tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        step = self.advance(parents, tokens)
        return step.log_probabilities, step.attention

    def advance(self, parents: np.ndarray, tokens: np.ndarray) -> Step:
        """The whole step, as arrays."""
        self._sentences = self._sentences[parents]
        rows = np.empty((4, len(tokens)), np.int32)
        rows[:3], rows[3] = (self._sentences, parents, tokens), self._moved.get(self._steps, -1)
        tensors, self._carried = self._engine.advance(self._carried, tf.constant(rows))
        self._steps += 1
        step = Step(*(part.numpy() for part in tensors))
        step.log_probabilities[:, UNWRITABLE] = -np.inf
        step.log_probabilities[tokens == START, END] = -np.inf  # nothing is no translation
        return step
