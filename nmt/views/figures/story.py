"""The frames of a network's diagram: what happens in each, in the order of computing."""

from collections.abc import Mapping, Sequence

import numpy as np

from nmt.config import ModelConfig
from nmt.locale import Message
from nmt.results import Sentence
from nmt.views import equations
from nmt.views.figures import labels
from nmt.views.figures.data import Frame, Words

_READING = {
    "words": Message("The sentence is split into words, and an end marker is added."),
    "embedding": Message("Each word becomes a vector, its embedding."),
    "forward": Message("The encoder reads from left to right. A state knows the words so far."),
    "backward": Message("It also reads from right to left. These states know the words to come."),
    "annotation": Message("A word's two states make its annotation: the word in its sentence."),
    "start": Message("The decoder gets its first state from the encoder."),
}
_WRITING = {
    "score": Message("Step {i}: the decoder's state, outlined, gives each annotation a score."),
    "weight": Message("Step {i}: a softmax turns the scores into attention. {peak} gets the most."),
    "context": Message("Step {i}: the annotations are mixed in those shares. That is the context."),
    "state": Message("Step {i}: the decoder updates its state."),
    "probability": Message("Step {i}: the decoder writes “{word}”."),
}
_SAME = Message("Step {i}: with no attention, the context is the same vector at every step.")


class Story:
    def __init__(self, reading: Mapping[str, str], writing: Mapping[str, str]) -> None:
        """The caption of each of the encoder's parts, and of each part of a step, in order."""
        self._reading, self._writing = reading, writing

    @classmethod
    def recurrent(cls, config: ModelConfig) -> "Story":
        captions = _WRITING if config.attention else _WRITING | {"context": _SAME}
        step = equations.ACCOUNTS[config.architecture].equations(config)
        return cls(_READING, {own.value: captions[own.value] for own in step if own.value})

    def frame(self, part: str, step: int = 0) -> int:
        """The number of the frame in which this part appears."""
        return [*self._reading, *self._writing].index(part) + step * len(self._writing)

    def part(self, frame: int) -> str:
        """The name of the part that appears in this frame."""
        if frame < len(self._reading):
            return list(self._reading)[frame]
        return list(self._writing)[(frame - len(self._reading)) % len(self._writing)]

    def frames(
        self,
        sentence: Sentence,
        written: Sequence[str],
        attention: np.ndarray,
        _: Words,
        closing: bool,
    ) -> list[Frame]:
        """`attention` has a row for each step. The `closing` frame gives the whole translation."""
        frames = [Frame(_(caption), -1) for caption in self._reading.values()]
        for i, token in enumerate(written):
            peak = sentence.source[attention[i].argmax()] if attention.size else ""
            blanks = {"i": i + 1, "peak": labels.named(peak, _), "word": labels.named(token, _)}
            seconds = 0.6 if i else 2.5  # only the first step needs time to be read
            frames += [Frame(_(text, **blanks), i, seconds) for text in self._writing.values()]
        return frames + [_closing(sentence, written, attention, _)] * closing


def _closing(sentence: Sentence, written: Sequence[str], attention: np.ndarray, _: Words) -> Frame:
    """The whole translation, over the step with the sharpest attention."""
    if not attention.size:
        return Frame(sentence.text, -1)
    # Not the full stop's step, or the end's.
    i = int(attention[: max(1, len(written) - 2)].max(axis=1).argmax())
    caption = _(
        "It wrote “{text}” The attention shown is that of step {i}, “{word}”. Click another "
        "written word to see its own.",
        text=sentence.text,
        i=i + 1,
        word=labels.named(written[i], _),
    )
    return Frame(caption, i)
