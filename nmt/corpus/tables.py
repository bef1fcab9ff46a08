"""From a file's bytes to a table, by its content and never by its name."""

import re
from pathlib import PurePosixPath

from nmt.corpus import delimited, files, records, workbooks
from nmt.corpus.columns import might_hold_pairs
from nmt.corpus.pairs import KEYS, Choices, Row, Table
from nmt.errors import NmtError
from nmt.text.languages import Languages

_JSON = re.compile(r'\s*(?:\[\s*[\[{]|\{\s*")')
_JSON_LINE = re.compile(r'\s*(?:\{.*\}|\[\s*".*\])\s*')
_TMX = re.compile(r"\s*<[^\0]{0,1000}?\btmx\b")
_SUBTITLES = re.compile(r"\s*(?:WEBVTT|\d+\s*\n[\d:,.]+ *-->)")
_TABLES = {".tsv", ".csv", ".json", ".jsonl", ".xlsx", ".parquet", ".tmx", ".srt", ".gz", ".zip"}


def read_table(data: bytes, name: str, languages: Languages, choices: Choices) -> Table:
    members = _members(data, name)
    if len(members) == 2 and _TABLES.isdisjoint(PurePosixPath(m).suffix.lower() for m in members):
        texts = [_decoded(member, name, languages, choices) for member in members.values()]
        if not any(delimited.mostly(delimited.sample_of(t), lambda s: "\t" in s) for t, _ in texts):
            rows = delimited.parallel_rows(texts[0][0], texts[1][0], name)
            encodings = ", ".join(dict.fromkeys(encoding for _, encoding in texts))
            return Table([Row(KEYS, [PurePosixPath(m).name for m in members]), *rows], encodings)
    if len(members) != 1:
        raise NmtError(
            "{name} should hold one file of pairs, but holds: {listed}. Unpack it.",
            name=name,
            listed=", ".join(list(members)[:5]) or "none",
        )
    [content] = members.values()
    if workbooks.is_workbook(content):
        return _sheet(workbooks.sheet_rows(content, name), name, languages, choices.sheet)
    if content.startswith(b"PAR1"):
        return Table(records.parquet_rows(content, name))
    text, encoding = _decoded(content, name, languages, choices)
    return _text_table(text, name)._replace(encoding=encoding)


def sheet_titles(data: bytes, name: str) -> list[str]:
    """The titles of a workbook's sheets. Any other file has none."""
    books = filter(workbooks.is_workbook, _members(data, name).values())
    return [title for book in books for title in workbooks.sheet_rows(book, name)]


def _members(data: bytes, name: str) -> dict[str, bytes]:
    members = files.unpack(files.within_limit(data, name), name)
    # Once more, for a workbook or a gzip file in a zip file.
    return files.unpack(members.popitem()[1], name) if len(members) == 1 else members


def _decoded(data: bytes, name: str, languages: Languages, choices: Choices) -> tuple[str, str]:
    text, encoding = files.decode(data, name, languages, choices.encoding)
    delimited.check_lines(text, name)
    return text, encoding


def _text_table(text: str, name: str) -> Table:
    lines = [line for line in text[:100_000].split("\n") if line.strip()][:200]
    # The lines of an indented JSON list end in commas.
    if len(lines) > 1 and lines[0].strip() != "[" and delimited.mostly(lines, _JSON_LINE.fullmatch):
        return Table(records.json_lines_rows(text))
    if _JSON.match(text):
        return Table(records.json_rows(text, name))
    if _TMX.match(text):
        return Table(records.tmx_rows(text, name))
    if _SUBTITLES.match(text):
        return Table(records.subtitle_rows(text))
    return delimited.text_table(text, name)


def _sheet(
    sheets: dict[str, list[Row]], name: str, languages: Languages, wanted: str | None
) -> Table:
    if wanted is not None:
        titles = [t for t in sheets if t.strip().casefold() == wanted.strip().casefold()]
        if not titles:
            raise NmtError(
                "{name} has no sheet {sheet} with anything on it. Its sheets are: {sheets}.",
                name=name,
                sheet=wanted,
                sheets=", ".join(sheets),
            )
    else:
        titles = [title for title, rows in sheets.items() if might_hold_pairs(rows, languages)]
    if len(titles) > 1:
        raise NmtError(
            "{name} has pairs on several sheets ({sheets}). Choose one, as with --sheet.",
            name=name,
            sheets=", ".join(titles),
        )
    # With no likely sheet, the fullest says what is wrong.
    title = titles[0] if titles else max(sheets, key=lambda t: len(sheets[t]), default="")
    return Table(sheets.get(title, []), sheet=title)
