"""Words beside their vectors."""

from collections.abc import Sequence

import numpy as np

from nmt.drawing import svg
from nmt.drawing.heatmap import Label
from nmt.drawing.svg import Block
from nmt.views.figures.data import Figure, Use, Words

_ROW = 34  # pixels
_NEAREST, _FARTHEST = 5, 3


def embedding_strips(
    words: Sequence[Label], vectors: np.ndarray, room: int, _: Words, cosines: Sequence[float] = ()
) -> Figure:
    """Each word beside a strip of its whole vector, with any `cosines` to the right."""
    phone = room <= svg.PHONE
    left, right = 92 if phone else 220, 40 * bool(cosines)
    width = room - left - right
    rows = []
    for n, (label, strip) in enumerate(zip(words, svg.strips(vectors, width, 24), strict=True)):
        own_room = 70 if label.gloss and not phone else left - 4
        word = svg.text(0, 14 if phone else 19, label.word, 16 if phone else 18, own_room)
        at = (0, 27) if phone else (74, 18)
        gloss = svg.text(*at, label.gloss, 11 if phone else 13, 88 if phone else 140, opacity=0.8)
        cosine = svg.text(room - 16, 17, f"{cosines[n]:.2f}") if cosines else ""
        named = svg.group(word, gloss, title=label.about, text_anchor="start")
        rows.append(svg.moved(named + svg.moved(strip, left + width / 2, 0) + cosine, 0, n * _ROW))
    key = _(
        "{count} numbers for each word. Blue is below zero, and orange above.",
        count=vectors.shape[1],
    )
    block = svg.stacked(
        [Block(room, _ROW * len(rows), "".join(rows)), svg.paragraph(key, room, 13)], 0
    )
    return Figure(svg.document(block, _("Each word's vector, as a strip of colours")))


def use_strips(ranked: Sequence[Use], room: int, _: Words) -> Figure:
    """The reader's own use of a word, then the nearest and the farthest of the others."""
    own, *others = ranked
    groups = {
        _("Your sentence"): [own],
        _("Nearest"): others[:_NEAREST],
        _("Farthest"): others[_NEAREST:][-_FARTHEST:],
    }
    side = 70 if room <= svg.PHONE else 260
    states = np.array([use.state for group in groups.values() for use in group], np.float32)
    strips = iter(svg.strips(svg.sample(states, side // 4), side - 12, 16))
    blocks = []
    for title, group in groups.items():
        blocks += [svg.paragraph(title, room, 14, font_weight="bold")] * bool(group)
        for use in group:
            said = svg.stacked(
                [_marked(use, room - side), svg.paragraph(use.english, room - side, 13)], 0
            )
            cosine = _("cosine {value:.2f}", value=use.similarity)
            left = svg.moved(next(strips) + svg.text(0, 31, cosine, 12, side - 6), side / 2 - 6, 4)
            blocks.append(Block(room, said.height, left + svg.moved(said.body, side, 0)))
    return Figure(svg.document(svg.stacked(blocks, 6), _("One word in several sentences")))


def _marked(use: Use, width: float, size: int = 17) -> Block:
    parts, x, y = [], 0.0, 0.0
    for place, word in enumerate(use.words):
        needs = min(width, svg.ems(word) * size + 2)
        if x and x + needs > width:
            x, y = 0, y + size + 6
        if place == use.place:
            parts.append(svg.box(x, y, needs, size + 6, svg.ORANGE, fill_opacity=0.4, rx=3))
        parts.append(svg.text(x + needs / 2, y + size + 1, word, size, width))
        x += needs
    return Block(width, y + size + 6, "".join(parts))
