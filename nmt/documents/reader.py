"""A file's name picks its format."""

from pathlib import PurePath

from nmt.config import MAX_DOCUMENT_CHARACTERS
from nmt.corpus import files
from nmt.documents.document import Document, check_length, plain, too_long
from nmt.errors import NmtError
from nmt.text.languages import Languages

SUFFIXES = ".txt", ".md", ".docx", ".srt"
_MOST_BYTES = 30 * MAX_DOCUMENT_CHARACTERS  # of a text file: timings take most of a subtitle's


def read_document(
    data: bytes, name: str, languages: Languages, encoding: str | None = None
) -> Document:
    """The formats' libraries load only when they are needed."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise NmtError("{name} is not a .txt, .md, .docx or .srt file.", name=name)
    if not data.strip():
        raise NmtError("{name} is empty.", name=name)
    if suffix == ".docx":
        from nmt.documents import word

        document = word.read(data, name)
    elif len(data) > _MOST_BYTES:
        raise too_long(name)
    elif suffix == ".srt":
        from nmt.documents import subtitles

        document = subtitles.read(files.decode(data, name, languages, encoding)[0], name)
    else:
        from nmt.documents import markdown

        text, _ = files.decode(data, name, languages, encoding)
        check_length(len(text.removesuffix("\n")), name)
        document = markdown.read(text) if suffix == ".md" else plain(text)
    check_length(sum(map(len, document.paragraphs)), name)
    if not any(map(str.strip, document.paragraphs)):
        raise NmtError("{name} is empty.", name=name)
    return document
