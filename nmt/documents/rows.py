"""A document's sentences, each with its translation and any correction."""

from typing import NamedTuple

from nmt.errors import NmtError
from nmt.locale import Message
from nmt.results import Sentence
from nmt.views import captions

WAITING = NmtError("This sentence is not translated yet.")


class Row(NamedTuple):
    number: int  # from 1
    source: str
    result: Sentence | NmtError
    correction: str = ""

    @property
    def english(self) -> str:
        """A sentence that was refused stays as it is."""
        own = self.result.text if isinstance(self.result, Sentence) else self.source
        return self.correction or own

    @property
    def label(self) -> str:
        if self.correction:
            return Message("Corrected")
        if isinstance(self.result, NmtError):
            return Message("Not translated")
        return captions.VERDICTS.get(self.result.verdict, "")

    @property
    def trust(self) -> tuple[int, float]:
        """For sorting. It is the model's alone, so a row stays in place as it is corrected."""
        if isinstance(self.result, NmtError):
            return -1, 0
        return ("", "poor", "fair", "good").index(self.result.verdict), self.result.confidence
