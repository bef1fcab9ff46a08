"""A text file as its own markup, with a slot for each paragraph. The rest is never rewritten."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from nmt.documents.formats.document import Changes
from nmt.text.markup.paragraph import Kind, Paragraph, Run, Span, grouped

Template = Sequence["str | Slot | Callable[[Writer], str]"]
Escape = Callable[[str], str]
BESIDE = " / ", ""  # for both languages where a line cannot break


class Slot(NamedTuple):
    """The markup of its atoms and spans is templates too."""

    paragraph: Paragraph
    original: Template
    escape: Escape
    around: tuple[str, str] = BESIDE  # the translation, when it follows its source


@dataclass(frozen=True)
class Writer:
    changes: Changes
    both: bool = False
    is_copy: bool = False  # of a source that stays, so ids, pictures and notes are left out
    tags_only: bool = False  # where Markdown's own marks would not be read as emphasis
    anchors: dict[str, str] = field(default_factory=dict)  # the headings' old ones to their new

    def text(self, template: Template) -> str:
        return "".join(
            part
            if isinstance(part, str)
            else self._slot(part)
            if isinstance(part, Slot)
            else part(self)
            for part in template
        )

    def _slot(self, slot: Slot) -> str:
        if (new := self.changes.get(slot.paragraph)) is None:
            return self.text(slot.original)
        if not self.both:
            return self.runs(new.runs, slot.escape)
        copy = replace(self, both=False, is_copy=True).runs(copied(new.runs), slot.escape)
        return self.text(slot.original) + copy.strip().join(slot.around)

    def runs(
        self, runs: Iterable[Run], escape: Escape, depth: int = 0, seen: set[Span] | None = None
    ) -> str:
        """A span comes in two parts if another's atom was moved into it."""
        parts, text, seen = [], "", set() if seen is None else seen
        for span, own in grouped(runs, depth):
            if span:
                opening = (replace(self, is_copy=True) if span in seen else self).text(span.opening)
                seen.add(span)
                inner = self.runs(own, escape, depth + 1, seen)
                parts += [escape(text), opening, inner, self.text(span.closing)]
                text = ""
                continue
            for content, _ in own:
                if isinstance(content, str) or content.markup is None:
                    text += content if isinstance(content, str) else content.text
                else:
                    parts += [escape(text), self.text(content.markup)]
                    text = ""
        return "".join([*parts, escape(text)])


def copied(runs: Iterable[Run]) -> list[Run]:
    """A translation that stands under its source, without the pictures and marks."""
    once = Kind.AFTER, Kind.BEFORE, Kind.PICTURE, Kind.ASIDE
    kept: list[Run] = []
    for run in runs:
        content = run.content
        is_dropped = not isinstance(content, str) and content.kind in once and not content.text
        if not (is_dropped or (content == " " and kept and kept[-1].content == " ")):
            kept.append(run)
    return kept
