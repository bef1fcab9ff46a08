"""The engine for a Keras network in training. Its functions are the exported ones too."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nmt.inference.engine import MEMORY, NEXT, STATE, STEP_INPUTS, Arrays
from nmt.model.network import Network, Tensor
from nmt.quiet import tf
from nmt.text.vocabulary import SourceIds, word_table

SOURCE_SPEC = SourceIds(
    tf.TensorSpec((None, None), tf.int32),
    *[tf.TensorSpec((None, None, None), tf.int32)] * 4,
)
_ROWS_SPEC = *[tf.TensorSpec((None,), tf.int32)] * 3, tf.TensorSpec((None, None), tf.float32)

Tensors = dict[str, Tensor]


def traced(function: Callable[..., Any], *specs: Any) -> Any:
    """One graph for every batch size and length."""
    return tf.function(function, autograph=False).get_concrete_function(*specs)


class Functions:
    """An engine's `start` and `step` on tensors. Tracing `start` sets `step_spec`."""

    start_spec = SOURCE_SPEC._asdict() | {"switches": tf.TensorSpec((None,), tf.float32)}

    def __init__(self, network: Network) -> None:
        self._network = network

    def start(self, inputs: Tensors) -> Tensors:
        source = SourceIds(*(inputs[name] for name in SourceIds._fields))
        trace, memory, state = self._network.encode_switched(source, inputs["switches"])
        self._memory, self._state = tf.nest.map_structure(_spec, (memory, state))
        self.step_spec = dict(zip(STEP_INPUTS, _ROWS_SPEC, strict=True))
        self.step_spec |= _named(MEMORY, self._memory) | _named(STATE, self._state)
        return _shown(trace) | _named(MEMORY, memory) | _named(STATE, state)

    def step(self, inputs: Tensors) -> Tensors:
        def rows(prefix: str, nest: Any, taken: str) -> Any:
            parts = [tf.gather(inputs[name], inputs[taken]) for name in _named(prefix, nest)]
            return tf.nest.pack_sequence_as(nest, parts)

        memory, state = rows(MEMORY, self._memory, "sentences"), rows(STATE, self._state, "parents")
        trace, state = self._network.step(state, inputs["previous"], memory, inputs["forced"])
        return _shown(trace) | _named(NEXT + STATE, state)


class LiveEngine:
    """It runs on whatever device TensorFlow chose, with the network's weights of the moment."""

    def __init__(self, network: Network) -> None:
        self._network, functions = network, Functions(network)
        self._start = traced(functions.start, functions.start_spec)
        self._step = traced(functions.step, functions.step_spec)

    def start(self, inputs: Arrays) -> Arrays:
        return _run(self._start, inputs)

    def step(self, inputs: Arrays) -> Arrays:
        return _run(self._step, inputs)

    def word_embeddings(self) -> np.ndarray:
        return word_table(self._network.arrays())


def _run(graph: Any, inputs: Arrays) -> Arrays:
    outputs = graph({name: tf.constant(array) for name, array in inputs.items()})
    return {name: tensor.numpy() for name, tensor in outputs.items()}


def _named(prefix: str, nest: Any) -> dict[str, Any]:
    return {f"{prefix}{index}": part for index, part in enumerate(tf.nest.flatten(nest))}


def _spec(tensor: Tensor) -> Any:
    return tf.TensorSpec(
        [size or None for size in tensor.shape], tensor.dtype
    )  # an empty axis grows


def _shown(trace: Tensors) -> Tensors:
    """In float32, whatever precision the network is trained in."""
    return {n: tf.cast(t, tf.float32) if t.dtype.is_floating else t for n, t in trace.items()}
