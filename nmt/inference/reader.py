"""From text to what a network reads: a source sentence's words, and a user's target words."""

from typing import NamedTuple

from nmt.config import MAX_WORDS
from nmt.errors import NmtError
from nmt.text.characters import Word, tidy
from nmt.text.margins import Margins
from nmt.text.markup.placeholders import PLACEHOLDER
from nmt.text.markup.reading import Reading
from nmt.text.markup.segments import Segment
from nmt.text.vocabulary import Source, Vocabulary


class Input(NamedTuple):
    """A sentence, ready for the network."""

    words: list[Word]
    source: Source
    margins: Margins
    reading: Reading | None = None  # if it has placeholders
    stand_ins: tuple[str, ...] = ()  # the words that the network reads for them

    @property
    def typed(self) -> list[str]:
        """The words as the user typed them, placeholders too."""
        pieces = self.reading.pieces if self.reading else []
        texts = {word: piece.text for word, piece in zip(self.stand_ins, pieces, strict=True)}
        return [texts.get(word.typed, word.typed) for word in self.words]

    def with_stand_ins(self, text: str) -> str:
        """A user's text, with the sentence's placeholders as the network knows them."""
        pieces = self.reading.pieces if self.reading else []
        for word, piece in zip(self.stand_ins, pieces, strict=True):
            text = text.replace(piece.text, word, 1) if word and piece.text else text
        return text


class Prefix(NamedTuple):
    """Target words that a user gave."""

    text: str = ""
    tokens: tuple[int, ...] = ()


class Reader:
    """Each method raises `NmtError` for text that cannot be translated."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary

    def sentences(self, text: str) -> list[str]:
        if not tidy(check_text(text)):
            raise NmtError("There is no text to translate.")
        source = self.vocabulary.source
        source.check(text, self.vocabulary.languages.codes)
        return source.sentences(text)

    def read_sentence(self, sentence: str) -> Input:
        reading, stand_ins = None, []
        if PLACEHOLDER.search(_short(sentence)):
            reading = Reading(Segment.of(sentence))
            stand_ins = reading.stand_ins(numbers=False)  # there is no second try
            sentence = tidy(reading.spelled(stand_ins)[0])
        bare, margins = self.vocabulary.source.peel(sentence)
        given = self.encode(self.vocabulary.split(bare), margins)
        return given._replace(reading=reading, stand_ins=tuple(stand_ins))

    def encode(self, words: list[Word], margins: Margins) -> Input:
        _check_count(len(words))
        return Input(words, self.vocabulary.encode([word.text for word in words]), margins)

    def whole(self, typed: str) -> Word:
        """As one word, whether or not the dictionary has it."""
        return Word("".join(part.text for part in self.vocabulary.split(typed)), typed)

    def spell(self, text: str, given: Input) -> Prefix:
        """A user's target words, as the model would write them."""
        pieces, source = self.vocabulary.pieces, given.source
        text = given.with_stand_ins(given.margins.within(_short(check_text(text))))
        typed = self.vocabulary.target.chunks(text)
        _check_count(len(typed))
        spelled = (
            pieces.encode(chunk, source.offered)
            for chunk in pieces.uncapitalise(typed, source.offered)
        )
        tokens = tuple(token for word in spelled for token in word)
        _check_count(len(tokens) // 3)  # a word of an unknown script takes many steps
        return Prefix(tidy(text), tokens)


def check_text(text: object) -> str:
    """An empty cell of a table arrives as None, or from pandas as nan."""
    if not isinstance(text, str):
        raise NmtError("Expected text, not {value}.", value=repr(text)[:40])
    return text


def _short(sentence: str) -> str:
    """Counting characters before words keeps a refusal quick."""
    if len(sentence) > 25 * MAX_WORDS:
        raise NmtError(
            "A sentence is far past the limit of {limit} words. Split it.", limit=MAX_WORDS
        )
    return sentence


def _check_count(words: int) -> None:
    if words > MAX_WORDS:
        raise NmtError(
            "A sentence has {words} words, and the limit is {limit}. Split it.",
            words=words,
            limit=MAX_WORDS,
        )
