"""Sentences to try, for those who type no Chinese."""

import random
from collections.abc import Callable, Sequence

import streamlit as st

from nmt.corpus import Pair
from nmt.corpus.sources import oriented
from nmt.text.language import Language
from nmt.ui.shared.parts import literal
from nmt.ui.shared.words import _

_LEVELS = range(1, 7)


def open_with(source: Language, first: Callable[[], str]) -> None:
    """Fills the box on the first visit, and when the page takes another language."""
    if st.session_state.get("source") != source.code:
        st.session_state.update(source=source.code, text=first())


def show(examples: Sequence[str], language: str) -> None:
    if not examples:
        return
    names = {level: _("HSK {level}", level=level) for level in _LEVELS}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.pills(
            _("Examples"), examples, key="example", on_change=_take, label_visibility="collapsed"
        )
        st.menu_button(
            _("New example"),
            _LEVELS,
            key="level",
            on_click=_draw,
            args=(language,),
            format_func=names.__getitem__,
            size="small",
        )


def reference(text: str) -> None:
    source, target = st.session_state.get("reference", ("", ""))
    if text == source:
        st.caption(literal(_("Reference translation, from the HSK sentences: {text}", text=target)))


def _take() -> None:
    st.session_state["text"] = st.session_state["example"] or st.session_state["text"]
    st.session_state["example"] = None


def _draw(language: str) -> None:
    pairs = oriented(_graded()[st.session_state["level"]], language)
    others = [pair for pair in pairs if pair.source != st.session_state["text"]]
    st.session_state["reference"] = random.choice(others)
    st.session_state["text"] = st.session_state["reference"][0]


@st.cache_resource(show_spinner=False)
def _graded() -> dict[int, list[Pair]]:
    from hsk_sentences_audio import load_sentences

    rows = load_sentences()
    return {
        level: [Pair(r["chinese"], r["translation"]["en"]) for r in rows if r["hsk_level"] == level]
        for level in _LEVELS
    }
