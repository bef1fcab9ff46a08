"""Data as Plotly figures. The caller gives the words around them."""

import html
from collections.abc import Mapping, Sequence
from itertools import pairwise, zip_longest
from textwrap import wrap

import plotly.graph_objects as go

from nmt.results import Sentence

# Okabe and Ito's, which colour-blind readers can tell apart.
_COLOURS = "#0072b2", "#e69f00", "#009e73", "#cc79a7"
_DASHES = "solid", "dash", "dot", "dashdot"
_LONGEST_LABEL = 24  # characters
_TALLEST_LABEL = 4  # characters, written downwards; a longer word is turned on its side
_NARROWEST_COLUMN, _LOWEST_ROW = 13, 12  # pixels
_TALLEST = 662  # pixels of rows and of the labels above them, which a laptop shows at once
_ZOOM_FROM = 20  # columns


def heatmap(
    sentence: Sentence,
    end_label: str,
    weight_label: str,
    falls: list[list[float]] | None = None,
    fitted: bool = False,
) -> go.Figure:
    """The attention; or else `falls`, which has no column for the end marker, in other colours.

    A `fitted` one needs less room: its source words are written downwards, without pinyin.
    """
    source = [*sentence.source[:-1], end_label]
    # A word without pinyin keeps a blank line below it, to stand level with the others.
    below = "<br><span style='font-size:11px'>{}\u00a0</span>" if any(sentence.pinyin) else ""
    across = [
        _downwards(word) if fitted else _label(word) + below.format(_label(pinyin))
        for word, pinyin in zip(source, sentence.pinyin, strict=True)
    ]
    zooms = fitted and len(source) >= _ZOOM_FROM
    if fitted and not zooms and end_label.isascii():
        across[-1] = _label(end_label)
    turned = {n: word for n, word in enumerate(source) if not across[n]}
    about = list(map(_about, source, sentence.pinyin, sentence.meanings))
    readings = sentence.target, sentence.target_pinyin, sentence.target_meanings
    written = list(map(_about, *readings)) or list(map(_label, sentence.target))
    # Integer coordinates: with words as categories, a repeated word would lose its column.
    columns, rows = list(range(len(source))), list(range(len(sentence.target)))
    figure = go.Figure(
        go.Heatmap(
            x=columns,
            y=rows,
            z=sentence.attention if falls is None else [[*row, None] for row in falls],
            hoverongaps=False,
            text=[[f"<b>{word}</b> ← {cell}" for cell in about] for word in written],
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
    row = 34 if len(rows) <= 8 else 26 if len(rows) <= 14 else 21
    heights = [16 * (label.count("<br>") + 1) for label in across]
    top = 14 + max(*heights, *map(_pixels, turned.values()), 0) if fitted else 46
    row = max(_LOWEST_ROW, min(row, (_TALLEST - top) // max(1, len(rows))))
    axis = {"fixedrange": not zooms, "showgrid": False, "zeroline": False, "automargin": True}
    figure.update_xaxes(axis, side="top", tickvals=columns, ticktext=across, tickangle=0)
    down = list(map(_text, _rows(sentence)))
    figure.update_yaxes(axis, autorange="reversed", tickvals=rows, ticktext=down)
    for n, word in turned.items():
        place = {"x": n, "y": 1, "yref": "paper", "yanchor": "bottom", "textangle": 90}
        figure.add_annotation(place, text=_label(word), showarrow=False, font_size=13)
    if zooms:  # its buttons stand below the colour scale
        figure.update_traces(colorbar={"len": 0.5, "y": 1, "yanchor": "top"})
    return figure.update_layout(
        xaxis_tickfont_size=13 if fitted else 15,
        yaxis_tickfont_size=min(14, row - 1),
        height=top + 14 + row * len(rows),
        margin={"l": 0, "r": 44, "t": top, "b": 8},
        hoverlabel_align="left",
        dragmode=False,  # or a swipe would not scroll the page. The zoom's button turns it on
        modebar_orientation="v",
    )


def heatmap_width(sentence: Sentence) -> int:
    """The fewest pixels in which the labels stay apart."""
    widths = [
        max(_pixels(word), 5.6 * len(cut(pinyin)), 26)
        for word, pinyin in zip(sentence.source, sentence.pinyin, strict=True)
    ]
    column = max((left + right) / 2 for left, right in pairwise(widths)) + 3
    return round(len(widths) * column + beside(sentence))


def fitted_width(sentence: Sentence) -> int:
    return len(sentence.source) * _NARROWEST_COLUMN + beside(sentence)


def beside(sentence: Sentence) -> int:
    """The pixels for the target words and the colour scale."""
    return max(map(_pixels, _rows(sentence)), default=0) + 50


def curve(x: Sequence[float], y: Sequence[float | None], x_title: str, y_title: str) -> go.Figure:
    line = go.Scatter(x=x, y=y, mode="lines+markers", line_color=_COLOURS[0], name="")
    return _framed(go.Figure(line), x_title, y_title)


def curves(series: Mapping[str, Mapping[str, float]], x_title: str, y_title: str) -> go.Figure:
    """Up to four named lines, over the same labels."""
    lines = [
        go.Scatter(x=list(own), y=list(own.values()), name=name, line={"color": c, "dash": dash})
        for (name, own), c, dash in zip(series.items(), _COLOURS, _DASHES, strict=False)
    ]
    figure = go.Figure(lines).update_traces(line_width=3, marker_size=9)
    figure.update_xaxes(type="category")
    return _framed(figure, x_title, y_title).update_layout(height=320, legend_font_size=15)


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
    margin = {"l": 0, "r": 0, "t": 10, "b": 0}
    return figure.update_layout(height=240, margin=margin, legend=legend, dragmode=False)


def cut(text: str, most: int = _LONGEST_LABEL) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _rows(sentence: Sentence) -> list[str]:
    """The target words, each after any pinyin."""
    both = zip_longest(sentence.target_pinyin, sentence.target, fillvalue="")
    return [cut(f"{cut(pinyin, 16)} {word}".strip()) for pinyin, word in both]


def _about(word: str, pinyin: str, meaning: str) -> str:
    lines = f"{cut(word)} {pinyin}".strip(), *wrap(meaning, 26, max_lines=5, placeholder=" …")
    return "<br>".join(map(_text, lines))


def _pixels(word: str) -> int:
    return sum(8 if c < "\u1100" else 15 for c in cut(word))


def _downwards(word: str) -> str:
    """A label with one character on each line, or "" for a word to be turned on its side."""
    most = 1 if word.isascii() else _TALLEST_LABEL
    return "<br>".join(map(_text, word)) if len(word) <= most else ""


def _label(word: str) -> str:
    return _text(cut(word))


def _text(text: str) -> str:
    """Plotly reads labels as HTML, and as TeX between dollar signs."""
    return html.escape(text, quote=False).replace("$", "&#36;")
