"""The attention lab: why the model wrote a sentence, and what it would write if."""

from collections.abc import Iterable
from typing import Self

import numpy as np

from nmt.config import DEFAULT_BEAM, MAX_LAB_WORDS, RecurrentConfig
from nmt.errors import NmtError
from nmt.inference.core import Decoded, Steer
from nmt.inference.reader import Input, Prefix
from nmt.inference.translator import Translator
from nmt.lab import beam, doubts, occlusion, steering, steps, vectors
from nmt.lab.heads import head_weights, silenced
from nmt.results import Sentence
from nmt.text.characters import tidy
from nmt.views.figures.data import Heads

_UNSEEN = 0.005  # a change in a weight that the heatmap's two decimals would not show


class Lab:
    """One sentence and its translation, `sentence`. No method changes it, so threads may share it.

    Steps and source words count from 0. A question that does not apply raises `NmtError`.
    """

    def __init__(self, translator: Translator, text: str, beam: int = DEFAULT_BEAM) -> None:
        first, *rest = translator.core.sentences(text)
        if rest:
            raise NmtError("The lab takes one sentence at a time.")
        given = _short_enough(translator.core.read_sentence(first))
        self._open(translator, text, beam, *translator.core.decode([given], beam))

    @classmethod
    def of(cls, translator: Translator, text: str, beam: int, decoded: Decoded) -> Self:
        """Open the lab on a sentence that the translator's core has already translated."""
        _short_enough(decoded.given)
        lab = cls.__new__(cls)
        lab._open(translator, text, beam, decoded)
        return lab

    def _open(self, translator: Translator, text: str, beam: int, decoded: Decoded) -> None:
        self.core, self.decoded, self._beam = translator.core, decoded, beam
        self.text, self.sentence = tidy(text), decoded.sentence

    def steps(self) -> list[steps.Step]:
        """What the decoder computed at each step, the one that ends the sentence included."""
        return steps.trace(self.core, self.decoded)

    def candidates(self) -> list[beam.Candidate]:
        """Every translation that the search finished, the best first."""
        return beam.candidates(self.core, self.decoded)

    def tree(self) -> list[beam.Branch]:
        """Every branch that was ever in the beam. A parent stands before its children."""
        return beam.tree(self.core, self.decoded)

    def journey(self) -> vectors.Journey:
        """The sentence as words, ids, a mask and vectors."""
        return vectors.journey(self.core, self.decoded.given)

    def neighbours(self, word: str) -> list[vectors.Neighbour]:
        """The source words whose embeddings lie nearest to this word's."""
        return vectors.neighbours(self.core, word)

    def occlusion(self) -> occlusion.Occlusion:
        """How far each target word's probability falls when each source word is hidden."""
        return occlusion.occlude(self.core, self.decoded)

    def doubts(self) -> doubts.Doubts:
        """The target words that were unlikely, and the source words with almost no attention."""
        return doubts.find(self.sentence)

    def heads(self) -> Heads:
        """A Transformer's attention, for every layer and head."""
        return head_weights(self.core, self.decoded)

    def without_heads(self, heads: Iterable[tuple[str, int, int]]) -> Sentence:
        """Translate with these heads silenced. Each is (part, layer, head), as ("cross", 1, 0)."""
        core = silenced(self.core, heads)
        return self._edit(*core.decode([self.decoded.given], self._beam, [Prefix()]))

    def choose(self, step: int, unit: int) -> Sentence:
        """Write `unit`, one of a step's `choices`, at that step, and let the model finish."""
        before = self._before(step)
        if not self.core.can_write(unit, self.decoded.given.source):
            raise NmtError("The model cannot write the token {unit} in this sentence.", unit=unit)
        return self._finish(Prefix(tokens=(*before, unit)))

    def begin(self, prefix: str) -> Sentence:
        """Open the translation with these words, and let the model finish."""
        return self._finish(self._spell(prefix))

    def move(self, step: int, word: int) -> Sentence:
        """Put all of one step's attention on a source word, and let the model go on from there."""
        if not self.core.config.attention:
            raise NmtError("This model has no attention, so there is none to move.")
        if not 0 <= word < len(self.sentence.source):
            raise NmtError("There is no source word {word}.", word=word)
        return self._finish(Prefix(tokens=self._before(step)), steering.moved(step, word))

    def attend(self, function: steering.Attend) -> Sentence:
        """Translate with your own attention: `function(query, annotations, scores)` gives weights.

        At each step it gets arrays of the shapes (D,), (S, W) and (S,), and returns one of (S,).
        """
        if not (self.core.config.attention and isinstance(self.core.config, RecurrentConfig)):
            raise NmtError("Only a recurrent network with attention can take your own.")
        return self._finish(Prefix(), steering.by_function(function))

    def split(self, spaced: str) -> Sentence:
        """Translate the same characters, as the words that the spaces make of them."""
        if self.core.vocabulary.source.spaced:
            raise NmtError("This model's source is written with spaces, so it has no segmentation.")
        parts = tidy(spaced).split()
        read = "".join(self.sentence.source[:-1])
        if "".join(parts) not in (self.text.replace(" ", ""), read.replace(" ", "")):
            raise NmtError("Move, add or remove spaces only. The characters must stay as they are.")
        own, typed = self.decoded.given, " ".join(parts)
        bare, _ = self.core.vocabulary.source.peel(own.with_stand_ins(typed))
        given = self.core.encode(list(map(self.core.whole, bare.split())), own.margins)
        given = own._replace(words=given.words, source=given.source)
        return self._edit(*self.core.decode([given], self._beam, [Prefix()]))

    def force(self, translation: str) -> Sentence:
        """Teacher forcing: the model is fed this translation, whatever it would have written."""
        return self._edit(self.forced(translation))

    def forced(self, translation: str) -> Decoded:
        """What `force` gives, with how it came about."""
        return self.core.force(self.decoded.given, self._spell(translation))

    def _edit(self, edited: Decoded) -> Sentence:
        """An edit that changes neither the words nor the attention gives the model's own result."""
        new, own = edited.sentence, self.sentence
        same = (new.text, new.source, new.target) == (own.text, own.source, own.target)
        return own if same and np.allclose(new.attention, own.attention, atol=_UNSEEN) else new

    def _spell(self, text: str) -> Prefix:
        prefix = self.core.spell(text, self.decoded.given)
        if not prefix.tokens:
            raise NmtError("Type at least one word.")
        return prefix

    def _before(self, step: int) -> tuple[int, ...]:
        if not 0 <= step < len(self.decoded.best.tokens):
            raise NmtError("There is no step {step}.", step=step)
        return self.decoded.best.tokens[:step]

    def _finish(self, prefix: Prefix, steer: Steer | None = None) -> Sentence:
        return self._edit(*self.core.decode([self.decoded.given], self._beam, [prefix], steer))


def _short_enough(given: Input) -> Input:
    if len(given.words) > MAX_LAB_WORDS:
        raise NmtError(
            "This sentence has {count} words, and the lab takes {limit} at most.",
            count=len(given.words),
            limit=MAX_LAB_WORDS,
        )
    return given
