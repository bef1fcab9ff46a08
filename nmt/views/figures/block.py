"""One layer of a Transformer at work on one sentence: the encoder above, and the decoder below."""

import numpy as np

from nmt.drawing import svg
from nmt.drawing.svg import Block
from nmt.locale import Message
from nmt.views import equations
from nmt.views.figures import labels, mathml
from nmt.views.figures.columns import STRIP, Columns, Span
from nmt.views.figures.data import Figure, TransformerFlow, Words
from nmt.views.figures.story import Story

_ROWS = {  # each part's top, and its name
    "embedding": (54, Message("Embeddings")),
    "position": (73, Message("+ Positions")),
    "input": (102, Message("Layer's input")),
    "self": (160, Message("Self-attention")),
    "feed": (185, Message("Feed-forward")),
    "annotation": (216, Message("Annotations")),
    "mean": (235, Message("Attention")),
    "piece": (300, Message("Layer's input")),
    "masked": (346, Message("Self-attention")),
    "cross": (371, Message("Cross-attention")),
    "forward": (396, Message("Feed-forward")),
    "state": (427, Message("Decoder state")),
    "probability": (452, Message("Next word")),
}
_READING = {
    "words": Message("The sentence is split into words, and an end marker is added."),
    "embedding": Message("Each word becomes a vector, its embedding."),
    "position": Message("The vector of its position is added to it."),
    "input": Message("The first layer gets those sums. Each later layer gets the output below it."),
    "self": Message("Self-attention: all words gather from each other at once."),
    "feed": Message("A feed-forward network then works on each word alone."),
    "annotation": Message("The last layer's outputs are the annotations."),
}
_WRITING = {
    "piece": Message("Step {i}: the last piece and its position come up through the decoder."),
    "masked": Message("Step {i}: self-attention gathers from this step and the earlier ones."),
    "cross": Message("Step {i}: cross-attention reads the annotations. {peak} gets the most."),
    "forward": Message("Step {i}: a feed-forward network ends the layer."),
    "state": Message("Step {i}: the last layer's output is the decoder's state."),
    "probability": Message("Step {i}: the decoder writes “{word}”."),
}
_FAINT = 0.06  # the least weight that is drawn, among a whole sentence's lines


def diagram(flow: TransformerFlow, layer: int, room: int, _: Words, closing: bool = True) -> Figure:
    """The picture has a layer of its own for each step. Its lines are the mean of the heads."""
    story = Story(_READING, _WRITING)
    drawing = _Drawing(flow, layer, story, room, _)
    frames = story.frames(flow.sentence, flow.written, drawing.cross, _, closing)
    return Figure(
        svg.document(drawing.block(), _("The network, from the source words to the written ones")),
        [f._replace(focus=drawing.focus(story.part(n), f.layer)) for n, f in enumerate(frames)],
        0,
        mathml.by_part(equations.BLOCK, "", _),
    )


