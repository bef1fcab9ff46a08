"""The layout of a network's diagram: a column for each word and step, and a row for each part."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nmt.drawing import svg
from nmt.drawing.heatmap import Label

STRIP = 15  # pixels tall
_NARROWEST, _WIDEST = 34, 84  # a column's pixels

Span = tuple[float, float]


class Columns:
    """`xs` are the middles of the source's columns, and `xt` those of the decoder's."""

    def __init__(
        self, source: Sequence[Label], written: Sequence[str], tops: Mapping[str, int], room: int
    ) -> None:
        self.source = source
        # On a phone, a row's name stands above it.
        self.phone = room <= svg.PHONE
        self.left = 0 if self.phone else 104
        self.top = {part: y + 14 * (n + 1) * self.phone for n, (part, y) in enumerate(tops.items())}
        needs = [svg.columns(words, _NARROWEST) for words in ([w.word for w in source], written)]
        ample = _WIDEST * max(map(len, needs))
        self.width = float(max(*map(sum, needs), min(ample, room - self.left)))
        # Each column has what its word needs, and an equal share of the rest.
        widths = [own + (self.width - own.sum()) / len(own) for own in needs]
        self.xs, self.xt = ((self.left + own.cumsum() - own / 2).tolist() for own in widths)
        self.columns = [own.tolist() for own in widths]
        self.cell = min(_WIDEST, *map(min, self.columns)) - (10 if self.phone else 13)

    def spans(self) -> list[list[Span]]:
        """From left to right: of the source's columns, and of the decoder's."""
        return [
            [(x - width / 2, x + width / 2) for x, width in zip(xs, widths, strict=True)]
            for xs, widths in zip((self.xs, self.xt), self.columns, strict=True)
        ]

    def names(self, names: Mapping[str, str]) -> list[str]:
        """Each is a button for its row's equations."""
        down, size, room = (-4, 11, 0) if self.phone else (12, 13, self.left - 4)
        return [
            svg.group(
                svg.text(0, self.top[part] + down, name, size, room),
                text_anchor="start",
                data_row=part,
                tabindex=0,
                role="button",
            )
            for part, name in names.items()
        ]

    def strips(self, vectors: np.ndarray) -> list[tuple[str, str]]:
        """Each vector's strip, and its first two numbers for its equation."""
        values = ["[{:.2f}, {:.2f}, …]".format(*first) for first in vectors[:, :2].tolist()]
        return list(zip(svg.strips(svg.sample(vectors), self.cell, STRIP), values, strict=True))

    def share(self, weight: float) -> str:
        bar = svg.box(-self.cell / 2, 20, self.cell, 0.5 + 14 * weight, svg.BLUE)
        return self.touch(20) + bar + svg.text(0, 12, f"{weight:.0%}", 13)

    def word(self, text: str, probability: float, column: int) -> tuple[str, str]:
        """A written word over its probability, and the latter for its equation."""
        word = svg.text(0, 14, text, 16, self.columns[1][column] - 2, font_weight="bold")
        below = svg.text(0, 30, f"{probability:.0%}", 12, opacity=0.8)
        return word + below + self.touch(36), f"{probability:.2f}"

    def touch(self, height: float) -> str:
        """What takes a click beside the letters."""
        return svg.box(-self.cell / 2, -2, self.cell, height, "white", fill_opacity=0)

    def placed(self, part: str, x: float, body: str, value: str, **data: Any) -> str:
        place = f"translate({x:.1f},{self.top[part]})"
        return svg.group(body, transform=place, **{"data_part": part, "data_value": value, **data})

    def down(self, x: float, part: str, length: int = 10) -> str:
        """The arrow into a cell from above."""
        tip = self.top[part] - 2
        return "" if self.phone or not length else svg.arrow(x, tip - length, x, tip)

    def across(self, x: float, towards: float, part: str) -> str:
        gap, y = np.sign(towards - x) * (self.cell / 2 + 1), self.top[part] + STRIP / 2
        return svg.arrow(x + gap, y, towards - gap, y)
