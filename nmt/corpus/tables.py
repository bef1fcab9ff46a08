"""From text or a workbook to rows of cells."""

import csv
import io
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from nmt.config import MAX_CORPUS_PAIRS
from nmt.corpus.pairs import Row
from nmt.errors import NmtError
from nmt.locale import Message

_QUOTED_CELL = re.compile(r'(?<![^\t\n])"((?:[^"\t]|"")*+)"(?![^\t\n])')
_LINE = re.compile(r"^.*?[^\s,;].*", re.MULTILINE)
_SAMPLE = 200  # lines that decide the separator
_MOST_COLUMNS = 100
_HEADING_ROWS = 20
_LINES_IN_A_ROW = 6


def check_count(rows: int, name: str, allowance: int = 0) -> None:
    if rows > MAX_CORPUS_PAIRS + allowance:
        raise NmtError(
            "{name} is past the limit of {limit:,} pairs.", name=name, limit=MAX_CORPUS_PAIRS
        )


def text_rows(text: str, name: str) -> Iterator[Row]:
    _check_lines(text, name)
    sample = [match[0] for match in islice(_LINE.finditer(text), _SAMPLE)]
    if re.match(r"\s*\[\s*\{", text):
        return _json_array_rows(text, name)
    if 2 * sum(line.lstrip().startswith("{") for line in sample) > len(sample):
        return _json_rows(_parsed_lines(text))
    if 2 * sum("\t" in line for line in sample) >= len(sample):
        if _quotes_cells(text):
            return _csv_rows(text, "\t")
        return _kept(Row(n, line.split("\t")) for n, line in enumerate(io.StringIO(text), 1))
    separator = max("\t;|,", key=lambda candidate: _regularity(sample, candidate))
    return _csv_rows(text, separator)


def parallel_rows(first: str, second: str, name: str) -> Iterator[Row]:
    """Two texts whose lines translate each other."""
    _check_lines(first, name)
    texts = first.rstrip("\n"), second.rstrip("\n")
    counts = [text.count("\n") + 1 for text in texts]
    if counts[0] != counts[1]:
        raise NmtError(
            "The two files in {name} have {first} and {second} lines, so do not pair up.",
            name=name,
            first=counts[0],
            second=counts[1],
        )
    lines = zip_longest(*map(io.StringIO, texts), fillvalue="")
    return _kept(Row(number, list(cells)) for number, cells in enumerate(lines, 1))


def sheet_rows(data: bytes, name: str) -> dict[str, list[Row]]:
    import openpyxl

    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
                sheet.reset_dimensions()  # some programs declare a wrong size
                values = sheet.iter_rows(values_only=True)
                rows = (
                    Row(n, list(map(_cell, row[:_MOST_COLUMNS]))) for n, row in enumerate(values, 1)
                )
                sheets[sheet.title] = list(_kept(rows))
    except Exception as error:  # openpyxl passes on whatever its XML and zip readers raise
        raise NmtError(
            "{name} is a damaged workbook. Open it in Excel and save it again.", name=name
        ) from error
    return sheets


def _check_lines(text: str, name: str) -> None:
    """Refuse a huge file before parsing it."""
    if text.count("\n") > MAX_CORPUS_PAIRS:
        lines = islice(_LINE.finditer(text), MAX_CORPUS_PAIRS + _HEADING_ROWS + 1)
        check_count(sum(1 for _ in lines), name, _HEADING_ROWS)


def _kept(rows: Iterator[Row]) -> Iterator[Row]:
    for row in rows:
        cells = [
            re.sub(r"\s*[\t\n]\s*", " ", cell.replace("\ufeff", "").strip()) for cell in row.cells
        ]
        if any(cells) or row.fault:
            yield Row(row.line, cells, row.fault)


def _cell(value: Any) -> str:
    return "" if value is None else str(value).encode("utf-8", "ignore").decode("utf-8")


def _quotes_cells(text: str) -> bool:
    """Whether quotation marks wrap cells, as in Excel, or belong to sentences, as in Tatoeba."""
    if '"' not in text or '"' in (rest := _QUOTED_CELL.sub("", text)):
        return False
    cells = _QUOTED_CELL.findall(text)
    return (
        any('""' in cell or "\n" in cell for cell in cells)
        or not any(map(str.isalpha, rest))
        or ("," not in rest and all("," in cell for cell in cells))
    )


def _regularity(sample: list[str], separator: str) -> int:
    """How many lines this separator cuts into the same number of cells."""
    widths = Counter(len(row.cells) for row in _parse_csv(sample, separator))
    return max((count for width, count in widths.items() if width > 1), default=0)


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    rows = list(_kept(_parse_csv(list(io.StringIO(text)), separator)))
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    usual = min(widths, key=lambda width: (-widths[width], width), default=2)
    for row in rows:
        if separator != "\t" and any(row.cells[usual:]):
            yield row._replace(
                fault=Message(
                    "too many cells; put a sentence with a {separator!r} in quotes",
                    separator=separator,
                )
            )
        else:
            yield row


def _parse_csv(lines: list[str], separator: str) -> Iterator[Row]:
    """A stray quotation mark costs its own line, not those after it."""
    start = 0
    while start < len(lines):
        first, rest = start, (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if first + reader.line_num > start + _LINES_IN_A_ROW:
                    raise csv.Error  # a second stray mark has closed the first
                yield Row(start + 1, cells)
                start = first + reader.line_num
        except csv.Error:
            start += 1
            yield Row(
                start, [], Message("a quotation mark is not closed, or a cell is far too long")
            )


def _parsed_lines(text: str) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(io.StringIO(text), 1):
        if line.strip():
            try:
                yield number, json.loads(line.lstrip("\ufeff"))
            except (ValueError, RecursionError):
                yield number, None


def _json_array_rows(text: str, name: str) -> Iterator[Row]:
    try:
        return _json_rows(enumerate(json.loads(text), 1))
    except (ValueError, RecursionError) as error:
        raise NmtError("{name} is not valid JSON: {error}.", name=name, error=error) from error


def _json_rows(records: Iterator[tuple[int, Any]]) -> Iterator[Row]:
    """The keys come first, as a header on line 0."""
    keys: dict[str, None] = {}
    rows = []
    for number, record in records:
        if not isinstance(record, dict):
            rows.append(Row(number, [], Message("not a JSON object")))
            continue
        flat: dict[str, Any] = {}
        for key, value in record.items():  # Hugging Face: {"translation": {"en": …, "zh": …}}
            flat |= value if isinstance(value, dict) else {key: value}
        if len(keys) < _MOST_COLUMNS:
            keys |= dict.fromkeys(islice(flat, _MOST_COLUMNS))
        cells = [flat.get(key) for key in keys]
        rows.append(Row(number, [_cell(cell) if isinstance(cell, str) else "" for cell in cells]))
    return _kept(iter([Row(0, list(keys)), *rows]))
