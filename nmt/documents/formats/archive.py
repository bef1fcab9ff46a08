"""The zip files that Word files and EPUB books are."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from lxml import etree

from nmt.corpus import files
from nmt.documents.formats.document import Source, check_tags, too_long
from nmt.errors import NmtError
from nmt.text.markup.paragraph import too_deep

_MOST_MARKUP = 120 * 10**6  # bytes; pinyin over each character takes the most
_MOST_MEMBERS = 20_000
_FAULTS = zipfile.BadZipFile, zlib.error, KeyError, EOFError, OSError, RuntimeError, ValueError


class Archive:
    def __init__(self, source: Source) -> None:
        self._source, self._bytes, self._tags = source, 0, 0
        self._zip = zipfile.ZipFile(io.BytesIO(source.data))
        self.names = list(dict.fromkeys(self._zip.namelist()))
        # zipfile never unpacks more than the size that a member declares.
        files.check_size(sum(member.file_size for member in self._zip.infolist()), source.name)
        if len(self.names) > _MOST_MEMBERS:
            raise too_long(source)
        if self._zip.testzip():  # or a damaged picture would fail only as the English is written
            raise zipfile.BadZipFile

    def markup(self, name: str) -> bytes:
        """Counted against the limits before it is parsed."""
        self._bytes += self._zip.getinfo(name).file_size
        if self._bytes > _MOST_MARKUP:
            raise too_long(self._source)
        data = self._zip.read(name)
        self._tags += data.count(b"<")
        check_tags(self._tags, self._source)
        return data

    def xml(self, name: str) -> etree._Element:
        parser = etree.XMLParser(resolve_entities=False)
        return etree.fromstring(self.markup(name), parser)

    def written(self, changed: Mapping[str, bytes | etree._Element]) -> bytes:
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name in sorted(self.names, key=lambda name: name != "mimetype"):
                content = changed[name] if name in changed else self._zip.read(name)
                if not isinstance(content, bytes):
                    content = etree.tostring(
                        content.getroottree(), encoding="UTF-8", xml_declaration=True
                    )
                packing = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
                archive.writestr(name, content, packing)  # EPUB wants its type first, and stored
        return file.getvalue()


@contextmanager
def refusing(damaged: NmtError) -> Iterator[None]:
    """Turns what a damaged file raises into one line."""
    try:
        yield
    except etree.XMLSyntaxError as error:
        raise too_deep() if "depth" in str(error) else damaged from error
    except _FAULTS as error:
        raise damaged from error
