"""Text with a row on each line: CSV, TSV, and the exports of Anki and Pleco."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest

import regex

from nmt.config import MAX_CORPUS_PAIRS
from nmt.corpus import files
from nmt.corpus.cells import kept
from nmt.corpus.pairs import Row, Table
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.characters import HAN

_QUOTED_CELL = re.compile(r'(?<![^\t\n])"((?:[^"\t]|"")*+)"(?![^\t\n])')
_LINE = re.compile(r"^.*?[^\s,;].*", re.MULTILINE)
_SETTINGS = re.compile(r"(?:(?:#[a-z ]+:.*|sep=.)\n)*")  # Anki's and Excel's
_MARKUP = re.compile(r"<br ?/?>|</(?:div|span|p|b|i)>|&nbsp;|\[sound:")
# Chinese and another language, with only a space where they meet, and commas only as in prose.
_PROSE = r"(?:[^\p{Han},;|\t]|[,;](?=[ \d”\"]))"
_SPACE_DIVIDED = regex.compile(
    rf"[^\t]*[\p{{Han}}。？！”][^\S\t]++[\"“]?\p{{Latin}}{_PROSE}*+|"
    rf"{_PROSE}*[\p{{Latin}}.?!\"][^\S\t]++[“「]?\p{{Han}}[^\t,;|]*+"
)
_LATIN = regex.compile(r"\p{Latin}")
_SAMPLE = 200  # lines that decide the separator
_LONGEST_SAMPLED = 1000  # characters of each
_HEADING_ROWS = 20
_LINES_IN_A_ROW = 6


def sample_of(text: str) -> list[str]:
    return [match[0][:_LONGEST_SAMPLED] for match in islice(_LINE.finditer(text), _SAMPLE)]


def mostly(sample: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(line)) for line in sample) >= max(1, len(sample))


def text_table(text: str, name: str) -> Table:
    settings = match[0] if (match := _SETTINGS.match(text)) else ""
    count = settings.count("\n")
    text = "\n" * count + text[len(settings) :]  # the other lines keep their numbers
    sample = sample_of(text)
    html = "#html:true" in settings or (not settings and mostly(sample, _MARKUP.search))
    return Table(list(kept(_rows(text, sample, name), html)), settings=tuple(range(1, count + 1)))


def _rows(text: str, sample: list[str], name: str) -> Iterator[Row]:
    if mostly(sample, lambda line: "\t" in line):
        return _csv_rows(text, "\t") if _quotes_cells(text) else _plain_rows(text, "\t")
    if mostly(sample, lambda line: "|||" in line):
        return _plain_rows(text, "|||")
    if mostly(sample, lambda line: _SPACE_DIVIDED.fullmatch(line.strip())):
        raise NmtError(
            "In {name}, only a space divides the two languages, and that does not show where a "
            "sentence ends. Put a tab between them.",
            name=name,
        )
    separator = max("\t;|,", key=lambda candidate: _regularity(sample, candidate))
    if separator == "|" and not _quotes_cells(text.replace("|", "\t")):
        return _plain_rows(text, "|")
    return _csv_rows(text, separator)


def parallel_rows(first: str, second: str, name: str) -> Iterator[Row]:
    """Two texts whose lines translate each other."""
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
    return kept(Row(number, list(cells)) for number, cells in enumerate(lines, 1))


def check_lines(text: str, name: str) -> None:
    """Refuse a huge file before parsing it."""
    if text.count("\n") > MAX_CORPUS_PAIRS:
        lines = islice(_LINE.finditer(text), MAX_CORPUS_PAIRS + _HEADING_ROWS + 1)
        files.check_count(sum(1 for _ in lines) - _HEADING_ROWS, name)


def _plain_rows(text: str, separator: str) -> Iterator[Row]:
    """Split the lines at the separator, and leave quotation marks in their sentences."""
    return (Row(number, line.split(separator)) for number, line in enumerate(io.StringIO(text), 1))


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
    rows = [
        row for row in _parse_csv(list(io.StringIO(text)), separator) if row.fault or any(row.cells)
    ]
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    usual = min(widths, key=lambda width: (-widths[width], width), default=2)
    for row in rows:
        if separator != "\t" and any(map(str.strip, row.cells[usual:])):
            yield row._replace(
                fault=Message(
                    "too many cells; put a sentence with a {separator!r} in quotes",
                    separator=separator,
                )
            )
        else:
            yield row


def _is_several_rows(lines: list[str], separator: str) -> bool:
    """Whether these lines, which quotation marks make one row, each look like a pair."""
    return len(lines) > _LINES_IN_A_ROW or (
        len(lines) > 1 and all(separator in s and HAN.search(s) and _LATIN.search(s) for s in lines)
    )


def _parse_csv(lines: list[str], separator: str) -> Iterator[Row]:
    """Parse quoted cells. A stray quotation mark spoils its own line, and not those after it."""
    start = 0
    while start < len(lines):
        first, rest = start, (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if _is_several_rows(lines[start : first + reader.line_num], separator):
                    raise csv.Error  # a second stray mark has closed the first
                yield Row(start + 1, cells)
                start = first + reader.line_num
        except csv.Error:
            start += 1
            yield Row(
                start, [], Message("a quotation mark is not closed, or a cell is far too long")
            )
