"""The one way of a sentence, for the pages, the command, the lab, the lesson and training's checks.

text -> sentences -> words -> search over an engine -> `Sentence`
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import NamedTuple

import numpy as np

from nmt.config import MAX_BEAM, ModelConfig
from nmt.directions import direction_of
from nmt.errors import NmtError
from nmt.inference.assembly import assemble, pairing_of
from nmt.inference.engine import Arrays, Decoding, Engine
from nmt.inference.reader import Input, Prefix, Reader
from nmt.inference.search import Advance, Found, Hypothesis, Task, beam_search, reranked
from nmt.inference.verdict import Judgement
from nmt.results import Sentence
from nmt.text.pieces import END, START, UNWRITABLE
from nmt.text.vocabulary import Source, Vocabulary

_BATCH_WORDS = 2000  # source words times the beam, in one search

# steer(step, decoding, parents, tokens) gives the attention to force at a step, if there is any.
Steer = Callable[[int, Decoding, np.ndarray, np.ndarray], np.ndarray | None]


class Decoded(NamedTuple):
    """A translated sentence, with how it came about."""

    given: Input
    found: Found
    sentence: Sentence
    judgement: Judgement

    @property
    def best(self) -> Hypothesis:
        return self.found.ended[0]


class Core(Reader):
    """One model. Threads may share it."""

    def __init__(self, config: ModelConfig, vocabulary: Vocabulary, engine: Engine) -> None:
        super().__init__(vocabulary)
        self.config, self.engine = config, engine
        self.direction = direction_of(config.languages)
        self.switches = np.ones(config.switches, np.float32)

    def with_vocabulary(self, vocabulary: Vocabulary) -> "Core":
        """The same network, with other terms."""
        return Core(self.config, vocabulary, self.engine)

    def with_switches(self, switches: np.ndarray) -> "Core":
        """The same network, without the parts whose switches are 0."""
        core = self.with_vocabulary(self.vocabulary)
        core.switches = switches
        return core

    def translate(self, sentences: Sequence[str], beam: int) -> list[Decoded | NmtError]:
        """Translate text that is already split. A refused sentence's error stands in its place."""
        read: list[Input | NmtError] = []
        for sentence in sentences:
            try:
                read.append(self.read_sentence(sentence))
            except NmtError as error:
                read.append(error)
        done = iter(self.decode([given for given in read if isinstance(given, Input)], beam))
        return [each if isinstance(each, NmtError) else next(done) for each in read]

    def decode(
        self,
        inputs: Sequence[Input],
        beam: int,
        prefixes: Sequence[Prefix | None] = (),
        steer: Steer | None = None,
    ) -> list[Decoded]:
        """Search in batches. A sentence that has a prefix, even an empty one, counts as edited."""
        check_beam(beam)
        prefixes, done = prefixes or [None] * len(inputs), {}

        def search(batch: list[int]) -> None:
            advance = self._advance([inputs[n].source for n in batch], steer)
            tasks = [self.task(inputs[n], prefixes[n] or Prefix()) for n in batch]
            for n, found in zip(batch, beam_search(advance, tasks, beam), strict=True):
                done[n] = self.assembled(inputs[n], self.ranked(inputs[n], found), prefixes[n])

        batches = list(_batches([len(given.words) + 1 for given in inputs], _BATCH_WORDS // beam))
        with ThreadPoolExecutor(2) as threads:
            list((threads.map if len(batches) > 1 else map)(search, batches))
        return [done[n] for n in range(len(inputs))]

    def force(self, given: Input, prefix: Prefix) -> Decoded:
        """Teacher forcing: the model is fed this whole translation, whatever it would write."""
        tokens, forced = (*prefix.tokens, END), Hypothesis()
        for token, trace in zip(tokens, self.traces([given.source], tokens), strict=True):
            step = float(trace["log_probabilities"][0, token])
            forced = forced.then(token, _attention(trace)[0], step)
        return self.assembled(given, Found([forced], []), prefix)

    def traces(self, sources: Sequence[Source], tokens: Sequence[int]) -> Iterator[Arrays]:
        """Feed each source these tokens, and give the step at which each token was to be chosen."""
        decoding, rows = Decoding(self.engine, sources, self.switches), np.arange(len(sources))
        for previous in (START, *tokens[:-1]):
            yield decoding.advance(rows, np.full(len(rows), previous))

    def encoded(self, sources: Sequence[Source]) -> Arrays:
        """The encoder's trace."""
        return Decoding(self.engine, sources, self.switches).encoded

    def ranked(self, given: Input, found: Found, every: bool = False) -> Found:
        """A translation that keeps more of the sentence goes before a slightly likelier one."""
        if len(found.ended) < 2 or not (weights := self.config.penalties):
            return found

        def penalty(hypothesis: Hypothesis) -> float:
            pairing, _ = pairing_of(given, hypothesis, None, self.vocabulary)
            measures = self.direction.compare(pairing, self.vocabulary).measures
            return sum(weights.get(name, 0) * measure.value for name, measure in measures.items())

        return reranked(found, penalty, every)

    def assembled(self, given: Input, found: Found, prefix: Prefix | None = None) -> Decoded:
        model = self.config, self.vocabulary, self.direction
        return Decoded(given, found, *assemble(given, found.ended[0], prefix, *model))

    def task(self, given: Input, prefix: Prefix) -> Task:
        text = "".join(word.text for word in given.words)
        return Task(
            limit=3 * len(given.words) + 12 + len(prefix.tokens),
            prefix=prefix.tokens,
            barred=self.vocabulary.pieces.continuations if prefix.text else (),  # a whole word
            rules=self.direction.rules(text, given.source, self.vocabulary, len(prefix.tokens)),
        )

    def can_write(self, token: int, source: Source) -> bool:
        return 0 <= token < self.config.pieces + len(source.copies) and token not in UNWRITABLE

    def _advance(self, sources: Sequence[Source], steer: Steer | None) -> Advance:
        decoding, steps = Decoding(self.engine, sources, self.switches), count()

        def advance(parents: np.ndarray, tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            forced = steer(next(steps), decoding, parents, tokens) if steer else None
            trace = decoding.advance(parents, tokens, forced)
            return trace["log_probabilities"], _attention(trace)

        return advance


def check_beam(beam: int) -> None:
    if not isinstance(beam, int | np.integer) or not 1 <= beam <= MAX_BEAM:
        raise NmtError(
            "The beam width must be from 1 to {limit}, not {beam}.", limit=MAX_BEAM, beam=beam
        )


def _attention(trace: Arrays) -> np.ndarray:
    """Rows of no width, for a network that has none."""
    return trace.get("attention", trace["log_probabilities"][:, :0].copy())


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
