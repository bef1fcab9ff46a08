"""The whole network at work on one sentence: the encoder above, and the decoder below."""

from decimal import Decimal

import numpy as np

from nmt.config import ModelConfig
from nmt.drawing import svg
from nmt.drawing.heatmap import heatmap
from nmt.drawing.svg import Block
from nmt.views.equations import ACCOUNTS, exponentials
from nmt.views.figures import labels, mathml
from nmt.views.figures.columns import STRIP, Columns, Span
from nmt.views.figures.data import Figure, Flow, Words
from nmt.views.figures.story import Story

_HEATMAP = 236  # pixels wide, beside the network
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_TOPS = {
    "embedding": 58,
    "forward": 87,
    "backward": 110,
    "annotation": 139,
    "score": 162,
    "weight": 184,
    "context": 284,
    "state": 313,
    "probability": 342,
}


def diagram(flow: Flow, config: ModelConfig, room: int, _: Words, closing: bool = True) -> Figure:
    """A layer for each step. The `closing` frame gives the whole translation."""
    story, beside = Story.recurrent(config), config.attention and room >= 800
    columns = max(len(flow.sentence.source), len(flow.states))
    beside = beside and columns <= 11
    drawing = _Drawing(flow, config, story, room - beside * (_HEATMAP + 24), _)
    block = network = drawing.block()
    if config.attention:
        rows = [{"data_from": story.frame("weight", i), "data_i": i + 1} for i in drawing.steps]
        # Below a network that scrolls, the heatmap has to reach as far.
        width = _HEATMAP if beside else network.width if network.width > room else min(room, 640)
        cells = heatmap(drawing.source, drawing.written, flow.attention, width, rows)
        block = svg.beside(network, cells, room + 80 * beside)
    frames = story.frames(flow.sentence, flow.written, flow.attention, _, closing)
    last, account = len(frames) - closing, ACCOUNTS[config.architecture]
    parts = [*map(story.part, range(last)), "probability"]
    return Figure(
        svg.document(block, _("The network, from the source words to the written ones")),
        [f._replace(focus=drawing.focus(p, f.layer)) for f, p in zip(frames, parts, strict=False)],
        0,
        mathml.by_part([*account.encoder(config), *account.equations(config)], config.cell, _),
        network.height + 8,
    )


def _plain(number: Decimal) -> str:
    """Five digits, with a power of ten only where the zeros would be too many to count."""
    digits, _, power = f"{number:.4e}".partition("e")
    if -5 < int(power) < 9:
        return f"{Decimal(f'{digits}e{power}'):,f}"
    return f"{digits} × 10{str(int(power)).translate(_RAISED)}"


