"""Files of records: JSON, Parquet, TMX and subtitles."""

import html
import io
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from nmt.corpus.cells import MOST_COLUMNS, as_text, kept
from nmt.corpus.files import check_count, check_size
from nmt.corpus.pairs import KEYS, Row
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.characters import HAN

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_TMX_CODES = {"bpt", "ept", "ph", "it", "ut"}  # hold the document's own markup


def json_lines_rows(text: str) -> list[Row]:
    return _rows(
        (number, _parsed(line)) for number, line in enumerate(io.StringIO(text), 1) if line.strip()
    )


def _parsed(line: str) -> Any:
    try:
        return json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        return None


def json_rows(text: str, name: str) -> list[Row]:
    """A list of records, an object that holds one, or an object from sentence to translation."""
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise NmtError("{name} is not valid JSON: {error}.", name=name, error=error) from error
    if isinstance(content, dict):
        lists = [value for value in content.values() if isinstance(value, list)]
        if len(lists) == 1:
            [content] = lists
        else:
            content = (
                list(map(list, content.items()))
                if any(map(HAN.search, content))
                and not any(HAN.search(str(v)) for v in content.values())
                else [content]
            )
    return _rows(enumerate(content, 1))


def parquet_rows(data: bytes, name: str) -> list[Row]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    records, size = [], 0
    try:
        file = ParquetFile(io.BytesIO(data))
        check_count(file.metadata.num_rows, name)
        for batch in file.iter_batches(1000):
            check_size(size := size + batch.nbytes, name)
            records += batch.to_pylist()
    except (pyarrow.ArrowException, OSError, ValueError) as error:
        raise NmtError("{name} is a damaged Parquet file, or cut short.", name=name) from error
    return _rows(enumerate(records, 1))


def tmx_rows(text: str, name: str) -> list[Row]:
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise NmtError("{name} is not valid XML: {error}.", name=name, error=error) from error
    units = (
        {
            (variant.get(_XML_LANG) or variant.get("lang", "")).lower(): _segment(variant)
            for variant in unit.iterfind("{*}tuv")
        }
        for unit in root.iterfind(".//{*}tu")
    )
    return _rows(enumerate(units, 1))


def _segment(variant: ElementTree.Element) -> str:
    for element in variant.iter():
        if element.tag.rpartition("}")[2] in _TMX_CODES:
            element.text, element[:] = "", []
    return "".join(text for segment in variant.iterfind("{*}seg") for text in segment.itertext())


def subtitle_rows(text: str) -> list[Row]:
    """A subtitle's lines in Chinese make one cell, and its other lines another."""
    rows = []
    for number, cue in enumerate(_cues(text), 1):
        lines = cue.splitlines()
        if chinese := [line for line in lines if HAN.search(line)]:
            lines = ["".join(chinese), "\n".join(line for line in lines if line not in chinese)]
        fault = "" if len(lines) == 2 and all(lines) else Message("not in two languages")
        rows.append(Row(number, lines, fault))
    return list(kept(rows))


def _cues(text: str) -> list[str]:
    import pysubs2
    import webvtt

    if text.lstrip().startswith("WEBVTT"):  # pysubs2 knows no named cues, notes or entities
        return [html.unescape(cue.text) for cue in webvtt.from_string(text.lstrip()).captions]
    return [event.plaintext for event in pysubs2.SSAFile.from_string(text, "srt")]


def _rows(records: Iterable[tuple[int, Any]]) -> list[Row]:
    """The records as rows, after a first row with their keys."""
    keys: dict[str, None] = {}
    rows = []
    for number, record in records:
        if isinstance(record, dict):
            flat = dict(islice(_flattened(record), MOST_COLUMNS))
            if len(keys) < MOST_COLUMNS:
                keys |= dict.fromkeys(flat)
            record = [flat.get(key) for key in keys]
        if not isinstance(record, list):
            rows.append(Row(number, [], Message("not a JSON object or list")))
            continue
        cells = [as_text(cell) if isinstance(cell, str) else "" for cell in record]
        rows.append(Row(number, cells, "" if any(map(str.strip, cells)) else Message("no text")))
    return list(kept([Row(KEYS, list(keys)), *rows]))


def _flattened(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):  # Hugging Face: {"translation": {"en": …, "zh": …}}
            yield from ((f"{key}.{inner}", text) for inner, text in value.items())
        else:
            yield key, value
