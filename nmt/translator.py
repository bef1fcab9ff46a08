"""Text in, `Translation` out."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nmt import checkpoint, store
from nmt.config import DEFAULT_BEAM, MAX_BEAM, MAX_WORDS
from nmt.errors import NmtError
from nmt.lexicon import Entry
from nmt.pieces import END, Chunk, capitalise, chunks
from nmt.search import Hypothesis, beam_search
from nmt.text import HAN, Word, split_sentences, tidy
from nmt.translation import Sentence, Translation
from nmt.vocab import END_MARKER, Source, Vocabulary

if TYPE_CHECKING:
    from nmt.engine import Engine

_BATCH_WORDS = 3000  # source words times the beam, in one search


class Translator:
    """A loaded model. Get one from `load`. Threads may share it."""

    def __init__(self, engine: "Engine", vocabulary: Vocabulary) -> None:
        self._engine = engine
        self._vocabulary = vocabulary
        self._config = engine.network.config

    @classmethod
    def load(cls, model: str | Path | None = None) -> "Translator":
        """Open a model by its name or its folder; by default, the active one."""
        folder = store.find(model)
        stored = checkpoint.load(folder)
        with checkpoint.reading(folder):
            return build(stored)

    def translate(self, text: str, beam: int = DEFAULT_BEAM) -> Translation:
        """Raises `NmtError` for text that cannot be translated. A beam of 1 is greedy."""
        [result] = self.translate_all([text], beam)
        if isinstance(result, NmtError):
            raise result
        return result

    def translate_all(
        self, texts: Iterable[str], beam: int = DEFAULT_BEAM
    ) -> list[Translation | NmtError]:
        """Many texts at once, which is faster. A bad text's error stands in its place."""
        if not 1 <= beam <= MAX_BEAM:
            raise NmtError(f"The beam width must be from 1 to {MAX_BEAM}, not {beam}.")
        read = [(text, self._read(text)) for text in texts]
        sentences = [words for _, found in read if isinstance(found, list) for words in found]
        done = iter(self._search(sentences, beam))
        results: list[Translation | NmtError] = []
        for text, found in read:
            if isinstance(found, NmtError):
                results.append(found)
            else:
                own = [next(done) for _ in found]
                results.append(Translation(text, " ".join(s.text for s in own), own))
        return results

    def align(self, source: Sequence[str], target: Sequence[str]) -> list[int]:
        """For each target word, the source word that the model attends to if made to write it."""
        if not self._config.attention:
            raise NmtError("This model has no attention, so it cannot link words.")
        if not source or not target:
            raise NmtError("Both the source words and the target words are needed.")
        if max(len(source), len(target)) > MAX_WORDS:
            raise NmtError(f"A sentence can have {MAX_WORDS} words at most.")
        if any(map(HAN.search, target)) and not any(map(HAN.search, source)):
            raise NmtError("The Chinese stands second. Put the source words first.")
        pieces = self._vocabulary.pieces
        # A given word may be several to the model, and then has the sum of their weights.
        read = [[part.text for part in self._vocabulary.split(word)] or [word] for word in source]
        encoded = self._vocabulary.encode([part for parts in read for part in parts])
        spelled = []
        for word in target:
            parts = chunks(pieces.recase(word, encoded.offered)) or [Chunk("-")]
            parts[0] = parts[0]._replace(spaced=parts[0].text[0] not in ".,;:!?%)'")
            spelled.append(
                [unit for part in parts for unit in pieces.encode(part, encoded.offered)]
            )
        [attention] = self._engine.force([encoded], [[unit for units in spelled for unit in units]])
        starts = np.cumsum([0, *map(len, read[:-1])])
        rows = np.split(
            np.add.reduceat(attention[:, :-1], starts, axis=1),
            np.cumsum([len(units) for units in spelled])[:-1],
        )
        return [int(steps.mean(axis=0).argmax()) for steps in rows]

    def _read(self, text: str) -> list[list[Word]] | NmtError:
        if not tidy(text):
            return NmtError("There is no text to translate.")
        chinese = self._config.chinese
        if chinese and not HAN.search(text):
            return NmtError("There is no Chinese in this text. Type characters, such as 你好.")
        if not chinese and HAN.search(text):
            return NmtError(f"This model translates {self._config.languages}, not Chinese.")
        sentences = []
        for sentence in split_sentences(text, chinese):
            # Counting characters first keeps the refusal quick.
            if len(sentence) > 25 * MAX_WORDS:
                return NmtError(f"A sentence is far past the limit of {MAX_WORDS} words. Split it.")
            words = self._vocabulary.split(sentence)
            if len(words) > MAX_WORDS:
                return NmtError(
                    f"A sentence has {len(words)} words, and the limit is {MAX_WORDS}. Split it."
                )
            sentences.append(words)
        return sentences

    def _search(self, sentences: list[list[Word]], beam: int) -> list[Sentence]:
        done: dict[int, Sentence] = {}
        for batch in _batches([len(words) + 1 for words in sentences], _BATCH_WORDS // beam):
            sources = [self._vocabulary.encode([w.text for w in sentences[i]]) for i in batch]
            limits = [3 * len(sentences[index]) + 12 for index in batch]
            found = beam_search(self._engine.stepper(sources), limits, beam)
            for index, source, best in zip(batch, sources, found, strict=True):
                done[index] = self._sentence(sentences[index], source, best)
        return [done[index] for index in range(len(sentences))]

    def _sentence(self, words: list[Word], source: Source, best: Hypothesis) -> Sentence:
        written = self._vocabulary.pieces.decode(best.units, source.copies)
        copied = {word.text for word in words} if self._config.chinese else set()
        target = capitalise([chunk for chunk, _ in written], keep=copied)
        rows = np.array(best.attention, np.float64)[:, : len(words) + 1]
        # A word that took several steps shows their mean.
        attention = [rows[steps].mean(axis=0).tolist() for _, steps in written]
        lexicon = self._vocabulary.lexicon
        entries = [lexicon.entry(word.text) if lexicon else Entry() for word in words] + [Entry()]
        cautions = []
        if len(words) > 2 * self._config.usual_words:
            cautions.append(
                f"This sentence has {len(words)} words, and the model learned from sentences of up "
                f"to about {self._config.usual_words}. Expect mistakes, or split it."
            )
        if best.units[-1] != END:
            cautions.append("The model did not end this translation, so it was stopped.")
        return Sentence(
            text="".join(" " * chunk.spaced + chunk.text for chunk in target).strip(),
            source=[*(word.typed for word in words), END_MARKER],
            target=[chunk.text for chunk in target],
            attention=attention if self._config.attention else [],
            pinyin=[entry.pinyin for entry in entries],
            meanings=[entry.meaning for entry in entries],
            cautions=cautions,
        )


def build(model: checkpoint.Model) -> Translator:
    # Only now: TensorFlow takes seconds to import, and a mistake should be told at once.
    from nmt.engine import Engine
    from nmt.model.network import Network

    network = Network(model.config)
    network.assign(model.weights)
    return Translator(Engine(network), model.vocabulary)


def _batches(lengths: list[int], size: int) -> Iterator[list[int]]:
    """Indices of like lengths, that come to about `size` with their padding."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and len(batch) * lengths[index] > size:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
