"""Read sentence pairs from a file, however it was saved."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from nmt.config import MAX_TRAINING_WORDS, MAX_WORDS
from nmt.corpus import files, tables
from nmt.corpus.columns import find_layout
from nmt.corpus.pairs import Corpus, Pair, Row, Skipped
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.characters import HAN
from nmt.text.language import Language
from nmt.text.languages import Languages

_SPREADSHEET_ERRORS = {"#N/A", "#NAME?", "#REF!", "#VALUE!", "#ERROR!"}


def read_corpus(path: Path, languages: str = "zh-en") -> Corpus:
    return parse_corpus(files.read_bytes(path), path.name, languages)


def parse_corpus(data: bytes, name: str, languages: str = "zh-en") -> Corpus:
    members = files.unpack(files.within_limit(data, name), name)
    if len(members) == 1:  # such as a workbook or a gzip file, in a zip file
        members = files.unpack(members.popitem()[1], name)
    chinese = not all(side.spaced for side in Languages.of(languages))
    if len(members) == 2 and len({PurePosixPath(member).stem for member in members}) == 1:
        first, second = (files.decode(member, name, chinese) for member in members.values())
        endings = Row(0, [PurePosixPath(member).suffix for member in members])
        return _corpus([endings, *tables.parallel_rows(first, second, name)], name, languages)
    if len(members) != 1:
        listed = ", ".join(list(members)[:5]) or "none"
        raise NmtError(
            "{name} should hold one file of pairs, but holds: {listed}. Unpack it.",
            name=name,
            listed=listed,
        )
    [content] = members.values()
    if files.is_workbook(content):
        return _from_workbook(tables.sheet_rows(content, name), name, languages)
    return _corpus(tables.text_rows(files.decode(content, name, chinese), name), name, languages)


def _from_workbook(sheets: dict[str, list[Row]], name: str, languages: str) -> Corpus:
    usable = {}
    for title, rows in sheets.items():
        with suppress(NmtError):
            usable[title] = _corpus(rows, name, languages)
    if len(usable) > 1:
        raise NmtError(
            "{name} has pairs on several sheets ({sheets}). Keep one.",
            name=name,
            sheets=", ".join(usable),
        )
    # With no usable sheet, the fullest says why.
    fullest = max(sheets.values(), key=len, default=[])
    return usable.popitem()[1] if usable else _corpus(fullest, name, languages)


def _corpus(table: Iterable[Row], name: str, languages: str) -> Corpus:
    rows = list(table)
    if not rows:
        raise NmtError("{name} is empty.", name=name)
    *columns, header = find_layout(rows, languages, name)
    source, target = Languages.of(languages)
    corpus = Corpus(name, [], [])
    for line, cells, fault in rows:
        if header and (line <= header.line or cells == header.cells):
            continue
        pair = Pair(*(cells[column] if column < len(cells) else "" for column in columns))
        if len(cells) == 1:
            fault = Message("only one column")
        if fault := fault or _fault(pair.source, source) or _fault(pair.target, target):
            corpus.skipped.append(Skipped(line, fault))
        else:
            corpus.pairs.append(pair)
    tables.check_count(len(corpus.pairs), name)
    if not corpus.pairs:
        line, reason = corpus.skipped[0]
        raise NmtError(
            "{name} has no usable pair. On line {line}: {reason}.",
            name=name,
            line=line,
            reason=reason,
        )
    return corpus


def _fault(sentence: str, language: Language) -> str:
    name = language.name
    if not sentence:
        return Message("the {language} is empty", language=name)
    lettered = any(map(str.isalnum, HAN.sub("", sentence))) and sentence not in _SPREADSHEET_ERRORS
    if not (lettered if language.spaced else language.might_be(sentence)):
        return Message("no {language} in the {language} column", language=name)
    if not language.spaced and len(sentence) > MAX_WORDS:
        return Message("more than {limit} characters of Chinese", limit=MAX_WORDS)
    if len(sentence) > 10 * MAX_TRAINING_WORDS or sentence.count(" ") >= MAX_TRAINING_WORDS:
        return Message(
            "the {language} is longer than {limit} words", language=name, limit=MAX_TRAINING_WORDS
        )
    return ""
