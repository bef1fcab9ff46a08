"""Heatmaps that can be part of a larger picture: in a pair, or through a training."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from plotly.colors import sample_colorscale

from nmt.results import Sentence
from nmt.views.figures import labels, svg
from nmt.views.figures.data import Figure, Frame, Words
from nmt.views.figures.labels import Label
from nmt.views.figures.svg import Block

_VIRIDIS = sample_colorscale("Viridis", 51)
_LABEL = 96  # pixels at most
_SLANT = 0.5  # how far a slanted label reaches to the right, for its length


def heatmap(
    across: Sequence[Label],
    down: Sequence[str],
    weights: Sequence[Sequence[float]],
    room: float,
    rows: Sequence[Mapping[str, Any]] = (),
) -> Block:
    """An SVG heatmap. `rows` holds further attributes for each row."""
    heads = [f"{label.word} {label.gloss}".strip() for label in across]
    # A gloss may be cut, but not a word.
    head_room = max(_LABEL, *svg.columns([label.word for label in across], 0))
    left = max(svg.columns(down, 0), default=6) + 2
    top = min(head_room, 13 * max(map(svg.ems, heads))) * 0.87 + 14
    overhang = _SLANT * min(_LABEL, 13 * svg.ems(heads[-1]))
    cell = max(15, min(40, (room - left - overhang) / len(across)))
    row = min(cell + 4, 30 if len(down) <= 12 else 19)
    parts = [
        svg.group(
            svg.text(0, 4, head, 13, head_room, text_anchor="start"),
            title=label.about,
            transform=f"translate({left + (j + 0.5) * cell:.1f},{top - 6:.1f})rotate(-60)",
        )
        for j, (head, label) in enumerate(zip(heads, across, strict=True))
    ]
    names = []
    for i, (word, shares) in enumerate(zip(down, weights, strict=True)):
        y = top + i * row
        own, cells = rows[i] if rows else {}, []
        name = svg.text(left - 6, y + row / 2 + 5, word, 14, left - 7, text_anchor="end")
        names.append(svg.group(name, **own))
        for j, share in enumerate(shares):
            x, about = left + j * cell, escape(f"{word} ← {heads[j]}: {share:.2f}")
            cells.append(
                f'<rect x="{x:.1f}" y="{y:.1f}" width="{cell - 1:.1f}" height="{row - 1:.1f}" '
                f'fill="{_VIRIDIS[round(50 * share)]}"><title>{about}</title></rect>'
            )
            if share >= 0.2 and cell >= 28:
                ink = "black" if share > 0.5 else "white"
                cells.append(svg.text(x + cell / 2, y + row / 2 + 4, f"{share:.0%}", 11, fill=ink))
        parts.append(svg.group(*cells, **own))
    bottom = top + len(down) * row
    parts += [svg.moved(_SCALE, left, bottom + 6), svg.pinned(names, left - 2, top, bottom - top)]
    return Block(left + max(110, len(across) * cell + overhang), bottom + 18, "".join(parts))


_SCALE = "".join(
    [
        svg.text(4, 9, "0", 11),
        *(svg.box(12 + 6 * n, 0, 6.3, 10, colour) for n, colour in enumerate(_VIRIDIS[::5])),
        svg.text(96, 9, "100%", 11),
    ]
)


def _of(sentence: Sentence, room: float, _: Words) -> Block:
    return heatmap(labels.of_source(sentence, _), sentence.target, sentence.attention, room)


def pair(panels: Sequence[tuple[str, str, Sentence]], room: int, _: Words) -> Figure:
    """Each of the two panels has a title, a line below it, and a sentence."""
    width = svg.half(room)
    left, right = (
        svg.stacked(
            [
                svg.paragraph(title, width, 16, font_weight="bold"),
                svg.paragraph(line, width, 13),
                svg.paragraph(sentence.text, width, 17),
                _of(sentence, width, _),
            ],
            4,
        )
        for title, line, sentence in panels
    )
    return Figure(svg.document(svg.beside(left, right, room), _("Two heatmaps of one sentence")))


def series(stages: Sequence[tuple[str, str, str, Sentence]], room: int, _: Words) -> Figure:
    """A frame for each stage: its title, its scores, its own translation and its heatmap."""
    width, blocks = svg.half(room), []
    for title, scores, own, sentence in stages:
        about = [
            svg.paragraph(title, width, 22, font_weight="bold"),
            svg.paragraph(scores, width, 14),
            svg.paragraph(_("Left to itself, it would write:"), width, 14),
            svg.paragraph(own if len(own) <= 120 else own[:120] + "…", width, 17),
        ]
        blocks.append(svg.beside(_of(sentence, width, _), svg.stacked(about), room))
    return Figure(
        svg.document(svg.layered(blocks), _("One heatmap at several steps of training")),
        [Frame(f"{title} · {scores}", n, 1.5) for n, (title, scores, *rest) in enumerate(stages)],
    )
