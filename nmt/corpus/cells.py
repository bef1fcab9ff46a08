"""A cell's text, without what other programs leave in it."""

import unicodedata
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from html.parser import HTMLParser
from typing import Any

import regex

from nmt.corpus.pairs import Row
from nmt.text.characters import HAN

MOST_COLUMNS = 100
_EXCEL_ESCAPE = regex.compile(r"_x(00[01][0-9A-F])_")
_SOUND = regex.compile(r"\[sound:[^\[\]]*\]")
_CLOZE = regex.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}]*)?\}\}")
# Pleco gives the other script after a headword, with a hyphen where the two are alike.
_BOTH_SCRIPTS = regex.compile(r"([^\[\]]*\p{Han}[^\[\]]*?) ?\[([-\p{Han}，]+)\]")
_LONGEST_HEADWORD = 50  # characters, with both scripts
_GAP = " " * 8
_ALIKE = 0.8  # difflib's ratio


def as_text(value: Any) -> str:
    return "" if value is None else str(value).encode("utf-8", "ignore").decode("utf-8")


def kept(rows: Iterable[Row], html: bool = False) -> Iterator[Row]:
    """The rows that are not blank, with clean cells. Line breaks stay, for `sentence`."""
    for line, cells, fault in rows:
        clean = [_cleaned(cell, html) for cell in cells[:MOST_COLUMNS]]
        if fault or any(map(str.strip, cells)):
            yield Row(line, clean, fault)


def _cleaned(cell: str, html: bool) -> str:
    if "_x00" in cell:
        cell = _EXCEL_ESCAPE.sub(lambda code: "\n" * (code[1] in ("000A", "000D")) or " ", cell)
    if "[sound:" in cell:
        cell = _SOUND.sub("", cell)
    if html:
        cell = _CLOZE.sub(r"\1", _Text(cell).text).replace("\xa0", " ")
    cell = cell.replace("\ufeff", "").strip()
    both = cell.endswith("]") and len(cell) <= _LONGEST_HEADWORD and _BOTH_SCRIPTS.fullmatch(cell)
    return both[1] if both and len(both[1]) == len(both[2]) else cell


class _Text(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.text, self._hidden = "", False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._hidden = tag in ("style", "script", "rt")  # rt: a reading above a character
        self.text += "\n" * (tag in ("br", "div", "p", "li"))

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        self.text += "\n" * (tag in ("div", "p", "li"))

    def handle_data(self, data: str) -> None:
        self.text += "" if self._hidden else data


def sentence(cell: str, other: str) -> str:
    """A cell's text as one line, without a flashcard's line of pinyin."""
    if "\n" in cell:
        lines = cell.split("\n")
        chinese = next(filter(HAN.search, (*lines, other)), "")
        cell = "\n".join(line for line in lines if not is_reading(line, chinese)) + "\n"
    return " ".join(cell.split()) if "\n" in cell or "\t" in cell or _GAP in cell else cell


def is_reading(text: str, chinese: str) -> bool:
    """Whether the text is the pinyin of the Chinese, with tones or without."""
    if (
        HAN.search(text)
        or not chinese
        or not len(chinese) / 2 < len(text) < 10 * len(chinese) < 2000
    ):
        return False
    from pypinyin import lazy_pinyin  # slow to load

    written, read = (
        regex.sub("[^a-z]", "", unicodedata.normalize("NFD", spelling).lower())
        for spelling in (text, "".join(lazy_pinyin(chinese)))
    )
    return SequenceMatcher(None, written, read, autojunk=False).ratio() > _ALIKE
