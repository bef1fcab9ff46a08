"""A document's sentences, each with its translation and any correction."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from nmt.documents.glossary import Glossary, Terms
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.results import Sentence
from nmt.views import captions

_AT_ONCE = 300  # sentences between two reports of progress

WAITING = NmtError("This sentence is not translated yet.")

Result = Sentence | NmtError
# What one model has translated with one beam. A new term spoils only the sentences that have it.
Memo = dict[tuple[str, Terms], Result]


class Row(NamedTuple):
    number: int  # from 1
    source: str
    result: Result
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


def translate_rows(
    glossary: Glossary,
    sentences: Sequence[str],
    beam: int,
    memo: Memo,
    corrections: Mapping[str, str] | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Row]:
    keys = [(sentence, glossary.within(sentence)) for sentence in sentences]
    # Like lengths waste the least on padding.
    new = sorted((key for key in dict.fromkeys(keys) if key not in memo), key=lambda k: len(k[0]))
    for start in range(0, len(new), _AT_ONCE):
        progress(start, len(new))
        some = new[start : start + _AT_ONCE]
        decoded = glossary.translator.core.translate([text for text, _ in some], beam)
        results = (each if isinstance(each, NmtError) else each.sentence for each in decoded)
        memo.update(zip(some, results, strict=True))
    return [
        Row(number, key[0], memo[key], (corrections or {}).get(key[0], ""))
        for number, key in enumerate(keys, 1)
    ]
