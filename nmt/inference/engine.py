"""What runs a network on arrays. Search and the lab know no more of a model than this."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from nmt.text.pieces import END, START, UNWRITABLE
from nmt.text.vocabulary import Source, stack

# By name. `nmt/model/network.py` lists the names in a trace.
Arrays = dict[str, np.ndarray]
MEMORY, STATE, NEXT = "memory_", "state_", "next_"  # begin the names of arrays that are no trace
STEP_INPUTS = "sentences", "parents", "previous", "forced"


class Engine(Protocol):
    """It holds nothing of any one sentence, so threads can share it."""

    def start(self, inputs: Arrays) -> Arrays:
        """Encode a batch's `SourceIds` and `switches`. Gives the trace, memory and state."""

    def step(self, inputs: Arrays) -> Arrays:
        """Decode one step for each row. Gives the trace and the next state.

        Beside the memory and the state, `inputs` says for each row which of the memory's
        `sentences` it reads, which of the state's rows is its parent, its `previous` token, and any
        attention that is `forced` on it.
        """

    def word_embeddings(self) -> np.ndarray:
        """A row for each source word."""


class Decoding:
    """Some sentences, as an engine decodes them step by step. `encoded` is the encoder's trace."""

    def __init__(self, engine: Engine, sources: Sequence[Source], switches: np.ndarray) -> None:
        self._engine = engine
        started = engine.start(stack(sources)._asdict() | {"switches": switches})
        self.encoded = _trace(started)
        self._carried = {name: started[name] for name in started.keys() - self.encoded.keys()}
        self.sentences = np.arange(len(sources), dtype=np.int32)  # that of each row

    def peek(self, parents: np.ndarray, tokens: np.ndarray) -> Arrays:
        """The trace that `advance` would give."""
        return _trace(self._step(parents, tokens, None))

    def advance(
        self, parents: np.ndarray, tokens: np.ndarray, forced: np.ndarray | None = None
    ) -> Arrays:
        """Continue row `parents[i]` with `tokens[i]`. At first, there is a row for each sentence.

        `forced` (rows, source) replaces the attention, in each row that is not all 0.
        """
        outputs = self._step(parents, tokens, forced)
        self.sentences = self.sentences[parents]
        trace = _trace(outputs)
        self._carried |= {n.removeprefix(NEXT): outputs[n] for n in outputs.keys() - trace.keys()}
        trace["log_probabilities"][:, UNWRITABLE] = -np.inf
        trace["log_probabilities"][tokens == START, END] = -np.inf  # a translation is never empty
        return trace

    def _step(self, parents: np.ndarray, tokens: np.ndarray, forced: np.ndarray | None) -> Arrays:
        if forced is None:
            forced = np.zeros((len(tokens), self.encoded["mask"].shape[1]), np.float32)
        rows = self.sentences[parents], parents.astype(np.int32), tokens.astype(np.int32), forced
        return self._engine.step(self._carried | dict(zip(STEP_INPUTS, rows, strict=True)))


def _trace(outputs: Arrays) -> Arrays:
    return {name: a for name, a in outputs.items() if not name.startswith((MEMORY, STATE, NEXT))}
