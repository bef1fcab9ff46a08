"""What is known of each Chinese word: its frequency, its reading and its English."""

import gzip
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import regex

from nmt.paths import replacing
from nmt.text import names, numbers
from nmt.text.characters import LITERAL
from nmt.text.pinyin import joined

_LITERAL = regex.compile(LITERAL, regex.V1)
_SYMBOL = regex.compile(r"\p{S}")
_VERB = ">"  # before a stored gloss
# Marked as vulgar, or slang for what a class need not meet beside "little brother".
_VULGAR = regex.compile(
    r"\([^()]*\b(?:vulgar|curse|offensive|taboo word|slur)\b|\b(?:fuck\w*|cunt|shit\w*|bitch|whore"
    r"|slut|penis|vagina|testicles?|dick|booby|boobs|tits?|masturbat\w+)\b"
    r"|\((?:slang|coll\.|euph\.|euphemism)\).*\b(?:prostitute|anus|sex\w*|breasts?|genitals?)\b"
)


class Entry(NamedTuple):
    """What is known of a word. `glosses` are short English senses, the likeliest first."""

    frequency: int = 0
    kind: str = ""  # "noun", "name", "verb", "adjective" or nothing
    pinyin: str = ""
    glosses: tuple[str, ...] = ()
    meaning: str = ""
    verbs: tuple[str, ...] = ()  # among the glosses


def is_vulgar(sense: str) -> bool:
    return bool(_VULGAR.search(sense))


def _row(e: Entry) -> str:
    glosses = "/".join(_VERB * (gloss in e.verbs) + gloss for gloss in e.glosses)
    return f"{e.frequency}\t{e.kind}\t{e.pinyin}\t{glosses}\t{e.meaning}"


class Dictionary:
    def __init__(self, rows: Mapping[str, str] | None = None) -> None:
        # Rows stay text until asked for: parsing all 120,000 would slow every start.
        self._rows = dict(rows or {})

    @classmethod
    def load(cls, path: Path) -> "Dictionary":
        lines = gzip.decompress(path.read_bytes()).decode("utf-8").split("\n")
        return cls(dict(line.split("\t", 1) for line in lines))

    def save(self, path: Path) -> None:
        text = "\n".join(f"{word}\t{row}" for word, row in self._rows.items())
        with replacing(path) as file:
            file.write(gzip.compress(text.encode("utf-8"), compresslevel=6, mtime=0))

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __contains__(self, word: object) -> bool:
        return word in self._rows

    def frequencies(self) -> dict[str, int]:
        return {word: int(row.partition("\t")[0]) for word, row in self._rows.items()}

    def with_entries(self, entries: Mapping[str, Entry]) -> "Dictionary":
        return Dictionary(self._rows | {word: _row(entry) for word, entry in entries.items()})

    def entry(self, word: str) -> Entry:
        """Numbers, words of an alphabet and symbols are their own gloss."""
        entry = Entry()
        if row := self._rows.get(word):
            frequency, kind, pinyin, glosses, meaning = row.split("\t")
            marked = glosses.split("/") if glosses else []
            senses = tuple(sense.removeprefix(_VERB) for sense in marked)
            verbs = tuple(sense[1:] for sense in marked if sense[0] == _VERB)
            entry = Entry(int(frequency), kind, pinyin, senses, meaning, verbs)
        name = "" if row else self.romanise(names.parts(word))
        if made := numbers.glosses(word) or (name,) * bool(name):
            pinyin = entry.pinyin or joined(self.entry(part).pinyin.lower() for part in word)
            senses = tuple(dict.fromkeys((*made, *entry.glosses)))
            return entry._replace(pinyin=pinyin, glosses=senses, meaning=entry.meaning or made[0])
        if _LITERAL.fullmatch(word) or _SYMBOL.match(word):
            return Entry(glosses=(word,))
        return entry

    def romanise(self, parts: list[str]) -> str:
        """王 and 小明 as "Wang Xiaoming". Nothing, if a character's reading is unknown."""
        if not all(self.entry(character).pinyin for part in parts for character in part):
            return ""
        toned = " ".join(
            "".join(self.entry(character).pinyin for character in part) for part in parts
        )
        return unicodedata.normalize("NFD", toned).encode("ascii", "ignore").decode().title()