class _Drawing(Columns):
    def __init__(self, flow: Flow, config: ModelConfig, story: Story, room: int, _: Words) -> None:
        self.flow, self.config, self.story, self._ = flow, config, story, _
        self.written = [labels.named(token, _) for token in flow.written]
        self.steps = range(len(self.written))
        super().__init__(labels.of_source(flow.sentence, _), ["", *self.written], _TOPS, room)

    def block(self) -> Block:
        between = map(self._attention, self.steps) if self.config.attention else [self._funnel()]
        height = self.top["probability"] + 34
        names = svg.pinned(self._names(), self.left, -4, height + 4)
        parts = [*self._encoder(), *between, *self._decoder(), names]
        return Block(self.left + self.width, height, "".join(parts))

    def focus(self, part: str, i: int) -> list[Span]:
        """The column that the caption of this part names at step i, then those around it."""
        source, target = self.spans()
        if i < 0:
            return [source[0]]
        if not self.config.attention:
            return [target[i + 1]]
        peak = source[self.flow.attention[i].argmax()]
        if part == "weight":
            return [peak, target[i + 1]]
        return [target[self._asking(i) if part == "score" else i + 1], peak]

    def _asking(self, i: int) -> int:
        """The column of the state that gives step i's scores."""
        return i + (self.story.frame("state") < self.story.frame("score"))

    def _names(self) -> list[str]:
        _, cell = self._, self.config.cell.upper()
        names = {
            "embedding": _("Embeddings"),
            "forward": f"{cell} →",
            "backward": f"{cell} ←",
            "annotation": _("Annotations"),
            **({"score": _("Scores"), "weight": _("Softmax")} if self.config.attention else {}),
            "context": _("Context"),
            "state": _("Decoder state"),
            "probability": _("Next word"),
        }
        return self.names(names)

    def _encoder(self) -> list[str]:
        flow, xs = self.flow, self.xs
        parts = [*map(labels.over_column, self.source, xs, self.columns[0])]
        for part, vectors, way in (
            ("embedding", flow.embeddings, 0),
            ("forward", flow.forward, 1),
            ("backward", flow.backward, -1),
            ("annotation", flow.annotations, 0),
        ):
            for j, (strip, value) in enumerate(self.strips(vectors)):
                fed = way and 0 <= j - way < len(xs)
                waits = {0: 0, 1: j, -1: len(xs) - 1 - j}[way] * 1.5 / len(xs)
                parts.append(
                    svg.group(
                        self.placed(part, xs[j], strip, value, data_j=j + 1),
                        self.down(xs[j], part) * (way >= 0),
                        self.across(xs[j - way], xs[j], part) if fed else "",
                        data_from=self.story.frame(part),
                        style=f"--wait:{waits:.2f}s",
                    )
                )
        return parts

    def _attention(self, i: int) -> str:
        """Step i's layer."""
        scores, weights = self.flow.scores[i].tolist(), self.flow.attention[i].tolist()
        powers, total = exponentials(scores)
        frame, top = self.story.frame, self.top
        asking = self.xt[self._asking(i)]
        outline = svg.outline(asking, top["state"], self.cell, STRIP)
        shown: dict[str, list[str]] = {"score": [outline], "weight": [], "context": []}
        peak = int(np.argmax(weights))
        for j, (x, score, weight) in enumerate(zip(self.xs, scores, weights, strict=True)):
            data = {"data_i": i + 1, "data_j": j + 1, "font_weight": "bold" if j == peak else None}
            number, share = self.touch(20) + svg.text(0, 12, f"{score:.1f}", 13), self.share(weight)
            fraction = f"{_plain(powers[j])} / {_plain(total)} = {weight:.2f}"
            shown["score"].append(self.placed("score", x, number, f"{score:.2f}", **data))
            shown["weight"].append(self.placed("weight", x, share, fraction, **data))
            start = top["weight"] + 20.5 + 14 * weight
            shown["context"].append(svg.link(x, start, self.xt[i + 1], top["context"], weight))
        parts = (svg.group(*own, data_from=frame(part, i)) for part, own in shown.items())
        return svg.group(*parts, data_layer=i)

    def _funnel(self) -> str:
        x, half, top = self.xt[1], self.cell / 2, self.top
        wide = self.xs[0] - half, self.xs[-1] + half
        funnel = svg.funnel(
            wide, top["annotation"] + STRIP + 4, (x - half, x + half), top["context"]
        )
        return svg.group(funnel, data_from=self.story.frame("context"))

    def _decoder(self) -> list[str]:
        frame, xt, top = self.story.frame, self.xt, self.top
        (first, value), *states = self.strips(self.flow.states)
        parts = [
            self.placed("state", xt[0], first, value, data_part="start", data_from=frame("start"))
        ]
        for i, context in enumerate(self.strips(self.flow.contexts)):
            x, word = xt[i + 1], self.word(self.written[i], self.flow.probabilities[i], i + 1)
            into_state = self.across(xt[i], x, "state")
            into_state += self.down(x, "state") * (frame("context") < frame("state"))
            if i and not self.phone:  # the word before is read too
                corner = x - self.cell / 2 + 4, top["state"] + STRIP + 2
                into_state += svg.arrow(xt[i] + self.cell / 2 - 4, top["probability"], *corner)
            copied = self.across(xt[i], x, "context") if i and not self.config.attention else ""
            for part, (body, value), arrows in (
                ("context", context, copied),
                ("state", states[i], into_state),
                ("probability", word, self.down(x, "probability")),
            ):
                cell = self.placed(part, x, body, value, data_i=i + 1)
                parts.append(svg.group(cell, arrows, data_from=frame(part, i)))
        return parts
