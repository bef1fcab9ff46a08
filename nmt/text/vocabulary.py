"""A model's vocabularies, and the arrays that they make of a source sentence."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nmt.config import ModelConfig
from nmt.paths import replacing, write_text
from nmt.text import chinese, english, names, numbers
from nmt.text.characters import Word
from nmt.text.language import Chunk, Language
from nmt.text.languages import Languages
from nmt.text.pieces import PAD, UNKNOWN, Pieces, shape_id

FILES = ("vocabulary.json", "pieces.model", chinese.FILE, english.FILE)
END_MARKER = "</s>"  # follows the last source word
RESERVED = ("<pad>", "<unknown>", END_MARKER)  # the first source words and characters
CHARACTERS = 4  # of a word, that the encoder reads
# A gloss word's position: its gloss's rank, its index in that gloss, and whether it ends it.
_RANKS, _INDICES = 6, 4  # later ones count as the last
GLOSS_POSITIONS = _RANKS * _INDICES * 2
# The ends of the names of the weights that have a row for each source word, or each character.
WORD_TABLES = "word_embedding/embeddings", "source_embedding/embeddings"
CHARACTER_TABLES = ("character_embedding/embeddings",)


class SourceIds(NamedTuple):
    """Arrays or tensors for one sentence, or with a leading axis for a batch. 0 is padding."""

    words: Any  # (source,)
    characters: Any  # (source, CHARACTERS)
    glosses: Any  # (source, slots) the embedding that stands for each gloss word
    positions: Any  # (source, slots) where each gloss word stands in the dictionary's entry
    tokens: Any  # (source, slots) the token that pointing at each gloss word writes


class Source(NamedTuple):
    """An encoded sentence."""

    ids: SourceIds
    offered: dict[str, int]  # gloss word -> token
    copies: list[str]  # the gloss words that are no piece, in the order of their tokens


def _position(rank: int, index: int, last: bool) -> int:
    return 2 * (min(rank, _RANKS - 1) * _INDICES + min(index, _INDICES - 1)) + last


def ends_gloss(positions: Any) -> Any:
    """1 where a gloss word is the last of its gloss, or else 0."""
    return positions % 2


def word_table(weights: Mapping[str, np.ndarray]) -> np.ndarray:
    """Of a network's weights, the one that has a row for each source word."""
    return next(array for name, array in weights.items() if name.endswith(WORD_TABLES))


def pad(arrays: Sequence[Any], value: int = PAD) -> np.ndarray:
    """Stack along a new first axis, padding on the right."""
    first = np.asarray(arrays[0])
    shape = (len(arrays), max(map(len, arrays)), *first.shape[1:])
    padded = np.full(shape, value, np.int32)
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return padded


def stack(sources: Sequence[Source]) -> SourceIds:
    return SourceIds(*map(pad, zip(*(source.ids for source in sources), strict=True)))


