"""From a file to text: size limits, archives and encodings."""

import codecs
import gzip
import io
import zipfile
import zlib
from pathlib import Path, PurePosixPath

import charset_normalizer
import regex

from nmt.config import MAX_CORPUS_BYTES, MAX_CORPUS_PAIRS
from nmt.errors import NmtError, cause
from nmt.text.languages import Languages

# What Excel and Notepad save, on a Chinese system and on a Western one.
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_CHINESE, _WESTERN = ["gb18030", "cp950", "big5hkscs"], ["cp1252"]
_NOT_DATA = regex.compile(r"(?i)^(?:[._]|readme|licen[cs]e)|\.(?:xml|ids|md|pdf|db|ini)$")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return within_limit(file.read(MAX_CORPUS_BYTES + 1), path.name)
    except OSError as error:
        raise NmtError("Cannot read {path}: {cause}.", path=path, cause=cause(error)) from error


def within_limit(data: bytes, name: str) -> bytes:
    check_size(len(data), name)
    return data


def decode(data: bytes, name: str, languages: Languages, encoding: str | None) -> tuple[str, str]:
    """The text, with every line ending as a newline, and the encoding that it was read in."""
    encoding = _encoding(data, name, languages) if encoding is None else encoding
    try:
        return _with_newlines(data.decode(encoding).removeprefix("\ufeff")), codecs.lookup(
            encoding
        ).name
    except UnicodeDecodeError as error:
        line = (
            _with_newlines(error.object[: error.start].decode(encoding, "replace")).count("\n") + 1
        )
        raise NmtError(
            "Line {line} of {name} is not {encoding}. Mend it, or choose another encoding.",
            line=line,
            name=name,
            encoding=encoding,
        ) from error
    except (LookupError, ValueError) as error:
        raise NmtError(
            "{encoding} is no known encoding. Try utf-8, gb18030, big5 or utf-16.",
            encoding=encoding,
        ) from error


def _encoding(data: bytes, name: str, languages: Languages) -> str:
    likely = [*_UNICODE, *(_WESTERN if languages.spaced else _CHINESE)]
    matches = charset_normalizer.from_bytes(data, cp_isolation=likely)
    if (best := matches.best()) is None:
        raise NmtError(
            "{name} is not text in a known encoding. Save it as UTF-8, or name its encoding, as "
            "with --encoding utf-8, to find the line at fault.",
            name=name,
        )
    tied = [m for m in matches if (m.chaos, m.coherence) == (best.chaos, best.coherence)]
    readings = {each for match in tied for each in match.could_be_from_charset}
    if {"gb18030", "big5hkscs"} <= readings and not data.isascii():
        raise NmtError(
            "{name} has too little Chinese to tell GBK from Big5. Save it as UTF-8, or name its "
            "encoding, as with --encoding gbk or --encoding big5.",
            name=name,
        )
    # Windows's Big5 and Hong Kong's differ in a few marks, such as ～, and Windows's is commoner.
    return "cp950" if best.encoding == "big5hkscs" and "cp950" in readings else best.encoding


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def unpack(data: bytes, name: str) -> dict[str, bytes]:
    """The data files in a zip or gzip file, by name. Any other file is its own content."""
    try:
        if data.startswith(b"\x1f\x8b"):
            with gzip.open(io.BytesIO(data)) as file:
                return {name: within_limit(file.read(MAX_CORPUS_BYTES + 1), name)}
        if not data.startswith(b"PK\x03\x04"):
            return {name: data}
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than the size that a member declares.
            check_size(sum(member.file_size for member in archive.infolist()), name)
            if "xl/workbook.xml" in archive.namelist():
                return {name: data}
            return {
                member: archive.read(member)
                for member in archive.namelist()
                if not member.endswith("/") and not _NOT_DATA.search(PurePosixPath(member).name)
            }
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise NmtError(
            "Cannot unpack {name}, which is damaged, cut short or encrypted.", name=name
        ) from error


def check_count(pairs: int, name: str) -> None:
    if pairs > MAX_CORPUS_PAIRS:
        raise NmtError(
            "{name} is past the limit of {limit:,} pairs.", name=name, limit=MAX_CORPUS_PAIRS
        )


def check_size(size: int, name: str) -> None:
    if size > MAX_CORPUS_BYTES:
        raise NmtError(
            "{name} is past the limit of {limit} MB unpacked.",
            name=name,
            limit=MAX_CORPUS_BYTES // 10**6,
        )
