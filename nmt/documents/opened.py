"""A document with its sentences, and the files that their translations make."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from itertools import count
from pathlib import PurePath

from nmt.config import MAX_DOCUMENT_CHARACTERS
from nmt.documents import formats
from nmt.documents.formats.document import CODE, Document, Source, Untranslated, check_length
from nmt.documents.job import Job
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.characters import tidy
from nmt.text.languages import Languages
from nmt.text.markup import segments
from nmt.text.markup.paragraph import Atom, Kind, Role, Run
from nmt.text.markup.segments import Segment

_EXCERPT = 40  # characters


class Opened:
    def __init__(self, name: str, read: Callable[[], Document], source: Source) -> None:
        """Raises `NmtError` if there is nothing to translate. Each file written `read`s anew."""
        self.name, self.format = name, formats.of(name)
        self._read, self._languages = read, source.languages
        document, language = read(), source.languages.source
        texts = [paragraph.text for paragraph in document.paragraphs]
        check_length(sum(map(len, texts)), source)
        self.segments = [s for p in document.paragraphs for s in segments.split(p, language)]
        self._left = [
            *document.untranslated,
            *(
                Untranslated(CODE, content.text)
                for paragraph in document.paragraphs
                for content, _ in paragraph.runs
                if isinstance(content, Atom) and segments.is_in(language, content.text)
            ),
        ]
        if not self.segments:
            if self._left:
                raise NmtError(
                    "{name} has nothing that can be translated. It has only: {kind}.",
                    name=source.name,
                    kind=self._left[0].kind,
                )
            if not (text := tidy(" ".join(texts))):
                raise NmtError("{name} is empty.", name=source.name)
            language.check(text, source.languages.codes)
            raise NmtError("There is no text to translate.")

    @classmethod
    def file(
        cls,
        data: bytes,
        name: str,
        languages: str,
        encoding: str | None = None,
        is_glance: bool = False,
    ) -> "Opened":
        """A glance is quick, has only the first sentences, and cannot be written."""
        source = Source(data, name, Languages.of(languages), encoding, is_glance=is_glance)
        return cls(name, partial(formats.of(name).read, source), source)

    @classmethod
    def text(cls, text: str, languages: str, limit: int = MAX_DOCUMENT_CHARACTERS) -> "Opened":
        data, name = text.encode(errors="ignore"), Message("This text")
        source = Source(data, name, Languages.of(languages), "utf-8", limit)
        return cls("text.txt", partial(formats.of("text.txt").read, source), source)

    @cached_property
    def untranslated(self) -> dict[str, list[str]]:
        """The texts that stay as they are, by their kind."""
        kinds: dict[str, list[str]] = {}
        for kind, text in self._left:
            kinds.setdefault(kind, []).append(text if isinstance(text, Message) else tidy(text))
        return kinds

    @property
    def stem(self) -> str:
        return f"{PurePath(self.name).stem}.{self._languages.target.code}"

    def write(
        self, job: Job, corrections: Mapping[str, str], suffix: str, both: bool = False
    ) -> bytes:
        """In the format's own `suffix`, or as plain text. `both` keeps the source above."""
        document, numbers = self._read(), count(1)

        def translate(segment: Segment) -> Sequence[Run]:
            return job.runs(next(numbers), segment, corrections.get(segment.source, ""))

        new = {p: segments.translated(p, *self._languages, translate) for p in document.paragraphs}
        changed = {old: own for old, own in new.items() if own is not old}
        if suffix != ".txt" or self.format.is_text:
            return document.write(changed, both)
        lines = (
            _line(paragraph.runs)
            for old, own in new.items()
            if old.role is not Role.WITHDRAWN
            for paragraph in ([old, own] if both and own is not old else [own])
        )
        return "".join(line + "\n" for line in lines).encode()


def excerpts(texts: Sequence[str], most: int = 5) -> str:
    """The beginnings of the first few, on one line."""
    own = [text[:_EXCERPT] + "…" * bool(text[_EXCERPT:]) for text in dict.fromkeys(texts)]
    return " | ".join([*own[:most], *["…"] * bool(own[most:])])


def _line(runs: Sequence[Run]) -> str:
    """As plain text. What it leaves out leaves no second space."""
    parts = [""]
    for content, _ in runs:
        if isinstance(content, Atom):
            content = content.text or "\n" * (content.kind in (Kind.STOP, Kind.BREAK))
        if content and not (content == " " and parts[-1][-1:] in ("", " ")):
            parts.append(content)
    return "".join(parts).replace(" \n", "\n").rstrip(" ")
