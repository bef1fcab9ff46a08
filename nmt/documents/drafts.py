"""The model's work on a sentence: its translation with stand-ins, or its attention on a user's."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from nmt.directions.labels import labels_of
from nmt.errors import NmtError
from nmt.inference.translator import Translator
from nmt.results import Sentence
from nmt.text.characters import tidy
from nmt.text.markup import units
from nmt.text.markup.carry import carry
from nmt.text.markup.paragraph import Atom, Run
from nmt.text.markup.reading import Reading
from nmt.text.markup.segments import Segment
from nmt.text.vocabulary import END_MARKER

_HINT = 0.01  # so that a word with no attention at all can still win


class Draft(NamedTuple):
    read: str  # what the model was given; nothing, if a rule translated it
    stand_ins: list[str]  # for the reading's pieces
    sentence: Sentence

    @property
    def faults(self) -> int:
        """How many stand-in words the model dropped or repeated."""
        words = [word for word in self.stand_ins if word.isalnum()]
        found = (units.pattern([word], exact=False).findall(self.sentence.text) for word in words)
        return sum(len(each) != 1 for each in found)


def translate(
    translator: Translator, readings: Sequence[Reading], beam: int
) -> list[Draft | NmtError]:
    """A sentence that loses a stand-in gets a second try with other ones."""
    drafts = attempt(translator, readings, beam, again=False)
    faulty = {
        i: draft for i, draft in enumerate(drafts) if isinstance(draft, Draft) and draft.faults
    }
    second = attempt(translator, [readings[index] for index in faulty], beam, again=True)
    for (index, old), new in zip(faulty.items(), second, strict=True):
        if isinstance(new, Draft) and new.faults <= old.faults:
            drafts[index] = new
    return drafts


def attempt(
    translator: Translator, readings: Sequence[Reading], beam: int, again: bool
) -> list[Draft | NmtError]:
    core = translator.core
    stand_ins = [reading.stand_ins(again) for reading in readings]
    texts = [tidy(r.spelled(own)[0]) for r, own in zip(readings, stand_ins, strict=True)]
    known: dict[str, Sentence | NmtError] = {"": _unaligned("", "")}  # a label with no more
    for text in texts:
        name = labels_of(core.config.languages).name_of(text)
        if name and text not in core.vocabulary.glossary:
            known[text] = _unaligned(text, name)
    by_rule = set(known)
    new = [text for text in dict.fromkeys(texts) if text not in known]
    for text, decoded in zip(new, core.translate(new, beam), strict=True):
        known[text] = decoded if isinstance(decoded, NmtError) else decoded.sentence
    return [
        result
        if isinstance(result := known[text], NmtError)
        else Draft("" if text in by_rule else text, own, result)
        for text, own in zip(texts, stand_ins, strict=True)
    ]


def _unaligned(source: str, text: str) -> Sentence:
    words = [*source.split(), END_MARKER]
    blanks = [""] * len(words)
    target = text.split()
    return Sentence(text, words, target, [], blanks, blanks, [], [1] * len(target), 1, "", False)


def lacking(segment: Segment, correction: str) -> list[str]:
    """The atoms that a correction does not have, and that its file gets all the same."""
    texts = Counter(piece.text for piece in Reading(segment).pieces if piece.text)
    found = (len(units.pattern([text], exact=True).findall(correction)) for text in texts)
    return [
        text for (text, count), typed in zip(texts.items(), found, strict=True) if typed < count
    ]


def corrected(translator: Translator, segment: Segment, correction: str) -> list[Run]:
    """A user's translation with the sentence's atoms and spans, which a forced decode places."""
    core = translator.core
    reading = Reading(segment)
    if not (reading.pieces or any(spans or isinstance(c, Atom) for c, spans in segment.runs)):
        return [Run(correction)]
    stand_ins = [piece.text for piece in reading.pieces]
    read = reading.spelled(stand_ins)[0]
    sentence = _unaligned(" ".join(read), correction)
    with suppress(NmtError):  # too long for the model, so the order of the words must do
        given = core.read_sentence(tidy(read))
        forced = core.force(given, core.spell(correction, given))
        glosses = [core.vocabulary.glosses(word.text) for word in given.words]
        attention = _with_glosses(forced.sentence, glosses)
        sentence = replace(forced.sentence, text=correction, attention=attention)
    return carry(reading, stand_ins, sentence, typed=True)


def _with_glosses(sentence: Sentence, glosses: Sequence[Sequence[str]]) -> list[list[float]]:
    """The model attends before it is told a word. So where a user's order surprises it, it looks at
    the wrong source word, and the dictionary knows better.
    """
    heads = [{gloss.lower().rpartition(" ")[2] for gloss in own} for own in (*glosses, ())]
    rows = []
    for word, row in zip(sentence.target, sentence.attention, strict=False):
        forms = {word.lower()[:end] for end in range(max(len(word) - 3, 3), len(word) + 1)}
        known = [not forms.isdisjoint(own) for own in heads]
        rows.append(
            [(w + _HINT) * k for w, k in zip(row, known, strict=True)] if any(known) else row
        )
    return rows
