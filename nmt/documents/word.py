"""Word files. Only the text changes, so styles, tables and pictures stay as they are.

python-docx would not reach footnotes or text boxes, and would drop the words under pinyin.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence

import regex
from lxml import etree

from nmt.corpus import files
from nmt.documents.document import Document, too_long
from nmt.errors import NmtError

_BODY = "word/document.xml"
_OTHER_PARTS = regex.compile(r"word/(?:(?:header|footer)\d*|(?:foot|end)notes)\.xml")
_MOST_MARKUP = 80 * 10**6  # bytes; pinyin over each character takes the most
_NOT_SHOWN = "{*}rt", "{*}moveFrom"  # pinyin, and where tracked text was before
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

_Stretch = list[etree._Element]  # the pieces of text between a paragraph's tabs and line breaks


def read(data: bytes, name: str) -> Document:
    try:
        stretches = _stretches(_parts(data, name))
    except (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError) as error:
        raise _damaged(name) from error
    except (KeyError, EOFError, OSError, RuntimeError, ValueError) as error:
        raise _damaged(name) from error
    return Document(list(map(_text, stretches)), lambda paragraphs: _write(data, name, paragraphs))


def _damaged(name: str) -> NmtError:
    return NmtError("{name} is not a Word file, or is damaged or encrypted.", name=name)


def _parts(data: bytes, name: str) -> dict[str, etree._Element]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files.check_size(sum(member.file_size for member in archive.infolist()), name)
        members = [_BODY, *sorted(filter(_OTHER_PARTS.fullmatch, archive.namelist()))]
        if sum(archive.getinfo(member).file_size for member in members) > _MOST_MARKUP:
            raise too_long(name)
        if archive.testzip():  # or a damaged picture would fail only as the English is written
            raise _damaged(name)
        parts = {member: etree.fromstring(archive.read(member)) for member in members}
    for part in parts.values():  # a second copy of each text box, for Word 2007
        etree.strip_elements(part, "{*}Fallback", with_tail=False)
    return parts


def _stretches(parts: dict[str, etree._Element]) -> list[_Stretch]:
    """A blank paragraph counts in the body alone, where it is a blank line."""
    return [
        stretch
        for member, part in parts.items()
        for paragraph in part.iter(f"{{{etree.QName(part).namespace}}}p")
        for stretch in list(_divided(paragraph)) or [[]] * (member == _BODY)
    ]


def _divided(paragraph: etree._Element) -> Iterator[_Stretch]:
    stretch: _Stretch = []
    own = str(paragraph.tag)
    tags = [own.removesuffix("p") + tag for tag in ("t", "br", "cr", "tab")]
    for element in paragraph.iter(*tags):
        if next(element.iterancestors(own, *_NOT_SHOWN)) is not paragraph:
            continue
        if element.text:
            stretch.append(element)
        elif stretch and etree.QName(element).localname != "t":
            yield stretch
            stretch = []
    if stretch:
        yield stretch


def _text(stretch: _Stretch) -> str:
    return "".join(piece.text or "" for piece in stretch)


def _write(data: bytes, name: str, paragraphs: Sequence[str]) -> bytes:
    parts = _parts(data, name)
    for stretch, new in zip(_stretches(parts), paragraphs, strict=True):
        if new != _text(stretch):
            _replace(stretch, new)
    written = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(written, "w") as archive:
        for member in old.namelist():
            content = (
                etree.tostring(parts[member], encoding="UTF-8", standalone=True)
                if member in parts
                else old.read(member)
            )
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return written.getvalue()


def _replace(stretch: _Stretch, text: str) -> None:
    """The English takes the formatting of the longest piece."""
    longest = max(stretch, key=lambda piece: len(piece.text or ""))
    for piece in stretch:
        piece.text = text if piece is longest else ""
        piece.set(_SPACE, "preserve")
        for ruby in list(piece.iterancestors("{*}ruby")):  # its pinyin goes with the Chinese
            ruby.tag, ruby.text, ruby[:] = piece.tag, piece.text, []
            ruby.set(_SPACE, "preserve")
