"""`lesson:bahdanau` as it stood at several steps of its training."""

import threading
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from nmt.inference.translator import Translator, build
from nmt.lab.lab import Lab
from nmt.lesson.packing import SNAPSHOTS
from nmt.results import Sentence
from nmt.storage import checkpoint


class Stage(NamedTuple):
    steps: int
    own: str  # its translation
    forced: Sentence  # its attention when it is fed the given translation


class Snapshots:
    """Has one network of its own, so that only the weights change. Threads may share it."""

    def __init__(self, folder: Path) -> None:
        """`folder` is that of the finished model, which comes last."""
        model = checkpoint.load(folder)
        with checkpoint.reading(folder):
            self._translator = build(model)
            steps = checkpoint.read_versioned(folder / checkpoint.DESCRIPTION)["record"]["steps"]
            files = {int(path.stem): path for path in (folder.parent / SNAPSHOTS).glob("*.npz")}
        self._weights = {step: checkpoint.read_weights(files[step]) for step in sorted(files)}
        self._weights[steps] = model.weights
        self._lock = threading.Lock()

    def stages(
        self, text: str, translation: str, beam: int, count: int | None = None
    ) -> list[Stage]:
        """The first `count`, or all. One translation for all keeps the heatmap's rows the same."""
        with self._lock:
            labs = (
                (steps, Lab(translator, text, beam))
                for steps, translator in islice(self.each(), count)
            )
            return [Stage(steps, lab.sentence.text, lab.force(translation)) for steps, lab in labs]

    def each(self) -> Iterator[tuple[int, Translator]]:
        """For one thread. A translator holds its weights only until the next is asked for."""
        for steps, weights in self._weights.items():
            self._translator.core.engine.network.assign(weights)
            yield steps, self._translator