class Vocabulary:
    """Everything that stands between text and ids. It is stored with the weights."""

    def __init__(
        self,
        source: Language,
        glossed: bool,
        pieces: Pieces,
        words: list[str],
        characters: list[str],
        glossary: Mapping[str, str] | None = None,
    ) -> None:
        """If it is `glossed`, the network sees the glosses in the source's dictionary."""
        self.glossary = glossary or {}
        self.source, self.target = source, pieces.language
        self.glossed = glossed
        self._slots = source.slots if glossed else 1  # one empty slot spares the network a branch
        self.pieces = pieces
        self.words = {word: index for index, word in enumerate(words)}
        self.characters = {character: index for index, character in enumerate(characters)}
        self._describe = lru_cache(50_000)(self._describe_word)

    @property
    def languages(self) -> Languages:
        return Languages(self.source, self.target)

    @classmethod
    def learn(
        cls,
        languages: Languages,
        sources: Iterable[Sequence[str]],
        targets: Collection[list[Chunk]],
        limits: ModelConfig,
    ) -> "Vocabulary":
        words = [word for source in sources for word in source]
        return cls(
            languages.source,
            limits.dictionary,
            Pieces.learn(targets, limits.pieces, languages.target),
            _commonest(map(languages.source.key, words), limits.words),
            _commonest("".join(words), limits.characters),
        )

    @classmethod
    def load(cls, folder: Path, config: ModelConfig) -> "Vocabulary":
        source, target = (language.load(folder) for language in Languages.of(config.languages))
        lists = json.loads((folder / "vocabulary.json").read_text(encoding="utf-8"))
        pieces = Pieces((folder / "pieces.model").read_bytes(), lists["names"], target)
        return cls(source, config.dictionary, pieces, lists["words"], lists["characters"])

    def save(self, folder: Path) -> None:
        lists = {
            "words": list(self.words),
            "characters": list(self.characters),
            "names": sorted(self.pieces.names),
        }
        write_text(folder / "vocabulary.json", json.dumps(lists, ensure_ascii=False))
        with replacing(folder / "pieces.model") as file:
            file.write(self.pieces.model)
        for language in self.languages:
            language.save(folder)

    def extended(self, sources: Iterable[Sequence[str]]) -> "Vocabulary":
        """With the words and characters that are common in `sources` added. Old ids stay."""
        words = [word for source in sources for word in source]
        limits, keys = ModelConfig(), map(self.source.key, words)
        return Vocabulary(
            self.source,
            self.glossed,
            self.pieces,
            list(self.words | dict.fromkeys(_commonest(keys, limits.words))),
            list(self.characters | dict.fromkeys(_commonest("".join(words), limits.characters))),
        )

    def with_terms(self, terms: Mapping[str, str]) -> "Vocabulary":
        return self.with_source(self.source.with_terms(terms)) if terms else self

    def with_source(self, source: Language) -> "Vocabulary":
        lists = list(self.words), list(self.characters)
        return Vocabulary(source, self.glossed, self.pieces, *lists)

    def with_glossary(self, terms: Mapping[str, str]) -> "Vocabulary":
        """A copy in which the network sees each term as an unknown word with one gloss."""
        source = self.source.with_terms(terms)
        lists = list(self.words), list(self.characters)
        return Vocabulary(source, self.glossed, self.pieces, *lists, terms)

    def sized(self, config: ModelConfig) -> ModelConfig:
        sizes = len(self.words), len(self.characters), len(self.pieces)
        return replace(config, words=sizes[0], characters=sizes[1], pieces=sizes[2])

    def split(self, sentence: str) -> list[Word]:
        return self.source.words(sentence)

    def glosses(self, word: str) -> tuple[str, ...]:
        if word in self.glossary:
            return (self.glossary[word],)
        return self.source.entry(word).glosses if self.glossed and word != END_MARKER else ()

    def offer(self, words: Sequence[str]) -> dict[str, int]:
        """The token that writes each gloss word of the sentence."""
        offered: dict[str, int] = {}
        copy = len(self.pieces)
        for word in words:
            for gloss, piece in self._describe(word)[1]:
                if gloss not in offered:
                    offered[gloss] = piece or copy
                    copy += not piece
        return offered

    def encode(self, words: Sequence[str]) -> Source:
        described = [self._describe(word) for word in (*words, END_MARKER)]
        rows = np.array([row for row, _ in described])
        characters = rows[:, 1 : 1 + CHARACTERS]
        glosses, positions = rows[:, -2 * self._slots : -self._slots], rows[:, -self._slots :]
        offered = self.offer(words)
        tokens = np.zeros_like(glosses)
        for row, (_, gloss_words) in zip(tokens, described, strict=True):
            row[: len(gloss_words)] = [offered[gloss] for gloss, _ in gloss_words]
        copies = [gloss for gloss, token in offered.items() if token >= len(self.pieces)]
        return Source(
            SourceIds(rows[:, 0], characters, glosses, positions, tokens), offered, copies
        )

    def _describe_word(self, word: str) -> tuple[np.ndarray, list[tuple[str, int | None]]]:
        """A word's id, characters, glosses and positions in one row, and its glosses' pieces."""
        if not self.glossed and word not in self.words:  # with no gloss, a mark would hide it
            word = word[0] + word[1:].removesuffix(names.SURNAME)
        gloss_words: list[str] = []
        positions: list[int] = []
        verbs = {v.split()[0] for v in self.source.entry(word).verbs}
        values = numbers.glosses(word)
        for rank, sense in enumerate(self.glosses(word)):
            parts = [sense] if sense in (word, *values) else sense.replace("'s", "").split()
            if word in self.glossary:
                parts = sense.split()
            if gloss_words and len(gloss_words) + len(parts) > self._slots:
                break
            gloss_words += parts[: self._slots]
            positions += [
                _position(rank, index, last=index == len(parts) - 1)
                for index in range(len(parts[: self._slots]))
            ]
        # A number is spelled in figures, or the 万 of 1200万 would be translated a second time.
        made = values and values[0][0].isdigit() and not self.source.entry(word).frequency
        spelling = values[0].partition(" ")[0] if made else word
        # The last character often says what kind of thing a word is, so it is always kept.
        if len(spelling) > CHARACTERS:
            spelling = spelling[: CHARACTERS - 1] + spelling[-1]
        pieced = [(part, self.pieces.word_id(part)) for part in gloss_words]
        shaped = [
            piece or shape_id("0" if " " in part else part, part in verbs) for part, piece in pieced
        ]
        if word in self.glossary:  # or the network would write what it learned for the word
            word = RESERVED[UNKNOWN]
            if not self.source.spaced:  # characters have meanings too, as letters do not
                spelling = "\0" * len(spelling)
        fields = (
            ([self.words.get(self.source.key(word), UNKNOWN)], 1),
            ([self.characters.get(character, UNKNOWN) for character in spelling], CHARACTERS),
            (shaped, self._slots),
            (positions, self._slots),
        )
        row = [value for ids, width in fields for value in ids + [PAD] * (width - len(ids))]
        return np.array(row, np.int32), pieced


def _commonest(tokens: Iterable[str], size: int) -> list[str]:
    common = Counter(tokens).most_common(size - len(RESERVED))
    return [*RESERVED, *(token for token, count in common if count >= 3)]
