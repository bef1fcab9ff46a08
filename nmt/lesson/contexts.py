"""One word in many sentences, as the encoder sees it in each."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from nmt.corpus import Pair
from nmt.inference.translator import Translator
from nmt.lab.vectors import cosines
from nmt.views.figures.data import Use

_BATCH = 32  # the server would keep the memory that a larger one takes


class Contexts:
    """Holds the annotation of every word of some sentences. Threads may share it."""

    def __init__(self, translator: Translator, pairs: Sequence[Pair]) -> None:
        self._core = translator.core
        self._uses: dict[str, list[Use]] = defaultdict(list)
        distinct = sorted(dict(pairs).items(), key=lambda pair: len(pair[0]))
        for start in range(0, len(distinct), _BATCH):
            self._add(distinct[start : start + _BATCH])

    def _add(self, pairs: Sequence[tuple[str, str]]) -> None:
        inputs = [self._core.read_sentence(source) for source, _ in pairs]
        states = self._core.encoded([given.source for given in inputs])["annotations"]
        for given, (_, english), own in zip(inputs, pairs, states.astype(np.float16), strict=True):
            typed = given.typed
            for place, word in enumerate(given.words):
                self._uses[word.text].append(Use(typed, place, english, own[place], 0))

    def counts(self, sentence: str) -> list[tuple[str, int]]:
        """Each of its words as the model reads it, and the word's uses in the other sentences."""
        given = self._core.read_sentence(sentence)
        return [(word.text, len(self._others(word.text, given.typed))) for word in given.words]

    def _others(self, word: str, sentence: list[str]) -> list[Use]:
        return [use for use in self._uses.get(word, []) if use.words != sentence]

    def ranked(self, sentence: str, place: int) -> list[Use]:
        """The word at this place, then its uses in the other sentences, the nearest first."""
        given = self._core.read_sentence(sentence)
        [states] = self._core.encoded([given.source])["annotations"]
        own = Use(given.typed, place, "", states[place], 1)
        uses = self._others(given.words[place].text, own.words)
        if not uses:
            return [own]
        near = cosines(own.state, np.array([use.state for use in uses]))
        return [own, *(uses[i]._replace(similarity=float(near[i])) for i in np.argsort(-near))]
