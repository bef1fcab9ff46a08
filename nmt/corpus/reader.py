"""Read sentence pairs from a file, however it was saved."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from nmt.config import MAX_TRAINING_WORDS, MAX_WORDS
from nmt.corpus import files, tables
from nmt.corpus.columns import find_layout, language_name
from nmt.corpus.pairs import Corpus, Pair, Row, Skipped
from nmt.errors import NmtError
from nmt.text.characters import HAN

_SPREADSHEET_ERRORS = {"#N/A", "#NAME?", "#REF!", "#VALUE!", "#ERROR!"}


def read_corpus(path: Path, languages: str = "zh-en") -> Corpus:
    return parse_corpus(files.read_bytes(path), path.name, languages)


def parse_corpus(data: bytes, name: str, languages: str = "zh-en") -> Corpus:
    members = files.unpack(files.within_limit(data, name), name)
    if len(members) == 1:  # such as a workbook or a gzip file, in a zip file
        members = files.unpack(members.popitem()[1], name)
    chinese = languages.startswith("zh-")
    if len(members) == 2 and len({PurePosixPath(member).stem for member in members}) == 1:
        first, second = (files.decode(member, name, chinese) for member in members.values())
        endings = Row(0, [PurePosixPath(member).suffix for member in members])
        return _corpus([endings, *tables.parallel_rows(first, second, name)], name, languages)
    if len(members) != 1:
        listed = ", ".join(list(members)[:5]) or "none"
        raise NmtError(f"{name} should hold one file of pairs, but holds: {listed}. Unpack it.")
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
        raise NmtError(f"{name} has pairs on several sheets ({', '.join(usable)}). Keep one.")
    # With no usable sheet, the fullest says why.
    fullest = max(sheets.values(), key=len, default=[])
    return usable.popitem()[1] if usable else _corpus(fullest, name, languages)


def _corpus(table: Iterable[Row], name: str, languages: str) -> Corpus:
    rows = list(table)
    if not rows:
        raise NmtError(f"{name} is empty.")
    *columns, header = find_layout(rows, languages, name)
    source, target = languages.split("-")
    corpus = Corpus(name, [], [])
    for line, cells, fault in rows:
        if header and (line <= header.line or cells == header.cells):
            continue
        pair = Pair(*(cells[column] if column < len(cells) else "" for column in columns))
        if len(cells) == 1:
            fault = "only one column"
        if fault := fault or _fault(pair.source, source) or _fault(pair.target, target):
            corpus.skipped.append(Skipped(line, fault))
        else:
            corpus.pairs.append(pair)
    tables.check_count(len(corpus.pairs), name)
    if not corpus.pairs:
        line, reason = corpus.skipped[0]
        raise NmtError(f"{name} has no usable pair. On line {line}: {reason}.")
    return corpus


def _fault(sentence: str, code: str) -> str:
    if not sentence:
        return f"the {language_name(code)} is empty"
    if code == "zh":
        if not HAN.search(sentence):
            return "no Chinese in the Chinese column"
        return f"more than {MAX_WORDS} characters of Chinese" if len(sentence) > MAX_WORDS else ""
    if not any(map(str.isalnum, HAN.sub("", sentence))) or sentence in _SPREADSHEET_ERRORS:
        return f"no {language_name(code)} in the {language_name(code)} column"
    if len(sentence) > 10 * MAX_TRAINING_WORDS or sentence.count(" ") >= MAX_TRAINING_WORDS:
        return f"the {language_name(code)} is longer than {MAX_TRAINING_WORDS} words"
    return ""
