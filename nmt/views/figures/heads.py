"""A Transformer's heads as small pictures, of which one is open; and the decoder's mask."""

from collections.abc import Mapping

import numpy as np

from nmt.drawing import svg
from nmt.drawing.heatmap import Label, Layout, mosaic
from nmt.drawing.svg import Block
from nmt.locale import Message
from nmt.views.figures import labels
from nmt.views.figures.data import Figure, Frame, Head, TransformerFlow, Words

PARTS = {
    "encoder": Message("Encoder"),
    "decoder": Message("Decoder"),
    "cross": Message("Cross-attention"),
}
_MARGIN, _TITLE, _GAP = 12, 32, 10  # pixels: for the layers' numbers, above a part, between two
_SMALL = 38  # a small picture's pixels, with the space beside it


def head_title(head: Head, _: Words) -> str:
    part, layer, number = head
    return _(
        "{part}, layer {layer}, head {head}", part=PARTS[part], layer=layer + 1, head=number + 1
    )


def every_head(
    flow: TransformerFlow, roles: Mapping[Head, str], opening: Head, room: int, _: Words
) -> Figure:
    """A frame for each head. Those that have `roles` are marked, and their captions name them."""
    source, written = labels.of_source(flow.sentence, _), _written(flow, _)
    layers, count = flow.heads.encoder.shape[:2]
    tall = _MARGIN + count * _SMALL + 24  # the width of the parts, one above the other
    sides = {
        "encoder": (source, [word.word for word in source]),
        "decoder": (_inputs(written, _), written),
        "cross": (source, written),
    }
    beside = room > svg.PHONE
    layouts = {part: Layout(*own, room - beside * tall) for part, own in sides.items()}
    size = _SMALL if beside else min(_SMALL, ((room - 2 * _GAP) / 3 - _MARGIN) / count)
    wide, high = _MARGIN + count * size + _GAP, _TITLE + layers * size + _GAP / 2
    corner = (tall, 0.0) if beside else (0.0, high + _GAP)
    small, large, heads, frames = [], [], [], list[Frame]()
    for place, (part, weights) in enumerate(zip(PARTS, flow.heads, strict=True)):
        left, top = (0.0, place * high) if beside else (place * wide, 0.0)
        small.append(svg.moved(_numbered(_(PARTS[part]), layers, count, size), left, top))
        for layer, number in np.ndindex(layers, count):
            heads.append(head := (part, layer, number))
            own = _masked(weights[layer, number]) if part == "decoder" else weights[layer, number]
            x, y = left + _MARGIN + number * size, top + _TITLE + layer * size
            caption = " · ".join(filter(None, [head_title(head, _), roles.get(head)]))
            dot = svg.tag("circle", cx=size - 7, cy=3, r=size / 12, fill="white", stroke="black")
            picture = svg.moved(mosaic(own, size - 4, size - 4) + dot * (head in roles), x, y)
            small.append(svg.group(picture, title=caption, data_frame=len(frames)))
            opened = layouts[part].around(layouts[part].rows(own))
            outline = svg.outline(x + size / 2 - 2, y + 1, size - 6, size - 6)
            large.append(
                svg.group(outline, svg.moved(opened.body, *corner), data_layer=len(frames))
            )
            frames.append(Frame(caption, len(frames), 2))
    width = max(corner[0] + max(own.width for own in layouts.values()), 3 * wide * (not beside))
    height = max(corner[1] + max(own.bottom for own in layouts.values()) + 18, 3 * high * beside)
    block = Block(width, height, "".join(small + large))
    about = _("Every head as a small heatmap, and one of them large")
    return Figure(svg.document(block, about), frames, heads.index(opening))


def mask(flow: TransformerFlow, room: int, _: Words) -> Figure:
    """A frame for each step of writing, and one for training. The weights are the first layer's."""
    written = _written(flow, _)
    layout, weights = Layout(_inputs(written, _), written, room - 50), flow.heads.decoder[0].mean(0)
    right = layout.left + layout.cell * len(written)
    parts = [svg.text(right + 24, layout.top - 6, "p", 14, font_style="italic")]
    frames = []
    for i, (row, p) in enumerate(zip(_masked(weights), flow.probabilities, strict=True)):
        chance = svg.text(right + 24, layout.middle(i) + 5, f"{p:.1%}", 13)
        parts.append(svg.group(layout.cells(i, row), chance, data_from=i))
        around = (layout.left + right) / 2, layout.middle(i) - layout.row / 2 + 2
        outline = svg.outline(*around, right - layout.left - 2, layout.row - 5)
        parts.append(svg.group(outline, data_layer=i))
        caption = _(
            "Writing, step {i}: only the pieces so far exist. From them comes “{word}”, which the "
            "next step must wait for.",
            i=i + 1,
            word=written[i],
        )
        if i == len(written) - 1:
            caption = _("Writing, step {i}: the sentence ends.", i=i + 1)
        x = layout.left + i * layout.cell
        frames.append(Frame(caption, i, 1.5, [(x, x + layout.cell)]))
    caption = _(
        "Training: the true translation is known, so all {count} rows are computed at once. The "
        "mask, in grey, hides each row's answer and all that follows it.",
        count=len(written),
    )
    block = layout.around("".join(parts), [{"data_from": i} for i in range(len(written))])
    block = block._replace(width=max(block.width, right + 50))
    frames.append(Frame(caption, -1, 4, [(layout.left, layout.left + layout.cell)]))
    return Figure(svg.document(block, _("What the decoder may see at each step")), frames)


def _written(flow: TransformerFlow, _: Words) -> list[str]:
    return [labels.named(token, _) for token in flow.written]


def _inputs(written: list[str], _: Words) -> list[Label]:
    """Each step reads the token that the step before it wrote."""
    return list(map(Label, [_("(start)"), *written[:-1]]))


def _masked(weights: np.ndarray) -> np.ndarray:
    return np.where(np.tri(len(weights), dtype=bool), weights, np.nan)


def _numbered(name: str, layers: int, heads: int, size: float) -> str:
    """A part's name, with its heads' numbers across and its layers' down."""
    room = _MARGIN + heads * size
    return "".join(
        [
            svg.text(0, 13, name, 14, room, text_anchor="start", font_weight="bold"),
            *(svg.text(_MARGIN + (n + 0.5) * size - 2, 28, str(n + 1), 11) for n in range(heads)),
            *(svg.text(3, _TITLE + (n + 0.5) * size + 2, str(n + 1), 11) for n in range(layers)),
        ]
    )
