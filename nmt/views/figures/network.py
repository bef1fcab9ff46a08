"""The whole network at work on one sentence: the encoder above, and the decoder below."""

from decimal import Decimal
from typing import Any

import numpy as np

from nmt.config import ModelConfig
from nmt.views.equations import exponentials
from nmt.views.figures import heatmaps, labels, mathml, svg
from nmt.views.figures.data import Figure, Flow, Words
from nmt.views.figures.story import Story
from nmt.views.figures.svg import Block

_STRIP = 15  # pixels tall
_NARROWEST, _WIDEST = 34, 84  # a column's pixels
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
    story, beside = Story(config), config.attention and room >= 800
    columns = max(len(flow.sentence.source), len(flow.states))
    beside = beside and columns <= 11
    drawing = _Drawing(flow, config, story, room - beside * (_HEATMAP + 24), _)
    block = network = drawing.block()
    if config.attention:
        rows = [{"data_from": story.frame("weight", i), "data_i": i + 1} for i in drawing.steps]
        # Below a network that scrolls, the heatmap has to reach as far.
        width = _HEATMAP if beside else network.width if network.width > room else min(room, 640)
        heatmap = heatmaps.heatmap(
            drawing.source, drawing.written, flow.attention.tolist(), width, rows
        )
        block = svg.beside(network, heatmap, room + 80 * beside)
    frames = [
        frame._replace(focus=drawing.focus(story.part(n), frame.layer))
        for n, frame in enumerate(story.frames(flow, _))
    ]
    if closing:
        last = story.closing(flow, _)
        frames.append(last._replace(focus=drawing.focus("probability", last.layer)))
    return Figure(
        svg.document(block, _("The network, from the source words to the written ones")),
        frames,
        0,
        {part: [(_(a), m) for a, m in own] for part, own in mathml.by_part(config).items()},
        network.height + 8,
    )


def _plain(number: Decimal) -> str:
    """Five digits, with a power of ten only where the zeros would be too many to count."""
    digits, _, power = f"{number:.4e}".partition("e")
    if -5 < int(power) < 9:
        return f"{Decimal(f'{digits}e{power}'):,f}"
    return f"{digits} × 10{str(int(power)).translate(_RAISED)}"


