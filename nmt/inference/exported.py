"""The engine for a stored model: its exported graphs on ONNX Runtime, with no TensorFlow."""

import numpy as np
import onnxruntime

from nmt.config import ModelConfig
from nmt.inference.engine import Arrays
from nmt.inference.graphs import Graphs, graphs_for
from nmt.storage.checks import MISFIT
from nmt.text.vocabulary import word_table

onnxruntime.disable_telemetry_events()  # its builds for Windows would report to the system


class ExportedEngine:
    def __init__(self, config: ModelConfig, weights: Arrays) -> None:
        """Raises `ValueError` if the weights are not those of such a network."""
        graphs = graphs_for(config)
        if weights.keys() != graphs.shapes.keys() or not all(
            weights[name].shape[shape[0] is None :] == tuple(filter(None, shape))
            for name, shape in graphs.shapes.items()
        ):
            raise ValueError(MISFIT)
        self._start, self._step = (_Graph(graphs, name, weights) for name in ("start", "step"))

    def start(self, inputs: Arrays) -> Arrays:
        return self._start.run(inputs)

    def step(self, inputs: Arrays) -> Arrays:
        return self._step.run(inputs)

    def word_embeddings(self) -> np.ndarray:
        return word_table(self._start.tables)


class _Graph:
    def __init__(self, graphs: Graphs, name: str, weights: Arrays) -> None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # an error is raised, and need not be printed too
        options.intra_op_num_threads = 1  # batches side by side beat sharing small matrices
        options.enable_cpu_mem_arena = False  # it would keep the largest batch's memory for good
        options.enable_mem_pattern = False  # it would remember every shape
        names = graphs.initializers[name]
        arrays = [weights[each].astype(np.float32) for each in names]
        values = list(map(onnxruntime.OrtValue.ortvalue_from_numpy, arrays))
        options.add_external_initializers(names, values)  # the session copies them
        self._session = onnxruntime.InferenceSession(
            graphs.graphs[name], options, ["CPUExecutionProvider"]
        )
        inputs = [given.name for given in self._session.get_inputs()]
        self.tables = {n: weights[n].astype(np.float32) for n in inputs if n in weights}
        self._inputs = [name for name in inputs if name not in weights]
        self._outputs = [output.name for output in self._session.get_outputs()]

    def run(self, inputs: Arrays) -> Arrays:
        given = {name: inputs[name] for name in self._inputs} | self.tables
        return dict(zip(self._outputs, self._session.run(self._outputs, given), strict=True))
