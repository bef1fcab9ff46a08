"""One sentence, as each of a run's snapshots translates it."""

import threading
from typing import NamedTuple

from nmt.inference.translator import build
from nmt.results import Translation
from nmt.storage import checkpoint
from nmt.training.run import Run


class Moment(NamedTuple):
    steps: int
    bleu: float
    translation: Translation


class Replay:
    """Has one network of its own, so that only the weights change between snapshots."""

    def __init__(self, run: Run) -> None:
        self._run = run
        with checkpoint.reading(run.folder):
            self._translator = build(checkpoint.load(run.folder))
        self._network = self._translator.core.engine.network
        self._lock = threading.Lock()

    def translate(self, text: str) -> list[Moment]:
        """Greedy, as the run's own checks are."""
        moments = []
        with self._lock:
            for check in self._run.status().checks:
                if check["snapshot"] and (path := self._run.snapshots / check["snapshot"]).exists():
                    with checkpoint.reading(self._run.folder):
                        self._network.assign(checkpoint.read_weights(path))
                    moments.append(
                        Moment(check["steps"], check["bleu"], self._translator.translate(text, 1))
                    )
        return moments
