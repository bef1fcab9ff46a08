"""A glossary as text, with `模型 = model` on each line: reading it, and merging two edits of it."""

from collections.abc import Iterable

import regex

from nmt.corpus import Corpus, Pair, files
from nmt.corpus.pairs import Skipped
from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text.characters import normalise, tidy
from nmt.text.languages import Languages

_LINE = regex.compile(r"(.+?) *[\t=＝]\s*+(.*)|(\S*?\p{Han})[\s,，:：]+(.+)")
_LONGEST = 500  # characters of a line
_SEPARATOR = regex.compile(r'[\t,，;|"<{]')  # of a table's cells, or of XML or JSON
_EQUATION = regex.compile(r'(?=[^=＝]*\p{Han})[^\t,，;|"<{]+?[=＝]')
_ARCHIVES = b"PK\x03\x04", b"\x1f\x8b"


def parse(text: str, name: str = "") -> Corpus:
    """The terms, and the lines that give none."""
    pairs, skipped = [], []
    for number, line in enumerate(text.splitlines(), 1):
        if pair := _pair(line):
            pairs.append(pair)
        elif line.strip():
            skipped.append(
                Skipped(number, Message("it needs a term and its English: 模型 = model"))
            )
    return Corpus(name, pairs, skipped)


def read(data: bytes, name: str, languages: str, encoding: str | None) -> Corpus | None:
    """The terms in a file of such lines. None for any other file, such as a table of pairs."""
    if data.startswith(_ARCHIVES):
        return None
    try:
        text, _ = files.decode(data, name, Languages.of(languages), encoding)
    except NmtError:
        return None  # the reader of pairs names the cause
    votes = 0
    for line in text.splitlines():
        start = line.strip()[:_LONGEST]
        if _EQUATION.match(start):
            votes += 1
        elif _SEPARATOR.search(start):
            votes -= 1
        elif _pair(start):
            votes += 1
    if votes < 0 or not (corpus := parse(text, name)).pairs:
        return None
    return corpus


def as_text(pairs: Iterable[Pair]) -> str:
    return "\n".join(f"{pair.source} = {pair.target}" for pair in pairs)


def by_term(text: str) -> dict[str, str]:
    """Each term's lines. A line that gives no term is listed under its own text."""
    lines: dict[str, list[str]] = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        lines.setdefault(_term(line), []).append(line)
    return {term: "\n".join(own) for term, own in lines.items()}


def replaced(text: str, changes: dict[str, str]) -> str:
    """The text with other lines for these terms. An empty value removes a term."""
    rest, lines = dict(changes), []
    for line in text.splitlines():
        if (term := _term(line.strip())) not in changes:
            lines.append(line)
        elif new := rest.pop(term, ""):
            lines.append(new)
    return "\n".join([*lines, *filter(None, rest.values())])


def merge(base: str, edited: str, stored: str) -> tuple[str, dict[str, str]]:
    """A three-way merge by term. Where both sides changed a term, `edited` wins.

    Also returns the lines of `stored` that lost, by term.
    """
    old, ours, theirs = map(by_term, (base, edited, stored))
    taken, lost = {}, {}
    for term in old | theirs:
        before, our, their = (lines.get(term, "") for lines in (old, ours, theirs))
        if _english(their) in (_english(before), _english(our)):
            continue
        if _english(our) == _english(before):
            taken[term] = their
        elif their:
            lost[term] = their
    return replaced(edited, taken) if taken else edited, lost


def _pair(line: str) -> Pair | None:
    found = _LINE.fullmatch(line.strip()[:_LONGEST])
    sides = list(filter(None, found.groups())) if found else []
    return Pair(*sides) if len(sides) == 2 else None


def _term(line: str) -> str:
    return normalise(tidy(pair.source))[0] if (pair := _pair(line)) else line


def _english(lines: str) -> list[str]:
    """What a term's lines say, however they are spaced."""
    return [pair.target if (pair := _pair(line)) else line for line in lines.splitlines()]
