"""Read sentence pairs from a file, however it was saved."""

from pathlib import Path

from nmt.config import MAX_TRAINING_WORDS, MAX_WORDS
from nmt.corpus import files
from nmt.corpus.cells import sentence
from nmt.corpus.columns import chosen_layout, find_layout, labels
from nmt.corpus.pairs import KEYS, Choices, Corpus, Pair, Skipped, Table
from nmt.corpus.tables import read_table
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.characters import HAN
from nmt.text.language import Language
from nmt.text.languages import Languages

AUTOMATIC = Choices()
_SPREADSHEET_ERRORS = {"#N/A", "#NAME?", "#REF!", "#VALUE!", "#ERROR!"}


def read_corpus(path: Path, languages: str = "zh-en", choices: Choices = AUTOMATIC) -> Corpus:
    return parse_corpus(files.read_bytes(path), path.name, languages, choices)


def parse_corpus(
    data: bytes, name: str, languages: str = "zh-en", choices: Choices = AUTOMATIC
) -> Corpus:
    sides = Languages.of(languages)
    return corpus_of(read_table(data, name, sides, choices), name, sides, choices.columns)


def corpus_of(
    table: Table, name: str, languages: Languages, columns: tuple[str, str] | None
) -> Corpus:
    rows = table.rows
    if not rows:
        raise NmtError("{name} is empty.", name=name)
    *places, header = (
        chosen_layout(rows, languages, name, columns)
        if columns
        else find_layout(rows, languages, name)
    )
    pairs, skipped, headings = [], [], list(table.settings)
    for line, cells, damage in rows:
        source, target = (cells[place] if place < len(cells) else "" for place in places)
        pair = Pair(sentence(source, target), sentence(target, source))
        fault = (
            damage
            or (Message("only one column") if len(cells) == 1 else "")
            or _fault(pair.source, languages.source)
            or _fault(pair.target, languages.target)
        )
        if header and (cells == header.cells or (line < header.line and fault and not damage)):
            headings += [line] * (line != KEYS)
        elif header and line < header.line:
            skipped.append(Skipped(line, Message("it stands above the columns' headings")))
        elif fault:
            skipped.append(Skipped(line, fault))
        else:
            pairs.append(pair)
    files.check_count(len(pairs), name)
    if not pairs:
        line, reason = skipped[0] if skipped else (rows[-1].line, Message("only headings"))
        raise NmtError(
            "{name} has no usable pair. On line {line}: {reason}.",
            name=name,
            line=line,
            reason=reason,
        )
    named = labels(rows, header) if header else []
    read = tuple(named[place] if place < len(named) else str(place + 1) for place in places)
    return Corpus(name, pairs, skipped, tuple(headings), table.encoding, table.sheet, read)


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
