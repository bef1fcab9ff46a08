"""Take it away: files, and the link."""

from pathlib import Path

import streamlit as st

from nmt.config import ModelConfig
from nmt.lab.lab import Lab
from nmt.locale import Message
from nmt.ui import words
from nmt.ui.words import _, each
from nmt.views import captions, exports

_HERE = Path(__file__).parent
_SAVE_PICTURE = {
    "png": Message("Heatmap as PNG"),
    "svg": Message("Heatmap as SVG"),
}


def show(lab: Lab, config: ModelConfig) -> None:
    sentence, language = lab.sentence, words.language()
    with st.container(horizontal=True):
        if sentence.attention:
            # The browser draws the pictures, since it has the Chinese fonts.
            script = (_HERE / "pictures.js").read_text(encoding="utf-8")
            style = (_HERE / "pictures.css").read_text(encoding="utf-8")
            mount = st.components.v2.component("pictures", html="<p></p>", css=style, js=script)
            figure = exports.picture(sentence, language).to_json()
            mount(data={"figure": figure, "labels": each(_SAVE_PICTURE)}, width="content")
            weights = exports.weights_csv(sentence, _("end"))
            st.download_button(
                _("Weights as CSV"), weights, "attention.csv", "text/csv", on_click="ignore"
            )
        st.download_button(
            _("Interactive HTML file"),
            lambda: exports.page([sentence], language),
            "attention.html",
            "text/html",
            on_click="ignore",
        )
    if not sentence.attention:
        st.info(_(captions.NO_HEATMAP))
    st.caption(
        _("The address of this page holds the text and the settings. Copy it to share this view.")
    )
