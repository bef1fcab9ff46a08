"""What every format's reader gives."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nmt.config import MAX_DOCUMENT_CHARACTERS
from nmt.errors import NmtError


class Document(NamedTuple):
    paragraphs: list[str]  # its lines, paragraphs, headings or cells, without their markup
    write: Callable[[Sequence[str]], bytes]  # the same file, with other paragraphs in their places
    is_text: bool = False  # whether what it writes can be printed as it is


def check_length(characters: int, name: str) -> None:
    if characters > MAX_DOCUMENT_CHARACTERS:
        raise too_long(name)


def too_long(name: str) -> NmtError:
    return NmtError(
        "{name} is past the limit of {limit:,} characters. Split it.",
        name=name,
        limit=MAX_DOCUMENT_CHARACTERS,
    )


def plain(text: str) -> Document:
    return Document(text.split("\n"), lambda lines: "\n".join(lines).encode(), is_text=True)
