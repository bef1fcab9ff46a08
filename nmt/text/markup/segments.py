"""A paragraph's sentences, and the paragraph that their translations make."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from nmt.text.characters import tidy
from nmt.text.language import Language
from nmt.text.markup.paragraph import (
    Atom,
    Kind,
    Paragraph,
    Role,
    Run,
    Slicer,
    Spans,
    flat,
    shared,
    shown,
)
from nmt.text.markup.placeholders import masked

_STRETCH = regex.compile(rf"[^{Kind.STOP}\n\v\f\x85\u2028]+")
_GRAPHEME = regex.compile(r"\X")
_LETTER = regex.compile(r"\p{L}")
_CLINGING = regex.compile(rf"[{Kind.AFTER}{Kind.SCRIPT}]*")
_JOINED = regex.compile(r"[^\s\p{Han}。，]{2}")
_SPACE = regex.compile(r"\s*")


class Segment(NamedTuple):
    """One sentence of a paragraph."""

    source: str  # what its row shows, and what a correction is stored under
    runs: Sequence[Run]
    role: Role = Role.BODY
    is_first: bool = False  # of its line, so that it may begin with a heading's number
    around: tuple[Spans, Spans] = ((), ())  # the spans of the text before it and after it

    @classmethod
    def of(cls, sentence: str) -> "Segment":
        """Of plain text."""
        return cls(sentence, [Run(sentence)])

    @property
    def key(self) -> str:
        """All that its translation depends on. Of spans, that is only an edge within a word."""
        atoms = [content.text for content, _ in self.runs if isinstance(content, Atom)]
        text, place, edges = flat(self.runs), 0, []
        for left, right in pairwise(self.runs):
            place += len(flat([left]))
            if left.spans != right.spans and _JOINED.fullmatch(text, place - 1, place + 1):
                edges.append(str(place))
        return "\0".join([self.role, "1" * self.is_first, ",".join(edges), text, *atoms])


def is_in(language: Language, text: str) -> bool:
    """Whether the text has anything for a model that reads this language."""
    return language.reads(text) and bool(_LETTER.search(text))


def split(paragraph: Paragraph, source: Language) -> list[Segment]:
    return [part for part in _parts(paragraph, source) if isinstance(part, Segment)]


def translated(
    paragraph: Paragraph,
    source: Language,
    target: Language,
    translate: Callable[[Segment], Sequence[Run]],
) -> Paragraph:
    """The paragraph itself, if `translate` gives back each segment's own runs."""
    runs: list[Run] = []
    changed = follows = False
    for part in _parts(paragraph, source):
        if isinstance(part, Run):
            runs.append(part)
        else:
            new = translate(part)
            changed |= new is not part.runs
            if follows and target.separator:
                runs.append(Run(target.separator, shared(runs[-1].spans, new[0].spans)))
            runs += new
        follows = isinstance(part, Segment)
    return Paragraph(runs, paragraph.role) if changed else paragraph


def _parts(paragraph: Paragraph, source: Language) -> Iterator[Segment | Run]:
    """Its sentences, and the runs between them that stay as they are."""
    text, cut, done = masked(flat(paragraph.runs)), Slicer(paragraph.runs), 0
    has_spans = any(run.spans for run in paragraph.runs)
    for stretch in _STRETCH.finditer(text):
        if not is_in(source, line := stretch[0]):
            continue
        yield from cut(done, stretch.end() - len(line.lstrip(" \t")))
        sentences, end, done = source.sentences(line), stretch.start(), stretch.end()
        for number, sentence in enumerate(sentences, 1):
            start = _past(_SPACE, text, end, done)
            end = _end(text, start, done, sentence) if number < len(sentences) else done
            if runs := cut(start, end):
                around: tuple[Spans, Spans] = (), ()
                if has_spans:
                    before, after = cut(max(start - 1, 0), start), cut(end, end + 1)
                    around = before[0].spans if before else (), after[0].spans if after else ()
                yield Segment(tidy(shown(runs)), runs, paragraph.role, number == 1, around)
    yield from cut(done, len(text))


def _end(text: str, start: int, limit: int, sentence: str) -> int:
    """Where a sentence ends in the text that it was tidied from. A note mark stays with it."""
    end = start + len(sentence)
    if not text.startswith(sentence, start):
        left = len(sentence.replace(" ", ""))
        for grapheme in _GRAPHEME.finditer(text, start, limit):
            left, end = left - len(tidy(grapheme[0])), grapheme.end()
            if left <= 0:
                break
    return _past(_CLINGING, text, min(end, limit), limit)


def _past(pattern: regex.Pattern[str], text: str, start: int, limit: int) -> int:
    return found.end() if (found := pattern.match(text, start, limit)) else start