class _Drawing:
    def __init__(self, flow: Flow, config: ModelConfig, story: Story, room: int, _: Words) -> None:
        self.flow, self.config, self.story, self._ = flow, config, story, _
        self.source = labels.of_source(flow.sentence, _)
        self.written = [labels.named(token, _) for token in flow.written]
        self.steps = range(len(self.written))
        # On a phone, a row's name stands above it.
        self.phone = room <= svg.PHONE
        self.left = 0 if self.phone else 96
        self.top = {
            part: y + 14 * (n + 1) * self.phone for n, (part, y) in enumerate(_TOPS.items())
        }
        needs = [
            svg.columns(words, _NARROWEST)
            for words in ([label.word for label in self.source], ["", *self.written])
        ]
        ample = _WIDEST * max(map(len, needs))
        self.width = float(max(*map(sum, needs), min(ample, room - self.left)))
        # Each column has what its word needs, and an equal share of the rest.
        widths = [own + (self.width - own.sum()) / len(own) for own in needs]
        self.xs, self.xt = ((self.left + own.cumsum() - own / 2).tolist() for own in widths)
        self.columns = [own.tolist() for own in widths]
        self.cell = min(_WIDEST, *map(min, self.columns)) - (10 if self.phone else 13)

    def block(self) -> Block:
        between = map(self._attention, self.steps) if self.config.attention else [self._funnel()]
        height = self.top["probability"] + 34
        names = svg.pinned(self._names(), self.left, -4, height + 4)
        parts = [*self._encoder(), *between, *self._decoder(), names]
        return Block(self.left + self.width, height, "".join(parts))

    def focus(self, part: str, i: int) -> list[tuple[float, float]]:
        """The column that the caption of this part names at step i, then those around it."""
        source, target = (
            [(x - width / 2, x + width / 2) for x, width in zip(xs, widths, strict=True)]
            for xs, widths in zip((self.xs, self.xt), self.columns, strict=True)
        )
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
        return [
            svg.group(
                svg.text(
                    0, self.top[part] + (-4 if self.phone else 12), name, 11 if self.phone else 13
                ),
                text_anchor="start",
                data_row=part,
                tabindex=0,
                role="button",
            )
            for part, name in names.items()
        ]

    def _strips(self, vectors: np.ndarray) -> list[tuple[str, str]]:
        """Each vector's strip, and its first two numbers for its equation."""
        values = ["[{:.2f}, {:.2f}, …]".format(*first) for first in vectors[:, :2].tolist()]
        return list(zip(svg.strips(svg.sample(vectors), self.cell, _STRIP), values, strict=True))

    def _cell(self, part: str, x: float, body: str, value: str, **data: Any) -> str:
        place = f"translate({x:.1f},{self.top[part]})"
        return svg.group(body, transform=place, **{"data_part": part, "data_value": value, **data})

    def _down(self, x: float, part: str) -> str:
        """The arrow into a cell from above."""
        return "" if self.phone else svg.arrow(x, self.top[part] - 12, x, self.top[part] - 2)

    def _across(self, x: float, towards: float, part: str) -> str:
        gap, y = np.sign(towards - x) * (self.cell / 2 + 1), self.top[part] + _STRIP / 2
        return svg.arrow(x + gap, y, towards - gap, y)

    def _encoder(self) -> list[str]:
        flow, xs = self.flow, self.xs
        parts = [*map(labels.over_column, self.source, xs, self.columns[0])]
        for part, vectors, way in (
            ("embedding", flow.embeddings, 0),
            ("forward", flow.forward, 1),
            ("backward", flow.backward, -1),
            ("annotation", flow.annotations, 0),
        ):
            for j, (strip, value) in enumerate(self._strips(vectors)):
                fed = way and 0 <= j - way < len(xs)
                waits = {0: 0, 1: j, -1: len(xs) - 1 - j}[way] * 1.5 / len(xs)
                parts.append(
                    svg.group(
                        self._cell(part, xs[j], strip, value, data_j=j + 1),
                        self._down(xs[j], part) * (way >= 0),
                        self._across(xs[j - way], xs[j], part) if fed else "",
                        data_from=self.story.frame(part),
                        style=f"--wait:{waits:.2f}s",
                    )
                )
        return parts

    def _attention(self, i: int) -> str:
        """Step i's layer."""
        scores, weights = self.flow.scores[i].tolist(), self.flow.attention[i].tolist()
        powers, total = exponentials(scores)
        frame, top, half = self.story.frame, self.top, self.cell / 2
        asking = self.xt[self._asking(i)]
        outline = svg.outline(asking, top["state"], self.cell, _STRIP)
        shown: dict[str, list[str]] = {"score": [outline], "weight": [], "context": []}
        touch = svg.box(-half, -2, self.cell, 20, "white", fill_opacity=0)
        peak = int(np.argmax(weights))
        for j, (x, score, weight) in enumerate(zip(self.xs, scores, weights, strict=True)):
            data = {"data_i": i + 1, "data_j": j + 1, "font_weight": "bold" if j == peak else None}
            number = touch + svg.text(0, 12, f"{score:.1f}", 13)
            bar = svg.box(-half, 20, self.cell, 0.5 + 14 * weight, svg.BLUE)
            share = touch + bar + svg.text(0, 12, f"{weight:.0%}", 13)
            fraction = f"{_plain(powers[j])} / {_plain(total)} = {weight:.2f}"
            shown["score"].append(self._cell("score", x, number, f"{score:.2f}", **data))
            shown["weight"].append(self._cell("weight", x, share, fraction, **data))
            start = top["weight"] + 20.5 + 14 * weight
            shown["context"].append(svg.link(x, start, self.xt[i + 1], top["context"], weight))
        parts = (svg.group(*own, data_from=frame(part, i)) for part, own in shown.items())
        return svg.group(*parts, data_layer=i)

    def _funnel(self) -> str:
        x, half, top = self.xt[1], self.cell / 2, self.top
        wide = self.xs[0] - half, self.xs[-1] + half
        funnel = svg.funnel(
            wide, top["annotation"] + _STRIP + 4, (x - half, x + half), top["context"]
        )
        return svg.group(funnel, data_from=self.story.frame("context"))

    def _decoder(self) -> list[str]:
        frame, xt, top = self.story.frame, self.xt, self.top
        (first, value), *states = self._strips(self.flow.states)
        parts = [
            self._cell("state", xt[0], first, value, data_part="start", data_from=frame("start"))
        ]
        for i, context in enumerate(self._strips(self.flow.contexts)):
            x, probability = xt[i + 1], self.flow.probabilities[i]
            word = svg.text(
                0, 14, self.written[i], 16, self.columns[1][i + 1] - 2, font_weight="bold"
            )
            word += svg.text(0, 30, f"{probability:.0%}", 12, opacity=0.8)
            word += svg.box(-self.cell / 2, 0, self.cell, 34, "white", fill_opacity=0)
            into_state = self._across(xt[i], x, "state")
            into_state += self._down(x, "state") * (frame("context") < frame("state"))
            if i and not self.phone:  # the word before is read too
                corner = x - self.cell / 2 + 4, top["state"] + _STRIP + 2
                into_state += svg.arrow(xt[i] + self.cell / 2 - 4, top["probability"], *corner)
            copied = self._across(xt[i], x, "context") if i and not self.config.attention else ""
            for part, (body, value), arrows in (
                ("context", context, copied),
                ("state", states[i], into_state),
                ("probability", (word, f"{probability:.2f}"), self._down(x, "probability")),
            ):
                cell = self._cell(part, x, body, value, data_i=i + 1)
                parts.append(svg.group(cell, arrows, data_from=frame(part, i)))
        return parts
