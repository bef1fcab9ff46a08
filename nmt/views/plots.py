"""Data as Plotly figures. The caller gives the words around them."""

import html
from collections.abc import Mapping, Sequence
from itertools import pairwise

import plotly.graph_objects as go

from nmt.views.translation import Sentence

_COLOURS = ("#0072b2", "#e69f00")  # Okabe and Ito's, which colour-blind readers can tell apart
_LONGEST_LABEL = 18  # characters; the hover has the whole word


def heatmap(
    sentence: Sentence, end_label: str, weight_label: str, falls: list[list[float]] | None = None
) -> go.Figure:
    """The attention; or else `falls`, which has no column for the end marker, in other colours."""
    source = [*sentence.source[:-1], end_label]
    # A word without pinyin keeps a blank line below it, to stand level with the others.
    below = "<br><span style='font-size:11px'>{}\u00a0</span>" if any(sentence.pinyin) else ""
    across = [
        _label(word) + below.format(_label(pinyin))
        for word, pinyin in zip(source, sentence.pinyin, strict=True)
    ]
    about = [
        "<br>".join(filter(None, [_text(f"{word} {pinyin}".strip()), _text(cut(meaning, 60))]))
        for word, pinyin, meaning in zip(source, sentence.pinyin, sentence.meanings, strict=True)
    ]
    # Integer coordinates: with words as categories, a repeated word would lose its column.
    columns, rows = list(range(len(source))), list(range(len(sentence.target)))
    figure = go.Figure(
        go.Heatmap(
            x=columns,
            y=rows,
            z=sentence.attention if falls is None else [[*row, None] for row in falls],
            hoverongaps=False,
            text=[[f"<b>{_text(word)}</b> ← {cell}" for cell in about] for word in sentence.target],
            hovertemplate=f"%{{text}}<br>{weight_label} %{{z:.2f}}<extra></extra>",
            zmin=0,
            zmax=1,
            colorscale="Viridis" if falls is None else "Cividis",
            xgap=1,
            ygap=1,
            colorbar={
                "thickness": 8,
                "tickvals": [0, 0.5, 1],
                "ticklabeloverflow": "allow",
                "xpad": 4,
                "ypad": 0,
                "outlinewidth": 0,
            },
        )
    )
    axis = {"fixedrange": True, "showgrid": False, "zeroline": False, "automargin": True}
    figure.update_xaxes(
        axis, side="top", tickvals=columns, ticktext=across, tickangle=0, tickfont_size=15
    )
    down = list(map(_label, sentence.target))
    figure.update_yaxes(axis, autorange="reversed", tickvals=rows, ticktext=down, tickfont_size=14)
    height = 60 + len(rows) * (34 if len(rows) <= 8 else 26 if len(rows) <= 14 else 21)
    return figure.update_layout(
        height=height, margin={"l": 0, "r": 44, "t": 46, "b": 8}, hoverlabel_align="left"
    )


def heatmap_width(sentence: Sentence) -> int:
    """The fewest pixels in which the labels stay apart."""
    widths = [
        max(sum(8 if c < "\u1100" else 15 for c in cut(word)), 5.6 * len(cut(pinyin)), 26)
        for word, pinyin in zip(sentence.source, sentence.pinyin, strict=True)
    ]
    column = max((left + right) / 2 for left, right in pairwise(widths)) + 3
    return round(
        len(widths) * column + 8 * max((len(cut(w)) for w in sentence.target), default=0) + 50
    )


def curve(x: Sequence[float], y: Sequence[float | None], x_title: str, y_title: str) -> go.Figure:
    line = go.Scatter(x=x, y=y, mode="lines+markers", line_color=_COLOURS[0], name="")
    return _framed(go.Figure(line), x_title, y_title)


def bars(series: Mapping[str, Mapping[str, float]], x_title: str, y_title: str) -> go.Figure:
    """One or two named series of bars, over the same labels."""
    figure = go.Figure(
        [
            go.Bar(x=list(values), y=list(values.values()), name=_text(name), marker_color=colour)
            for (name, values), colour in zip(series.items(), _COLOURS, strict=False)
        ]
    )
    figure.update_xaxes(type="category")  # or "1-5" would be a date
    return _framed(figure, x_title, y_title).update_layout(showlegend=len(series) > 1)


def _framed(figure: go.Figure, x_title: str, y_title: str) -> go.Figure:
    figure.update_xaxes(title=x_title, fixedrange=True)
    figure.update_yaxes(title=y_title, fixedrange=True, rangemode="tozero")
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom"}
    return figure.update_layout(height=240, margin={"l": 0, "r": 0, "t": 10, "b": 0}, legend=legend)


def cut(text: str, most: int = _LONGEST_LABEL) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _label(word: str) -> str:
    return _text(cut(word))


def _text(text: str) -> str:
    """Plotly reads labels as HTML, and as TeX between dollar signs."""
    return html.escape(text, quote=False).replace("$", "&#36;")
