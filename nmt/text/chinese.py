"""Chinese: a dictionary and a segmenter find its words, and no spaces join them."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import regex

from nmt.errors import NmtError
from nmt.text import margins, pinyin
from nmt.text.characters import HAN, LITERAL, Word, normalise, simplify, tidy
from nmt.text.dictionary import TERM, Dictionary, Entry
from nmt.text.language import Chunk, Language
from nmt.text.margins import Margins

if TYPE_CHECKING:
    from nmt.text.segmenter import Segmenter

FILE = "lexicon.tsv.gz"
_TERM_FREQUENCY = 3000  # enough to win against the words beside it
_STOP = r"(?:[。｡！？!?]|(?<=\p{Han})[.．](?![.．A-Za-z0-9]))"
# A title and an address stay whole, whatever marks they hold.
_MARK = regex.compile(
    rf"""《[^《》]{{0,30}}》|{LITERAL}|(?<stop>{_STOP})|(?<quote>[“”「」"＂])""", regex.V1
)
_CLOSERS = regex.compile("[。｡！？!?”’」』）)]*")
_SHORT_QUOTATION = regex.compile('[^“”「」"＂]{0,80}[”」"＂]')
_HALF_WIDTH = regex.compile(r"(?<=[\p{Han}」』”]) ?([,?!:;]|\.$) ?")
_FULL_WIDTH, _CURLY = str.maketrans(",?!:;.", "，？！：；。"), str.maketrans("「」『』", "“”‘’")
_NEEDLESS_SPACE = regex.compile(r"(?<![\p{Latin}\d]) | (?![\p{Latin}\d])")


class Chinese(Language):
    spaced = False
    separator = ""
    chrf_order = 3
    bleu_tokenizer = "zh"
    chunk_pattern = regex.compile(r"( ?)(\S+)")  # the decoder writes a space before each word

    def __init__(self, code: str = "zh", dictionary: Dictionary | None = None) -> None:
        """A stored model has its own `dictionary`. A new one gets CC-CEDICT, when it needs it."""
        super().__init__(code)
        self._dictionary = dictionary

    def __reduce__(self) -> tuple[type[Self], tuple[str, Dictionary]]:
        return type(self), (self.code, self.dictionary)  # jieba cannot be pickled

    @property
    def dictionary(self) -> Dictionary:
        if self._dictionary is None:
            from nmt.text.cedict import build_dictionary

            self._dictionary = build_dictionary()
        return self._dictionary

    @cached_property
    def _segmenter(self) -> "Segmenter":
        from nmt.text.segmenter import Segmenter  # jieba is slow to load

        return Segmenter(self.dictionary)

    def might_be(self, text: str) -> bool:
        return bool(HAN.search(text))

    def length(self, sentence: str) -> int:
        return len(sentence)

    def reads(self, text: str) -> bool:
        return self.might_be(text)

    def check(self, text: str, languages: str) -> None:
        if not self.might_be(text):
            raise NmtError("There is no Chinese in this text. Type characters, such as 你好.")

    def sentences(self, text: str) -> list[str]:
        """Split at line ends and full stops. A stretch with no Chinese joins its neighbour."""
        sentences: list[str] = []
        for line in text.splitlines():
            gap = " "
            for part in _parts(tidy(line)):
                if sentences and not (HAN.search(part) and HAN.search(sentences[-1])):
                    sentences[-1] += gap + part
                else:
                    sentences.append(part)
                gap = ""
        return [sentence.strip() for sentence in sentences]

    def peel(self, sentence: str) -> tuple[str, Margins]:
        return margins.peel(sentence)

    def words(self, sentence: str) -> list[Word]:
        return self._segmenter.split(sentence)

    def term(self, text: str) -> str:
        return normalise(text)[0]

    def entry(self, word: str) -> Entry:
        return self.dictionary.entry(word)

    def foreign(self, words: Iterable[Word]) -> set[str]:
        return {word.text for word in words if not HAN.search(word.text)}

    def chunks(self, sentence: str) -> list[Chunk]:
        """The words as typed, so that a model writes its corpus's script and punctuation."""
        return [Chunk(word.typed) for word in self.words(sentence)]

    def join(self, chunks: Sequence[Chunk]) -> str:
        return _NEEDLESS_SPACE.sub("", super().join(chunks))

    def simplified(self, sentence: str) -> str:
        """With the mainland's characters and punctuation."""
        text = _HALF_WIDTH.sub(lambda mark: mark[1].translate(_FULL_WIDTH), simplify(sentence))
        if "著" in text:  # which is also written for 着
            same = [word.text if "着" in word.text else word.typed for word in self.words(text)]
            text = self.join(list(map(Chunk, same)))
        return text.translate(_CURLY)

    def capitalise(self, sentence: list[Chunk], keep: Container[str]) -> list[Chunk]:
        return sentence

    def stems(self, word: str, known: Container[str]) -> Iterator[tuple[str, str]]:
        return iter(())

    def with_terms(self, terms: Mapping[str, str]) -> Self:
        entries = {}
        for term, english in terms.items():
            old, gloss = self.entry(term), english.replace("/", " ").lstrip("> ")  # a row's marks
            entries[term] = Entry(
                frequency=max(_TERM_FREQUENCY, self._segmenter.frequency_to_join(term)),
                kind=TERM,
                pinyin=pinyin.joined(self.entry(word.text).pinyin for word in self.words(term)),
                glosses=tuple(dict.fromkeys((gloss, *old.glosses))),
                meaning="; ".join(filter(None, (english, old.meaning))),
                verbs=old.verbs,
            )
        return self.with_entries(entries)

    def with_entries(self, entries: Mapping[str, Entry]) -> Self:
        return self.with_dictionary(self.dictionary.with_entries(entries))

    def with_dictionary(self, dictionary: Dictionary) -> Self:
        return type(self)(self.code, dictionary)

    def load(self, folder: Path) -> Self:
        return type(self)(self.code, Dictionary.load(folder / FILE))

    def save(self, folder: Path) -> None:
        self.dictionary.save(folder / FILE)


def _parts(line: str) -> Iterator[str]:
    """Cut after each full stop and the marks that close with it.

    A short quotation that opens in mid-sentence is not cut, so its marks stay in one sentence.
    """
    start, place, quoting, held = 0, 0, False, False
    while mark := _MARK.search(line, place):
        place = mark.end()
        if mark["quote"]:
            quoting = mark[0] in "“「" or (mark[0] in '"＂' and not quoting)
            opens_sentence = not HAN.search(line, start, place)
            held = quoting and not opens_sentence and bool(_SHORT_QUOTATION.match(line, place))
        elif mark["stop"]:
            place = _past_closers(line, place)
            if quoting and line[place : place + 1] in ('"', "＂"):
                place, quoting = _past_closers(line, place + 1), False
            quoting = quoting and set("”」").isdisjoint(line[mark.end() : place])
            if not (held and quoting):
                yield line[start:place]
                start = place
    if start < len(line):
        yield line[start:]


def _past_closers(line: str, place: int) -> int:
    return closers.end() if (closers := _CLOSERS.match(line, place)) else place
