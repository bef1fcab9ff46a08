"""The positions' vectors, and what the order of the words does with them and without."""

from collections.abc import Sequence

import numpy as np

from nmt.drawing import svg
from nmt.drawing.heatmap import Label
from nmt.drawing.svg import Block
from nmt.views.figures.data import Figure, Frame, Order, Words

_ROW, _CHIP = 16, 48  # pixels: a position's height, and a word's least width


def encodings(words: Sequence[Label], vectors: np.ndarray, room: int, _: Words) -> Figure:
    """A row for each position, beside the word that stands there."""
    left, rows = 84 if room <= svg.PHONE else 130, []
    strips = svg.strips(np.hstack([vectors[:, ::2], vectors[:, 1::2]]), room - left, _ROW)
    for place, (word, strip) in enumerate(zip(words, strips, strict=True)):
        name = svg.text(0, 13, f"{place}  {word.word}", 13, left - 4, text_anchor="start")
        row = svg.group(name, title=word.about) + svg.moved(strip, (left + room) / 2, 0)
        rows.append(svg.moved(row, 0, place * _ROW))
    key = _(
        "{count} numbers for each position, from −1 in blue to 1 in orange. The sines are drawn "
        "on the left and the cosines on the right, each from quick waves to slow ones.",
        count=vectors.shape[1],
    )
    block = svg.stacked(
        [Block(room, _ROW * len(rows), "".join(rows)), svg.paragraph(key, room, 13)]
    )
    return Figure(svg.document(block, _("Each position's vector, as a strip of colours")))


def shuffles(
    words: Sequence[Label], orders: Sequence[tuple[Order, Order]], room: int, _: Words
) -> Figure:
    """Each order is given with positions and without. The reader's own comes first, and stays."""
    width, titles = svg.half(room), (_("With positions"), _("Without positions"))
    every = np.array([[one.annotations for one in both] for both in orders])
    drawn = svg.strips(svg.sample(every.reshape(-1, every.shape[-1])), _CHIP - 8, 12)
    strips = np.array(drawn, object).reshape(every.shape[:-1])  # on one scale, to be compared

    def panel(n: int, side: int) -> Block:
        name = _("Shuffled") if n else _("Your order")
        return svg.stacked(
            [
                svg.paragraph(name, width, 13, opacity=0.8),
                _chips([words[j] for j in orders[n][side].places], strips[n, side], width),
                svg.paragraph(orders[n][side].text, width, 17),
            ],
            2,
        )

    left, right = (
        svg.stacked(
            [
                svg.paragraph(title, width, 16, font_weight="bold"),
                panel(0, side),
                svg.layered([panel(n, side) for n in range(1, len(orders))]),
            ]
        )
        for side, title in enumerate(titles)
    )
    frames = []
    for n, both in enumerate(orders[1:]):
        with_them, without = (
            _("the same") if one.text == own.text else _("different")
            for one, own in zip(both, orders[0], strict=True)
        )
        caption = _(
            "Shuffle {n}: with positions the translation is {with_them}, and without them it is "
            "{without}.",
            n=n + 1,
            with_them=with_them,
            without=without,
        )
        frames.append(Frame(caption, n, 4))
    about = _("The sentence in two orders, translated with positions and without")
    return Figure(svg.document(svg.beside(left, right, room), about), frames)


def _chips(words: Sequence[Label], strips: Sequence[str], width: float) -> Block:
    """Each word over its gloss and its annotation, in as many lines as they need."""
    parts, x, y = [], 0.0, 0.0
    for word, strip in zip(words, strips, strict=True):
        needs = min(width, max(_CHIP, 15 * svg.ems(word.word) + 6))
        if x and x + needs > width:
            x, y = 0, y + 52
        chip = svg.text(0, 15, word.word, 15, needs) + svg.moved(strip, 0, 33)
        chip += svg.text(0, 28, word.gloss, 11, needs - 2, opacity=0.8)
        parts.append(svg.group(svg.moved(chip, x + needs / 2, y), title=word.about))
        x += needs
    return Block(width, y + 48, "".join(parts))
