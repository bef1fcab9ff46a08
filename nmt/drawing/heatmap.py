"""A heatmap as SVG, which can be part of a larger picture."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np
from plotly.colors import sample_colorscale

from nmt.drawing import svg
from nmt.drawing.svg import Block

_VIRIDIS = sample_colorscale("Viridis", 51)
_LABEL = 96  # pixels at most
_SLANT = 0.5  # how far a slanted label reaches to the right, for its length
_MASKED = "#bbbbbb"

Weights = Sequence[Sequence[float]] | np.ndarray


class Label(NamedTuple):
    word: str
    gloss: str = ""
    about: str = ""  # in full, for the hover


class Layout:
    """The labels and the cells' places, for any weights between these words."""

    def __init__(self, across: Sequence[Label], down: Sequence[str], room: float) -> None:
        self._across, self._down = across, down
        self._heads = [f"{label.word} {label.gloss}".strip() for label in across]
        # A gloss may be cut, but not a word.
        self._head_room = max(_LABEL, *svg.columns([label.word for label in across], 0))
        self.left = float(max(svg.columns(down, 0), default=6) + 2)
        self.top = min(self._head_room, 13 * max(map(svg.ems, self._heads))) * 0.87 + 14
        overhang = _SLANT * min(_LABEL, 13 * svg.ems(self._heads[-1]))
        self.cell = max(15, min(40, (room - self.left - overhang) / len(across)))
        self.row = min(self.cell + 4, 30 if len(down) <= 12 else 19)
        self.bottom = self.top + len(down) * self.row
        self.width = self.left + max(110, len(across) * self.cell + overhang)

    def around(self, cells: str, rows: Sequence[Mapping[str, Any]] = ()) -> Block:
        """The whole heatmap. `rows` holds further attributes for each row's name."""
        left, top = self.left, self.top
        heads = (
            svg.group(
                svg.text(0, 4, head, 13, self._head_room, text_anchor="start"),
                title=label.about,
                transform=f"translate({left + (j + 0.5) * self.cell:.1f},{top - 6:.1f})rotate(-60)",
            )
            for j, (head, label) in enumerate(zip(self._heads, self._across, strict=True))
        )
        names = [
            svg.group(
                svg.text(left - 6, self.middle(i) + 5, word, 14, left - 7, text_anchor="end"),
                **(rows[i] if rows else {}),
            )
            for i, word in enumerate(self._down)
        ]
        scale = svg.moved(_SCALE, left, self.bottom + 6)
        pinned = svg.pinned(names, left - 2, top, self.bottom - top)
        return Block(self.width, self.bottom + 18, "".join([*heads, cells, scale, pinned]))

    def middle(self, i: int) -> float:
        return self.top + (i + 0.5) * self.row

    def cells(self, i: int, shares: Sequence[float] | np.ndarray) -> str:
        """Row i, in which each cell tells its weight. One that is not a number is masked."""
        y, parts = self.top + i * self.row, []
        for j, share in enumerate(shares):
            about = f"{self._down[i]} ← {self._heads[j]}: {np.nan_to_num(share):.2f}"
            fill = _MASKED if np.isnan(share) else _VIRIDIS[round(50 * share)]
            parts.append(
                f'<rect x="{self.left + j * self.cell:.1f}" y="{y:.1f}" '
                f'width="{self.cell - 1:.1f}" height="{self.row - 1:.1f}" '
                f'fill="{fill}"><title>{escape(about)}</title></rect>'
            )
        return "".join(parts) + self._numbers(i, shares)

    def rows(self, weights: np.ndarray) -> str:
        """All the cells in little markup, for a picture of many heatmaps. A row tells its peaks."""
        width = self.cell * len(self._across)
        parts = [svg.moved(mosaic(weights, width, self.bottom - self.top), self.left, self.top)]
        for i, shares in enumerate(np.nan_to_num(weights)):
            peaks = (f"{self._across[j].word} {shares[j]:.2f}" for j in np.argsort(-shares)[:3])
            y = self.top + i * self.row
            touch = svg.box(self.left, y, width, self.row, "white", fill_opacity=0)
            about = f"{self._down[i]} ← {' · '.join(peaks)}"
            parts.append(svg.group(self._numbers(i, shares), touch, title=about))
        return "".join(parts)

    def _numbers(self, i: int, shares: Sequence[float] | np.ndarray) -> str:
        return "".join(
            svg.text(
                self.left + (j + 0.5) * self.cell,
                self.middle(i) + 4,
                f"{share:.0%}",
                11,
                fill="black" if share > 0.5 else "white",
            )
            for j, share in enumerate(shares)
            if share >= 0.2 and self.cell >= 28
        )


def heatmap(
    across: Sequence[Label],
    down: Sequence[str],
    weights: Weights,
    room: float,
    rows: Sequence[Mapping[str, Any]] = (),
) -> Block:
    """`rows` holds further attributes for each row."""
    layout = Layout(across, down, room)
    cells = (
        svg.group(layout.cells(i, shares), **(rows[i] if rows else {}))
        for i, shares in enumerate(weights)
    )
    return layout.around("".join(cells), rows)


def mosaic(weights: np.ndarray, width: float, height: float) -> str:
    """The cells alone, with a path for each colour. A weight that is not a number is masked."""
    paths: dict[int, str] = defaultdict(str)
    shades = np.nan_to_num(np.rint(50 * weights), nan=-1).astype(int)
    for i, j in np.argwhere(shades).tolist():
        paths[shades[i, j]] += f"M{j},{i}h1"
    colours, (rows, columns) = [*_VIRIDIS, _MASKED], weights.shape
    return svg.group(
        svg.box(0, -0.5, columns, rows, colours[0]),
        *(f'<path stroke="{colours[shade]}" d="{path}"/>' for shade, path in paths.items()),
        transform=f"scale({width / columns:.3f},{height / rows:.3f})translate(0,0.5)",
        shape_rendering="crispEdges" if width >= 3 * columns else None,  # or cells would vanish
    )


_SCALE = "".join(
    [
        svg.text(4, 9, "0", 11),
        *(svg.box(12 + 6 * n, 0, 6.3, 10, colour) for n, colour in enumerate(_VIRIDIS[::5])),
        svg.text(96, 9, "100%", 11),
    ]
)
