"""Pieces that several pages show. In each, a user's text stays text."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

from nmt.errors import NmtError, message_of
from nmt.results import Sentence
from nmt.ui.shared import browser, downloads
from nmt.ui.shared.words import _, shown
from nmt.views import captions, drawings, plots

_ZOOM = [["zoom2d", "pan2d", "zoomIn2d", "resetScale2d"]]


def literal(text: str) -> str:
    """Markdown that shows as this very text. Commands in backticks are our own, and stay code."""
    escaped = re.sub(r"`nmt \w+`|([!-/:-@\[-`{-~])", lambda m: "\\" + m[1] if m[1] else m[0], text)
    return re.sub(r":(?=\S)", ":\u2060", escaped)  # :smile: is replaced even when escaped


@contextmanager
def errors_shown() -> Iterator[None]:
    """End the block with one clear line, if the user's input or disk is at fault."""
    try:
        yield
    except (NmtError, OSError) as error:
        st.error(literal(shown(message_of(error))))


class Bar(float):
    """A table's cell that shows a share from 0 to 1."""


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Not `st.table`, which reads cells as Markdown, or `st.dataframe`, whose CSV has formulas."""

    def cell(value: object) -> str:
        if isinstance(value, Bar):
            return f'<span class="nmt-bar" style="--share: {value:.1%}">{value:.2f}</span>'
        return html.escape(str(value))

    def line(cells: Sequence[object], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{cell(value)}</{tag}>" for value in cells) + "</tr>"

    body = "".join(line(row, "td") for row in rows)
    st.html(f'<div class="nmt-table"><table>{line(header, "th")}{body}</table></div>')


def chart(figure: Figure, key: str, alt: str) -> None:
    """Show a Plotly chart, with a button that saves it."""
    config: dict[str, object] = {"modeBarButtons": [["toImage"]], "displaylogo": False}
    config["toImageButtonOptions"] = {"filename": key, "scale": 2}
    st.plotly_chart(figure, key=key, alt=alt, config=config)


def made_by(model: str) -> None:
    """Names the model beside its result."""
    st.caption(literal(_("Model: {name}", name=model)), width="content")


def verdict(sentence: Sentence) -> str:
    if not sentence.verdict:
        return _("Confidence {confidence:.2f}", confidence=sentence.confidence)
    return _(
        "{verdict} (confidence {confidence:.2f})",
        verdict=_(captions.VERDICTS[sentence.verdict]),
        confidence=sentence.confidence,
    )


def heatmap(
    sentence: Sentence,
    key: str,
    falls: list[list[float]] | None = None,
    note: str = "",
    halved: bool = False,
) -> None:
    """Show a heatmap, or lines where it is too wide, with `note` and the downloads below."""
    if not (falls or sentence.attention):
        if note:
            st.caption(note)
        return
    room = browser.room(halved)
    if plots.fitted_width(sentence) <= room:
        _cells(sentence, key, falls, fitted=plots.heatmap_width(sentence) > room)
    else:
        draw_lines(replace(sentence, attention=falls or sentence.attention), key)
        _unseen_chart(key)  # the downloads need Plotly
    with st.container(horizontal=True, vertical_alignment="center"):
        if note:
            st.caption(note, width="content")
        menu = st.popover(_("Download"), type="tertiary", key=f"download-{key}", on_change="rerun")
    if menu.open:
        with menu:
            downloads.heatmap_files(sentence, key, falls)


def _cells(sentence: Sentence, key: str, falls: list[list[float]] | None, fitted: bool) -> None:
    most = 150 + 80 * len(sentence.source)  # on a wide screen, cells do not stretch without end
    st.html(f"<style>.st-key-heatmap-{key} > div {{max-width: {most}px}}</style>")
    weight = _(captions.FALL if falls else captions.WEIGHT)
    figure = plots.heatmap(sentence, _(captions.END), weight, falls, fitted)
    zooms = not figure.layout.xaxis.fixedrange
    with st.container(key=f"heatmap-{key}"):
        st.plotly_chart(
            figure,
            key=f"chart-{key}",
            alt=_("A heatmap, with source words across and translated words down"),
            config={"displayModeBar": zooms, "modeBarButtons": _ZOOM, "displaylogo": False},
        )


def draw_lines(sentence: Sentence, key: str) -> str:
    """Show the attention as lines, and return their SVG."""
    svg = drawings.lines(sentence, _(captions.END), browser.room())
    browser.mount("drawing", f"lines-{key}", data=svg)
    return svg


def _unseen_chart(key: str) -> None:
    with st.container(key=f"unseen-{key}"):
        st.plotly_chart({"data": [{"type": "scatter"}]}, key=f"blank-{key}")


@contextmanager
def fetching_plotly() -> Iterator[None]:
    """On a tab's first run, the browser loads Plotly while the server loads the model."""
    place = st.empty()
    if not st.session_state.get("has-plotly"):
        st.session_state["has-plotly"] = True
        with place:
            _unseen_chart("first")
    yield
    place.empty()


def two_places(*sentences: Sentence) -> Sequence[DeltaGenerator]:
    """Two containers: side by side if the heatmaps fit there, or else one above the other."""
    if all(plots.heatmap_width(sentence) <= browser.room(halved=True) for sentence in sentences):
        return st.columns(2)
    return st.container(), st.container()


def sentence_view(sentence: Sentence, key: str, note: str = "", halved: bool = False) -> None:
    if sentence.edited:
        st.badge(_(captions.EDITED), color="orange")
    st.text(sentence.text)
    heatmap(sentence, key, note=note, halved=halved)
    if not sentence.attention:
        st.caption(
            _(captions.NO_HEATMAP)
            if sentence.target
            else _("These weights write no whole word yet.")
        )
