"""English as a source, for a model that has a dictionary from it into Chinese."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Self

import regex

from nmt.text import margins, numbers
from nmt.text.characters import LITERAL, Word, plain, tidy
from nmt.text.dictionary import TERM, Dictionary, Entry
from nmt.text.inflection import by_rule, cuts
from nmt.text.language import English, Language
from nmt.text.margins import Margins

FILE = "english.tsv.gz"
_MONTHS = {f"{month[:size]}.": month for month in numbers.MONTHS for size in (3, 4) if month[size:]}
_WORD = regex.compile(
    rf"\L<months>(?= [0-9])|{numbers.SCALED}|{LITERAL}|'s\b|\.{{2,}}|(?=\S)\X",
    regex.V1,
    months=list(_MONTHS),
)
_COPIED = regex.compile(rf"{LITERAL}|\p{{S}}.*|\p{{Han}}", regex.V1)
_COMPOUND = regex.compile(r"(?:[0-9]+|[a-z]{2,})(?:-[a-z]{2,})+")
_AGE = "year-old"
_PARTS = regex.compile(rf"{_AGE}|\w+-?")
_ORDINAL = regex.compile(r"([0-9]+)(?:st|nd|rd|th)")
_OPENERS = {*'.?!:"(', "..."}
_COMMON = 20  # uses; a word so common is English, even if it has no Chinese
_SPELLED = regex.compile("[1-9][0-9]{0,2}|[1-9][0-9]00")  # other numbers stay in figures


class SourceEnglish(English):
    """It splits as any spaced language does, until it is given a dictionary."""

    def load(self, folder: Path) -> Language:
        stored = folder / FILE
        return self.with_dictionary(Dictionary.load(stored)) if stored.exists() else self

    def with_dictionary(self, dictionary: Dictionary) -> Language:
        return GlossedEnglish(self.code, dictionary)


class GlossedEnglish(English):
    """Its words keep their capitals, so that a name can be copied. A listed phrase is one word."""

    slots = 6  # a Chinese gloss is one word

    def __init__(self, code: str, dictionary: Dictionary) -> None:
        super().__init__(code)
        self._dictionary = dictionary

    @property
    def dictionary(self) -> Dictionary:
        return self._dictionary

    @cached_property
    def _longest(self) -> dict[str, int]:
        """For each word that begins a phrase, the most words that such a phrase has."""
        phrases = (_WORD.findall(key) for key in self._dictionary if not key.isalpha())
        return {words[0].lower(): len(words) for words in sorted(filter(None, phrases), key=len)}

    def peel(self, sentence: str) -> tuple[str, Margins]:
        return margins.peel_label(sentence)

    def words(self, sentence: str) -> list[Word]:
        text = plain(tidy(sentence))
        shouted, words, opening = text.isupper() and " " in text, [], True
        for typed in self._phrases(text):
            if parts := self._compound(typed):
                words += parts
                opening = False
                continue
            lower = typed.lower()
            # A capital that only opens the sentence is no sign of a name.
            usual = shouted or (opening and typed[1:] == lower[1:])
            ordinary = self._listed(lower).frequency > self._dictionary.stored(typed).frequency
            read = _MONTHS.get(typed) or (lower if usual and ordinary else typed)
            words.append(Word(self._term(lower) or read, typed))
            opening = typed in _OPENERS
        return words

    def _compound(self, word: str) -> list[Word]:
        """The parts of an unlisted compound of plain words, as "13-year", or nothing."""
        if not _COMPOUND.fullmatch(word) or self._listed(word).glosses:
            return []
        parts = [Word(typed.rstrip("-"), typed) for typed in _PARTS.findall(word)]
        return parts * all(own.isdecimal() or self._listed(own).glosses for own, _ in parts)

    def _term(self, word: str) -> str:
        """The user's term of which this is a form, if there is one."""
        forms = word, *(stem for stem, ending in cuts(word) if ending == "s")
        return next(
            (f for f in forms if self._dictionary.is_term(f) and word in (f, by_rule(f, "s"))), ""
        )

    def _phrases(self, text: str) -> Iterator[str]:
        found, first = list(_WORD.finditer(text)), 0
        while first < len(found):
            ahead = found[first : first + self._longest.get(found[first][0].lower(), 1)]
            texts = [text[ahead[0].start() : match.end()] for match in ahead]
            last = max((n for n, t in enumerate(texts) if n and self._is_phrase(t)), default=0)
            yield texts[last]
            first += last + 1

    def _is_phrase(self, text: str) -> bool:
        lower = text.lower()
        return text in self._dictionary or bool(self._term(lower) or self._listed(lower).glosses)

    def key(self, word: str) -> str:
        return word.lower()

    def entry(self, word: str) -> Entry:
        """A number, a word with a capital and an unknown word are among their own glosses."""
        if figures := _figures(word):
            return Entry(glosses=figures)
        entry = (
            self._dictionary.stored(word)
            if word in self._dictionary
            else self._listed(word.lower())
        )
        known = entry.glosses or entry.frequency >= _COMMON
        plain_word = entry.kind == TERM or (word.islower() and known) or word.split("'")[0] == "I"
        if plain_word or not all(map(_COPIED.fullmatch, word.split()[:1])):
            return entry
        lower = self._listed(word.lower())
        own = tuple(dict.fromkeys(entry.glosses + lower.glosses))[: self.slots - len(word.split())]
        return entry._replace(glosses=tuple(dict.fromkeys((*own, word))))

    def _listed(self, word: str) -> Entry:
        """The entry of a word, or else of its stem."""
        if word == _AGE:
            return Entry(1, glosses=("岁",))
        if word in self._dictionary or not word[-1].isalpha():
            return self._dictionary.stored(word)
        stems = (stem for stem, _ in self.stems(word, self._dictionary))
        return self._dictionary.stored(next(stems, word))

    def with_terms(self, terms: Mapping[str, str]) -> Self:
        bare = {
            term.lower(): chinese.replace("/", " ").lstrip("> ") for term, chinese in terms.items()
        }
        return self.with_entries({t: Entry(1, TERM, "", (c,), c) for t, c in bare.items()})

    def with_entries(self, entries: Mapping[str, Entry]) -> Self:
        return self.with_dictionary(self._dictionary.with_entries(entries))

    def with_dictionary(self, dictionary: Dictionary) -> Self:
        return type(self)(self.code, dictionary)

    def save(self, folder: Path) -> None:
        self._dictionary.save(folder / FILE)


