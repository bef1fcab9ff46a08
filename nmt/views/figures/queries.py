"""Dot-product attention, under the names that a Transformer gives its parts."""

import numpy as np

from nmt.views.figures import labels, svg
from nmt.views.figures.data import Figure, Flow, Frame, Words
from nmt.views.figures.svg import Block

_QUERY, _KEYS, _SCORES, _WEIGHTS, _VALUES, _OUTPUT = 58, 110, 148, 188, 214, 282  # pixels down


def lookup(flow: Flow, room: int, _: Words) -> Figure:
    """A frame for each step. The `flow` is Luong's, whose query is the step's own state."""
    left = 64 if room <= svg.PHONE else 190
    words = labels.of_source(flow.sentence, _)
    needs = svg.columns([word.word for word in words], 32)
    columns = needs + np.clip((room - left - needs.sum()) / len(words), 0, 64)
    xs, width = (left + columns.cumsum() - columns / 2).tolist(), float(columns.min() - 8)
    right = left + float(columns.sum())
    rows = {
        _QUERY: (_("Query"), _("the decoder's state s")),
        _KEYS: (_("Keys"), _("the annotations h")),
        _SCORES - 12: (_("Scores"), _("query · key")),
        _WEIGHTS - 16: (_("Softmax"), _("the attention α")),
        _VALUES: (_("Values"), _("the annotations h")),
        _OUTPUT: (_("Output"), _("the context c")),
    }
    parts, names = [*map(labels.over_column, words, xs, columns.tolist())], []
    for y, (name, known) in rows.items():
        names.append(
            svg.text(0, y + 12, name, 15, left - 4, text_anchor="start", font_weight="bold")
        )
        if room > svg.PHONE:
            names.append(svg.text(68, y + 12, known, 13, left - 70, text_anchor="start"))
    annotations = svg.strips(svg.sample(flow.annotations), width, 16)
    for x, strip in zip(xs, annotations, strict=True):
        parts += [svg.moved(strip, x, _KEYS), svg.moved(strip, x, _VALUES)]
    queries = svg.strips(svg.sample(flow.states[1:]), width, 16)
    outputs = svg.strips(svg.sample(flow.contexts), width, 16)
    frames = []
    for i, token in enumerate(flow.written):
        word, peak = labels.named(token, _), int(flow.attention[i].argmax())
        half = min(100, 9 * svg.ems(word) + 4)
        # In a picture that scrolls, the written word stays below the word that it looked at.
        middle = xs[peak] if right > room + 1 else (left + right) / 2
        middle = min(max(middle, left + half), right - half)
        layer = [svg.moved(queries[i], middle, _QUERY), svg.moved(outputs[i], middle, _OUTPUT)]
        layer.append(svg.outline(middle, _QUERY, width, 16))
        layer.append(svg.arrow(middle, _OUTPUT + 18, middle, _OUTPUT + 32))
        layer.append(svg.text(middle, _OUTPUT + 50, word, 18, 200, font_weight="bold"))
        for x, score, weight in zip(
            xs, flow.scores[i].tolist(), flow.attention[i].tolist(), strict=True
        ):
            layer += [
                svg.arrow(middle, _QUERY + 20, x, _KEYS - 3),
                svg.text(x, _SCORES, f"{score:.1f}", 14, width + 8),
                svg.box(x - width / 2, _WEIGHTS - 28 * weight, width, 28 * weight + 0.5, svg.BLUE),
                svg.text(x, _WEIGHTS + 15, f"{weight:.0%}", 14, width + 8),
                svg.link(x, _VALUES + 17, middle, _OUTPUT - 1, weight),
            ]
        parts.append(svg.group(*layer, data_layer=i))
        caption = _(
            "Step {i}: the query fits the key of {source} best. The decoder writes “{word}”.",
            i=i + 1,
            source=words[peak].word,
            word=word,
        )
        key = xs[peak] - columns[peak] / 2, xs[peak] + columns[peak] / 2
        around = xs[peak] - (room - left) / 3, xs[peak] + (room - left) / 3
        frames.append(Frame(caption, i, 2, [key, (middle - half, middle + half), around]))
    parts.append(svg.pinned(names, left, -4, _OUTPUT + 62))
    block = Block(right, _OUTPUT + 58, "".join(parts))
    return Figure(svg.document(block, _("A query, and each word's key and value")), frames)
