"""`lesson:bahdanau` as it stood at several steps of its training."""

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
    """One model at several steps of its training. Threads may share it."""

    def __init__(self, folder: Path) -> None:
        """`folder` is that of the finished model, which comes last."""
        self._folder, self._model = folder, checkpoint.load(folder)
        with checkpoint.reading(folder):
            steps = checkpoint.read_versioned(folder / checkpoint.DESCRIPTION)["record"]["steps"]
            files = {int(path.stem): path for path in (folder.parent / SNAPSHOTS).glob("*.npz")}
        self._weights = {step: checkpoint.read_weights(files[step]) for step in sorted(files)}
        self._weights[steps] = self._model.weights

    def stages(
        self, text: str, translation: str, beam: int, count: int | None = None
    ) -> list[Stage]:
        """Translate with the first `count` snapshots, or all, and force `translation` on each."""
        labs = ((steps, Lab(each, text, beam)) for steps, each in islice(self.each(), count))
        return [Stage(steps, lab.sentence.text, lab.force(translation)) for steps, lab in labs]

    def each(self) -> Iterator[tuple[int, Translator]]:
        for steps, weights in self._weights.items():
            with checkpoint.reading(self._folder):
                translator = build(self._model._replace(weights=weights))
            yield steps, translator