class _Drawing(Columns):
    def __init__(
        self, flow: TransformerFlow, layer: int, story: Story, room: int, _: Words
    ) -> None:
        self.written = [labels.named(token, _) for token in flow.written]
        tops = {part: top for part, (top, name) in _ROWS.items()}
        super().__init__(labels.of_source(flow.sentence, _), self.written, tops, room)
        self.flow, self.layer, self.story, self._ = flow, layer, story, _
        self.among, self.masked, self.cross = (part[layer].mean(0) for part in flow.heads)

    def block(self) -> Block:
        _, top, height = self._, self.top, self.top["probability"] + 34
        names = self.names({part: _(name) for part, (y, name) in _ROWS.items()})
        count, frames = len(self.flow.heads.encoder), []
        for first, last, title in (
            ("input", "feed", _("Encoder {n} of {count}", n=self.layer + 1, count=count)),
            ("piece", "forward", _("Decoder {n} of {count}", n=self.layer + 1, count=count)),
        ):
            y, size = top[first] + STRIP + 2, 11 if self.phone else 12
            around = self.left, y, self.width, top[last] + STRIP + 3 - y
            frames.append(svg.box(*around, svg.GREY, fill_opacity=0.14, rx=5))
            names.append(svg.text(0, y + 16, title, size, text_anchor="start", font_weight="bold"))
        steps = map(self._step, range(len(self.written)))
        pinned = svg.pinned(names, self.left, -4, height + 4)
        parts = [*frames, *self._encoder(), *steps, *self._decoder(), pinned]
        return Block(self.left + self.width, height, "".join(parts))

    def focus(self, part: str, i: int) -> list[Span]:
        source, target = self.spans()
        if i < 0:
            return [source[0]]
        peak = source[self.cross[i].argmax()]
        return [peak, target[i]] if part == "cross" else [target[i], peak]

    def _encoder(self) -> list[str]:
        flow, xs, first, frame = self.flow, self.xs, 2 * self.layer, self.story.frame
        lines = (
            svg.link(xs[j], self.top["input"] + STRIP, xs[i], self.top["self"], self.among[i, j], 4)
            for i, j in np.argwhere(self.among >= _FAINT)
        )
        parts = [*map(labels.over_column, self.source, xs, self.columns[0])]
        parts.append(svg.group(*lines, data_from=frame("self")))
        for part, vectors, arrow in (
            ("embedding", flow.encoder[0] - flow.positions, 0),
            ("position", flow.positions, 0),
            ("input", flow.encoder[first], 10),
            ("self", flow.encoder[first + 1], 0),
            ("feed", flow.encoder[first + 2], 7),
            ("annotation", flow.encoder[-1], 10),
        ):
            cells = (
                self.placed(part, x, *strip, data_j=j) + self.down(x, part, arrow)
                for j, (x, strip) in enumerate(zip(xs, self.strips(vectors), strict=True), 1)
            )
            parts.append(svg.group(*cells, data_from=frame(part)))
        return parts

    def _step(self, i: int) -> str:
        top, x = self.top, self.xt[i]
        own = (
            svg.link(earlier, top["piece"] + STRIP, x, top["masked"], weight, 5)
            for earlier, weight in zip(self.xt, self.masked[i].tolist(), strict=True)
        )
        # The lines meet beside the step's column, and go down to its cross-attention.
        side, meet, end = x + self.cell / 2 + 5, top["piece"] - 6, top["cross"] + STRIP / 2
        way = f"M{side:.1f},{meet}V{end}h-4"
        cross = [svg.tag("path", d=way, fill="none", stroke=svg.BLUE, stroke_width=3)]
        for j, (at, weight) in enumerate(zip(self.xs, self.cross[i].tolist(), strict=True)):
            data = {"data_i": i + 1, "data_j": j + 1}
            cross.append(self.placed("mean", at, self.share(weight), f"{weight:.2f}", **data))
            cross.append(svg.link(at, top["mean"] + 20.5 + 14 * weight, side, meet, weight, 5))
        return svg.group(
            svg.group(*own, data_from=self.story.frame("masked", i)),
            svg.group(*cross, data_from=self.story.frame("cross", i)),
            data_layer=i,
        )

    def _decoder(self) -> list[str]:
        stream, first, steps = self.flow.decoder, 3 * self.layer, range(len(self.written))
        words = list(map(self.word, self.written, self.flow.probabilities, steps))
        return [
            svg.group(
                self.placed(part, self.xt[i], *cells[i], data_i=i + 1),
                self.down(self.xt[i], part, arrow),
                data_from=self.story.frame(part, i),
            )
            for part, cells, arrow in (
                ("piece", self.strips(stream[first]), 0),
                ("masked", self.strips(stream[first + 1]), 0),
                ("cross", self.strips(stream[first + 2]), 7),
                ("forward", self.strips(stream[first + 3]), 7),
                ("state", self.strips(stream[-1]), 10),
                ("probability", words, 7),
            )
            for i in steps
        ]
