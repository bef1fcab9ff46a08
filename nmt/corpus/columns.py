"""Which two columns of a table hold the sentences. Where that is in doubt, the user says."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import permutations
from statistics import median_high
from typing import NamedTuple

import regex

from nmt.corpus.cells import is_reading
from nmt.corpus.headings import ROLES, find_header, has_name, language_names, named_columns
from nmt.corpus.pairs import Row
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.characters import HAN, simplify
from nmt.text.languages import Languages

_SAMPLE = 2000  # rows, evenly spread
_LONGEST_CELL = 300  # characters of each that are looked at
_UNLIKE = 2.5  # times as many words in one column as in another
_STOP = regex.compile(r"[.!?。！？]\W?$")
_LETTER = regex.compile(r"[\p{L}--\p{Han}]", regex.V1)
# An id, a credit, an address, a file's name, or pinyin with tone marks or numbers.
_NO_SENTENCE = regex.compile(r"^[\w.:#/-]*\d[\w-]*$|CC[ -]BY|©|https?://|^\S+\.(?:mp3|wav|ogg)\b")
_PINYIN = regex.compile(r"[āǎēěīǐōǒūǔǖǘǚǜ]|[a-z][1-4]\b.*[a-z][1-4]\b")
_ENGLISH = regex.compile(r"(?i)\b(?:the|is|are|of|and|you|with|to|it|this|that)\b")

_Columns = list[list[str]]


class Layout(NamedTuple):
    source: int
    target: int
    header: Row | None  # the rows above it are titles


def labels(rows: Sequence[Row], header: Row | None) -> list[str]:
    """Each column's number, with its heading or else the start of its first cell."""
    row = header or max(rows[:20], key=lambda row: sum(map(bool, row.cells)))
    cells = row.cells + [""] * (max(len(row.cells) for row in rows[:20]) - len(row.cells))
    return [f"{n} {' '.join(cell[:24].split())}".strip() for n, cell in enumerate(cells, 1)]


def might_hold_pairs(rows: Sequence[Row], languages: Languages) -> bool:
    """Whether some row has a cell for each language. A sheet of notes has none."""
    source, target = languages
    return any(
        source.might_be(first) and target.might_be(second)
        for row in rows
        for first, second in permutations([c for c in row.cells if any(map(str.isalpha, c))], 2)
    )


def chosen_layout(
    rows: Sequence[Row], languages: Languages, name: str, wanted: tuple[str, str]
) -> Layout:
    header = find_header(rows, languages)
    headings = [column for column in wanted if not column.isdecimal()]
    width = max(len(row.cells) for row in rows)
    numbers = {str(place + 1): place for place in range(width)}
    if headings and (found := named_columns(rows, headings)):
        header, places = found
        numbers |= dict(zip(headings, places, strict=True))
    if not all(column in numbers for column in wanted) or len({numbers[c] for c in wanted}) < 2:
        raise NmtError(
            "{wanted} does not name two different columns of {name}. Its columns are: {columns}.",
            wanted=",".join(wanted),
            name=name,
            columns="; ".join(labels(rows, header)),
        )
    return Layout(numbers[wanted[0]], numbers[wanted[1]], header)


def find_layout(rows: Sequence[Row], languages: Languages, name: str) -> Layout:
    header = find_header(rows, languages)
    columns = _sampled(rows, header, name)
    sides = _candidates(columns, languages, name)
    sources, targets = _by_heading(sides, header, languages)
    if not languages.spaced and min(map(len, sides)) > 1 and _unlike(columns, sources + targets):
        sources, targets = sides  # "English" may head the words, and "Chinese" their examples
    if sources == targets and len(sources) == 2:  # no header: English shows itself, or order rules
        codes = [side.code for side in languages]
        english = [sum(bool(_ENGLISH.search(cell)) for cell in columns[c]) for c in sources]
        side = int(codes[1] == "en")
        swap = "en" in codes and english[1 - side] > 2 * english[side] + 1
        return Layout(sources[swap], sources[not swap], header)
    sources = [c for c in sources if [c] != targets]
    targets = [c for c in targets if [c] != sources]
    for language, candidates in zip(languages, (sources, targets), strict=True):
        if not candidates:
            raise NmtError(
                "{name} has no column of {language} sentences.", name=name, language=language.name
            )
    for language, candidates in zip(languages, (sources, targets), strict=True):
        if len(candidates) > 1:
            raise NmtError(
                "In {name}, columns {candidates} could each be the {language}. Choose the source "
                "and the target, as with --columns, from: {columns}.",
                name=name,
                candidates=reduce(_and, [str(c + 1) for c in candidates]),
                language=language.name,
                columns="; ".join(labels(rows, header)),
            )
    return Layout(sources[0], targets[0], header)


