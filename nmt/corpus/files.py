"""From a file to text: size limits, archives and encodings."""

import codecs
import gzip
import io
import math
import zipfile
import zlib
from pathlib import Path, PurePosixPath

import charset_normalizer
import regex

from nmt.config import MAX_CORPUS_BYTES, MAX_CORPUS_PAIRS
from nmt.errors import NmtError, cause
from nmt.text.characters import simplify
from nmt.text.languages import Languages

# What Excel and Notepad save, on a Chinese system and on a Western one.
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_CHINESE, _WESTERN = ["gb18030", "cp950", "big5hkscs"], ["cp1252"]
_FEW_BYTES = 60  # beyond ASCII; with no more, charset_normalizer can take GBK for Big5
_NOT_ASCII = regex.compile(r"\P{ASCII}")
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
    best = charset_normalizer.from_bytes(data, cp_isolation=likely).best()
    found = [best.encoding] if best else []
    marked = best and (best.encoding == "utf_8" or best.bom)
    if not (languages.spaced or marked or b"\0" in data or data.isascii()):
        found = _chinese_encodings(data, found)
    if not found:
        raise NmtError(
            "{name} is not text in a known encoding. Save it as UTF-8, or name its encoding, as "
            "with --encoding utf-8, to find the line at fault.",
            name=name,
        )
    if len(found) > 1 and len({data.decode(encoding) for encoding in found}) > 1:
        raise NmtError(
            "{name} has too little Chinese to tell GBK from Big5. Save it as UTF-8, or name its "
            "encoding, as with --encoding gbk or --encoding big5.",
            name=name,
        )
    return found[0]


def _chinese_encodings(data: bytes, detected: list[str]) -> list[str]:
    """For a short file, the encodings that give the fewest rare characters."""
    short = len(data.translate(None, bytes(range(128)))) <= _FEW_BYTES
    if not short and detected != ["big5hkscs"]:
        return detected
    # Windows's Big5 and Hong Kong's differ in a few marks, such as ～, and Windows's is commoner.
    big5 = "cp950" if _rare(data, "cp950") < math.inf else "big5hkscs"
    if not short:
        return [big5]
    tried = [*(encoding for encoding in detected if encoding not in _CHINESE), "gb18030", big5]
    rare = {encoding: _rare(data, encoding) for encoding in tried}
    fewest = min(rare.values()) if detected else 0
    return [encoding for encoding in rare if rare[encoding] == fewest]


def _rare(data: bytes, encoding: str) -> float:
    """How many of the first characters are neither punctuation nor in GB 2312's common level."""
    try:
        start = _NOT_ASCII.findall(data.decode(encoding)[:100_000])[:_FEW_BYTES]
    except UnicodeDecodeError:
        return math.inf
    codes = (character.encode("gb2312", "ignore") for character in simplify("".join(start)))
    return sum(
        not code or not (code[0] in (0xA1, 0xA3) or 0xB0 <= code[0] <= 0xD7) for code in codes
    )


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
