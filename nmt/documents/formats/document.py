"""What a format's reader takes and gives."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from nmt.config import MAX_DOCUMENT_CHARACTERS, MAX_DOCUMENT_TAGS
from nmt.corpus import files
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.languages import Languages
from nmt.text.markup.paragraph import Paragraph
from nmt.text.markup.segments import is_in

CODE, HIDDEN = Message("Code, formulas and fields"), Message("Hidden text")
PICTURES = Message("Any text in pictures")

_GLANCE = 20_000  # characters, with their markup

Changes = Mapping[Paragraph, Paragraph]  # the paragraphs that have a translation, each with it


class Source(NamedTuple):
    data: bytes
    name: str
    languages: Languages
    encoding: str | None = None
    limit: int = MAX_DOCUMENT_CHARACTERS
    is_glance: bool = False  # the first paragraphs will do, and nothing will be written

    def text(self, marked_up: bool = False) -> str:
        """A file that is `marked_up` may be longer, as timings and tags take most of it."""
        if len(self.data) > (30 if marked_up else 5) * self.limit:
            raise too_long(self)
        text, _ = files.decode(self.data, self.name, self.languages, self.encoding)
        if not marked_up:
            check_length(len(text.removesuffix("\n")), self)
        return text[:_GLANCE].rpartition("\n")[0] if self.is_glance else text

    def wants(self, text: str) -> bool:
        return is_in(self.languages.source, text)


class Untranslated(NamedTuple):
    kind: str
    text: str


class Document(NamedTuple):
    paragraphs: Sequence[Paragraph]
    # The file with these changes. If the flag is set, each stands under its source. Call it once.
    write: Callable[[Changes, bool], bytes]
    untranslated: Sequence[Untranslated] = ()


def check_length(characters: int, source: Source) -> None:
    if characters > source.limit:
        raise too_long(source)


def too_long(source: Source) -> NmtError:
    return NmtError(
        "{name} is past the limit of {limit:,} characters. Split it.",
        name=source.name,
        limit=source.limit,
    )


def check_tags(count: int, source: Source) -> None:
    if count > MAX_DOCUMENT_TAGS:
        raise NmtError(
            "{name} is past the limit of {limit:,} tags of markup. Split it.",
            name=source.name,
            limit=MAX_DOCUMENT_TAGS,
        )
