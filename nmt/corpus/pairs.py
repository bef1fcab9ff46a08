"""What reading a file takes and gives."""

from typing import NamedTuple


class Pair(NamedTuple):
    source: str
    target: str


class Choices(NamedTuple):
    """What a user says of a file, where it could be read in more than one way."""

    encoding: str | None = None
    columns: tuple[str, str] | None = None  # each a heading, a key, or a number from 1
    sheet: str | None = None


KEYS = 0  # the line of a row that holds the keys of records, which stand on no line of their own


class Row(NamedTuple):
    """A row that is not blank. One that could not be parsed has a `fault`."""

    line: int  # or the number of its record, subtitle or translation unit
    cells: list[str]
    fault: str = ""


class Table(NamedTuple):
    rows: list[Row]
    encoding: str = ""  # of a text file
    sheet: str = ""  # of a workbook
    settings: tuple[int, ...] = ()  # lines such as "#html:true", that say how to read the rest


class Skipped(NamedTuple):
    line: int
    reason: str


class Corpus(NamedTuple):
    """Each row of the file is among the pairs, the skipped rows or the headings."""

    name: str
    pairs: list[Pair]  # as written, duplicates kept
    skipped: list[Skipped]
    headings: tuple[int, ...] = ()  # lines
    encoding: str = ""
    sheet: str = ""
    columns: tuple[str, ...] = ()  # the two that were read, by number and heading
    sizes: tuple[int, ...] = ()  # how many of the pairs each file gave, if there are several
