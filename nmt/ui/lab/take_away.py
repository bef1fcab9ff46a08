"""Take it away: files, and the link."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from nmt.lab.lab import Lab
from nmt.ui import words
from nmt.views import exports

_HERE = Path(__file__).parent


def show(lab: Lab) -> None:
    cautions = list(map(words.message, lab.sentence.cautions))
    sentence, language = replace(lab.sentence, cautions=cautions), words.current()
    with st.container(horizontal=True):
        if sentence.attention:
            # The browser draws the pictures, since it has the Chinese fonts.
            script = (_HERE / "pictures.js").read_text(encoding="utf-8")
            style = (_HERE / "pictures.css").read_text(encoding="utf-8")
            mount = st.components.v2.component("pictures", html="<p></p>", css=style, js=script)
            figure = exports.picture(sentence, language).to_json()
            mount(data={"figure": figure, "labels": words.SAVE_PICTURE}, width="content")
            weights = exports.weights_csv(sentence, words.END)
            st.download_button(
                words.SAVE_CSV, weights, "attention.csv", "text/csv", on_click="ignore"
            )
        st.download_button(
            words.SAVE_HTML,
            lambda: exports.page([sentence], language),
            "attention.html",
            "text/html",
            on_click="ignore",
        )
    if not sentence.attention:
        st.info(words.NO_HEATMAP)
    st.caption(words.LINK_ABOUT)
