"""The buttons that save a picture."""

from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

from nmt.results import Sentence
from nmt.ui.shared import browser
from nmt.ui.shared.words import _, language
from nmt.views import exports


def heatmap_files(sentence: Sentence, key: str, falls: list[list[float]] | None = None) -> None:
    """Download buttons for the sentence's attention, or for the occlusion's `falls` if given."""
    name, locale = "occlusion" if falls else "attention" + "-edited" * sentence.edited, language()
    with st.container(horizontal=True):
        if falls or sentence.attention:
            labels = {"png": _("Heatmap as PNG"), "svg": _("Heatmap as SVG")}
            figure = exports.picture(sentence, locale, falls).to_json()
            _in_browser(key, labels=labels, figure=figure, filename=name)
            weights = exports.weights_csv(sentence, locale, falls)
            file(_("Weights as CSV"), weights, f"{name}.csv", key)
        if not falls:
            file(
                _("Interactive HTML file"),
                lambda: exports.page([sentence], locale),
                f"{name}.html",
                key,
            )


def chart(figure: Figure, name: str) -> None:
    """Download buttons for a Plotly chart that is shown on the page."""
    labels = {"png": _("Picture as PNG"), "svg": _("Picture as SVG")}
    _in_browser(name, labels=labels, figure=exports.slide(figure).to_json(), filename=name)


def drawing(container: str, name: str) -> None:
    """A download button for the Graphviz SVG in the container with this key."""
    selector = f".st-key-{container} [data-testid=stGraphVizChart] svg"
    _in_browser(container, labels={"svg": _("Picture as SVG")}, selector=selector, filename=name)


def file(label: str, data: Any, name: str, key: str) -> None:
    st.download_button(label, data, name, key=f"save-{key}-{name}", on_click="ignore")


def _in_browser(key: str, **data: Any) -> None:
    browser.mount("pictures", f"pictures-{key}", data=data, width="content")
