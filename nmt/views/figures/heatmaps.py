"""Heatmaps of one sentence: by several models, or through a training."""

from collections.abc import Sequence

from nmt.drawing import svg
from nmt.drawing.heatmap import heatmap
from nmt.drawing.svg import Block
from nmt.results import Sentence
from nmt.views import captions
from nmt.views.figures import labels
from nmt.views.figures.data import Figure, Frame, Words


def _of(sentence: Sentence, room: float, _: Words) -> Block:
    if sentence.target and not sentence.attention:
        return svg.paragraph(_(captions.NO_HEATMAP), room, 13, opacity=0.8)
    return heatmap(labels.of_source(sentence, _), sentence.target, sentence.attention, room)


def in_pairs(panels: Sequence[tuple[str, str, Sentence]], room: int, _: Words) -> Figure:
    """Two panels in each row. Each has a title, a line below it, and a sentence."""
    width = svg.half(room)
    blocks = [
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
    ]
    rows = [svg.beside(*pair, room) for pair in zip(blocks[::2], blocks[1::2], strict=True)]
    return Figure(svg.document(svg.stacked(rows, 20), _("Heatmaps of one sentence")))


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
