"""The one form of paragraph that every format reads and writes: text, spans and atoms."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, groupby, takewhile
from typing import Any, NamedTuple

from nmt.config import MAX_NESTING
from nmt.errors import NmtError
from nmt.text.characters import tidy

_RAISED = dict(zip("0123456789+-=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ", strict=True))
_LOWERED = dict(zip("0123456789+-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎", strict=True))


class Kind(StrEnum):
    """How an atom finds its place in a translation. The value stands for it in `flat` text.

    `tidy` drops the characters from SCRIPT to BREAK, so they do not change where sentences end.
    """

    WORD = "\ufffc"  # code, a formula or a field: the model reads a stand-in word
    SCRIPT = "\u206a"  # a superscript or a sign: part of the number or Latin word that it touches
    AFTER = "\u206b"  # a note mark or hidden text: it follows the word before it
    BEFORE = "\u206c"  # an anchor or deleted text: it stays before the word after it
    ASIDE = "\u206d"  # struck text: as BEFORE, with spaces around it
    PICTURE = "\u206e"  # or a blank to fill in: a word within a sentence, and fixed at its edge
    BREAK = "\u206f"  # a subtitle's line end: it divides the translation as it did the source
    STOP = "\u2029"  # a hard line break or a tab: no sentence goes across it


class Role(StrEnum):
    BODY = "body"
    HEADING = "heading"
    SPEECH = "speech"  # subtitles, in which a space is a comma
    WITHDRAWN = "withdrawn"  # struck or deleted, so plain text leaves it out


@dataclass(frozen=True, eq=False, slots=True)
class Atom:
    """What comes back once and unchanged."""

    kind: Kind
    text: str = ""  # what a row shows of it; blank but for a WORD or a SCRIPT
    markup: Any = None  # the format's own; with none, the text is written


@dataclass(frozen=True, eq=False, slots=True)
class Span:
    """A link, bold or a tracked insertion. It comes back around the translation of its words."""

    opening: Any
    closing: Any = None


Spans = tuple[Span, ...]  # the outermost first


class Run(NamedTuple):
    content: str | Atom
    spans: Spans = ()


@dataclass(frozen=True, eq=False, slots=True)
class Paragraph:
    runs: Sequence[Run]
    role: Role = Role.BODY

    @classmethod
    def of(cls, text: str, role: Role = Role.BODY) -> "Paragraph":
        return cls([Run(text)], role)

    @property
    def text(self) -> str:
        return shown(self.runs)


def shown(runs: Iterable[Run]) -> str:
    """The text as a row shows it."""
    return "".join([c if isinstance(c, str) else c.text for c, _ in runs])


def flat(runs: Iterable[Run]) -> str:
    """The text with one character for each atom."""
    return "".join([c if isinstance(c, str) else c.kind for c, _ in runs])


def script(text: str, raised: bool) -> str:
    """A superscript or subscript in Unicode's own characters, if it has them all."""
    table = _RAISED if raised else _LOWERED
    return "".join(map(table.__getitem__, text)) if table.keys() >= set(text) else text


def shared(left: Spans, right: Spans) -> Spans:
    """The spans that are open on both sides."""
    return tuple(a for a, _ in takewhile(lambda p: p[0] is p[1], zip(left, right, strict=False)))


def grouped(runs: Iterable[Run], depth: int) -> Iterator[tuple[Span | None, list[Run]]]:
    """The runs by their span at this depth. A writer that recurses on it always nests well."""
    for span, own in groupby(runs, lambda run: run.spans[depth] if run.spans[depth:] else None):
        yield span, list(own)


class Slicer:
    """Cuts runs by their places in the `flat` text."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self._runs = runs
        self._starts = [0, *accumulate(len(c) if isinstance(c, str) else 1 for c, _ in runs)]

    def __call__(self, start: int, end: int) -> list[Run]:
        found, index = [], bisect_right(self._starts, start) - 1
        while start < end and index < len(self._runs) and (first := self._starts[index]) < end:
            content, spans = self._runs[index]
            if isinstance(content, str):
                content = content[max(start - first, 0) : end - first]
            if content:
                found.append(Run(content, spans))
            index += 1
        return found


class Builder:
    """Makes runs of text and of tags that may not pair. A tag with no partner becomes an atom."""

    def __init__(self) -> None:
        self._items: list[str | Atom | Span | None] = []  # None closes a span
        self._open: list[tuple[Hashable, int, Any, bool]] = []

    def add(self, content: str | Atom) -> None:
        if content:
            self._items.append(content)

    def open(self, name: Hashable, markup: Any, is_parent: bool = False) -> None:
        """Nothing that is open closes within a span that `is_parent`, so it always pairs."""
        if self.depth >= MAX_NESTING:
            raise too_deep()
        self._open.append((name, len(self._items), markup, is_parent))
        self._items.append(Atom(Kind.BEFORE, "", markup))

    @property
    def depth(self) -> int:
        return len(self._open)

    def is_open(self, name: Hashable) -> bool:
        for other, _, _, is_parent in reversed(self._open):
            if other == name or is_parent:
                return bool(other == name)
        return False

    def close(self, name: Hashable, markup: Any) -> None:
        if not self.is_open(name):
            return self.add(Atom(Kind.AFTER, "", markup))
        while (last := self._open.pop())[0] != name:
            pass
        _, start, opening, _ = last
        inner = self._items[start + 1 :]
        if all(isinstance(item, str) and not tidy(item) for item in inner):
            blank = "".join(map(str, inner))  # one space is a space, and more are a blank to fill
            self._items[start + 1 :] = [Atom(Kind.PICTURE if blank[1:] else Kind.AFTER, blank)]
        self._items[start] = Span(opening, markup)
        self._items.append(None)

    def runs(self) -> list[Run]:
        runs: list[Run] = []
        spans: Spans = ()
        for is_text, items in groupby(self._items, lambda item: isinstance(item, str)):
            for item in ["".join(map(str, items))] if is_text else items:
                if isinstance(item, str | Atom):
                    runs.append(Run(item, spans))
                else:
                    spans = (*spans, item) if item else spans[:-1]
        return runs


def too_deep() -> NmtError:
    return NmtError(
        "The file nests lists, quotations or formatting past the limit of {limit} levels.",
        limit=MAX_NESTING,
    )
