"""What the lab's parts are given."""

from dataclasses import dataclass

from nmt.config import ModelConfig
from nmt.corpus import Pair
from nmt.inference.core import Decoded
from nmt.lab.lab import Lab
from nmt.results import Sentence
from nmt.ui.shared import models


@dataclass(frozen=True)
class Study:
    model: str
    config: ModelConfig
    text: str  # one sentence
    beam: int
    sentence: Sentence  # its translation
    number: int = 1  # in its text
    glossary: tuple[Pair, ...] = ()
    decoded: Decoded | None = None  # how it came about, if the page has kept that

    @property
    def lab(self) -> Lab:
        """Refuses a long sentence, so only the parts that need it ask."""
        if self.decoded:
            translator = models.translator(models.version(self.model))
            return Lab.of(translator, self.text, self.beam, self.decoded)
        return models.lab(self.model, self.text, self.beam, self.glossary)
