"""Exports a Keras network's two functions as ONNX graphs that hold no weights.

`python -m nmt.inference.export CONFIG FILE` is how a process without TensorFlow gets them. With no
arguments, it renews the graphs of the shipped models.
"""

import gc
import json
import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nmt.inference.graphs import SHIPPED, Graphs, file_name
from nmt.inference.live import Functions, Tensors
from nmt.model.architectures import create_network
from nmt.model.network import Network, Tensor
from nmt.quiet import keras, tf
from nmt.storage import checkpoint, store
from nmt.storage.checks import checked_config
from nmt.text.vocabulary import CHARACTER_TABLES, WORD_TABLES

_OPSET = 18
# Or tf2onnx would copy the graph before each of its passes, which takes most of its time.
os.environ.setdefault("TF2ONNX_CATCH_ERRORS", "FALSE")


def export(network: Network) -> Graphs:
    """The source's tables may have any number of rows, so a retrained model needs no new graphs."""
    shapes: dict[str, list[int | None]] = {
        weight.path: list(weight.shape) for weight in network.trainable_variables
    }
    for name, shape in shapes.items():
        if name.endswith(WORD_TABLES + CHARACTER_TABLES):
            shape[0] = None
    functions = Functions(network)
    start, in_start = _graph(functions.start, functions.start_spec, network, shapes)
    step, in_step = _graph(functions.step, functions.step_spec, network, shapes)
    return Graphs({"start": start, "step": step}, {"start": in_start, "step": in_step}, shapes)


def _graph(
    function: Callable[[Tensors], Tensors],
    spec: dict[str, Any],
    network: Network,
    shapes: dict[str, list[int | None]],
) -> tuple[bytes, list[str]]:
    """The graph, and the weights that must be given to it as it is loaded."""
    import onnx
    import tf2onnx

    spec = spec | {w.path: tf.TensorSpec(w.shape) for w in network.trainable_variables}

    def flat(*tensors: Tensor) -> Tensors:
        given = dict(zip(spec, tensors, strict=True))
        with keras.StatelessScope([(w, given.pop(w.path)) for w in network.trainable_variables]):
            return function(given)

    named = [tf.TensorSpec(each.shape, each.dtype, name) for name, each in spec.items()]
    model, _ = tf2onnx.convert.from_function(tf.function(flat, autograph=False), named, _OPSET)
    # ONNX Runtime lays an initializer out for fast products, which it cannot do with an input.
    graph, read, fixed = model.graph, _read(model.graph), []
    for given in list(graph.input):
        shape = shapes.get(given.name)
        if given.name not in read:
            graph.input.remove(given)
        elif shape and shape[0] is None:
            given.type.tensor_type.shape.dim[0].dim_param = f"rows of {given.name}"
        elif shape:
            graph.input.remove(given)
            fixed.append(given.name)
            weight = graph.initializer.add(name=given.name, dims=shape)
            weight.data_type, weight.data_location = weight.FLOAT, onnx.TensorProto.EXTERNAL
            weight.external_data.add(key="location", value="weights")
    return model.SerializeToString(), fixed


def _read(graph: Any) -> set[str]:
    """The names that its nodes take, those inside loops too."""
    loops = (each.g for node in graph.node for each in node.attribute if each.HasField("g"))
    return {name for node in graph.node for name in node.input}.union(*map(_read, loops))


def _renew_shipped() -> None:
    configs = (checkpoint.read_config(store.folder_of(name)) for name in store.built_in())
    wanted = {SHIPPED / file_name(config): config for config in configs}
    for stale in set(SHIPPED.glob("*.zip")) - wanted.keys():
        stale.unlink()
    for path, config in wanted.items():
        if not path.exists():
            export(create_network(config)).save(path)


if __name__ == "__main__":
    gc.disable()
    logging.disable(logging.WARNING)
    if sys.argv[1:]:
        export(create_network(checked_config(json.loads(sys.argv[1])))).save(Path(sys.argv[2]))
    else:
        _renew_shipped()
    gc.freeze()  # or the collector would walk all of TensorFlow's objects at exit
