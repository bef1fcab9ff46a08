"""Dot-product attention as a query that meets every key, and mixes the values."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nmt.drawing import svg
from nmt.drawing.heatmap import Label
from nmt.drawing.svg import Block
from nmt.views.figures import labels
from nmt.views.figures.data import Figure, Flow, Frame, TransformerFlow, Words

_QUERY, _KEYS, _SCORES, _LINE = 58, 110, 148, 22  # pixels down; each further row of scores


class _Lookups(NamedTuple):
    """One for each query."""

    words: list[Label]  # of the keys
    queries: np.ndarray
    keys: np.ndarray
    scores: Sequence[np.ndarray]  # the last goes into the softmax
    weights: np.ndarray
    values: np.ndarray
    results: list[str]  # the word below each output
    captions: list[str]
    among_themselves: bool = False  # whether the queries are the words' own


def lookup(flow: Flow, room: int, _: Words) -> Figure:
    """A frame for each step. The `flow` is Luong's, whose query is the step's own state."""
    words, written = labels.of_source(flow.sentence, _), [labels.named(t, _) for t in flow.written]
    captions = [
        _(
            "Step {i}: the query fits the key of {source} best. The decoder writes “{word}”.",
            i=i,
            source=words[row.argmax()].word,
            word=word,
        )
        for i, (word, row) in enumerate(zip(written, flow.attention, strict=True), 1)
    ]
    names = [
        (_("Query"), _("the decoder's state s")),
        (_("Keys"), _("the annotations h")),
        (_("Scores"), _("query · key")),
        (_("Softmax"), _("the attention α")),
        (_("Values"), _("the annotations h")),
        (_("Output"), _("the context c")),
    ]
    h, queries = flow.annotations, flow.states[1:]
    found = _Lookups(words, queries, h, [flow.scores], flow.attention, h, written, captions)
    return _drawn(found, names, room, _)


def self_attention(
    flow: TransformerFlow, head: tuple[int, int], unscaled: np.ndarray | None, room: int, _: Words
) -> Figure:
    """A frame for each word, in one of the encoder's heads. `unscaled` weights replace its own."""
    words = labels.of_source(flow.sentence, _)
    queries, keys, values = flow.queries[head], flow.keys[head], flow.values[head]
    scores, width = queries @ keys.T, keys.shape[1]
    weights = flow.heads.encoder[head] if unscaled is None else unscaled
    where = _("Layer {layer}, head {head}", layer=head[0] + 1, head=head[1] + 1)
    if unscaled is not None:
        where = _("{where}, if it did not scale", where=where)
    captions = [
        _(
            "{where}: the query of {word} fits the key of {source} best.",
            where=where,
            word=word.word,
            source=words[row.argmax()].word,
        )
        for word, row in zip(words, weights, strict=True)
    ]
    names = [
        (_("Query"), _("from one word")),
        (_("Keys"), _("from every word")),
        (_("Scores"), _("query · key")),
        *[(_("Scaled"), f"÷ √{width}")] * (unscaled is None),
        (_("Softmax"), _("the attention α")),
        (_("Values"), _("from every word")),
        (_("Output"), _("for that one word")),
    ]
    rows = [scores, scores / width**0.5][: 1 + (unscaled is None)]
    asking = [word.word for word in words]
    found = _Lookups(words, queries, keys, rows, weights, values, asking, captions, True)
    return _drawn(found, names, room, _)


def _drawn(found: _Lookups, titles: Sequence[tuple[str, str]], room: int, _: Words) -> Figure:
    left, words = 64 if room <= svg.PHONE else 190, found.words
    needs = svg.columns([word.word for word in words], 32)
    columns = needs + np.clip((room - left - needs.sum()) / len(words), 0, 64)
    xs, width = (left + columns.cumsum() - columns / 2).tolist(), float(columns.min() - 8)
    right, lines = left + float(columns.sum()), _SCORES + _LINE * np.arange(len(found.scores))
    shares = int(lines[-1]) + 40
    values, output = shares + 26, shares + 94
    tops = _QUERY, _KEYS, *(lines - 12).tolist(), shares - 16, values, output
    parts, names = [*map(labels.over_column, words, xs, columns.tolist())], []
    for y, (name, known) in zip(tops, titles, strict=True):
        names.append(
            svg.text(0, y + 12, name, 15, left - 4, text_anchor="start", font_weight="bold")
        )
        if room > svg.PHONE:
            names.append(svg.text(68, y + 12, known, 13, left - 70, text_anchor="start"))
    queries, keys, mixed, outputs = (
        svg.strips(svg.sample(vectors), width, 16)
        for vectors in (found.queries, found.keys, found.values, found.weights @ found.values)
    )
    for x, key, value in zip(xs, keys, mixed, strict=True):
        parts += [svg.moved(key, x, _KEYS), svg.moved(value, x, values)]
    frames, scrolls = [], right > 1.1 * room  # the page shrinks a picture that is nearly as wide
    for i, (word, caption) in enumerate(zip(found.results, found.captions, strict=True)):
        peak, half = int(found.weights[i].argmax()), min(100, 9 * svg.ems(word) + 4)
        middle = xs[i] if found.among_themselves else (left + right) / 2
        # In a picture that scrolls, the word stays below the word that it looked at.
        middle = min(max(xs[peak] if scrolls else middle, left + half), right - half)
        layer = [svg.moved(queries[i], middle, _QUERY), svg.moved(outputs[i], middle, output)]
        layer.append(svg.outline(middle, _QUERY, width, 16))
        if found.among_themselves:
            layer.append(svg.outline(xs[i], 1, columns[i] - 6, 44))
            if scrolls:
                at = middle - width / 2 - 8, _QUERY + 13
                layer.append(svg.text(*at, word, 15, 80, text_anchor="end", font_weight="bold"))
        layer.append(svg.arrow(middle, output + 18, middle, output + 32))
        layer.append(svg.text(middle, output + 50, word, 18, 200, font_weight="bold"))
        for j, (x, weight) in enumerate(zip(xs, found.weights[i].tolist(), strict=True)):
            scores = zip(lines.tolist(), found.scores, strict=True)
            layer += [
                svg.arrow(middle, _QUERY + 20, x, _KEYS - 3),
                *(svg.text(x, y, f"{own[i, j]:.1f}", 14, width + 8) for y, own in scores),
                svg.box(x - width / 2, shares - 28 * weight, width, 28 * weight + 0.5, svg.BLUE),
                svg.text(x, shares + 15, f"{weight:.0%}", 14, width + 8),
                svg.link(x, values + 17, middle, output - 1, weight),
            ]
        parts.append(svg.group(*layer, data_layer=i))
        key_span = xs[peak] - columns[peak] / 2, xs[peak] + columns[peak] / 2
        around = xs[peak] - (room - left) / 3, xs[peak] + (room - left) / 3
        frames.append(Frame(caption, i, 2, [key_span, (middle - half, middle + half), around]))
    parts.append(svg.pinned(names, left, -4, output + 62))
    block = Block(right, output + 58, "".join(parts))
    return Figure(svg.document(block, _("A query, and each word's key and value")), frames)
