"""Which two columns of a table hold the sentences, and where the sentences begin."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import regex

from nmt.corpus.pairs import Row
from nmt.errors import NmtError
from nmt.text.characters import HAN
from nmt.text.languages import Languages

_NAMES = {
    "zh": "chinese|mandarin|hanzi|simplified|zh|zho|cmn|cn|中文|汉语|漢語|华语|華語|汉字|简体",
    "en": "english|eng|en|anglais|英文|英语|英語",
    "fr": "french|français|francais|fra|fr|法文|法语|法語",
    "de": "german|deutsch|deu|de|德文|德语|德語",
    "es": "spanish|español|spa|es|西班牙语",
}
_ROLES = ("source|src|原文", "target|tgt|trg|translation|译文|譯文|翻译|翻譯")
_HEADER_WITHIN = 10  # rows
_LETTER = regex.compile(r"[\p{L}--\p{Han}]", regex.V1)
# An id, a credit, an address, a file's name, or pinyin with tone marks or numbers.
_NO_SENTENCE = regex.compile(r"^[\w.:#/-]*\d[\w-]*$|CC[ -]BY|©|https?://|^\S+\.(?:mp3|wav|ogg)\b")
_PINYIN = regex.compile(r"[āǎēěīǐōǒūǔǖǘǚǜ]|[a-z][1-4]\b.*[a-z][1-4]\b")
_ENGLISH = regex.compile(r"(?i)\b(?:the|is|are|of|and|you|with|to|it|this|that)\b")


class Layout(NamedTuple):
    source: int
    target: int
    header: Row | None  # the rows above it are titles


def find_layout(rows: Sequence[Row], languages: str, name: str) -> Layout:
    codes, sides = languages.split("-"), Languages.of(languages)
    unspaced = not all(side.spaced for side in sides)
    header = next((row for row in rows[:_HEADER_WITHIN] if _is_header(row, codes)), None)
    body = [row.cells for row in rows if not row.fault and (not header or row.line > header.line)]
    body = [cells for cells in body if sum(map(bool, cells)) > 1]
    if not body:
        raise NmtError(
            "{name} has no row with two sentences. Put each pair on one row, in two "
            "columns divided by a tab, a comma or a semicolon.",
            name=name,
        )
    body = body[:: len(body) // 2000 + 1]
    columns = [
        [cells[index] if index < len(cells) else "" for cells in body]
        for index in range(max(map(len, body)))
    ]
    chinese = _mostly(columns, lambda cell: len(HAN.findall(cell)) * 5 > len(_LETTER.findall(cell)))
    others = _sentence_columns(columns, chinese)
    if unspaced and not chinese:
        lost = _mostly(columns, lambda cell: "??" in cell)
        if lost:
            raise NmtError(
                "The Chinese in {name} was saved as question marks. Save it again as CSV UTF-8.",
                name=name,
            )
        raise NmtError(
            "{name} has no column of Chinese. For another pair, give its languages.", name=name
        )
    if not unspaced and len(others) < 2:
        raise NmtError(
            "{name} does not have two columns of {languages} sentences.",
            name=name,
            languages=languages,
        )
    found = []
    for side, candidates in enumerate(others if side.spaced else chinese for side in sides):
        for names in (_NAMES.get(codes[side], codes[side]), _ROLES[side]):
            cells = header.cells if header else []
            named = [c for c in candidates if c < len(cells) and _names(cells[c], names)]
            candidates = named or candidates
        found.append(candidates)
    sources, targets = found
    if sources == targets and len(sources) == 2:  # no header: English shows itself, or order rules
        english = [sum(bool(_ENGLISH.search(cell)) for cell in columns[c]) for c in sources]
        side = int(codes[1] == "en")
        swap = "en" in codes and english[1 - side] > 2 * english[side] + 1
        return Layout(sources[swap], sources[not swap], header)
    sources = [c for c in sources if [c] != targets]
    targets = [c for c in targets if [c] != sources]
    for language, candidates in zip(sides, (sources, targets), strict=True):
        if not candidates:
            raise NmtError(
                "{name} has no column of {language} sentences.", name=name, language=language.name
            )
    for language, candidates in zip(sides, (sources, targets), strict=True):
        if len(candidates) > 1:
            raise NmtError(
                "In {name}, columns {columns} could each be the {language}. Head just one of them "
                "'{language}'.",
                name=name,
                columns=" and ".join(str(c + 1) for c in candidates),
                language=language.name,
            )
    return Layout(sources[0], targets[0], header)


def _names(cell: str, names: str) -> bool:
    """Whether the cell is a heading with one of these names, such as "English sentence"."""
    words = regex.findall(r"\p{Han}+|\p{L}+", cell.lower())
    if len(words) > 3 or len(cell) > 30 or regex.search("[.?!。？！]$", cell):
        return False
    # A short code is an everyday word in some language, so it counts only at either end.
    return any(
        name in cell
        if HAN.match(name)
        else name in (words if len(name) > 3 else words[:1] + words[-1:])
        for name in names.split("|")
    )


def _is_header(row: Row, codes: list[str]) -> bool:
    """It names both sides in different cells. 中文 beside "Chinese" is a pair, not a header."""
    if row.line == 0:
        return True
    source, target = (
        {
            index
            for index, cell in enumerate(row.cells)
            if _names(cell, f"{_NAMES.get(code, code)}|{role}")
        }
        for code, role in zip(codes, _ROLES, strict=True)
    )
    return bool(source - target and target - source)


def _mostly(columns: list[list[str]], test: Callable[[str], object]) -> list[int]:
    return [
        i for i, cells in enumerate(columns) if 2 * sum(bool(test(c)) for c in cells) >= len(cells)
    ]


def _sentence_columns(columns: list[list[str]], chinese: list[int]) -> list[int]:
    found = [index for index in _mostly(columns, _LETTER.search) if index not in chinese]
    for pattern in (_NO_SENTENCE, _PINYIN):
        unwanted = _mostly(columns, pattern.search)
        found = [index for index in found if index not in unwanted]
    # A column of labels (a level, a topic, a language code) repeats itself.
    variety = {index: len(set(columns[index])) for index in found}
    return [index for index in found if 3 * variety[index] > max(variety.values())]
