"""The attention lab: why the model wrote a sentence, and what it would write if."""

import math

import numpy as np

from nmt.config import DEFAULT_BEAM, MAX_LAB_WORDS
from nmt.errors import NmtError
from nmt.inference.core import Input, Prefix, check_beam
from nmt.inference.search import Hypothesis
from nmt.inference.translator import Translator
from nmt.lab import beam, doubts, occlusion, steps, vectors
from nmt.results import Sentence
from nmt.text.characters import tidy
from nmt.text.pieces import END
from nmt.views.figures.data import Flow

_UNSEEN = 0.005  # a change in a weight that the heatmap's two decimals would not show


class Lab:
    """One sentence and its translation, `sentence`. No method changes it, so threads may share it.

    Steps and source words count from 0. A question that does not apply raises `NmtError`.
    """

    def __init__(self, translator: Translator, text: str, beam: int = DEFAULT_BEAM) -> None:
        check_beam(beam)
        self._core, self._beam = translator.core, beam
        self._input, *rest = self._core.read(text)
        if rest:
            raise NmtError("The lab takes one sentence at a time.")
        if (count := len(self._input.words)) > MAX_LAB_WORDS:
            raise NmtError(
                "This sentence has {count} words, and the lab takes {limit} at most.",
                count=count,
                limit=MAX_LAB_WORDS,
            )
        [self._found] = self._core.search([self._input], beam, [Prefix()])
        self._best = self._found.ended[0]
        self.text = tidy(text)
        self.sentence = self._core.sentence(self._input, self._best)

    def steps(self) -> list[steps.Step]:
        """What the decoder computed at each step, the one that ends the sentence included."""
        return steps.trace(self._core, self._input, self._best)

    def candidates(self) -> list[beam.Candidate]:
        """Every translation that the search finished, the best first."""
        return beam.candidates(self._core, self._input, self._found)

    def tree(self) -> list[beam.Branch]:
        """Every branch that was ever in the beam. A parent stands before its children."""
        return beam.tree(self._core, self._input, self._found)

    def journey(self) -> vectors.Journey:
        """The sentence as words, ids, a mask and vectors."""
        return vectors.journey(self._core, self._input)

    def neighbours(self, word: str) -> list[vectors.Neighbour]:
        """The source words whose embeddings lie nearest to this word's."""
        return vectors.neighbours(self._core, word)

    def occlusion(self) -> occlusion.Occlusion:
        """How far each target word's probability falls when each source word is hidden."""
        return occlusion.occlude(self._core, self._input, self._best, self.sentence)

    def doubts(self) -> doubts.Doubts:
        """The target words that were unlikely, and the source words with almost no attention."""
        return doubts.find(self.sentence)

    def choose(self, step: int, unit: int) -> Sentence:
        """Write `unit`, one of a step's `choices`, at that step, and let the model finish."""
        before = self._before(step)
        if not self._core.can_write(unit, self._input.source):
            raise NmtError("The model cannot write the token {unit} in this sentence.", unit=unit)
        return self._finish(Prefix(tokens=(*before, unit)))

    def begin(self, prefix: str) -> Sentence:
        """Open the translation with these words, and let the model finish."""
        return self._finish(self._spell(prefix))

    def move(self, step: int, word: int) -> Sentence:
        """Put all of one step's attention on a source word, and let the model go on from there."""
        if not self._core.config.attention:
            raise NmtError("This model has no attention, so there is none to move.")
        if not 0 <= word < len(self.sentence.source):
            raise NmtError("There is no source word {word}.", word=word)
        return self._finish(Prefix(tokens=self._before(step)), (step, word))

    def split(self, spaced: str) -> Sentence:
        """Translate the same characters, as the words that the spaces make of them."""
        if self._core.vocabulary.source.spaced:
            raise NmtError("This model's source is written with spaces, so it has no segmentation.")
        parts = tidy(spaced).split()
        read = "".join(self.sentence.source[:-1])
        if "".join(parts) not in (self.text.replace(" ", ""), read.replace(" ", "")):
            raise NmtError("Move, add or remove spaces only. The characters must stay as they are.")
        bare, _ = self._core.vocabulary.source.peel(" ".join(parts))
        given = self._core.encode(list(map(self._core.whole, bare.split())), self._input.margins)
        [found] = self._core.search([given], self._beam, [Prefix()])
        return self._edit(given, found.ended[0], Prefix())

    def force(self, translation: str) -> Sentence:
        """Teacher forcing: the model is fed this translation, whatever it would have written."""
        return forced_with_ending(self, translation)[0]

    def _edit(self, given: Input, best: Hypothesis, prefix: Prefix) -> Sentence:
        """An edit that changes neither the words nor the attention gives the model's own result."""
        new, own = self._core.sentence(given, best, prefix), self.sentence
        same = (new.text, new.source, new.target) == (own.text, own.source, own.target)
        return own if same and np.allclose(new.attention, own.attention, atol=_UNSEEN) else new

    def _spell(self, text: str) -> Prefix:
        prefix = self._core.spell(text, self._input)
        if not prefix.tokens:
            raise NmtError("Type at least one word.")
        return prefix

    def _before(self, step: int) -> tuple[int, ...]:
        if not 0 <= step < len(self._best.tokens):
            raise NmtError("There is no step {step}.", step=step)
        return self._best.tokens[:step]

    def _finish(self, prefix: Prefix, moved: tuple[int, int] | None = None) -> Sentence:
        [found] = self._core.search([self._input], self._beam, [prefix], moved)
        return self._edit(self._input, found.ended[0], prefix)


def flow(lab: Lab) -> Flow:
    """All that the network computed, for a picture of it."""
    encoding, found = lab._core.engine.encode([lab._input.source]), lab.steps()
    forward, backward = np.split(encoding.states[0], 2, axis=-1)
    return Flow(
        lab.sentence,
        encoding.inputs[0],
        forward,
        backward,
        encoding.annotations[0],
        np.array([step.scores for step in found]),
        np.array([step.attention for step in found]),
        np.array([step.context for step in found]),
        np.array([encoding.first_state[0], *(step.state for step in found)]),
        [step.written.label for step in found],
        [step.written.probability for step in found],
    )


def embeddings(lab: Lab, words: list[str]) -> np.ndarray:
    """Of words that the model knows."""
    return vectors.table(lab._core)[[lab._core.vocabulary.words[word] for word in words]]


def forced_with_ending(lab: Lab, translation: str) -> tuple[Sentence, float]:
    """What `Lab.force` gives, and the probability of the step that ends it."""
    prefix = lab._spell(translation)
    tokens, forced = (*prefix.tokens, END), Hypothesis()
    for token, step in zip(tokens, lab._core.force([lab._input.source], tokens), strict=True):
        forced = forced.then(token, step.attention[0], float(step.log_probabilities[0, token]))
    return lab._edit(lab._input, forced, prefix), math.exp(forced.steps[-1])
