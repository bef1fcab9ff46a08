"""Plain text: a paragraph on each line, unless the lines of a spaced language are wrapped."""

from collections.abc import Iterator

import regex

from nmt.documents.formats.document import Changes, Document, Source
from nmt.text.markup.paragraph import Paragraph

_WRAPPED_FROM = 50  # characters of a line
_FINISHED = regex.compile(r"""(?r)[.?!:]["'”’)]*\s*$""")
_GOES_ON = regex.compile(r"""\s*(?:["'“‘(]?\p{L}(?![.)] )|[0-9]+ )""")


def read(source: Source) -> Document:
    lines = source.text().split("\n")
    groups = _unwrapped(lines) if source.languages.source.spaced else ([line] for line in lines)
    typed = {Paragraph.of(" ".join([own[0], *map(str.strip, own[1:])])): own for own in groups}

    def written(changes: Changes, both: bool) -> Iterator[str]:
        for paragraph, own in typed.items():
            if both or paragraph not in changes:
                yield from own
            if paragraph in changes:
                yield changes[paragraph].text

    return Document(list(typed), lambda changes, both: "\n".join(written(changes, both)).encode())


def _unwrapped(lines: list[str]) -> Iterator[list[str]]:
    """Long lines that stop in mid-sentence join the next, if a later one ends that sentence."""
    held: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        held.append(line)
        if _FINISHED.match(line):
            yield held
        elif len(line) >= _WRAPPED_FROM and _GOES_ON.match(following):
            continue
        else:
            yield from ([own] for own in held)
        held = []
