"""Chinese words: how a sentence divides into them, and what the dictionary says of each."""

import gzip
import io
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import regex

from nmt.paths import replacing
from nmt.text import compounds
from nmt.text.characters import HAN, LITERAL, Word, normalise, tidy

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba warns of its own escapes and of pkg_resources
    import jieba

_LITERAL = regex.compile(LITERAL, regex.V1)
_SYMBOL = regex.compile(r"\p{S}")
_TERM_FREQUENCY = 3000
_VERB = ">"  # before a stored gloss


class Entry(NamedTuple):
    """What is known of a word. `glosses` are short English senses, the likeliest first."""

    frequency: int = 0
    kind: str = ""  # "noun", "name", "verb", "adjective" or nothing
    pinyin: str = ""
    glosses: tuple[str, ...] = ()
    meaning: str = ""
    verbs: tuple[str, ...] = ()  # among the glosses


def _row(e: Entry) -> str:
    glosses = "/".join(_VERB * (gloss in e.verbs) + gloss for gloss in e.glosses)
    return f"{e.frequency}\t{e.kind}\t{e.pinyin}\t{glosses}\t{e.meaning}"


class Lexicon:
    """A word list with glosses, and a jieba tokenizer that knows these words alone."""

    def __init__(self, rows: Iterable[str]) -> None:
        # Rows stay text until asked for: parsing all 120,000 would slow every start.
        self._rows = dict(row.split("\t", 1) for row in rows)
        counts = {word: row.partition("\t")[0] for word, row in self._rows.items()}
        # Taiwan writes 着 as 著. Offering both lets jieba tell 看著 from 显著.
        self._respelled = {
            other: word
            for word in counts
            if "着" in word and ((other := word.replace("着", "著")) not in counts or word == "着")
        }
        counts |= {other: counts[word] for other, word in self._respelled.items()}
        listing = "".join(f"{word} {count}\n" for word, count in counts.items())
        self._jieba = jieba.Tokenizer()
        # Filled directly: `initialize` would log, and cache in the shared temporary folder.
        self._jieba.FREQ, self._jieba.total = self._jieba.gen_pfdict(io.BytesIO(listing.encode()))
        self._jieba.initialized = True
        mixed = [word for word in counts if "A" <= word[0] <= "Z" or "A" <= word[-1] <= "Z"]
        self._runs = regex.compile(
            rf"\L<mixed>(?![A-Za-z])|(?<han>\p{{Han}}+)|{LITERAL}|…+|\.{{2,}}|—+|(?=\S)\X",
            regex.V1,
            mixed=[word for word in mixed if not HAN.match(word)] or ["T恤"],
        )

    @classmethod
    def of(cls, entries: dict[str, Entry]) -> "Lexicon":
        return cls(f"{word}\t{_row(entry)}" for word, entry in entries.items())

    @classmethod
    def load(cls, path: Path) -> "Lexicon":
        return cls(gzip.decompress(path.read_bytes()).decode("utf-8").split("\n"))

    def save(self, path: Path) -> None:
        text = "\n".join(f"{word}\t{row}" for word, row in self._rows.items())
        with replacing(path) as file:
            file.write(gzip.compress(text.encode("utf-8"), compresslevel=6, mtime=0))

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def with_terms(self, terms: Mapping[str, str]) -> "Lexicon":
        """A copy in which each term is one word, with its English as the first gloss."""
        rows = dict(self._rows)
        for term, english in terms.items():
            old = self.entry(term)
            # Common enough to win against its own parts, and against the words beside it.
            frequency = max(_TERM_FREQUENCY, self._jieba.suggest_freq(term))
            pinyin = "".join(self.entry(word.text).pinyin for word in self.split(term))
            meaning = "; ".join(filter(None, (english, old.meaning)))
            glosses = tuple(dict.fromkeys((english, *old.glosses)))
            rows[term] = _row(Entry(frequency, "", pinyin, glosses, meaning, old.verbs))
        return Lexicon(f"{word}\t{row}" for word, row in rows.items())

    def entry(self, word: str) -> Entry:
        """Numbers, words of an alphabet and symbols are their own gloss."""
        entry = Entry()
        if row := self._rows.get(word):
            frequency, kind, pinyin, glosses, meaning = row.split("\t")
            marked = glosses.split("/") if glosses else []
            senses = tuple(sense.removeprefix(_VERB) for sense in marked)
            verbs = tuple(sense[1:] for sense in marked if sense[0] == _VERB)
            entry = Entry(int(frequency), kind, pinyin, senses, meaning, verbs)
        name = [] if row else compounds.name_parts(word)
        if (
            value := compounds.number_value(word)
            or compounds.time_value(word)
            or self.romanise(name)
        ):
            pinyin = entry.pinyin or "".join(self.entry(part).pinyin for part in word)
            senses = tuple(dict.fromkeys((value, *entry.glosses)))
            return entry._replace(pinyin=pinyin, glosses=senses, meaning=entry.meaning or value)
        if _LITERAL.fullmatch(word) or _SYMBOL.match(word):
            return Entry(glosses=(word,))
        return entry

    def romanise(self, parts: list[str]) -> str:
        """王 and 小明 as "Wang Xiaoming"."""
        toned = " ".join(
            "".join(self.entry(character).pinyin for character in part) for part in parts
        )
        return unicodedata.normalize("NFD", toned).encode("ascii", "ignore").decode().title()

    def split(self, sentence: str) -> list[Word]:
        """The sentence's words. A space always divides."""
        typed = tidy(sentence)
        text, places = normalise(typed)
        spans: list[compounds.Span] = []
        done = 0
        for time in compounds.TIME.finditer(text):
            spans += [*self._spans(text, done, time.start()), time.span()]
            done = time.end()
        spans += self._spans(text, done, len(text))
        return [
            Word(
                self._respelled.get(text[start:end], text[start:end]),
                typed[places[start] : places[end - 1] + 1],
            )
            for start, end in spans
        ]

    def _spans(self, text: str, first: int, last: int) -> Iterator[compounds.Span]:
        spans = []
        for run in self._runs.finditer(text, first, last):
            start = run.start()
            for part in self._jieba.cut(run[0], HMM=False) if run["han"] else [run[0]]:
                spans.append((start, start + len(part)))
                start += len(part)
        return compounds.join_names(text, list(compounds.join_numbers(text, spans)))
