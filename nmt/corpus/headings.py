"""Which row of a table names its columns."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from nmt.corpus.pairs import KEYS, Row
from nmt.text.languages import Languages

_NAMES = {
    "zh": "chinese|mandarin|hanzi|simplified|zh|zho|cmn|cn|中文|汉语|漢語|华语|華語|汉字|简体",
    "en": "english|eng|en|anglais|英文|英语|英語",
    "fr": "french|français|francais|fra|fr|法文|法语|法語",
    "de": "german|deutsch|deu|de|德文|德语|德語",
    "es": "spanish|español|spa|es|西班牙语",
}
ROLES = ("source|src|input|原文", "target|tgt|trg|output|translation|译文|譯文|翻译|翻譯")
# What else a heading may say. With any other word, as in "learn English", it is a sentence.
_FILLERS = (
    "sentences?|texts?|words?|phrases?|terms?|meanings?|definitions?|versions?|columns?|originals?|"
    "references?|examples?|language|lang|traditional|characters?|hans|hant|tw|hk|us|gb|uk|"
    "句子|例句|原句|文本|单词|词语|释义|意思|内容|参考|繁体|繁體|簡體"
)
_KNOWN = regex.compile("|".join([*_NAMES.values(), *ROLES, _FILLERS]))
_WITHIN = 10  # rows from the top


def language_names(languages: Languages) -> tuple[str, ...]:
    return tuple(_NAMES.get(side.code, side.code) for side in languages)


def has_name(cell: str, names: str) -> bool:
    """Whether the heading has one of these names, as "English sentence" or "text_en" has."""
    words = _words(cell)
    # A short code is an everyday word in some language, so it counts only at either end.
    return any(
        name in (words if len(name) > 3 else words[:1] + words[-1:] if name.isascii() else cell)
        for name in names.split("|")
    )


def _words(cell: str) -> list[str]:
    return list(regex.findall(r"\p{Han}+|[\p{L}--\p{Han}]+", cell[:100].lower(), regex.V1))


def find_header(rows: Sequence[Row], languages: Languages) -> Row | None:
    """Find the row that names both sides in different cells. 中文 beside "Chinese" is a pair."""
    if rows[0].line == KEYS:
        return rows[0]
    names = [f"{own}|{role}" for own, role in zip(language_names(languages), ROLES, strict=True)]
    codes = [side.code for side in languages]
    for row, below in pairwise(rows[: _WITHIN + 1]):
        source, target = (_headed(row, side, codes) for side in names)
        # A column of language codes has them in the next row too.
        labels = set().union(*(_headed(below, side, codes) for side in names))
        if source - target - labels and target - source - labels:
            return row
    return None


def _headed(row: Row, names: str, codes: list[str]) -> set[int]:
    return {
        index
        for index, cell in enumerate(row.cells)
        if has_name(cell, names)
        and not regex.search("[.?!。？！]$", cell)
        and all(word in codes or _is_known(word) for word in _words(cell))
    }


def _is_known(word: str) -> bool:
    return bool(_KNOWN.fullmatch(word)) or (not word.isascii() and not _KNOWN.sub("", word))


def named_columns(rows: Sequence[Row], names: Sequence[str]) -> tuple[Row, list[int]] | None:
    """The first row that has each of these headings or keys just once, and where."""
    for row in rows[:_WITHIN]:
        cells = [cell.casefold() for cell in row.cells]
        inner = [cell.rpartition(".")[2] for cell in cells]  # "zh" for the key "translation.zh"
        found = [
            [i for i, cell in enumerate(cells if name in cells else inner) if cell == name]
            for name in map(str.casefold, names)
        ]
        if all(len(places) == 1 for places in found):
            return row, [place for [place] in found]
    return None
