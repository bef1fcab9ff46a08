"""The frames of the network's diagram: what happens in each, in the order of computing."""

from nmt.config import ModelConfig
from nmt.locale import Message
from nmt.views import equations
from nmt.views.figures import labels
from nmt.views.figures.data import Flow, Frame, Words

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
    def __init__(self, config: ModelConfig) -> None:
        self._attends = config.attention
        step = equations.ACCOUNTS[config.architecture].equations(config)
        self._phases = [equation.value for equation in step if equation.value]

    def frame(self, part: str, step: int = 0) -> int:
        """The number of the frame in which this part appears."""
        if part in _READING:
            return list(_READING).index(part)
        return len(_READING) + step * len(self._phases) + self._phases.index(part)

    def part(self, frame: int) -> str:
        """The name of the part that appears in this frame."""
        if frame < len(_READING):
            return list(_READING)[frame]
        return self._phases[(frame - len(_READING)) % len(self._phases)]

    def frames(self, flow: Flow, _: Words) -> list[Frame]:
        frames = [Frame(_(caption), -1) for caption in _READING.values()]
        captions = _WRITING if self._attends else _WRITING | {"context": _SAME}
        source = flow.sentence.source
        for i, token in enumerate(flow.written):
            peak = labels.named(source[flow.attention[i].argmax()], _) if self._attends else ""
            blanks = {"i": i + 1, "peak": peak, "word": labels.named(token, _)}
            # Only the first step needs time to be read.
            frames += [Frame(_(captions[p], **blanks), i, 0.6 if i else 2.5) for p in self._phases]
        return frames

    def closing(self, flow: Flow, _: Words) -> Frame:
        """The whole translation, over the step with the sharpest attention."""
        if not self._attends:
            return Frame(flow.sentence.text, -1)
        # Not the full stop's step, or the end's.
        i = int(flow.attention[: max(1, len(flow.written) - 2)].max(axis=1).argmax())
        caption = _(
            "It wrote “{text}” The attention shown is that of step {i}, “{word}”. Click another "
            "written word to see its own.",
            text=flow.sentence.text,
            i=i + 1,
            word=labels.named(flow.written[i], _),
        )
        return Frame(caption, i)
