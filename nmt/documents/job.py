"""One document's translation by one model, a batch of sentences at a time."""

import json
from collections.abc import Iterator, Mapping, Sequence

from nmt.directions.labels import labels_of
from nmt.documents import drafts
from nmt.documents.glossary import Glossary
from nmt.documents.memo import Memo, Translated
from nmt.documents.rows import WAITING, Row
from nmt.errors import NmtError
from nmt.results import Sentence
from nmt.text.markup.carry import carry, restored
from nmt.text.markup.paragraph import Run
from nmt.text.markup.reading import Reading
from nmt.text.markup.segments import Segment

_AT_ONCE = 150  # sentences between two chances to stop
_WAITING = Translated(WAITING)


class Job:
    """Rows count from 1. Threads may share it."""

    def __init__(
        self,
        glossary: Glossary,
        segments: Sequence[Segment],
        beam: int,
        memo: Memo | None = None,
        model: str = "",
    ) -> None:
        """Jobs with different weights may share a `memo`, if they differ in `model`."""
        self.glossary, self.segments, self.beam = glossary, segments, beam
        self._memo, self._model = memo, model
        self._label = labels_of(glossary.translator.core.config.languages).find
        self._done: dict[int, Translated] = {}
        self._by_key: dict[str, Translated] = {}

    @property
    def done(self) -> int:
        return len(self._done)

    @property
    def is_finished(self) -> bool:
        return len(self._done) == len(self.segments)

    def batches(self) -> Iterator[None]:
        """Translate the rest, with a pause after each batch. What the memo has comes first."""
        for recall_only in True, False:
            left = [n for n in range(1, len(self.segments) + 1) if n not in self._done]
            for start in range(0, len(left), _AT_ONCE):
                self.translate(left[start : start + _AT_ONCE], recall_only)
                yield

    def translate(self, numbers: Sequence[int], recall_only: bool = False) -> None:
        keys = {number: self._key(number) for number in numbers if number not in self._done}
        if self._memo:
            self._by_key.update(self._memo.find(k for k in keys.values() if k not in self._by_key))
        new = {key: n for n, key in keys.items() if not (recall_only or key in self._by_key)}
        readings = list(map(self._reading, new.values()))
        results = drafts.translate(self.glossary.translator, readings, self.beam) if new else []
        made = {
            key: Translated(draft)
            if isinstance(draft, NmtError)
            else Translated.of(draft, restored(reading, draft.stand_ins, draft.sentence))
            for key, reading, draft in zip(new, readings, results, strict=True)
        }
        if self._memo and made:
            self._memo.keep(made)
        self._by_key.update(made)
        self._done.update({n: self._by_key[k] for n, k in keys.items() if k in self._by_key})

    def rows(self, corrections: Mapping[str, str], numbers: Sequence[int] = ()) -> list[Row]:
        """Of the `numbers`, or else all. Their results are brief: `study` has the attention."""
        return [
            Row(
                number,
                source := self.segments[number - 1].source,
                self._done.get(number, _WAITING).result,
                corrections.get(source, ""),
            )
            for number in numbers or range(1, len(self.segments) + 1)
        ]

    def study(self, number: int) -> tuple[drafts.Draft, Sentence]:
        """What the model read and wrote, and the same with the atoms put back."""
        draft = self._done[number].draft
        return draft, restored(self._reading(number), draft.stand_ins, draft.sentence)

    def runs(self, number: int, segment: Segment, correction: str = "") -> Sequence[Run]:
        """A row's translation, with the markup of `segment`. With none, it stays as it is."""
        own = self._done.get(number)
        if correction:
            return drafts.corrected(self.glossary.translator, segment, correction)
        if not own or isinstance(own.result, NmtError):
            return segment.runs
        [(content, spans), *rest] = segment.runs
        if not (rest or spans) and isinstance(content, str) and "\t" not in content:
            return [Run(own.result.text)]
        draft = own.draft
        return carry(Reading(segment, self._label), draft.stand_ins, draft.sentence)

    def _reading(self, number: int) -> Reading:
        return Reading(self.segments[number - 1], self._label)

    def _key(self, number: int) -> str:
        """A new term spoils only the sentences that have it."""
        segment = self.segments[number - 1]
        terms = self.glossary.within(segment.source.replace(" ", ""))
        return f"{self._model}\0{self.beam}\0{json.dumps(terms) if terms else ''}\0{segment.key}"
