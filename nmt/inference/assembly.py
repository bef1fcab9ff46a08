"""From the tokens that search found to a `Sentence`."""

import math

import numpy as np

from nmt.config import ModelConfig
from nmt.directions import Direction
from nmt.directions.direction import Pairing
from nmt.inference.reader import Input, Prefix
from nmt.inference.search import Hypothesis
from nmt.inference.verdict import Judgement, judge
from nmt.results import LINKED, Sentence
from nmt.text.language import Chunk, Language
from nmt.text.markup.carry import restored
from nmt.text.vocabulary import END_MARKER, Vocabulary


def assemble(
    given: Input,
    best: Hypothesis,
    prefix: Prefix | None,
    config: ModelConfig,
    vocabulary: Vocabulary,
    direction: Direction,
) -> tuple[Sentence, Judgement]:
    """Any `prefix` marks the result as edited."""
    pairing, spans = pairing_of(given, best, prefix, vocabulary)
    words, text, target, _ = pairing
    attention = _word_attention(best, spans, len(words) + 1) if config.attention else []
    pairing = pairing._replace(linked=_linked(attention, target, len(words)))
    probabilities = [min(1.0, math.exp(sum(best.steps[s] for s in steps))) for steps in spans]
    judgement = judge(given, best, direction.compare(pairing, vocabulary), config, vocabulary)
    readings = [*direction.readings(pairing, vocabulary), ("", "")]
    own = direction.target_readings(pairing, vocabulary)
    sentence = Sentence(
        text=given.margins.around(text),
        source=[*(word.typed for word in words), END_MARKER],
        target=target,
        attention=attention,
        pinyin=[pinyin for pinyin, _ in readings],
        meanings=[meaning for _, meaning in readings],
        cautions=judgement.cautions,
        probabilities=probabilities,
        confidence=judgement.confidence,
        verdict=judgement.verdict,
        edited=prefix is not None,
        target_pinyin=[pinyin for pinyin, _ in own],
        target_meanings=[meaning for _, meaning in own],
    )
    if given.reading:
        sentence = restored(given.reading, given.stand_ins, sentence)
    return sentence, judgement


def pairing_of(
    given: Input, best: Hypothesis, prefix: Prefix | None, vocabulary: Vocabulary
) -> tuple[Pairing, list[list[int]]]:
    """The words of both sides, not yet linked, and the steps that wrote each target word."""
    words, (source, language) = given.words, vocabulary.languages
    written = vocabulary.pieces.decode(best.tokens, given.source.copies)
    chunks = language.capitalise([chunk for chunk, _ in written], keep=source.foreign(words))
    text, chunks = _as_typed(chunks, prefix.text if prefix else "", language)
    pairing = Pairing(words, text, [chunk.text for chunk in chunks], [[] for _ in words])
    return pairing, [steps for _, steps in written]


def _word_attention(best: Hypothesis, spans: list[list[int]], width: int) -> list[list[float]]:
    """A word that took several steps shows their mean."""
    rows = np.array(best.attention, np.float64)[:, :width]
    return [(rows[s[0]] if len(s) == 1 else rows[s].mean(axis=0)).tolist() for s in spans]


def _linked(attention: list[list[float]], target: list[str], count: int) -> list[list[str]]:
    linked: list[list[str]] = [[] for _ in range(count)]
    for row, column in np.argwhere(np.array(attention, ndmin=2)[:, :count] >= LINKED).tolist():
        linked[column].append(target[row])
    return linked


def _as_typed(target: list[Chunk], prefix: str, language: Language) -> tuple[str, list[Chunk]]:
    """The text and its words, with the capitals and quotation marks that the prefix had."""
    typed = language.chunks(prefix) if prefix else []
    text, head = language.join(target), language.join(typed)
    if text[: len(head)].lower() == head.lower():
        text = prefix + text[len(head) :]
    same = {(place, chunk.text.lower()): chunk for place, chunk in enumerate(typed)}
    return text, [same.get((place, c.text.lower()), c) for place, c in enumerate(target)]