def _figures(word: str) -> tuple[str, ...]:
    """The ways to write a number in Chinese: 1,200 as it is, 1.5 million as 150万, 3rd as 第3."""
    if ordinal := _ORDINAL.fullmatch(word):
        return ordinal[1], f"第{ordinal[1]}", *(f"第{n}" for n in _spelled(ordinal[1]))
    if regex.fullmatch(numbers.FIGURE, word):
        return tuple(dict.fromkeys((word, bare := word.replace(",", ""), *_spelled(bare))))
    if not regex.fullmatch(numbers.SCALED, word):
        return ()
    if word.endswith("off"):  # 15% off is 85% of the price
        return (f"{Decimal(100 - int(word.partition('%')[0])) / 10}折",)
    value = numbers.scaled_value(word)
    unit, size = next(
        (u, s) for u, s in (("万亿", 10**12), ("亿", 10**8), ("万", 10**4), ("", 0)) if value >= s
    )
    figure = f"{(value / (size or 1)).normalize():f}"
    return figure + unit, *(spelled + unit for spelled in _spelled(figure))


def _spelled(digits: str) -> tuple[str, ...]:
    import cn2an  # slow to load

    fits = _SPELLED.fullmatch(digits)
    return (str(cn2an.an2cn(digits)), *["两"] * (digits == "2")) if fits else ()
