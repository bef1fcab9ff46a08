"""A language that is written with spaces, and what every language offers."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import regex

from nmt.errors import NmtError
from nmt.locale import Message
from nmt.text import inflection
from nmt.text.characters import HAN, LITERAL, Word, plain, tidy
from nmt.text.dictionary import Dictionary, Entry
from nmt.text.margins import Margins
from nmt.text.numbers import SCALED

_NAMES = {
    "zh": Message("Chinese"),
    "en": Message("English"),
    "fr": Message("French"),
    "de": Message("German"),
    "es": Message("Spanish"),
}
_WORD = regex.compile(rf"{LITERAL}|'s\b|(?=\S)\X", regex.V1)
_STOP = regex.compile(r"(?<=\p{Ll}{3}\.|[?!]) (?=\p{Lu})")  # not after "Mrs."
_ABBREVIATIONS = "Mr|Mrs|Ms|Dr|Prof|St|Mt|Gen|Gov|Sen|Rep|Rev|Capt|Lt|Col|Sgt|vs|cf|e\\.g|i\\.e"
_BEFORE_FIGURES = "No|Fig|Vol|Ch|pp?|ca?|approx|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec"
# Not after a title, an initial or a list's number. A note mark may follow the full stop.
_ENGLISH_STOP = regex.compile(
    rf"(?<=(?:(?<!\b(?:{_ABBREVIATIONS}|[A-HJ-Z])|^[0-9.]{{1,8}}|^[a-zI])\.|[?!])"
    rf"""["'”’)\]\p{{Co}}]{{0,4}}) (?=["'“‘(\[]?[\p{{Lu}}\p{{Co}}]"""
    rf"|(?<!\b(?:{_BEFORE_FIGURES})\. )[0-9])"
)
_SPACED_WORD = regex.compile(r"(?<!\S)[\p{L}--\p{Han}]", regex.V1)
_SHORTEST_STEM = 3  # letters; or "bed" would be "be" with an ending


class Chunk(NamedTuple):
    """A target word or punctuation mark."""

    text: str
    spaced: bool = True  # whether it begins a word; in most languages, a space stands before it


class Language:
    """One side of a model. Nothing outside these classes needs to know which language it is."""

    spaced = True  # whether its writing shows where the words divide
    separator = " "  # between sentences
    slots = 12  # for the gloss words of one of its words
    chrf_order = 6  # characters in the longest n-gram, for fitting a verdict
    bleu_tokenizer = "13a"  # sacreBLEU's name for it
    # In what the decoder wrote: a space or none, then a word or a mark.
    chunk_pattern = regex.compile(rf"( ?)({SCALED}|{LITERAL}|'s\b|\.{{2,}}|(?=\S)\X)", regex.V1)

    def __init__(self, code: str) -> None:
        self.code = code
        self.name = _NAMES.get(code, code)

    def might_be(self, text: str) -> bool:
        """Whether the text's script allows that it is in this language."""
        return not HAN.search(text)

    def length(self, sentence: str) -> int:
        """A rough size that needs no dictionary: its words, or without spaces its characters."""
        return len(sentence.split())

    # As the source

    def reads(self, text: str) -> bool:
        """Whether the text is for a model of this language. A few Chinese words do not matter."""
        han = len(HAN.findall(text))
        return not han or len(_SPACED_WORD.findall(text)) > han

    def check(self, text: str, languages: str) -> None:
        """Refuse text that a model of these `languages` cannot read."""
        if not self.reads(text):
            raise NmtError("This model translates {languages}, not Chinese.", languages=languages)

    def sentences(self, text: str) -> list[str]:
        """Split at line ends and full stops."""
        lines = filter(None, map(tidy, text.splitlines()))
        return [sentence for line in lines for sentence in _STOP.split(line)]

    def peel(self, sentence: str) -> tuple[str, Margins]:
        """What the model is to read of a sentence, and what goes around its translation."""
        return sentence, Margins()

    def words(self, sentence: str) -> list[Word]:
        return [Word(word.lower(), word) for word in _WORD.findall(plain(tidy(sentence)))]

    def term(self, text: str) -> str:
        """The form in which a glossary holds a term."""
        return plain(text).lower()

    def key(self, word: str) -> str:
        """The form by which the network's vocabulary knows a word."""
        return word

    def entry(self, word: str) -> Entry:
        return Entry()

    def foreign(self, words: Iterable[Word]) -> set[str]:
        """The words that are written in another script, whose case a translation must keep."""
        return set()

    # As the target

    def chunks(self, sentence: str) -> list[Chunk]:
        found = self.chunk_pattern.findall(" " + tidy(plain(sentence)))
        return [Chunk(text, bool(gap)) for gap, text in found]

    def join(self, chunks: Sequence[Chunk]) -> str:
        return "".join(" " * chunk.spaced + chunk.text for chunk in chunks).strip()

    def simplified(self, sentence: str) -> str:
        """In simplified characters, for a language that has two scripts."""
        return sentence

    def capitalise(self, sentence: list[Chunk], keep: Container[str]) -> list[Chunk]:
        """Give each sentence's first word its capital, unless it is among those to `keep`."""
        result, opening = [], True
        for before, chunk in zip([Chunk(""), *sentence], sentence, strict=False):
            word = chunk.text
            if word[0].isalnum():
                if opening and word.islower() and word not in keep:
                    chunk = chunk._replace(text=word[0].upper() + word[1:])
                opening = False
            elif word in ("?", "!") or (word == "." and "." not in before.text):  # not "p.m."
                opening = True
            elif word == '"' and not chunk.spaced and before.text in ("?", "!"):
                opening = False  # "Why?" he asked.
            result.append(chunk)
        return result

    def inflect(self, stem: str, ending: str) -> str:
        """Join a stem and an English ending. Another language can use some, such as its -s."""
        return inflection.by_rule(stem, ending)

    def mended(self, stem: str, letters: str) -> str:
        """A word whose last piece is spelled like an ending."""
        return stem + letters

    def stems(self, word: str, known: Container[str]) -> Iterator[tuple[str, str]]:
        """Each `known` stem, with the ending by which `inflect` turns it into this word."""
        for stem, ending in self._guesses(word):
            if len(stem) >= _SHORTEST_STEM and stem in known and self.inflect(stem, ending) == word:
                yield stem, ending

    def _guesses(self, word: str) -> Iterable[tuple[str, str]]:
        return inflection.cuts(word)

    # What a model stores of it

    @property
    def dictionary(self) -> Dictionary:
        return Dictionary()

    def with_terms(self, terms: Mapping[str, str]) -> Self:
        """A copy in which each term is one word, with its translation as the first gloss."""
        return self

    def with_entries(self, entries: Mapping[str, Entry]) -> Self:
        return self

    def with_dictionary(self, dictionary: Dictionary) -> "Language":
        return self

    def load(self, folder: Path) -> "Language":
        return self

    def save(self, folder: Path) -> None:
        pass


class English(Language):
    def sentences(self, text: str) -> list[str]:
        lines = filter(None, map(tidy, text.splitlines()))
        return [sentence for line in lines for sentence in _ENGLISH_STOP.split(line)]

    def mended(self, stem: str, letters: str) -> str:
        return inflection.mended(stem, letters)

    def inflect(self, stem: str, ending: str) -> str:
        return inflection.inflect(stem, ending)

    def _guesses(self, word: str) -> Iterable[tuple[str, str]]:
        return inflection.guesses(word)


ENGLISH = English("en")  # the language of the glosses