def _and(first: str, second: str) -> str:
    return Message("{first} and {second}", first=first, second=second)


def _sampled(rows: Sequence[Row], header: Row | None, name: str) -> _Columns:
    body = [row.cells for row in rows if not row.fault and (not header or row.line > header.line)]
    body = [cells for cells in body if sum(map(bool, cells)) > 1]
    if not body:
        raise NmtError(
            "{name} has no row with two sentences. Put each pair on one row, in two columns "
            "divided by a tab, a comma or a semicolon.",
            name=name,
        )
    body = body[:: len(body) // _SAMPLE + 1]
    return [
        [cells[index][:_LONGEST_CELL] if index < len(cells) else "" for cells in body]
        for index in range(median_high(map(len, body)))
    ]


def _candidates(columns: _Columns, languages: Languages, name: str) -> list[list[int]]:
    """For each side, the columns whose cells look like its sentences."""
    chinese = _mostly(columns, lambda cell: len(HAN.findall(cell)) * 5 > len(_LETTER.findall(cell)))
    others = [index for index in _mostly(columns, _LETTER.search) if index not in chinese]
    for pattern in (_NO_SENTENCE, _PINYIN):
        unwanted = _mostly(columns, pattern.search)
        others = [index for index in others if index not in unwanted]
    chinese, others = _varied(columns, chinese), _varied(columns, others)
    if languages.spaced:
        if len(others) < 2:
            raise NmtError(
                "{name} does not have two columns of {languages} sentences.",
                name=name,
                languages=languages.codes,
            )
        return [others, others]
    if not chinese and _mostly(columns, lambda cell: "??" in cell):
        raise NmtError(
            "The Chinese in {name} was saved as question marks. Save it again as CSV UTF-8.",
            name=name,
        )
    if not chinese:
        raise NmtError(
            "{name} has no column of Chinese. For another pair, give its languages.", name=name
        )
    first = columns[chinese[0]]
    # The same words in the other script, or their pinyin, are no rival.
    chinese[1:] = [c for c in chinese[1:] if not _twins(columns[c], first, _same_words)]
    if len(others) > 1:
        others = [c for c in others if not _twins(columns[c], first, is_reading)]
    return [others if side.spaced else chinese for side in languages]


def _by_heading(
    sides: list[list[int]], header: Row | None, languages: Languages
) -> list[list[int]]:
    """Headings settle it if they name both languages, or both roles, or the one open side."""
    cells = header.cells if header else []
    by_language, by_role = (
        [
            [c for c in candidates if c < len(cells) and has_name(cells[c], name)]
            for candidates, name in zip(sides, names, strict=True)
        ]
        for names in (language_names(languages), ROLES)
    )
    for named in (by_language, by_role):
        if all(named):
            return [
                [c for c in own if c in role] or own
                for own, role in zip(named, by_role, strict=True)
            ]
    # Beside "Hanzi" and "Example", a "Translation" could be that of either.
    if any(len(own) > 1 and not side.spaced for own, side in zip(sides, languages, strict=True)):
        return sides
    return [a or b or c for a, b, c in zip(by_language, by_role, sides, strict=True)]


def _unlike(columns: _Columns, chosen: list[int]) -> bool:
    """Whether one of two columns holds single words, and the other sentences."""
    lengths = [
        median_high(len(HAN.findall(cell)) / 1.5 or len(cell.split()) for cell in columns[place])
        for place in chosen
    ]
    stopped = [place for place in _mostly(columns, _STOP.search) if place in chosen]
    return len(chosen) == 2 and (len(stopped) == 1 or max(lengths) > _UNLIKE * min(lengths))


def _mostly(columns: _Columns, test: Callable[[str], object]) -> list[int]:
    return [
        i for i, cells in enumerate(columns) if 2 * sum(bool(test(c)) for c in cells) >= len(cells)
    ]


def _varied(columns: _Columns, found: list[int]) -> list[int]:
    """A column of labels (a level, a language code, an instruction) repeats itself."""
    variety = {index: len(set(columns[index])) for index in found}
    most = max(variety.values(), default=0)
    return [i for i in found if 3 * variety[i] > most and (variety[i] > 1 or most == 1)]


def _twins(column: list[str], chinese: list[str], alike: Callable[[str, str], bool]) -> bool:
    rows = list(zip(column, chinese, strict=True))[:30]
    return 2 * sum(alike(*row) for row in rows) > len(rows)


def _same_words(one: str, other: str) -> bool:
    return simplify(one) == simplify(other)
