"""The table of formats. Every list of suffixes comes from it."""

from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from nmt.documents.formats.document import Document, Source
from nmt.errors import NmtError
from nmt.locale import Message, listed


class Format(NamedTuple):
    module: str  # has `read`; it loads with its libraries only when it is needed
    suffixes: tuple[str, ...]
    is_text: bool = False  # whether what it writes can be printed as it is
    has_encoding: bool = True
    becomes: str = ""  # the suffix of what it writes, if that is another format

    def written(self, name: str) -> str:
        """The suffix of the translation of a file with this name."""
        return self.becomes or PurePath(name).suffix.lower()

    def read(self, source: Source) -> Document:
        if not source.data.strip():
            raise NmtError("{name} is empty.", name=source.name)
        document: Document = import_module(f"{__name__}.{self.module}").read(source)
        return document


FORMATS = (
    Format("text", (".txt",), is_text=True),
    Format("markdown", (".md", ".markdown"), is_text=True),
    Format("word", (".docx",), has_encoding=False),
    Format("pdf", (".pdf",), has_encoding=False, becomes=".docx"),
    Format("html", (".html", ".htm", ".xhtml")),
    Format("epub", (".epub",), has_encoding=False),
    Format("subrip", (".srt",)),
    Format("webvtt", (".vtt",)),
    Format("substation", (".ass", ".ssa")),
)
SUFFIXES = tuple(each.suffixes[0] for each in FORMATS)
_ADVICE = {
    tuple(".doc .dot .dotx .docm .rtf .odt .wps .pages".split()): Message("Save it as .docx."),
    tuple(".ppt .pptx .odp .key .caj .xps".split()): Message("Export it as a PDF."),
    tuple(".xls .xlsx .ods .csv .tsv".split()): Message("Copy its text into a .txt file."),
    tuple(".mobi .azw .azw3 .fb2".split()): Message("Convert it to .epub."),
    tuple(".sub .smi .sbv .ttml .lrc".split()): Message("Convert it to .srt."),
    tuple(".mht .mhtml .webarchive".split()): Message("Save the page as .html."),
    tuple(".png .jpg .jpeg .gif .tif .tiff .webp .heic".split()): Message(
        "It is a picture, so its text must first be recognised (OCR)."
    ),
}


def is_known(suffix: str) -> bool:
    return any(suffix in own for own in (*_ADVICE, *(each.suffixes for each in FORMATS)))


def of(name: str) -> Format:
    suffix = PurePath(name).suffix.lower()
    for each in FORMATS:
        if suffix in each.suffixes:
            return each
    others = Message("It reads {suffixes}.", suffixes=listed(SUFFIXES))
    advice = (text for suffixes, text in _ADVICE.items() if suffix in suffixes)
    raise NmtError(
        "{name} is in a format that Zhuyi does not read. {advice}",
        name=name,
        advice=next(advice, others),
    )
