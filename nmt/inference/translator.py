"""Text in, `Translation` out: the core as programs use it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from nmt.config import DEFAULT_BEAM
from nmt.errors import NmtError
from nmt.inference.alignment import align
from nmt.inference.core import Core, check_beam
from nmt.inference.reader import Input, Prefix
from nmt.results import Translation
from nmt.storage import checkpoint, store

_AT_ONCE = 2000  # texts, since each holds all that its search tried until the last is done


class Translator:
    """A loaded model. Get one from `load`. Threads may share it."""

    def __init__(self, core: Core, folder: Path | None = None) -> None:
        self.core, self._folder = core, folder

    @classmethod
    def load(cls, model: str | Path | None = None) -> "Translator":
        """Open a model by its name or its folder; by default, the active one."""
        folder = store.find(model)
        stored = checkpoint.load(folder)
        with checkpoint.reading(folder):
            return cls(build(stored).core, folder)

    def weights(self) -> dict[str, np.ndarray]:
        """The network's weights by name, read from the model's folder."""
        if not self._folder:
            raise NmtError("This model has no folder to read its weights from.")
        stored = checkpoint.read_weights(self._folder / checkpoint.WEIGHTS)
        return {name: array.astype(np.float32) for name, array in stored.items()}

    def translate(self, text: str, beam: int = DEFAULT_BEAM, *, prefix: str = "") -> Translation:
        """Raises `NmtError` for text that cannot be translated.

        A beam of 1 is greedy. The first sentence's translation is made to begin with `prefix`.
        """
        [result] = self.translate_all([text], beam, prefix=prefix)
        if isinstance(result, NmtError):
            raise result
        return result

    def translate_all(
        self, texts: Iterable[str], beam: int = DEFAULT_BEAM, *, prefix: str = ""
    ) -> list[Translation | NmtError]:
        """Many texts at once, which is faster. A bad text's error stands in its place."""
        check_beam(beam)
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise NmtError("translate_all takes a list of texts. For one text, use translate.")
        rest, results = iter(texts), []
        while some := list(islice(rest, _AT_ONCE)):
            results += self._translate(some, beam, prefix)
        return results

    def align(self, source: Sequence[str], target: Sequence[str]) -> list[int]:
        """For each target word, the source word that the model attends to if made to write it."""
        return align(self.core, source, target)

    def _translate(self, texts: list[str], beam: int, prefix: str) -> list[Translation | NmtError]:
        read = [self._read(text, prefix) for text in texts]
        given = [each for found in read if isinstance(found, list) for each in found]
        done = iter(self.core.decode([i for i, _ in given], beam, [p for _, p in given]))
        join = self.core.vocabulary.target.separator.join
        results: list[Translation | NmtError] = []
        for text, found in zip(texts, read, strict=True):
            if isinstance(found, NmtError):
                results.append(found)
            else:
                own = [next(done).sentence for _ in found]
                results.append(Translation(text, join(s.text for s in own), own))
        return results

    def _read(self, text: str, prefix: str) -> list[tuple[Input, Prefix | None]] | NmtError:
        try:
            first, *rest = map(self.core.read_sentence, self.core.sentences(text))
            spelled = self.core.spell(prefix, first) if prefix else Prefix()
        except NmtError as error:
            return error
        return [(first, spelled if spelled.tokens else None), *((given, None) for given in rest)]


def build(model: checkpoint.Model) -> Translator:
    from nmt.inference.exported import ExportedEngine  # only now, so a mistake is told at once

    engine = ExportedEngine(model.config, model.weights)
    return Translator(Core(model.config, model.vocabulary, engine))
