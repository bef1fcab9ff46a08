"""One growing sentence, through one vector and through attention."""

from collections.abc import Sequence

import numpy as np

from nmt.drawing import svg
from nmt.drawing.svg import Block
from nmt.results import Sentence
from nmt.text.vocabulary import END_MARKER
from nmt.views.figures import labels
from nmt.views.figures.data import Figure, Frame, Length, Words

_CELL, _TOP, _BOTTOM = 34, 16, 104  # pixels


def comparison(lengths: Sequence[Length], room: int, _: Words) -> Figure:
    width, blocks, frames = svg.half(room), [], []
    summaries = np.array([length.summary for length in lengths])
    strips = svg.strips(svg.sample(summaries), 64, 14)
    for n, (length, strip) in enumerate(zip(lengths, strips, strict=True)):
        count = len(length.attending.source) - 1
        numbers = summaries.shape[1]
        panels = (
            (_("Without attention: {count:,} numbers", count=numbers), length.no_attention),
            (_("With attention: {count:,} numbers", count=numbers * (count + 1)), length.attending),
        )
        left, right = (
            svg.stacked(
                [
                    svg.paragraph(title, width, 15, font_weight="bold"),
                    _between(sentence, strip, width, _),
                    svg.paragraph(sentence.text, width, 17),
                ]
            )
            for title, sentence in panels
        )
        means = _("It means: {english} …and then your sentence.", english=length.added)
        above = [
            svg.paragraph(length.text, room, 19),
            svg.paragraph(means if length.added else _("Your sentence"), room, 14, opacity=0.8),
        ]
        blocks.append(svg.stacked([svg.stacked(above, 2), svg.beside(left, right, room)], 14))
        caption = _(
            "Words: {count}, and the hollow end marker. Each is a square: Chinese above, English "
            "below.",
            count=count,
        )
        frames.append(Frame(caption, n, 4))
    about = _("The same sentence, translated without and with attention")
    return Figure(svg.document(svg.layered(blocks), about), frames)


def _between(sentence: Sentence, strip: str, width: float, _: Words) -> Block:
    """A cell for each source word, a cell for each written word, and what joins the two rows."""
    parts, places, spans = [], [], []
    for words, y in ((sentence.source, 0), (sentence.target, _BOTTOM)):
        cell = min(_CELL, width / max(1, len(words)))
        start = (width - cell * len(words)) / 2
        places.append([start + cell * (n + 0.5) for n in range(len(words))])
        spans.append((start, width - start))
        for n, word in enumerate(words):
            fill = "none" if word == END_MARKER else svg.GREY
            square = svg.box(start + cell * n + 1, y, cell * 0.8, _TOP, fill, stroke=svg.GREY, rx=2)
            parts.append(svg.group(square, title=labels.named(word, _)))
    if sentence.attention:
        parts += [
            svg.link(places[0][j], _TOP, places[1][i], _BOTTOM, weight, 3)
            for i, row in enumerate(sentence.attention)
            for j, weight in enumerate(row)
            if weight >= 0.08
        ]
    else:
        neck, middle = (width / 2 - 32, width / 2 + 32), (_TOP + _BOTTOM) / 2
        parts += [
            svg.funnel(spans[0], _TOP, neck, middle - 7),
            svg.funnel(neck, middle + 7, spans[1], _BOTTOM),
        ]
        parts.append(svg.moved(strip, width / 2, middle - 7))
    return Block(width, _BOTTOM + _TOP, "".join(parts))
