"""One sentence, as each of a run's snapshots translates it."""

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
    def __init__(self, run: Run) -> None:
        self._run, self._model = run, checkpoint.load(run.folder)

    def translate(self, text: str) -> list[Moment]:
        """Translate with each snapshot. The search is greedy, as in the run's own checks."""
        moments = []
        for check in self._run.status().checks:
            if check["snapshot"] and (path := self._run.snapshots / check["snapshot"]).exists():
                with checkpoint.reading(self._run.folder):
                    translator = build(self._model._replace(weights=checkpoint.read_weights(path)))
                moments.append(Moment(check["steps"], check["bleu"], translator.translate(text, 1)))
        return moments
