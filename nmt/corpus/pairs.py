"""What reading a file gives."""

from typing import NamedTuple


class Pair(NamedTuple):
    source: str
    target: str


class Row(NamedTuple):
    """A row of a table that is not blank. One that could not be parsed has a `fault`."""

    line: int
    cells: list[str]
    fault: str = ""


class Skipped(NamedTuple):
    line: int
    reason: str


class Corpus(NamedTuple):
    name: str
    pairs: list[Pair]  # as written, duplicates kept
    skipped: list[Skipped]
