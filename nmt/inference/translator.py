"""Text in, `Translation` out."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from nmt.config import DEFAULT_BEAM, MAX_WORDS
from nmt.errors import NmtError
from nmt.inference.core import Core, Input, Prefix, check_beam, check_text
from nmt.results import Sentence, Translation
from nmt.storage import checkpoint, store
from nmt.storage.checks import MISFIT
from nmt.text.language import Chunk

_BATCH_WORDS = 2000  # source words times the beam, in one search


class Translator:
    """A loaded model. Get one from `load`. Threads may share it."""

    def __init__(self, core: Core) -> None:
        self.core = core

    @classmethod
    def load(cls, model: str | Path | None = None) -> "Translator":
        """Open a model by its name or its folder; by default, the active one."""
        folder = store.find(model)
        stored = checkpoint.load(folder)
        with checkpoint.reading(folder):
            return build(stored)

    def translate(self, text: str, beam: int = DEFAULT_BEAM, *, prefix: str = "") -> Translation:
        """Raises `NmtError` for text that cannot be translated.

        A beam of 1 is greedy. The first sentence's translation is made to begin with `prefix`.
        """
        [result] = self.translate_all([text], beam, prefix=prefix)
        if isinstance(result, NmtError):
            raise result
        return result

    def translate_all(
        self, texts: Iterable[str], beam: int = DEFAULT_BEAM, *, prefix: str = ""
    ) -> list[Translation | NmtError]:
        """Many texts at once, which is faster. A bad text's error stands in its place."""
        check_beam(beam)
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise NmtError("translate_all takes a list of texts. For one text, use translate.")
        read = [(text, self._read(text, prefix)) for text in texts]
        sentences = [each for _, found in read if isinstance(found, list) for each in found]
        done = iter(self._search(sentences, beam))
        separator = self.core.vocabulary.target.separator
        results: list[Translation | NmtError] = []
        for text, found in read:
            if isinstance(found, NmtError):
                results.append(found)
            else:
                own = [next(done) for _ in found]
                results.append(Translation(text, separator.join(s.text for s in own), own))
        return results

    def align(self, source: Sequence[str], target: Sequence[str]) -> list[int]:
        """For each target word, the source word that the model attends to if made to write it."""
        core, vocabulary = self.core, self.core.vocabulary
        if not core.config.attention:
            raise NmtError("This model has no attention, so it cannot link words.")
        if any(
            isinstance(words, str | bytes) or not isinstance(words, Iterable)
            for words in (source, target)
        ):
            raise NmtError("align takes two lists of words. Split each sentence first.")
        source, target = (list(map(check_text, words)) for words in (source, target))
        if not source or not target:
            raise NmtError("Both the source words and the target words are needed.")
        if max(len(source), len(target)) > MAX_WORDS:
            raise NmtError("A sentence can have {limit} words at most.", limit=MAX_WORDS)
        if vocabulary.source.might_be("".join(target)) > vocabulary.source.might_be(
            "".join(source)
        ):
            raise NmtError(
                "The {language} stands second. Put the source words first.",
                language=vocabulary.source.name,
            )
        pieces = vocabulary.pieces
        # A given word may be several to the model, and then has the sum of their weights.
        read = [[part.text for part in vocabulary.split(word)] or [word] for word in source]
        encoded = vocabulary.encode([part for parts in read for part in parts])
        # And several may be one, as "4.9 billion" is. They then share its link.
        phrases: list[list[str]] = []
        for word in target:
            if phrases and " ".join([*phrases[-1], word]) in encoded.offered:
                phrases[-1].append(word)
            else:
                phrases.append([word])
        spelled = []
        for word in map(" ".join, phrases):
            parts = vocabulary.target.chunks(pieces.recase(word, encoded.offered)) or [Chunk("-")]
            parts[0] = parts[0]._replace(spaced=parts[0].text[0] not in ".,;:!?%)'")
            spelled.append(
                [token for part in parts for token in pieces.encode(part, encoded.offered)]
            )
        forced = core.force([encoded], [token for tokens in spelled for token in tokens])
        attention = np.array([step.attention[0] for step in forced])
        starts = np.cumsum([0, *map(len, read[:-1])])
        rows = np.split(
            np.add.reduceat(attention[:, :-1], starts, axis=1),
            np.cumsum([len(tokens) for tokens in spelled])[:-1],
        )
        links = [int(steps.mean(axis=0).argmax()) for steps in rows]
        return [link for link, phrase in zip(links, phrases, strict=True) for _ in phrase]

    def _read(self, text: str, prefix: str) -> list[tuple[Input, Prefix]] | NmtError:
        try:
            first, *rest = self.core.read(text)
            forced = self.core.spell(prefix, first) if prefix else Prefix()
        except NmtError as error:
            return error
        return [(first, forced), *((given, Prefix()) for given in rest)]

    def _search(self, sentences: list[tuple[Input, Prefix]], beam: int) -> list[Sentence]:
        done: dict[int, Sentence] = {}

        def search(batch: list[int]) -> None:
            inputs, prefixes = zip(*(sentences[index] for index in batch), strict=True)
            results = self.core.search(inputs, beam, prefixes)
            for index, given, forced, found in zip(batch, inputs, prefixes, results, strict=True):
                edit = forced if forced.tokens else None
                done[index] = self.core.sentence(given, found.ended[0], edit)

        lengths = [len(given.words) + 1 for given, _ in sentences]
        batches = list(_batches(lengths, _BATCH_WORDS // beam))
        with ThreadPoolExecutor(2) as threads:
            list((threads.map if len(batches) > 1 else map)(search, batches))
        return [done[index] for index in range(len(sentences))]


def translate_sentences(
    translator: Translator, sentences: Sequence[str], beam: int
) -> list[Sentence | NmtError]:
    """For text that its language has already split. A refused sentence costs no other."""
    check_beam(beam)
    read: list[Input | NmtError] = []
    for sentence in sentences:
        try:
            read.append(translator.core.read_sentence(sentence))
        except NmtError as error:
            read.append(error)
    done = iter(translator._search([(i, Prefix()) for i in read if isinstance(i, Input)], beam))
    return [each if isinstance(each, NmtError) else next(done) for each in read]


def build(model: checkpoint.Model) -> Translator:
    # Only now: TensorFlow takes seconds to import, and a mistake should be told at once.
    from nmt.inference.engine import Engine, halve_threads
    from nmt.model.architectures import create_network

    halve_threads()
    network = create_network(model.config)
    shapes = {weight.path: tuple(weight.shape) for weight in network.trainable_variables}
    if shapes != {name: array.shape for name, array in model.weights.items()}:
        raise ValueError(MISFIT)
    network.assign(model.weights)
    return Translator(Core(Engine(network), model.vocabulary))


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
