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
VERB = ">"  # before a stored gloss
_FOLLOWERS = "+"  # a line of its own, between the stored words and their followers
_SHARE_UNIT = 10**6  # a follower's share is stored in millionths
TERM = "term"  # the kind of a user's own word, which is never split
# Marked as vulgar, or slang for what a class need not meet beside "little brother".
_VULGAR = regex.compile(
    r"\([^()]*\b(?:vulgar|curse|offensive|taboo word|slur)\b|\b(?:fuck\w*|cunt|shit\w*|bitch|whore"
    r"|slut|penis|vagina|testicles?|dick|booby|boobs|tits?|masturbat\w+)\b"
    r"|\((?:slang|coll\.|euph\.|euphemism)\).*\b(?:prostitute|anus|sex\w*|breasts?|genitals?)\b"
)


class Entry(NamedTuple):
    """What is known of a word. `glosses` are short English senses, the likeliest first."""

    frequency: int = 0
    kind: str = ""  # "noun", "name", "verb", "adjective", TERM or nothing
    pinyin: str = ""
    glosses: tuple[str, ...] = ()
    meaning: str = ""
    verbs: tuple[str, ...] = ()  # among the glosses


def is_vulgar(sense: str) -> bool:
    return bool(_VULGAR.search(sense))


def _row(e: Entry) -> str:
    glosses = "/".join(VERB * (gloss in e.verbs) + gloss for gloss in e.glosses)
    return f"{e.frequency}\t{e.kind}\t{e.pinyin}\t{glosses}\t{e.meaning}"


class Dictionary:
    def __init__(
        self, rows: dict[str, str] | None = None, followers: Mapping[str, str] | None = None
    ) -> None:
        # Both stay text until asked for: parsing all 120,000 words would slow every start.
        self._rows, self._followers = rows or {}, followers or {}

    @classmethod
    def load(cls, path: Path) -> "Dictionary":
        text = gzip.decompress(path.read_bytes()).decode("utf-8")
        rows, *followers = text.split("\n" + _FOLLOWERS + "\n")
        parts = (part.split("\n") for part in (rows, *followers))
        return cls(*(dict(line.split("\t", 1) for line in lines) for lines in parts))

    def save(self, path: Path) -> None:
        parts = (self._rows, self._followers) if self._followers else (self._rows,)
        text = f"\n{_FOLLOWERS}\n".join("\n".join(map("\t".join, part.items())) for part in parts)
        with replacing(path) as file:
            file.write(gzip.compress(text.encode("utf-8"), compresslevel=6, mtime=0))

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __contains__(self, word: object) -> bool:
        return word in self._rows

    def frequencies(self) -> dict[str, int]:
        return {word: int(row.partition("\t")[0]) for word, row in self._rows.items()}

    def is_term(self, word: str) -> bool:
        return f"\t{TERM}\t" in self._rows.get(word, "")[:20]

    def followers(self, word: str) -> dict[str, float]:
        """The words that often come next, each with its share of all that do."""
        listed = self._followers.get(word, "").split()
        return {w: int(n) / _SHARE_UNIT for w, n in zip(listed[::2], listed[1::2], strict=True)}

    def with_entries(self, entries: Mapping[str, Entry]) -> "Dictionary":
        rows = {word: _row(entry) for word, entry in entries.items()}
        return Dictionary(self._rows | rows, self._followers)

    def with_counts(
        self, frequencies: Mapping[str, int], followers: Mapping[str, Mapping[str, float]]
    ) -> "Dictionary":
        rows = {w: str(frequencies[w]) + row[row.index("\t") :] for w, row in self._rows.items()}
        listed = {
            word: " ".join(f"{other} {int(share * _SHARE_UNIT)}" for other, share in own.items())
            for word, own in followers.items()
        }
        return Dictionary(rows, listed)

    def stored(self, word: str) -> Entry:
        """The word's own row, or an empty entry."""
        if not (row := self._rows.get(word)):
            return Entry()
        frequency, kind, pinyin, glosses, meaning = row.split("\t")
        marked = glosses.split("/") if glosses else []
        senses = tuple(sense.removeprefix(VERB) for sense in marked)
        verbs = tuple(sense[1:] for sense in marked if sense[0] == VERB)
        return Entry(int(frequency), kind, pinyin, senses, meaning, verbs)

    def entry(self, word: str) -> Entry:
        """What is known of a Chinese word. Numbers, Latin words and symbols are their own gloss."""
        entry, row = self.stored(word), word in self._rows
        if not row and (surname := word.removesuffix(names.SURNAME)) != word and surname:
            return self._name([surname])
        if made := numbers.glosses(word):
            pinyin = entry.pinyin or joined(self.entry(part).pinyin.lower() for part in word)
            senses = tuple(dict.fromkeys((*made, *entry.glosses)))
            return entry._replace(pinyin=pinyin, glosses=senses, meaning=entry.meaning or made[0])
        if not row and (name := self._name(names.parts(word))).glosses:
            return name
        if _LITERAL.fullmatch(word) or _SYMBOL.match(word):
            return Entry(glosses=(word,))
        return entry

    def romanise(self, parts: list[str]) -> str:
        """王 and 小明 as "Wang Xiaoming". Nothing, if a character's reading is unknown."""
        toned = " ".join(map("".join, self._syllables(parts)))
        return unicodedata.normalize("NFD", toned).encode("ascii", "ignore").decode().title()

    def _name(self, parts: list[str]) -> Entry:
        if not (name := self.romanise(parts)):
            return Entry()
        pinyin = " ".join(joined(part).capitalize() for part in self._syllables(parts))
        return Entry(pinyin=pinyin, glosses=(name,), meaning=name)

    def _syllables(self, parts: list[str]) -> list[list[str]]:
        """The pinyin of each part of a name. A surname can have its own: 单 is Shàn."""
        place = int(parts[:1] in (["小"], ["老"]))
        spelled = [list(part) for part in parts]
        if spelled[place:] and parts[place] + names.SURNAME in self._rows:
            spelled[place] = [parts[place] + names.SURNAME]
        syllables = [[self.entry(each).pinyin.lower() for each in part] for part in spelled]
        return syllables if all(map(all, syllables)) else []
