"""One model's way from a sentence's words to a `Sentence`. The translator and the lab share it."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import regex

from nmt.config import GLOSSED, MAX_BEAM, MAX_WORDS
from nmt.errors import NmtError
from nmt.inference.figures import Figures
from nmt.inference.search import Found, Hypothesis, Task, beam_search
from nmt.locale import Message, listed
from nmt.meanings import explain
from nmt.results import LINKED, Sentence
from nmt.text import omissions
from nmt.text.characters import Word, tidy
from nmt.text.language import Chunk, Language
from nmt.text.margins import Margins
from nmt.text.pieces import END, START, UNWRITABLE
from nmt.text.vocabulary import END_MARKER, Source, Vocabulary

if TYPE_CHECKING:
    from nmt.inference.engine import Engine
    from nmt.model.network import Step

# A source that repeats itself may be translated so. The digits of 2020 or 1000 do not count.
_REPEATS = regex.compile(r"(.{1,29}\D)\1|(\D)\2\2")
_NUMBER = regex.compile(r"[\p{N}两二三四五六七八九十百千万亿]")
_LARGE = regex.compile(r"[\p{N}百千万亿]")  # with nothing to copy, 10亿 is spelled 1,000,000,000
LACKS = Message("The English lacks {words}.")
_LONG = 20  # words; dev BLEU is over 35 on short sentences, and under 14 beyond this
_NAMED = 8  # words at most, in that caution


class Input(NamedTuple):
    """A sentence, ready for the network."""

    words: list[Word]
    source: Source
    margins: Margins


class Prefix(NamedTuple):
    """Target words that a user gave."""

    text: str = ""
    tokens: tuple[int, ...] = ()


class Core:
    def __init__(self, engine: "Engine", vocabulary: Vocabulary) -> None:
        self.engine = engine
        self.vocabulary = vocabulary
        self.config = engine.network.config

    def read(self, text: str) -> list[Input]:
        """The text's sentences. Raises `NmtError` for text that cannot be translated."""
        if not tidy(check_text(text)):
            raise NmtError("There is no text to translate.")
        source = self.vocabulary.source
        source.check(text, self.config.languages)
        return list(map(self.read_sentence, source.sentences(text)))

    def read_sentence(self, sentence: str) -> Input:
        bare, margins = self.vocabulary.source.peel(_short(sentence))
        return self.encode(self.vocabulary.split(bare), margins)

    def encode(self, words: list[Word], margins: Margins) -> Input:
        _check_count(len(words))
        return Input(words, self.vocabulary.encode([word.text for word in words]), margins)

    def whole(self, typed: str) -> Word:
        """As one word, whether or not the dictionary has it."""
        return Word("".join(part.text for part in self.vocabulary.split(typed)), typed)

    def spell(self, text: str, given: Input) -> Prefix:
        """A user's target words, as the model would write them."""
        pieces, source = self.vocabulary.pieces, given.source
        text = given.margins.within(_short(check_text(text)))
        typed = self.vocabulary.target.chunks(text)
        _check_count(len(typed))
        spelled = (
            pieces.encode(chunk, source.offered)
            for chunk in pieces.uncapitalise(typed, source.offered)
        )
        tokens = tuple(token for word in spelled for token in word)
        _check_count(len(tokens) // 3)  # a word of an unknown script takes many steps
        return Prefix(tidy(text), tokens)

    def can_write(self, token: int, source: Source) -> bool:
        return 0 <= token < self.config.pieces + len(source.copies) and token not in UNWRITABLE

    def search(
        self,
        inputs: Sequence[Input],
        beam: int,
        prefixes: Sequence[Prefix],
        moved: tuple[int, int] | None = None,
    ) -> list[Found]:
        tasks = [self._task(*each) for each in zip(inputs, prefixes, strict=True)]
        return beam_search(self.engine.stepper([i.source for i in inputs], moved), tasks, beam)

    def _task(self, given: Input, prefix: Prefix) -> Task:
        pieces, text = self.vocabulary.pieces, "".join(word.text for word in given.words)
        task = Task(
            limit=3 * len(given.words) + 12 + len(prefix.tokens),
            prefix=prefix.tokens,
            barred=pieces.continuations if prefix.text else (),  # it ends with a whole word
            may_repeat=bool(_REPEATS.search(text)),
        )
        if self.config.languages != GLOSSED or not self.config.dictionary:
            return task._replace(may_repeat=True) if _LARGE.search(text) else task
        if not _NUMBER.search(text):
            return task
        figures = Figures(text, given.source, pieces, len(prefix.tokens))
        return task._replace(digits=pieces.digits, allow=figures.allow)

    def _unused_terms(self, given: Input, hypothesis: Hypothesis) -> list[str]:
        """The glossary's terms in the sentence whose English was not written."""
        glossary, offered = self.vocabulary.glossary, given.source.offered
        return [
            word.typed
            for word in given.words
            if any(
                offered[part] not in hypothesis.tokens
                for part in glossary.get(word.text, "").split()
            )
        ]

    def force(self, sources: Sequence[Source], tokens: Sequence[int]) -> Iterator["Step"]:
        """Teacher forcing: the step at which each token was to be chosen."""
        stepper, rows = self.engine.stepper(sources), np.arange(len(sources))
        for previous in (START, *tokens[:-1]):
            yield stepper.advance(rows, np.full(len(rows), previous))

    def sentence(self, given: Input, best: Hypothesis, prefix: Prefix | None = None) -> Sentence:
        """Any `prefix` marks the result as edited."""
        words, config = given.words, self.config
        written = self.vocabulary.pieces.decode(best.tokens, given.source.copies)
        source, language = self.vocabulary.languages
        target = language.capitalise([chunk for chunk, _ in written], keep=source.foreign(words))
        text, target = _as_typed(target, prefix.text if prefix else "", language)
        rows = np.array(best.attention, np.float64)[:, : len(words) + 1]
        # A word that took several steps shows their mean.
        attention = [rows[steps].mean(axis=0).tolist() for _, steps in written]
        aligned: list[list[str]] = [[] for _ in range(len(words) + 1)]
        if config.attention:
            for row, column in np.argwhere(np.array(attention, ndmin=2) >= LINKED):
                aligned[column].append(target[row].text)
        spoken = [word.spoken for word in words]
        explained = [*explain(source, spoken, aligned, [chunk.text for chunk in target]), ("", "")]
        cautions: list[str] = []
        if len(words) > (longest := min(2 * config.usual_words, _LONG)):
            cautions.append(
                Message(
                    "This sentence has {count} words, and the model often errs beyond {usual}. "
                    "Shorter sentences come out better.",
                    count=len(words),
                    usual=longest,
                )
            )
        if best.tokens[-1] != END:
            cautions.append(Message("The model did not end this translation, so it was stopped."))
        confidence = min(1.0, math.exp(best.log_probability / len(best.tokens)))
        verdict = config.verdict(confidence)
        lost = omissions.missing(words, text) if config.languages == GLOSSED else []
        if lost := [*lost, *self._unused_terms(given, best)]:
            cautions.append(Message(LACKS.id, words=listed(lost[:_NAMED])))
            verdict = "fair" if verdict == "good" else verdict
        return Sentence(
            text=given.margins.around(text),
            source=[*(word.typed for word in words), END_MARKER],
            target=[chunk.text for chunk in target],
            attention=attention if config.attention else [],
            pinyin=[pinyin for pinyin, _ in explained],
            meanings=[meaning for _, meaning in explained],
            cautions=cautions,
            probabilities=[
                min(1.0, math.exp(sum(best.steps[step] for step in steps))) for _, steps in written
            ],
            confidence=confidence,
            verdict=verdict,
            edited=prefix is not None,
        )


def check_text(text: object) -> str:
    """An empty cell of a table arrives as None, or from pandas as nan."""
    if not isinstance(text, str):
        raise NmtError("Expected text, not {value}.", value=repr(text)[:40])
    return text


def check_beam(beam: int) -> None:
    if not isinstance(beam, int | np.integer) or not 1 <= beam <= MAX_BEAM:
        raise NmtError(
            "The beam width must be from 1 to {limit}, not {beam}.", limit=MAX_BEAM, beam=beam
        )


def _as_typed(target: list[Chunk], prefix: str, language: Language) -> tuple[str, list[Chunk]]:
    """The text and its words, with the capitals and quotation marks that the prefix had."""
    typed = language.chunks(prefix) if prefix else []
    text, head = language.join(target), language.join(typed)
    if text[: len(head)].lower() == head.lower():
        text = prefix + text[len(head) :]
    same = {(place, chunk.text.lower()): chunk for place, chunk in enumerate(typed)}
    return text, [same.get((place, c.text.lower()), c) for place, c in enumerate(target)]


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
